// A timeline is built once and then played either way: here a menu that opens and closes.

#include <cstdio>
#include <tween.hpp>

int main() {
    tween::Manager tweens;
    float panel_x = -300, title_alpha = 0;

    tween::TimelineOptions options;
    options.autoplay = false;
    tween::Timeline menu = tweens.timeline(options);
    menu.add(tweens.to(panel_x, 0, 0.4).ease(tween::Transition::Cubic, tween::Ease::Out))
        .label("arrived")
        .add(tweens.to(title_alpha, 1, 0.2), "arrived-=0.1")
        .then([&] { std::printf("at rest, with the panel at %g\n", panel_x); });

    menu.play();
    while (menu.is_playing()) tweens.update(1.0 / 60);
    const bool opened = panel_x == 0 && title_alpha == 1;

    menu.reverse();
    while (menu.is_playing()) tweens.update(1.0 / 60);
    return !(opened && panel_x == -300 && title_alpha == 0);
}
