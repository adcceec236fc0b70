// A timeline and its tracks. Drag to scrub it; press the stage to play it.

#include <algorithm>
#include <cstdio>

#include "panel.hpp"

namespace {

using tween::Ease;
using tween::Transition;

constexpr double length = 3;
constexpr float tracks_left = 62, tracks_width = 240, tracks_top = 130, track_step = 14, ground = 108;
constexpr const char *track_names[] = {"DROP", "MOVE", "SPIN", "SHAPE"};
constexpr Color track_colors[] = {palette::cyan, palette::violet, palette::rose, palette::gold};

class Scrubber : public Panel {
public:
    explicit Scrubber(tween::Manager &manager) : Panel(manager), timeline_(tweens.timeline()) {
        add(0, 0, tweens.to(height_, 0, 0.9).ease(Transition::Bounce, Ease::Out));
        add(1, 0.3, tweens.to(x_, 160, 1.1).ease(Transition::Sine, Ease::Out));
        add(3, 0.9, tweens.to(roundness_, 4, 0.5));
        add(0, 1.5, tweens.to(height_, 44, 0.4).ease(Transition::Quad, Ease::Out).set_loops(2, tween::Repeat::Yoyo));
        add(1, 1.5, tweens.to(x_, 272, 0.8).ease("linear"));
        add(2, 1.5, tweens.by(angle_, 2 * pi, 0.8).ease(Transition::Sine, Ease::InOut));
        add(3, 2.3, tweens.to(size_, 44, 0.7).ease(Transition::Elastic, Ease::Out));
        timeline_.add(tweens.to(tween::color(color_, tween::ColorMode::Oklab), palette::gold, 1.4), 0.9);

        const auto scrub = [this](double time) { seek(time); };
        // clang-format off
        autopilot = tweens.create().set_loops(0)
            .call([this] { timeline_.restart(); })
            .interval(length)
            .to(grip_, 1, 0.2)
            .value(length, 1.4, 0.9, scrub)
            .value(1.4, 2.1, 0.6, scrub)
            .value(2.1, 0.0, 1.1, scrub)
            .to(grip_, 0, 0.2);
        // clang-format on
    }

    void press(Point at) override {
        grip_ = 0;
        if (at.y < ground) timeline_.restart();
        drag(at);
    }

    void drag(Point at) override {
        if (at.y >= ground) seek((at.x - tracks_left) / tracks_width * length);
    }

    void draw(Canvas &canvas) override {
        canvas.line({18, ground + 1}, {302, ground + 1}, 2, palette::raised);
        canvas.box({x_, ground - height_ - size_ / 2}, {size_, size_}, roundness_, color_, angle_);

        const double now = timeline_.current_time();
        const auto x_at = [](double time) { return tracks_left + float(time / length) * tracks_width; };
        const auto y_of = [](int track) { return tracks_top + float(track) * track_step; };
        for (int track = 0; track < 4; ++track) {
            canvas.text(track_names[track], {18, y_of(track)}, 7, palette::muted, Align::Left);
            canvas.line({x_at(0) + 4, y_of(track)}, {x_at(length) - 4, y_of(track)}, 9, palette::raised);
        }
        for (const Clip &clip : clips_) {
            const Color color = track_colors[clip.track].faded(now >= clip.start && now <= clip.end ? 1 : 0.4f);
            canvas.line({x_at(clip.start) + 5, y_of(clip.track)}, {x_at(clip.end) - 5, y_of(clip.track)}, 9, color);
        }
        const Point head{x_at(now), y_of(0) - 11};
        canvas.line(head, {head.x, y_of(3) + 7}, 1.5f, palette::ink);
        canvas.disc(head, 11 * grip_, palette::ink.faded(0.25f));
        canvas.disc(head, 4, palette::ink);

        char clock[16];
        std::snprintf(clock, sizeof clock, "%.2f", now);
        canvas.text(clock, {302, 20}, 8, palette::gold, Align::Right);
    }

private:
    struct Clip {
        int track;
        double start, end;
    };

    void add(int track, double start, const tween::Animation &animation) {
        clips_.push_back({track, start, start + animation.info()->total});
        timeline_.add(animation, start);
    }

    void seek(double time) {
        timeline_.seek(time);
        timeline_.pause();
    }

    float x_ = 44, height_ = 46, angle_ = 0, size_ = 26, roundness_ = 13, grip_ = 0;
    Color color_ = palette::cyan;
    std::vector<Clip> clips_;
    tween::Timeline timeline_;
};

} // namespace

std::unique_ptr<Panel> make_scrubber(tween::Manager &tweens) { return std::make_unique<Scrubber>(tweens); }
