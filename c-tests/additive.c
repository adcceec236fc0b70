/* Offsets on top of a base value: additive tweens, shakes and punches. */

#include "scene.h"

static TweenId offset(float *x, float end, double duration, uint32_t flags) {
    return tween_to(manager, FLOAT(x), &end, duration, TWEEN_FLAG_ADDITIVE | flags);
}

static void offsets_add_to_each_other_and_to_a_tween_of_the_base(void) {
    float x = 100, value;
    TweenId first = offset(&x, 8, 1, 0);
    to(&x, 200, 1);
    offset(&x, -2, 1, 0);
    step(0.5);
    CHECK_NEAR(x, 150 + 4 - 1);
    OK(tween_get_value(first, &value));
    CHECK_NEAR(value, 4);
}

static void a_tween_that_begins_under_an_offset_reads_the_base(void) {
    float x = 100;
    offset(&x, 8, 2, 0);
    step(0.5);
    tween_by(manager, FLOAT(&x), FLOATS(10), 1, 0);
    step(0.5);
    CHECK_NEAR(x, 105 + 4);
}

static void what_the_host_assigns_becomes_the_base(void) {
    float x = 100;
    TweenId id = offset(&x, 8, 1, 0);
    step(0.25);
    step(0.25);
    CHECK_NEAR(x, 104);
    x = 50;
    step(0.25);
    CHECK_NEAR(x, 56);
    OK(tween_kill(id));
    CHECK_EXACT(x, 50);
}

static void what_the_host_adds_moves_the_base_if_the_tween_says_so(void) {
    float x = 100;
    tween_shake(manager, FLOAT(&x), FLOATS(3), 1, 7, 1, TWEEN_FLAG_HOST_ADDS);
    for (int frame = 0; frame < 10; frame++) {
        x += 1;
        step(0.125);
    }
    CHECK_NEAR(x, 110);
}

static void offsets_work_through_an_accessor(void) {
    for (int batched = 0; batched < 2; batched++) {
        uint32_t accessor = open_scene(batched);
        TweenId id = tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(8), 1, TWEEN_FLAG_ADDITIVE);
        step(0.25);
        scene.values[1][0] = 50;
        step(0.25);
        CHECK_NEAR(scene.values[1][0], 54);
        OK(tween_kill(id));
        CHECK_EXACT(scene.values[1][0], 50);
    }
}

static void killing_one_offset_leaves_the_others(void) {
    float x = 0.1f;
    TweenId first = offset(&x, 8, 1, 0), timeline = SEQUENCE(offset(&x, 80, 1, 0));
    step(0.5);
    OK(tween_kill(first));
    CHECK_NEAR(x, 40.1);
    OK(tween_kill(timeline));
    CHECK_EXACT(x, 0.1f);
}

/* The target may be freed already. */
static void killing_an_owner_writes_nothing_even_for_an_offset(void) {
    float x = 0;
    OK(tween_set_owner(offset(&x, 8, 1, 0), 1));
    step(0.5);
    OK(tween_manager_kill_owner(manager, 1));
    step(0.25);
    CHECK_EXACT(x, 4);
}

static void replacing_the_base_spares_the_offsets(void) {
    float x = 0;
    TweenId shake = tween_shake(manager, FLOAT(&x), FLOATS(1), 2, 7, 1, 0);
    step(0.25);
    tween_to(manager, FLOAT(&x), FLOATS(5), 1, TWEEN_FLAG_REPLACE);
    step(0.25);
    CHECK(tween_is_running(shake));
    step(2);
    CHECK_EXACT(x, 5);
}

static void a_shake_strays_within_its_fading_amplitude_and_leaves_nothing(void) {
    const float base[3] = {0.1f, -7.3f, 5}, amplitude[3] = {2, 0.5f, 0};
    float point[3] = {base[0], base[1], base[2]};
    double lowest = 0, highest = 0;
    tween_shake(manager, MEMORY(TWEEN_TYPE_F32, 3, point), amplitude, 1, 10, 42, 0);
    for (int frame = 1; frame <= 200; frame++) {
        step(0.005);
        for (int i = 0; i < 3; i++) CHECK_WITHIN(point[i], base[i], amplitude[i] * (1.00001 - frame * 0.005));
        lowest = fmin(lowest, point[0] - base[0]), highest = fmax(highest, point[0] - base[0]);
    }
    CHECK(lowest < -0.4 && highest > 0.4);
    for (int i = 0; i < 3; i++) CHECK_EXACT(point[i], base[i]);
}

static void a_shake_is_a_function_of_its_seed_and_the_time(void) {
    float played = 1, sought = 1, reseeded = 1;
    tween_shake(manager, FLOAT(&played), FLOATS(1), 1, 9, 42, 0);
    tween_shake(manager, FLOAT(&reseeded), FLOATS(1), 1, 9, 43, 0);
    TweenId id = tween_shake(manager, FLOAT(&sought), FLOATS(1), 1, 9, 42, TWEEN_FLAG_PAUSED);
    for (int frame = 1; frame < 8; frame++) {
        step(0.125);
        OK(tween_seek(id, 1 - frame * 0.125, 0));
        OK(tween_seek(id, frame * 0.125, 0));
        CHECK_EXACT(sought, played);
        CHECK(reseeded != played);
    }
    OK(tween_restart(id));
    CHECK_EXACT(sought, 1);
}

static void a_punch_swings_out_then_back_past_its_base(void) {
    float x = 10;
    tween_punch(manager, FLOAT(&x), FLOATS(8), 1, 1, 0);
    step(0.25);
    CHECK_NEAR(x, 10 + 8 * 0.75);
    step(0.5);
    CHECK_NEAR(x, 10 - 8 * 0.25);
    step(0.25);
    CHECK_EXACT(x, 10);
}

static void an_offset_that_ends_away_from_zero_stays_in_the_target(void) {
    float x = 100;
    TweenId id = offset(&x, 8, 1, TWEEN_FLAG_KEEP);
    step(2);
    CHECK_EXACT(x, 108);
    OK(tween_seek(id, 0.5, 0));
    CHECK_NEAR(x, 104);
}

static void a_shake_of_one_component_rides_on_a_tween_of_the_vector(void) {
    float point[2] = {0, 0};
    tween_punch(manager, FLOAT(&point[1]), FLOATS(8), 1, 1, 0);
    tween_to_floats(manager, point, 2, FLOATS(40, 40), 2);
    step(0.25);
    CHECK_NEAR(point[0], 5);
    CHECK_NEAR(point[1], 5 + 6);
    step(1);
    CHECK_EXACT(point[1], point[0]);
}

static void turn_round(const TweenEvent *event, void *user) {
    (void)user;
    OK(tween_reverse(event->id));
}

static void an_offset_of_no_length_counts_from_its_start(void) {
    float x = 100;
    TweenId id = offset(&x, 8, 0, 0);
    OK(tween_set_delay(id, 0.25));
    OK(tween_add_callback(id, TWEEN_EVENT_START, turn_round, NULL, NULL));
    step(0.5);
    CHECK_EXACT(x, 108);
}

static void a_rotation_does_not_jump_when_an_owner_takes_one_of_its_offsets(void) {
    static const float turns[3][4] = {{0.6f, 0, 0, 0.8f}, {0, 0.6f, 0, 0.8f}, {0, 0, 0.6f, 0.8f}};
    float rotation[4] = {0, 0, 0, 1}, before[4];
    for (int i = 0; i < 3; i++) {
        TweenId id = tween_to(manager, MEMORY(TWEEN_TYPE_QUATERNION, 4, rotation), turns[i], 1, TWEEN_FLAG_ADDITIVE);
        OK(tween_set_owner(id, 1 + i));
    }
    step(0.5);
    memcpy(before, rotation, sizeof before);
    for (int owner = 3; owner > 1; owner--) {
        OK(tween_manager_kill_owner(manager, owner));
        step(0);
        for (int i = 0; i < 4; i++) CHECK_NEAR(rotation[i], before[i]);
    }
}

static void an_assignment_before_an_owner_is_killed_becomes_the_base(void) {
    float x = 0;
    offset(&x, 8, 1, 0);
    OK(tween_set_owner(offset(&x, 2, 1, 0), 1));
    step(0.5);
    x = 50;
    OK(tween_manager_kill_owner(manager, 1));
    step(0.25);
    CHECK_NEAR(x, 56);
}

static void a_punch_that_is_sought_to_its_end_leaves_nothing(void) {
    float x = 0;
    TweenId id = tween_punch(manager, FLOAT(&x), FLOATS(8), 0.527, 3.7, 0);
    OK(tween_set_ease(id, TWEEN_FAMILY_EXPO, TWEEN_MODE_OUT));
    OK(tween_set_speed(id, 1.3));
    /* The speed and the clock's time decide which way the playhead is rounded. */
    for (int frame = 0; frame < 20; frame++) {
        OK(tween_seek(id, 0, 0));
        step(0.37);
        OK(tween_seek(id, 2, 0));
        CHECK_EXACT(x, 0);
    }
}

static void a_steady_shake_runs_for_ever_with_no_jump(void) {
    enum { SEEDS = 200 };
    float x[SEEDS] = {0}, before[SEEDS], widest = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        TweenId id = tween_shake(manager, FLOAT(&x[seed]), FLOATS(1), 0.5 + seed * 0.003, 8, (uint64_t)seed, 0);
        OK(tween_set_ease_text(id, seed % 2 ? "step-end" : "linear(0, 0)"));
        OK(tween_set_repeat(id, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    }
    for (int frame = 0; frame < 2500; frame++) {
        memcpy(before, x, sizeof x);
        step(0.001);
        for (int seed = 0; seed < SEEDS; seed++) CHECK_WITHIN(x[seed], before[seed], 0.07);
        if (frame % 500 > 400) widest = fmaxf(widest, fabsf(x[0]));
    }
    CHECK(widest > 0.25);
}

int main(void) {
    RUN(a_steady_shake_runs_for_ever_with_no_jump);
    RUN(offsets_add_to_each_other_and_to_a_tween_of_the_base);
    RUN(a_tween_that_begins_under_an_offset_reads_the_base);
    RUN(what_the_host_assigns_becomes_the_base);
    RUN(what_the_host_adds_moves_the_base_if_the_tween_says_so);
    RUN(offsets_work_through_an_accessor);
    RUN(killing_one_offset_leaves_the_others);
    RUN(killing_an_owner_writes_nothing_even_for_an_offset);
    RUN(replacing_the_base_spares_the_offsets);
    RUN(a_shake_strays_within_its_fading_amplitude_and_leaves_nothing);
    RUN(a_shake_is_a_function_of_its_seed_and_the_time);
    RUN(a_punch_swings_out_then_back_past_its_base);
    RUN(an_offset_that_ends_away_from_zero_stays_in_the_target);
    RUN(a_shake_of_one_component_rides_on_a_tween_of_the_vector);
    RUN(an_offset_of_no_length_counts_from_its_start);
    RUN(a_rotation_does_not_jump_when_an_owner_takes_one_of_its_offsets);
    RUN(an_assignment_before_an_owner_is_killed_becomes_the_base);
    RUN(a_punch_that_is_sought_to_its_end_leaves_nothing);
    return checks_failed();
}
