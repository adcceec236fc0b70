using System;
using LibTween.Interop;

namespace LibTween
{
    /// <summary>Any of the handles. TweenExtensions has what they can all do.</summary>
    public interface ITween
    {
        Tween Handle { get; }
    }

    /// <summary>
    /// A handle to any animation; the other handles convert to it. It is safe to keep for ever: once the animation
    /// is freed, and as a default value, it does nothing.
    /// </summary>
    public readonly struct Tween : ITween, IEquatable<Tween>
    {
        /// <summary>A number of loops.</summary>
        public const int Forever = Native.TWEEN_FOREVER;

        internal readonly TweenManager Manager;
        internal readonly ulong Id;

        internal Tween(TweenManager manager, ulong id) => (Manager, Id) = (manager, id);

        /// <summary>Whether it has yet to finish, also while it is paused or delayed.</summary>
        public bool IsRunning => Native.tween_is_running(Id) != 0;

        Tween ITween.Handle => this;

        /// <summary>Whether it exists, if only as a kept one that has finished.</summary>
        internal bool IsAlive => this.GetInfo().State != TweenState.Gone;

        /// <summary>The outermost timeline that it is in, or else itself.</summary>
        internal Tween Root => this.GetInfo().Parent is { Id: not 0 } parent ? parent.Root : this;

        /// <summary>The handle as that of a tween of a T. False for anything else, and if it is gone.</summary>
        public bool TryCast<T>(out Tween<T> typed) where T : unmanaged
        {
            bool fits = TryGetTarget(out NativeTarget target) && ValueKinds.Holds<T>(target);
            typed = fits ? new Tween<T>(this) : default;
            return fits;
        }

        /// <summary>The handle as that of a timeline, which a chain, a group or a queue also is.</summary>
        public bool TryCast(out Timeline timeline)
        {
            bool fits = this.GetInfo().Kind == TweenKind.Timeline;
            timeline = fits ? new Timeline(this) : default;
            return fits;
        }

        /// <summary>The handle as that of a queue.</summary>
        public bool TryCast(out TweenQueue queue)
        {
            bool fits = this.GetInfo().Has(Native.TWEEN_FLAG_QUEUE);
            queue = fits ? new TweenQueue(this) : default;
            return fits;
        }

        public static bool operator ==(Tween a, Tween b) => a.Id == b.Id;
        public static bool operator !=(Tween a, Tween b) => a.Id != b.Id;
        public bool Equals(Tween other) => Id == other.Id;
        public override bool Equals(object other) => other is Tween tween && Equals(tween);
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>False for anything but a tween, and if it is gone.</summary>
        // Unsafe: the pointer is to a local.
        internal unsafe bool TryGetTarget(out NativeTarget target)
        {
            var found = new NativeTarget { size = (uint)sizeof(NativeTarget) };
            bool isTween = this.GetInfo().Kind == TweenKind.Tween && Check(Native.tween_get_target(Id, &found));
            target = found;
            return isTween;
        }

        /// <summary>False if the animation is gone.</summary>
        internal bool Check(int status) => Manager != null && Manager.Check(status);
    }
}
