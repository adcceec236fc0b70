using System;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>Playing clips, and hearing their signals.</summary>
    // Unsafe: the pointers are to the stack, sized by counts that TWEEN_MAX_CLIP_NAMES bounds, or to pinned text.
    public static unsafe class ClipExtensions
    {
        [ThreadStatic] private static ClipBindings inOrder;

        /// <summary>
        /// Plays a clip with targets for its first slots, in their order; the rest are unbound. The first target's
        /// object owns the instance. With `replace`, each of its tweens ends the older ones on its target.
        /// </summary>
        public static Timeline Play(this TweenManager manager, TweenClip clip, ClipTarget first = default,
            ClipTarget second = default, ClipTarget third = default, ClipTarget fourth = default, bool replace = false)
        {
            if (clip == null) throw new ArgumentNullException(nameof(clip));
            inOrder ??= new ClipBindings();
            try
            {
                BindNth(clip, 0, first);
                BindNth(clip, 1, second);
                BindNth(clip, 2, third);
                BindNth(clip, 3, fourth);
                return manager.Play(clip, inOrder, replace);
            }
            finally { inOrder.Clear(); }
        }

        /// <summary>
        /// Plays a clip with targets and parameters by name. The object of the first target that was bound owns the
        /// instance. With `replace`, each of its tweens ends the older ones on its target.
        /// </summary>
        public static Timeline Play(
            this TweenManager manager, TweenClip clip, ClipBindings bindings, bool replace = false)
        {
            ulong clipId = (clip ?? throw new ArgumentNullException(nameof(clip))).Id;
            int count = clip.Slots.Count;
            int given = (bindings ?? throw new ArgumentNullException(nameof(bindings))).ArgumentCount;
            NativeTarget* targets = stackalloc NativeTarget[count];
            NativeClipArgument* arguments = stackalloc NativeClipArgument[given];
            for (int i = 0; i < count; i++) targets[i] = new NativeTarget { size = (uint)sizeof(NativeTarget) };
            Lease leases = Lease.Take(manager, null);
            try { bindings.Describe(manager, clip, leases, targets, arguments); }
            catch
            {
                leases.Release();
                throw;
            }
            uint flags = (replace ? TWEEN_FLAG_REPLACE : 0) | (bindings.IsMovement ? TWEEN_FLAG_MOVEMENT : 0);
            return new Timeline(leases.Adopt(
                tween_clip_play_with(manager.Id, clipId, targets, (uint)count, arguments, (uint)given, flags)));
        }

        /// <summary>
        /// Has a new version take over the manager's instances of a clip at their playheads, matching slots by name.
        /// If that is refused, they all play on as they were.
        /// </summary>
        public static void Reload(this TweenManager manager, TweenClip clip, TweenClip newVersion) => manager.Check(
            tween_clip_reload(manager.Id, (clip ?? throw new ArgumentNullException(nameof(clip))).Id,
                (newVersion ?? throw new ArgumentNullException(nameof(newVersion))).Id));

        /// <summary>An animation of no length that TweenClip.From() makes into a signal of this name.</summary>
        public static Tween Signal(this TweenManager manager, string name)
        {
            Utf8.Room(name ?? throw new ArgumentNullException(nameof(name)));
            return manager.Created(tween_mark(manager.Id, 0)).SetName(name);
        }

        /// <summary>Runs when playing forward reaches a signal of this name, in a clip or its timeline.</summary>
        public static T OnSignal<T>(this T tween, string name, Action callback) where T : struct, ITween =>
            tween.OnSignal(name, TweenExtensions.Required(callback), static call => call());

        /// <inheritdoc cref="OnSignal{T}(T, string, Action)"/>
        public static T OnSignal<T, TState>(this T tween, string name, TState state, Action<TState> callback)
            where T : struct, ITween
        {
            Tween to = tween.Handle;
            if (to.Manager == null) return tween;
            ulong signal = SignalId(name);
            CallbackHook<TState>.Take(to.Manager, state, callback, signal: signal).Attach(to.Id, TweenEvents.Signal);
            return tween;
        }

        /// <summary>Whether the event is a signal of this name.</summary>
        public static bool IsSignal(this in TweenEvent happened, string name) =>
            happened.Kind == TweenEvents.Signal && happened.Signal == SignalId(name);

        private static ulong SignalId(string name)
        {
            fixed (byte* text = Utf8.Borrow(name ?? throw new ArgumentNullException(nameof(name))))
            {
                ulong id = tween_signal_id(text);
                return id != 0 ? id : throw new ArgumentException("No signal can have this name.", nameof(name));
            }
        }

        private static void BindNth(TweenClip clip, int index, ClipTarget target)
        {
            if (!target.IsBound) return;
            if (index >= clip.Slots.Count)
            {
                throw new ArgumentException($"Target {index + 1} is one too many for {clip.Slots.Count} slots.");
            }
            inOrder.Bind(clip.Slots[index].Name, target);
        }
    }
}
