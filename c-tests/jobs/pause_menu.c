/* A menu slides in on the wall clock while the world slows to a stop. */

#include "../fixture.h"

static void play(double seconds) {
    for (long frame = lround(seconds * 100); frame > 0; frame--) step(0.01);
}

/* Walks one unit in each second of its clock. */
static void walk(float *position, TweenClock clock) { OK(tween_set_clock(to(position, 100, 100), clock)); }

static TweenId open_menu(float *panel) {
    TweenId menu = tween_timeline_create_with(manager, TWEEN_FLAG_PARALLEL | TWEEN_FLAG_KEEP);
    OK(tween_timeline_append(menu, tween_to(manager, SCALE_OF(TWEEN_CLOCK_SIMULATION), DOUBLES(0), 0.25, 0)));
    OK(tween_timeline_append(menu, to(panel, 400, 0.25)));
    OK(tween_set_clock(menu, TWEEN_CLOCK_WALL));
    return menu;
}

static void the_world_holds_still_behind_the_menu(void) {
    float hero = 0, panel = 0;
    walk(&hero, TWEEN_CLOCK_SIMULATION);
    open_menu(&panel);
    play(0.25);
    CHECK_EXACT(panel, 400);
    CHECK_WITHIN(hero, 0.125, 0.01);
    const float stopped_at = hero;
    play(5);
    CHECK_EXACT(hero, stopped_at);
}

static void closing_takes_as_long_as_it_had_been_opening(void) {
    float panel = 0;
    double scale;
    TweenId menu = open_menu(&panel);
    play(0.1);
    OK(tween_reverse(menu));
    play(0.09);
    CHECK(tween_is_running(menu));
    play(0.01);
    OK(tween_clock_get_scale(manager, TWEEN_CLOCK_SIMULATION, &scale));
    CHECK(!tween_is_running(menu) && panel == 0 && scale == 1);
}

static void a_stall_does_not_throw_the_world_forward(void) {
    float hero = 0;
    walk(&hero, TWEEN_CLOCK_SIMULATION);
    OK(tween_clock_set_max_step(manager, TWEEN_CLOCK_SIMULATION, 0.05));
    step(30);
    CHECK_NEAR(hero, 0.05);
}

static void a_hit_stop_runs_inside_slow_motion(void) {
    float hero = 0, enemy = 0;
    TweenClock enemy_clock = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    walk(&hero, TWEEN_CLOCK_SIMULATION);
    walk(&enemy, enemy_clock);
    OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 0.5));

    OK(tween_clock_set_scale(manager, enemy_clock, 0));
    OK(tween_set_delay(tween_assign(manager, SCALE_OF(enemy_clock), DOUBLES(1), 0), 0.1));
    play(0.2);
    CHECK_EXACT(enemy, 0);
    play(0.8);
    CHECK_NEAR(hero, 0.5);
    CHECK_NEAR(enemy, 0.4);
}

int main(void) {
    RUN(the_world_holds_still_behind_the_menu);
    RUN(closing_takes_as_long_as_it_had_been_opening);
    RUN(a_stall_does_not_throw_the_world_forward);
    RUN(a_hit_stop_runs_inside_slow_motion);
    return checks_failed();
}
