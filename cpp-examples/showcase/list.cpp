// A list that follows the pointer, glides on when it is let go, and comes to rest on a row.

#include <algorithm>

#include "panel.hpp"

namespace {

constexpr int rows = 20;
constexpr float row_height = 38, list_top = 38, list_height = 6 * row_height,
                furthest = rows * row_height - list_height;

class List : public Panel {
public:
    explicit List(tween::Manager &manager) : Panel(manager) {
        autopilot = tweens.create().set_loops(0);
        swipe(230, 130, 0.16, 1.64);
        swipe(70, 240, 0.1, 1.9);
        swipe(70, 230, 0.9, 1.3);
    }

    void press(Point at) override {
        glide_.kill();
        is_held_ = true;
        grip_ = scroll_ + at.y;
        trail_.clear();
        drag(at);
    }

    void drag(Point at) override {
        if (!is_held_) return;
        pointer_ = at.y;
        scroll_ = float(tween::rubber_band(grip_ - at.y, 0, furthest, list_height / 2));
        trail_.push_back({stopwatch_.current_time(), scroll_});
    }

    void release() override {
        if (!std::exchange(is_held_, false)) return;
        // The last tenth of a second gives the speed, so a pointer that has stopped throws nothing.
        const double now = stopwatch_.current_time();
        const auto first = std::find_if(trail_.begin(), trail_.end(), [now](Sample at) { return at.time > now - 0.1; });
        tween::Inertia<> flick;
        flick.position = {scroll_};
        if (first != trail_.end() && first->time < now)
            flick.velocity = {(scroll_ - first->scroll) / (now - first->time)};
        flick.friction = 3.5;
        flick.minimum = {0};
        flick.maximum = {furthest};
        flick.grid = {row_height};
        flick.rest_distance = 0.25;
        glide_ = tweens.inertia(scroll_, flick);
    }

    void draw(Canvas &canvas) override {
        constexpr Color dots[] = {palette::cyan, palette::violet, palette::rose, palette::gold};
        canvas.clip_rows(list_top, list_top + list_height);
        for (int row = 0; row < rows; ++row) {
            const float y = list_top + (float(row) + 0.5f) * row_height - scroll_;
            canvas.box({94, y}, {156, row_height - 6}, 9, palette::raised);
            canvas.disc({36, y}, 7, dots[row % 4]);
            canvas.text("LEVEL " + std::to_string(row + 1), {54, y}, 10, palette::ink, Align::Left);
        }
        const float thumb = list_top + 30 + (list_height - 60) * scroll_ / furthest;
        canvas.line({184, thumb - 24}, {184, thumb + 24}, 4, palette::muted);
        if (is_held_) canvas.disc({140, pointer_}, 13, palette::ink.faded(0.35f));
    }

private:
    struct Sample {
        double time;
        float scroll;
    };

    void swipe(float from, float to, double duration, double pause) {
        autopilot.call([this, from] {
                     press({0, from});
                 })
            .value(from, to, duration,
                   [this](float y) {
                       drag({0, y});
                   })
            .trans(tween::Transition::Linear)
            .call([this] { release(); })
            .interval(pause);
    }

    float scroll_ = 0, grip_ = 0, pointer_ = 0;
    bool is_held_ = false;
    std::vector<Sample> trail_;
    tween::Scoped<> stopwatch_ = tweens.value(0.f, 1.f, 1).set_loops(0), glide_;
};

} // namespace

std::unique_ptr<Panel> make_list(tween::Manager &tweens) { return std::make_unique<List>(tweens); }
