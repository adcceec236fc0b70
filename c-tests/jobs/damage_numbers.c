/* Pooled labels pop, rise and fade; coins fly to a moving icon; a total counts up. */

#include "../allocations.h"
#include "../fixture.h"

/* 500 labels a second for 0.6 seconds each need 300, so every label is taken back while it still plays. */
enum { HZ = 50, PER_FRAME = 10, POOL = 250 };

typedef struct {
    float scale, height, alpha;
    uint64_t life;
    int finishes;
} Label;

static Label labels[POOL];

static void on_finished(const TweenEvent *event, void *user) {
    Label *label = user;
    CHECK_INT(event->tag, label->life);
    label->finishes++;
}

static void show(uint64_t life) {
    const uint64_t owner = life % POOL + 1;
    Label *label = &labels[life % POOL];
    OK(tween_manager_kill_owner(manager, owner));
    if (life >= POOL) CHECK_INT(label->finishes, 1);
    *label = (Label){.alpha = 1, .life = life};

    TweenId timeline = SEQUENCE(to(&label->scale, 1, 0.1), to(&label->height, 50, 0.5));
    OK(tween_timeline_insert_at(timeline, to(&label->alpha, 0, 0.2), "-=0.2"));
    OK(tween_set_owner(timeline, owner));
    OK(tween_set_tag(timeline, life));
    OK(tween_add_callback(timeline, TWEEN_EVENT_FINISHED, on_finished, label, NULL));
}

static void labels_are_reused_cleanly_and_without_allocating(void) {
    long warm = 0;
    for (uint64_t frame = 0; frame < 6 * HZ; frame++) {
        if (frame == 2 * HZ) warm = allocations;
        for (uint64_t i = 0; i < PER_FRAME; i++) show(frame * PER_FRAME + i);
        step(1.0 / HZ);
        /* A label's earlier life was rising and fading when it was taken back. */
        const Label *newest = &labels[frame * PER_FRAME % POOL];
        CHECK_NEAR(newest->scale, 0.2);
        CHECK(newest->height == 0 && newest->alpha == 1 && newest->finishes == 0);
    }
    CHECK_NO_ALLOCATIONS_SINCE(warm);
    CHECK_INT(stats().roots, POOL);
}

static void a_coin_reaches_a_moving_icon_on_time(void) {
    float coin[2] = {0, 0}, icon[2] = {600, 20};
    TweenId flight = tween_to_floats(manager, coin, 2, icon, 0.8);
    OK(tween_set_ease(flight, TWEEN_FAMILY_QUAD, TWEEN_MODE_IN));
    for (int frame = 0; frame < 0.8 * HZ; frame++) {
        icon[0] -= 3, icon[1] += 1.5f;
        OK(tween_retarget(flight, icon));
        float before = coin[0];
        step(1.0 / HZ);
        CHECK_WITHIN(coin[0], before, 40);
    }
    CHECK(!tween_is_running(flight) && coin[0] == icon[0] && coin[1] == icon[1]);
}

static void the_total_counts_up_exactly(void) {
    int64_t total = 0;
    tween_to(manager, MEMORY(TWEEN_TYPE_I64, 1, &total), &(int64_t){3000000001}, 2, 0);
    for (int frame = 0; frame < 2 * HZ; frame++) {
        int64_t before = total;
        step(1.0f / HZ);
        CHECK(total > before);
    }
    CHECK_INT(total, 3000000001);
}

int main(void) {
    RUN(labels_are_reused_cleanly_and_without_allocating);
    RUN(a_coin_reaches_a_moving_icon_on_time);
    RUN(the_total_counts_up_exactly);
    return checks_failed();
}
