using System;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>Settings and control for every handle. On a stale one they do nothing.</summary>
    // Unsafe: the pointers are to locals, or to arrays pinned for the call, with their true sizes.
    public static partial class TweenExtensions
    {
        /// <summary>The wait before it begins. Like SetLoops(), it can be set until the first move.</summary>
        public static T SetDelay<T>(this T tween, double delay) where T : struct, ITween =>
            tween.Checked(tween_set_delay(tween.Handle.Id, delay));

        /// <summary>Plays it `loops` times in all, or Tween.Forever, with `gap` between them.</summary>
        public static T SetLoops<T>(this T tween, int loops, LoopStyle style = LoopStyle.Restart, double gap = 0)
            where T : struct, ITween
        {
            if (loops < 1 && loops != Tween.Forever)
            {
                throw new ArgumentOutOfRangeException(nameof(loops), loops, "Give at least 1, or Tween.Forever.");
            }
            int repeats = loops == Tween.Forever ? TWEEN_FOREVER : loops - 1;
            return tween.Checked(tween_set_repeat(tween.Handle.Id, repeats, gap, (uint)style));
        }

        /// <summary>Loops a root for ever in both directions, so that playing backward never reaches a start.</summary>
        public static T SetLoopsBothWays<T>(this T tween, LoopStyle style = LoopStyle.Restart, double gap = 0)
            where T : struct, ITween =>
            tween.Checked(tween_set_repeat(tween.Handle.Id, TWEEN_FOREVER, gap, (uint)style | TWEEN_REPEAT_BOTH_WAYS));

        /// <summary>How fast its time runs. For a root, 0 holds it and a negative scale plays it backward.</summary>
        public static T SetSpeedScale<T>(this T tween, double scale) where T : struct, ITween =>
            tween.Checked(tween_set_speed(tween.Handle.Id, scale));

        /// <summary>Freezes a root, or lets a paused or held one go on.</summary>
        public static T SetPaused<T>(this T tween, bool paused = true) where T : struct, ITween =>
            tween.Checked(paused ? tween_pause(tween.Handle.Id) : tween_resume(tween.Handle.Id));

        /// <summary>A kept root outlives its finish, to be restarted, reversed or sought. Kill it to free it.</summary>
        public static T SetKeep<T>(this T tween, bool keep = true) where T : struct, ITween =>
            tween.SetFlags(TWEEN_FLAG_KEEP, keep);

        /// <summary>Complete() leaves out the events of a skippable animation, which is usually a call.</summary>
        public static T SetSkippable<T>(this T tween, bool skippable = true) where T : struct, ITween =>
            tween.SetFlags(TWEEN_FLAG_SKIPPABLE, skippable);

        /// <summary>
        /// Whether reduced motion applies to it and to all that is in it, whatever their properties say. It can be set
        /// until the first move. What is added to a timeline after `false` keeps its own setting, and the steps
        /// that a clip's file marks as movement refuse it.
        /// </summary>
        public static T SetMovement<T>(this T tween, bool isMovement = true) where T : struct, ITween
        {
            Tween handle = tween.Handle;
            if (isMovement || handle.Manager == null) return tween.SetFlags(TWEEN_FLAG_MOVEMENT, isMovement);
            foreach (Tween each in handle.Manager.Listing.WithDescendants(handle))
            {
                if (each.GetInfo().IsMovement) each.SetFlags(TWEEN_FLAG_MOVEMENT, false);
            }
            return tween;
        }

        /// <summary>Puts a root on one of its manager's clocks.</summary>
        public static T SetClock<T>(this T tween, TweenClock clock) where T : struct, ITween
        {
            Tween handle = tween.Handle;
            if (handle.Manager != null && clock.Manager != handle.Manager)
            {
                throw new TweenException(TweenError.OtherManager, "The clock is not one of the animation's manager's.");
            }
            return tween.Checked(tween_set_clock(handle.Id, clock.Id));
        }

        /// <summary>Makes it end with `owner`, in place of its target. Null binds it to nothing.</summary>
        public static T SetOwner<T>(this T tween, object owner) where T : struct, ITween
        {
            Tween handle = tween.Handle;
            if (owner == null) return tween.Checked(tween_set_owner(handle.Id, 0));
            if (handle.Manager != null) Lease.Take(handle.Manager, handle.Manager.Owners.Use(owner)).Bind(handle.Id);
            return tween;
        }

        /// <summary>A number of the game's that its events carry.</summary>
        public static T SetTag<T>(this T tween, ulong tag) where T : struct, ITween =>
            tween.Checked(tween_set_tag(tween.Handle.Id, tag));

        /// <summary>A name for debugging, which error messages mention.</summary>
        public static unsafe T SetName<T>(this T tween, string name) where T : struct, ITween
        {
            fixed (byte* text = Utf8.Borrow(name ?? "")) return tween.Checked(tween_set_name(tween.Handle.Id, text));
        }

        /// <summary>Stops it where it is and frees it. A timeline's child goes silent and keeps its place.</summary>
        public static void Kill<T>(this T tween) where T : struct, ITween => tween.Checked(tween_kill(tween.Handle.Id));

        /// <summary>Plays a root to its end at once, firing the events on the way.</summary>
        public static void Complete<T>(this T tween) where T : struct, ITween =>
            tween.Moved(tween_complete(tween.Handle.Id));

        /// <summary>Rewinds a root silently, unpauses it and plays it forward, delay included.</summary>
        public static T Restart<T>(this T tween) where T : struct, ITween =>
            tween.Moved(tween_restart(tween.Handle.Id));

        /// <summary>Flips a root's direction from where it is.</summary>
        public static T Reverse<T>(this T tween) where T : struct, ITween =>
            tween.Checked(tween_reverse(tween.Handle.Id));

        /// <summary>Unpauses a root and plays it towards its end, whichever way it was going.</summary>
        public static T PlayForward<T>(this T tween) where T : struct, ITween =>
            tween.Checked(tween_play_forward(tween.Handle.Id));

        /// <summary>Unpauses a root and plays it towards its start, whichever way it was going.</summary>
        public static T PlayBackward<T>(this T tween) where T : struct, ITween =>
            tween.Checked(tween_play_backward(tween.Handle.Id));

        /// <summary>
        /// A root's playhead, as Seek() counts it, to be tweened. Each write pauses the root and seeks it, firing its
        /// events. A tween of it ends when the root is gone, and one that is made after that is refused.
        /// </summary>
        public static TweenTarget<double> TweenPlayhead<T>(this T tween) where T : struct, ITween =>
            HandleSource.Playhead.Of(tween.Handle.Manager, tween.Handle.Id);

        /// <summary>Has an endless loop, or those in a timeline, complete. A restart undoes this.</summary>
        public static T StopLooping<T>(this T tween, LoopStop stop = LoopStop.AfterLoop) where T : struct, ITween =>
            tween.Checked(tween_stop_repeating(tween.Handle.Id, (uint)stop));

        /// <summary>Moves a root to `time`, from the end of its delay and across loops, and writes at once.</summary>
        public static T Seek<T>(this T tween, double time, bool fireEvents = false) where T : struct, ITween =>
            tween.Moved(tween_seek(tween.Handle.Id, time, fireEvents ? TWEEN_SEEK_FIRE : 0));

        /// <summary>An update for one root on its manager's ManualClock.</summary>
        public static T Advance<T>(this T tween, double deltaTime) where T : struct, ITween =>
            tween.Moved(tween_advance(tween.Handle.Id, deltaTime));

        /// <summary>Makes its tweens read their targets again when they next begin.</summary>
        public static T Invalidate<T>(this T tween) where T : struct, ITween =>
            tween.Checked(tween_invalidate(tween.Handle.Id));

        internal static T SetFlags<T>(this T tween, uint flags, bool enabled) where T : struct, ITween =>
            tween.Checked(tween_set_flags(tween.Handle.Id, flags, enabled ? 1u : 0));

        internal static T Checked<T>(this T tween, int status) where T : struct, ITween
        {
            tween.Handle.Check(status);
            return tween;
        }

        internal static T Moved<T>(this T tween, int status) where T : struct, ITween
        {
            Tween handle = tween.Handle;
            if (handle.Check(status)) handle.Manager.UpdateListeners.Deliver();
            return tween;
        }
    }
}
