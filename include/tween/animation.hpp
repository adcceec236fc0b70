// What every animation can do, whichever way it was made.

#ifndef TWEEN_ANIMATION_HPP
#define TWEEN_ANIMATION_HPP

#include <vector>

#include "target.hpp"

namespace tween {

class Animation;

/// See TweenInfo.
struct Info {
    Kind kind;
    State state;
    Flags flags;
    std::uint32_t iteration;
    std::int32_t repeats;
    bool reversed;
    Reason reason;
    double time, progress, duration, total, delay, speed;
    TweenId parent;
    Key owner;
    std::uint64_t tag;
    Clock clock;
    Transition transition;
    Ease ease;
    double start = 0, gap = 0;
    Repeat repeat = Repeat::Restart;
};

namespace detail {

/// Control and queries.
class Handle {
public:
    Handle() = default;
    Handle(Shared context, TweenId id) : context_(std::move(context)), id_(id) {}

    /// For the C API. 0 in an empty handle.
    TweenId id() const { return id_; }

    /// Goes on from a pause or a hold. A kept animation that has finished starts again.
    Status play() const {
        const auto facts = info();
        const bool finished = facts && facts->state == State::Finished;
        return drive(context_, finished ? tween_restart : tween_resume, id_);
    }

    Status pause() const { return drive(context_, tween_pause, id_); }
    /// Flips the direction from where the playhead is.
    Status reverse() const { return drive(context_, tween_reverse, id_); }
    /// These two unpause it and head that way, unless it has finished there.
    Status play_forward() const { return drive(context_, tween_play_forward, id_); }
    Status play_backward() const { return drive(context_, tween_play_backward, id_); }
    Status restart() const { return drive(context_, tween_restart, id_); }
    /// `time` counts from the end of the delay, across loops. Values are written at once.
    Status seek(double time, Seek events = Seek::Silent) const {
        return drive(context_, tween_seek, id_, time, raw(events));
    }
    /// Plays to the end at once, with the events on the way.
    Status complete() const { return drive(context_, tween_complete, id_); }
    /// Moves an animation that is on Clock::None.
    Status advance(double dt) const { return drive(context_, tween_advance, id_, dt); }
    /// Lets an endless loop, or those inside a timeline, play out its cycle and complete.
    Status stop_repeating(Stop stop = Stop::AfterIteration) const {
        return drive(context_, tween_stop_repeating, id_, raw(stop));
    }
    /// Stops where it is, for good.
    Status kill() const { return drive(context_, tween_kill, id_); }
    /// Makes its tweens read their targets again when they next begin.
    Status invalidate() const { return drive(context_, tween_invalidate, id_); }

    /// A root's playback as bytes for a save game, or none on failure. See tween_save_playback().
    std::vector<std::uint8_t> save_playback() const {
        std::vector<std::uint8_t> bytes;
        // Another thread may make it longer between the two calls.
        for (std::uint32_t room = 0;; room = count_of(bytes.size())) {
            bytes.resize(tween_save_playback(id_, bytes.data(), room));
            if (bytes.size() <= room) return bytes;
        }
    }

    /// Takes a root that has not moved to where the saved one was. See tween_load_playback().
    Status load_playback(const std::vector<std::uint8_t> &bytes) const {
        return drive(context_, tween_load_playback, id_, bytes.data(), count_of(bytes.size()));
    }

    /// It has yet to finish, though it may be paused.
    bool is_running() const { return tween_is_running(id_) != 0; }

    /// It is running and not paused.
    bool is_playing() const {
        const auto facts = info();
        return facts && (facts->state == State::Waiting || facts->state == State::Playing);
    }

    /// As seek() counts it. 0 once the animation is gone.
    double current_time() const { return info().value_or(Info{}).time; }
    /// The length of one iteration. 0 once the animation is gone.
    double total_duration() const { return info().value_or(Info{}).duration; }

    /// Empty once the animation is gone.
    std::optional<Info> info() const {
        auto c = sized<TweenInfo>();
        if (tween_get_info(id_, &c) != TWEEN_OK) return std::nullopt;
        const Key owner = Key::from_number(c.owner);
        return Info{Kind{c.kind},
                    State{c.state},
                    Flags{c.flags},
                    c.iteration,
                    c.repeats,
                    c.reversed != 0,
                    Reason{c.reason},
                    c.time,
                    c.progress,
                    c.duration,
                    c.total,
                    c.delay,
                    c.speed,
                    c.parent,
                    owner,
                    c.tag,
                    Clock{c.clock},
                    Transition{c.family},
                    Ease{c.mode},
                    c.start,
                    c.gap,
                    Repeat{c.repeat_style}};
    }

    std::string name() const { return stored(tween_get_name, id_); }

    /// What a tween moves, as the C API has it. Empty for anything else.
    std::optional<TweenTarget> target() const {
        auto c = sized<TweenTarget>();
        return is(Kind::Tween) && tween_get_target(id_, &c) == TWEEN_OK ? std::optional(c) : std::nullopt;
    }

    /// See tween_get_ease_text(). Empty for anything but a tween.
    std::string ease_text() const { return is(Kind::Tween) ? stored(tween_get_ease_text, id_) : std::string(); }

    /// The outermost timeline that it is in, or else itself.
    Animation root() const;

    /// In the order added. Empty for anything but a timeline.
    std::vector<Label> labels() const { return is(Kind::Timeline) ? labels_of(id_) : std::vector<Label>(); }

    /// In the order added. Empty for anything but a timeline.
    std::vector<Animation> children() const;

    friend bool operator==(const Handle &a, const Handle &b) { return a.id_ == b.id_; }
    friend bool operator!=(const Handle &a, const Handle &b) { return a.id_ != b.id_; }
    friend const Shared &context_of(const Handle &handle) { return handle.context_; }

protected:
    bool is(Kind kind) const {
        const auto facts = info();
        return facts && facts->kind == kind;
    }

    Shared context_;
    TweenId id_ = 0;
};

/// Settings of a whole animation. Each returns the `Self` that it was called on, as a `Result`.
template <class Self, class Result = Self>
class Settings : public Handle {
public:
    using Handle::Handle;

    /// 1 plays once and 0 for ever, with `gap` between iterations.
    Result set_loops(int loops, Repeat style = Repeat::Restart, double gap = 0) const {
        if (loops >= 0) return self(tween_set_repeat(id_, loops - 1, gap, raw(style)));
        if (context_) context_->report(Status::Range, "set_loops takes the number of plays, or 0 for ever");
        return self();
    }

    /// 0 holds a root, and a negative scale plays it backward.
    Result set_speed_scale(double scale) const { return self(tween_set_speed(id_, scale)); }
    Result set_paused(bool paused) const { return self(paused ? tween_pause(id_) : tween_resume(id_)); }
    Result set_delay(double delay) const { return self(tween_set_delay(id_, delay)); }
    Result set_clock(Clock clock) const { return self(tween_set_clock(id_, raw(clock))); }
    /// See Manager::kill_owner().
    Result set_owner(Key owner) const { return self(tween_set_owner(id_, owner.number())); }
    Result set_tag(std::uint64_t tag) const { return self(tween_set_tag(id_, tag)); }
    Result set_name(const std::string &name) const { return self(tween_set_name(id_, name.c_str())); }

    /// Names it after the line that calls this, such as "menu.cpp:42".
    Result name_after_line(const char *file = __builtin_FILE(), int line = __builtin_LINE()) const {
        const std::string path = file;
        return set_name(path.substr(path.find_last_of("/\\") + 1) + ':' + std::to_string(line));
    }

    Result set_flags(Flags flags, bool enabled = true) const { return self(tween_set_flags(id_, raw(flags), enabled)); }

    /// Runs `callback`, which takes a const Event & or nothing, for each of the events.
    template <class Function>
    Result on(EventKind events, Function callback) const {
        using Thunk = Callback<Function>;
        void *user = Thunk::make(context_, std::move(callback));
        return self(tween_add_callback(id_, raw(events), Thunk::run, user, Thunk::release));
    }

    /// Runs `callback` after the last loop, and not on a kill. EventKind::Finished is for every ending.
    template <class Function>
    Result on_finished(Function callback) const {
        return on(EventKind::Complete, std::move(callback));
    }

    /// Records the events for Manager::poll_events().
    Result add_polling(EventKind events) const { return self(tween_add_polling(id_, raw(events))); }

protected:
    /// The status has gone to the log already.
    const Self &self(TweenStatus = TWEEN_OK) const { return static_cast<const Self &>(*this); }
};

} // namespace detail

/// A handle of any animation. Every other handle converts to it.
class Animation : public detail::Settings<Animation> {
public:
    using Settings::Settings;
    Animation() = default;
    Animation(const detail::Handle &other) : Settings(context_of(other), other.id()) {}
};

/// A handle that kills its animation when it is destroyed or assigned to.
template <class Handle = Animation>
class Scoped : public Handle {
    static_assert(std::is_copy_constructible_v<Handle>, "this type owns its animation already");

public:
    Scoped() = default;

    template <class Other,
              std::enable_if_t<std::is_copy_constructible_v<Other> && std::is_convertible_v<Other, Handle>, int> = 0>
    Scoped(Other handle) : Handle(std::move(handle)) {}

    Scoped(Scoped &&other) noexcept : Handle(other.release()) {}

    Scoped &operator=(Scoped &&other) noexcept {
        const Handle next = other.release();
        const Handle old = std::exchange<Handle>(*this, next);
        if (old != next) detail::dispose(context_of(old), tween_kill, old.id());
        return *this;
    }

    ~Scoped() { detail::dispose(context_of(*this), tween_kill, this->id()); }

    /// Lets the animation go on alone, and leaves this empty.
    Handle release() noexcept { return std::exchange<Handle>(*this, Handle()); }
};

template <class Handle>
Scoped(Handle) -> Scoped<Handle>;

namespace detail {

template <class List, class... Arguments>
std::vector<Animation> listed(const Shared &context, List list, Arguments... arguments) {
    std::vector<Animation> animations;
    for (const TweenId id : handles(list, arguments...)) animations.emplace_back(context, id);
    return animations;
}

inline std::vector<Animation> Handle::children() const {
    return is(Kind::Timeline) ? listed(context_, tween_timeline_get_children, id_) : std::vector<Animation>();
}

inline Animation Handle::root() const {
    const TweenId parent = info().value_or(Info{}).parent;
    return parent ? Animation(context_, parent).root() : Animation(*this);
}

template <class Function>
Animation make_call(const Shared &context, Function callback, Flags flags) {
    using Thunk = Callback<Function>;
    void *user = Thunk::make(context, std::move(callback));
    return {context, tween_call(manager_of(context), Thunk::run, user, Thunk::release, raw(flags))};
}

/// Kills a child that a timeline did not take, which would otherwise play by itself and outlive what it moves.
/// One that is in some other timeline has an owner already, and so has one that this timeline is in.
inline void discard(const Handle &child, const Handle &timeline) {
    if (child.root() == child && timeline.root() != child) child.kill();
}

} // namespace detail
} // namespace tween

#endif
