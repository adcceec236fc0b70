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
        public bool IsKept => Has(Native.TWEEN_FLAG_KEEP);
        public bool IsAdditive => Has(Native.TWEEN_FLAG_ADDITIVE);
        /// <summary>Its own setting, whatever those of the timelines that it is in.</summary>
        public bool IsMovement => Has(Native.TWEEN_FLAG_MOVEMENT);
        public bool IsReversed => info.reversed != 0;
        /// <summary>The current loop, counted from 0.</summary>
        public int Loop => (int)info.iteration;
        /// <summary>Loops in all, or Tween.Forever.</summary>
        public int Loops => info.repeats == Native.TWEEN_FOREVER ? Tween.Forever : info.repeats + 1;
        /// <summary>Afresh reads as Restart.</summary>
        public LoopStyle LoopStyle => (LoopStyle)info.repeat_style;
        /// <summary>The time between two loops.</summary>
        public double Gap => info.gap;
        /// <summary>A child's start in one loop of its parent, in the parent's time and after its own delay.</summary>
        public double Start => info.start;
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

        internal ulong OwnerKey => info.owner;

        internal bool Has(uint flag) => (info.flags & flag) != 0;
    }

    /// <summary>Facts about a clock at one moment.</summary>
    public readonly struct TweenClockInfo
    {
        private readonly TweenManager manager;
        private readonly NativeClockInfo info;

        internal TweenClockInfo(TweenManager manager, in NativeClockInfo info) =>
            (this.manager, this.info) = (manager, info);

        /// <summary>The default value for the simulation clock and the wall clock.</summary>
        public TweenClock Parent => info.parent == 0 ? default : new TweenClock(manager, info.parent);
        /// <summary>This and Scale are its own, whatever its parents' are.</summary>
        public bool IsPaused => info.paused != 0;
        public double Scale => info.scale;
        public double MaxStep => info.max_step;
        /// <summary>How far the last update moved it, after every cap, scale and pause.</summary>
        public double LastStep => info.step;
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
        /// <summary>The beginnings, ends and loops that the last update passed.</summary>
        public long LastBoundaries => (long)stats.last_boundaries;
        /// <summary>The events that the last update fired, including those that this binding asks for.</summary>
        public long LastEvents => (long)stats.last_events;
        /// <summary>The running tweens whose values the last update computed.</summary>
        public int LastWrites => (int)stats.last_writes;
        public bool IsPaused => stats.paused != 0;
    }
}
