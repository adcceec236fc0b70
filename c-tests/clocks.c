/* The built-in clocks, roots on no clock, and clocks that the host creates. */

#include "fixture.h"

/* Makes `*elapsed` show the time that passes on a clock. */
static TweenId stopwatch(float *elapsed, TweenClock clock) {
    TweenId id = tween_from_to(manager, FLOAT(elapsed), FLOATS(0), FLOATS(64), 64, 0);
    *elapsed = 0;
    OK(tween_set_clock(id, clock));
    return id;
}

static TweenClock scaled_clock(TweenClock parent, double scale) {
    TweenClock clock = tween_clock_create(manager, parent);
    OK(tween_clock_set_scale(manager, clock, scale));
    return clock;
}

static void the_time_scale_and_the_deltas_are_each_clocks_own(void) {
    float simulation, wall;
    stopwatch(&simulation, TWEEN_CLOCK_SIMULATION);
    stopwatch(&wall, TWEEN_CLOCK_WALL);
    OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 0.25));
    step(4);
    CHECK(simulation == 1 && wall == 4);
    OK(tween_manager_update_clocks(manager, 8, 1));
    CHECK(simulation == 3 && wall == 5);
    OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, -1));
    step(1);
    CHECK(simulation == 2 && wall == 6);
    REFUSED(tween_clock_set_scale(manager, TWEEN_CLOCK_WALL, 2), TWEEN_ERROR_UNSUPPORTED, "wall");
}

static void pausing_the_manager_stops_both_clocks_but_not_the_host(void) {
    float simulation, wall, manual;
    TweenId sought = stopwatch(&simulation, TWEEN_CLOCK_SIMULATION), advanced = stopwatch(&manual, TWEEN_CLOCK_NONE);
    stopwatch(&wall, TWEEN_CLOCK_WALL);
    OK(tween_manager_set_paused(manager, 1));
    step(1);
    CHECK(simulation == 0 && wall == 0);
    OK(tween_seek(sought, 2, 0));
    OK(tween_advance(advanced, 3));
    OK(tween_manager_set_paused(manager, 0));
    step(1);
    CHECK(simulation == 3 && wall == 1 && manual == 3);
}

static void a_root_on_no_clock_moves_only_when_advanced(void) {
    float manual, other;
    TweenId id = watch(stopwatch(&manual, TWEEN_CLOCK_NONE), "a", TWEEN_EVENT_BEGIN | TWEEN_EVENT_COMPLETE);
    stopwatch(&other, TWEEN_CLOCK_NONE);
    step(5);
    CHECK_EVENTS("");
    OK(tween_advance(id, 2));
    OK(tween_advance(id, -0.5));
    CHECK(manual == 1.5 && other == 0);
    OK(tween_advance(id, 100));
    CHECK_EVENTS("a:BEGIN a:COMPLETE");
    REFUSED(tween_advance(tween_mark(manager, 0), 1), TWEEN_ERROR_UNSUPPORTED, "TWEEN_CLOCK_NONE");
}

static void a_root_takes_its_children_to_another_clock_in_flight(void) {
    float elapsed;
    TweenId timeline = SEQUENCE(stopwatch(&elapsed, TWEEN_CLOCK_SIMULATION));
    OK(tween_manager_update_clocks(manager, 1, 10));
    OK(tween_set_clock(timeline, TWEEN_CLOCK_WALL));
    OK(tween_manager_update_clocks(manager, 1, 10));
    CHECK_NEAR(elapsed, 11);
}

static void nested_clocks_multiply_their_scales_and_inherit_a_pause(void) {
    float outer_time, inner_time;
    double scale;
    TweenClock outer = scaled_clock(TWEEN_CLOCK_SIMULATION, 0.5), inner = scaled_clock(outer, 3);
    stopwatch(&outer_time, outer);
    stopwatch(&inner_time, inner);
    OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 2));
    step(1);
    CHECK(outer_time == 1 && inner_time == 3);
    OK(tween_clock_get_scale(manager, outer, &scale));
    CHECK_EXACT(scale, 0.5);

    OK(tween_clock_set_paused(manager, outer, 1));
    inner_time = -1;
    step(1);
    CHECK(outer_time == 1 && inner_time == -1);
    OK(tween_clock_set_paused(manager, outer, 0));
    step(1);
    CHECK(outer_time == 2 && inner_time == 6);
}

static void a_cap_limits_the_step_either_way_before_the_scale(void) {
    float elapsed;
    TweenClock clock = scaled_clock(TWEEN_CLOCK_WALL, 2);
    stopwatch(&elapsed, clock);
    OK(tween_clock_set_max_step(manager, clock, 1));
    step(30);
    step(0.25);
    CHECK_NEAR(elapsed, 2.5);
    step(-30);
    CHECK_NEAR(elapsed, 0.5);
    OK(tween_clock_set_max_step(manager, clock, 0));
    step(30);
    CHECK_NEAR(elapsed, 60.5);
}

static void a_scale_is_a_target(void) {
    float elapsed;
    double scale;
    TweenClock clock = scaled_clock(TWEEN_CLOCK_SIMULATION, 4);
    stopwatch(&elapsed, clock);
    tween_to(manager, SCALE_OF(clock), DOUBLES(0), 2, 0);
    step(1);
    OK(tween_clock_get_scale(manager, clock, &scale));
    CHECK_NEAR(scale, 2);
    /* A new scale counts from the next update on. */
    CHECK_NEAR(elapsed, 4);
    step(1);
    step(1);
    CHECK_NEAR(elapsed, 4 + 2);
}

static void a_killed_child_does_not_come_to_name_the_next_clock(void) {
    float x = 0;
    TweenClock clocks[100];
    for (uint32_t i = 0; i < COUNT(clocks); i++) clocks[i] = scaled_clock(TWEEN_CLOCK_SIMULATION, 1);
    TweenId child = tween_to(manager, SCALE_OF(clocks[COUNT(clocks) - 1]), DOUBLES(0), 9, 0);
    SEQUENCE(child, to(&x, 1, 1));
    step(1);
    for (uint32_t i = 0; i < COUNT(clocks); i++) OK(tween_clock_destroy(manager, clocks[i]));
    uint64_t before = checksum();
    for (int is_trimmed = 0; is_trimmed < 2; is_trimmed++) {
        TweenClock next = scaled_clock(TWEEN_CLOCK_SIMULATION, 1);
        TweenTarget target = {.size = sizeof target};
        OK(tween_get_target(child, &target));
        CHECK(target.kind == TWEEN_TARGET_CLOCK_SCALE && target.object == TWEEN_CLOCK_NONE);
        OK(tween_clock_destroy(manager, next));
        OK(tween_manager_trim(manager));
        CHECK(checksum() == before);
    }
}

static void destroying_a_clock_ends_what_hangs_on_it(void) {
    float elapsed[2];
    TweenClock outer = scaled_clock(TWEEN_CLOCK_SIMULATION, 1), inner = scaled_clock(outer, 1);
    watch_finish(stopwatch(&elapsed[0], inner), "a");
    watch_finish(tween_to(manager, SCALE_OF(inner), DOUBLES(0), 9, 0), "a");
    TweenId bystander = stopwatch(&elapsed[1], TWEEN_CLOCK_SIMULATION);
    step(1);
    OK(tween_clock_destroy(manager, outer));
    CHECK_EVENTS("a:owner_gone a:owner_gone");

    /* New clocks take the old ones' places, but not their handles. */
    scaled_clock(scaled_clock(TWEEN_CLOCK_SIMULATION, 1), 1);
    CHECK_STATUS(tween_clock_set_scale(manager, inner, 2), TWEEN_GONE);
    CHECK_STATUS(tween_set_clock(bystander, outer), TWEEN_GONE);
    CHECK_INT(tween_clock_create(manager, inner), 0);
    step(1);
    CHECK(elapsed[0] == 1 && elapsed[1] == 2);
}

static void the_built_in_clocks_stay(void) {
    REFUSED(tween_clock_destroy(manager, TWEEN_CLOCK_SIMULATION), TWEEN_ERROR_UNSUPPORTED, "clock");
    REFUSED_ZERO(tween_clock_create(manager, TWEEN_CLOCK_NONE), TWEEN_ERROR_UNSUPPORTED, "CLOCK_NONE");
}

static void a_clock_belongs_to_its_manager(void) {
    TweenManager other = tween_manager_create(NULL);
    TweenClock foreign = tween_clock_create(other, TWEEN_CLOCK_SIMULATION);
    scaled_clock(TWEEN_CLOCK_SIMULATION, 1);
    REFUSED(tween_set_clock(tween_mark(manager, 0), foreign), TWEEN_ERROR_OTHER_MANAGER, "manager");
    REFUSED(tween_clock_set_scale(manager, foreign, 2), TWEEN_ERROR_OTHER_MANAGER, "manager");
    OK(tween_manager_destroy(other));
}

static void note_scale_of(const TweenEvent *event, void *clock) {
    (void)event;
    double scale = 0;
    OK(tween_clock_get_scale(manager, *(TweenClock *)clock, &scale));
    note_number(scale);
}

static void a_tween_of_a_scale_starts_from_the_value_that_it_read_ahead(void) {
    TweenClock clock = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    TweenId id = tween_to(manager, SCALE_OF(clock), DOUBLES(2), 1, 0);
    OK(tween_apply_first_value(id));
    OK(tween_clock_set_scale(manager, clock, 5));
    OK(tween_add_callback(id, TWEEN_EVENT_START, note_scale_of, &clock, NULL));
    step(0.5);
    CHECK_EVENTS("1");
}

static void one_clock_is_updated_alone_with_those_under_it(void) {
    float x[4] = {0}, shaken = 0;
    TweenClock physics = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    const TweenClock clocks[] = {TWEEN_CLOCK_SIMULATION, TWEEN_CLOCK_WALL, physics,
                                 tween_clock_create(manager, physics)};
    TweenId ids[4];
    for (int i = 0; i < 4; i++) OK(tween_set_clock(ids[i] = to(&x[i], 8, 8), clocks[i]));
    tween_punch(manager, FLOAT(&shaken), FLOATS(1), 8, 0.3, 0);
    OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 2));
    OK(tween_clock_update(manager, physics, 1));
    CHECK(x[0] == 0 && x[1] == 0 && x[2] == 2 && x[3] == 2);
    OK(tween_set_delay(ids[0], 1)); /* It has not moved. */
    OK(tween_clock_update(manager, TWEEN_CLOCK_SIMULATION, 1));
    CHECK(x[0] == 1 && x[1] == 0 && x[2] == 4 && x[3] == 4 && shaken != 0);

    const float frozen = shaken;
    x[0] = -1;
    OK(tween_clock_update(manager, TWEEN_CLOCK_WALL, 1));
    CHECK(x[0] == -1 && x[1] == 1 && x[2] == 4 && shaken == frozen);
    OK(tween_clock_set_paused(manager, TWEEN_CLOCK_SIMULATION, 1));
    OK(tween_clock_update(manager, physics, 1));
    OK(tween_clock_set_paused(manager, TWEEN_CLOCK_SIMULATION, 0));
    step(1);
    CHECK(x[0] == 3 && x[1] == 2 && x[2] == 6 && x[3] == 6 && shaken != frozen);
    REFUSED(tween_clock_update(manager, TWEEN_CLOCK_NONE, 1), TWEEN_ERROR_UNSUPPORTED, "no clock");
    REFUSED(tween_clock_update(manager, physics, NAN), TWEEN_ERROR_NOT_FINITE, "dt");
}

int main(void) {
    RUN(the_time_scale_and_the_deltas_are_each_clocks_own);
    RUN(pausing_the_manager_stops_both_clocks_but_not_the_host);
    RUN(a_root_on_no_clock_moves_only_when_advanced);
    RUN(a_root_takes_its_children_to_another_clock_in_flight);
    RUN(nested_clocks_multiply_their_scales_and_inherit_a_pause);
    RUN(a_cap_limits_the_step_either_way_before_the_scale);
    RUN(a_scale_is_a_target);
    RUN(destroying_a_clock_ends_what_hangs_on_it);
    RUN(a_killed_child_does_not_come_to_name_the_next_clock);
    RUN(the_built_in_clocks_stay);
    RUN(a_clock_belongs_to_its_manager);
    RUN(a_tween_of_a_scale_starts_from_the_value_that_it_read_ahead);
    RUN(one_clock_is_updated_alone_with_those_under_it);
    return checks_failed();
}
