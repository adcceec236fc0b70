// The inspector over a small scene in which two tweens fight.
//
//     inspector            opens a window
//     inspector FILE.bmp   renders one frame offscreen

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include <tween.hpp>
#include <tween/imgui.hpp>

namespace {

constexpr int width = 860, height = 600;

struct Vec2 {
    float x, y;
};

struct Scene {
    Vec2 panel{-300, 40}, camera{}, enemies[6]{};
    float backdrop = 0, title = 0, buttons[3]{};
    tween::Manager tweens;
    tween::Timeline menu = tweens.timeline();
    tween::Animation slide = tweens.to(panel, {0, 120}, 1.1).ease("elastic.out(1, 0.45)").set_name("slide in");

    Scene() {
        std::vector<tween::Animation> pops;
        for (float &scale : buttons) pops.push_back(tweens.to(scale, 1, 0.3).ease("back.out").set_name("pop"));
        menu.set_name("pause menu").set_loops(0, tween::Repeat::Yoyo, 0.5);
        menu.add(tweens.to(backdrop, 0.6f, 0.4).set_name("dim"))
            .add(slide, 0.1)
            .label("arrived", 0.8)
            .add(tweens.to(title, 1, 0.35).set_name("title"), "arrived-=0.2")
            .add(tweens.stagger(pops, 0.15).set_name("buttons"), "arrived")
            .call([] {}, "arrived")
            .label("ready");

        const tween::Clock slow = *tweens.create_clock();
        tweens.set_clock_scale(slow, 0.25);
        for (Vec2 &enemy : enemies)
            tweens.by(enemy, {80, 0}, 2)
                .set_loops(0)
                .set_clock(slow)
                .set_name("patrol")
                .set_owner(&enemy - enemies + 1);
        tweens.shake(camera, {4, 4}, 1, 20).set_loops(0).set_name("camera shake");
        tweens.to(panel.y, 60, 2).set_loops(0, tween::Repeat::Yoyo).set_name("idle bob");
    }
};

/// It does no more than this example needs. A game uses the backends that come with Dear ImGui.
class Backend {
public:
    explicit Backend(SDL_Renderer *renderer) : renderer_(renderer) {
        ImGuiIO &io = ImGui::GetIO();
        io.DisplaySize = ImVec2(width, height);
        io.IniFilename = nullptr;
        unsigned char *pixels = nullptr;
        int columns = 0, rows = 0;
        io.Fonts->GetTexDataAsRGBA32(&pixels, &columns, &rows);
        font_ = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, columns, rows);
        SDL_UpdateTexture(font_, nullptr, pixels, 4 * columns);
        SDL_SetTextureScaleMode(font_, SDL_SCALEMODE_NEAREST);
    }

    /// Returns false once the window is closed.
    bool take_input() const {
        ImGuiIO &io = ImGui::GetIO();
        io.MouseDown[0] = SDL_GetMouseState(&io.MousePos.x, &io.MousePos.y) & SDL_BUTTON_LMASK;
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_EVENT_QUIT) return false;
            if (event.type == SDL_EVENT_TEXT_INPUT) io.AddInputCharactersUTF8(event.text.text);
        }
        return true;
    }

    void render(const ImDrawData &data) const {
        SDL_SetRenderClipRect(renderer_, nullptr);
        SDL_RenderClear(renderer_);
        for (int number = 0; number < data.CmdListsCount; ++number) {
            const ImDrawList &list = *data.CmdLists[number];
            std::vector<SDL_Vertex> vertices;
            for (const ImDrawVert &vertex : list.VtxBuffer) {
                const ImVec4 c = ImGui::ColorConvertU32ToFloat4(vertex.col);
                vertices.push_back({{vertex.pos.x, vertex.pos.y}, {c.x, c.y, c.z, c.w}, {vertex.uv.x, vertex.uv.y}});
            }
            const std::vector<int> indexes(list.IdxBuffer.begin(), list.IdxBuffer.end());
            for (const ImDrawCmd &command : list.CmdBuffer) {
                const ImVec4 box = command.ClipRect;
                const SDL_Rect clip{int(box.x), int(box.y), int(box.z - box.x), int(box.w - box.y)};
                SDL_SetRenderClipRect(renderer_, &clip);
                SDL_RenderGeometry(renderer_, font_, vertices.data(), int(vertices.size()),
                                   indexes.data() + command.IdxOffset, int(command.ElemCount));
            }
        }
        SDL_SetRenderClipRect(renderer_, nullptr);
    }

private:
    SDL_Renderer *renderer_;
    SDL_Texture *font_;
};

bool run(SDL_Renderer *renderer, const char *picture) {
    Scene scene;
    const Backend backend(renderer);
    for (int frame = 0; backend.take_input(); ++frame) {
        scene.tweens.update(1.0 / 60);
        ImGui::NewFrame();
        ImGui::SetNextWindowPos(ImVec2(0, 0), ImGuiCond_Once);
        tween::Inspector &inspector = tween::show_inspector(scene.tweens.id());
        if (frame == 0) inspector.choose(scene.slide.id());
        ImGui::Render();
        if (picture && frame < 52) continue;
        backend.render(*ImGui::GetDrawData());
        if (picture) return SDL_SaveBMP(SDL_RenderReadPixels(renderer, nullptr), picture);
        SDL_RenderPresent(renderer);
    }
    return true;
}

} // namespace

int main(int argc, char **argv) {
    if (argc > 1) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    }
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;
    ImGui::CreateContext();
    const bool ok = SDL_Init(SDL_INIT_VIDEO) &&
                    SDL_CreateWindowAndRenderer("libtween", width, height, 0, &window, &renderer) &&
                    SDL_StartTextInput(window) && run(renderer, argc > 1 ? argv[1] : nullptr);
    if (!ok) std::fprintf(stderr, "inspector: %s\n", SDL_GetError());
    SDL_Quit();
    return !ok;
}
