// Compile-time easing against the library's, and curves as values.

#include "fixture.hpp"

constexpr std::uint32_t steps = 128;

/// Not dyadic, so that rounding shows, and a little beyond both ends.
constexpr float progress_at(std::uint32_t step) { return (static_cast<float>(step) - 1) / (steps - 3); }

template <Transition transition>
static void agrees_at_compile_time() {
    static_assert(easing::is_constant_evaluable(transition));
    constexpr auto table = [] {
        std::array<float, 4 * steps> values{};
        for (std::uint32_t index = 0; index < values.size(); ++index)
            values[index] = easing::evaluate(transition, Ease{index / steps}, progress_at(index % steps));
        return values;
    }();
    for (std::uint32_t index = 0; index < table.size(); ++index) {
        const auto family = static_cast<std::uint32_t>(transition);
        CHECK_EXACT(table[index], tween_ease_evaluate(family, index / steps, progress_at(index % steps)));
    }
}

static void agrees_at_run_time() {
    int constant = 0;
    for (std::uint32_t family = 0; family <= TWEEN_FAMILY_SPRING; ++family) {
        constant += easing::is_constant_evaluable(Transition{family});
        for (std::uint32_t index = 0; index < 4 * 1001; ++index) {
            const float t = static_cast<float>(index / 4) / 1000;
            CHECK_EXACT(easing::evaluate(Transition{family}, Ease{index % 4}, t),
                        tween_ease_evaluate(family, index % 4, t));
        }
    }
    CHECK_INT(constant, 7);
}

static void curves_evaluate_as_they_play() {
    const std::pair<Curve, double> at_half[] = {
        {{Transition::Cubic, Ease::In}, 0.125},
        {"easeOutQuad", 0.75},
        {Curve::back(Ease::In, 3), -0.25},
        {Curve::elastic(Ease::Out, 1, 1), 1 + 1.0 / 32},
        {Curve::blend(Transition::Quad, Ease::In), 0.25},
        {Curve::smooth_step(), 0.5},
        {Curve::bezier(1.0 / 3, 0, 2.0 / 3, 0), 0.125},
        {Curve::steps(3, Jump::Start), 2.0 / 3},
        {Curve::keyframes({{0, 0, 0, 0, 0, 0}, {0.5f, 3, 0, 0, 0, 0}, {1, 1, 0, 0, 0, 0}}), 3},
        {Curve::function([scale = std::make_unique<double>(0.2)](double t) { return t * *scale; }), 0.1},
    };
    for (const auto &[curve, expected] : at_half) {
        Tweens tweens;
        double x = 0;
        tweens->to(x, 1, 1).ease(curve);
        tweens->update(0.5);
        CHECK_NEAR(x, expected);
        CHECK_NEAR(curve.evaluate(0.5), expected);
    }
    Tweens tweens;
    tweens->value(0, 1, 1).ease("wobbly");
    CHECK(tweens.logged(Status::Syntax));
}

int main() {
    agrees_at_compile_time<Transition::Linear>();
    agrees_at_compile_time<Transition::Quad>();
    agrees_at_compile_time<Transition::Cubic>();
    agrees_at_compile_time<Transition::Quart>();
    agrees_at_compile_time<Transition::Quint>();
    agrees_at_compile_time<Transition::Back>();
    agrees_at_compile_time<Transition::Bounce>();
    agrees_at_run_time();
    curves_evaluate_as_they_play();
    return checks_failed();
}
