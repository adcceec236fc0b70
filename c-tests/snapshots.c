/* Snapshots and checksums. */

#include "scene.h"

static void restoring_writes_the_running_values_and_can_be_repeated(void) {
    float x = 0;
    uint32_t accessor = open_scene(1);
    TweenId id = to(&x, 8, 1);
    SEQUENCE(tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(8), 1, 0));
    step(0.25);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    for (int round = 0; round < 3; round++) {
        step(5);
        CHECK(!tween_is_running(id));
        OK(tween_snapshot_restore(snapshot));
        CHECK(x == 2 && scene.values[1][0] == 2 && tween_is_running(id));
    }
}

static void snapshots_are_independent_and_saving_replaces_one(void) {
    float x = 0;
    to(&x, 8, 8);
    step(1);
    TweenSnapshot early = tween_snapshot_create(manager), late = tween_snapshot_create(manager);
    step(2);
    OK(tween_snapshot_save(late));
    OK(tween_snapshot_restore(early));
    CHECK_EXACT(x, 1);
    OK(tween_snapshot_restore(late));
    CHECK_EXACT(x, 3);
    OK(tween_snapshot_destroy(early));
    CHECK_STATUS(tween_snapshot_restore(early), TWEEN_GONE);
}

static void the_discarded_future_goes_quietly_and_its_handles_are_not_reissued(void) {
    TweenEvent event;
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    OK(tween_add_polling(tween_mark(manager, 0), 0));
    step(0);
    TweenId future = watch_finish(tween_mark(manager, 0), "future");
    TweenClock clock = tween_clock_create(manager, TWEEN_CLOCK_WALL);
    OK(tween_snapshot_restore(snapshot));
    for (int i = 0; i < 8; i++) {
        CHECK(tween_mark(manager, 0) != future);
        CHECK(tween_clock_create(manager, TWEEN_CLOCK_WALL) != clock);
    }
    CHECK_STATUS(tween_kill(future), TWEEN_GONE);
    CHECK_STATUS(tween_clock_destroy(manager, clock), TWEEN_GONE);
    CHECK_INT(tween_manager_poll_events(manager, &event, 1, sizeof event), 0);
    CHECK_EVENTS("");
}

static void clocks_owners_and_offsets_come_back(void) {
    float x = 100;
    TweenClock clock = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    TweenId id = tween_to(manager, FLOAT(&x), FLOATS(8), 8, TWEEN_FLAG_ADDITIVE);
    OK(tween_clock_set_scale(manager, clock, 2));
    OK(tween_set_clock(id, clock));
    OK(tween_set_owner(id, 5));
    step(1);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    step(1);
    OK(tween_clock_destroy(manager, clock));
    OK(tween_snapshot_restore(snapshot));
    CHECK_NEAR(x, 102);
    step(0.5);
    CHECK_NEAR(x, 103);
    OK(tween_manager_kill_owner(manager, 5));
    CHECK(!tween_is_running(id));
}

static void an_accessors_object_need_not_outlive_a_snapshot(void) {
    uint32_t accessor = open_scene(0);
    TweenId id = tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(8), 1, 0);
    step(0.25);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    scene.gone[1] = 1;
    OK(tween_snapshot_restore(snapshot));
    CHECK(tween_is_running(id));
    step(0.25);
    CHECK(!tween_is_running(id));
}

static void an_object_that_died_in_the_discarded_future_keeps_its_tween(void) {
    for (int batched = 0; batched < 2; batched++) {
        TweenId id = tween_to(manager, PROPERTY(open_scene(batched), 1, 0), FLOATS(100), 1, 0);
        step(0.25);
        TweenSnapshot snapshot = tween_snapshot_create(manager);
        uint64_t before = checksum();
        scene.gone[1] = 1;
        step(0.25);
        CHECK(!tween_is_running(id));
        OK(tween_snapshot_restore(snapshot));
        scene.gone[1] = 0;
        CHECK(tween_is_running(id) && checksum() == before);
        step(1);
        CHECK_EXACT(scene.values[1][0], 100);
    }
}

static void saving_does_not_end_the_tween_of_an_object_that_is_gone(void) {
    TweenId id = watch_finish(tween_to(manager, PROPERTY(open_scene(0), 1, 0), FLOATS(8), 1, 0), "tween");
    step(0.25);
    uint64_t before = checksum();
    scene.gone[1] = 1;
    CHECK(tween_snapshot_create(manager));
    CHECK(tween_is_running(id) && checksum() == before);
    CHECK_EVENTS("");
}

static void restoring_writes_what_the_targets_held_when_saved(void) {
    float moved = 0, shaken = 0;
    to(&moved, 8, 1);
    tween_shake(manager, FLOAT(&shaken), FLOATS(3), 1, 7, 1, 0);
    tween_to(manager, PROPERTY(open_scene(0), 1, 0), FLOATS(8), 1, 0);
    step(0.25);
    moved = 50, shaken = 60, scene.values[1][0] = 70;
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    step(0.25);
    OK(tween_snapshot_restore(snapshot));
    CHECK_EXACT(moved, 50);
    CHECK_EXACT(shaken, 60);
    CHECK_EXACT(scene.values[1][0], 70);
    step(1);
    CHECK_EXACT(shaken, 60);
}

static void two_shakes_of_which_one_loses_its_owner(float *x) {
    tween_shake(manager, FLOAT(x), FLOATS(3), 0.55, 7, 1, 0);
    OK(tween_set_owner(tween_shake(manager, FLOAT(x), FLOATS(3), 0.55, 7, 2, 0), 5));
    step(0.1);
    OK(tween_manager_kill_owner(manager, 5));
}

static void a_shake_over_rivals_of_which_the_winner_is_paused(float *x) {
    to(x, 50, 0.75);
    TweenId winner = to(x, -30, 0.5);
    tween_shake(manager, FLOAT(x), FLOATS(3), 0.55, 7, 1, 0);
    step(0.1);
    OK(tween_pause(winner));
    tween_by(manager, FLOAT(x), FLOATS(5), 1, 0);
}

enum { STRAIGHT, WORLD_LEFT, WORLD_BEFORE, WORLD_AFTER, WAYS };

static float at_rest(void (*set_up)(float *), int way) {
    float x = 10;
    use_manager((TweenManagerOptions){0});
    set_up(&x);
    if (way != STRAIGHT) {
        TweenSnapshot snapshot = tween_snapshot_create(manager);
        float saved = x;
        for (int frame = 0; frame < 8; frame++) step(1.0 / 60);
        if (way == WORLD_BEFORE) x = saved;
        OK(tween_snapshot_restore(snapshot));
        if (way == WORLD_AFTER) x = saved;
    }
    for (int frame = 0; frame < 120; frame++) step(1.0 / 60);
    return x;
}

static void shaken_targets_come_to_rest_where_they_would_have(void) {
    void (*const scenes[])(float *) = {two_shakes_of_which_one_loses_its_owner,
                                       a_shake_over_rivals_of_which_the_winner_is_paused};
    CHECK_WITHIN(at_rest(scenes[0], STRAIGHT), 10.2062, 1e-4);
    for (uint32_t i = 0; i < COUNT(scenes); i++)
        for (int way = WORLD_LEFT; way < WAYS; way++)
            CHECK_EXACT(at_rest(scenes[i], way), at_rest(scenes[i], STRAIGHT));
}

static void host_data_lives_until_its_last_holder_lets_go(void) {
    static int released;
    TweenId id = tween_call(manager, ignore_event, &released, count_release, 0);
    TweenSnapshot first = tween_snapshot_create(manager), second = tween_snapshot_create(manager);
    OK(tween_kill(id));
    OK(tween_snapshot_destroy(first));
    OK(tween_snapshot_restore(second));
    step(0);
    CHECK_INT(released, 0);
    OK(tween_snapshot_save(second));
    CHECK_INT(released, 1);

    id = tween_call(manager, ignore_event, &released, count_release, 0);
    OK(tween_snapshot_save(second));
    OK(tween_kill(id));
    OK(tween_manager_destroy(manager));
    CHECK_INT(released, 2);
    CHECK_STATUS(tween_snapshot_destroy(second), TWEEN_GONE);
}

static void try_snapshots(const TweenEvent *event, void *snapshot) {
    uint64_t sum;
    note_event(event, "tried");
    REFUSED_ZERO(tween_snapshot_create(manager), TWEEN_BUSY, "update");
    REFUSED(tween_snapshot_save(*(TweenSnapshot *)snapshot), TWEEN_BUSY, "update");
    REFUSED(tween_snapshot_restore(*(TweenSnapshot *)snapshot), TWEEN_BUSY, "update");
    REFUSED(tween_manager_get_checksum(manager, &sum), TWEEN_BUSY, "update");
}

static void a_manager_must_be_at_rest(void) {
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    tween_call(manager, try_snapshots, &snapshot, NULL, 0);
    step(0);
    CHECK_EVENTS("tried:START");
}

enum { SAME, END, READING, DURATION, EASE, DELAY, REPEATS, SPEED, PAUSE, SCALE, TIME, WAYPOINT, SEED, DIFFERENCES };

/* A peer's checksum. Its addresses, handles and keys are its own, and it differs from the others in one way. */
static uint64_t peer(int index, int difference) {
    static float cells[DIFFERENCES + 1][2];
    float *x = cells[index];
    use_manager((TweenManagerOptions){0});
    uint32_t accessor = open_scene(0);
    x[0] = difference == READING, x[1] = 0;
    TweenId id = to(x, difference == END ? 9 : 8, difference == DURATION ? 3 : 2), later = to(x, 1, 1);
    OK(tween_set_ease(id, TWEEN_FAMILY_QUAD, difference == EASE));
    OK(tween_set_delay(later, difference == DELAY));
    OK(tween_add_waypoints(later, FLOATS(difference == WAYPOINT), 1));
    TweenId timeline = SEQUENCE(id, later, tween_shake(manager, FLOAT(x + 1), FLOATS(1), 1, 5, difference == SEED, 0));
    OK(tween_set_repeat(timeline, difference == REPEATS, 0, TWEEN_REPEAT_RESTART));
    tween_to(manager, PROPERTY(accessor, index % OBJECTS, 0), FLOATS(1), 9, 0);
    OK(tween_set_owner(id, 100 + index));
    OK(tween_set_tag(id, index));
    OK(tween_set_name(id, index ? "theirs" : "ours"));
    step(difference == TIME ? 0.5000001 : 0.5);
    if (difference == SPEED) OK(tween_set_speed(timeline, 2));
    if (difference == PAUSE) OK(tween_pause(timeline));
    if (difference == SCALE) OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 2));
    return checksum();
}

static void a_checksum_sees_the_state_and_not_the_addresses(void) {
    uint64_t ours = peer(0, SAME);
    CHECK(peer(1, SAME) == ours);
    for (int difference = SAME + 1; difference < DIFFERENCES; difference++)
        if (peer(difference + 1, difference) == ours) FAIL("difference %d goes unseen", difference);
}

static void a_checksum_returns_with_the_state(void) {
    float x = 0;
    to(&x, 8, 1);
    step(0.25);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    uint64_t before = checksum(), after[2];
    for (int round = 0; round < 2; round++) {
        to(&x, 3, 1);
        step(0.25);
        after[round] = checksum();
        OK(tween_snapshot_restore(snapshot));
        CHECK(checksum() == before);
    }
    CHECK(after[0] == after[1] && after[0] != before);
}

int main(void) {
    RUN(restoring_writes_the_running_values_and_can_be_repeated);
    RUN(snapshots_are_independent_and_saving_replaces_one);
    RUN(the_discarded_future_goes_quietly_and_its_handles_are_not_reissued);
    RUN(clocks_owners_and_offsets_come_back);
    RUN(an_accessors_object_need_not_outlive_a_snapshot);
    RUN(an_object_that_died_in_the_discarded_future_keeps_its_tween);
    RUN(saving_does_not_end_the_tween_of_an_object_that_is_gone);
    RUN(restoring_writes_what_the_targets_held_when_saved);
    RUN(shaken_targets_come_to_rest_where_they_would_have);
    RUN(host_data_lives_until_its_last_holder_lets_go);
    RUN(a_manager_must_be_at_rest);
    RUN(a_checksum_sees_the_state_and_not_the_addresses);
    RUN(a_checksum_returns_with_the_state);
    return checks_failed();
}
