/* The host's allocator, the budget, reserving and trimming. */

#include "allocations.h"
#include "heap.h"
#include "scene.h"

enum { TWEENS = 2000, BUDGET = 100000 };

static float values[TWEENS][4];

static void the_allocator_is_a_pair(void) {
    for (int missing = 0; missing < 2; missing++) {
        TweenManagerOptions options = heap_options();
        if (missing) options.allocate = NULL;
        if (!missing) options.deallocate = NULL;
        reset_heap();
        REFUSED_ZERO(tween_manager_create(&options), TWEEN_ERROR_NULL, "allocate");
        CHECK(heap.requests == 0 && heap.released == 1);
    }
}

static void destroy_manager(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    OK(tween_manager_destroy(manager));
}

static void everything_is_given_back_before_the_release(void) {
    for (int from_a_callback = 0; from_a_callback < 2; from_a_callback++) {
        use_heap(0);
        OK(tween_set_name(SEQUENCE(to(values[0], 8, 1)), "running"));
        CHECK(tween_snapshot_create(manager));
        CHECK(heap.blocks > 0 && !heap.released);
        if (from_a_callback) {
            tween_call(manager, destroy_manager, NULL, NULL, 0);
            tween_manager_update(manager, 0.5);
        } else {
            OK(tween_manager_destroy(manager));
        }
        CHECK(heap.blocks == 0 && heap.released == 1);
    }
}

static double squared(double progress, void *user) { return (void)user, progress * progress; }

/* Uses whatever needs memory, and leaves it playing. */
static void fill(int count) {
    static const TweenKey keys[] = {{.time = 0}, {.time = 0.5f, .value = 0.8f}, {.time = 1, .value = 1}};
    uint32_t accessor = open_scene(1);
    TweenClock clock = tween_clock_create(manager, TWEEN_CLOCK_WALL);
    for (int i = 0; i < count; i++) {
        TweenId path = to(values[i], 8, 1), spring = to(values[i] + 1, 8, 1), hosted = to(values[i] + 2, 8, 1);
        OK(tween_add_waypoints(path, FLOATS(3, 1, 5), 3));
        OK(tween_set_path(path, TWEEN_PATH_EVEN_SPEED));
        OK(tween_set_curve(path, CURVE(.kind = TWEEN_CURVE_KEYS, .keys = keys, .count = COUNT(keys))));
        OK(tween_set_spring(spring, 0.5, 0.2));
        OK(tween_set_flags(spring, TWEEN_FLAG_REPLACE, 1));
        OK(tween_retarget(spring, FLOATS(9)));
        OK(tween_set_curve(hosted, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = squared)));
        TweenId shake = tween_shake(manager, PROPERTY(accessor, i % OBJECTS, 0), FLOATS(1), 1, 7, i, 0);
        OK(tween_set_ease_text(shake, i % 2 ? "Back.Out(2)" : "cubic-bezier(.2, 0, 0, 1)"));
        TweenId timeline = SEQUENCE(path, tween_call(manager, ignore_event, NULL, NULL, 0));
        OK(tween_timeline_insert_at(timeline, hosted, "middle+=0.1"));
        OK(tween_timeline_add_label(timeline, "middle", "0.5"));
        OK(tween_set_name(timeline, "a name that is too long to be stored in place"));
        OK(tween_set_owner(timeline, 1 + i));
        OK(tween_set_clock(timeline, clock));
        OK(tween_add_polling(timeline, TWEEN_EVENT_ANY));
    }
    step(0.25);
}

static void drain_events(void) {
    TweenEvent polled[64];
    while (tween_manager_poll_events(manager, polled, COUNT(polled), sizeof *polled)) continue;
}

static void bytes_are_what_the_allocator_has_given(void) {
    use_heap(0);
    CHECK(heap.bytes > 0);
    CHECK_INT(stats().bytes, heap.bytes);
    fill(100);
    CHECK_INT(stats().bytes, heap.bytes);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    CHECK_INT(stats().bytes, heap.bytes);
    step(10);
    OK(tween_snapshot_destroy(snapshot));
    OK(tween_manager_trim(manager));
    CHECK_INT(stats().bytes, heap.bytes);
}

static void nothing_goes_to_malloc_behind_the_allocator(void) {
    static TweenId roots[400];
    reset_heap();
    long mark = allocations;
    use_heap(0);
    OK(tween_manager_reserve(manager, 10, 10, 10));
    fill(100);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    CHECK_INT(tween_manager_get_roots(manager, roots, COUNT(roots)), 300);
    CHECK(tween_manager_is_animating(manager, FLOAT(values[1])));
    OK(tween_seek(roots[2], 1.2, TWEEN_SEEK_FIRE));
    OK(tween_restart(roots[2]));
    OK(tween_complete(roots[2]));
    OK(tween_manager_kill_owner(manager, 2));
    OK(tween_manager_kill_target(manager, FLOAT(values[3])));
    step(1);
    OK(tween_snapshot_restore(snapshot));
    CHECK(checksum());
    step(10);
    OK(tween_manager_trim(manager));
    OK(tween_manager_destroy(manager));
    CHECK(heap.granted > 0);
    CHECK_NO_ALLOCATIONS_SINCE(mark + heap.granted);
}

/* Returns how many tweens were accepted. */
static int fill_the_budget(void) {
    int made = 0;
    memset(values, 0, sizeof values);
    while (made < TWEENS && to(values[made], 8, 1)) made++;
    CHECK_LOGGED(TWEEN_ERROR_OUT_OF_MEMORY, "memory");
    CHECK(made > 50 && stats().bytes <= BUDGET);
    CHECK_INT(stats().tweens, made);
    return made;
}

static void what_fits_in_the_budget_plays_to_its_end(void) {
    for (int own_allocator = 0; own_allocator < 2; own_allocator++) {
        if (own_allocator) use_heap(BUDGET);
        if (!own_allocator) use_manager((TweenManagerOptions){.memory_budget = BUDGET});
        int made = fill_the_budget();
        for (int frame = 0; frame < 4; frame++) step(0.25);
        for (int i = 0; i < TWEENS; i++) CHECK_EXACT(values[i][0], i < made ? 8 : 0);
        CHECK(fill_the_budget() >= made);
    }
    CHECK(heap.peak <= BUDGET);
}

static void a_manager_that_does_not_fit_is_not_created(void) {
    TweenManagerOptions options = heap_options();
    options.memory_budget = 1;
    reset_heap();
    REFUSED_ZERO(tween_manager_create(&options), TWEEN_ERROR_OUT_OF_MEMORY, "memory");
    CHECK(heap.peak <= 1 && heap.released == 1);
}

static void a_reserve_past_the_budget_leaves_the_budget_usable(void) {
    use_heap(BUDGET);
    to(values[0], 8, 1);
    uint64_t before = checksum();
    REFUSED(tween_manager_reserve(manager, 2000000, 0, 0), TWEEN_ERROR_OUT_OF_MEMORY, "memory");
    CHECK(checksum() == before && heap.peak <= BUDGET);
    OK(tween_manager_trim(manager));
    OK(tween_manager_reserve(manager, 20, 2, 20));
}

enum { SPRING = 1, SHAKE = 2, RETARGET = 4, NAMED_EASE = 8, MIXES = 16 };

static void create_and_play(int mix, uint32_t components, int count) {
    static const char *const eases[] = {"ease", "easeOutBack", "back.out(2)", "cubic-bezier(.2, 0, 0, 1)"};
    static TweenId ids[TWEENS];
    int completions = 0;
    for (int i = 0; i < count; i++) {
        const TweenTarget *target = MEMORY(TWEEN_TYPE_F32, components, values[i]);
        ids[i] = mix & SHAKE ? tween_shake(manager, target, FLOATS(1, 1, 1, 1), 1, 3, i, 0)
                             : tween_to(manager, target, FLOATS(1, 2, 3, 4), 1, 0);
        OK(tween_add_callback(ids[i], 0, count_event, &completions, NULL));
        if (mix & NAMED_EASE) OK(tween_set_ease_text(ids[i], eases[i % COUNT(eases)]));
        if (mix & SPRING) OK(tween_set_spring(ids[i], 1, 0));
    }
    for (int frame = 0; frame < 3; frame++) {
        if (mix & RETARGET)
            for (int i = 0; i < count; i++) OK(tween_retarget(ids[i], FLOATS(frame, 5, 6, 7)));
        step(0.25);
    }
    step(100);
    CHECK_INT(completions, count);
}

static void reserved_room_covers_springs_shakes_retargets_and_named_eases(void) {
    enum { RESERVED = 300 };
    for (int mix = 0; mix < MIXES; mix++) {
        if (mix & SHAKE && mix & (SPRING | RETARGET)) continue;
        use_heap(0);
        OK(tween_manager_reserve(manager, RESERVED, 0, RESERVED));
        long requests = heap.requests, mark = allocations;
        for (uint32_t components = 1; components <= 4; components++) create_and_play(mix, components, RESERVED);
        if (heap.requests != requests) FAIL("mix %d allocates %ld times", mix, heap.requests - requests);
        CHECK_NO_ALLOCATIONS_SINCE(mark);
    }
}

static void trimming_gives_back_reserved_room(void) {
    use_heap(0);
    OK(tween_manager_reserve(manager, 10000, 1000, 10000));
    to(values[0], 8, 1);
    CHECK(stats().bytes > 500000);
    OK(tween_manager_trim(manager));
    /* A general allocator adds up to 24 bytes of its own to each block. */
    CHECK(stats().bytes + 24 * (uint64_t)heap.blocks < 16384);
    step(1);
    CHECK_EXACT(values[0][0], 8);
}

static void trimming_gives_back_a_burst(void) {
    fill(TWEENS / 2);
    step(10);
    drain_events();
    CHECK_INT(stats().animations, 0);
    TweenId survivor = to(values[0], -1, 1);
    uint64_t peak = stats().bytes, before = checksum();
    OK(tween_manager_trim(manager));
    CHECK(stats().bytes < peak / 10);
    CHECK(checksum() == before && tween_is_running(survivor));
    step(1);
    CHECK_EXACT(values[0][0], -1);
}

static void handles_stay_stale_after_a_trim(void) {
    static TweenId stale[TWEENS];
    for (int i = 0; i < TWEENS; i++) stale[i] = tween_mark(manager, 0);
    step(0);
    OK(tween_manager_trim(manager));
    for (int i = 0; i < TWEENS; i++) CHECK(tween_mark(manager, 0));
    for (int i = 0; i < TWEENS; i++) CHECK_STATUS(tween_kill(stale[i]), TWEEN_GONE);
}

static void a_snapshot_restores_after_a_trim(void) {
    static float ends[TWEENS][4];
    memset(values, 0, sizeof values);
    fill(100);
    drain_events();
    TweenId id = tween_mark(manager, 0);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    uint64_t before = checksum();
    step(10);
    memcpy(ends, values, sizeof ends);
    OK(tween_manager_trim(manager));
    OK(tween_snapshot_restore(snapshot));
    CHECK(checksum() == before && tween_is_running(id));
    for (int i = 0; i < 100; i++) values[i][2] = 0;
    step(10);
    CHECK(memcmp(ends, values, sizeof ends) == 0);
}

static void a_snapshot_that_fails_or_is_destroyed_gives_its_room_back(void) {
    use_heap(0);
    fill(TWEENS / 4);
    step(0.25);
    uint64_t before = stats().bytes, most_left = 0;
    TweenSnapshot snapshot;
    for (long granted = 0;; granted++) {
        heap.refuse_from = heap.refuse_to = heap.requests + granted + 1;
        snapshot = tween_snapshot_create(manager);
        refuse_nothing();
        if (snapshot) break;
        CHECK_LOGGED(TWEEN_ERROR_OUT_OF_MEMORY, "memory");
        if (stats().bytes - before > most_left) most_left = stats().bytes - before;
    }
    uint64_t taken = stats().bytes - before;
    OK(tween_snapshot_destroy(snapshot));
    CHECK_WITHIN(most_left, 0, taken / 10);
    CHECK_WITHIN(stats().bytes - before, 0, taken / 10);
}

static void try_to_trim(const TweenEvent *event, void *name) {
    note_name(event, name);
    REFUSED(tween_manager_trim(manager), TWEEN_BUSY, "");
}

static void trimming_needs_a_manager_at_rest(void) {
    tween_call(manager, try_to_trim, "update", NULL, 0);
    step(0);
    OK(tween_complete(tween_call(manager, try_to_trim, "complete", NULL, 0)));
    CHECK_EVENTS("update complete");
    CHECK_STATUS(tween_manager_trim(0), TWEEN_GONE);
}

int main(void) {
    RUN(the_allocator_is_a_pair);
    RUN(everything_is_given_back_before_the_release);
    RUN(bytes_are_what_the_allocator_has_given);
    RUN(nothing_goes_to_malloc_behind_the_allocator);
    RUN(what_fits_in_the_budget_plays_to_its_end);
    RUN(a_manager_that_does_not_fit_is_not_created);
    RUN(a_reserve_past_the_budget_leaves_the_budget_usable);
    RUN(reserved_room_covers_springs_shakes_retargets_and_named_eases);
    RUN(trimming_gives_back_reserved_room);
    RUN(trimming_gives_back_a_burst);
    RUN(handles_stay_stale_after_a_trim);
    RUN(a_snapshot_restores_after_a_trim);
    RUN(a_snapshot_that_fails_or_is_destroyed_gives_its_room_back);
    RUN(trimming_needs_a_manager_at_rest);
    return checks_failed();
}
