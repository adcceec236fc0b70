// The constants and plain structs of tween.h, typed. That header documents each one.

#ifndef TWEEN_TYPES_HPP
#define TWEEN_TYPES_HPP

#include <cstdint>
#include <type_traits>

#include "buffers.hpp"

namespace tween {

enum class Status : TweenStatus {
    Ok = TWEEN_OK,
    Gone = TWEEN_GONE,
    Busy = TWEEN_BUSY,
    Null = TWEEN_ERROR_NULL,
    NotFinite = TWEEN_ERROR_NOT_FINITE,
    Range = TWEEN_ERROR_RANGE,
    UnknownConstant = TWEEN_ERROR_UNKNOWN_CONSTANT,
    Utf8 = TWEEN_ERROR_UTF8,
    Syntax = TWEEN_ERROR_SYNTAX,
    StructSize = TWEEN_ERROR_STRUCT_SIZE,
    Limit = TWEEN_ERROR_LIMIT,
    WrongKind = TWEEN_ERROR_WRONG_KIND,
    Started = TWEEN_ERROR_STARTED,
    NotRoot = TWEEN_ERROR_NOT_ROOT,
    Cycle = TWEEN_ERROR_CYCLE,
    HasParent = TWEEN_ERROR_HAS_PARENT,
    OtherManager = TWEEN_ERROR_OTHER_MANAGER,
    Endless = TWEEN_ERROR_ENDLESS,
    Unbalanced = TWEEN_ERROR_UNBALANCED,
    UnknownLabel = TWEEN_ERROR_UNKNOWN_LABEL,
    CircularLabel = TWEEN_ERROR_CIRCULAR_LABEL,
    DuplicateLabel = TWEEN_ERROR_DUPLICATE_LABEL,
    NoAccessor = TWEEN_ERROR_NO_ACCESSOR,
    Getter = TWEEN_ERROR_GETTER,
    Unsupported = TWEEN_ERROR_UNSUPPORTED,
    Internal = TWEEN_ERROR_INTERNAL,
    Skipped = TWEEN_WARNING_SKIPPED,
    OutOfMemory = TWEEN_ERROR_OUT_OF_MEMORY,
    Damaged = TWEEN_ERROR_DAMAGED,
    Mismatch = TWEEN_ERROR_MISMATCH,
    /// Logged, never returned: a lambda threw, and no call could rethrow it. Far from the library's own numbers.
    Exception = -1000,
};

/// An easing family.
enum class Transition : std::uint32_t {
    Linear = TWEEN_FAMILY_LINEAR,
    Sine = TWEEN_FAMILY_SINE,
    Quad = TWEEN_FAMILY_QUAD,
    Cubic = TWEEN_FAMILY_CUBIC,
    Quart = TWEEN_FAMILY_QUART,
    Quint = TWEEN_FAMILY_QUINT,
    Expo = TWEEN_FAMILY_EXPO,
    Circ = TWEEN_FAMILY_CIRC,
    Back = TWEEN_FAMILY_BACK,
    Elastic = TWEEN_FAMILY_ELASTIC,
    Bounce = TWEEN_FAMILY_BOUNCE,
    Spring = TWEEN_FAMILY_SPRING,
    ExpoContinuous = TWEEN_FAMILY_EXPO_CONTINUOUS,
    ElasticContinuous = TWEEN_FAMILY_ELASTIC_CONTINUOUS,
};

/// An easing mode.
enum class Ease : std::uint32_t {
    In = TWEEN_MODE_IN,
    Out = TWEEN_MODE_OUT,
    InOut = TWEEN_MODE_IN_OUT,
    OutIn = TWEEN_MODE_OUT_IN,
};

/// Which ends of a steps curve have a jump.
enum class Jump : std::uint32_t {
    End = TWEEN_JUMP_END,
    Start = TWEEN_JUMP_START,
    None = TWEEN_JUMP_NONE,
    Both = TWEEN_JUMP_BOTH,
};

/// Combine with `|`.
enum class EventKind : std::uint32_t {
    Begin = TWEEN_EVENT_BEGIN,
    Start = TWEEN_EVENT_START,
    End = TWEEN_EVENT_END,
    Complete = TWEEN_EVENT_COMPLETE,
    BackBegin = TWEEN_EVENT_BACK_BEGIN,
    BackStart = TWEEN_EVENT_BACK_START,
    BackEnd = TWEEN_EVENT_BACK_END,
    BackComplete = TWEEN_EVENT_BACK_COMPLETE,
    AnyForward = TWEEN_EVENT_ANY_FORWARD,
    AnyBackward = TWEEN_EVENT_ANY_BACKWARD,
    Any = TWEEN_EVENT_ANY,
    Finished = TWEEN_EVENT_FINISHED,
    Update = TWEEN_EVENT_UPDATE,
    Signal = TWEEN_EVENT_SIGNAL,
};

/// Why a run ended.
enum class Reason : std::uint32_t {
    None = TWEEN_REASON_NONE,
    Completed = TWEEN_REASON_COMPLETED,
    Rewound = TWEEN_REASON_REWOUND,
    Killed = TWEEN_REASON_KILLED,
    Replaced = TWEEN_REASON_REPLACED,
    OwnerGone = TWEEN_REASON_OWNER_GONE,
    ManagerDestroyed = TWEEN_REASON_MANAGER_DESTROYED,
};

/// The last two are added to a style with `|`.
enum class Repeat : std::uint32_t {
    Restart = TWEEN_REPEAT_RESTART,
    Yoyo = TWEEN_REPEAT_YOYO,
    YoyoSameEase = TWEEN_REPEAT_YOYO_SAME_EASE,
    Incremental = TWEEN_REPEAT_INCREMENTAL,
    Afresh = TWEEN_REPEAT_AFRESH,
    BothWays = TWEEN_REPEAT_BOTH_WAYS,
};

/// Where an endless loop that is told to stop ends.
enum class Stop : std::uint32_t {
    AfterIteration = TWEEN_STOP_AFTER_ITERATION,
    AtStart = TWEEN_STOP_AT_START,
    AtEnd = TWEEN_STOP_AT_END,
};

/// Combine with `|`.
enum class Flags : std::uint32_t {
    None = 0,
    Paused = TWEEN_FLAG_PAUSED,
    Keep = TWEEN_FLAG_KEEP,
    Replace = TWEEN_FLAG_REPLACE,
    Additive = TWEEN_FLAG_ADDITIVE,
    HostAdds = TWEEN_FLAG_HOST_ADDS,
    Skippable = TWEEN_FLAG_SKIPPABLE,
    BothWays = TWEEN_FLAG_BOTH_WAYS,
    Parallel = TWEEN_FLAG_PARALLEL,
    Queue = TWEEN_FLAG_QUEUE,
    OpenEnded = TWEEN_FLAG_OPEN_ENDED,
    Movement = TWEEN_FLAG_MOVEMENT,
};

/// What a seek does with the events and calls that it passes.
enum class Seek : std::uint32_t { Silent = 0, Fire = TWEEN_SEEK_FIRE };

enum class AngleMode : std::uint32_t {
    Shortest = TWEEN_ANGLE_SHORTEST,
    Increasing = TWEEN_ANGLE_INCREASING,
    Decreasing = TWEEN_ANGLE_DECREASING,
    Unwrapped = TWEEN_ANGLE_UNWRAPPED,
};

/// A space, optionally `| Premultiplied`.
enum class ColorMode : std::uint32_t {
    Srgb = TWEEN_COLOR_SRGB,
    Linear = TWEEN_COLOR_LINEAR,
    Oklab = TWEEN_COLOR_OKLAB,
    Premultiplied = TWEEN_COLOR_PREMULTIPLIED,
};

/// A way through waypoints, optionally `| EvenSpeed`, `| Closed` and `| KeepPace`.
enum class Path : std::uint32_t {
    CatmullRom = TWEEN_PATH_CATMULL_ROM,
    Linear = TWEEN_PATH_LINEAR,
    Centripetal = TWEEN_PATH_CENTRIPETAL,
    EvenSpeed = TWEEN_PATH_EVEN_SPEED,
    Closed = TWEEN_PATH_CLOSED,
    KeepPace = TWEEN_PATH_KEEP_PACE,
};

/// Whether a spring may pass its goal.
enum class Overshoot : std::uint32_t {
    Allowed = 0,
    Never = TWEEN_SPRING_NO_OVERSHOOT,
};

/// The child that starts first, optionally `| Total`.
enum class Stagger : std::uint32_t {
    FromStart = TWEEN_STAGGER_FROM_START,
    FromEnd = TWEEN_STAGGER_FROM_END,
    FromCenter = TWEEN_STAGGER_FROM_CENTER,
    Total = TWEEN_STAGGER_TOTAL,
};

enum class Kind : std::uint32_t {
    Tween = TWEEN_KIND_TWEEN,
    Timeline = TWEEN_KIND_TIMELINE,
    Call = TWEEN_KIND_CALL,
    Mark = TWEEN_KIND_MARK,
    Hold = TWEEN_KIND_HOLD,
    Signal = TWEEN_KIND_SIGNAL,
};

enum class State : std::uint32_t {
    Waiting = TWEEN_STATE_WAITING,
    Playing = TWEEN_STATE_PLAYING,
    Paused = TWEEN_STATE_PAUSED,
    Finished = TWEEN_STATE_FINISHED,
};

/// One of these, or a value from Manager::create_clock().
enum class Clock : TweenClock {
    Simulation = TWEEN_CLOCK_SIMULATION,
    Wall = TWEEN_CLOCK_WALL,
    None = TWEEN_CLOCK_NONE,
};

struct Event {
    EventKind kind;
    TweenId id;
    std::uint64_t tag;
    Reason reason;
    std::uint32_t iteration;
    /// For EventKind::Signal, the signal_id() of its name.
    std::uint64_t signal = 0;
};

using Stats = TweenStats;
using ClockInfo = TweenClockInfo;
using Keyframe = TweenKey;

namespace detail {

template <class Enum>
constexpr std::underlying_type_t<Enum> raw(Enum value) {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

template <class T, class... Options>
inline constexpr bool is_one_of = (std::is_same_v<T, Options> || ...);

/// Whether `Expression<Arguments...>` is well formed.
template <class, template <class...> class Expression, class... Arguments>
inline constexpr bool detect = false;
template <template <class...> class Expression, class... Arguments>
inline constexpr bool detect<std::void_t<Expression<Arguments...>>, Expression, Arguments...> = true;
template <template <class...> class Expression, class... Arguments>
inline constexpr bool has = detect<void, Expression, Arguments...>;

inline Event typed(const TweenEvent &event) {
    return {EventKind{event.kind}, event.id, event.tag, Reason{event.reason}, event.iteration, event.signal};
}

} // namespace detail

template <class Bits,
          std::enable_if_t<detail::is_one_of<Bits, EventKind, Flags, ColorMode, Path, Repeat, Stagger>, int> = 0>
constexpr Bits operator|(Bits a, Bits b) {
    return Bits{detail::raw(a) | detail::raw(b)};
}

template <class Bits, std::enable_if_t<detail::is_one_of<Bits, EventKind, Flags>, int> = 0>
constexpr Bits operator&(Bits a, Bits b) {
    return Bits{detail::raw(a) & detail::raw(b)};
}

/// The name of the status's C constant, such as "TWEEN_GONE".
inline const char *status_name(Status status) {
    return status == Status::Exception ? "exception" : tween_status_name(detail::raw(status));
}

/// What Event::signal is for the signals of a name.
inline std::uint64_t signal_id(const char *name) { return tween_signal_id(name); }

/// The linked library's version, as major * 1000000 + minor * 1000 + patch.
inline std::uint32_t version() { return tween_version(); }

} // namespace tween

#endif
