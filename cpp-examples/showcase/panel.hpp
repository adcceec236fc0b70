// One tile of the showcase.

#ifndef SHOWCASE_PANEL_HPP
#define SHOWCASE_PANEL_HPP

#include <memory>
#include <tween.hpp>

#include "canvas.hpp"

/// Every panel's demonstration repeats after this many seconds, so a recording of that length loops.
constexpr double period = 6;

class Panel {
public:
    explicit Panel(tween::Manager &manager) : tweens(manager) {}
    Panel(Panel &&) = delete;
    virtual ~Panel() = default;

    virtual void draw(Canvas &canvas) = 0;

    /// The pointer, in the panel's own coordinates.
    virtual void press(Point) {}
    virtual void drag(Point) {}
    virtual void hover(Point) {}
    virtual void release() {}

    /// Stands in for the user, until the first press.
    tween::Scoped<tween::Chain> autopilot;

protected:
    tween::Manager &tweens;
};

std::unique_ptr<Panel> make_gallery(tween::Manager &tweens);
std::unique_ptr<Panel> make_particles(tween::Manager &tweens);
std::unique_ptr<Panel> make_menu(tween::Manager &tweens);
std::unique_ptr<Panel> make_cards(tween::Manager &tweens);
std::unique_ptr<Panel> make_scrubber(tween::Manager &tweens);
std::unique_ptr<Panel> make_list(tween::Manager &tweens);
std::unique_ptr<Panel> make_badge(tween::Manager &tweens);

#endif
