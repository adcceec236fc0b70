// A hand of cards: one chain for each, staggered. A press deals or gathers.

#include "panel.hpp"

namespace {

using tween::Ease;
using tween::Transition;

constexpr const char *ranks[] = {"8", "9", "10", "J", "Q", "K", "A"};
constexpr int card_count = 7;

struct Card {
    Point at;
    float angle = 0;
    /// From -1, face down, to 1.
    float face = -1;
};

Point deck_place(int index) { return Point{268, 66} + Point{-0.6f, -0.9f} * float(card_count - index); }

void draw_heart(Canvas &canvas, Point at, float size, float angle) {
    for (const float side : {-1.f, 1.f})
        canvas.disc(at + turned({side * 0.354f * size, -0.354f * size}, angle), size / 2, palette::rose);
    canvas.box(at, {size, size}, 0.5f, palette::rose, angle + pi / 4);
}

void draw_card(Canvas &canvas, const Card &card, const char *rank) {
    const float width = std::abs(card.face);
    const auto on_card = [&](float x, float y) { return card.at + turned({x * width, y}, card.angle); };
    canvas.box(card.at + Point{-1, 1}, {48 * width + 2, 70}, 7, palette::backdrop.faded(0.45f), card.angle);
    canvas.box(card.at, {48 * width, 68}, 6, palette::ink, card.angle);
    if (card.face < 0) {
        canvas.box(card.at, {42 * width, 62}, 4, rgb(0x6750c8), card.angle);
        canvas.box(card.at, Point{18, 18} * width, 2, palette::violet, card.angle + pi / 4);
    } else if (width > 0.4f) {
        canvas.text(rank, on_card(-13, -23), 10 * width, rgb(0xd9365e), Align::Centre, card.angle);
        draw_heart(canvas, on_card(0, 6), 15 * width, card.angle);
    }
}

class Cards : public Panel {
public:
    explicit Cards(tween::Manager &manager) : Panel(manager) {
        for (int index = 0; index < card_count; ++index) cards_[index].at = deck_place(index);
        autopilot = tweens.create().set_loops(0).call([this] { deal(); }).interval(period - 1.3);
        autopilot.call([this] { gather(); }).interval(1.3);
    }

    void press(Point) override { dealt_ ? gather() : deal(); }

    void draw(Canvas &canvas) override {
        // The deck's top card is dealt first, and ends at the bottom of the hand.
        const auto in_deck = [&](int index) { return cards_[index].at.x == deck_place(index).x; };
        draw_card(canvas, {deck_place(card_count)}, "");
        for (int index = card_count - 1; index >= 0; --index)
            if (in_deck(index)) draw_card(canvas, cards_[index], ranks[index]);
        for (int index = 0; index < card_count; ++index)
            if (!in_deck(index)) draw_card(canvas, cards_[index], ranks[index]);
    }

private:
    void deal() {
        std::vector<tween::Chain> flights, hops;
        for (int index = 0; index < card_count; ++index) {
            Card &card = cards_[index];
            const float angle = float(index - 3) * 0.15f;
            const Point place = Point{140, 308} + turned({0, -188}, angle);
            const Point apex{(place.x + 268) / 2, 56};
            const auto arc = tweens.to(card.at, place, 0.6).via({apex}).path(tween::Path::EvenSpeed);
            // clang-format off
            flights.push_back(tweens.create()
                .add(arc).ease(Transition::Cubic, Ease::Out)
                .parallel().from_to(card.angle, pi, angle, 0.6).ease(Transition::Cubic, Ease::Out)
                .interval(0.5)
                .to(card.face, 1, 0.3));
            hops.push_back(tweens.create()
                .by(card.at, turned({0, -20}, angle), 0.2).ease(Transition::Quad, Ease::Out)
                .to(card.at, place, 0.6).ease(Transition::Bounce, Ease::Out));
            // clang-format on
        }
        motion_ = tweens.create().add(tweens.stagger(flights, 0.13)).add(tweens.stagger(hops, 0.08)).delay(0.4);
        dealt_ = true;
    }

    void gather() {
        std::vector<tween::Chain> flights;
        for (int index = 0; index < card_count; ++index) {
            Card &card = cards_[index];
            const tween::Chain flight = tweens.create().begin_parallel().to(card.face, -1, 0.25).to(card.angle, 0, 0.5);
            flights.push_back(flight.to(card.at, deck_place(index), 0.5).ease(Transition::Cubic, Ease::InOut).end());
        }
        motion_ = tweens.stagger(flights, 0.07, tween::Stagger::FromEnd);
        dealt_ = false;
    }

    Card cards_[card_count];
    bool dealt_ = false;
    tween::Scoped<> motion_;
};

} // namespace

std::unique_ptr<Panel> make_cards(tween::Manager &tweens) { return std::make_unique<Cards>(tweens); }
