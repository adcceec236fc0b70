using LibTween.Interop;

namespace LibTween
{
    /// <summary>What happened to an animation.</summary>
    public readonly struct TweenEvent
    {
        private readonly TweenManager manager;
        private readonly NativeEvent happened;

        internal TweenEvent(TweenManager manager, in NativeEvent happened) =>
            (this.manager, this.happened) = (manager, happened);

        public Tween Tween => new Tween(manager, happened.id);
        /// <summary>One event.</summary>
        public TweenEvents Kind => (TweenEvents)happened.kind;
        /// <summary>None, except for Finished.</summary>
        public FinishReason Reason => (FinishReason)happened.reason;
        /// <summary>Counted from 0.</summary>
        public int Loop => (int)happened.iteration;
        public ulong Tag => happened.tag;

        internal ulong Signal => happened.signal;
    }

    /// <summary>Facts about an animation at one moment. Times are its own, before its speed scale.</summary>
    public readonly struct TweenInfo
    {
        private readonly TweenManager manager;
        private readonly NativeInfo info;

        internal TweenInfo(TweenManager manager, in NativeInfo info) => (this.manager, this.info) = (manager, info);

        public TweenKind Kind => (TweenKind)info.kind;
        public TweenState State => manager == null ? TweenState.Gone : (TweenState)info.state;
        /// <summary>Why a kept root's run ended.</summary>
        public FinishReason Reason => (FinishReason)info.reason;
        public bool IsKept => (info.flags & Native.TWEEN_FLAG_KEEP) != 0;
        public bool IsReversed => info.reversed != 0;
        /// <summary>The current loop, counted from 0.</summary>
        public int Loop => (int)info.iteration;
        /// <summary>Loops in all, or Tween.Forever.</summary>
        public int Loops => info.repeats == Native.TWEEN_FOREVER ? Tween.Forever : info.repeats + 1;
        /// <summary>The playhead, as Seek() counts it.</summary>
        public double Time => info.time;
        /// <summary>The share of the current loop that has passed.</summary>
        public double Progress => info.progress;
        /// <summary>One loop.</summary>
        public double Duration => info.duration;
        /// <summary>All loops and gaps, without the delay. Infinite if it loops forever.</summary>
        public double TotalDuration => info.total;
        public double Delay => info.delay;
        public double SpeedScale => info.speed;
        /// <summary>The timeline that it is in, or the default value.</summary>
        public Tween Parent => new Tween(manager, info.parent);
        public ulong Tag => info.tag;
        /// <summary>Its root's clock.</summary>
        public TweenClock Clock => new TweenClock(manager, info.clock);
        /// <summary>This and EaseMode are the built-in ease that a tween was last given.</summary>
        public EaseFamily EaseFamily => (EaseFamily)info.family;
        public EaseMode EaseMode => (EaseMode)info.mode;
    }

    /// <summary>Counts of what a manager holds.</summary>
    public readonly struct TweenStats
    {
        private readonly NativeStats stats;

        internal TweenStats(in NativeStats stats) => this.stats = stats;

        /// <summary>Of every kind, children and kept ones included.</summary>
        public int Animations => (int)stats.animations;
        public int Tweens => (int)stats.tweens;
        public int Timelines => (int)stats.timelines;
        public int Roots => (int)stats.roots;
        /// <summary>Tweens that the next update will write.</summary>
        public int Writing => (int)stats.writing;
        /// <summary>The native memory that the manager holds.</summary>
        public long Bytes => (long)stats.bytes;
    }
}
