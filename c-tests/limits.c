/* The limits in the header: work up to them fits a 256 KB stack, and past them the refusal is immediate. */

#include <pthread.h>

#include "scene.h"

static void *run_on_this_thread(void *test) {
    (*(void (**)(void))test)();
    return NULL;
}

static void on_a_small_stack(void (*test)(void)) {
    pthread_t thread;
    pthread_attr_t attributes;
    CHECK_INT(pthread_attr_init(&attributes), 0);
    CHECK_INT(pthread_attr_setstacksize(&attributes, 256 * 1024), 0);
    CHECK_INT(pthread_create(&thread, &attributes, run_on_this_thread, &test), 0);
    CHECK_INT(pthread_join(thread, NULL), 0);
    CHECK_INT(pthread_attr_destroy(&attributes), 0);
}

static TweenId nested(TweenId id, int depth) {
    while (depth--) id = SEQUENCE(id);
    return id;
}

static void play_the_deepest_nest(void) {
    float x = 0;
    uint64_t checksum;
    TweenId leaf = watch(to(&x, 8, 1), "leaf", 0), root = kept(nested(leaf, TWEEN_MAX_DEPTH));
    OK(tween_set_repeat(root, 1, 0, TWEEN_REPEAT_YOYO));
    OK(tween_timeline_stretch(root, 2));
    step(0.5);
    CHECK_NEAR(x, 2);
    CHECK_NEAR(velocity(leaf), 4);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    OK(tween_complete(root));
    CHECK_EVENTS("leaf:COMPLETE");
    OK(tween_snapshot_restore(snapshot));
    OK(tween_manager_get_checksum(manager, &checksum));
    OK(tween_seek(root, 2.5, 0));
    CHECK_NEAR(x, 6);
    OK(tween_invalidate(root));
    OK(tween_restart(root));
    OK(tween_manager_destroy(manager));
}

static void the_deepest_nest_plays(void) { on_a_small_stack(play_the_deepest_nest); }

static void a_deeper_nest_is_refused_from_above_and_below(void) {
    TweenId innermost = tween_timeline_create(manager), root = nested(innermost, TWEEN_MAX_DEPTH - 1);
    REFUSED(tween_timeline_append(tween_timeline_create(manager), root), TWEEN_ERROR_LIMIT, "TWEEN_MAX_DEPTH");
    REFUSED(tween_timeline_append(innermost, tween_timeline_create(manager)), TWEEN_ERROR_LIMIT, "TWEEN_MAX_DEPTH");
    REFUSED_ZERO(tween_timeline_begin_group(innermost, 0), TWEEN_ERROR_LIMIT, "TWEEN_MAX_DEPTH");
    REFUSED_ZERO(tween_timeline_stagger(manager, &root, 1, 1, 0, 0), TWEEN_ERROR_LIMIT, "TWEEN_MAX_DEPTH");
}

enum { CHAIN = 10000 };

static void kill_next(const TweenEvent *event, void *finishes) {
    count_event(event, finishes);
    tween_kill(event->tag);
}

/* Each link depends on the next, so following one by recursion would overflow. */
static void follow_long_chains(void) {
    char name[16], position[32];
    double time = 0;
    TweenId timeline = tween_timeline_create(manager);
    for (int i = 0; i < CHAIN; i++) {
        snprintf(name, sizeof name, "cue%d", i);
        snprintf(position, sizeof position, "cue%d+=1", i + 1);
        OK(tween_timeline_add_label(timeline, name, i + 1 < CHAIN ? position : "1"));
    }
    OK(tween_timeline_get_label(timeline, "cue0", &time));
    CHECK_EXACT(time, CHAIN);

    int finishes = 0;
    TweenId next = 0;
    for (int i = 0; i < CHAIN; i++) {
        TweenId id = tween_mark(manager, 0);
        OK(tween_set_tag(id, next));
        OK(tween_add_callback(id, TWEEN_EVENT_FINISHED, kill_next, &finishes, NULL));
        next = id;
    }
    OK(tween_kill(next));
    CHECK_INT(finishes, CHAIN);

    float x = 0;
    TweenClock outermost = tween_clock_create(manager, TWEEN_CLOCK_WALL), clock = outermost;
    for (int i = 0; i < CHAIN; i++) clock = tween_clock_create(manager, clock);
    OK(tween_set_clock(to(&x, 8, 1), clock));
    step(0.25);
    CHECK_NEAR(x, 2);
    OK(tween_clock_destroy(manager, outermost));
    CHECK_INT(stats().tweens, 0);
}

static void long_chains_of_labels_kills_and_clocks_take_no_stack(void) { on_a_small_stack(follow_long_chains); }

static void play_a_wide_timeline(void) {
    int32_t total = 0;
    TweenId timeline = tween_timeline_create(manager);
    for (int i = 0; i < CHAIN; i++)
        OK(tween_timeline_append(timeline, tween_by(manager, MEMORY(TWEEN_TYPE_I32, 1, &total), &(int32_t){2}, 1, 0)));
    step(CHAIN - 0.5);
    CHECK_INT(total, 2 * CHAIN - 1);
    OK(tween_seek(timeline, 1.5, 0));
    CHECK_INT(total, 3);
    OK(tween_kill(timeline));
}

static void a_wide_timeline_takes_no_stack(void) { on_a_small_stack(play_a_wide_timeline); }

static void times_up_to_the_limit_work(void) {
    float x = 0;
    TweenId id = to(&x, 8, TWEEN_MAX_TIME);
    OK(tween_set_delay(id, TWEEN_MAX_TIME));
    step(TWEEN_MAX_TIME);
    step(TWEEN_MAX_TIME / 4);
    CHECK_NEAR(x, 2);
    OK(tween_set_speed(id, TWEEN_MAX_TIME));
    step(0.25);
    CHECK_NEAR(x, 4);
    step(TWEEN_MAX_TIME);
    CHECK_EXACT(x, 8);
}

static void nested_repeats_that_nobody_hears_take_no_time(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1e-9);
    for (int depth = 0; depth < 6; depth++) {
        OK(tween_set_repeat(id, 999, 0, TWEEN_REPEAT_RESTART));
        id = SEQUENCE(id);
    }
    step(2e9);
    CHECK(x == 8 && !tween_is_running(id));
}

/* The arrays are far shorter than their counts: nothing may be read before the refusal. */
static void counts_past_a_limit_are_refused_before_anything_is_read(void) {
    float x = 0;
    const TweenKey key = {0};
    TweenId id = to(&x, 1, 1);
    REFUSED_ZERO(tween_to_floats(manager, &x, TWEEN_MAX_COMPONENTS + 1, &x, 1), TWEEN_ERROR_LIMIT, "17");
    REFUSED(tween_add_waypoints(id, &x, TWEEN_MAX_WAYPOINTS + 1), TWEEN_ERROR_LIMIT, "TWEEN_MAX_WAYPOINTS");
    REFUSED(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_KEYS, .keys = &key, .count = UINT32_MAX)), TWEEN_ERROR_LIMIT,
            "TWEEN_MAX_WAYPOINTS");
    REFUSED_ZERO(tween_timeline_stagger(manager, &id, TWEEN_MAX_CHILDREN + 1, 1, 0, 0), TWEEN_ERROR_LIMIT,
                 "TWEEN_MAX_CHILDREN");
    REFUSED(tween_manager_reserve(manager, UINT32_MAX, UINT32_MAX, 0), TWEEN_ERROR_LIMIT, "TWEEN_MAX_ANIMATIONS");
}

static void text_has_a_longest_length(void) {
    static char text[TWEEN_MAX_TEXT + 2];
    TweenId id = tween_mark(manager, 0);
    memset(text, 'a', TWEEN_MAX_TEXT + 1);
    REFUSED(tween_set_name(id, text), TWEEN_ERROR_LIMIT, "TWEEN_MAX_TEXT");
    OK(tween_set_name(id, text + 1));
    CHECK_INT(tween_get_name(id, NULL, 0), TWEEN_MAX_TEXT);
}

static void managers_run_out_and_come_back(void) {
    static TweenManager others[TWEEN_MAX_MANAGERS - 1];
    static float values[COUNT(others)];
    const TweenManagerOptions options = {.size = sizeof options, .log = record_log};
    for (uint32_t i = 0; i < COUNT(others); i++) {
        others[i] = tween_manager_create(&options);
        tween_to_floats(others[i], &values[i], 1, FLOATS((float)i), 1);
    }
    REFUSED_ZERO(tween_manager_create(&options), TWEEN_ERROR_LIMIT, "TWEEN_MAX_MANAGERS");
    for (uint32_t i = 0; i < COUNT(others); i++) {
        OK(tween_manager_update(others[i], 1));
        OK(tween_manager_destroy(others[i]));
        CHECK_EXACT(values[i], i);
    }
    OK(tween_manager_destroy(tween_manager_create(&options)));
}

static void accessors_and_clocks_run_out(void) {
    for (int i = 0; i < TWEEN_MAX_ACCESSORS; i++) CHECK(ACCESSOR(.set = scene_set));
    REFUSED_ZERO(ACCESSOR(.set = scene_set), TWEEN_ERROR_LIMIT, "TWEEN_MAX_ACCESSORS");
    for (int i = 0; i < TWEEN_MAX_CLOCKS; i++) CHECK(tween_clock_create(manager, TWEEN_CLOCK_WALL));
    REFUSED_ZERO(tween_clock_create(manager, TWEEN_CLOCK_WALL), TWEEN_ERROR_LIMIT, "TWEEN_MAX_CLOCKS");
}

int main(void) {
    RUN(the_deepest_nest_plays);
    RUN(a_deeper_nest_is_refused_from_above_and_below);
    RUN(long_chains_of_labels_kills_and_clocks_take_no_stack);
    RUN(a_wide_timeline_takes_no_stack);
    RUN(times_up_to_the_limit_work);
    RUN(nested_repeats_that_nobody_hears_take_no_time);
    RUN(counts_past_a_limit_are_refused_before_anything_is_read);
    RUN(text_has_a_longest_length);
    RUN(managers_run_out_and_come_back);
    RUN(accessors_and_clocks_run_out);
    return checks_failed();
}
