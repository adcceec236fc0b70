using System;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>What happens to an animation. The Back ones fire while its own playhead moves backward.</summary>
    [Flags]
    public enum TweenEvents
    {
        /// <summary>Once, after the delay.</summary>
        Begin = (int)TWEEN_EVENT_BEGIN,
        /// <summary>At the start of each loop.</summary>
        Start = (int)TWEEN_EVENT_START,
        /// <summary>At the end of each loop.</summary>
        End = (int)TWEEN_EVENT_END,
        /// <summary>Once, after the last loop.</summary>
        Complete = (int)TWEEN_EVENT_COMPLETE,
        BackBegin = (int)TWEEN_EVENT_BACK_BEGIN,
        BackStart = (int)TWEEN_EVENT_BACK_START,
        BackEnd = (int)TWEEN_EVENT_BACK_END,
        BackComplete = (int)TWEEN_EVENT_BACK_COMPLETE,
        AnyForward = (int)TWEEN_EVENT_ANY_FORWARD,
        AnyBackward = (int)TWEEN_EVENT_ANY_BACKWARD,
        Any = (int)TWEEN_EVENT_ANY,
        /// <summary>Exactly once for each run, last, however it ends.</summary>
        Finished = (int)TWEEN_EVENT_FINISHED,
        /// <summary>After each update's writes.</summary>
        Update = (int)TWEEN_EVENT_UPDATE,
        /// <summary>Playing forward has reached one of a clip's signals.</summary>
        Signal = (int)TWEEN_EVENT_SIGNAL,
    }

    /// <summary>Why a run ended.</summary>
    public enum FinishReason
    {
        /// <summary>It has not ended, or it was freed before anyone asked.</summary>
        None = (int)TWEEN_REASON_NONE,
        Completed = (int)TWEEN_REASON_COMPLETED,
        /// <summary>It played backward to its start.</summary>
        Rewound = (int)TWEEN_REASON_REWOUND,
        Killed = (int)TWEEN_REASON_KILLED,
        Replaced = (int)TWEEN_REASON_REPLACED,
        /// <summary>Its owner, target or clock was destroyed, or its getter or setter threw.</summary>
        OwnerGone = (int)TWEEN_REASON_OWNER_GONE,
        ManagerDestroyed = (int)TWEEN_REASON_MANAGER_DESTROYED,
    }

    public enum LoopStyle
    {
        Restart = (int)TWEEN_REPEAT_RESTART,
        /// <summary>Every other loop plays in reverse time.</summary>
        Yoyo = (int)TWEEN_REPEAT_YOYO,
        /// <summary>A yoyo that eases the same way out and back.</summary>
        YoyoSameEase = (int)TWEEN_REPEAT_YOYO_SAME_EASE,
        /// <summary>Every loop goes on from where the last one ended.</summary>
        Incremental = (int)TWEEN_REPEAT_INCREMENTAL,
        /// <summary>Every loop reads its targets again, and goes on from what they hold. A timeline may too.</summary>
        Afresh = (int)(TWEEN_REPEAT_RESTART | TWEEN_REPEAT_AFRESH),
    }

    /// <summary>Where StopLooping() ends an endless animation.</summary>
    public enum LoopStop
    {
        /// <summary>With the loop that is under way.</summary>
        AfterLoop = (int)TWEEN_STOP_AFTER_ITERATION,
        /// <summary>The same, but a yoyo on its way out first comes back.</summary>
        AtStart = (int)TWEEN_STOP_AT_START,
        /// <summary>The same, but a yoyo on its way back first goes out again.</summary>
        AtEnd = (int)TWEEN_STOP_AT_END,
    }

    /// <summary>Which way an angle turns.</summary>
    public enum AngleMode
    {
        Shortest = (int)TWEEN_ANGLE_SHORTEST,
        Increasing = (int)TWEEN_ANGLE_INCREASING,
        Decreasing = (int)TWEEN_ANGLE_DECREASING,
        /// <summary>As plain numbers, so 0 to 720 degrees spins twice.</summary>
        Unwrapped = (int)TWEEN_ANGLE_UNWRAPPED,
    }

    /// <summary>The space in which colours are mixed.</summary>
    public enum ColorMode
    {
        Srgb = (int)TWEEN_COLOR_SRGB,
        Linear = (int)TWEEN_COLOR_LINEAR,
        Oklab = (int)TWEEN_COLOR_OKLAB,
    }

    /// <summary>The way through waypoints.</summary>
    public enum PathShape
    {
        CatmullRom = (int)TWEEN_PATH_CATMULL_ROM,
        Linear = (int)TWEEN_PATH_LINEAR,
        /// <summary>A smooth curve with no loops or overshoot among unevenly spaced or repeated points.</summary>
        Centripetal = (int)TWEEN_PATH_CENTRIPETAL,
    }

    [Flags]
    public enum PathOptions
    {
        None = 0,
        /// <summary>Time is shared out by distance, not equally among the legs.</summary>
        EvenSpeed = (int)TWEEN_PATH_EVEN_SPEED,
        /// <summary>The path leads back to its start, with no corner there.</summary>
        Closed = (int)TWEEN_PATH_CLOSED,
        /// <summary>A root with SetPace() keeps it when it is retargeted, and so arrives earlier or later.</summary>
        KeepPace = (int)TWEEN_PATH_KEEP_PACE,
    }

    /// <summary>The child of a stagger that starts first.</summary>
    public enum StaggerFrom
    {
        Start = (int)TWEEN_STAGGER_FROM_START,
        End = (int)TWEEN_STAGGER_FROM_END,
        Center = (int)TWEEN_STAGGER_FROM_CENTER,
    }

    public enum TweenKind
    {
        Tween = (int)TWEEN_KIND_TWEEN,
        /// <summary>A timeline, chain, queue, group, stagger or interval.</summary>
        Timeline = (int)TWEEN_KIND_TIMELINE,
        Call = (int)TWEEN_KIND_CALL,
        /// <summary>A signal that is not yet in a clip.</summary>
        Mark = (int)TWEEN_KIND_MARK,
        Hold = (int)TWEEN_KIND_HOLD,
        Signal = (int)TWEEN_KIND_SIGNAL,
    }

    public enum TweenState
    {
        /// <summary>The handle reaches nothing.</summary>
        Gone = TWEEN_GONE,
        /// <summary>New, in its delay, or later in its timeline.</summary>
        Waiting = (int)TWEEN_STATE_WAITING,
        Playing = (int)TWEEN_STATE_PLAYING,
        Paused = (int)TWEEN_STATE_PAUSED,
        /// <summary>A kept root whose run has ended, or a child that has ended.</summary>
        Finished = (int)TWEEN_STATE_FINISHED,
    }

    [Flags]
    public enum TweenManagerOptions
    {
        None = 0,
        /// <summary>Every new tween is as after SetReplace().</summary>
        Replace = (int)TWEEN_MANAGER_REPLACE,
        /// <summary>Use only the instructions that every CPU of this kind has. The results are the same.</summary>
        BaselineSimd = (int)TWEEN_MANAGER_BASELINE_SIMD,
    }
}
