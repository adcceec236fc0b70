// Chains: timelines written step by step.

#ifndef TWEEN_CHAIN_HPP
#define TWEEN_CHAIN_HPP

#include "motion.hpp"

namespace tween {

/// Steps that play one after another. Add them all, from one thread, before the chain first moves.
/// It is freed when it finishes. Made by Manager::create().
class Chain : public detail::Settings<Chain> {
    using Motion = detail::Motion;
    template <class Where>
    using Value = detail::ValueOf<Where>;

public:
    Chain() = default;
    Chain(detail::Shared context, TweenId id) : Settings(std::move(context), id), pen_(std::make_shared<Pen>()) {}

    // Steps. Those named like a function of Manager's are that function, added.

    template <class Where>
    Chain to(Where &&target, const Value<Where> &end, double duration) const {
        return step<Motion::To>(detail::locate(std::forward<Where>(target)), end, end, duration);
    }

    template <class Where>
    Chain from(Where &&target, const Value<Where> &start, double duration) const {
        return step<Motion::From>(detail::locate(std::forward<Where>(target)), start, start, duration);
    }

    template <class Where>
    Chain from_to(Where &&target, const Value<Where> &start, const Value<Where> &end, double duration) const {
        return step<Motion::FromTo>(detail::locate(std::forward<Where>(target)), start, end, duration);
    }

    template <class Where>
    Chain by(Where &&target, const Value<Where> &offset, double duration) const {
        return step<Motion::By>(detail::locate(std::forward<Where>(target)), offset, offset, duration);
    }

    template <class Where>
    Chain set(Where &&target, const Value<Where> &value) const {
        return step<Motion::Set>(detail::locate(std::forward<Where>(target)), value, value, 0);
    }

    template <class T, class Setter>
    Chain value(const T &start, const T &end, double duration, Setter setter) const {
        return step<Motion::FromTo>(detail::place_of_setter<T>(std::move(setter)), start, end, duration);
    }

    template <class Function>
    Chain call(Function callback, Flags flags = Flags::None) const {
        return place(detail::make_call(context_, std::move(callback), flags | Flags::Paused));
    }

    /// This and the next two move a part of an entity's local transform. The entity is that step's owner.
    template <class Entity>
    Chain move_to(Entity entity, const detail::PositionOf<Entity> &position, double duration) const {
        return to(position_of(entity), position, duration).owned_by(entity);
    }

    template <class Entity>
    Chain rotate_to(Entity entity, const detail::RotationOf<Entity> &rotation, double duration) const {
        return to(rotation_of(entity), rotation, duration).owned_by(entity);
    }

    template <class Entity>
    Chain scale_to(Entity entity, const detail::ScaleOf<Entity> &scale, double duration) const {
        return to(scale_of(entity), scale, duration).owned_by(entity);
    }

    /// A wait. A negative one makes the next step overlap what came before.
    Chain interval(double length) const {
        if (!pen_) return *this;
        if (!(length >= 0)) {
            tween_timeline_add_gap(destination(), length);
            pen_->joins = false;
            pen_->last = std::nullopt;
            return *this;
        }
        // A delayed mark, unlike a gap, can be joined to a step and be delayed further.
        const Animation mark(context_, tween_mark(detail::manager_of(context_), TWEEN_FLAG_PAUSED));
        place(mark.set_delay(length));
        if (pen_->last) pen_->last->length = length;
        return *this;
    }

    /// Takes over any animation that has not moved, such as a spring or another chain, as a step.
    /// One that is refused is killed, unless another timeline has it.
    Chain add(const Animation &child) const { return place(child); }

    // Structure.

    /// Makes the next step start together with the last one.
    Chain parallel() const {
        if (pen_) pen_->joins = true;
        return *this;
    }

    /// Opens a group, which counts as one step once end() has closed it.
    Chain begin_sequence() const { return begin(0); }
    Chain begin_parallel() const { return begin(TWEEN_FLAG_PARALLEL); }

    Chain end() const {
        tween_timeline_end_group(destination());
        if (pen_ && !pen_->groups.empty()) {
            wrote(pen_->groups.back().id);
            pen_->groups.pop_back();
        }
        return *this;
    }

    // These shape the step added last.

    Chain delay(double time) const {
        if (const Step *last = last_step()) tween_set_delay(last->id, time < 0 ? time : last->length + time);
        return *this;
    }

    Chain trans(Transition transition) const {
        const auto step = info_of_last_step();
        return step ? ease(transition, step->ease) : *this;
    }

    Chain ease(Ease mode) const {
        const auto step = info_of_last_step();
        return step ? ease(step->transition, mode) : *this;
    }

    Chain ease(Transition transition, Ease mode) const {
        if (const Step *last = last_step()) tween_set_ease(last->id, detail::raw(transition), detail::raw(mode));
        return *this;
    }

    Chain ease(const Curve &curve) const {
        if (const Step *last = last_step()) detail::set_curve(context_, last->id, curve);
        return *this;
    }

private:
    struct Step {
        TweenId id;
        /// Of an interval.
        double length;
    };

    struct Group {
        TweenId id, opened_in;
    };

    /// Where the writing stands. Copies of the handle share it, so a helper can take a chain by value.
    struct Pen {
        std::optional<Step> last;
        bool joins = false;
        std::vector<Group> groups;
    };

    TweenId destination() const { return !pen_ || pen_->groups.empty() ? id_ : pen_->groups.back().opened_in; }

    void wrote(TweenId id) const {
        pen_->joins = false;
        pen_->last = Step{id, 0};
    }

    const Step *last_step() const {
        if (pen_ && pen_->last) return &*pen_->last;
        if (context_ && is_running()) context_->report(Status::WrongKind, "delay, trans and ease must follow a step");
        return nullptr;
    }

    /// Steps are made paused, so that an update on another thread cannot move one before it is placed.
    template <Motion motion, class T>
    Chain step(const detail::Place<T> &where, const T &first, const T &second, double duration) const {
        return place(detail::make<motion, T>(context_, where, first, second, duration, Flags::Paused));
    }

    Chain place(const Handle &child) const {
        const auto add_to = pen_ && pen_->joins ? tween_timeline_join : tween_timeline_append;
        const TweenStatus status = add_to(destination(), child.id());
        if (pen_) wrote(status == TWEEN_OK ? child.id() : 0);
        if (status != TWEEN_OK) detail::discard(child, *this);
        return *this;
    }

    Chain owned_by(Key owner) const {
        if (const Step *last = last_step()) tween_set_owner(last->id, owner.number());
        return *this;
    }

    Chain begin(std::uint32_t flags) const {
        if (!pen_) return *this;
        TweenId parent = destination();
        if (pen_->joins) {
            // The library only appends groups, so a joined one goes inside a timeline that is joined.
            parent = tween_timeline_create_with(detail::manager_of(context_), TWEEN_FLAG_PAUSED);
            place(Animation(context_, parent));
        }
        pen_->groups.push_back({tween_timeline_begin_group(parent, flags), parent});
        pen_->last = std::nullopt;
        return *this;
    }

    std::optional<Info> info_of_last_step() const {
        const Step *last = last_step();
        return last ? Animation(context_, last->id).info() : std::nullopt;
    }

    std::shared_ptr<Pen> pen_;
};

} // namespace tween

#endif
