/* Waypoints, even speed, direction, pace, and host functions as paths. */

#include "fixture.h"

static float point[2];

#define POINT MEMORY(TWEEN_TYPE_F32, 2, point)
#define CHECK_POINT(x, y) (CHECK_NEAR(point[0], x), CHECK_NEAR(point[1], y))

/* Along (0, 0), (30, 0), (30, 10). */
static TweenId round_the_corner(uint32_t path, double duration) {
    TweenId id = tween_from_to(manager, POINT, FLOATS(0, 0), FLOATS(30, 10), duration, 0);
    OK(tween_add_waypoints(id, FLOATS(30, 0), 1));
    OK(tween_set_path(id, path));
    return id;
}

static void each_leg_gets_equal_time(void) {
    round_the_corner(TWEEN_PATH_LINEAR, 4);
    step(1);
    CHECK_POINT(15, 0);
    step(2);
    CHECK_POINT(30, 5);
}

static double catmull_rom_midpoint(double before, double from, double to, double after) {
    return (9 * (from + to) - before - after) / 16;
}

static void the_default_is_catmull_rom_with_doubled_ends(void) {
    float x = 0;
    TweenId id = to(&x, 4, 3);
    OK(tween_add_waypoints(id, FLOATS(16), 1));
    OK(tween_add_waypoints(id, FLOATS(-8), 1));
    step(0.5);
    CHECK_NEAR(x, catmull_rom_midpoint(0, 0, 16, -8));
    step(0.5);
    CHECK_NEAR(x, 16);
    step(0.5);
    CHECK_NEAR(x, catmull_rom_midpoint(0, 16, -8, 4));
    step(1);
    CHECK_NEAR(x, catmull_rom_midpoint(16, -8, 4, 4));
    step(1);
    CHECK_EXACT(x, 4);
}

static void by_has_relative_waypoints_and_from_keeps_their_order(void) {
    float x = 100, y = 100;
    OK(tween_add_waypoints(tween_by(manager, FLOAT(&x), FLOATS(1), 3, 0), FLOATS(10, 20), 2));
    OK(tween_add_waypoints(tween_from(manager, FLOAT(&y), FLOATS(1), 3, 0), FLOATS(10, 20), 2));
    step(1);
    CHECK_NEAR(x, 110);
    CHECK_NEAR(y, 10);
}

static void an_overshoot_extends_the_end_leg(void) {
    OK(tween_set_ease(round_the_corner(TWEEN_PATH_LINEAR, 1), TWEEN_FAMILY_BACK, TWEEN_MODE_OUT));
    step(0.625);
    double past_the_end = tween_ease_evaluate(TWEEN_FAMILY_BACK, TWEEN_MODE_OUT, 0.625f) - 1;
    CHECK(past_the_end > 0.05);
    CHECK_POINT(30, 10 + 20 * past_the_end);
}

static void a_path_may_have_a_hundred_thousand_waypoints(void) {
    enum { LEGS = 1 << 17 };
    static float teeth[LEGS - 1];
    float x = 0;
    for (int i = 0; i < LEGS - 1; i++) teeth[i] = (float)((i + 1) % 7);
    OK(tween_add_waypoints(to(&x, 0, LEGS), teeth, LEGS - 1));
    memset(teeth, 0, sizeof teeth);
    step(100000);
    CHECK_NEAR(x, 100000 % 7);
}

static void even_speed_shares_time_by_distance(void) {
    round_the_corner(TWEEN_PATH_LINEAR | TWEEN_PATH_EVEN_SPEED, 4);
    step(2);
    CHECK_POINT(20, 0);
    step(1.5);
    CHECK_POINT(30, 5);
}

static void even_speed_holds_along_a_curve(void) {
    double shortest = INFINITY, longest = 0;
    round_the_corner(TWEEN_PATH_CATMULL_ROM | TWEEN_PATH_EVEN_SPEED, 200);
    step(0);
    for (int frame = 0; frame < 200; frame++) {
        double x = point[0], y = point[1];
        step(1);
        double stride = hypot(point[0] - x, point[1] - y);
        shortest = fmin(shortest, stride), longest = fmax(longest, stride);
    }
    CHECK_WITHIN(longest / shortest, 1, 0.02);
    CHECK(point[0] == 30 && point[1] == 10);
}

static void even_speed_survives_legs_of_no_length(void) {
    float x = 0, still = 3;
    const TweenId ids[] = {to(&x, 8, 1), to(&still, 3, 1)};
    OK(tween_add_waypoints(ids[0], FLOATS(0, 2, 2, 8), 4));
    OK(tween_add_waypoints(ids[1], FLOATS(3), 1));
    for (int i = 0; i < 2; i++) OK(tween_set_path(ids[i], TWEEN_PATH_LINEAR | TWEEN_PATH_EVEN_SPEED));
    step(0.5);
    CHECK_NEAR(x, 4);
    CHECK_EXACT(still, 3);
}

static void direction_is_known_even_where_the_ease_is_at_rest(void) {
    double direction[2], rate[2];
    TweenId id = round_the_corner(TWEEN_PATH_LINEAR, 1);
    OK(tween_set_ease(id, TWEEN_FAMILY_QUAD, TWEEN_MODE_IN));
    step(0);
    OK(tween_get_direction(id, direction));
    CHECK_NEAR(direction[0], 1);
    CHECK_NEAR(direction[1], 0);
    step(0.875);
    OK(tween_get_direction(id, direction));
    OK(tween_get_velocity(id, rate));
    CHECK_NEAR(direction[0], 0);
    CHECK_NEAR(direction[1], 1);
    CHECK_NEAR(rate[0], 0);
    CHECK_WITHIN(rate[1], 20 * 2 * 0.875, 1e-2);
}

static void a_pace_takes_its_duration_from_the_distance(void) {
    point[0] = point[1] = 0;
    TweenId id = tween_to_floats(manager, point, 2, FLOATS(30, 40), 99);
    OK(tween_set_pace(id, 10));
    OK(tween_set_delay(id, 1));
    step(0.5);
    point[0] = 15, point[1] = 20;
    step(1.5);
    CHECK_POINT(21, 28);
    CHECK_NEAR(info(id).duration, 2.5);
    step(1.5);
    CHECK(!tween_is_running(id));
}

static void a_pace_in_a_timeline_needs_a_known_length(void) {
    float x = 0;
    TweenId known = round_the_corner(TWEEN_PATH_LINEAR, 99), unknown = to(&x, 1, 1);
    OK(tween_set_pace(known, 8));
    TweenId timeline = SEQUENCE(known, unknown);
    REFUSED(tween_set_pace(unknown, 8), TWEEN_ERROR_UNSUPPORTED, "pace");
    CHECK_NEAR(info(timeline).duration, 40 / 8 + 1);
}

/* So far from zero, a float rounds the offset of 3 to 4. */
static void a_paced_child_that_reads_early_is_as_long_whether_or_not_its_timeline_was_asked(void) {
    for (int is_asked = 0; is_asked < 2; is_asked++) {
        float x = 1 << 25;
        TweenId child = tween_by(manager, FLOAT(&x), FLOATS(3), 99, 0);
        OK(tween_set_pace(child, 2));
        TweenId timeline = SEQUENCE(child);
        if (is_asked) CHECK_EXACT(info(timeline).duration, 1.5);
        OK(tween_apply_first_value(child));
        if (is_asked) CHECK_EXACT(info(child).duration, 1.5);
        step(1);
        CHECK_EXACT(info(child).duration, 1.5);
        CHECK_EXACT(info(timeline).duration, 1.5);
        OK(tween_kill(timeline));
    }
}

static void hop(double t, const void *start, const void *end, void *value, uint32_t count, void *height) {
    CHECK_INT(count, 2);
    CHECK(((const float *)start)[0] == 2 && ((const float *)end)[0] == 10);
    ((float *)value)[1] += (float)(*(double *)height * 4 * t * (1 - t));
}

static void a_host_function_bends_the_librarys_path(void) {
    double height = 16, direction[2];
    point[0] = 2, point[1] = 0;
    TweenId id = tween_to_floats(manager, point, 2, FLOATS(10, 0), 1);
    OK(tween_set_ease(id, TWEEN_FAMILY_QUAD, TWEEN_MODE_IN));
    OK(tween_set_path_function(id, hop, &height, NULL));
    SEQUENCE(id);
    step(0.5);
    CHECK_POINT(4, 12);
    REFUSED(tween_get_direction(id, direction), TWEEN_ERROR_UNSUPPORTED, "function");
    step(0.5);
    CHECK_POINT(10, 0);
}

static void the_shape_is_fixed_by_the_first_move(void) {
    TweenId id = round_the_corner(TWEEN_PATH_LINEAR, 4);
    step(0);
    REFUSED(tween_add_waypoints(id, FLOATS(1, 1), 1), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_set_path(id, TWEEN_PATH_CATMULL_ROM), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_set_pace(id, 1), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_set_spring(id, 1, 0), TWEEN_ERROR_STARTED, "moved");
    step(1);
    CHECK_POINT(15, 0);
}

static void a_centripetal_path_never_runs_backward(void) {
    for (uint32_t option = 0; option <= TWEEN_PATH_EVEN_SPEED; option += TWEEN_PATH_EVEN_SPEED) {
        float x = 0;
        TweenId id = to(&x, 200, 3);
        OK(tween_add_waypoints(id, FLOATS(100, 102), 2));
        OK(tween_set_path(id, TWEEN_PATH_CENTRIPETAL | option));
        for (int frame = 1; frame <= 384; frame++) {
            const float before = x;
            step(1.0 / 128);
            CHECK(x >= before);
            if (option) CHECK_WITHIN(x, frame * 200.0 / 384, 0.05);
            if (!option && frame % 128 == 0) CHECK_NEAR(x, FLOATS(100, 102, 200)[frame / 128 - 1]);
        }
    }
}

static void repeated_points_do_not_bend_a_centripetal_path(void) {
    float repeated[2] = {0, 0}, single[2] = {0, 0};
    TweenId with = tween_to_floats(manager, repeated, 2, FLOATS(10, 10), 5);
    TweenId without = tween_to_floats(manager, single, 2, FLOATS(10, 10), 2);
    OK(tween_add_waypoints(with, FLOATS(0, 0, 10, 0, 10, 0, 10, 10), 4));
    OK(tween_add_waypoints(without, FLOATS(10, 0), 1));
    OK(tween_set_path(with, TWEEN_PATH_CENTRIPETAL));
    OK(tween_set_path(without, TWEEN_PATH_CENTRIPETAL));
    for (double time = 0; time < 5; time += 0.125) {
        double heading[2], expected[2];
        OK(tween_seek(with, time, 0));
        OK(tween_seek(without, fmin(1, fmax(0, time - 1)) + fmax(0, time - 3), 0));
        OK(tween_get_direction(with, heading));
        OK(tween_get_direction(without, expected));
        for (int i = 0; i < 2; i++) CHECK_NEAR(repeated[i], single[i]), CHECK_NEAR(heading[i], expected[i]);
    }
}

static void a_closed_path_has_no_corner_whether_or_not_its_end_is_its_start(void) {
    const float corners[] = {10, 0, 10, 10, 0, 10, 0, 0};
    for (uint32_t i = 0; i < 8; i++) {
        float place[2] = {0, 0};
        double leaving[2], arriving[2];
        const uint32_t waypoints = 2 + i % 2, joint = i & 2 ? TWEEN_PATH_CENTRIPETAL : TWEEN_PATH_CATMULL_ROM;
        TweenId id = kept(tween_to_floats(manager, place, 2, corners + 2 * waypoints, 4));
        OK(tween_add_waypoints(id, corners, waypoints));
        OK(tween_set_path(id, joint | TWEEN_PATH_CLOSED | (i & 4 ? TWEEN_PATH_EVEN_SPEED : 0)));
        step(0);
        OK(tween_get_direction(id, leaving));
        for (int corner = 0; corner < 4; corner++) {
            step(1);
            for (int axis = 0; axis < 2; axis++)
                CHECK_WITHIN(place[axis], corners[2 * corner + axis], corner < 3 ? 1e-4 : 0);
        }
        OK(tween_get_direction(id, arriving));
        CHECK_NEAR(leaving[0], sqrt(0.5)), CHECK_NEAR(leaving[1], -sqrt(0.5));
        CHECK_NEAR(arriving[0], leaving[0]), CHECK_NEAR(arriving[1], leaving[1]);
        OK(tween_kill(id));
    }
}

static void a_closed_path_of_angles_goes_on_round(void) {
    float yaw = 0;
    TweenId id = tween_to(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, &yaw), FLOATS(240), 3, 0);
    OK(tween_add_waypoints(id, FLOATS(120), 1));
    OK(tween_set_path(id, TWEEN_PATH_CLOSED));
    step(2.75);
    CHECK_NEAR(yaw, 330);
}

static void a_retargeted_tween_can_keep_its_pace(void) {
    float place[2] = {0, 0};
    TweenId id = tween_to_floats(manager, place, 2, FLOATS(10, 0), 0);
    OK(tween_set_pace(id, 10));
    OK(tween_set_path(id, TWEEN_PATH_KEEP_PACE));
    for (int frame = 0; tween_is_running(id); frame++) {
        const float x = place[0], y = place[1];
        if (frame >= 32 && frame < 64) OK(tween_retarget(id, FLOATS(110, frame % 2 ? 30 : -30)));
        step(1.0 / 64);
        if (tween_is_running(id)) CHECK_WITHIN(64 * hypot(place[0] - x, place[1] - y), 10, 0.01);
    }
    CHECK(place[0] == 110 && place[1] == 30);
}

int main(void) {
    RUN(a_centripetal_path_never_runs_backward);
    RUN(repeated_points_do_not_bend_a_centripetal_path);
    RUN(a_closed_path_has_no_corner_whether_or_not_its_end_is_its_start);
    RUN(a_closed_path_of_angles_goes_on_round);
    RUN(a_retargeted_tween_can_keep_its_pace);
    RUN(each_leg_gets_equal_time);
    RUN(the_default_is_catmull_rom_with_doubled_ends);
    RUN(by_has_relative_waypoints_and_from_keeps_their_order);
    RUN(an_overshoot_extends_the_end_leg);
    RUN(a_path_may_have_a_hundred_thousand_waypoints);
    RUN(even_speed_shares_time_by_distance);
    RUN(even_speed_holds_along_a_curve);
    RUN(even_speed_survives_legs_of_no_length);
    RUN(direction_is_known_even_where_the_ease_is_at_rest);
    RUN(a_pace_takes_its_duration_from_the_distance);
    RUN(a_pace_in_a_timeline_needs_a_known_length);
    RUN(a_paced_child_that_reads_early_is_as_long_whether_or_not_its_timeline_was_asked);
    RUN(a_host_function_bends_the_librarys_path);
    RUN(the_shape_is_fixed_by_the_first_move);
    return checks_failed();
}
