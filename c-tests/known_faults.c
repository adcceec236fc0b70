/* Faults that users have met in other tween libraries, each kept with its right result. */

#include "fixture.h"

static void the_last_write_is_exactly_the_end_value(void) {
    float position[2] = {-311.7f, 0.1f};
    TweenId id = tween_to_floats(manager, position, 2, FLOATS(37, 545), 0.3);
    OK(tween_set_ease(id, TWEEN_FAMILY_SINE, TWEEN_MODE_IN));
    for (int frame = 0; frame < 20; frame++) step(0.0167);
    CHECK_EXACT(position[0], 37);
    CHECK_EXACT(position[1], 545);
}

static void wide_numbers_do_not_pass_through_floats(void) {
    int64_t integer = 100202000;
    double real = 100202000;
    tween_to(manager, MEMORY(TWEEN_TYPE_I64, 1, &integer), &(int64_t){100202100}, 1, 0);
    tween_to(manager, MEMORY(TWEEN_TYPE_F64, 1, &real), DOUBLES(100202100), 1, 0);
    step(0.5);
    CHECK_INT(integer, 100202050);
    CHECK_EXACT(real, 100202050);
    step(0.5);
    CHECK_INT(integer, 100202100);
    CHECK_EXACT(real, 100202100);
}

static void integers_are_rounded_not_truncated(void) {
    int32_t values[2] = {3, 0};
    tween_to(manager, MEMORY(TWEEN_TYPE_I32, 2, values), (const int32_t[]){3, 10}, 97, 0);
    for (int frame = 1; frame <= 97; frame++) {
        step(1);
        CHECK_INT(values[0], 3);
        CHECK_INT(values[1], lround(10.0 * frame / 97));
    }
}

static int frames_taken(double duration, double dt) {
    float x = 0;
    int frames = 0;
    for (TweenId id = to(&x, 1, duration); tween_is_running(id) && frames < 10000; frames++) step(dt);
    return frames;
}

static void a_tween_of_k_frames_ends_on_frame_k(void) {
    const int rates[] = {30, 50, 60, 120, 144}, lengths[] = {1, 2, 3, 6, 7, 10, 18, 30, 59, 60, 100, 144, 600};
    for (uint32_t rate = 0; rate < COUNT(rates); rate++) {
        for (uint32_t length = 0; length < COUNT(lengths); length++) {
            int hz = rates[rate], k = lengths[length];
            CHECK_INT(frames_taken((double)k / hz, 1.0 / hz), k);
            CHECK_INT(frames_taken((double)k / hz, 1.0f / (float)hz), k);
            CHECK_INT(frames_taken((float)k / (float)hz, 1.0f / (float)hz), k);
        }
    }
}

static void completions_in_one_frame_keep_their_order_and_values(void) {
    float y = 0;
    TweenId up = to(&y, 5, 0.2), down = to(&y, -1, 0.1);
    OK(tween_add_callback(up, 0, note_value, &y, NULL));
    OK(tween_add_callback(down, 0, note_value, &y, NULL));
    SEQUENCE(up, down);
    OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 15));
    step(1.0 / 30);
    CHECK_EVENTS("5 -1");
}

static void set_to_100(const TweenEvent *event, void *value) {
    (void)event;
    *(float *)value = 100;
}

static void a_step_reads_what_a_call_in_the_same_frame_wrote(void) {
    float x = 0;
    SEQUENCE(to(&x, 1, 1), tween_call(manager, set_to_100, &x, NULL, 0), to(&x, 50, 1));
    step(1.5);
    CHECK_NEAR(x, 75);
}

static void relative_tweens_add_up(void) {
    float x = 20;
    tween_by(manager, FLOAT(&x), FLOATS(30), 1, 0);
    OK(tween_set_delay(tween_by(manager, FLOAT(&x), FLOATS(-10), 1, 0), 1));
    for (int frame = 0; frame < 7; frame++) step(0.3);
    CHECK_EXACT(x, 40);
}

static void calls_at_both_ends_fire_on_every_play(void) {
    float x = 0;
    TweenId timeline = kept(SEQUENCE(call("first", 0), to(&x, 1, 1), call("last", 0)));
    for (int play = 0; play < 3; play++) {
        for (int frame = 0; frame < 60; frame++) step(1.0f / 60);
        OK(tween_restart(timeline));
    }
    CHECK_EVENTS("first last first last first last");
    OK(tween_kill(timeline));

    OK(tween_set_repeat(SEQUENCE(call("first", 0), to(&x, 1, 1), call("last", 0)), 2, 0, TWEEN_REPEAT_RESTART));
    for (int frame = 0; frame < 180; frame++) step(1.0f / 60);
    CHECK_EVENTS("first last first last first last");
}

static void nesting_does_not_change_the_calls_of_a_backward_seek(void) {
    float x = 0;
    for (int nested = 0; nested < 2; nested++) {
        TweenId a = call("a", TWEEN_FLAG_BOTH_WAYS), b = call("b", TWEEN_FLAG_BOTH_WAYS);
        TweenId c = call("c", TWEEN_FLAG_BOTH_WAYS), d = call("d", TWEEN_FLAG_BOTH_WAYS);
        TweenId moves[] = {to(&x, 1, 1), to(&x, 2, 1), to(&x, 3, 1), to(&x, 4, 1)};
        TweenId timeline = nested ? SEQUENCE(SEQUENCE(moves[0], a), SEQUENCE(b, SEQUENCE(moves[1], c), moves[2]),
                                             SEQUENCE(d, moves[3]))
                                  : SEQUENCE(moves[0], a, b, moves[1], c, moves[2], d, moves[3]);
        OK(tween_seek(timeline, 3.5, 0));
        OK(tween_seek(timeline, 0.5, TWEEN_SEEK_FIRE));
        CHECK_EVENTS("d c b a");
        OK(tween_kill(timeline));
    }
}

static void reversing_a_finished_fade_never_shows_the_wrong_end(void) {
    float alpha = 0;
    TweenId id = kept(to(&alpha, 1, 1));
    step(7);
    OK(tween_reverse(id));
    for (int frame = 0; frame <= 12; frame++) {
        CHECK_NEAR(alpha, fmax(0, 1 - frame / 10.0));
        step(0.1);
    }
}

static void every_loop_of_a_fade_in_and_out_looks_like_the_first(void) {
    float alpha = 0.3f;
    TweenId timeline = SEQUENCE(tween_from_to(manager, FLOAT(&alpha), FLOATS(0), FLOATS(1), 1, 0));
    OK(tween_timeline_insert(timeline, tween_from_to(manager, FLOAT(&alpha), FLOATS(1), FLOATS(0), 1, 0), 2));
    OK(tween_set_repeat(timeline, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    CHECK_EXACT(alpha, 0.3f);
    const float loop[] = {0.5f, 1, 1, 1, 0.5f, 0};
    for (int frame = 0; frame < 24; frame++) {
        step(0.5);
        CHECK_NEAR(alpha, loop[frame % 6]);
    }
}

static void completing_an_endless_yoyo_ends_on_one_of_its_ends(void) {
    for (int iteration = 0; iteration < 4; iteration++) {
        float scale = 1;
        TweenId id = to(&scale, 0.7f, 1);
        OK(tween_set_repeat(id, TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO));
        step(iteration + 0.4);
        OK(tween_complete(id));
        CHECK_EXACT(scale, iteration % 2 ? 1 : 0.7f);
        CHECK(!tween_is_running(id));
    }
}

static void kill_self_and_other(const TweenEvent *event, void *other) {
    tween_kill(event->id);
    tween_kill(*(TweenId *)other);
}

static void killing_from_a_finished_handler_finishes_each_once(void) {
    float x[3] = {0};
    TweenId first = watch_finish(to(&x[0], 1, 1), "first"), second = watch_finish(to(&x[1], 4, 4), "second");
    OK(tween_add_callback(first, TWEEN_EVENT_FINISHED, kill_self_and_other, &second, NULL));
    OK(tween_add_callback(second, TWEEN_EVENT_FINISHED, kill_self_and_other, &first, NULL));
    watch_finish(to(&x[2], 4, 4), "third");
    step(2);
    CHECK_NEAR(x[2], 2);
    step(2);
    CHECK_EVENTS("first:completed second:killed third:completed");
}

static void restart_twice(const TweenEvent *event, void *plays) {
    if (++*(int *)plays < 3) OK(tween_restart(event->id));
}

static void a_complete_handler_can_restart_a_root_that_is_not_kept(void) {
    float x = 0;
    int plays = 0;
    TweenId id = to(&x, 8, 1);
    OK(tween_add_callback(id, TWEEN_EVENT_COMPLETE, restart_twice, &plays, NULL));
    step(1);
    step(0.25);
    CHECK_NEAR(x, 2);
    for (int frame = 0; frame < 5; frame++) step(1);
    CHECK_INT(plays, 3);
    CHECK_INT(stats().animations, 0);
}

static void a_wait_resumes_once_when_the_owner_is_destroyed(void) {
    float x = 0;
    OK(tween_set_owner(watch_finish(to(&x, 1, 1), "wait"), 7));
    step(0.5);
    OK(tween_manager_kill_owner(manager, 7));
    OK(tween_manager_kill_owner(manager, 7));
    step(1);
    CHECK_EVENTS("wait:owner_gone");
}

static void an_endless_loop_of_no_length_is_an_error(void) {
    float x = 0;
    REFUSED(tween_set_repeat(to(&x, 1, 0), TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART), TWEEN_ERROR_ENDLESS, "length");
    /* A timeline may yet be filled, so it can only be judged when it moves. */
    TweenId timeline = watch_finish(tween_timeline_create(manager), "loop");
    OK(tween_set_repeat(timeline, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    OK(tween_timeline_append(timeline, call("never", 0)));
    step(1);
    CHECK_LOGGED(TWEEN_ERROR_ENDLESS, "length");
    CHECK_EVENTS("loop:killed");
}

static void an_endless_loop_ends_with_its_only_target(void) {
    float x = 0;
    TweenId timeline = watch_finish(SEQUENCE(to(&x, 1, 1), to(&x, 0, 1)), "loop");
    OK(tween_set_repeat(timeline, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    step(0.5);
    OK(tween_manager_kill_target(manager, FLOAT(&x)));
    step(1e9);
    CHECK_EVENTS("loop:owner_gone");
}

static void a_loop_keeps_time_when_one_of_its_objects_is_destroyed(void) {
    float x[3] = {0};
    TweenId middle = to(&x[1], 8, 1);
    OK(tween_set_owner(middle, 2));
    OK(tween_set_repeat(SEQUENCE(to(&x[0], 8, 1), middle, to(&x[2], 8, 1)), TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    step(1.5);
    OK(tween_manager_kill_owner(manager, 2));
    x[1] = -1;
    step(0.75);
    CHECK_NEAR(x[2], 2);
    step(4);
    CHECK_NEAR(x[0], 2);
    CHECK_EXACT(x[1], -1);
}

static void rotations_take_the_short_way_unless_told_to_spin(void) {
    float yaw[4] = {0, (float)sin(0.75 * PI), 0, (float)cos(0.75 * PI)}, angle = 355, spin = 0;
    tween_to(manager, MEMORY(TWEEN_TYPE_QUATERNION, 4, yaw), FLOATS(0, 1, 0, 0), 1, 0);
    tween_to(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, &angle), FLOATS(5), 1, 0);
    TweenId spinning = tween_to(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, &spin), FLOATS(360), 1, 0);
    OK(tween_set_angle_mode(spinning, TWEEN_ANGLE_UNWRAPPED));
    step(0.5);
    CHECK_NEAR(fmod(2 * atan2(yaw[1], yaw[3]) * 180 / PI + 360, 360), 225);
    CHECK_NEAR(angle, 0);
    CHECK_NEAR(spin, 180);
}

static void eight_bit_channels_saturate(void) {
    uint8_t color[3] = {0, 255, 128};
    TweenId id = tween_to(manager, MEMORY(TWEEN_TYPE_COLOR8, 3, color), (const uint8_t[]){255, 0, 128}, 64, 0);
    OK(tween_set_ease(id, TWEEN_FAMILY_ELASTIC, TWEEN_MODE_OUT));
    for (int frame = 1; frame <= 64; frame++) {
        step(1);
        double share = fmin(1, tween_ease_evaluate(TWEEN_FAMILY_ELASTIC, TWEEN_MODE_OUT, (float)frame / 64));
        CHECK_WITHIN(color[0], 255 * share, 0.501);
        CHECK_WITHIN(color[1], 255 * (1 - share), 0.501);
        CHECK_INT(color[2], 128);
    }
}

static void red_fading_to_transparent_black_can_stay_red(void) {
    uint8_t color[4] = {255, 0, 0, 255};
    TweenId id = tween_to(manager, MEMORY(TWEEN_TYPE_COLOR8, 4, color), (const uint8_t[]){0, 0, 0, 0}, 5, 0);
    OK(tween_set_color_mode(id, TWEEN_COLOR_SRGB | TWEEN_COLOR_PREMULTIPLIED));
    for (int frame = 1; frame < 5; frame++) {
        step(1);
        CHECK(color[0] == 255 && color[1] == 0 && color[2] == 0);
        CHECK_INT(color[3], 255 - 51 * frame);
    }
}

static void speed_passes_through_zero(void) {
    float x = 0;
    const double speeds[] = {1, 0.5, 0, -0.5, -1}, values[] = {2, 3, 3, 2, 0};
    TweenId id = to(&x, 8, 4);
    for (uint32_t i = 0; i < COUNT(speeds); i++) {
        OK(tween_set_speed(id, speeds[i]));
        step(1);
        CHECK_NEAR(x, values[i]);
    }
}

static void reserving_less_than_is_in_use_harms_nothing(void) {
    float x[100] = {0};
    for (uint32_t i = 0; i < COUNT(x); i++) SEQUENCE(to(&x[i], 8, 1));
    step(0.25);
    OK(tween_manager_reserve(manager, 10, 0, 0));
    step(0.25);
    OK(tween_manager_reserve(manager, 5000, 5000, 5000));
    step(0.25);
    for (uint32_t i = 0; i < COUNT(x); i++) CHECK_NEAR(x[i], 6);
}

static double a_quarter(double progress, void *user) {
    (void)progress, (void)user;
    return 0.25;
}

static void a_custom_curve_ends_where_it_says(void) {
    float by_function = 0, by_keys = 0;
    OK(tween_set_curve(to(&by_function, 500, 1), CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = a_quarter)));
    const TweenKey flat = {.value = 0.25f};
    OK(tween_set_curve(to(&by_keys, 500, 1), CURVE(.kind = TWEEN_CURVE_KEYS, .keys = &flat, .count = 1)));
    step(2);
    CHECK_EXACT(by_function, 125);
    CHECK_EXACT(by_keys, 125);
}

/* The larger of the jumps, in pixels, in the first and the last hundred-thousandth of a 4000-pixel move. */
static double jump_at_the_ends(uint32_t family, uint32_t mode) {
    float x = 0;
    OK(tween_set_ease(to(&x, 4000, 100000), family, mode));
    step(1);
    double first = fabs(x);
    step(99998);
    double last = fabs(4000 - x);
    step(1);
    return fmax(first, last);
}

static void expo_and_elastic_have_continuous_variants(void) {
    CHECK(jump_at_the_ends(TWEEN_FAMILY_EXPO, TWEEN_MODE_IN) > 3);
    CHECK(jump_at_the_ends(TWEEN_FAMILY_ELASTIC, TWEEN_MODE_OUT) > 1);
    for (uint32_t mode = TWEEN_MODE_IN; mode <= TWEEN_MODE_OUT_IN; mode++) {
        CHECK(jump_at_the_ends(TWEEN_FAMILY_EXPO_CONTINUOUS, mode) < 0.4);
        CHECK(jump_at_the_ends(TWEEN_FAMILY_ELASTIC_CONTINUOUS, mode) < 0.4);
        CHECK_WITHIN(tween_ease_evaluate(TWEEN_FAMILY_ELASTIC_CONTINUOUS, mode, 0.4f),
                     tween_ease_evaluate(TWEEN_FAMILY_ELASTIC, mode, 0.4f), 2.0 / 1024);
    }
}

static void a_yoyo_can_ease_the_same_way_out_and_back(void) {
    float x[2] = {0};
    for (int i = 0; i < 2; i++) {
        TweenId id = to(&x[i], 16, 1);
        OK(tween_set_ease(id, TWEEN_FAMILY_QUAD, TWEEN_MODE_OUT));
        OK(tween_set_repeat(id, 1, 0, i ? TWEEN_REPEAT_YOYO_SAME_EASE : TWEEN_REPEAT_YOYO));
    }
    step(0.25);
    CHECK(x[0] == 7 && x[1] == 7);
    step(1);
    CHECK_NEAR(x[0], 15);
    CHECK_NEAR(x[1], 16 - 7);
    step(1);
    CHECK(x[0] == 0 && x[1] == 0);
}

int main(void) {
    RUN(the_last_write_is_exactly_the_end_value);
    RUN(wide_numbers_do_not_pass_through_floats);
    RUN(integers_are_rounded_not_truncated);
    RUN(a_tween_of_k_frames_ends_on_frame_k);
    RUN(completions_in_one_frame_keep_their_order_and_values);
    RUN(a_step_reads_what_a_call_in_the_same_frame_wrote);
    RUN(relative_tweens_add_up);
    RUN(calls_at_both_ends_fire_on_every_play);
    RUN(nesting_does_not_change_the_calls_of_a_backward_seek);
    RUN(reversing_a_finished_fade_never_shows_the_wrong_end);
    RUN(every_loop_of_a_fade_in_and_out_looks_like_the_first);
    RUN(completing_an_endless_yoyo_ends_on_one_of_its_ends);
    RUN(killing_from_a_finished_handler_finishes_each_once);
    RUN(a_complete_handler_can_restart_a_root_that_is_not_kept);
    RUN(a_wait_resumes_once_when_the_owner_is_destroyed);
    RUN(an_endless_loop_of_no_length_is_an_error);
    RUN(an_endless_loop_ends_with_its_only_target);
    RUN(a_loop_keeps_time_when_one_of_its_objects_is_destroyed);
    RUN(rotations_take_the_short_way_unless_told_to_spin);
    RUN(eight_bit_channels_saturate);
    RUN(red_fading_to_transparent_black_can_stay_red);
    RUN(speed_passes_through_zero);
    RUN(reserving_less_than_is_in_use_harms_nothing);
    RUN(a_custom_curve_ends_where_it_says);
    RUN(expo_and_elastic_have_continuous_variants);
    RUN(a_yoyo_can_ease_the_same_way_out_and_back);
    return checks_failed();
}
