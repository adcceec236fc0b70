using System;
using System.Numerics;

namespace LibTween
{
    /// <summary>What an engine's objects implement for a chain's MoveTo(), RotateTo() and ScaleTo().</summary>
    public interface ITransform
    {
        Vector3 LocalPosition { get; set; }
        Quaternion LocalRotation { get; set; }
        Vector3 LocalScale { get; set; }
    }

    internal static class TransformProperties
    {
        public static readonly TweenProperty<ITransform, Vector3> Position =
            Of<Vector3>(static t => t.LocalPosition, static (t, value) => t.LocalPosition = value);

        public static readonly TweenProperty<ITransform, Quaternion> Rotation =
            Of<Quaternion>(static t => t.LocalRotation, static (t, value) => t.LocalRotation = value);

        public static readonly TweenProperty<ITransform, Vector3> Scale =
            Of<Vector3>(static t => t.LocalScale, static (t, value) => t.LocalScale = value);

        private static TweenProperty<ITransform, T> Of<T>(Func<ITransform, T> get, Action<ITransform, T> set)
            where T : unmanaged => new(get, set, ValueKind.Default, isMovement: true);
    }
}
