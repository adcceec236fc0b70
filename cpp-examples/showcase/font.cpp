// A stroke font, so that the showcase needs no files.

#include "canvas.hpp"

/// Polylines, separated by spaces, of points written as two digits: x from 0 to 5, and y from 0 down to 8.
static std::string_view glyph(char letter) {
    static constexpr std::string_view letters[] = {"080110405158 0555",
                                                   "0008 004051534404 4455574808",
                                                   "5140100107184857",
                                                   "00305256380800",
                                                   "50000858 0444",
                                                   "500008 0444",
                                                   "51401001071848575434",
                                                   "0008 5058 0454",
                                                   "1040 1848 2028",
                                                   "505748180706",
                                                   "0008 501404 1458",
                                                   "000858",
                                                   "0800245058",
                                                   "08005850",
                                                   "104051574818070110",
                                                   "08004051544505",
                                                   "104051574818070110 3658",
                                                   "08004051534404 2458",
                                                   "514010010314445557481807",
                                                   "0050 2028",
                                                   "000718485750",
                                                   "002850",
                                                   "0018244850",
                                                   "0058 5008",
                                                   "002450 2428",
                                                   "00500858"};
    static constexpr std::string_view digits[] = {
        "104051574818070110",          "123038",   "0110405153070858",
        "01104051534424 445557481807", "48400656", "500003435457481807",
        "40100107184857554404",        "005028",   "104051534414030110 1405071848575544",
        "18485751401001031454"};
    if (letter >= 'A' && letter <= 'Z') return letters[letter - 'A'];
    if (letter >= '0' && letter <= '9') return digits[letter - '0'];
    return letter == '.' ? "2828" : letter == ',' ? "2719" : "";
}

std::vector<Segment> strokes_of(std::string_view text, float height) {
    constexpr float advance = 7.5f;
    const float unit = height / 8;
    float left = -(advance * float(text.size() - 1) + 5) / 2;
    std::vector<Segment> strokes;
    for (const char letter : text) {
        const std::string_view path = glyph(letter);
        const auto point = [&](std::size_t at) {
            // Column 2 is the middle, which a grid of six lacks.
            const float x = path[at] == '2' ? 2.5f : float(path[at] - '0');
            return Point{left + x, float(path[at + 1] - '0') - 4} * unit;
        };
        for (std::size_t at = 0; at + 3 < path.size(); at += 2) {
            if (path[at + 2] == ' ')
                ++at;
            else
                strokes.push_back({point(at), point(at + 2)});
        }
        left += advance;
    }
    return strokes;
}
