// An engine's own types: plain ones need nothing, and any other needs a way to be mixed.

#include <cmath>
#include <cstdio>
#include <tween.hpp>

struct Vector {
    float x, y, z;
};

struct Zoom {
    double factor;
};

// Zoom would pass for a plain number, but looks even only when it changes by equal ratios.
template <>
struct tween::ValueTraits<Zoom> {
    static Zoom lerp(const Zoom &from, const Zoom &to, double t) {
        return {from.factor * std::pow(to.factor / from.factor, t)};
    }
};

int main() {
    tween::Manager tweens;
    Vector camera{0, 0, 0};
    Zoom zoom{1};
    tweens.create().to(camera, {8, 0, 2}, 1).parallel().to(zoom, {16}, 1);

    tweens.update(0.5);
    std::printf("halfway the camera is at x = %g, zoomed %g times\n", camera.x, zoom.factor);
    return !(camera.x == 4 && zoom.factor == 4);
}
