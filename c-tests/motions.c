/* The kinds of tween, and their timing: delays, repeats and speed. */

#include "fixture.h"

static void to_runs_from_the_reading(void) {
    float x = 10;
    TweenId id = to(&x, 20, 2);
    CHECK_EXACT(x, 10);
    step(0.5);
    CHECK_NEAR(x, 12.5);
    CHECK(tween_is_running(id));
    step(1.5);
    CHECK_EXACT(x, 20);
    CHECK(!tween_is_running(id));
}

static void from_runs_to_the_reading(void) {
    float x = 10;
    tween_from(manager, FLOAT(&x), FLOATS(50), 1, 0);
    CHECK_EXACT(x, 10);
    step(0.25);
    CHECK_NEAR(x, 40);
    step(1);
    CHECK_EXACT(x, 10);
}

static void from_to_ignores_the_reading(void) {
    float x = 99;
    tween_from_to(manager, FLOAT(&x), FLOATS(2), FLOATS(6), 1, 0);
    step(0);
    CHECK_EXACT(x, 2);
    step(0.5);
    CHECK_NEAR(x, 4);
}

static void by_adds_to_the_reading(void) {
    float x = 10;
    tween_by(manager, FLOAT(&x), FLOATS(-4), 1, 0);
    step(0.5);
    CHECK_NEAR(x, 8);
    step(0.5);
    CHECK_EXACT(x, 6);
}

static void assign_happens_on_the_first_update_even_of_no_time(void) {
    float x = 1;
    TweenId id = tween_assign(manager, FLOAT(&x), FLOATS(7), 0);
    CHECK_EXACT(x, 1);
    step(0);
    CHECK_EXACT(x, 7);
    CHECK(!tween_is_running(id));
}

static void every_count_of_components_moves_those_and_no_more(void) {
    for (uint32_t count = 1; count <= TWEEN_MAX_COMPONENTS; count++) {
        float cells[TWEEN_MAX_COMPONENTS + 2] = {0}, end[TWEEN_MAX_COMPONENTS];
        for (uint32_t i = 0; i < count; i++) end[i] = 4.0f * (float)(i + 1);
        tween_to_floats(manager, cells + 1, count, end, 1);
        memset(end, 0, sizeof end);
        step(0.25);
        for (uint32_t i = 0; i < COUNT(cells); i++) CHECK_NEAR(cells[i], i <= count ? i : 0);
        step(0.75);
        for (uint32_t i = 0; i < COUNT(cells); i++) CHECK_EXACT(cells[i], i <= count ? 4 * i : 0);
    }
}

static void the_target_is_read_after_the_delay_and_untouched_until_then(void) {
    float x = 0;
    OK(tween_set_delay(to(&x, 10, 1), 1));
    step(0.5);
    x = 6;
    step(0.25);
    CHECK_EXACT(x, 6);
    step(0.75);
    CHECK_NEAR(x, 8);
}

static void a_gap_leaves_the_target_to_the_host(void) {
    float x = 0;
    OK(tween_set_repeat(to(&x, 10, 1), 1, 1, TWEEN_REPEAT_RESTART));
    step(1.25);
    CHECK_EXACT(x, 10);
    x = -1;
    step(0.5);
    CHECK_EXACT(x, -1);
    step(0.5);
    CHECK_NEAR(x, 2.5);
}

static void a_yoyo_plays_its_curve_in_reverse_time(void) {
    float x = 0;
    TweenId id = to(&x, 16, 1);
    OK(tween_set_ease(id, TWEEN_FAMILY_QUAD, TWEEN_MODE_IN));
    OK(tween_set_repeat(id, 1, 0, TWEEN_REPEAT_YOYO));
    step(1.25);
    CHECK_NEAR(x, 9);
    step(0.75);
    CHECK_EXACT(x, 0);
}

static void an_incremental_repeat_goes_on_from_the_last_end(void) {
    float x = 1;
    TweenId id = kept(to(&x, 3, 1));
    OK(tween_set_repeat(id, 3, 0, TWEEN_REPEAT_INCREMENTAL));
    step(2.5);
    CHECK_NEAR(x, 6);
    step(5);
    CHECK_EXACT(x, 9);
    OK(tween_seek(id, 1.25, 0));
    CHECK_NEAR(x, 3.5);
}

static void forever_skips_unheard_iterations_arithmetically(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    OK(tween_set_repeat(id, TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO));
    step(1001.25);
    CHECK_NEAR(x, 6);
    step(4e11);
    CHECK(tween_is_running(id));
    CHECK(x >= 0 && x <= 8);
}

static void speed_scales_the_delay_and_the_gap_too(void) {
    float x = 0;
    TweenId id = to(&x, 10, 2);
    OK(tween_set_delay(id, 1));
    OK(tween_set_repeat(id, 1, 3, TWEEN_REPEAT_RESTART));
    OK(tween_set_speed(id, 2));
    step(1);
    CHECK_NEAR(x, 5);
    step(2.75);
    CHECK_NEAR(x, 7.5);
    step(0.25);
    CHECK(!tween_is_running(id));
}

static void the_tween_that_began_later_wins_until_it_ends(void) {
    float position[2] = {0, 0};
    TweenId late = tween_from_to(manager, FLOAT(&position[1]), FLOATS(100), FLOATS(200), 1, 0);
    OK(tween_set_delay(late, 1));
    tween_to_floats(manager, position, 2, FLOATS(4, 4), 4);
    step(1.5);
    CHECK_NEAR(position[0], 1.5);
    CHECK_NEAR(position[1], 150);
    step(1);
    CHECK_NEAR(position[1], 2.5);
}

static void play_bounce(float values[30]) {
    float x = 0;
    OK(tween_set_ease(to(&x, 100, 0.5), TWEEN_FAMILY_BOUNCE, TWEEN_MODE_OUT));
    for (int frame = 0; frame < 30; frame++) {
        step(1.0f / 60);
        values[frame] = x;
    }
    CHECK_EXACT(x, 100);
}

static void a_manager_a_year_old_behaves_like_a_new_one(void) {
    float young[30], old[30], idle = 0;
    OK(tween_set_repeat(to(&idle, 1, 1), TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO));
    play_bounce(young);
    for (int day = 0; day < 365; day++) step(86400.1);
    play_bounce(old);
    for (int frame = 0; frame < 30; frame++) CHECK_EXACT(old[frame], young[frame]);
    OK(tween_manager_kill_all(manager));
}

int main(void) {
    RUN(to_runs_from_the_reading);
    RUN(from_runs_to_the_reading);
    RUN(from_to_ignores_the_reading);
    RUN(by_adds_to_the_reading);
    RUN(assign_happens_on_the_first_update_even_of_no_time);
    RUN(every_count_of_components_moves_those_and_no_more);
    RUN(the_target_is_read_after_the_delay_and_untouched_until_then);
    RUN(a_gap_leaves_the_target_to_the_host);
    RUN(a_yoyo_plays_its_curve_in_reverse_time);
    RUN(an_incremental_repeat_goes_on_from_the_last_end);
    RUN(forever_skips_unheard_iterations_arithmetically);
    RUN(speed_scales_the_delay_and_the_gap_too);
    RUN(the_tween_that_began_later_wins_until_it_ends);
    RUN(a_manager_a_year_old_behaves_like_a_new_one);
    return checks_failed();
}
