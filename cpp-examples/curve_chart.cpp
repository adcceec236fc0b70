// Easing without a manager: prints the chart of every curve, docs/images/curves.svg.

#include <cmath>
#include <cstdio>
#include <tween.hpp>

using tween::Ease;
using tween::Transition;

constexpr std::pair<const char *, Transition> families[] = {
    {"Linear", Transition::Linear},
    {"Sine", Transition::Sine},
    {"Quad", Transition::Quad},
    {"Cubic", Transition::Cubic},
    {"Quart", Transition::Quart},
    {"Quint", Transition::Quint},
    {"Circ", Transition::Circ},
    {"Expo", Transition::Expo},
    {"ExpoContinuous", Transition::ExpoContinuous},
    {"Back", Transition::Back},
    {"Bounce", Transition::Bounce},
    {"Spring", Transition::Spring},
    {"Elastic", Transition::Elastic},
    {"ElasticContinuous", Transition::ElasticContinuous},
};

constexpr struct {
    const char *name;
    Ease ease;
    const char *color;
} modes[] = {{"In", Ease::In, "#5ad1e6"},
             {"Out", Ease::Out, "#ffc857"},
             {"InOut", Ease::InOut, "#ff6b8b"},
             {"OutIn", Ease::OutIn, "#a78bfa"}};

constexpr int columns = 7, width = 96, height = 52, column_step = 116, row_step = 84, block_step = 4 * row_step + 40;

static void plot(Transition transition, Ease ease, const char *color, int left, int top) {
    std::printf("<rect x='%d' y='%d' width='%d' height='%d' fill='#1c2136'/>", left, top, width, height);
    // Tenths of a pixel, as steps from the point before, keep the file small.
    std::printf("<path stroke='%s' transform='translate(%d %d)scale(.1)' d='m0 0", color, left, top + height);
    long last = 0;
    for (int x = 1; x <= width; ++x) {
        const long y = std::lround(-10.0 * height * tween::easing::evaluate(transition, ease, float(x) / width));
        std::printf(" 10 %ld", y - std::exchange(last, y));
    }
    std::puts("'/>");
}

int main() {
    std::printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>\n"
                "<style>path{fill:none;stroke-width:18;stroke-linejoin:round;stroke-linecap:round}</style>\n"
                "<rect width='100%%' height='100%%' rx='10' fill='#0f1220'/>\n",
                68 + columns * column_step, 2 * block_step + 12);
    int index = 0;
    for (const auto &[name, transition] : families) {
        const int left = 68 + index % columns * column_step;
        int top = 52 + index / columns * block_step;
        std::printf("<text x='%d' y='%d' fill='#e8ebf7' text-anchor='middle'>%s</text>\n", left + width / 2, top - 24,
                    name);
        for (const auto &mode : modes) {
            if (index % columns == 0)
                std::printf("<text x='16' y='%d' fill='%s'>%s</text>\n", top + height / 2 + 4, mode.color, mode.name);
            plot(transition, mode.ease, mode.color, left, top);
            top += row_step;
        }
        ++index;
    }
    std::puts("</svg>");
}
