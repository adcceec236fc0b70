using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class MissingReferenceException : SystemException { }

    public class Object
    {
        private static readonly List<Object> Doomed = new();
        private static bool inFrame;
        private string ownName = "";
        private bool destroyed;

        public string name { get => Live(ownName); set => ownName = Live(value); }

        /// <summary>In a frame, it takes effect at the end. Between frames, that end has come.</summary>
        public static void Destroy(Object obj)
        {
            if (inFrame) Doomed.Add(obj);
            else DestroyImmediate(obj);
        }

        /// <summary>Unity refuses to destroy a Transform alone; here its GameObject goes too.</summary>
        public static void DestroyImmediate(Object obj)
        {
            if (obj != null) (obj is Transform part ? part.gameObject : obj).Remove();
        }

        public static implicit operator bool(Object exists) => exists != null;

        public static bool operator ==(Object x, Object y) =>
            x is null ? y is null || y.destroyed : y is null ? x.destroyed : ReferenceEquals(x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => other is null or Object && this == (Object)other;
        public override int GetHashCode() => base.GetHashCode();

        internal static void BeginFrame() => inFrame = true;

        internal static void EndFrame()
        {
            inFrame = false;
            Doomed.ForEach(DestroyImmediate);
            Doomed.Clear();
        }

        internal virtual void Remove() => destroyed = true;

        /// <summary>A member that the engine implements throws once its object has been destroyed.</summary>
        internal T Live<T>(T value) => destroyed ? throw new MissingReferenceException() : value;
    }

    public sealed class GameObject : Object
    {
        private readonly List<Component> components = new();
        private Transform made;

        public GameObject() { }

        internal GameObject(Component first) => Attach(first);

        public Transform transform => Live(made ?? AddComponent<Transform>());

        public T AddComponent<T>() where T : Component
        {
            var component = Live(Activator.CreateInstance<T>());
            Attach(component);
            return component;
        }

        public bool TryGetComponent<T>(out T component)
        {
            _ = transform;
            // The latest comes first, as a RectTransform takes the place of a Transform.
            for (int i = components.Count - 1; i >= 0; i--)
            {
                if (components[i] == null || components[i] is not T found) continue;
                component = found;
                return true;
            }
            component = default;
            return false;
        }

        internal override void Remove()
        {
            foreach (Transform child in made?.Children.ToList() ?? new List<Transform>()) DestroyImmediate(child);
            components.ForEach(component => component.Remove());
            base.Remove();
        }

        private void Attach(Component component)
        {
            components.Add(component);
            component.Holder = this;
            made = component as Transform ?? made;
        }
    }

    /// <summary>Unlike Unity's, one can be made with `new`, and then has a GameObject of its own.</summary>
    public class Component : Object
    {
        internal GameObject Holder;

        public Component() => _ = new GameObject(this);

        public GameObject gameObject => Live(Holder);
        public Transform transform => gameObject.transform;
    }

    public class MonoBehaviour : Component { }

    public class TextAsset : Object
    {
        internal string Contents;

        public TextAsset(string text) => Contents = text;

        /// <summary>Unity decodes it anew each time.</summary>
        public string text => Live(new string(Contents.ToCharArray()));
    }
}
