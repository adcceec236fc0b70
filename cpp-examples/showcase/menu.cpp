// A menu on springs, which keep their velocity when the pointer changes their goal.

#include <algorithm>

#include "panel.hpp"

namespace {

constexpr const char *labels[] = {"PLAY", "LEVELS", "OPTIONS", "QUIT"};
constexpr Color colors[] = {palette::cyan, palette::violet, palette::rose, palette::gold};
constexpr float top = 58, spacing = 36;

/// A value that springs to wherever it was last sent.
struct Springy {
    float value = 0;
    tween::Scoped<tween::Tween<float>> spring;

    void send(tween::Manager &tweens, float goal) {
        if (spring.retarget(goal) == tween::Status::Gone) spring = tweens.to(value, goal, 0).spring(0.38, 0.5);
    }
};

class Menu : public Panel {
public:
    explicit Menu(tween::Manager &manager) : Panel(manager) {
        autopilot = tweens.create().set_loops(0).call([this] { open(); }).interval(1.2);
        for (const int index : {2, 1, 3, 0}) autopilot.call([this, index] { select(index); }).interval(0.8);
        autopilot.call([this] { click(); }).interval(0.9).call([this] { close(); }).interval(0.7);
        select(0);
    }

    void hover(Point at) override { select(std::clamp(int((at.y - top) / spacing + 0.5f), 0, 3)); }

    void press(Point) override {
        click();
        if (items_[0].slide != 0) open();
    }

    void draw(Canvas &canvas) override {
        for (int row = 0; row < 4; ++row)
            canvas.box(centre(items_[row].slide, float(row)), {144, 28}, 9, palette::raised);
        draw_labels(canvas, false);
        const Point at = centre(items_[selected_].slide, row_.value), size = Point{156, 31} * scale_;
        canvas.box(at, size, 10, highlight_);
        canvas.clip_rows(at.y - size.y / 2, at.y + size.y / 2);
        draw_labels(canvas, true);
    }

private:
    struct Item {
        float slide = -190;
        Springy indent;
    };

    static Point centre(float slide, float row) { return {98 + slide, top + row * spacing}; }

    void draw_labels(Canvas &canvas, bool dark) const {
        for (int row = 0; row < 4; ++row) {
            const Point at = centre(items_[row].slide + items_[row].indent.value - 56, float(row));
            canvas.disc(at, 3.5f, dark ? palette::panel : colors[row]);
            canvas.text(labels[row], at + Point{14, 0}, 11, dark ? palette::panel : palette::ink, Align::Left);
        }
    }

    template <class Slide>
    void slide_all(Slide slide) {
        std::vector<tween::Animation> slides;
        for (Item &item : items_) slides.push_back(slide(item.slide));
        sliding_ = tweens.stagger(slides, 0.07);
    }

    void open() {
        slide_all([&](float &x) { return tweens.from_to(x, -190, 0, 0).spring(0.5, 0.45); });
    }

    void close() {
        slide_all([&](float &x) { return tweens.to(x, 190, 0.4).ease(tween::Transition::Back, tween::Ease::In); });
    }

    void select(int index) {
        if (std::exchange(selected_, index) == index) return;
        row_.send(tweens, float(index));
        for (int row = 0; row < 4; ++row) items_[row].indent.send(tweens, row == index ? 16 : 0);
        tweens.to(tween::color(highlight_, tween::ColorMode::Oklab), colors[index], 0.2, tween::Flags::Replace);
    }

    void click() { tweens.punch(scale_, -0.2f, 0.6, 4); }

    Item items_[4];
    Springy row_;
    int selected_ = -1;
    float scale_ = 1;
    Color highlight_ = colors[0];
    tween::Scoped<> sliding_;
};

} // namespace

std::unique_ptr<Panel> make_menu(tween::Manager &tweens) { return std::make_unique<Menu>(tweens); }
