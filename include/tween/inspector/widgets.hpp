// The inspector's colours, and its line for one animation.

#ifndef TWEEN_INSPECTOR_WIDGETS_HPP
#define TWEEN_INSPECTOR_WIDGETS_HPP

#include <imgui.h>

#include "queries.hpp"

namespace tween::inspector {

inline const ImVec4 warning(1.0f, 0.6f, 0.25f, 1.0f);

inline void push_id(std::uint64_t handle) {
    const char *bytes = reinterpret_cast<const char *>(&handle);
    ImGui::PushID(bytes, bytes + sizeof handle);
}

/// Returns whether the line was clicked. The title is no label, since ImGui reads "##" in those.
inline bool selectable(TweenId id, bool is_chosen, bool fights, float indent = 0) {
    const ImVec2 corner = ImGui::GetCursorPos();
    const bool is_playing = info_of(id).value_or(TweenInfo{}).state == TWEEN_STATE_PLAYING;
    const ImVec4 plain = ImGui::GetStyleColorVec4(is_playing ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    std::string title = (fights ? "! " : "") + title_of(id);
    std::replace(title.begin(), title.end(), '\n', ' ');
    push_id(id);
    const bool is_clicked = ImGui::Selectable("##line", is_chosen);
    ImGui::PopID();
    ImGui::SetCursorPos(ImVec2(corner.x + indent, corner.y));
    ImGui::TextColored(fights ? warning : plain, "%s", title.c_str());
    return is_clicked;
}

} // namespace tween::inspector

#endif
