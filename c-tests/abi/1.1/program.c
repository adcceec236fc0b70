/* A program of this release, which calls each function that it added, and fills or reads each struct that is new or has
 * grown. It is built against the header beside it and run on each later library, so once released it never changes. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tween.h"

static void check_at(int holds, int line) {
    if (!holds) printf("%s:%d\n", __FILE__, line), exit(1);
}

#define CHECK(condition) check_at((condition) != 0, __LINE__)
#define OK(call) CHECK((call) == TWEEN_OK)
#define NEAR(actual, expected) CHECK(fabs((actual) - (double)(expected)) < 1e-3)

/* Structs are followed by bytes that a library whose struct has grown must neither read nor write. */
static unsigned char *fences[32];
static int fence_count;

static void *fenced(uint32_t size) {
    unsigned char *bytes = calloc(size + 64, 1);
    memcpy(bytes, &size, sizeof size), memset(bytes + size, 0xa5, 64);
    return fences[fence_count++] = bytes;
}

static void check_fences(void) {
    while (fence_count) {
        unsigned char *bytes = fences[--fence_count];
        uint32_t size;
        memcpy(&size, bytes, sizeof size);
        for (int at = 0; at < 64; at++) CHECK(bytes[size + at] == 0xa5);
        free(bytes);
    }
}

#define FENCED(type, name) type *name = fenced(sizeof(type))

static TweenManager manager;
static uint64_t held;

static void *allocate(uint64_t size, uint64_t alignment, void *count) {
    unsigned char *block = malloc(size + alignment), skipped = alignment - (uintptr_t)block % alignment;
    *(uint64_t *)count += size, block[skipped - 1] = skipped;
    return block + skipped;
}

static void deallocate(void *block, uint64_t size, uint64_t alignment, void *count) {
    CHECK((uintptr_t)block % alignment == 0);
    *(uint64_t *)count -= size, free((unsigned char *)block - ((unsigned char *)block)[-1]);
}

static void owners_alive(const uint64_t *owners, uint8_t *alive, uint32_t count, void *user) {
    CHECK(user == &held);
    for (uint32_t i = 0; i < count; i++) alive[i] = owners[i] != 13;
}

static void on_log(TweenStatus status, const char *message, void *user) {
    (void)status, (void)user;
    puts(message), exit(1);
}

static void keep_signal(const TweenEvent *event, void *signal) { *(uint64_t *)signal = event->signal; }

static TweenStatus set_own(TweenWrite *writes, uint32_t count, void *user) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) *(float *)(uintptr_t)writes[i].object = *(const float *)writes[i].value;
    return TWEEN_OK;
}

static void step(double dt) { OK(tween_manager_update(manager, dt)); }
static TweenId to(float *x, float end, double duration) { return tween_to_floats(manager, x, 1, &end, duration); }

static TweenTarget *at(float *x) {
    FENCED(TweenTarget, target);
    target->kind = TWEEN_TARGET_MEMORY, target->count = 1, target->memory = x;
    return target;
}

static void tracks_and_flicks(void) {
    float x[3] = {0};
    FENCED(TweenTrack, track);
    track->count = 3, track->times = (double[]){0, 1, 2}, track->values = (float[]){0, 8, 0}, track->ease = "linear";
    track->eases = (const char *[]){NULL, NULL, "quad.in"}, track->tangents = (double[]){0, 0, 0, 0, 0, 0};
    CHECK(tween_track(manager, at(&x[0]), track, 0));
    FENCED(TweenInertia, flick);
    flick->count = 1, flick->position = &(double){0}, flick->velocity = &(double){100}, flick->friction = 2;
    flick->minimum = &(double){0}, flick->maximum = &(double){200}, flick->grid = &(double){20};
    flick->points = (double[]){10, 45}, flick->point_count = 2;
    flick->spring_duration = 0.4, flick->spring_bounce = 0.1, flick->rest_distance = 0.01;
    double rest;
    OK(tween_inertia_get_rest(flick, &rest)), NEAR(rest, 45);
    CHECK(tween_inertia(manager, at(&x[1]), flick, 0));
    TweenId spring = to(&x[2], 0, 0);
    OK(tween_set_spring(spring, 2, 0)), OK(tween_set_spring_limits(spring, 0.001, 0));
    OK(tween_set_velocity(spring, &(double){10}));
    step(0.25), NEAR(x[0], 1.25), CHECK(x[1] > 0 && x[2] > 1);
    step(1.25), NEAR(x[0], 6);
    step(60), NEAR(x[1], 45), NEAR(x[2], 0);
    NEAR(tween_rubber_band(-100, 0, 2000, 55), -27.5);
}

static void clips(void) {
    char text[] =
        "{'version': 1, 'parameters': {'goal': 8}, 'slots': [{'name': 'x', 'type': 'number'}], 'steps': "
        "[{'slot': 'x', 'to': 'goal', 'duration': 1, 'ease': 'linear'}, {'label': 'end'}, {'signal': 'hit'}]}";
    char error[64];
    float x[2] = {0};
    TweenClip clip = tween_clip_parse(text, sizeof text - 1, error, sizeof error);
    FENCED(TweenClipInfo, facts);
    OK(tween_clip_get_info(clip, facts)), NEAR(facts->duration, 1), NEAR(facts->total, 1);
    CHECK(facts->slots == 1 && facts->parameters == 1 && facts->labels == 1 && facts->signals == 1);
    FENCED(TweenClipItem, item);
    OK(tween_clip_get_item(clip, TWEEN_CLIP_PARAMETERS, 0, item)), CHECK(!strcmp(item->name, "goal"));
    CHECK(item->count == 1 && item->value[0] == 8 && tween_clip_find_slot(clip, "x") == 0);

    uint64_t signal = 0;
    const TweenClipArgument goal = {.value = {4}, .count = 1, .name = "goal"};
    OK(tween_add_callback(tween_clip_play(manager, clip, at(&x[0]), 1, 0), TWEEN_EVENT_SIGNAL, keep_signal, &signal,
                          0));
    CHECK(tween_clip_play_with(manager, clip, at(&x[1]), 1, &goal, 1, 0));
    step(0.5), NEAR(x[0], 4), NEAR(x[1], 2);
    *strchr(text, '8') = '6';
    TweenClip edited = tween_clip_parse(text, sizeof text - 1, NULL, 0);
    OK(tween_clip_reload(manager, clip, edited)), OK(tween_clip_destroy(clip)), OK(tween_clip_destroy(edited));
    step(0.5), NEAR(x[0], 6), NEAR(x[1], 4), CHECK(signal == tween_signal_id("hit"));

    TweenId timeline = tween_timeline_create(manager);
    OK(tween_timeline_append(timeline, to(&x[0], 0, 1)));
    clip = tween_clip_from_timeline(timeline, at(&x[0]), (const char *[]){"x"}, 1);
    OK(tween_kill(timeline));
    TweenId first = tween_clip_play(manager, clip, at(&x[1]), 1, 0);
    unsigned char bytes[256];
    step(0.25);
    const uint32_t length = tween_save_playback(first, bytes, sizeof bytes);
    OK(tween_kill(first));
    OK(tween_load_playback(tween_clip_play(manager, clip, at(&x[0]), 1, 0), bytes, length)), NEAR(x[0], 3);
    OK(tween_clip_destroy(clip));
}

static void control(void) {
    float x[4] = {0};
    TweenId menu = tween_to(manager, at(&x[0]), &(float){8}, 1, TWEEN_FLAG_KEEP | TWEEN_FLAG_PAUSED);
    TweenId loop = to(&x[1], 8, 1), queue = tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE);
    OK(tween_set_repeat(loop, TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO)), OK(tween_play_forward(menu));
    step(0.5), OK(tween_play_backward(menu)), OK(tween_stop_repeating(loop, TWEEN_STOP_AT_START));
    OK(tween_timeline_append(queue, to(&x[2], 8, 1)));
    step(0.25), NEAR(x[0], 2), NEAR(x[2], 2);
    step(2), NEAR(x[1], 0), CHECK(!tween_is_running(loop) && tween_is_running(queue));

    OK(tween_manager_set_reduced_motion(manager, 1));
    CHECK(tween_to(manager, at(&x[3]), &(float){8}, 1, TWEEN_FLAG_MOVEMENT));
    step(0.25), NEAR(x[3], 8), OK(tween_manager_kill_all(manager));

    OK(tween_set_owner(to(&x[0], 8, 1), 7)), OK(tween_set_owner(to(&x[1], 8, 1), 13));
    OK(tween_manager_pause_owner(manager, 7)), step(0.25), NEAR(x[0], 0), NEAR(x[1], 0);
    OK(tween_manager_resume_owner(manager, 7)), OK(tween_clock_update(manager, TWEEN_CLOCK_SIMULATION, 0.5));
    NEAR(x[0], 4), OK(tween_manager_complete_owner(manager, 7)), NEAR(x[0], 8);

    FENCED(TweenAccessor, accessor);
    accessor->set_batch = set_own;
    TweenTarget *own = at(NULL);
    own->kind = TWEEN_TARGET_BATCHED, own->accessor = tween_manager_add_accessor(manager, accessor);
    own->object = 1, own->user = &x[1];
    CHECK(tween_from_to(manager, own, &(float){0}, &(float){8}, 1, 0));
    step(0.5), NEAR(x[1], 4);
}

static void inspection(void) {
    float x = 0, ends[2], value;
    char text[4096];
    TweenId timeline = tween_timeline_create(manager), id = to(&x, 8, 2), found;
    OK(tween_timeline_add_label(timeline, "go", "1")), OK(tween_timeline_insert_at(timeline, id, "go"));
    OK(tween_set_repeat(id, 1, 0.5, TWEEN_REPEAT_YOYO)), OK(tween_set_name(id, "slide")), step(1.5);
    FENCED(TweenTarget, target);
    FENCED(TweenFilter, filter);
    OK(tween_get_target(id, target)), CHECK(target->memory == &x);
    filter->target = target, filter->name = "slide";
    CHECK(tween_manager_find(manager, filter, &found, 1) == 1 && found == id);
    OK(tween_get_ends(id, &ends[0], &ends[1])), NEAR(ends[0], 0), NEAR(ends[1], 8);
    OK(tween_get_value_at(id, 0.75, &value)), NEAR(value, 6);
    CHECK(tween_get_ease_text(id, text, sizeof text) == strlen(text) && tween_set_ease_text(id, text) == TWEEN_OK);
    CHECK(tween_timeline_get_labels(timeline, text, sizeof text) == 3 && !strcmp(text, "go"));
    CHECK(tween_manager_dump(manager, text, sizeof text) > 0 && strstr(text, "\"slide\""));
    FENCED(TweenInfo, info);
    OK(tween_get_info(id, info)), NEAR(info->start, 1), NEAR(info->gap, 0.5);
    CHECK(info->repeat_style == TWEEN_REPEAT_YOYO);

    TweenClock clocks[2];
    FENCED(TweenClockInfo, clock);
    CHECK(tween_manager_get_clocks(manager, clocks, 2) == 2);
    OK(tween_clock_get_info(manager, clocks[0], clock)), NEAR(clock->step, 1.5), NEAR(clock->scale, 1);
    FENCED(TweenStats, stats);
    OK(tween_manager_trim(manager)), OK(tween_manager_get_stats(manager, stats));
    CHECK(stats->bytes == held && stats->last_writes == 1 && stats->last_boundaries > 0 && !stats->paused);
}

static void run(void (*part)(void)) {
    FENCED(TweenManagerOptions, options);
    options->log = on_log, options->user = &held, options->memory_budget = 1 << 24;
    options->allocate = allocate, options->deallocate = deallocate, options->owners_alive = owners_alive;
    manager = tween_manager_create(options);
    OK(tween_manager_set_default_ease(manager, TWEEN_FAMILY_LINEAR, TWEEN_MODE_IN));
    part();
    OK(tween_manager_destroy(manager)), CHECK(held == 0);
    check_fences();
}

int main(void) {
    run(tracks_and_flicks), run(clips), run(control), run(inspection);
    return 0;
}
