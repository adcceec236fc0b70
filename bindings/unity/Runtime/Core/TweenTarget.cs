using System;
using System.Collections.Generic;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// Something to move. Each motion makes a tween, which is live at once and first moves on the next update.
    /// The target is read once, when that tween begins.
    /// </summary>
    // Unsafe: the pointers are to locals, which the library copies, and the description is of exactly one T.
    public readonly unsafe struct TweenTarget<T> where T : unmanaged
    {
        private readonly TweenManager manager;
        private readonly ITargetSource source;
        private readonly object subject;
        private readonly ulong index;

        internal TweenTarget(TweenManager manager, ITargetSource source, object subject, ulong index = 0) =>
            (this.manager, this.source, this.subject, this.index) = (manager, source, subject, index);

        /// <summary>Whether a tween on this target has yet to finish.</summary>
        public bool IsAnimating =>
            TryFind(out NativeTarget target) && tween_manager_is_animating(manager.Id, &target) != 0;

        private uint Flags => source.IsMovement ? TWEEN_FLAG_MOVEMENT : 0;

        public static implicit operator ClipTarget(TweenTarget<T> typed) =>
            new ClipTarget(typed.source, typed.subject, typed.index);

        /// <summary>From the target's value to `end`.</summary>
        public Tween<T> To(T end, double duration) => new Tween<T>(
            Take(out NativeTarget target).WithEnd(&end).Adopt(tween_to(manager.Id, &target, &end, duration, Flags)));

        /// <summary>From `start` to the target's value.</summary>
        public Tween<T> From(T start, double duration) => new Tween<T>(Take(out NativeTarget target).WithEnd(&start)
            .Adopt(tween_from(manager.Id, &target, &start, duration, Flags)));

        /// <summary>From `start` to `end`, whatever the target holds.</summary>
        public Tween<T> FromTo(T start, T end, double duration) => new Tween<T>(
            Take(out NativeTarget target).Adopt(tween_from_to(manager.Id, &target, &start, &end, duration, Flags)));

        /// <summary>To the target's value plus `offset`. A quaternion is turned by it, in its local space.</summary>
        public Tween<T> By(T offset, double duration) => new Tween<T>(Take(out NativeTarget target).WithOffset(&offset)
            .Adopt(tween_by(manager.Id, &target, &offset, duration, Flags)));

        /// <summary>Sets the target when the playhead arrives, and undoes that going back.</summary>
        public Tween<T> Assign(T value) =>
            new Tween<T>(Take(out NativeTarget target).Adopt(tween_assign(manager.Id, &target, &value, Flags)));

        /// <summary>Fading noise on top of whatever else moves the target. One seed gives one shake.</summary>
        public Tween<T> Shake(T amplitude, double duration, double frequency = 20, ulong seed = 0) =>
            new Tween<T>(Take(out NativeTarget target)
                .Adopt(tween_shake(manager.Id, &target, &amplitude, duration, frequency, seed, Flags)));

        /// <summary>A fading swing towards `amplitude` and back, on top of whatever else moves the target.</summary>
        public Tween<T> Punch(T amplitude, double duration, double frequency = 5) =>
            new Tween<T>(Take(out NativeTarget target).WithOffset(&amplitude)
                .Adopt(tween_punch(manager.Id, &target, &amplitude, duration, frequency, Flags)));

        /// <summary>One tween through timed values, which are copied. It lasts until the last key's time.</summary>
        public Tween<T> Track(ReadOnlySpan<TrackKey<T>> keys)
        {
            fixed (double* room = TrackBuffer.Borrow(keys))
            {
                Lease lease = Take(out NativeTarget target);
                NativeTrack track = TrackBuffer.Describe(keys, target, room);
                return new Tween<T>(lease.Adopt(tween_track(manager.Id, &target, &track, Flags)));
            }
        }

        /// <summary>Glides on from a release until it is at rest. It takes no ease, spring or new end.</summary>
        public Tween<T> Inertia(in Inertia<T> release)
        {
            fixed (double* room = release.Borrow())
            {
                Lease lease = Take(out NativeTarget target);
                NativeInertia inertia = release.Describe(target, room);
                return new Tween<T>(lease.Adopt(tween_inertia(manager.Id, &target, &inertia, Flags)));
            }
        }

        /// <summary>
        /// Replaces the list's contents by the tweens on this target, in the order in which they write: those that have
        /// ended, those under way, of which the last wins, the additive ones, and those yet to begin.
        /// </summary>
        public void GetTweens(List<Tween> results)
        {
            Listing.Emptied(results);
            if (!TryFind(out NativeTarget target)) return;
            manager.Listing.AddMatches(results, new NativeFilter { target = &target });
        }

        /// <summary>Kills the tweens on this target. Those in timelines go silent and keep their place.</summary>
        public void Kill()
        {
            if (TryFind(out NativeTarget target)) manager.Check(tween_manager_kill_target(manager.Id, &target));
        }

        private bool TryFind(out NativeTarget target)
        {
            target = default;
            return source != null && source.TryFind(manager, subject, index, out target);
        }

        private Lease Take(out NativeTarget target) =>
            (source ?? throw new InvalidOperationException("This TweenTarget is a default value."))
            .Take(manager, subject, index, out target);
    }
}
