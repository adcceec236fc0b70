// A clip that is read from badge.json, and takes over from its old version whenever that file is saved.

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "panel.hpp"

namespace {

class Badge : public Panel {
public:
    explicit Badge(tween::Manager &manager) : Panel(manager) { read(); }

    void press(Point) override { instance_.restart(); }

    void draw(Canvas &canvas) override {
        read();
        const Point centre = Point{98, 96} + offset_;
        canvas.disc(centre, 62 * ring_, color_.faded(0.6f * (1 - ring_)));
        canvas.box(centre, {54 * scale_.x, 54 * scale_.y}, 14, color_, turn_ * pi / 180);
        canvas.text("1", centre, 22 * scale_.y, palette::panel, Align::Centre, turn_ * pi / 180);
        canvas.text(is_broken_ ? "ERROR, SEE THE CONSOLE" : "EDIT BADGE.JSON", {98, 170}, 7,
                    is_broken_ ? palette::rose : palette::muted);
    }

private:
    /// A file that is broken leaves the old version playing.
    void read() {
        std::ostringstream text;
        text << std::ifstream(path_, std::ios::binary).rdbuf();
        if (std::exchange(text_, text.str()) == text.str()) return;
        tween::Clip edited = tween::Clip::parse(*text_);
        is_broken_ = !edited;
        if (is_broken_) return void(std::fprintf(stderr, "%s: %s\n", path_.string().c_str(), edited.error().c_str()));

        if (!instance_.is_running())
            play(edited);
        else if (tweens.reload(clip_, edited) != tween::Status::Ok)
            return;
        clip_ = std::move(edited);
    }

    void play(const tween::Clip &clip) {
        tween::Bindings slots;
        slots.bind("offset", offset_)
            .bind("scale", scale_)
            .bind("turn", turn_)
            .bind("ring", ring_)
            .bind("color", color_);
        instance_ = tweens.play(clip, slots).set_loops(0);
    }

    const std::filesystem::path path_ = std::filesystem::path(__FILE__).replace_filename("badge.json");
    std::optional<std::string> text_;
    bool is_broken_ = false;
    Point offset_{0, 0}, scale_{1, 1};
    float turn_ = 0, ring_ = 0;
    Color color_ = palette::cyan;
    tween::Clip clip_;
    tween::Scoped<> instance_;
};

} // namespace

std::unique_ptr<Panel> make_badge(tween::Manager &tweens) { return std::make_unique<Badge>(tweens); }
