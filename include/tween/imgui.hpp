// An inspector for Dear ImGui 1.86 or later. It is optional, and uses only the C API.
//
//     #include <tween/imgui.hpp>
//     tween::show_inspector(manager);  // between ImGui::NewFrame() and ImGui::Render()
//
// Call it where you could call tween_manager_update(): its buttons step and seek, which runs callbacks.

#ifndef TWEEN_IMGUI_HPP
#define TWEEN_IMGUI_HPP

#include <set>

#include "inspector/bars.hpp"
#include "inspector/curve.hpp"

namespace tween {

/// The inspector's contents, for a window of your own.
class Inspector {
public:
    /// How far the Step buttons move time, in the manager's units.
    double step = 1.0 / 60;

    /// Shows this animation, and the root that it is in.
    void choose(TweenId animation) { chosen_ = animation; }

    void draw(TweenManager manager) {
        auto stats = detail::sized<TweenStats>();
        if (tween_manager_get_stats(manager, &stats) != TWEEN_OK) return ImGui::TextDisabled("There is no manager.");
        // This asks about every tween, so it is not done in every frame.
        if (ImGui::GetTime() >= next_search_) {
            find_fights(manager);
            next_search_ = ImGui::GetTime() + 0.25;
        }
        draw_toolbar(manager, stats);
        if (ImGui::CollapsingHeader("Clocks", ImGuiTreeNodeFlags_DefaultOpen))
            draw_clocks(manager, detail::handles(tween_manager_get_clocks, manager), 0);
        ImGui::Separator();

        ImGui::BeginChild("list", ImVec2(18 * ImGui::GetFontSize(), 0));
        draw_roots(manager);
        ImGui::EndChild();
        ImGui::SameLine();
        ImGui::BeginChild("chosen");
        if (inspector::info_of(chosen_))
            draw_chosen(manager);
        else
            ImGui::TextDisabled("Choose an animation.");
        ImGui::EndChild();
    }

private:
    void find_fights(TweenManager manager) {
        fighting_.clear();
        fights_ = 0;
        for (const TweenId id : detail::handles(tween_manager_find, manager, nullptr)) {
            if (!inspector::overwrites(manager, id)) continue;
            const auto rivals = inspector::on_same_target(manager, id);
            const auto is_rival = [&](TweenId other) { return other != id && inspector::overwrites(manager, other); };
            if (std::none_of(rivals.begin(), rivals.end(), is_rival)) continue;
            fighting_.insert({id, inspector::root_of(id)});
            ++fights_;
        }
    }

    void draw_toolbar(TweenManager manager, const TweenStats &stats) {
        if (ImGui::Button(stats.paused ? "Resume all###pause" : "Pause all###pause"))
            tween_manager_set_paused(manager, !stats.paused);
        ImGui::SameLine();
        if (ImGui::Button("Step all")) {
            tween_manager_set_paused(manager, 0);
            tween_manager_update(manager, step);
            tween_manager_set_paused(manager, 1);
        }
        ImGui::SameLine();
        if (ImGui::Button("Copy as JSON")) ImGui::SetClipboardText(detail::stored(tween_manager_dump, manager).c_str());
        if (fights_) {
            ImGui::SameLine();
            ImGui::TextColored(inspector::warning, "! %d tweens fight over their targets", fights_);
        }
        ImGui::TextDisabled("%u roots, %u tweens, %.0f KB. Last update: %u writes, %.0f boundaries, %.0f events.",
                            stats.roots, stats.tweens, double(stats.bytes) / 1024, stats.last_writes,
                            double(stats.last_boundaries), double(stats.last_events));
    }

    static void draw_clocks(TweenManager manager, const std::vector<TweenClock> &clocks, TweenClock parent) {
        for (const TweenClock clock : clocks) {
            auto info = detail::sized<TweenClockInfo>();
            if (tween_clock_get_info(manager, clock, &info) != TWEEN_OK || info.parent != parent) continue;
            inspector::push_id(clock);
            bool is_running = !info.paused;
            if (ImGui::Checkbox("##running", &is_running)) tween_clock_set_paused(manager, clock, !is_running);
            ImGui::SameLine();
            ImGui::BeginDisabled(clock == TWEEN_CLOCK_WALL);
            ImGui::SetNextItemWidth(6 * ImGui::GetFontSize());
            if (ImGui::DragScalar("##scale", ImGuiDataType_Double, &info.scale, 0.01f, nullptr, nullptr, "x %.2f"))
                tween_clock_set_scale(manager, clock, info.scale);
            ImGui::EndDisabled();
            ImGui::SameLine();
            ImGui::TextUnformatted(inspector::clock_name(manager, clock).c_str());
            ImGui::Indent();
            draw_clocks(manager, clocks, clock);
            ImGui::Unindent();
            ImGui::PopID();
        }
    }

    bool passes_filter(TweenId id) const {
        if (filter_.PassFilter(inspector::title_of(id).c_str())) return true;
        const auto children = inspector::children_of(id);
        return std::any_of(children.begin(), children.end(), [this](TweenId child) { return passes_filter(child); });
    }

    void draw_roots(TweenManager manager) {
        filter_.Draw("Filter", 13 * ImGui::GetFontSize());
        ImGui::Checkbox("Only fights", &only_fights_);
        auto roots = detail::handles(tween_manager_get_roots, manager);
        const auto is_hidden = [this](TweenId root) {
            return (only_fights_ && !fighting_.count(root)) || (filter_.IsActive() && !passes_filter(root));
        };
        roots.erase(std::remove_if(roots.begin(), roots.end(), is_hidden), roots.end());

        const TweenId chosen_root = inspector::root_of(chosen_);
        ImGui::BeginChild("roots");
        ImGuiListClipper clipper;
        clipper.Begin(int(roots.size()));
        while (clipper.Step())
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
                draw_link(roots[std::size_t(row)], roots[std::size_t(row)] == chosen_root);
        ImGui::EndChild();
    }

    void draw_link(TweenId id, bool is_chosen) {
        if (inspector::selectable(id, is_chosen, fighting_.count(id) > 0)) chosen_ = id;
    }

    void draw_chosen(TweenManager manager) {
        const TweenId root = inspector::root_of(chosen_);
        const TweenInfo info = inspector::info_of(root).value_or(TweenInfo{});
        const bool is_paused = info.state == TWEEN_STATE_PAUSED;
        if (ImGui::Button(is_paused ? "Resume###pause" : "Pause###pause"))
            (is_paused ? tween_resume : tween_pause)(root);
        ImGui::SameLine();
        if (ImGui::Button("Step")) {
            tween_pause(root);
            tween_seek(root, info.time + step * (info.reversed ? -info.speed : info.speed), TWEEN_SEEK_FIRE);
        }
        ImGui::SameLine();
        ImGui::Text("Time %.2f, iteration %u, on %s", info.time, info.iteration,
                    inspector::clock_name(manager, info.clock).c_str());

        inspector::Bars(root, fighting_).draw(chosen_);
        if (inspector::info_of(chosen_).value_or(info).kind != TWEEN_KIND_TWEEN) return;
        ImGui::Separator();
        inspector::draw_curve(chosen_);
        const auto others = inspector::on_same_target(manager, chosen_);
        if (others.size() < 2) return;
        ImGui::TextDisabled("On this target, in the order in which they write:");
        for (const TweenId other : others) draw_link(other, other == chosen_);
    }

    ImGuiTextFilter filter_;
    bool only_fights_ = false;
    TweenId chosen_ = 0;
    /// It has the tweens that fight, and their roots.
    std::set<TweenId> fighting_;
    int fights_ = 0;
    double next_search_ = 0;
};

/// Draws the inspector in a window. `open` is as for ImGui::Begin(). Returns it, to set its step or choose for it.
inline Inspector &show_inspector(TweenManager manager, bool *open = nullptr) {
    // It is never destroyed, since ImGui's allocator may be gone by the time that statics are.
    static Inspector &shown = *new Inspector;
    ImGui::SetNextWindowSize(ImVec2(66 * ImGui::GetFontSize(), 46 * ImGui::GetFontSize()), ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Tweens", open)) shown.draw(manager);
    ImGui::End();
    return shown;
}

} // namespace tween

#endif
