using System;
using LibTween.Interop;

namespace LibTween
{
    /// <summary>Any of the four handles. TweenExtensions has what they can all do.</summary>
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

        public static bool operator ==(Tween a, Tween b) => a.Id == b.Id;
        public static bool operator !=(Tween a, Tween b) => a.Id != b.Id;
        public bool Equals(Tween other) => Id == other.Id;
        public override bool Equals(object other) => other is Tween tween && Equals(tween);
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>False if the animation is gone.</summary>
        internal bool Check(int status) => Manager != null && Manager.Check(status);
    }
}
