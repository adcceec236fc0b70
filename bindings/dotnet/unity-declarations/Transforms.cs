using System;
using System.Collections.Generic;
using Numerics = System.Numerics;

namespace UnityEngine
{
    /// <summary>It stores a local position, unit quaternion and scale. The rest is derived, with rounding.</summary>
    public class Transform : Component
    {
        internal readonly List<Transform> Children = new();
        private Transform above;
        private Numerics.Vector3 offset, scale = Numerics.Vector3.One;
        private Numerics.Quaternion turn = Numerics.Quaternion.Identity;

        public Vector3 localPosition { get => Live(Vector3.Of(offset)); set => offset = Live(value.Numbers); }
        public Vector3 localScale { get => Live(Vector3.Of(scale)); set => scale = Live(value.Numbers); }
        public Vector3 eulerAngles { get => rotation.eulerAngles; set => rotation = Quaternion.Euler(value); }

        public Vector3 localEulerAngles
        {
            get => localRotation.eulerAngles;
            set => localRotation = Quaternion.Euler(value);
        }

        public Quaternion localRotation
        {
            get => Live(Quaternion.Of(turn));
            set => turn = Live(Numerics.Quaternion.Normalize(value.Numbers));
        }

        public Vector3 position
        {
            get => Live(Vector3.Of(above?.ToWorld(offset) ?? offset));
            set => offset = Live(above?.FromWorld(value.Numbers) ?? value.Numbers);
        }

        public Quaternion rotation
        {
            get => Live(Quaternion.Of(ParentTurn * turn));
            set => localRotation = Quaternion.Of(Numerics.Quaternion.Conjugate(ParentTurn) * value.Numbers);
        }

        private Numerics.Quaternion ParentTurn => above?.rotation.Numbers ?? Numerics.Quaternion.Identity;

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            if (worldPositionStays) throw new NotSupportedException();
            above?.Children.Remove(this);
            (above = Live(parent))?.Children.Add(this);
        }

        private Numerics.Vector3 ToWorld(Numerics.Vector3 point)
        {
            point = Numerics.Vector3.Transform(point * scale, turn) + offset;
            return above?.ToWorld(point) ?? point;
        }

        private Numerics.Vector3 FromWorld(Numerics.Vector3 point) => Numerics.Vector3.Transform(
            (above?.FromWorld(point) ?? point) - offset, Numerics.Quaternion.Conjugate(turn)) / scale;
    }

    /// <summary>Its parent has no size, so that its anchored position is its local one.</summary>
    public sealed class RectTransform : Transform
    {
        private Vector2 size = new(100, 100), min = new(0.5f, 0.5f), max = new(0.5f, 0.5f), center = new(0.5f, 0.5f);

        public Vector2 anchoredPosition
        {
            get => new Vector2(localPosition.x, localPosition.y);
            set => localPosition = new Vector3(value.x, value.y, localPosition.z);
        }

        public Vector2 sizeDelta { get => Live(size); set => size = Live(value); }
        public Vector2 anchorMin { get => Live(min); set => min = Live(value); }
        public Vector2 anchorMax { get => Live(max); set => max = Live(value); }
        public Vector2 pivot { get => Live(center); set => center = Live(value); }
    }
}
