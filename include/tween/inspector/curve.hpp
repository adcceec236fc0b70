// A tween's target, ends and curve.

#ifndef TWEEN_INSPECTOR_CURVE_HPP
#define TWEEN_INSPECTOR_CURVE_HPP

#include <cmath>

#include "widgets.hpp"

namespace tween::inspector {

/// Plots each component over one iteration, all on one scale.
inline void draw_curve(TweenId tween) {
    const TweenTarget target = target_of(tween);
    Value start{}, end{};
    tween_get_ends(tween, &start, &end);
    ImGui::TextWrapped("%s: %s", title_of(tween).c_str(), describe(target).c_str());
    ImGui::TextWrapped("%s to %s by %s", start.text(target).c_str(), end.text(target).c_str(),
                       detail::stored(tween_get_ease_text, tween).c_str());

    std::vector<Value> values(161);
    const auto progress_of = [&](std::size_t sample) { return double(sample) / double(values.size() - 1); };
    double least = HUGE_VAL, most = -HUGE_VAL;
    for (std::size_t sample = 0; sample < values.size(); ++sample) {
        tween_get_value_at(tween, progress_of(sample), &values[sample]);
        for (std::uint32_t part = 0; part < target.count; ++part) {
            least = (std::min)(least, values[sample].component(target, part));
            most = (std::max)(most, values[sample].component(target, part));
        }
    }

    const ImVec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, 8 * ImGui::GetFontSize());
    const auto point = [&](double progress, double share) {
        return ImVec2(corner.x + size.x * float(progress), corner.y + size.y * float(0.94 - 0.88 * share));
    };
    ImGui::Dummy(size);
    ImDrawList &list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, ImVec2(corner.x + size.x, corner.y + size.y),
                       ImGui::GetColorU32(ImGuiCol_FrameBg, 0.4f));
    for (std::uint32_t part = 0; part < target.count; ++part) {
        for (std::size_t sample = 0; sample < values.size(); ++sample) {
            const double value = values[sample].component(target, part);
            list.PathLineTo(point(progress_of(sample), most > least ? (value - least) / (most - least) : 0.5));
        }
        list.PathStroke(ImColor::HSV(float(part) * 0.3f, 0.55f, 1), 0, 1.5f);
    }
    const double progress = info_of(tween).value_or(TweenInfo{}).progress;
    list.AddLine(point(progress, 0), point(progress, 1), ImGui::GetColorU32(ImGuiCol_Text));
}

} // namespace tween::inspector

#endif
