// 100,000 particles, each with a tween of its own. A press sends them to the next shape.

#include <algorithm>
#include <random>

#include "panel.hpp"

namespace {

constexpr int particle_count = 100000, width = 320, height = 272;
constexpr Point middle{width / 2, height / 2 + 12};

class Particles : public Panel {
public:
    explicit Particles(tween::Manager &manager) : Panel(manager) {
        tweens.reserve(particle_count + 1000);
        for (int shape = 0; shape < 3; ++shape)
            for (int index = 0; index < particle_count; ++index)
                shapes_[shape].push_back(middle + point_of(shape, share(index)));
        points_ = shapes_[shape_];
        autopilot = tweens.create().set_loops(0).interval(0.5).call([this] { morph(); }).interval(period / 3 - 0.5);
    }

    void press(Point) override { morph(); }

    void draw(Canvas &canvas) override {
        std::fill(light_.begin(), light_.end(), Color{});
        for (int index = 0; index < particle_count; ++index) {
            const Point at = points_[index];
            if (at.x < 0 || at.x >= width || at.y < 0 || at.y >= height) continue;
            Color &sum = light_[int(at.y) * width + int(at.x)];
            const float t = share(index);
            sum = {sum.r + 0.1f + 1.1f * t * t, sum.g + 0.75f - 0.55f * t, sum.b + 1.1f - 0.7f * t * t, 1};
        }
        // Dense places glow towards white instead of clipping.
        const auto expose = [](float light) { return light / (light + 4); };
        for (int pixel = 0; pixel < width * height; ++pixel) {
            const Color sum = light_[pixel];
            if (sum.a > 0) canvas.shine(pixel % width, pixel / width, {expose(sum.r), expose(sum.g), expose(sum.b), 1});
        }
    }

private:
    static float share(int index) { return float(index) / particle_count; }

    float random() { return float(engine_() % 65536) / 65536; }
    Point scatter(float radius) { return turned({radius * random(), 0}, 2 * pi * random()); }

    /// Neighbours in `t` are neighbours in every shape, so the particles travel as ribbons.
    Point point_of(int shape, float t) {
        if (shape == 0) {
            // Strokes get particles by their length.
            for (;;) {
                const Segment stroke = word_[std::size_t(t * float(word_.size()))];
                const Point way = stroke.to - stroke.from;
                if (random() * 80 < std::hypot(way.x, way.y)) return stroke.from + way * random() + scatter(5.5f);
                t = std::clamp(t + (random() - 0.5f) * 0.1f, 0.f, 0.999f);
            }
        }
        if (shape == 1) {
            const float arm = float(engine_() % 3) * 2 * pi / 3;
            const Point at = turned({128 * t, 0}, arm + 5.5f * std::sqrt(t)) + scatter(4 + 40 * t * (1 - t));
            return turned({at.x, at.y * 0.72f}, -0.35f);
        }
        const float angle = 2 * pi * t;
        return (turned({0, -66}, 2 * angle) + turned({0, -36}, -3 * angle)) + scatter(6);
    }

    void morph() {
        shape_ = (shape_ + 1) % 3;
        for (int index = 0; index < particle_count; ++index) {
            tweens.to(points_[index], shapes_[shape_][index], 0.9, tween::Flags::Replace)
                .ease(tween::Transition::Cubic, tween::Ease::InOut)
                .set_delay(0.5 * share(index));
        }
    }

    std::minstd_rand engine_;
    std::vector<Segment> word_ = strokes_of("TWEEN", 60);
    std::vector<Point> points_, shapes_[3];
    std::vector<Color> light_ = std::vector<Color>(width * height);
    int shape_ = 0;
};

} // namespace

std::unique_ptr<Panel> make_particles(tween::Manager &tweens) { return std::make_unique<Particles>(tweens); }
