using System;
using LibTween.Interop;
using static LibTween.Interop.Native;
using static LibTween.TweenExtensions;

namespace LibTween
{
    // Unsafe: the pointers are to locals or pinned arrays, which the library copies.
    public sealed unsafe partial class TweenManager
    {
        private ulong[] staggered = Array.Empty<ulong>();

        private static class StateType<TState>
        {
            public static readonly bool CanOwn = !typeof(TState).IsValueType;
        }

        /// <summary>A property of an object, which owns the tweens made from it.</summary>
        public TweenTarget<T> Target<TObject, T>(TObject target, TweenProperty<TObject, T> property)
            where TObject : class where T : unmanaged => new TweenTarget<T>(this,
            property?.Source ?? throw new ArgumentNullException(nameof(property)),
            target ?? throw new ArgumentNullException(nameof(target)));

        /// <summary>
        /// An element of an array, which owns the tweens made from it and is pinned while any exists.
        /// This is the fastest target: the library writes it with no managed code.
        /// </summary>
        public TweenTarget<T> Target<T>(T[] array, int index) where T : unmanaged
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if ((uint)index >= (uint)array.Length) throw new ArgumentOutOfRangeException(nameof(index));
            return new TweenTarget<T>(this, ElementSource<T>.Instance, array, (ulong)index);
        }

        /// <summary>A tween that writes nowhere. Read it with TryGetValue().</summary>
        public Tween<T> Value<T>(T start, T end, double duration, ValueKind kind = ValueKind.Default)
            where T : unmanaged
        {
            NativeTarget target = ValueKinds.Describe<T>(kind);
            return new Tween<T>(Created(tween_from_to(Id, &target, &start, &end, duration, 0)));
        }

        /// <summary>A tween that hands each value to `set`.</summary>
        public Tween<T> Value<T>(T start, T end, double duration, Action<T> set, ValueKind kind = ValueKind.Default)
            where T : unmanaged =>
            Value(start, end, duration, Required(set), static (call, value) => call(value), kind);

        /// <summary>
        /// A tween that hands each value to `set` with `state`, so that a static lambda allocates nothing.
        /// A state that is an object owns the tween.
        /// </summary>
        public Tween<T> Value<TState, T>(
            T start, T end, double duration, TState state, Action<TState, T> set, ValueKind kind = ValueKind.Default)
            where T : unmanaged
        {
            if (set == null) throw new ArgumentNullException(nameof(set));
            NativeTarget target = ValueKinds.Describe<T>(kind);
            Channel<TState, T> channel = Channels.Of<TState, T>();
            Owner owner = UseAsOwner(state);
            ulong key = channel.Use(state, set, owner);
            Channels.Aim(ref target, channel, key);
            Lease lease = Lease.Take(this, owner, channel, key);
            return new Tween<T>(lease.Adopt(tween_from_to(Id, &target, &start, &end, duration, 0)));
        }

        /// <summary>An animation that only takes time.</summary>
        public Tween Interval(double duration)
        {
            if (duration < 0) throw new TweenException(TweenError.Range, $"The interval {duration} is negative.");
            // A mark with a delay would leave no room for a delay of the caller's.
            Tween interval = CreateTimeline();
            try { Check(tween_timeline_add_gap(interval.Id, duration)); }
            catch (TweenException)
            {
                interval.Kill();
                throw;
            }
            return interval;
        }

        /// <summary>
        /// An animation of no length that runs `callback`: with a delay, a timer. With `bothWays` it also runs when
        /// the playhead passes it backward.
        /// </summary>
        public Tween Call(Action callback, bool bothWays = false) =>
            Call(Required(callback), static call => call(), bothWays);

        /// <summary>Call() with a state for a static lambda. A state that is an object owns the call.</summary>
        public Tween Call<TState>(TState state, Action<TState> callback, bool bothWays = false)
        {
            Hook hook = CallbackHook<TState>.Take(this, state, callback);
            uint flags = bothWays ? TWEEN_FLAG_BOTH_WAYS : 0;
            Tween call = Created(tween_call(Id, Trampolines.Call, hook.User, Trampolines.CallRelease, flags));
            return UseAsOwner(state) is Owner owner ? Lease.Take(this, owner).Adopt(call.Id) : call;
        }

        /// <summary>An animation of no length that pauses its root on arrival, until SetPaused(false).</summary>
        public Tween Hold() => Created(tween_hold(Id, 0));

        /// <summary>An empty chain. Add its steps before the next update.</summary>
        public Chain Create() => new Chain(CreateTimeline());

        /// <summary>An empty chain that ends with `owner`.</summary>
        public Chain CreateFor(object owner) =>
            owner == null ? throw new ArgumentNullException(nameof(owner)) : Create().SetOwner(owner);

        /// <summary>An empty timeline. Fill it before the next update, or pause it.</summary>
        public Timeline CreateTimeline(bool parallel = false) =>
            new Timeline(Created(tween_timeline_create_with(Id, parallel ? TWEEN_FLAG_PARALLEL : 0)));

        /// <summary>An empty timeline that may end in children that loop forever, and then has no end.</summary>
        public Timeline CreateOpenEndedTimeline(bool parallel = false) => new Timeline(
            Created(tween_timeline_create_with(Id, TWEEN_FLAG_OPEN_ENDED | (parallel ? TWEEN_FLAG_PARALLEL : 0))));

        /// <summary>An empty queue. It lives until it is killed, stopped or its owner is gone.</summary>
        public TweenQueue CreateQueue() => new TweenQueue(Created(tween_timeline_create_with(Id, TWEEN_FLAG_QUEUE)));

        /// <summary>
        /// A timeline of `children` that start `spacing` apart; or, with `total`, that long from first to last.
        /// </summary>
        public Timeline Stagger(
            ReadOnlySpan<Tween> children, double spacing, StaggerFrom from = StaggerFrom.Start, bool total = false) =>
            Stagger(children, spacing, from, total, 0);

        /// <summary>A stagger whose children may loop forever.</summary>
        public Timeline OpenEndedStagger(
            ReadOnlySpan<Tween> children, double spacing, StaggerFrom from = StaggerFrom.Start, bool total = false) =>
            Stagger(children, spacing, from, total, TWEEN_FLAG_OPEN_ENDED);

        private Timeline Stagger(ReadOnlySpan<Tween> children, double spacing, StaggerFrom from, bool total, uint flags)
        {
            if (staggered.Length < children.Length) staggered = new ulong[children.Length * 2];
            uint count = 0, order = (uint)from | (total ? TWEEN_STAGGER_TOTAL : 0);
            for (int i = 0; i < children.Length; i++)
            {
                Tween child = children.At(i);
                // As in Timeline.Append(), a stale child is left out.
                if (child.IsAlive) staggered[count++] = child.Id;
            }
            fixed (ulong* ids = staggered)
            {
                return new Timeline(Created(tween_timeline_stagger(Id, ids, count, spacing, order, flags)));
            }
        }

        /// <summary>A delegate is the state of the forms that take none, and owns nothing.</summary>
        private Owner UseAsOwner<TState>(TState state) =>
            StateType<TState>.CanOwn && state is not (null or Delegate) ? Owners.Use(state) : null;
    }
}
