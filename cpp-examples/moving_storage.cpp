// Values that move in memory are reached by key, through an accessor that takes each update's writes in one batch.

#include <cstdio>
#include <tween.hpp>
#include <vector>

int main() {
    std::vector<float> alphas;
    tween::Manager tweens;
    const auto alpha = tweens.add_accessor<std::size_t>([&](std::size_t sprite) { return &alphas[sprite]; });

    for (std::size_t sprite = 0; sprite < 1000; ++sprite) {
        alphas.push_back(0); // This reallocates under the running tweens.
        tweens.to(alpha(sprite), 1, 1);
        tweens.update(1.0 / 60);
    }
    std::printf("%u sprites are still fading in\n", tweens.stats().tweens);
    tweens.update(1);
    return alphas != std::vector<float>(1000, 1);
}
