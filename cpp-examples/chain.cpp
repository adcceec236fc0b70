// A chain: steps that play in turn, unless parallel() joins them.

#include <tween.hpp>
static_assert(tween::easing::evaluate(tween::Transition::Cubic, tween::Ease::In, 0.5f) == 0.125f);
static_assert(tween::easing::is_constant_evaluable(tween::Transition::Back));

int main() {
    tween::Manager tweens;
    float x = 0, alpha = 0;
    bool arrived = false;
    // clang-format off
    auto chain = tweens.create()
        .to(x, 10.f, 1.0).trans(tween::Transition::Back).ease(tween::Ease::Out)
        .parallel()
        .value(0.f, 1.f, 0.5, [&](float v) { alpha = v; })
        .interval(0.25)
        .call([&] { arrived = true; });
    // clang-format on
    while (chain.is_running()) tweens.update(1.0 / 60);
    return !(arrived && x == 10.f && alpha == 1.f);
}
