// Drives the inspector with the real Dear ImGui, by mouse and with no renderer.

#include <tween/imgui.hpp>
// It has the log that a test can read.
#include <imgui_internal.h>

#include "../fixture.hpp"

class Screen {
public:
    Linear tweens;
    Inspector inspector;

    Screen() {
        ImGui::CreateContext();
        ImGuiIO &io = ImGui::GetIO();
        io.DisplaySize = ImVec2(800, 600);
        io.DeltaTime = 1;
        io.IniFilename = nullptr;
        unsigned char *pixels = nullptr;
        io.Fonts->GetTexDataAsRGBA32(&pixels, nullptr, nullptr);
    }

    ~Screen() { ImGui::DestroyContext(); }

    /// Draws a frame, and returns its text.
    std::string frame(ImVec2 mouse = ImVec2(-9, -9), bool is_down = false) {
        ImGui::GetIO().MousePos = mouse;
        ImGui::GetIO().MouseDown[0] = is_down;
        ImGui::NewFrame();
        ImGui::SetNextWindowPos(ImVec2(0, 0));
        ImGui::SetNextWindowSize(ImVec2(800, 600));
        ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoDecoration);
        ImGui::LogToBuffer();
        inspector.draw(tweens->id());
        const std::string text = ImGui::GetCurrentContext()->LogBuffer.c_str();
        ImGui::LogFinish();
        ImGui::End();
        ImGui::Render();
        return text;
    }

    bool shows(const char *text) { return frame().find(text) != std::string::npos; }

    void click(float x, float y) {
        for (const bool is_down : {false, true, false}) frame(ImVec2(x, y), is_down);
    }

    /// Clicks down a column until that has an effect, so that the test does not depend on the layout. Returns where.
    template <class Effect>
    float click_until(float x, float from, Effect has_happened) {
        for (float y = from; y < 600; y += 6) {
            click(x, y);
            if (has_happened()) return y;
        }
        FAIL("no click at x = %g had the effect", x);
        return 0;
    }
};

static void looking_changes_nothing_and_names_stay_text() {
    Screen screen;
    float x = 0;
    const auto first = screen.tweens->to(x, 8, 4).ease("back.out").set_name("100%s ##door");
    const auto shake = screen.tweens->shake(x, 1, 4, 5);
    screen.tweens->update(1);
    const auto before = screen.tweens->checksum();
    screen.inspector.choose(first.id());
    CHECK(screen.shows("100%s ##door: 1 x float") && screen.shows("0 to 8 by Back.Out") && !screen.shows("fight over"));
    CHECK(screen.tweens->checksum() == before);

    const auto second = screen.tweens->to(x, 1, 4).set_name("rival");
    screen.tweens->update(1);
    CHECK(screen.shows("2 tweens fight over") && screen.shows("! rival"));
    second.pause();
    CHECK(!screen.shows("fight over"));
    screen.tweens->kill_all();
    CHECK(screen.shows("Choose an animation"));
}

static void the_playhead_is_dragged_and_the_manager_stepped() {
    Screen screen;
    float x = 0;
    const Chain chain = screen.tweens->create().to(x, 100, 2).set_loops(2, Repeat::Yoyo, 1);
    screen.tweens->update(3.5);
    screen.click_until(180, 130, [&] { return !screen.shows("Choose an animation"); });
    const float ruler = screen.click_until(780, 120, [&] { return !chain.is_playing(); });
    CHECK(x > 90 && chain.info()->iteration == 1);
    for (const float along : {780.f, 780.f, 600.f, -50.f}) screen.frame(ImVec2(along, ruler), true);
    CHECK(x < 0.1f && chain.is_running());

    chain.seek(1);
    chain.play();
    screen.inspector.step = 0.25;
    screen.click(110, 14);
    screen.tweens->update(1);
    CHECK(x == 62.5f && screen.shows("Resume all"));
}

int main() {
    looking_changes_nothing_and_names_stay_text();
    the_playhead_is_dragged_and_the_manager_stepped();
    return checks_failed();
}
