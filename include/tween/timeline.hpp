// Timelines with positions and labels, which outlast their runs.

#ifndef TWEEN_TIMELINE_HPP
#define TWEEN_TIMELINE_HPP

#include "motion.hpp"

namespace tween {

struct TimelineOptions {
    /// Extra iterations: 0 plays once, and -1 for ever.
    int loop = 0;
    /// Every other iteration plays backward.
    bool alternate = false;
    /// Otherwise it waits for play().
    bool autoplay = true;
    double playback_rate = 1;
    Clock time_source = Clock::Simulation;
};

/// A place in a timeline: a time, or text such as "+=0.2", "<" or "label-=0.1" (see tween_timeline_insert_at()).
class Position {
public:
    /// The timeline's end so far.
    Position() = default;
    Position(std::string text) : text_(std::move(text)) {}
    Position(const char *text) : text_(text ? std::optional<std::string>(text) : std::nullopt) {}

    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    Position(Number time) : time_(static_cast<double>(time)) {}

private:
    friend class Timeline;

    TweenStatus insert(TweenId timeline, TweenId child) const {
        if (time_) return tween_timeline_insert(timeline, child, *time_);
        return tween_timeline_insert_at(timeline, child, text_ ? text_->c_str() : nullptr);
    }

    TweenStatus label(TweenId timeline, const char *name) const {
        if (!time_) return tween_timeline_add_label(timeline, name, text_ ? text_->c_str() : nullptr);
        // Labels take only text, and printf's decimal point depends on the locale.
        char printed[48];
        std::snprintf(printed, sizeof printed, "%.17g", *time_);
        std::string text;
        for (const char *c = printed; *c; ++c) {
            if (std::strchr("0123456789e+-", *c))
                text += *c;
            else if (text.empty() || text.back() != '.')
                text += '.';
        }
        return tween_timeline_add_label(timeline, name, text.c_str());
    }

    std::optional<double> time_;
    std::optional<std::string> text_;
};

/// Owns a timeline: it can be restarted, reversed and sought after it has finished, and is killed with this object.
/// Fill it before it first moves. Made by Manager::timeline().
class Timeline : public detail::Settings<Timeline, const Timeline &> {
public:
    Timeline() = default;
    Timeline(detail::Shared context, TweenId id) : Settings(std::move(context), id) {}
    Timeline(Timeline &&other) noexcept : Settings(std::move(other.context_), std::exchange(other.id_, 0)) {}

    Timeline &operator=(Timeline &&other) noexcept {
        Timeline old(std::move(other));
        std::swap(context_, old.context_);
        std::swap(id_, old.id_);
        return *this;
    }

    /// One that was added to another timeline belongs to that one.
    ~Timeline() {
        if (const auto facts = info(); facts && !facts->parent) detail::dispose(context_, tween_kill, id_);
    }

    /// Takes over any animation that has not moved. One that is refused is killed, unless another timeline has it.
    const Timeline &add(const Animation &child, const Position &position = {}) const & {
        return place(child, position);
    }

    template <class Where>
    const Timeline &set(Where &&target, const detail::ValueOf<Where> &value, const Position &position = {}) const & {
        const auto where = detail::locate(std::forward<Where>(target));
        return place(detail::make<detail::Motion::Set>(context_, where, value, value, 0, Flags::Paused), position);
    }

    /// `callback` runs whenever playing passes the position, in either direction.
    template <class Function>
    const Timeline &call(Function callback, const Position &position = {}) const & {
        return place(detail::make_call(context_, std::move(callback), Flags::Paused | Flags::BothWays), position);
    }

    const Timeline &label(const std::string &name, const Position &position = {}) const & {
        position.label(id_, name.c_str());
        return *this;
    }

    /// `callback` runs each time a run plays to its end, or in reverse to its start; not on cancel().
    template <class Function>
    const Timeline &then(Function callback) const & {
        on(EventKind::Complete | EventKind::BackComplete, std::move(callback));
        return *this;
    }

    // The same on a temporary, which hands the ownership on. Discarding the result would kill the timeline.

    [[nodiscard]] Timeline add(const Animation &child, const Position &position = {}) && {
        add(child, position);
        return std::move(*this);
    }

    template <class Where>
    [[nodiscard]] Timeline set(Where &&target, const detail::ValueOf<Where> &value, const Position &position = {}) && {
        set(std::forward<Where>(target), value, position);
        return std::move(*this);
    }

    template <class Function>
    [[nodiscard]] Timeline call(Function callback, const Position &position = {}) && {
        call(std::move(callback), position);
        return std::move(*this);
    }

    [[nodiscard]] Timeline label(const std::string &name, const Position &position = {}) && {
        label(name, position);
        return std::move(*this);
    }

    template <class Function>
    [[nodiscard]] Timeline then(Function callback) && {
        then(std::move(callback));
        return std::move(*this);
    }

    /// Scales everything inside, so that total_duration() is `duration`.
    Status stretch(double duration) const { return detail::drive(context_, tween_timeline_stretch, id_, duration); }

    /// Writes each target's first value now, so that the from() of a later child does not show its end first.
    Status apply_first_values() const { return detail::drive(context_, tween_apply_first_value, id_); }

    /// kill(): it stops where it is, for good.
    Status cancel() const { return kill(); }

    /// A label's time within one iteration. Empty if there is no such label.
    std::optional<double> label_time(const std::string &name) const { return detail::label_time(id_, name); }

    /// Lets the timeline go on alone, to be freed when it finishes, and leaves this empty.
    Animation release() {
        if (const auto facts = info(); facts && !facts->parent) tween_set_flags(id_, TWEEN_FLAG_KEEP, 0);
        return {std::move(context_), std::exchange(id_, 0)};
    }

private:
    const Timeline &place(const Handle &child, const Position &position) const {
        if (position.insert(id_, child.id()) != TWEEN_OK) detail::discard(child, *this);
        return *this;
    }
};

} // namespace tween

#endif
