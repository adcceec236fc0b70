// These start with Unity's defaults, and clamp what it clamps.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed class CanvasGroup : Component
    {
        private float opacity = 1;

        public float alpha { get => Live(opacity); set => opacity = Live(Math.Clamp(value, 0, 1)); }
    }

    public sealed class SpriteRenderer : Component
    {
        private Color tint = Color.white;

        public Color color { get => Live(tint); set => tint = Live(value); }
    }

    public sealed class Camera : Component
    {
        private float angle = 60, size = 5;
        private Color background;

        public float fieldOfView { get => Live(angle); set => angle = Live(Math.Clamp(value, 1e-5f, 179)); }
        public float orthographicSize { get => Live(size); set => size = Live(value); }
        public Color backgroundColor { get => Live(background); set => background = Live(value); }
    }

    public sealed class Light : Component
    {
        private float strength = 1, reach = 10;
        private Color tint = Color.white;

        public float intensity { get => Live(strength); set => strength = Live(Math.Max(value, 0)); }
        public float range { get => Live(reach); set => reach = Live(value); }
        public Color color { get => Live(tint); set => tint = Live(value); }
    }

    public sealed class AudioSource : Component
    {
        private float loudness = 1, speed = 1;

        public float volume { get => Live(loudness); set => loudness = Live(Math.Clamp(value, 0, 1)); }
        public float pitch { get => Live(speed); set => speed = Live(value); }
    }

    public sealed class Shader : Object
    {
        private static readonly Dictionary<string, int> Ids = new();

        public static int PropertyToID(string name) =>
            Ids.TryGetValue(name, out int id) ? id : Ids[name] = 100 + Ids.Count;
    }

    /// <summary>Colours and vectors are one set of properties, of which `color` is the one named _Color.</summary>
    public class Material : Object
    {
        private static readonly int MainColor = Shader.PropertyToID("_Color");
        private readonly Dictionary<int, float> floats = new();
        private readonly Dictionary<int, Vector4> vectors = new() { [MainColor] = new Vector4(1, 1, 1, 1) };

        public Color color { get => GetColor(MainColor); set => SetColor(MainColor, value); }
        public float GetFloat(int nameID) => Live(floats).GetValueOrDefault(nameID);
        public void SetFloat(int nameID, float value) => Live(floats)[nameID] = value;
        public Color GetColor(int nameID) => GetVector(nameID);
        public void SetColor(int nameID, Color value) => SetVector(nameID, value);
        public Vector4 GetVector(int nameID) => Live(vectors).GetValueOrDefault(nameID);
        public void SetVector(int nameID, Vector4 value) => Live(vectors)[nameID] = value;
    }
}
