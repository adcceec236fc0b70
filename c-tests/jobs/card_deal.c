/* Cards leave the deck 0.06 apart, each flying to its place in the hand along an arc at even speed. */

#include "../fixture.h"

enum { CARDS = 7, FRAMES_PER_SECOND = 100, FRAMES = 71 };

static float cards[CARDS][2];

static float place_in_hand(uint32_t card) { return 300 + 40 * (float)card; }

static TweenId deal(uint32_t count) {
    TweenId flights[CARDS] = {0};
    memset(cards, 0, sizeof cards);
    for (uint32_t card = 0; card < count; card++) {
        flights[card] = tween_to_floats(manager, cards[card], 2, FLOATS(place_in_hand(card), 0), 0.35);
        OK(tween_add_waypoints(flights[card], FLOATS(100, 80), 1));
        OK(tween_set_path(flights[card], TWEEN_PATH_CATMULL_ROM | TWEEN_PATH_EVEN_SPEED));
        OK(tween_set_owner(flights[card], card + 1));
    }
    return watch_finish(tween_timeline_stagger(manager, flights, count, 0.06, TWEEN_STAGGER_FROM_START, 0), "wait");
}

static void check_deal(int destroys_a_card) {
    const uint32_t doomed = 2;
    deal(CARDS);
    for (int frame = 1; frame <= FRAMES; frame++) {
        CHECK_EVENTS("");
        step(1.0f / FRAMES_PER_SECOND);
        if (destroys_a_card && frame == 30) OK(tween_manager_kill_owner(manager, doomed + 1));
    }
    CHECK_EVENTS("wait:completed");
    step(1);
    CHECK_EVENTS("");
    for (uint32_t card = 0; card < CARDS; card++)
        CHECK_INT(cards[card][0] == place_in_hand(card) && cards[card][1] == 0, !destroys_a_card || card != doomed);
}

static void the_deal_ends_on_time(void) { check_deal(0); }

static void the_deal_ends_on_time_without_a_card_destroyed_in_flight(void) { check_deal(1); }

static void a_card_flies_at_even_speed(void) {
    double first_stride = 0;
    deal(1);
    for (int frame = 0; frame < 35; frame++) {
        double x = cards[0][0], y = cards[0][1];
        step(1.0f / FRAMES_PER_SECOND);
        double stride = hypot(cards[0][0] - x, cards[0][1] - y);
        if (frame == 0) first_stride = stride;
        CHECK_WITHIN(stride / first_stride, 1, 0.02);
    }
}

static void a_deal_of_no_cards_completes(void) {
    deal(0);
    step(0);
    CHECK_EVENTS("wait:completed");
}

int main(void) {
    RUN(the_deal_ends_on_time);
    RUN(the_deal_ends_on_time_without_a_card_destroyed_in_flight);
    RUN(a_card_flies_at_even_speed);
    RUN(a_deal_of_no_cards_completes);
    return checks_failed();
}
