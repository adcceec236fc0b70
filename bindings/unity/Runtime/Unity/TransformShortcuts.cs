using System;
using LibTween.Interop;
using UnityEngine;

namespace LibTween
{
    /// <summary>A Transform's properties as targets, and as steps of a chain.</summary>
    public static class TransformShortcuts
    {
        private static readonly TweenProperty<Transform, Vector3> Position =
            Of<Vector3>(static t => t.position, static (t, v) => t.position = v);

        private static readonly TweenProperty<Transform, float> PositionX =
            Of<float>(static t => t.position.x, static (t, v) => t.position = With(t.position, 0, v));

        private static readonly TweenProperty<Transform, float> PositionY =
            Of<float>(static t => t.position.y, static (t, v) => t.position = With(t.position, 1, v));

        private static readonly TweenProperty<Transform, float> PositionZ =
            Of<float>(static t => t.position.z, static (t, v) => t.position = With(t.position, 2, v));

        private static readonly TweenProperty<Transform, Vector3> LocalPosition =
            Of<Vector3>(static t => t.localPosition, static (t, v) => t.localPosition = v);

        private static readonly TweenProperty<Transform, float> LocalPositionX =
            Of<float>(static t => t.localPosition.x, static (t, v) => t.localPosition = With(t.localPosition, 0, v));

        private static readonly TweenProperty<Transform, float> LocalPositionY =
            Of<float>(static t => t.localPosition.y, static (t, v) => t.localPosition = With(t.localPosition, 1, v));

        private static readonly TweenProperty<Transform, float> LocalPositionZ =
            Of<float>(static t => t.localPosition.z, static (t, v) => t.localPosition = With(t.localPosition, 2, v));

        private static readonly TweenProperty<Transform, Quaternion> Rotation =
            Of<Quaternion>(static t => t.rotation, static (t, v) => t.rotation = v);

        private static readonly TweenProperty<Transform, Quaternion> LocalRotation =
            Of<Quaternion>(static t => t.localRotation, static (t, v) => t.localRotation = v);

        private static readonly TweenProperty<Transform, Vector3> EulerAngles =
            Angles(static t => t.eulerAngles, static (t, v) => t.eulerAngles = v);

        private static readonly TweenProperty<Transform, Vector3> LocalEulerAngles =
            Angles(static t => t.localEulerAngles, static (t, v) => t.localEulerAngles = v);

        private static readonly TweenProperty<Transform, Vector3> LocalScale =
            Of<Vector3>(static t => t.localScale, static (t, v) => t.localScale = v);

        private static readonly TweenProperty<Transform, Vector2> LocalPositionXY =
            Of<Vector2>(static t => XY(t.localPosition), static (t, v) => t.localPosition = WithXY(t.localPosition, v));

        private static readonly TweenProperty<Transform, Vector2> LocalScaleXY =
            Of<Vector2>(static t => XY(t.localScale), static (t, v) => t.localScale = WithXY(t.localScale, v));

        private static readonly TweenProperty<Transform, float> UniformScale =
            Of<float>(static t => t.localScale.x, static (t, v) => t.localScale = new Vector3(v, v, v));

        private static readonly TweenProperty<Transform, float> LocalEulerAnglesZ = new(
            static t => ForRolling(t).z, static (t, v) => t.localEulerAngles = With(ForRolling(t), 2, v),
            ValueKind.Degrees, isMovement: true);

        public static TweenTarget<Vector3> TweenPosition(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, Position);

        public static TweenTarget<float> TweenPositionX(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, PositionX);

        public static TweenTarget<float> TweenPositionY(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, PositionY);

        public static TweenTarget<float> TweenPositionZ(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, PositionZ);

        public static TweenTarget<Vector3> TweenLocalPosition(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalPosition);

        public static TweenTarget<float> TweenLocalPositionX(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalPositionX);

        public static TweenTarget<float> TweenLocalPositionY(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalPositionY);

        public static TweenTarget<float> TweenLocalPositionZ(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalPositionZ);

        public static TweenTarget<Quaternion> TweenRotation(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, Rotation);

        public static TweenTarget<Quaternion> TweenLocalRotation(
            this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalRotation);

        public static TweenTarget<Vector3> TweenEulerAngles(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, EulerAngles);

        public static TweenTarget<Vector3> TweenLocalEulerAngles(
            this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalEulerAngles);

        public static TweenTarget<Vector3> TweenLocalScale(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalScale);

        /// <summary>The local position in a 2D game, which leaves z as it is.</summary>
        public static TweenTarget<Vector2> TweenLocalPositionXY(
            this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalPositionXY);

        /// <summary>The scale in a 2D game, which leaves z as it is.</summary>
        public static TweenTarget<Vector2> TweenLocalScaleXY(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalScaleXY);

        /// <summary>The local scale as one number, which is read from x and written to all three axes.</summary>
        public static TweenTarget<float> TweenUniformScale(this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, UniformScale);

        /// <summary>The rotation in a 2D game, in degrees.</summary>
        public static TweenTarget<float> TweenLocalEulerAnglesZ(
            this Transform transform, TweenManager manager = null) =>
            Tweens.Target(manager, transform, LocalEulerAnglesZ);

        public static Chain MoveTo(this Chain chain, Transform target, Vector3 localPosition, double duration) =>
            chain.To(target, LocalPosition, localPosition, duration);

        public static Chain RotateTo(this Chain chain, Transform target, Quaternion localRotation, double duration) =>
            chain.To(target, LocalRotation, localRotation, duration);

        public static Chain ScaleTo(this Chain chain, Transform target, Vector3 localScale, double duration) =>
            chain.To(target, LocalScale, localScale, duration);

        /// <summary>Every property of a Transform is movement.</summary>
        private static TweenProperty<Transform, T> Of<T>(Func<Transform, T> get, Action<Transform, T> set)
            where T : unmanaged => new(get, set, ValueKind.Default, isMovement: true);

        private static TweenProperty<Transform, Vector3> Angles(
            Func<Transform, Vector3> get, Action<Transform, Vector3> set) =>
            new(new EulerSource<Transform, Vector3>(get, set, isRotation: true, isMovement: true));

        private static Vector3 ForRolling(Transform transform)
        {
            Vector3 reading = transform.localEulerAngles;
            var angles = Interop.EulerAngles.ForRolling(new(reading.x, reading.y, reading.z));
            return new Vector3(angles.X, angles.Y, angles.Z);
        }

        private static Vector2 XY(Vector3 vector) => new Vector2(vector.x, vector.y);

        private static Vector3 WithXY(Vector3 vector, Vector2 xy) => new Vector3(xy.x, xy.y, vector.z);

        private static Vector3 With(Vector3 vector, int axis, float value)
        {
            vector[axis] = value;
            return vector;
        }
    }
}
