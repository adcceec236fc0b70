// Single tweens: the typed handle, and how one is made.

#ifndef TWEEN_MOTION_HPP
#define TWEEN_MOTION_HPP

#include "animation.hpp"
#include "curve.hpp"

namespace tween {

/// A handle of a tween that moves a T. Waypoints, paths, pace, retargeting and the queries need a type made of numbers.
template <class T>
class Tween : public detail::Settings<Tween<T>> {
    using Base = detail::Settings<Tween<T>>;
    using Base::context_, Base::id_, Base::self;
    using Codec = detail::Codec<T>;

public:
    using Base::Base;

    Tween ease(Transition transition, Ease mode) const {
        return self(tween_set_ease(id_, detail::raw(transition), detail::raw(mode)));
    }

    Tween ease(const Curve &curve) const {
        detail::set_curve(context_, id_, curve);
        return self();
    }

    /// A spring in place of the ease and the duration. See tween_set_spring().
    Tween spring(double period, double bounce) const { return self(tween_set_spring(id_, period, bounce)); }

    Tween spring_physics(double stiffness, double damping) const {
        return self(tween_set_spring_physics(id_, stiffness, damping));
    }

    /// Ends a spring once it stays within `rest_distance` of its goal. See tween_set_spring_limits().
    Tween spring_limits(double rest_distance, Overshoot overshoot = Overshoot::Allowed) const {
        return self(tween_set_spring_limits(id_, rest_distance, detail::raw(overshoot)));
    }

    /// Sets a spring's change per unit of time, before it begins or on its way. See tween_set_velocity().
    Tween set_velocity(const std::array<double, Codec::count> &velocity) const {
        const Tween copy = *this;
        detail::drive(context_, tween_set_velocity, id_, velocity.data());
        return copy;
    }

    /// Adds waypoints to pass, in order, between the two ends.
    Tween via(const std::vector<T> &waypoints) const {
        std::vector<typename Codec::Packed> packed;
        packed.reserve(waypoints.size());
        for (const T &waypoint : waypoints) packed.push_back(Codec::pack(waypoint));
        return packed.empty() ? self() : self(tween_add_waypoints(id_, packed.data(), detail::count_of(packed.size())));
    }

    Tween path(Path way) const { return self(tween_set_path(id_, detail::raw(way))); }

    /// `T place(const T &start, const T &end, double t)` gives the value at eased progress `t`.
    template <class Function>
    Tween path(Function place) const {
        using Boxed = detail::Box<Function>;
        const auto run = [](double t, const void *start, const void *end, void *out, std::uint32_t, void *user) {
            Boxed::open(user, [&](Function &own) {
                detail::deliver<T>(own(Codec::unpack(start), Codec::unpack(end), t), out);
            });
        };
        return self(tween_set_path_function(id_, run, new Boxed{context_, std::move(place)}, Boxed::release));
    }

    /// Replaces the duration by the path's length divided by `distance_per_time`.
    Tween pace(double distance_per_time) const {
        static_assert(Codec::numeric, "a type that is only lerped has no distances");
        return self(tween_set_pace(id_, distance_per_time));
    }

    /// Writes the first value now, so that a delayed from() does not show its end first.
    Tween apply_first_value() const {
        const Tween copy = *this;
        detail::drive(context_, tween_apply_first_value, id_);
        return copy;
    }

    /// Gives it a new end, without a jump. It may be called every frame.
    Status retarget(const T &end) const {
        const auto packed = Codec::pack(end);
        return detail::drive(context_, tween_retarget, id_, packed.data());
    }

    /// The value at the playhead. This and the other queries are empty once the tween is gone.
    auto value() const { return ask_value(tween_get_value); }

    /// The value at a progress from 0 to 1. See tween_get_value_at().
    auto value_at(double progress) const {
        return ask_value([progress](TweenId id, void *out) { return tween_get_value_at(id, progress, out); });
    }

    /// A pair of the values that it goes from and to. See tween_get_ends().
    auto ends() const {
        typename Codec::Packed end{};
        const auto start = ask_value([&end](TweenId id, void *out) { return tween_get_ends(id, out, end.data()); });
        return start ? std::optional(std::pair<T, T>(*start, Codec::unpack(end.data()))) : std::nullopt;
    }

    /// An array of each component's change per unit of time.
    auto velocity() const { return ask<std::array<double, Codec::count>>(tween_get_velocity); }
    /// An array that holds the path's unit tangent.
    auto direction() const { return ask<std::array<double, Codec::count>>(tween_get_direction); }

private:
    template <class Array, class Query>
    std::optional<Array> ask(Query query) const {
        static_assert(Codec::numeric, "this needs a type made of numbers, not one that is only lerped");
        Array answer{};
        if (detail::drive(context_, query, id_, answer.data()) != Status::Ok) return std::nullopt;
        return answer;
    }

    template <class Query>
    auto ask_value(Query query) const {
        const auto packed = ask<typename Codec::Packed>(query);
        return packed ? std::optional<T>(Codec::unpack(packed->data())) : std::nullopt;
    }
};

namespace detail {

enum class Motion { To, From, FromTo, By, Set };

/// Calls the C constructor of a motion. Only FromTo uses `second`.
inline TweenId construct(Motion motion, TweenManager manager, const TweenTarget &target, const void *first,
                         const void *second, double duration, Flags flags) {
    if (motion == Motion::To) return tween_to(manager, &target, first, duration, raw(flags));
    if (motion == Motion::From) return tween_from(manager, &target, first, duration, raw(flags));
    if (motion == Motion::By) return tween_by(manager, &target, first, duration, raw(flags));
    if (motion == Motion::Set) return tween_assign(manager, &target, first, raw(flags));
    return tween_from_to(manager, &target, first, second, duration, raw(flags));
}

/// Gives a target functions that go through `*way`. Its `user` must be handed to the library.
template <class Pointer>
void lend_functions(const Shared &context, Pointer way, bool readable, TweenTarget &target) {
    using Boxed = Box<Pointer>;
    target.user = new Boxed{context, std::move(way)};
    target.release = Boxed::release;
    target.set = [](std::uint64_t, std::uint32_t, const void *value, std::uint32_t, void *user) noexcept {
        bool alive = true;
        Boxed::open(user, [&](Pointer &own) { alive = own->set_packed(value); });
        return TweenStatus{alive ? TWEEN_OK : TWEEN_GONE};
    };
    if (!readable) return;
    target.get = [](std::uint64_t, std::uint32_t, void *out, std::uint32_t, void *user) noexcept {
        std::int32_t result = TWEEN_GONE;
        Boxed::open(user, [&](Pointer &own) { result = deliver(own->get(), out); });
        return result;
    };
}

/// The C target for a place of a numeric type. Its `user` must be handed to the library.
template <class T>
TweenTarget lend(const Shared &context, const Place<T> &place) {
    TweenTarget target = place.raw;
    if (place.access && !place.access->lend_batched(context, target))
        lend_functions(context, place.access, place.readable, target);
    return target;
}

/// A C array is only ever reached in memory, and could not be returned by a getter.
template <class Element, std::size_t Count>
TweenTarget lend(const Shared &, const Place<Element[Count]> &place) {
    return place.raw;
}

/// Applies what degrees(), radians() or color() asked for.
template <class T>
Tween<T> with_mode(const Shared &context, TweenId id, const Place<T> &place) {
    const bool angle = place.raw.value_type == TWEEN_TYPE_DEGREES || place.raw.value_type == TWEEN_TYPE_RADIANS;
    if (place.mode != 0) (angle ? tween_set_angle_mode : tween_set_color_mode)(id, place.mode);
    return {context, id};
}

/// Logs, and returns true, if a tween that adds to its target is asked of a type that the library cannot add.
template <class T>
bool refuses_offset(const Shared &context, const Place<T> &place, const T &offset) {
    const bool w_first = place.raw.value_type == TWEEN_TYPE_QUATERNION && has_w_first(offset);
    if (context && (w_first || !Codec<T>::numeric)) {
        context->report(Status::Unsupported, w_first ? "a relative or additive quaternion must be stored as x, y, z, w"
                                                     : "a type that is only lerped cannot be additive");
    }
    return w_first || !Codec<T>::numeric;
}

/// A tween of a type that is only lerped, or if it `assigns`, only copied. The library moves a progress from 0 to 1,
/// and this mixes the ends. `Reach` is a pointer to the variable, or to its Access.
template <class T, class Reach, bool assigns>
struct Mixer {
    using Progress = std::conditional_t<assigns || mixes_by_float<T>(), float, double>;

    Reach reach;
    T from, to;
    Motion motion;
    std::optional<T> reading{};

    /// The progress that stands for the target's reading, which the library writes back to undo the tween.
    Progress read() const { return Progress(motion == Motion::From ? 1 : motion == Motion::FromTo ? -1e30 : 0); }

    std::optional<Progress> get() {
        if constexpr (std::is_pointer_v<Reach>)
            reading = *reach;
        else if (auto value = reach->get())
            reading = std::move(value);
        else
            return std::nullopt;
        if (motion == Motion::To) from = *reading;
        if (motion == Motion::From) to = *reading;
        return read();
    }

    bool set_packed(const void *packed) {
        const Progress t = Codec<Progress>::unpack(packed);
        if (t <= 0 && t == read() && reading) return set(*reading);
        if constexpr (assigns)
            return set(to);
        else
            return set(detail::mix(from, to, t));
    }

    bool set(const T &value) {
        if constexpr (std::is_pointer_v<Reach>)
            return void(*reach = value), true;
        else
            return reach->set(value);
    }
};

template <Motion motion, class T>
Tween<T> make(const Shared &context, const Place<T> &place, const T &first, const T &second, double duration,
              Flags flags) {
    const bool adds = motion == Motion::By || (flags & Flags::Additive) == Flags::Additive;
    if (adds && refuses_offset(context, place, first)) return {};

    if constexpr (Codec<T>::numeric) {
        const auto a = Codec<T>::pack(first), b = Codec<T>::pack(second);
        const TweenTarget target = lend(context, place);
        const TweenId id = construct(motion, manager_of(context), target, a.data(), b.data(), duration, flags);
        return with_mode(context, id, place);
    } else {
        static_assert(motion != Motion::By, "by() needs a type made of numbers, not one that is only lerped");
        constexpr bool assigns = motion == Motion::Set;
        using InBatches = Mixer<T, T *, assigns>;
        using Alone = Mixer<T, std::shared_ptr<Access<T>>, assigns>;
        using Progress = typename Alone::Progress;
        const T &end = motion == Motion::FromTo ? second : first;
        TweenTarget target = place.raw;
        target.value_type = Codec<Progress>::type;
        if (assigns || !place.variable ||
            !Batched<InBatches>::lend(context, {place.variable, first, end, motion}, target))
            lend_functions(context, std::optional(Alone{place.access, first, end, motion}), place.readable, target);
        const Progress a = motion == Motion::To || assigns ? 1 : 0, b = 1;
        return {context, construct(motion, manager_of(context), target, &a, &b, duration, flags)};
    }
}

/// A shake or a punch, through `constructor(target, amplitude)`.
template <class T, class Constructor>
Tween<T> make_wobble(const Shared &context, const Place<T> &place, const T &amplitude, Constructor constructor) {
    if (refuses_offset(context, place, amplitude)) return {};
    const auto packed = Codec<T>::pack(amplitude);
    const TweenTarget target = lend(context, place);
    return with_mode(context, constructor(&target, packed.data()), place);
}

} // namespace detail
} // namespace tween

#endif
