#include "canvas.hpp"

#include <algorithm>

static float length(Point a) { return std::sqrt(a.x * a.x + a.y * a.y); }

static std::uint32_t pack(float r, float g, float b) {
    const auto byte = [](float channel) { return std::uint32_t(std::clamp(channel, 0.f, 1.f) * 255 + 0.5f); };
    return byte(r) << 16 | byte(g) << 8 | byte(b);
}

void Canvas::clear(Color color) { std::fill(pixels_.begin(), pixels_.end(), pack(color.r, color.g, color.b)); }

void Canvas::view(Point corner, Point size) {
    corner_ = corner;
    size_ = size;
    clip_rows(0, size.y);
}

void Canvas::clip_rows(float top, float bottom) {
    top_ = std::max(top, 0.f);
    bottom_ = std::min(bottom, size_.y);
}

/// Covers each pixel by how far its centre is inside the shape.
template <class Distance>
void Canvas::fill(Point low, Point high, Color color, Distance distance) {
    const int left = int(std::max(low.x - 1, 0.f)), right = int(std::min(high.x + 2, size_.x));
    const int top = int(std::max(low.y - 1, top_)), bottom = int(std::min(high.y + 2, bottom_));
    const std::uint32_t solid = pack(color.r, color.g, color.b);
    for (int y = top; y < bottom; ++y) {
        std::uint32_t *row = &pixels_[(y + int(corner_.y)) * width + int(corner_.x)];
        for (int x = left; x < right; ++x) {
            const float cover = std::min(0.5f - distance(Point{x + 0.5f, y + 0.5f}), 1.f);
            const float alpha = cover * std::max(color.a, 0.f);
            if (alpha >= 1) {
                row[x] = solid;
            } else if (alpha > 0) {
                const Color old = rgb(row[x]);
                row[x] = pack(old.r + (color.r - old.r) * alpha, old.g + (color.g - old.g) * alpha,
                              old.b + (color.b - old.b) * alpha);
            }
        }
    }
}

void Canvas::box(Point centre, Point size, float radius, Color color, float angle) {
    if (size.x <= 0 || size.y <= 0) return;
    radius = std::min({radius, size.x / 2, size.y / 2});
    const float c = std::cos(angle), s = std::sin(angle);
    const Point half = size * 0.5f;
    const Point reach{std::abs(c) * half.x + std::abs(s) * half.y, std::abs(s) * half.x + std::abs(c) * half.y};
    fill(centre - reach, centre + reach, color, [&](Point at) {
        const Point p = at - centre;
        const Point q{std::abs(p.x * c + p.y * s) - half.x + radius, std::abs(p.y * c - p.x * s) - half.y + radius};
        return (q.x > 0 && q.y > 0 ? length(q) : std::max(q.x, q.y)) - radius;
    });
}

void Canvas::line(Point from, Point to, float thickness, Color color) {
    const Point way = to - from;
    box((from + to) * 0.5f, {length(way) + thickness, thickness}, thickness, color, std::atan2(way.y, way.x));
}

void Canvas::text(std::string_view text, Point at, float size, Color color, Align align, float angle) {
    const std::vector<Segment> strokes = strokes_of(text, size);
    float half_width = 0;
    for (const Segment &stroke : strokes) half_width = std::max({half_width, stroke.from.x, stroke.to.x});
    if (align != Align::Centre) at.x += align == Align::Left ? half_width : -half_width;
    for (const Segment &stroke : strokes)
        line(at + turned(stroke.from, angle), at + turned(stroke.to, angle), size / 8, color);
}

void Canvas::shine(int x, int y, Color color) {
    std::uint32_t &pixel = pixels_[(y + int(corner_.y)) * width + x + int(corner_.x)];
    const Color old = rgb(pixel);
    pixel = pack(old.r + color.r, old.g + color.g, old.b + color.b);
}
