/* Netcode that saves, predicts eight steps, restores and plays them again. */

#include "../fixture.h"

enum { STEPS = 8, EFFECTS = 32 };

typedef struct {
    float fighter, camera, spark;
} World;

typedef struct {
    World worlds[STEPS];
    uint64_t checksums[STEPS];
    char events[sizeof events];
    TweenId spark;
} Recording;

static World world;
static int effects, releases[EFFECTS];

static void on_event(const TweenEvent *event, void *user) {
    CHECK_INT(*(int *)user, 0);
    note_event(event, "");
    note_number((double)event->tag);
}

static TweenId heard(TweenId id, uint64_t tag) {
    OK(tween_set_tag(id, tag));
    OK(tween_add_callback(id, TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED, on_event, &releases[effects++], count_release));
    return id;
}

static void predict(Recording *recording, TweenId dash, TweenId combo) {
    events[0] = '\0';
    for (int i = 0; i < STEPS; i++) {
        if (i == 1) OK(tween_retarget(dash, FLOATS(-3)));
        if (i == 2) heard(tween_shake(manager, FLOAT(&world.camera), FLOATS(1), 0.05, 40, 9, 0), 10);
        if (i == 4) recording->spark = heard(to(&world.spark, 1, 5), 11);
        if (i == 6) OK(tween_kill(combo));
        step(1.0f / 60);
        recording->worlds[i] = world;
        OK(tween_manager_get_checksum(manager, &recording->checksums[i]));
    }
    memcpy(recording->events, events, sizeof events);
}

static void a_replay_is_identical_and_the_discarded_future_is_gone(void) {
    static Recording first, second;
    TweenId dash = heard(to(&world.fighter, 5, 0), 1);
    OK(tween_set_spring(dash, 0.2, 0.3));
    TweenId combo = heard(SEQUENCE(heard(to(&world.camera, 2, 0.03), 2), heard(to(&world.camera, 1, 0.04), 3)), 4);
    OK(tween_set_repeat(combo, TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO));
    for (int i = 0; i < 3; i++) step(1.0f / 60);

    const World saved = world;
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    predict(&first, dash, combo);
    world = saved;
    OK(tween_snapshot_restore(snapshot));
    CHECK(tween_is_running(combo));
    predict(&second, dash, combo);

    CHECK(memcmp(first.worlds, second.worlds, sizeof first.worlds) == 0);
    CHECK(memcmp(first.checksums, second.checksums, sizeof first.checksums) == 0);
    CHECK(strstr(first.events, ":completed 10") && strstr(first.events, ":killed 4"));
    CHECK_TEXT(second.events, first.events);
    CHECK_STATUS(tween_kill(first.spark), TWEEN_GONE);
    CHECK(tween_is_running(second.spark));

    OK(tween_manager_destroy(manager));
    for (int i = 0; i < effects; i++) CHECK_INT(releases[i], 1);
}

int main(void) {
    RUN(a_replay_is_identical_and_the_discarded_future_is_gone);
    return checks_failed();
}
