/* What the library promises not to allocate. */

#include "allocations.h"
#include "fixture.h"

enum { TWEENS = 1000 };

static float values[TWEENS];

static void reserved_room_is_enough_to_create_and_play(void) {
    OK(tween_manager_reserve(manager, TWEENS, TWEENS / 4, TWEENS));
    long mark = allocations;
    int completions = 0;
    TweenId ids[TWEENS];
    for (uint32_t i = 0; i < TWEENS; i++) {
        ids[i] = to(&values[i], 8, 1);
        OK(tween_set_ease(ids[i], i % 12, i / 12 % 4));
        OK(tween_add_callback(ids[i], 0, count_event, &completions, NULL));
        if (i % 4 == 3) SEQUENCE(ids[i - 1], ids[i]);
    }
    for (int frame = 0; frame < 8; frame++) step(0.25);
    CHECK_NO_ALLOCATIONS_SINCE(mark);
    CHECK_INT(completions, TWEENS);
}

enum { FRAMES = 600 };

/* From 0.1 to 0.5. */
static double random_duration(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return 0.1 + 0.4 * (state >> 8) / (1 << 24);
}

static void start_another(const TweenEvent *event, void *value) {
    (void)event;
    OK(tween_add_callback(to(value, 1 - *(float *)value, random_duration()), 0, start_another, value, NULL));
}

static void check_that_playing_on_allocates_nothing(void) {
    for (int frame = 0; frame < FRAMES; frame++) step(1.0 / 60);
    long mark = allocations;
    for (int frame = 0; frame < FRAMES; frame++) step(1.0 / 60);
    CHECK_NO_ALLOCATIONS_SINCE(mark);
    CHECK(stats().animations >= TWEENS / 4);
}

static void tweens_that_start_others_allocate_nothing_once_warm(void) {
    for (int i = 0; i < TWEENS / 4; i++) start_another(NULL, &values[i]);
    check_that_playing_on_allocates_nothing();
}

static void looping_sequences_allocate_nothing_once_warm(void) {
    for (int i = 0; i < TWEENS / 8; i++) {
        TweenId sequence = tween_timeline_create(manager);
        for (int child = 0; child < 8; child++)
            OK(tween_timeline_append(sequence, to(&values[i], child, 0.1 + random_duration())));
        OK(tween_set_repeat(sequence, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    }
    check_that_playing_on_allocates_nothing();
}

static void running_and_waiting_tweens_allocate_nothing_once_warm(void) {
    for (int i = 0; i < TWEENS / 4; i++) {
        TweenId id = to(&values[i], 8, 100);
        OK(tween_set_ease(id, i % 12, i / 12 % 4));
        OK(tween_set_delay(id, i % 2 * 100));
    }
    check_that_playing_on_allocates_nothing();
}

static void saving_and_restoring_reuse_their_buffers(void) {
    uint64_t checksum;
    for (int i = 0; i < TWEENS; i++) {
        TweenId id = to(&values[i], 8, 100);
        OK(tween_add_callback(id, 0, ignore_event, NULL, NULL));
        OK(tween_set_owner(i % 2 ? SEQUENCE(id) : id, 1 + i / 10));
    }
    step(1);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    long mark = 0;
    for (int round = 0; round < 5; round++) {
        if (round == 1) mark = allocations;
        OK(tween_snapshot_save(snapshot));
        step(1);
        OK(tween_snapshot_restore(snapshot));
        OK(tween_manager_get_checksum(manager, &checksum));
        step(1);
    }
    CHECK_NO_ALLOCATIONS_SINCE(mark);
}

int main(void) {
    RUN(reserved_room_is_enough_to_create_and_play);
    RUN(tweens_that_start_others_allocate_nothing_once_warm);
    RUN(looping_sequences_allocate_nothing_once_warm);
    RUN(running_and_waiting_tweens_allocate_nothing_once_warm);
    RUN(saving_and_restoring_reuse_their_buffers);
    return checks_failed();
}
