/* A program of this release, which calls every function and fills or reads every struct. It is built against the
 * header beside it and run on each later library, so once released it never changes. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tween.h"

#define CHECK(condition) ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == TWEEN_OK)
#define NEAR(actual, expected) CHECK(fabs((double)(actual) - (expected)) < 1e-3)
/* A struct followed by bytes that a library whose struct has grown must neither read nor write. */
#define FENCED(type, name)                                                                                             \
    struct {                                                                                                           \
        type it;                                                                                                       \
        unsigned char fence[64];                                                                                       \
    } name;                                                                                                            \
    memset(&name, 0xa5, sizeof name), memset(&name.it, 0, sizeof name.it), name.it.size = sizeof name.it
#define INTACT(name)                                                                                                   \
    for (size_t at = 0; at < sizeof name.fence; at++) CHECK(name.fence[at] == 0xa5)

static TweenManager manager;
static TweenStatus logged;
static int releases, calls;
static float objects[4];

static void on_log(TweenStatus status, const char *message, void *user) {
    CHECK(message[0] && user == &releases);
    logged = status;
}

static uint32_t owner_alive(uint64_t owner, void *user) { return user == &releases && owner != 13; }
static void release(void *counter) { ++*(int *)counter; }
static void keep_event(const TweenEvent *event, void *kept) { memcpy(kept, event, sizeof *event); }
static void count_call(const TweenEvent *event, void *counter) { *(int *)counter += event->size >= sizeof *event; }
static double square(double progress, void *user) { return user == &releases ? progress * progress : 0; }

static void arc(double t, const void *start, const void *end, void *value, uint32_t count, void *user) {
    CHECK(count == 1 && user == &releases);
    *(float *)value = *(const float *)start + *(const float *)end + (float)t;
}

static int32_t get(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    CHECK(property == 7 && user == &releases);
    *(float *)value = objects[object];
    return (int32_t)count;
}

static TweenStatus set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    CHECK(property == 7 && count == 1 && user == &releases);
    objects[object] = *(const float *)value;
    return TWEEN_OK;
}

static TweenStatus set_batch(TweenWrite *writes, uint32_t count, void *user) {
    for (TweenWrite *write = writes; write < writes + count; write++) {
        CHECK(write->value_type == TWEEN_TYPE_F32 && !write->gone);
        set(write->object, write->property, write->value, write->count, user);
        write->gone = write->object == 3;
    }
    return TWEEN_GONE;
}

static void step(double dt) { OK(tween_manager_update(manager, dt)); }
static TweenId to(float *x, float end, double duration) { return tween_to_floats(manager, x, 1, &end, duration); }

static TweenTarget memory(uint32_t type, uint32_t count, void *address) {
    return (TweenTarget){.size = sizeof(TweenTarget),
                         .kind = TWEEN_TARGET_MEMORY,
                         .value_type = type,
                         .count = count,
                         .memory = address};
}

static TweenInfo info(TweenId id) {
    FENCED(TweenInfo, facts);
    OK(tween_get_info(id, &facts.it));
    INTACT(facts);
    return facts.it;
}

static void motions(void) {
    float x[7] = {2, 2, 2, 2, 2, 2, 2};
    const float four = 4, eight = 8;
    TweenTarget at[7];
    for (int i = 0; i < 7; i++) at[i] = memory(TWEEN_TYPE_F32, 1, &x[i]);
    TweenId chase = tween_to(manager, &at[0], &eight, 1, 0);
    OK(tween_apply_first_value(tween_from(manager, &at[1], &eight, 1, 0)));
    NEAR(x[1], 8);
    CHECK(tween_from_to(manager, &at[2], &four, &eight, 1, 0) && tween_by(manager, &at[3], &four, 1, 0));
    CHECK(tween_assign(manager, &at[4], &four, 0));
    CHECK(tween_shake(manager, &at[5], &four, 1, 7.3, 1, 0) && tween_punch(manager, &at[6], &four, 1, 2.5, 0));
    step(0.25);
    NEAR(x[0], 3.5), NEAR(x[1], 6.5), NEAR(x[2], 5), NEAR(x[3], 3), NEAR(x[4], 4);
    CHECK(x[5] != 2 && x[6] != 2);
    float value;
    double velocity, direction;
    OK(tween_get_value(chase, &value)), OK(tween_get_velocity(chase, &velocity));
    OK(tween_get_direction(chase, &direction));
    NEAR(value, 3.5), NEAR(velocity, 6), NEAR(direction, 1);
    OK(tween_retarget(chase, &four));
    CHECK(tween_manager_is_animating(manager, &at[2]));
    OK(tween_manager_kill_target(manager, &at[2]));
    step(0.75);
    NEAR(x[0], 4), NEAR(x[2], 5), NEAR(x[5], 2), NEAR(x[6], 2);
    CHECK(!tween_is_running(chase) && tween_kill(chase) == TWEEN_GONE);
}

static void curves(void) {
    const TweenKey keys[] = {{0, 0, 0, 2, 0, 0}, {.time = 1, .value = 2, .in_tangent = 2, .in_weight = 0.5f}};
    float x[3] = {0};
    double value;
    NEAR(tween_ease_evaluate(TWEEN_FAMILY_CUBIC, TWEEN_MODE_IN, 0.5f), 0.125);
    FENCED(TweenCurve, curve);
    curve.it.kind = TWEEN_CURVE_EASE, curve.it.family = TWEEN_FAMILY_BACK, curve.it.mode = TWEEN_MODE_OUT;
    curve.it.count = 1, curve.it.parameters[0] = 3;
    OK(tween_curve_evaluate(&curve.it, 0.5, &value)), NEAR(value, 1.25);
    curve.it.kind = TWEEN_CURVE_KEYS, curve.it.keys = keys, curve.it.count = 2;
    OK(tween_curve_evaluate(&curve.it, 0.25, &value)), NEAR(value, 0.5);
    curve.it.kind = TWEEN_CURVE_TEXT, curve.it.text = "steps(2)";
    OK(tween_curve_evaluate(&curve.it, 0.7, &value)), NEAR(value, 0.5);
    curve.it.kind = TWEEN_CURVE_FUNCTION, curve.it.function = square;
    curve.it.user = &releases, curve.it.release = release;
    OK(tween_set_curve(to(&x[0], 8, 1), &curve.it));
    OK(tween_set_ease(to(&x[1], 8, 1), TWEEN_FAMILY_QUAD, TWEEN_MODE_OUT));
    OK(tween_set_ease_text(to(&x[2], 8, 1), "cubic.in"));
    step(0.5);
    NEAR(x[0], 2), NEAR(x[1], 6), NEAR(x[2], 1);
    step(0.5);
    CHECK(releases == 1);
}

static void shapes(void) {
    float x[4] = {0}, angle = 0, grey[3] = {0};
    TweenTarget turn = memory(TWEEN_TYPE_DEGREES, 1, &angle), tint = memory(TWEEN_TYPE_COLOR, 3, grey);
    TweenId walk = to(&x[0], 2, 99);
    OK(tween_add_waypoints(walk, &(float){6}, 1));
    OK(tween_set_path(walk, TWEEN_PATH_LINEAR | TWEEN_PATH_EVEN_SPEED)), OK(tween_set_pace(walk, 10));
    OK(tween_set_path_function(to(&x[1], 8, 1), arc, &releases, release));
    OK(tween_set_spring(to(&x[2], 1, 1), 1, 0.9)), OK(tween_set_spring_physics(to(&x[3], 1, 1), 4, 4));
    OK(tween_set_angle_mode(tween_to(manager, &turn, &(float){720}, 1, 0), TWEEN_ANGLE_UNWRAPPED));
    OK(tween_set_color_mode(tween_to(manager, &tint, (float[]){1, 1, 1}, 1, 0), TWEEN_COLOR_LINEAR));
    step(0.5);
    NEAR(x[0], 5), NEAR(x[1], 8.5), CHECK(x[2] > 1.5), NEAR(x[3], 1 - 2 / exp(1));
    NEAR(angle, 360), NEAR(grey[0], 0.7354);
}

static void targets(void) {
    FENCED(TweenAccessor, accessor);
    accessor.it.get = get, accessor.it.user = &releases, accessor.it.release = release;
    FENCED(TweenTarget, target);
    target.it.kind = TWEEN_TARGET_ACCESSOR, target.it.count = 1, target.it.property = 7;
    accessor.it.set = set;
    target.it.object = 1, target.it.accessor = tween_manager_add_accessor(manager, &accessor.it);
    CHECK(tween_to(manager, &target.it, &(float){8}, 1, 0));
    accessor.it.set = NULL, accessor.it.set_batch = set_batch;
    target.it.object = 3, target.it.accessor = tween_manager_add_accessor(manager, &accessor.it);
    TweenId doomed = tween_to(manager, &target.it, &(float){4}, 1, 0);
    target.it.kind = TWEEN_TARGET_FUNCTIONS, target.it.object = 2, target.it.get = get, target.it.set = set;
    target.it.user = &releases, target.it.release = release;
    CHECK(tween_to(manager, &target.it, &(float){6}, 1, 0));
    step(0.5);
    NEAR(objects[1], 4), NEAR(objects[2], 3), NEAR(objects[3], 2);
    CHECK(!tween_is_running(doomed));
    OK(tween_manager_kill_all(manager));
    CHECK(releases == 1);
}

static void settings_and_events(void) {
    float x = 0;
    char name[8];
    TweenEvent last = {0};
    TweenId id = to(&x, 8, 1), orphan = tween_mark(manager, TWEEN_FLAG_PAUSED);
    CHECK(tween_set_delay(id, -1) == TWEEN_ERROR_RANGE && logged == TWEEN_ERROR_RANGE);
    logged = TWEEN_OK;
    OK(tween_set_delay(id, 0.5)), OK(tween_set_repeat(id, 2, 0.25, TWEEN_REPEAT_YOYO)), OK(tween_set_speed(id, 2));
    OK(tween_set_flags(id, TWEEN_FLAG_KEEP, 1)), OK(tween_set_clock(id, TWEEN_CLOCK_WALL));
    OK(tween_set_owner(id, 5)), OK(tween_set_owner(orphan, 13)), OK(tween_set_tag(id, 6));
    OK(tween_set_name(id, "door"));
    OK(tween_add_callback(id, TWEEN_EVENT_FINISHED, keep_event, &last, NULL));
    OK(tween_add_polling(id, TWEEN_EVENT_START));
    OK(tween_manager_update_clocks(manager, 0, 1));
    CHECK(!tween_is_running(orphan));
    CHECK(tween_get_name(id, name, sizeof name) == 4 && strcmp(name, "door") == 0);

    TweenInfo facts = info(id);
    CHECK(facts.kind == TWEEN_KIND_TWEEN && facts.state == TWEEN_STATE_PLAYING && facts.flags == TWEEN_FLAG_KEEP);
    CHECK(facts.iteration == 1 && facts.repeats == 2 && !facts.reversed && facts.reason == TWEEN_REASON_NONE);
    NEAR(facts.time, 1.5), NEAR(facts.progress, 0.25), NEAR(facts.duration, 1), NEAR(facts.total, 3.5);
    NEAR(facts.delay, 0.5), NEAR(facts.speed, 2), NEAR(x, 6);
    CHECK(!facts.parent && facts.owner == 5 && facts.tag == 6 && facts.clock == TWEEN_CLOCK_WALL);
    CHECK(facts.family == TWEEN_FAMILY_LINEAR && facts.mode == TWEEN_MODE_IN);

    for (uint32_t iteration = 0; iteration < 2; iteration++) {
        FENCED(TweenEvent, event);
        CHECK(tween_manager_poll_events(manager, &event.it, 1, sizeof event.it) == 1);
        CHECK(event.it.kind == TWEEN_EVENT_START && event.it.iteration == iteration && event.it.id == id);
        INTACT(event);
    }
    OK(tween_manager_kill_owner(manager, 5));
    CHECK(last.kind == TWEEN_EVENT_FINISHED && last.id == id && last.tag == 6);
    CHECK(last.reason == TWEEN_REASON_OWNER_GONE);
}

static void timelines(void) {
    float x[6] = {0};
    double time;
    TweenId id = tween_timeline_create(manager), listed[8];
    OK(tween_timeline_append(id, to(&x[0], 8, 1))), OK(tween_timeline_join(id, to(&x[1], 4, 1)));
    OK(tween_timeline_add_gap(id, 1));
    TweenId group = tween_timeline_begin_group(id, TWEEN_FLAG_PARALLEL);
    OK(tween_timeline_append(id, to(&x[2], 8, 1))), OK(tween_timeline_end_group(id));
    OK(tween_timeline_add_label(id, "beat", "1.25"));
    OK(tween_timeline_insert_at(id, tween_call(manager, count_call, &calls, NULL, 0), "beat"));
    OK(tween_timeline_insert(id, tween_hold(manager, 0), 2.5));
    OK(tween_timeline_stretch(id, 6));
    OK(tween_timeline_get_label(id, "beat", &time)), NEAR(time, 2.5);
    CHECK(tween_timeline_get_children(id, listed, 8) == 5 && listed[2] == group && info(group).parent == id);
    TweenId pair[] = {to(&x[3], 8, 10), to(&x[4], 8, 10)};
    TweenId wave = tween_timeline_stagger(manager, pair, 2, 1, TWEEN_STAGGER_FROM_END, 0);
    step(5.5);
    NEAR(x[0], 8), NEAR(x[1], 4), NEAR(x[2], 4), NEAR(x[3], 3.6), NEAR(x[4], 4.4);
    CHECK(calls == 1 && info(id).state == TWEEN_STATE_PAUSED);
    CHECK(tween_manager_get_roots(manager, listed, 8) == 2 && listed[0] == id && listed[1] == wave);

    FENCED(TweenStats, stats);
    OK(tween_manager_get_stats(manager, &stats.it));
    INTACT(stats);
    CHECK(stats.it.animations == 10 && stats.it.tweens == 5 && stats.it.timelines == 3);
    CHECK(stats.it.roots == 2 && stats.it.writing == 2);
}

static void control(void) {
    float x = 0;
    TweenId id = tween_timeline_create_with(manager, TWEEN_FLAG_KEEP);
    OK(tween_timeline_append(id, to(&x, 8, 1)));
    OK(tween_pause(id)), step(0.5), NEAR(x, 0);
    OK(tween_resume(id)), step(0.5), NEAR(x, 4);
    OK(tween_reverse(id)), step(0.25), NEAR(x, 2);
    OK(tween_seek(id, 0.75, TWEEN_SEEK_FIRE)), NEAR(x, 6);
    OK(tween_invalidate(id)), OK(tween_restart(id)), OK(tween_set_clock(id, TWEEN_CLOCK_NONE));
    OK(tween_advance(id, 0.5)), NEAR(x, 7);
    OK(tween_complete(id)), NEAR(x, 8);
    OK(tween_kill(id));
}

static void clocks_and_snapshots(void) {
    float x = 0;
    double scale;
    uint64_t saved, later;
    TweenClock clock = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    TweenId id = to(&x, 8, 1);
    OK(tween_set_clock(id, clock));
    OK(tween_clock_set_scale(manager, clock, 0.5)), OK(tween_clock_set_max_step(manager, clock, 0.5));
    OK(tween_clock_get_scale(manager, clock, &scale)), NEAR(scale, 0.5);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    step(9), NEAR(x, 2);
    OK(tween_snapshot_save(snapshot)), OK(tween_manager_get_checksum(manager, &saved));
    step(9), NEAR(x, 4);
    OK(tween_manager_get_checksum(manager, &later)), CHECK(later != saved);
    OK(tween_snapshot_restore(snapshot)), NEAR(x, 2);
    OK(tween_manager_get_checksum(manager, &later)), CHECK(later == saved);
    OK(tween_snapshot_destroy(snapshot));
    OK(tween_manager_set_paused(manager, 1)), step(9), OK(tween_manager_set_paused(manager, 0));
    OK(tween_clock_set_paused(manager, clock, 1)), step(9), NEAR(x, 2);
    OK(tween_clock_destroy(manager, clock));
    CHECK(!tween_is_running(id));
}

static void run(void (*part)(void)) {
    FENCED(TweenManagerOptions, options);
    options.it.flags = TWEEN_MANAGER_BASELINE_SIMD, options.it.log = on_log, options.it.owner_alive = owner_alive;
    options.it.user = &releases, options.it.release = release;
    manager = tween_manager_create(&options.it);
    releases = 0;
    OK(tween_manager_reserve(manager, 16, 4, 4));
    OK(tween_manager_set_default_ease(manager, TWEEN_FAMILY_LINEAR, TWEEN_MODE_IN));
    part();
    int before = releases;
    OK(tween_manager_destroy(manager));
    CHECK(releases > before && logged == TWEEN_OK);
}

int main(void) {
    CHECK(tween_version() / 1000000 == TWEEN_VERSION_MAJOR && tween_version() / 1000 % 1000 + 1 > TWEEN_VERSION_MINOR);
    CHECK(strcmp(tween_status_name(TWEEN_GONE), "TWEEN_GONE") == 0);
    run(motions), run(curves), run(shapes), run(targets);
    run(settings_and_events), run(timelines), run(control), run(clocks_and_snapshots);
    return 0;
}
