// Easing at compile time.

#ifndef TWEEN_EASING_HPP
#define TWEEN_EASING_HPP

#include "types.hpp"

namespace tween {
namespace detail {

// These follow the library's order of operations, so that the bits agree.

constexpr float bounce_in(float rest) {
    const float time = rest * 2.75f;
    const auto arc = [time](float centre, float height) { return height - (time - centre) * (time - centre); };
    if (time < 1) return arc(0, 1);
    if (time < 2) return arc(1.5f, 1.f / 4);
    return time < 2.5f ? arc(2.25f, 1.f / 16) : arc(2.625f, 1.f / 64);
}

/// The In curve at `x`; `rest` is 1 - x.
constexpr float ease_in(Transition transition, float overshoot, float x, float rest) {
    if (x == 0) return 0;
    if (rest == 0) return 1;
    const float square = x * x;
    if (transition == Transition::Quad) return square;
    if (transition == Transition::Cubic) return square * x;
    if (transition == Transition::Quart) return square * square;
    if (transition == Transition::Quint) return square * square * x;
    if (transition == Transition::Back) return square * (x - overshoot * rest);
    return transition == Transition::Bounce ? bounce_in(rest) : x;
}

} // namespace detail

namespace easing {

/// Whether evaluate() of this family is a constant expression: those made of polynomials are.
constexpr bool is_constant_evaluable(Transition transition) {
    return transition == Transition::Linear || (transition >= Transition::Quad && transition <= Transition::Quint) ||
           transition == Transition::Back || transition == Transition::Bounce;
}

/// An ease's value at `progress`, which is clamped to [0, 1]. Other families and bad arguments go to the library.
constexpr float evaluate(Transition transition, Ease ease, float progress) {
    const bool finite = progress >= -3.4e38f && progress <= 3.4e38f;
    if (!is_constant_evaluable(transition) || ease > Ease::OutIn || !finite)
        return tween_ease_evaluate(detail::raw(transition), detail::raw(ease), progress);

    const float t = progress < 0 ? 0 : progress > 1 ? 1 : progress;
    const bool halved = ease == Ease::InOut || ease == Ease::OutIn;
    const bool second_half = halved && t >= 0.5f;
    const bool mirrored = (ease == Ease::Out || ease == Ease::OutIn) != second_half;
    const float passed = second_half ? 1.f : 0.f;
    const float local = halved ? t + t - passed : t;
    const float overshoot = static_cast<float>(ease == Ease::InOut ? 1.70158 * 1.525 : 1.70158);
    const float eased = mirrored ? 1 - detail::ease_in(transition, overshoot, 1 - local, local)
                                 : detail::ease_in(transition, overshoot, local, 1 - local);
    return halved ? (eased + passed) * 0.5f : eased;
}

} // namespace easing
} // namespace tween

#endif
