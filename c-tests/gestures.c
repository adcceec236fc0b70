/* Motion that starts from the hand: velocities, inertia, rubber bands, and the limits of springs. */

#include "fixture.h"

#define INERTIA(...) (&(TweenInertia){.size = sizeof(TweenInertia), __VA_ARGS__})
#define FLICK(from, speed, ...) INERTIA(.count = 1, .position = DOUBLES(from), .velocity = DOUBLES(speed), __VA_ARGS__)

static TweenId spring(float *x, float goal, double duration, double bounce) {
    TweenId id = to(x, goal, 0);
    OK(tween_set_spring(id, duration, bounce));
    return id;
}

/* A critically damped spring of period 0.5. */
static double critical(double displacement, double rate, double time) {
    return (displacement + (rate + 4 * PI * displacement) * time) * exp(-4 * PI * time);
}

static void a_released_card_springs_home_from_its_velocity_in_each_run(void) {
    float x = 100;
    TweenId id = kept(spring(&x, 0, 0.5, 0));
    OK(tween_set_speed(id, 2));
    OK(tween_set_velocity(id, DOUBLES(2000)));
    for (int run = 0; run < 2; run++) {
        step(0);
        CHECK_WITHIN(velocity(id), 2000, 0.1);
        for (int frame = 1; frame < 20; frame++) {
            step(1.0 / 120);
            CHECK_WITHIN(x, critical(100, 1000, frame / 60.0), 0.01);
        }
        step(9);
        CHECK_EXACT(x, 0);
        OK(tween_restart(id));
    }
}

static void a_velocity_kicks_a_spring_that_runs_or_has_settled(void) {
    float x = 0;
    TweenId id = kept(spring(&x, 50, 0.5, 0));
    for (int has_settled = 0; has_settled < 2; has_settled++) {
        step(has_settled ? 9 : 0.1);
        const float before = x;
        OK(tween_set_velocity(id, DOUBLES(-700)));
        CHECK_WITHIN(velocity(id), -700, 0.1);
        step(0.1);
        CHECK_WITHIN(x, 50 + critical(before - 50, -700, 0.1), 0.01);
    }
    REFUSED(tween_set_velocity(id, DOUBLES(NAN)), TWEEN_ERROR_NOT_FINITE, "velocity");
    REFUSED(tween_set_velocity(id, NULL), TWEEN_ERROR_NULL, "velocity");
    REFUSED(tween_set_velocity(to(&x, 1, 1), DOUBLES(1)), TWEEN_ERROR_UNSUPPORTED, "only a spring");
}

static void a_colours_velocity_is_in_its_channels(void) {
    float color[3] = {.3f, .5f, .7f};
    double rates[3];
    TweenId id = tween_to(manager, MEMORY(TWEEN_TYPE_COLOR, 3, color), FLOATS(.6f, .4f, .2f), 0, 0);
    OK(tween_set_color_mode(id, TWEEN_COLOR_OKLAB));
    OK(tween_set_spring(id, 0.5, 0.2));
    OK(tween_set_velocity(id, DOUBLES(1, 0, -2)));
    step(0);
    OK(tween_get_velocity(id, rates));
    for (int i = 0; i < 3; i++) CHECK_WITHIN(rates[i], DOUBLES(1, 0, -2)[i], 1e-3);
}

static void a_spring_that_was_dragged_and_invalidated_sets_off_from_there(void) {
    float x = 0;
    TweenId id = kept(spring(&x, 100, 0.5, 0));
    const float goals[] = {120, 120, 0};
    for (int drag = 0; drag < 3; drag++) {
        /* The last drag catches it on its way. */
        step(drag < 2 ? 9 : 0.1);
        if (drag == 2) OK(tween_pause(id));
        x = 400;
        OK(tween_invalidate(id));
        if (drag == 1) OK(tween_set_velocity(id, DOUBLES(300)));
        OK(tween_retarget(id, &goals[drag]));
        OK(tween_resume(id));
        CHECK_EXACT(x, 400);
        step(0.05);
        CHECK_WITHIN(x, goals[drag] + critical(400 - goals[drag], drag == 1 ? 300 : 0, 0.05), 0.01);
    }
}

static void a_rest_distance_ends_a_spring_when_it_looks_still(void) {
    const float ways[] = {0, 10, 1000};
    double durations[3];
    for (int i = 0; i < 3; i++) {
        float x = 0, free = 0;
        TweenId id = kept(to(&x, ways[i], 0));
        OK(tween_set_spring_physics(id, 280, 60));
        OK(tween_set_spring_limits(id, 0.5, 0));
        OK(tween_set_spring_physics(to(&free, ways[i], 0), 280, 60));
        do {
            step(1.0 / 256);
            CHECK_WITHIN(x, free, 0.5);
        } while (tween_is_running(id));
        CHECK(x == ways[i] && (i == 0 || ways[i] - free > 0.3));
        durations[i] = info(id).duration;
        OK(tween_manager_kill_all(manager));
    }
    CHECK(durations[0] == 0 && durations[1] < 0.65 && durations[2] > 1.4);

    float x = 0;
    TweenId open = spring(&x, 1, 1, 0), known = tween_by(manager, FLOAT(&x), FLOATS(0.1f), 0, 0);
    OK(tween_set_spring(known, 1, 0));
    OK(tween_set_spring_limits(known, 0.5, 0));
    OK(tween_set_spring_limits(open, 0.5, 0));
    REFUSED(tween_timeline_append(tween_timeline_create(manager), open), TWEEN_ERROR_UNSUPPORTED, "rest distance");
    CHECK_EXACT(info(SEQUENCE(known)).duration, 0);
    REFUSED(tween_set_spring_limits(to(&x, 1, 1), 1, 0), TWEEN_ERROR_UNSUPPORTED, "only a spring");
    REFUSED(tween_set_spring_limits(open, -1, 0), TWEEN_ERROR_RANGE, "rest distance");
}

static void a_spring_without_overshoot_never_passes_its_goal(void) {
    const double bounces[] = {-0.5, 0, 0.6};
    for (int i = 0; i < 12; i++) {
        float x = 0, goal = 1000;
        TweenId id = spring(&x, goal, 0.5, bounces[i % 3]);
        OK(tween_set_spring_limits(id, 0, TWEEN_SPRING_NO_OVERSHOOT));
        TweenId root = i % 4 < 2 ? id : SEQUENCE(id);
        while (tween_is_running(root)) {
            const float before = x;
            if (i % 2 && x > 200 && goal == 1000) OK(tween_retarget(id, (goal = 320, &goal)));
            step(1.0 / 240);
            CHECK(before <= x && x <= goal);
        }
        CHECK_EXACT(x, i % 2 ? 320 : 1000);
    }
}

static void a_spring_can_be_written_as_an_ease(void) {
    float x = 0, y = 0;
    double halfway;
    TweenId written = to(&x, 1, 99), called = spring(&y, 1, 0.4, 0.3);
    OK(tween_set_ease_text(written, " Spring( 0.4, .3 )"));
    CHECK_EXACT(info(written).duration, info(called).duration);
    OK(tween_curve_evaluate(CURVE(.kind = TWEEN_CURVE_TEXT, .text = "spring(0.4, 0.3)"), 0.25, &halfway));
    step(info(called).duration / 4);
    CHECK_EXACT(x, y);
    CHECK_NEAR(x, halfway);
    REFUSED(tween_set_ease_text(to(&x, 1, 1), "spring(1, 2)"), TWEEN_ERROR_RANGE, "bounce");
    REFUSED(tween_set_ease_text(to(&x, 1, 1), "spring(1, 100, 10, 0)"), TWEEN_ERROR_SYNTAX, "a duration");
}

static double rest_of(const TweenInertia *inertia) {
    double rest = NAN;
    OK(tween_inertia_get_rest(inertia, &rest));
    return rest;
}

static void inertia_slows_down_by_friction_at_any_frame_rate(void) {
    const TweenInertia *flick = FLICK(10, 800, .friction = 2);
    CHECK_EXACT(rest_of(flick), 410);
    for (int hz = 4; hz <= 256; hz *= 8) {
        float x = 0;
        TweenId id = tween_inertia(manager, FLOAT(&x), flick, 0);
        for (int frame = 1; frame <= 2 * hz; frame++) {
            step(1.0 / hz);
            CHECK_NEAR(x, 410 - 400 * exp(-2.0 * frame / hz));
            CHECK_WITHIN(velocity(id), 800 * exp(-2.0 * frame / hz), 1e-3);
        }
        step(9);
        CHECK(x == 410 && !tween_is_running(id));
    }
}

static void at_a_bound_a_spring_takes_over_at_the_same_velocity_on_that_axis_alone(void) {
    double position[2];
    TweenId id = tween_inertia(manager, MEMORY(TWEEN_TYPE_F64, 2, position),
                               INERTIA(.count = 2, .position = DOUBLES(0, 0), .velocity = DOUBLES(800, -100),
                                       .friction = 2, .maximum = DOUBLES(300, INFINITY), .spring_duration = 0.5),
                               0);
    const double arrival = log(4) / 2;
    step(arrival);
    CHECK_NEAR(position[0], 300);
    double rates[2];
    OK(tween_get_velocity(id, rates));
    CHECK_WITHIN(rates[0], 200, 0.01);
    step(0.1);
    CHECK_NEAR(position[0], 300 + critical(0, 200, 0.1));
    CHECK_NEAR(position[1], -50 + 50 * exp(-2 * (arrival + 0.1)));
    step(9);
    CHECK(position[0] == 300 && position[1] == -50);
}

static void a_release_outside_the_bounds_springs_back(void) {
    float x;
    tween_inertia(manager, FLOAT(&x), FLICK(-40, -100, .friction = 2, .minimum = DOUBLES(0)), 0);
    step(0.1);
    CHECK_NEAR(x, critical(-40, -100, 0.1));
}

static void inertia_snaps_to_a_grid_or_to_the_nearest_point(void) {
    CHECK_EXACT(rest_of(FLICK(0, 830, .friction = 2, .grid = DOUBLES(100))), 400);
    CHECK_EXACT(rest_of(FLICK(0, 830, .friction = 2, .grid = DOUBLES(100), .minimum = DOUBLES(-70))), 430);
    CHECK_EXACT(rest_of(FLICK(0, 830, .friction = 2, .grid = DOUBLES(100), .maximum = DOUBLES(250))), 250);
    CHECK_EXACT(rest_of(FLICK(0, 830, .friction = 2, .minimum = DOUBLES(0), .maximum = DOUBLES(-120))), 0);
    const TweenInertia *flick = INERTIA(.count = 2, .position = DOUBLES(0, 0), .velocity = DOUBLES(200, 200),
                                        .friction = 2, .points = DOUBLES(100, 0, 130, 80, 0, 100), .point_count = 3);
    int32_t cell[2];
    double rest[2], rates[2];
    OK(tween_inertia_get_rest(flick, rest));
    TweenId id = tween_inertia(manager, MEMORY(TWEEN_TYPE_I32, 2, cell), flick, 0);
    step(0);
    OK(tween_get_velocity(id, rates));
    CHECK(fabs(rates[0] - 200) < 0.01 && fabs(rates[1] - 200) < 0.01);
    step(9);
    CHECK(rest[0] == 130 && rest[1] == 80 && cell[0] == 130 && cell[1] == 80);
}

static void a_spring_that_replaces_inertia_takes_its_velocity(void) {
    float x;
    tween_inertia(manager, FLOAT(&x), FLICK(0, 800, .friction = 2), 0);
    step(0.5);
    TweenId home = spring(&x, 0, 0.5, 0);
    OK(tween_set_flags(home, TWEEN_FLAG_REPLACE, 1));
    step(0);
    CHECK_WITHIN(velocity(home), 800 / exp(1), 0.1);
}

static void bad_inertia_is_refused(void) {
    float x[4];
#define BAD(status, cause, inertia) REFUSED_ZERO(tween_inertia(manager, FLOAT(x), inertia, 0), status, cause)
    BAD(TWEEN_ERROR_RANGE, "friction", FLICK(0, 1, .friction = 0));
    BAD(TWEEN_ERROR_NOT_FINITE, "velocity", FLICK(0, NAN, .friction = 1));
    BAD(TWEEN_ERROR_RANGE, "minimum", FLICK(0, 1, .friction = 1, .minimum = DOUBLES(NAN), .maximum = DOUBLES(1)));
    BAD(TWEEN_ERROR_NULL, "points", FLICK(0, 1, .friction = 1, .point_count = 2));
    REFUSED_ZERO(tween_inertia(manager, MEMORY(TWEEN_TYPE_F32, 2, x), FLICK(0, 1, .friction = 1), 0), TWEEN_ERROR_RANGE,
                 "components");
    TweenId id = tween_inertia(manager, FLOAT(x), FLICK(0, 1, .friction = 1), 0);
    REFUSED(tween_set_ease_text(id, "ease"), TWEEN_ERROR_UNSUPPORTED, "inertia");
    REFUSED(tween_retarget(id, FLOATS(1)), TWEEN_ERROR_UNSUPPORTED, "inertia");
}

static void a_rubber_band_gives_less_and_less(void) {
    CHECK_EXACT(tween_rubber_band(30, 0, 100, 50), 30);
    CHECK_WITHIN(tween_rubber_band(100.001, 0, 100, 50), 100.00055, 1e-8);
    CHECK_NEAR(tween_rubber_band(-100, 0, 100, 55), -27.5);
    CHECK_NEAR(tween_rubber_band(INFINITY, 0, 100, 50), 150);
    CHECK_EXACT(tween_rubber_band(130, 0, 100, 0), 100);
    CHECK_NEAR(tween_rubber_band(100, 0, -20, 55), 27.5);
    CHECK(isnan(tween_rubber_band(NAN, 0, 1, 1)));
}

int main(void) {
    RUN(a_released_card_springs_home_from_its_velocity_in_each_run);
    RUN(a_velocity_kicks_a_spring_that_runs_or_has_settled);
    RUN(a_colours_velocity_is_in_its_channels);
    RUN(a_spring_that_was_dragged_and_invalidated_sets_off_from_there);
    RUN(a_rest_distance_ends_a_spring_when_it_looks_still);
    RUN(a_spring_without_overshoot_never_passes_its_goal);
    RUN(a_spring_can_be_written_as_an_ease);
    RUN(inertia_slows_down_by_friction_at_any_frame_rate);
    RUN(at_a_bound_a_spring_takes_over_at_the_same_velocity_on_that_axis_alone);
    RUN(a_release_outside_the_bounds_springs_back);
    RUN(inertia_snaps_to_a_grid_or_to_the_nearest_point);
    RUN(a_spring_that_replaces_inertia_takes_its_velocity);
    RUN(bad_inertia_is_refused);
    RUN(a_rubber_band_gives_less_and_less);
    return checks_failed();
}
