using System.Collections.Generic;

namespace UnityEngine
{
    public class Object
    {
        private bool destroyed;

        /// <summary>Unity destroys at the end of the frame, and a GameObject's components with it.</summary>
        public static void Destroy(Object obj) => obj.destroyed = true;

        public static bool operator ==(Object x, Object y) =>
            x is null ? y is null || y.destroyed : y is null ? x.destroyed : ReferenceEquals(x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => this == other as Object;
        public override int GetHashCode() => base.GetHashCode();
    }

    public sealed class GameObject : Object
    {
        private Transform made;
        public Transform transform => made ??= new Transform();
    }

    public class Component : Object
    {
        public GameObject gameObject { get; } = new GameObject();
        public Transform transform => this as Transform ?? gameObject.transform;
    }

    public class MonoBehaviour : Component { }

    /// <summary>Unlike Unity's, its properties are independent of one another.</summary>
    public class Transform : Component
    {
        private Vector3 angles;

        public Vector3 position { get; set; }
        public Vector3 localPosition { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.identity;
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 eulerAngles { get; set; }
        public Vector3 localScale { get; set; } = Vector3.one;

        /// <summary>As in Unity, what is read need not be what was written.</summary>
        public Vector3 localEulerAngles
        {
            get => new Vector3(Wrap(angles.x), Wrap(angles.y), Wrap(angles.z));
            set => angles = value;
        }

        private static float Wrap(float degrees) => (degrees % 360 + 360) % 360;
    }

    public sealed class RectTransform : Transform
    {
        public Vector2 anchoredPosition { get; set; }
        public Vector2 sizeDelta { get; set; }
        public Vector2 anchorMin { get; set; }
        public Vector2 anchorMax { get; set; }
        public Vector2 pivot { get; set; }
    }

    public sealed class CanvasGroup : Component
    {
        public float alpha { get; set; }
    }

    public sealed class SpriteRenderer : Component
    {
        public Color color { get; set; }
    }

    public sealed class Camera : Component
    {
        public float fieldOfView { get; set; }
        public float orthographicSize { get; set; }
        public Color backgroundColor { get; set; }
    }

    public sealed class AudioSource : Component
    {
        public float volume { get; set; }
        public float pitch { get; set; }
    }

    public class Material : Object
    {
        private readonly Dictionary<int, float> floats = new();
        private readonly Dictionary<int, Color> colors = new();
        private readonly Dictionary<int, Vector4> vectors = new();

        public Color color { get; set; }
        public float GetFloat(int nameID) => floats.GetValueOrDefault(nameID);
        public void SetFloat(int nameID, float value) => floats[nameID] = value;
        public Color GetColor(int nameID) => colors.GetValueOrDefault(nameID);
        public void SetColor(int nameID, Color value) => colors[nameID] = value;
        public Vector4 GetVector(int nameID) => vectors.GetValueOrDefault(nameID);
        public void SetVector(int nameID, Vector4 value) => vectors[nameID] = value;
    }
}
