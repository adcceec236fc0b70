// Antialiased shapes and text, drawn on the CPU so that a window and a recording show the same pixels.

#ifndef SHOWCASE_CANVAS_HPP
#define SHOWCASE_CANVAS_HPP

#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

constexpr float pi = 3.14159265f;

struct Point {
    float x, y;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }

inline Point turned(Point a, float angle) {
    const float c = std::cos(angle), s = std::sin(angle);
    return {a.x * c - a.y * s, a.x * s + a.y * c};
}

struct Color {
    float r, g, b, a;

    Color faded(float alpha) const { return {r, g, b, a * alpha}; }
};

constexpr Color rgb(std::uint32_t hex) {
    return {float(hex >> 16) / 255, float(hex >> 8 & 255) / 255, float(hex & 255) / 255, 1};
}

namespace palette {
constexpr Color backdrop = rgb(0x0b0e1a), panel = rgb(0x151a2d), raised = rgb(0x222945), muted = rgb(0x8590b5),
                ink = rgb(0xf1f3fb), cyan = rgb(0x5ad1e6), gold = rgb(0xffc857), rose = rgb(0xff6b8b),
                violet = rgb(0xa78bfa);
}

struct Segment {
    Point from, to;
};

/// The strokes of a line of capitals that is `height` tall and centred on the origin.
std::vector<Segment> strokes_of(std::string_view text, float height);

enum class Align { Left, Centre, Right };

class Canvas {
public:
    static constexpr int width = 1088, height = 500;

    /// Pixels, as 0xRRGGBB, row by row.
    const std::uint32_t *pixels() const { return pixels_.data(); }

    void clear(Color color);
    /// Makes coordinates relative to this rectangle, and clips to it.
    void view(Point corner, Point size);
    /// Clips shapes and text to these rows of the view as well.
    void clip_rows(float top, float bottom);

    void box(Point centre, Point size, float radius, Color color, float angle = 0);
    void disc(Point centre, float radius, Color color) { box(centre, {2 * radius, 2 * radius}, radius, color); }
    void line(Point from, Point to, float thickness, Color color);
    /// `at` is level with the middle of the letters.
    void text(std::string_view text, Point at, float size, Color color, Align align = Align::Centre, float angle = 0);
    /// Adds to one pixel, as light does.
    void shine(int x, int y, Color color);

private:
    template <class Distance>
    void fill(Point low, Point high, Color color, Distance distance);

    std::vector<std::uint32_t> pixels_ = std::vector<std::uint32_t>(width * height);
    Point corner_{0, 0}, size_{width, height};
    float top_ = 0, bottom_ = height;
};

#endif
