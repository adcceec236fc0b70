/* Cost follows what is alive or changing. It is counted in bytes and in calls to the host, never timed. */

#include "scene.h"

enum { MANY = 20000 };

static float values[MANY];
static long accesses;

static int32_t get_counted(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    (void)property, (void)count, (void)user;
    accesses++;
    *(float *)value = values[object];
    return 1;
}

static TweenStatus set_counted(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    (void)property, (void)count, (void)user;
    accesses++;
    values[object] = *(const float *)value;
    return TWEEN_OK;
}

/* Starts again with a new manager, and returns an accessor of `values`. */
static uint32_t start_counting(void) {
    use_manager((TweenManagerOptions){0});
    memset(values, 0, sizeof values);
    accesses = 0;
    return ACCESSOR(.get = get_counted, .set = set_counted);
}

static void a_manager_with_one_tween_is_small(void) {
    to(values, 8, 1);
    step(0.25);
    CHECK(stats().bytes > 0);
    CHECK_WITHIN(stats().bytes, 0, 16383);
}

/* Of ten tweens, which were made last and so have the highest places in any table. */
static uint64_t snapshot_size(int burst, uint32_t reserved) {
    uint32_t accessor = start_counting();
    OK(tween_manager_reserve(manager, reserved, reserved / 10, reserved));
    for (int i = 0; i < burst; i++) {
        TweenId id = tween_to(manager, FLOAT(&values[i]), FLOATS(1), 0.1, i % 10 == 0 ? TWEEN_FLAG_ADDITIVE : 0);
        OK(tween_add_callback(id, 0, ignore_event, NULL, NULL));
        OK(tween_set_owner(i % 10 == 1 ? SEQUENCE(id) : id, 1 + i));
    }
    for (int i = 0; i < 10; i++) tween_to(manager, PROPERTY(accessor, i, 0), FLOATS(1), 100, 0);
    for (int frame = 0; frame < 4; frame++) step(0.05);
    CHECK_INT(stats().animations, 10);
    uint64_t before = stats().bytes;
    accesses = 0;
    OK(tween_snapshot_restore(tween_snapshot_create(manager)));
    CHECK_WITHIN(accesses, 0, 20);
    return stats().bytes - before;
}

static void a_snapshot_pays_for_no_past_burst_or_reserved_room(void) {
    uint64_t plain = snapshot_size(0, 0);
    CHECK(plain > 0);
    CHECK_WITHIN(plain, 0, 32768);
    CHECK_WITHIN(snapshot_size(MANY, 0), 0, 2 * plain + 4096);
    CHECK_WITHIN(snapshot_size(0, MANY), 0, 2 * plain + 4096);
}

static long accesses_halfway_through_additive_steps(int steps, int sought) {
    uint32_t accessor = start_counting();
    TweenId timeline = tween_timeline_create(manager);
    for (int i = 0; i < steps; i++)
        OK(tween_timeline_append(timeline,
                                 tween_by(manager, PROPERTY(accessor, 0, 0), FLOATS(1), 1, TWEEN_FLAG_ADDITIVE)));
    if (sought) OK(tween_seek(timeline, steps / 2, 0));
    if (!sought) step(steps / 2);
    step(0.25);
    accesses = 0;
    for (int frame = 0; frame < 8; frame++) step(0.25);
    long counted = accesses;
    CHECK_EXACT(values[0], steps / 2 + 2.25);

    /* The finished steps are still offsets, which ride on a new base and go when they are killed. */
    values[0] = 5000;
    step(0.25);
    CHECK_EXACT(values[0], 5000 + steps / 2 + 2.5);
    OK(tween_kill(timeline));
    CHECK_EXACT(values[0], 5000);
    return counted;
}

static void finished_additive_steps_cost_a_frame_nothing(void) {
    for (int sought = 0; sought < 2; sought++) {
        long few = accesses_halfway_through_additive_steps(50, sought);
        CHECK_WITHIN(accesses_halfway_through_additive_steps(500, sought), 0, 2 * few);
    }
}

static int arrivals;

static void check_arrival(const TweenEvent *event, void *value) {
    (void)event;
    arrivals++;
    CHECK_EXACT(*(float *)value, 1);
}

/* With `among_others`, as many siblings are still running when the calls come. */
static long accesses_of_moves_then_calls(int count, int among_others) {
    uint32_t accessor = start_counting();
    TweenId all = tween_timeline_create_with(manager, TWEEN_FLAG_PARALLEL);
    for (int i = 0; i < count; i++) {
        TweenId move = tween_to(manager, PROPERTY(accessor, i, 0), FLOATS(1), 1, 0);
        OK(tween_timeline_append(all, SEQUENCE(move, tween_call(manager, check_arrival, &values[i], NULL, 0))));
        if (among_others)
            OK(tween_timeline_append(all, tween_to(manager, PROPERTY(accessor, count + i, 0), FLOATS(2), 2, 0)));
    }
    /* A running sibling is seen as it is at the calls' instant. */
    TweenId last = tween_call(manager, check_arrival, &values[(1 + among_others) * count - 1], NULL, 0);
    OK(tween_timeline_insert(all, last, 1));
    arrivals = 0;
    for (int frame = 0; frame < 3; frame++) step(0.375);
    CHECK_INT(arrivals, count + 1);
    return accesses;
}

static void calls_at_one_instant_do_not_each_write_every_sibling(void) {
    for (int among_others = 0; among_others < 2; among_others++) {
        long few = accesses_of_moves_then_calls(30, among_others);
        CHECK_WITHIN(accesses_of_moves_then_calls(300, among_others), 0, 15 * few);
    }
}

/* What the repeated calls work on. */
static struct {
    TweenId tween, spring, shake, timeline, manual, unborn;
    TweenClock clock;
    TweenSnapshot snapshot;
} cast;

static TweenId endless(TweenId id) {
    OK(tween_set_repeat(id, TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO));
    return kept(id);
}

static TweenId shake_of(float *x) { return tween_shake(manager, FLOAT(x), FLOATS(1), 1, 7, 1, 0); }

static void gather_cast(void) {
    use_manager((TweenManagerOptions){0});
    cast.clock = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    cast.tween = endless(to(&values[0], 8, 1));
    cast.spring = kept(to(&values[1], 8, 1));
    OK(tween_set_spring(cast.spring, 1, 0.2));
    cast.shake = endless(shake_of(&values[0]));
    cast.timeline = endless(SEQUENCE(to(&values[2], 8, 1), shake_of(&values[2]), to(&values[2], 0, 1)));
    cast.manual = endless(to(&values[3], 8, 1));
    OK(tween_set_clock(cast.manual, TWEEN_CLOCK_NONE));
    cast.unborn = tween_to(manager, FLOAT(&values[4]), FLOATS(8), 1, TWEEN_FLAG_PAUSED);
    step(0.125);
    cast.snapshot = tween_snapshot_create(manager);
}

static double unchanged(double progress, void *user) { return (void)user, progress; }

static TweenId delayed(TweenId id) {
    OK(tween_set_delay(id, 1000));
    return id;
}

static TweenId owned(TweenId id, uint64_t owner) {
    OK(tween_set_owner(id, owner));
    return id;
}

/* Makes the calls of one habit, and returns its text, or NULL if there are no more habits. */
static const char *repeat_habit(int habit, int frame) {
    const TweenKey keys[] = {{.time = 0}, {.time = 1, .value = 1, .in_tangent = frame % 7}};
    const TweenId roots[] = {cast.tween, cast.shake, cast.timeline}, root = roots[frame % 3];
    const int odd = frame % 2;
    float *spare = &values[10 + frame];
#define HABIT(...)                                                                                                     \
    if (habit-- == 0) return (void)(__VA_ARGS__), #__VA_ARGS__
    HABIT(OK(tween_pause(root)), OK(tween_resume(root)));
    HABIT(OK(odd ? tween_pause(root) : tween_resume(root)));
    HABIT(OK(tween_restart(root)));
    HABIT(OK(tween_reverse(root)));
    HABIT(OK(tween_seek(root, frame % 11 * 0.25, odd ? TWEEN_SEEK_FIRE : 0)));
    HABIT(OK(tween_complete(root)), OK(tween_restart(root)));
    HABIT(OK(tween_invalidate(root)), OK(tween_restart(root)));
    HABIT(OK(tween_advance(cast.manual, 0.25)));
    HABIT(OK(tween_set_speed(root, 1 + frame % 5)));
    HABIT(OK(tween_set_clock(root, odd ? cast.clock : TWEEN_CLOCK_SIMULATION)));
    HABIT(OK(tween_set_owner(root, 1 + frame)));
    HABIT(OK(tween_set_name(root, odd ? "one name" : "another and rather longer name")));
    HABIT(OK(tween_add_polling(cast.unborn, TWEEN_EVENT_COMPLETE)));
    HABIT(OK(tween_timeline_stretch(cast.timeline, 1 + frame % 5)));
    HABIT(OK(tween_retarget(odd ? cast.tween : cast.spring, FLOATS(frame))));
    HABIT(OK(tween_set_ease(cast.tween, frame % 12, frame / 12 % 4)));
    HABIT(OK(tween_set_ease_text(cast.tween, odd ? "ease" : "linear(0, .8 25%, 1)")));
    HABIT(OK(tween_set_curve(cast.tween, CURVE(.kind = TWEEN_CURVE_BEZIER, .parameters = {0, frame * 1e-3, 1, 1}))));
    HABIT(OK(tween_set_curve(cast.tween, CURVE(.kind = TWEEN_CURVE_KEYS, .keys = keys, .count = 2))));
    HABIT(OK(tween_set_curve(cast.unborn, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = unchanged))));
    HABIT(OK(tween_set_delay(cast.unborn, frame)), OK(tween_set_spring(cast.unborn, 1 + frame, 0)));
    HABIT(OK(tween_apply_first_value(cast.unborn)));
    HABIT(OK(tween_kill(to(spare, 8, 1))));
    HABIT(OK(tween_kill(delayed(to(spare, 8, 1)))));
    HABIT(OK(tween_kill(SEQUENCE(to(spare, 8, 1), shake_of(spare)))));
    HABIT(OK(tween_complete(shake_of(spare))));
    HABIT(OK(tween_manager_kill_owner(manager, frame)), owned(delayed(to(spare, 8, 1)), 1 + frame));
    HABIT(OK(tween_manager_kill_target(manager, FLOAT(spare - 1))), OK(tween_seek(shake_of(spare), 0.5, 0)));
    HABIT(OK(tween_seek(tween_to(manager, FLOAT(&values[5]), FLOATS(8), 9, TWEEN_FLAG_REPLACE), 1, 0)));
    HABIT(OK(tween_manager_kill_all(manager)), to(spare, 8, 1));
    HABIT(OK(tween_clock_destroy(manager, tween_clock_create(manager, cast.clock))));
    HABIT(OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, odd ? 2 : -1)));
    HABIT(OK(tween_manager_reserve(manager, 50, 5, 50)));
    HABIT(OK(tween_snapshot_save(cast.snapshot)), checksum());
    HABIT(to(spare, 8, 1), OK(tween_snapshot_restore(cast.snapshot)));
    HABIT(OK(tween_snapshot_destroy(tween_snapshot_create(manager))));
#undef HABIT
    return NULL;
}

/* Returns the most bytes that the manager held in these frames. */
static uint64_t peak_with_habit(int habit, int first, int end) {
    uint64_t peak = 0;
    for (int frame = first; frame < end; frame++) {
        step(0.125);
        repeat_habit(habit, frame);
        if (stats().bytes > peak) peak = stats().bytes;
    }
    return peak;
}

static void no_call_repeated_every_frame_grows_the_heap(void) {
    enum { PLAYING, CLOCK_PAUSED, MANAGER_PAUSED, STATES, WARM = 150, LATER = 750, LAST = 4000 };
    static const char *const states[] = {"playing", "with the clock paused", "with the manager paused"};
    for (int state = PLAYING; state < STATES; state++) {
        for (int habit = 0;; habit++) {
            gather_cast();
            OK(tween_clock_set_paused(manager, TWEEN_CLOCK_SIMULATION, state == CLOCK_PAUSED));
            OK(tween_manager_set_paused(manager, state == MANAGER_PAUSED));
            OK(tween_snapshot_save(cast.snapshot));
            const char *calls = repeat_habit(habit, 0);
            if (!calls) break;
            /* One late step up may be a buffer that was first needed then. A second one is growth. */
            uint64_t warm = peak_with_habit(habit, 1, WARM), later = peak_with_habit(habit, WARM, LATER);
            if (later > warm && peak_with_habit(habit, LATER, LAST) > later)
                FAIL("%s, the heap grows with %s", states[state], calls);
        }
    }
}

int main(void) {
    RUN(a_manager_with_one_tween_is_small);
    RUN(a_snapshot_pays_for_no_past_burst_or_reserved_room);
    RUN(finished_additive_steps_cost_a_frame_nothing);
    RUN(calls_at_one_instant_do_not_each_write_every_sibling);
    RUN(no_call_repeated_every_frame_grows_the_heap);
    return checks_failed();
}
