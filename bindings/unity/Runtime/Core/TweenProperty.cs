using System;
using LibTween.Interop;

namespace LibTween
{
    /// <summary>
    /// How to read and write one property of a class. Make each once, in a static field: two tweens have the same
    /// target when they have the same object and the same TweenProperty.
    /// </summary>
    public sealed class TweenProperty<TObject, T> where TObject : class where T : unmanaged
    {
        internal readonly ITargetSource Source;

        /// <summary>A property whose values are mixed as `kind`. Three Degrees may be Euler angles.</summary>
        public TweenProperty(Func<TObject, T> get, Action<TObject, T> set, ValueKind kind = ValueKind.Default)
            : this(get, set, kind, isMovement: false) { }

        /// <summary>With `isMovement`, each tween of the property is as after SetMovement().</summary>
        public TweenProperty(Func<TObject, T> get, Action<TObject, T> set, ValueKind kind, bool isMovement)
        {
            if (get == null) throw new ArgumentNullException(nameof(get));
            if (set == null) throw new ArgumentNullException(nameof(set));
            Source = kind == ValueKind.Degrees && ValueKinds.Describe<T>(kind).count == 3
                ? new EulerSource<TObject, T>(get, set, isRotation: null, isMovement)
                : new PropertySource<TObject, T>(get, set, kind, isMovement);
        }

        internal TweenProperty(ITargetSource source) => Source = source;
    }
}
