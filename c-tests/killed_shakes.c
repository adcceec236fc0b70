/* A shake leaves no offset, at whichever point of its getter or setter it is killed, and from whichever thread. */

#include <pthread.h>

#include "scene.h"

enum { FROM_A_THREAD = 1, BATCHED = 2, OVER_A_SHAKE = 4, UNDER_A_SHAKE = 8, OVER_A_TWEEN = 16, VARIANTS = 32 };

static int variant, points_left;
static TweenId victim;

static void *kill_victim(void *unused) {
    TweenStatus status = tween_kill(victim);
    CHECK(status == TWEEN_OK || status == TWEEN_GONE);
    return unused;
}

/* Waiting for the other thread stands for being preempted here. */
static void pass_a_point(void) {
    pthread_t thread;
    if (points_left-- != 0) return;
    if (variant & FROM_A_THREAD) {
        if (pthread_create(&thread, NULL, kill_victim, NULL) != 0) abort();
        pthread_join(thread, NULL);
    } else {
        kill_victim(NULL);
    }
}

static int32_t get(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    pass_a_point();
    int32_t stored = scene_get(object, property, value, count, user);
    pass_a_point();
    return stored;
}

static TweenStatus set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    pass_a_point();
    TweenStatus status = scene_set(object, property, value, count, user);
    pass_a_point();
    return status;
}

static TweenStatus set_batch(TweenWrite *writes, uint32_t count, void *user) {
    for (uint32_t i = 0; i < count; i++) OK(set(writes[i].object, writes[i].property, writes[i].value, 1, user));
    return TWEEN_OK;
}

/* Returns whether the point was reached. */
static int play_and_kill_at(int point) {
    use_manager((TweenManagerOptions){0});
    uint32_t accessor =
        variant & BATCHED ? ACCESSOR(.get = get, .set_batch = set_batch) : ACCESSOR(.get = get, .set = set);
    const TweenTarget *target = PROPERTY(accessor, 1, 0);
    scene.values[1][0] = 100;
    if (variant & OVER_A_TWEEN) tween_by(manager, target, FLOATS(20), 0.25, 0);
    if (variant & OVER_A_SHAKE) tween_shake(manager, target, FLOATS(3), 1, 7, 2, 0);
    victim = tween_shake(manager, target, FLOATS(3), 0.35, 7, 1, 0);
    if (variant & UNDER_A_SHAKE) tween_shake(manager, target, FLOATS(3), 1, 7, 3, 0);

    /* The points lie in the shake's first frame, a later one, a seek and its last frame. */
    points_left = point;
    step(0.1);
    step(0.1);
    tween_seek(victim, 0.3, 0);
    step(0.1);
    int reached = points_left < 0;
    points_left = -1;
    step(1);
    float rest = scene.values[1][0], base = variant & OVER_A_TWEEN ? 120 : 100;
    if (rest != base) FAIL("variant %d, killed at point %d, rests at %.9g and not %g", variant, point, rest, base);
    CHECK_INT(stats().animations, 0);
    return reached;
}

static void kill_at_every_point(int from_a_thread) {
    for (variant = from_a_thread; variant < VARIANTS; variant += 2) {
        int point = 0;
        while (play_and_kill_at(point)) point++;
        CHECK(point >= 12);
    }
}

static void killed_from_its_own_accessor(void) { kill_at_every_point(0); }

static void killed_from_another_thread(void) { kill_at_every_point(FROM_A_THREAD); }

int main(void) {
    RUN(killed_from_its_own_accessor);
    RUN(killed_from_another_thread);
    return checks_failed();
}
