// A tween must not outlive what it writes. A scoped handle beside the target sees to that.

#include <cstdio>
#include <tween.hpp>

class Pickup {
public:
    explicit Pickup(tween::Manager &tweens) : bob_(tweens.to(height_, 1, 0.8).set_loops(0, tween::Repeat::Yoyo)) {}

    // The tween holds the address of height_.
    Pickup(Pickup &&) = delete;

    float height() const { return height_; }

private:
    float height_ = 0;
    tween::Scoped<> bob_;
};

int main() {
    tween::Manager tweens;
    {
        const Pickup coin(tweens);
        tweens.update(0.4);
        std::printf("the coin floats at %g\n", coin.height());
    }
    tweens.update(0.4);
    return tweens.stats().animations != 0;
}
