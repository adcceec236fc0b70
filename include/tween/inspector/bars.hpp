// One iteration of a root as bars, under a playhead that can be dragged.

#ifndef TWEEN_INSPECTOR_BARS_HPP
#define TWEEN_INSPECTOR_BARS_HPP

#include <cmath>
#include <set>

#include "widgets.hpp"

namespace tween::inspector {

class Bars {
public:
    Bars(TweenId root, const std::set<TweenId> &fighting)
        : root_(root), info_(info_of(root).value_or(TweenInfo{})), fighting_(fighting) {
        add(root, info_, 0, 0, 1);
        length_ = std::isfinite(info_.duration) ? info_.duration : (std::max)(1.25 * length_, info_.time);
        if (!(length_ > 0)) length_ = 1;
    }

    /// A click on a bar changes `chosen`.
    void draw(TweenId &chosen) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float titles = 11 * ImGui::GetFontSize();
        left_ = corner.x + titles;
        width_ = (std::max)(ImGui::GetContentRegionAvail().x - titles - 4, 1.f);
        draw_ruler(corner.y);

        ImGuiListClipper clipper;
        clipper.Begin(int(bars_.size()));
        while (clipper.Step())
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw(bars_[std::size_t(row)], chosen);

        const float x = x_of(playhead()), top = corner.y + ImGui::GetFontSize();
        const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
        ImDrawList &list = *ImGui::GetWindowDrawList();
        list.AddLine(ImVec2(x, top), ImVec2(x, ImGui::GetCursorScreenPos().y), colour);
        list.AddTriangleFilled(ImVec2(x - 4, top), ImVec2(x + 5, top), ImVec2(x + 0.5f, top + 7), colour);
    }

private:
    /// Its times are the root's.
    struct Bar {
        TweenId id;
        int depth;
        double start, end;
        bool is_playing, is_timeline;
    };

    /// The root's time is `start` + `scale` * the animation's own.
    void add(TweenId id, const TweenInfo &info, int depth, double start, double scale) {
        // A queue's steps that wait have no start yet, and follow one another.
        if (!std::isfinite(start)) start = length_;
        const double end = start + scale * (depth == 0 ? info.duration : info.total);
        length_ = (std::max)(length_, std::isfinite(end) ? end : start);
        bars_.push_back({id, depth, start, end, info.state == TWEEN_STATE_PLAYING, info.kind == TWEEN_KIND_TIMELINE});
        for (const TweenId child : children_of(id))
            if (const auto its = info_of(child))
                add(child, *its, depth + 1, start + scale * its->start, scale / its->speed);
    }

    bool is_returning() const { return info_.repeat_style == TWEEN_REPEAT_YOYO && info_.iteration % 2 == 1; }

    double iteration_start() const { return info_.iteration ? info_.iteration * (info_.duration + info_.gap) : 0; }

    double playhead() const {
        const double passed = info_.time - iteration_start();
        return is_returning() ? length_ - passed : passed;
    }

    float x_of(double time) const { return left_ + width_ * float(std::clamp(time / length_, 0.0, 1.0)); }

    void draw_ruler(float top) const {
        const float line = ImGui::GetFontSize();
        ImGui::SetCursorScreenPos(ImVec2(left_, top));
        ImGui::InvisibleButton("ruler", ImVec2(width_, 2 * line));
        if (ImGui::IsItemActive()) {
            // A root that reached either end would finish, and might be freed.
            const double share = std::clamp(double((ImGui::GetIO().MousePos.x - left_) / width_), 1e-4, 1 - 1e-4);
            tween_pause(root_);
            tween_seek(root_, iteration_start() + length_ * (is_returning() ? 1 - share : share), 0);
        }
        ImDrawList &list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(ImVec2(left_, top + line), ImVec2(left_ + width_, top + 2 * line),
                           ImGui::GetColorU32(ImGuiCol_FrameBg));
        if (!is(root_, TWEEN_KIND_TIMELINE)) return;
        for (const auto &[name, time] : detail::labels_of(root_)) {
            const float x = x_of(time), room = left_ + width_ - ImGui::CalcTextSize(name.c_str()).x;
            const ImU32 colour = ImGui::GetColorU32(ImGuiCol_PlotHistogram);
            list.AddLine(ImVec2(x, top + line), ImVec2(x, top + 2 * line), colour);
            list.AddText(ImVec2((std::min)(x, room), top), colour, name.c_str());
        }
    }

    void draw(const Bar &bar, TweenId &chosen) const {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float line = ImGui::GetFontSize();
        const bool fights = !bar.is_timeline && fighting_.count(bar.id) > 0;
        if (selectable(bar.id, bar.id == chosen, fights, float(bar.depth) * line / 2)) chosen = bar.id;
        const ImU32 colour = fights ? ImGui::GetColorU32(warning)
                                    : ImGui::GetColorU32(bar.is_timeline ? ImGuiCol_PlotLines : ImGuiCol_ButtonHovered,
                                                         bar.is_playing ? 1.f : 0.5f);
        const float from = x_of(bar.start), to = (std::max)(x_of(bar.end), from + 3),
                    inset = bar.is_timeline ? line / 3 : 1;
        ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(from, corner.y + inset), ImVec2(to, corner.y + line - inset),
                                                  colour, 2);
    }

    TweenId root_;
    TweenInfo info_;
    const std::set<TweenId> &fighting_;
    std::vector<Bar> bars_;
    double length_ = 0;
    float left_ = 0, width_ = 0;
};

} // namespace tween::inspector

#endif
