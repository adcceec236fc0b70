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
    RUN(saving_and_restoring_reuse_their_buffers);
    return checks_failed();
}
