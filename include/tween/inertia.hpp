// Flicks and rubber bands.

#ifndef TWEEN_INERTIA_HPP
#define TWEEN_INERTIA_HPP

#include "motion.hpp"

namespace tween {

/// A release of `Count` components, for Manager::inertia(). See TweenInertia.
template <std::size_t Count = 1>
struct Inertia {
    using Numbers = std::array<double, Count>;

    Numbers position{}, velocity{};
    double friction = 2;
    std::optional<Numbers> minimum{}, maximum{}, grid{};
    std::vector<Numbers> points{};
    double spring_period = 0, spring_bounce = 0, rest_distance = 0;

    /// Where it will come to rest. Empty, with the cause on stderr, for bad settings.
    std::optional<Numbers> rest() const {
        Numbers place{};
        const TweenInertia described = describe();
        return tween_inertia_get_rest(&described, place.data()) == TWEEN_OK ? std::optional(place) : std::nullopt;
    }

    /// For the C API. It points into this.
    TweenInertia describe() const {
        const auto data = [](const std::optional<Numbers> &numbers) { return numbers ? numbers->data() : nullptr; };
        auto c = detail::sized<TweenInertia>();
        c.count = Count;
        c.position = position.data();
        c.velocity = velocity.data();
        c.friction = friction;
        c.minimum = data(minimum);
        c.maximum = data(maximum);
        c.grid = data(grid);
        c.points = points.empty() ? nullptr : points.front().data();
        c.point_count = detail::count_of(points.size());
        c.spring_duration = spring_period;
        c.spring_bounce = spring_bounce;
        c.rest_distance = rest_distance;
        return c;
    }
};

/// Where to show something that is dragged to `position`. Past a bound it never gets further than `reach`.
inline double rubber_band(double position, double minimum, double maximum, double reach) {
    return tween_rubber_band(position, minimum, maximum, reach);
}

} // namespace tween

#endif
