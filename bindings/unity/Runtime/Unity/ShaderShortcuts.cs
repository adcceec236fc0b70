using System;
using System.Collections.Generic;
using UnityEngine;

namespace LibTween
{
    /// <summary>A material's shader properties as targets, by their ids from Shader.PropertyToID.</summary>
    public static class ShaderShortcuts
    {
        private static readonly ById<float> Floats =
            new(static id => new(m => m.GetFloat(id), (m, v) => m.SetFloat(id, v)));

        private static readonly ById<Color> Colors =
            new(static id => new(m => m.GetColor(id), (m, v) => m.SetColor(id, v)));

        private static readonly ById<Vector4> Vectors =
            new(static id => new(m => m.GetVector(id), (m, v) => m.SetVector(id, v)));

        /// <summary>One property for each id, so that its tweens share a target and allocate nothing.</summary>
        private sealed class ById<T> where T : unmanaged
        {
            private readonly Dictionary<int, TweenProperty<Material, T>> made = new();
            private readonly Func<int, TweenProperty<Material, T>> make;

            public ById(Func<int, TweenProperty<Material, T>> make) => this.make = make;

            public TweenProperty<Material, T> this[int id] =>
                made.TryGetValue(id, out var property) ? property : made[id] = make(id);
        }

        public static TweenTarget<float> TweenFloat(this Material material, int id, TweenManager manager = null) =>
            Tweens.Target(manager, material, Floats[id]);

        public static TweenTarget<Color> TweenColor(this Material material, int id, TweenManager manager = null) =>
            Tweens.Target(manager, material, Colors[id]);

        public static TweenTarget<Vector4> TweenVector(this Material material, int id, TweenManager manager = null) =>
            Tweens.Target(manager, material, Vectors[id]);
    }
}
