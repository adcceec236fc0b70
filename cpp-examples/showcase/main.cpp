// The showcase: seven panels that play by themselves until they are clicked.
//
//     showcase                   opens a window
//     showcase DIRECTORY [FPS]   renders one loop offscreen, as numbered BMP files

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "panel.hpp"

namespace {

struct Tile {
    const char *title;
    Point corner, size;
    std::unique_ptr<Panel> panel;

    bool contains(Point at) const {
        return at.x >= corner.x && at.y >= corner.y && at.x < corner.x + size.x && at.y < corner.y + size.y;
    }
};

class Showcase {
public:
    explicit Showcase(SDL_Renderer *renderer)
        : renderer_(renderer), texture_(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_XRGB8888,
                                                          SDL_TEXTUREACCESS_STREAMING, Canvas::width, Canvas::height)) {
    }

    /// Returns whether the library has reported nothing.
    bool update(double dt) { return tweens_.update(dt) == tween::Status::Ok && !failed_; }

    bool draw() {
        canvas_.clear(palette::backdrop);
        for (Tile &tile : tiles_) {
            canvas_.view(tile.corner, tile.size);
            canvas_.box(tile.size * 0.5f, tile.size, 12, palette::panel);
            canvas_.text(tile.title, {18, 20}, 8, palette::ink, Align::Left);
            tile.panel->draw(canvas_);
        }
        return SDL_UpdateTexture(texture_, nullptr, canvas_.pixels(), Canvas::width * 4) &&
               SDL_RenderClear(renderer_) && SDL_RenderTexture(renderer_, texture_, nullptr, nullptr);
    }

    void handle(const SDL_Event &event) {
        if (event.type == SDL_EVENT_MOUSE_BUTTON_UP)
            for (Tile &tile : tiles_) tile.panel->release();
        const bool pressed = event.type == SDL_EVENT_MOUSE_BUTTON_DOWN;
        if (!pressed && event.type != SDL_EVENT_MOUSE_MOTION) return;
        const Point at = pressed ? Point{event.button.x, event.button.y} : Point{event.motion.x, event.motion.y};
        for (Tile &tile : tiles_) {
            if (!tile.contains(at)) continue;
            if (pressed) {
                tile.panel->autopilot.kill();
                tile.panel->press(at - tile.corner);
            } else if (event.motion.state) {
                tile.panel->drag(at - tile.corner);
            } else {
                tile.panel->hover(at - tile.corner);
            }
        }
    }

private:
    tween::ManagerOptions options() {
        tween::ManagerOptions made;
        made.log = [this](tween::Status, const char *message) { failed_ = !SDL_SetError("libtween: %s", message); };
        return made;
    }

    SDL_Renderer *renderer_;
    SDL_Texture *texture_;
    Canvas canvas_;
    bool failed_ = false;
    tween::Manager tweens_{options()};
    Tile tiles_[7] = {
        {"EASING", {14, 14}, {520, 272}, make_gallery(tweens_)},
        {"100,000 TWEENS", {546, 14}, {320, 272}, make_particles(tweens_)},
        {"SPRINGS", {14, 298}, {196, 188}, make_menu(tweens_)},
        {"STAGGER", {222, 298}, {312, 188}, make_cards(tweens_)},
        {"TIMELINE", {546, 298}, {320, 188}, make_scrubber(tweens_)},
        {"FLICK", {878, 14}, {196, 272}, make_list(tweens_)},
        {"CLIP", {878, 298}, {196, 188}, make_badge(tweens_)},
    };
};

bool play(SDL_Renderer *renderer) {
    Showcase showcase(renderer);
    SDL_SetRenderVSync(renderer, 1);
    for (Uint64 before = SDL_GetTicksNS();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) return true;
            SDL_ConvertEventToRenderCoordinates(renderer, &event);
            showcase.handle(event);
        }
        const Uint64 now = SDL_GetTicksNS();
        const double dt = std::min(double(now - std::exchange(before, now)) / 1e9, 0.1);
        if (!showcase.update(dt) || !showcase.draw() || !SDL_RenderPresent(renderer)) return false;
    }
}

bool record(SDL_Renderer *renderer, const std::string &directory, int fps) {
    if (fps < 1 || fps > 240) return SDL_SetError("FPS must be from 1 to 240");
    if (!SDL_CreateDirectory(directory.c_str())) return false;
    Showcase showcase(renderer);
    const int frames = int(period * fps);
    // The first loop starts from rest, so the second is the one whose ends meet.
    for (int frame = -frames; frame < frames; ++frame) {
        if (!showcase.update(1.0 / fps)) return false;
        if (frame < 0) continue;
        char name[24];
        std::snprintf(name, sizeof name, "/%04d.bmp", frame);
        SDL_Surface *image = showcase.draw() ? SDL_RenderReadPixels(renderer, nullptr) : nullptr;
        const bool saved = image && SDL_SaveBMP(image, (directory + name).c_str());
        SDL_DestroySurface(image);
        if (!saved) return false;
    }
    return true;
}

} // namespace

int main(int argc, char **argv) {
    const bool offscreen = argc > 1;
    if (offscreen) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    }
    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;
    const bool ok =
        SDL_Init(SDL_INIT_VIDEO) &&
        SDL_CreateWindowAndRenderer("libtween", Canvas::width, Canvas::height, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) &&
        SDL_SetRenderLogicalPresentation(renderer, Canvas::width, Canvas::height, SDL_LOGICAL_PRESENTATION_LETTERBOX) &&
        (offscreen ? record(renderer, argv[1], argc > 2 ? std::atoi(argv[2]) : 25) : play(renderer));
    if (!ok) std::fprintf(stderr, "showcase: %s\n", SDL_GetError());
    SDL_Quit();
    return !ok;
}
