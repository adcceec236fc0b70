/* A match-3 cascade: a swap, then pops and falls for as long as the board has matches. The rules decide each wave when
 * the one before has landed, and one queue plays it all. */

#include "../fixture.h"

enum { ROWS = 9, RUN_LENGTH = 3 };

static const double SWAP = 0.15, POP = 0.11, FALL = 0.2;

typedef struct {
    char colour;
    float y, scale;
} Gem;

/* One column is enough to cascade. `column` has the gems that are left, from the bottom up. */
static Gem gems[ROWS], *column[ROWS];
static int height, waves;
static TweenId queue;

static int lowest_match(void) {
    for (int row = 0; row + RUN_LENGTH <= height; row++)
        if (column[row]->colour == column[row + 1]->colour && column[row]->colour == column[row + 2]->colour)
            return row;
    return -1;
}

static void move_to_rows(int first, int end, double duration) {
    tween_timeline_begin_group(queue, TWEEN_FLAG_PARALLEL);
    for (int row = first; row < end; row++) OK(tween_timeline_append(queue, to(&column[row]->y, (float)row, duration)));
    OK(tween_timeline_end_group(queue));
}

static void resolve(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    const int row = lowest_match();
    if (row < 0) {
        note("settled");
        return;
    }
    waves++;
    OK(tween_timeline_append(queue, to(&column[row]->scale, 0, POP)));
    for (int i = 1; i < RUN_LENGTH; i++) OK(tween_timeline_join(queue, to(&column[row + i]->scale, 0, POP)));
    height -= RUN_LENGTH;
    for (int i = row; i < height; i++) column[i] = column[i + RUN_LENGTH];
    move_to_rows(row, height, FALL);
}

static void set_up_and_swap(void) {
    for (int row = 0; row < ROWS; row++) *(column[row] = &gems[row]) = (Gem){"GBRRBRBYG"[row], (float)row, 1};
    height = ROWS, waves = 0;
    queue = tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE);
    OK(tween_add_callback(queue, TWEEN_EVENT_END, resolve, NULL, NULL));
    column[4] = &gems[5], column[5] = &gems[4];
    move_to_rows(4, 6, SWAP);
}

static void check_settled(void) {
    CHECK_EVENTS("settled");
    CHECK(waves == 2 && height == 3 && gems[0].y == 0 && gems[7].y == 1 && gems[8].y == 2);
    for (int i = 0; i < ROWS; i++) CHECK_EXACT(gems[i].scale, i == 0 || i > 6);
    CHECK(tween_timeline_get_children(queue, NULL, 0) == 0 && tween_is_running(queue));
}

static void it_settles_in_the_same_frame_as_its_steps_add_up_to(void) {
    const int rates[] = {1, 12, 30, 60, 100, 144};
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        set_up_and_swap();
        for (int left = (int)ceil((SWAP + 2 * (POP + FALL)) * rates[i] - 1e-9); left > 0; left--) {
            CHECK_EVENTS("");
            step(1.0f / (float)rates[i]);
        }
        check_settled();
    }
}

static void one_long_frame_lands_in_the_second_fall(void) {
    set_up_and_swap();
    step(SWAP + 2 * POP + 1.5 * FALL);
    CHECK_WITHIN(gems[8].y, 3.5, 1e-5);
}

static void an_impatient_player_skips_the_whole_cascade(void) {
    set_up_and_swap();
    step(0.2);
    OK(tween_complete(queue));
    check_settled();
}

int main(void) {
    RUN(it_settles_in_the_same_frame_as_its_steps_add_up_to);
    RUN(one_long_frame_lands_in_the_second_fall);
    RUN(an_impatient_player_skips_the_whole_cascade);
    return checks_failed();
}
