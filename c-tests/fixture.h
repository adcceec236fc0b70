/* What each test starts with: a new manager whose default ease is Linear, and records of its log and its events. */

#ifndef FIXTURE_H
#define FIXTURE_H

#include "check.h"

#define PI 3.14159265358979323846

/* Runs a test, which also fails if the manager logs anything that the test did not expect. */
#define RUN(test) run_test(#test, test)

/* The log holds one new entry, with this status and with `cause` in its message. */
#define CHECK_LOGGED(status, cause) check_logged(__FILE__, __LINE__, status, cause)
/* For a command, which returns the status, and for a call that returns 0 on failure. */
#define REFUSED(call, status, cause) (CHECK_STATUS(call, status), CHECK_LOGGED(status, cause))
#define REFUSED_ZERO(call, status, cause) (CHECK_INT(call, 0), CHECK_LOGGED(status, cause))
/* What has been noted since the last such check. */
#define CHECK_EVENTS(expected) (CHECK_TEXT(events, expected), (void)(events[0] = '\0'))

static TweenManager manager;
static char events[4096];
static struct {
    int count;
    TweenStatus status;
    char message[1024];
} logged;

static inline void record_log(TweenStatus status, const char *message, void *user) {
    (void)user;
    logged.count++;
    logged.status = status;
    snprintf(logged.message, sizeof logged.message, "%s", message);
}

static inline void check_logged(const char *file, int line, TweenStatus status, const char *cause) {
    if (logged.count != 1 || logged.status != status || !strstr(logged.message, cause))
        FAIL_AT(file, line, "expected %s about \"%s\"; %d logged, last %s: %s", tween_status_name(status), cause,
                logged.count, tween_status_name(logged.status), logged.message);
    memset(&logged, 0, sizeof logged);
}

/* Replaces the manager. The log is the fixture's unless `options` has one. */
static inline void use_manager(TweenManagerOptions options) {
    tween_manager_destroy(manager);
    options.size = sizeof options;
    if (!options.log) options.log = record_log;
    manager = tween_manager_create(&options);
    OK(tween_manager_set_default_ease(manager, TWEEN_FAMILY_LINEAR, TWEEN_MODE_IN));
}

static inline void run_test(const char *name, void (*test)(void)) {
    int failures_before = failures;
    events[0] = '\0';
    memset(&logged, 0, sizeof logged);
    use_manager((TweenManagerOptions){0});
    test();
    tween_manager_destroy(manager);
    if (logged.count) FAIL("unexpected %s: %s", tween_status_name(logged.status), logged.message);
    printf("%s ... %s\n", name, failures == failures_before ? "ok" : "FAILED");
    fflush(stdout);
}

static inline void step(double dt) { OK(tween_manager_update(manager, dt)); }

/* Targets, as pointers that last until the end of the enclosing block. */
#define TARGET(...) (&(TweenTarget){.size = sizeof(TweenTarget), __VA_ARGS__})
#define MEMORY(type, components, address)                                                                              \
    TARGET(.kind = TWEEN_TARGET_MEMORY, .value_type = type, .count = components, .memory = address)
#define FLOAT(address) MEMORY(TWEEN_TYPE_F32, 1, address)
#define SCALE_OF(clock)                                                                                                \
    TARGET(.kind = TWEEN_TARGET_CLOCK_SCALE, .value_type = TWEEN_TYPE_F64, .count = 1, .object = clock)
#define PLAYHEAD_OF(root)                                                                                              \
    TARGET(.kind = TWEEN_TARGET_PLAYHEAD, .value_type = TWEEN_TYPE_F64, .count = 1, .object = root)
#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define DOUBLES(...) ((const double[]){__VA_ARGS__})
#define CURVE(...) (&(TweenCurve){.size = sizeof(TweenCurve), __VA_ARGS__})

static inline TweenId to(float *target, float end, double duration) {
    return tween_to_floats(manager, target, 1, &end, duration);
}

static inline TweenId kept(TweenId id) {
    OK(tween_set_flags(id, TWEEN_FLAG_KEEP, 1));
    return id;
}

/* A timeline that plays its arguments one after another. */
#define SEQUENCE(...) sequence_of((const TweenId[]){__VA_ARGS__, 0})

static inline TweenId sequence_of(const TweenId *children) {
    TweenId timeline = tween_timeline_create(manager);
    for (; *children; children++) OK(tween_timeline_append(timeline, *children));
    return timeline;
}

static inline TweenInfo info(TweenId id) {
    TweenInfo facts = {.size = sizeof facts};
    OK(tween_get_info(id, &facts));
    return facts;
}

/* Of a tween of one component. */
static inline double velocity(TweenId id) {
    double rate = NAN;
    OK(tween_get_velocity(id, &rate));
    return rate;
}

static inline TweenStats stats(void) {
    TweenStats counts = {.size = sizeof counts};
    OK(tween_manager_get_stats(manager, &counts));
    return counts;
}

static inline uint64_t checksum(void) {
    uint64_t sum = 0;
    OK(tween_manager_get_checksum(manager, &sum));
    return sum;
}

static inline void note(const char *text) {
    size_t length = strlen(events);
    snprintf(events + length, sizeof events - length, "%s%s", length ? " " : "", text);
}

static inline void note_number(double number) {
    char text[32];
    snprintf(text, sizeof text, "%g", number);
    note(text);
}

/* Notes "name:KIND", with the reason in place of FINISHED. */
static inline void note_event(const TweenEvent *event, void *name) {
    static const char *const kinds[] = {"BEGIN",      "START",    "END",           "COMPLETE", "BACK_BEGIN",
                                        "BACK_START", "BACK_END", "BACK_COMPLETE", "FINISHED", "UPDATE"};
    static const char *const reasons[] = {"none",     "completed",  "rewound",          "killed",
                                          "replaced", "owner_gone", "manager_destroyed"};
    const char *what = "?";
    for (uint32_t bit = 0; bit < COUNT(kinds); bit++)
        if (event->kind == 1u << bit) what = kinds[bit];
    if (event->kind == TWEEN_EVENT_FINISHED && event->reason < COUNT(reasons)) what = reasons[event->reason];
    char text[64];
    snprintf(text, sizeof text, "%s:%s", (const char *)name, what);
    note(text);
}

static inline TweenId watch(TweenId id, char *name, uint32_t mask) {
    OK(tween_add_callback(id, mask, note_event, name, NULL));
    return id;
}

static inline TweenId watch_finish(TweenId id, char *name) { return watch(id, name, TWEEN_EVENT_FINISHED); }

static inline void note_name(const TweenEvent *event, void *name) {
    (void)event;
    note(name);
}

/* A callback whose `user` is a float. */
static inline void note_value(const TweenEvent *event, void *value) {
    (void)event;
    note_number(*(float *)value);
}

/* A call that notes its name. */
static inline TweenId call(char *name, uint32_t flags) { return tween_call(manager, note_name, name, NULL, flags); }

/* A callback and a release whose `user` is an int. */
static inline void count_event(const TweenEvent *event, void *counter) {
    (void)event;
    ++*(int *)counter;
}

static inline void count_release(void *counter) { ++*(int *)counter; }

static inline void ignore_event(const TweenEvent *event, void *user) { (void)event, (void)user; }

#endif
