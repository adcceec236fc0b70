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
            new(static t => t.LocalPosition, static (t, value) => t.LocalPosition = value);

        public static readonly TweenProperty<ITransform, Quaternion> Rotation =
            new(static t => t.LocalRotation, static (t, value) => t.LocalRotation = value);

        public static readonly TweenProperty<ITransform, Vector3> Scale =
            new(static t => t.LocalScale, static (t, value) => t.LocalScale = value);
    }
}
