/* A list of 50 rows is dragged, flicked, caught in mid-glide and pulled past its end. It always rests on a row. */

#include "../fixture.h"

static const double ROW = 40, VIEW = 400, LAST = 50 * 40 - 400, DT = 1.0 / 60;

static struct {
    float shown;
    /* Where the hand has it, which may be past an end. */
    double dragged;
    TweenId glide;
} list;

static void grab(void) {
    tween_kill(list.glide);
    list.dragged = list.shown;
}

static void drag(double by) {
    list.dragged += by;
    list.shown = (float)tween_rubber_band(list.dragged, 0, LAST, VIEW / 2);
}

/* Returns where it will rest, so that the rows there can be loaded ahead. */
static double release(double speed) {
    const TweenInertia flick = {.size = sizeof flick,
                                .count = 1,
                                .position = DOUBLES(list.shown),
                                .velocity = &speed,
                                .friction = 2,
                                .minimum = DOUBLES(0),
                                .maximum = &LAST,
                                .grid = &ROW,
                                .rest_distance = 0.25};
    double rest;
    OK(tween_inertia_get_rest(&flick, &rest));
    list.glide = tween_inertia(manager, FLOAT(&list.shown), &flick, 0);
    return rest;
}

/* Returns the furthest that it gets. */
static double glide_to_rest(double speed) {
    double furthest = list.shown;
    while (tween_is_running(list.glide)) {
        const double before = list.shown;
        step(DT);
        /* It never jerks: in a frame its speed changes by no more than a spring's pull. */
        CHECK_WITHIN((list.shown - before) / DT, speed, 0.35 * fabs(speed) + 200);
        speed = (list.shown - before) / DT, furthest = fmax(furthest, list.shown);
    }
    return furthest;
}

static void a_flick_rests_on_the_row_that_was_foretold(void) {
    grab();
    drag(35);
    const double rest = release(1234);
    glide_to_rest(1234);
    CHECK(rest == 640 && list.shown == 640);
}

static void it_can_be_caught_and_thrown_against_its_end(void) {
    release(-900);
    step(0.3);
    const float caught = list.shown;
    grab();
    step(1);
    CHECK_EXACT(list.shown, caught);
    CHECK_EXACT(release(5000), LAST);
    CHECK(glide_to_rest(5000) > LAST + 20);
    CHECK_EXACT(list.shown, LAST);
}

static void pulled_past_its_end_it_resists_and_comes_back(void) {
    grab();
    drag(300);
    CHECK(list.shown > LAST + 50 && list.shown < LAST + 100);
    release(0);
    glide_to_rest(0);
    CHECK_EXACT(list.shown, LAST);
}

int main(void) {
    RUN(a_flick_rests_on_the_row_that_was_foretold);
    RUN(it_can_be_caught_and_thrown_against_its_end);
    RUN(pulled_past_its_end_it_resists_and_comes_back);
    return checks_failed();
}
