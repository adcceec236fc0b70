/* Threads make random calls of every kind on shared managers, for ThreadSanitizer to watch (.ci/sanitizers). */

#include <pthread.h>

#include "../check.h"

enum { THREADS = 6, MANAGERS = 2, SLOTS = 64, DEFAULT_CALLS = 4000 };

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_RELAXED)
#define SWAP(place, value) __atomic_exchange_n(&(place), value, __ATOMIC_RELAXED)
#define COUNT_UP(counter) __atomic_fetch_add(&(counter), 1, __ATOMIC_RELAXED)

/* Relaxed atomics order nothing, so they cannot hide a race in the library. */
static uint64_t managers[MANAGERS], ids[SLOTS], snapshots[MANAGERS], clocks[MANAGERS];
static long given, released, events, writes, bugs;
static int calls;
static __thread uint64_t seed;
static __thread int depth;

static uint32_t pick(uint32_t choices) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(seed >> 33) % choices;
}

static void act(void);

/* Host functions read their data, so a release that overlaps one is a race. */
static void *gift(void) { return COUNT_UP(given), calloc(1, sizeof(long)); }
static void release(void *user) { COUNT_UP(released), free(user); }

static void call_back_in(void *user) {
    if (*(long *)user != 0) COUNT_UP(bugs);
    if (depth < 2 && pick(8) == 0) depth++, act(), depth--;
}

static void on_event(const TweenEvent *event, void *user) { (void)event, COUNT_UP(events), call_back_in(user); }
static double ease(double progress, void *user) { return call_back_in(user), progress; }
static uint32_t owner_alive(uint64_t owner, void *user) { return call_back_in(user), owner != 1; }

static void on_log(TweenStatus status, const char *message, void *user) {
    (void)message, (void)user;
    if (status == TWEEN_ERROR_INTERNAL) COUNT_UP(bugs);
}

static int32_t get(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    *(float *)value = (float)(object + property);
    return call_back_in(user), (int32_t)count;
}

static TweenStatus set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    (void)object, (void)property, (void)count;
    if (!isfinite(*(const float *)value)) COUNT_UP(bugs);
    return COUNT_UP(writes), call_back_in(user), pick(200) ? TWEEN_OK : TWEEN_GONE;
}

static TweenStatus set_batch(TweenWrite *batch, uint32_t count, void *user) {
    for (uint32_t i = 0; i < count; i++) set(batch[i].object, batch[i].property, batch[i].value, 1, user);
    return TWEEN_OK;
}

static TweenManager new_manager(void) {
    TweenManager manager = tween_manager_create(&(TweenManagerOptions){.size = sizeof(TweenManagerOptions),
                                                                       .log = on_log,
                                                                       .owner_alive = owner_alive,
                                                                       .user = gift(),
                                                                       .release = release});
    TweenAccessor accessor = {
        .size = sizeof accessor, .get = get, .set_batch = set_batch, .user = gift(), .release = release};
    if (tween_manager_add_accessor(manager, &accessor) != 1) COUNT_UP(bugs);
    return manager;
}

static TweenId new_tween(TweenManager manager) {
    static const uint32_t flags[] = {0, TWEEN_FLAG_KEEP, TWEEN_FLAG_PAUSED, TWEEN_FLAG_REPLACE, TWEEN_FLAG_ADDITIVE};
    TweenTarget target = {.size = sizeof target, .count = 1, .object = 1 + pick(16)};
    if (pick(2))
        target.kind = TWEEN_TARGET_ACCESSOR, target.accessor = 1;
    else
        target.kind = TWEEN_TARGET_FUNCTIONS, target.get = get, target.set = set, target.user = gift(),
        target.release = release;
    TweenId id = tween_to(manager, &target, &(float){8}, 0.1 * pick(10), flags[pick(COUNT(flags))]);
    tween_add_callback(id, 1 + pick(1023), on_event, gift(), release);
    if (pick(4) == 0) tween_set_repeat(id, 3, 0, pick(4));
    if (pick(4) == 0) tween_set_owner(id, pick(6));
    if (pick(8) == 0) tween_add_polling(id, TWEEN_EVENT_ANY);
    if (pick(8) == 0)
        tween_set_curve(id, &(TweenCurve){.size = sizeof(TweenCurve),
                                          .kind = TWEEN_CURVE_FUNCTION,
                                          .function = ease,
                                          .user = gift(),
                                          .release = release});
    return id;
}

static TweenId new_timeline(TweenManager manager) {
    TweenId id = tween_timeline_create_with(manager, TWEEN_FLAG_PAUSED);
    tween_timeline_append(id, new_tween(manager));
    tween_timeline_append(id, tween_call(manager, on_event, gift(), release, 0));
    tween_timeline_insert_at(id, LOAD(ids[pick(SLOTS)]), "<+=0.1");
    tween_resume(id);
    return id;
}

/* Any call may fail, as another thread may just have freed what it names. */
static void act(void) {
    uint32_t which = pick(MANAGERS);
    TweenManager manager = LOAD(managers[which]);
    TweenId id = LOAD(ids[pick(SLOTS)]), roots[8];
    TweenEvent polled[8];
    uint64_t checksum;
    switch (pick(28)) {
    case 0:
    case 1:
    case 2:
    case 3:
        tween_manager_update(manager, 0.05);
        break;
    case 4:
    case 5:
    case 6:
    case 7:
        tween_kill(SWAP(ids[pick(SLOTS)], new_tween(manager)));
        break;
    case 8:
        tween_kill(SWAP(ids[pick(SLOTS)], new_timeline(manager)));
        break;
    case 9:
        tween_pause(id);
        break;
    case 10:
        tween_resume(id);
        break;
    case 11:
        tween_reverse(id);
        break;
    case 12:
        tween_restart(id);
        break;
    case 13:
        tween_seek(id, 0.1 * pick(10), pick(2));
        break;
    case 14:
        tween_complete(id);
        break;
    case 15:
        tween_retarget(id, &(float){3});
        break;
    case 16:
        tween_get_info(id, &(TweenInfo){.size = sizeof(TweenInfo)});
        break;
    case 17:
        tween_get_value(id, &(float){0});
        break;
    case 18:
        tween_manager_get_roots(manager, roots, COUNT(roots));
        break;
    case 19:
        tween_manager_poll_events(manager, polled, COUNT(polled), sizeof *polled);
        break;
    case 20:
        tween_manager_kill_owner(manager, pick(40));
        break;
    case 21:
        tween_manager_get_checksum(manager, &checksum);
        break;
    case 22:
        tween_set_clock(id, pick(2) ? LOAD(clocks[which]) : TWEEN_CLOCK_NONE);
        break;
    case 23:
        tween_advance(id, 0.1);
        break;
    case 24:
        if (pick(8) == 0) tween_clock_destroy(manager, SWAP(clocks[which], tween_clock_create(manager, 0)));
        break;
    case 25:
        if (pick(8) == 0) tween_snapshot_destroy(SWAP(snapshots[which], tween_snapshot_create(manager)));
        break;
    case 26:
        if (pick(8) == 0) (pick(2) ? tween_snapshot_save : tween_snapshot_restore)(LOAD(snapshots[which]));
        break;
    default:
        if (pick(64) == 0) tween_manager_destroy(SWAP(managers[which], new_manager()));
    }
}

static void *work(void *number) {
    seed = (uintptr_t)number;
    for (int i = 0; i < calls; i++) act();
    return NULL;
}

/* The argument, if any, is the number of calls that each thread makes. */
int main(int argc, char **argv) {
    calls = argc > 1 ? atoi(argv[1]) : DEFAULT_CALLS;
    pthread_t threads[THREADS];
    for (int i = 0; i < MANAGERS; i++) managers[i] = new_manager();
    for (uintptr_t i = 0; i < THREADS; i++) CHECK_INT(pthread_create(&threads[i], NULL, work, (void *)(i + 1)), 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    depth = 2; /* The last events make no more calls. */
    for (int i = 0; i < MANAGERS; i++) OK(tween_manager_destroy(managers[i]));
    printf("%ld events, %ld writes, %ld releases\n", events, writes, released);
    CHECK(events > 0 && writes > 0);
    CHECK_INT(released, given);
    CHECK_INT(bugs, 0);
    return checks_failed();
}
