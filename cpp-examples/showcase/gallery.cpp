// The twelve easing families side by side. A press changes the mode.

#include "panel.hpp"

namespace {

constexpr const char *family_names[] = {"LINEAR", "SINE", "QUAD", "CUBIC",   "QUART",  "QUINT",
                                        "EXPO",   "CIRC", "BACK", "ELASTIC", "BOUNCE", "SPRING"};
constexpr const char *mode_names[] = {"IN", "OUT", "IN OUT", "OUT IN"};
constexpr Color row_colors[] = {palette::cyan, palette::violet, palette::rose};

class Gallery : public Panel {
public:
    explicit Gallery(tween::Manager &manager) : Panel(manager) {
        autopilot = tweens.create().set_loops(0);
        for (const tween::Ease mode : {tween::Ease::Out, tween::Ease::InOut})
            autopilot.call([this, mode] { show(mode); }).interval(period / 2);
    }

    void press(Point) override { show(tween::Ease{(std::uint32_t(mode_) + 1) % 4}); }

    void draw(Canvas &canvas) override {
        canvas.text(mode_names[int(mode_)], {500, 20}, 8, palette::gold, Align::Right);
        for (std::uint32_t family = 0; family < 12; ++family) {
            const Point origin{20 + float(family % 4) * 124, 84 + float(family / 4) * 76};
            const Color color = row_colors[family / 4];
            const auto place = [&](float t, float value) { return origin + Point{t * 84, value * -36}; };
            for (const float level : {0.f, 1.f}) canvas.line(place(0, level), place(1, level), 1, palette::raised);

            // The whole curve first, then the part that has been travelled on top of it.
            for (const bool lit : {false, true}) {
                const float end = lit ? time_ : 1;
                for (float t = 0; t < end; t += 1.f / 64) {
                    const float next = std::min(t + 1.f / 64, end);
                    canvas.line(place(t, curve(family, t)), place(next, curve(family, next)), lit ? 2 : 1.5f,
                                lit ? color : rgb(0x3a4470));
                }
            }
            canvas.disc(place(time_, values_[family]), 3, palette::ink);
            canvas.line(place(1.18f, 0), place(1.18f, 1), 3, palette::raised);
            canvas.disc(place(1.18f, values_[family]), 5, color);
            canvas.text(family_names[family], origin + Point{0, 14}, 8, palette::muted, Align::Left);
        }
    }

private:
    /// Part of the way from the mode shown before.
    float curve(std::uint32_t family, float t) const {
        const float before = tween::easing::evaluate(tween::Transition{family}, previous_, t);
        return before + (tween::easing::evaluate(tween::Transition{family}, mode_, t) - before) * morph_;
    }

    void show(tween::Ease mode) {
        previous_ = std::exchange(mode_, mode);
        run_ = tweens.create().begin_parallel().to(time_, 0, 0.3);
        for (float &value : values_) run_.to(value, 0, 0.3);
        run_.from_to(morph_, 0, 1, 0.5).end();

        run_.begin_parallel().to(time_, 1, 1.8).trans(tween::Transition::Linear);
        for (std::uint32_t family = 0; family < 12; ++family)
            run_.to(values_[family], 1, 1.8).ease(tween::Transition{family}, mode);
        run_.end();
    }

    tween::Ease mode_ = tween::Ease::InOut, previous_ = mode_;
    float time_ = 0, morph_ = 1, values_[12] = {};
    tween::Scoped<tween::Chain> run_;
};

} // namespace

std::unique_ptr<Panel> make_gallery(tween::Manager &tweens) { return std::make_unique<Gallery>(tweens); }
