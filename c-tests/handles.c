/* Any number is safe to pass as a handle. The fixture fails a test if a stale one is logged. */

#include "every_call.h"

static void check_all_gone(Handles handles) {
    for (int number = 0;; number++) {
        TweenStatus status = make_call(number, handles);
        if (!call_text) break;
        if (status != TWEEN_GONE) FAIL("%s is %s", call_text, tween_status_name(status));
    }
    CHECK_INT(gifts_released, gifts);
}

static Handles one_of_each(float *x) {
    Handles handles = {.manager = manager, .id = to(x, 8, 1), .timeline = tween_timeline_create(manager)};
    handles.clock = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    handles.snapshot = tween_snapshot_create(manager);
    return handles;
}

static void zero_and_garbage_reach_nothing(void) {
    float x = 0;
    one_of_each(&x);
    uint64_t garbage = 0;
    for (int round = 0; round < 200; round++) {
        check_all_gone((Handles){garbage, garbage, garbage, garbage, garbage, garbage});
        garbage = round == 0 ? UINT64_MAX : garbage * 6364136223846793005u + 1442695040888963407u;
    }
    step(0.25);
    CHECK_NEAR(x, 2);
}

static void a_handle_one_bit_off_is_safe(void) {
    float x = 0;
    for (int bit = 0; bit < 64; bit++) {
        TweenId id = to(&x, 8, 1);
        CHECK(!tween_is_running(id ^ (uint64_t)1 << bit));
        CHECK(tween_kill(id ^ (uint64_t)1 << bit) != TWEEN_OK);
        CHECK(tween_manager_destroy(manager ^ (uint64_t)1 << bit) != TWEEN_OK);
        OK(tween_kill(id));
    }
    /* The bit may have turned it into a live handle of another kind. */
    CHECK(!logged.count || logged.status == TWEEN_ERROR_WRONG_KIND);
    logged.count = 0;
}

static void finished_and_killed_handles_stay_dead_while_their_slots_are_reused(void) {
    float x = 0;
    Handles old = one_of_each(&x);
    OK(tween_kill(old.timeline));
    OK(tween_snapshot_destroy(old.snapshot));
    step(1);
    old.manager = 0;
    /* More reuses than a 16-bit generation can tell apart. */
    for (int round = 0; round < 70000; round++) {
        TweenId id = to(&x, 0, 1);
        CHECK(id != old.id && !tween_is_running(old.id));
        OK(tween_kill(id));
    }
    one_of_each(&x);
    check_all_gone(old);
    step(0.25);
    CHECK_NEAR(x, 8);
}

static void a_recreated_manager_does_not_answer_to_old_handles(void) {
    float x = 0;
    const Handles old = one_of_each(&x);
    for (int round = 0; round < 2 * TWEEN_MAX_MANAGERS; round++) {
        use_manager((TweenManagerOptions){0});
        TweenId id = to(&x, 8, 1);
        CHECK(manager != old.manager && id != old.id && !tween_is_running(old.id));
    }
    one_of_each(&x);
    check_all_gone(old);
    CHECK_INT(stats().animations, 3);
}

static void handles_of_one_kind_are_not_taken_for_another(void) {
    float x = 0;
    const Handles live = one_of_each(&x);
    const Handles mixed[] = {{live.id, live.manager, live.manager, live.clock, live.manager, live.manager},
                             {live.clock, live.snapshot, live.snapshot, live.clock, live.id, live.id},
                             {live.snapshot, live.clock, live.clock, live.clock, live.clock, live.snapshot}};
    for (uint32_t i = 0; i < COUNT(mixed); i++) {
        for (int number = 0;; number++) {
            TweenStatus status = make_call(number, mixed[i]);
            if (!call_text) break;
            if (status != TWEEN_GONE && status != TWEEN_ERROR_WRONG_KIND)
                FAIL("%s is %s", call_text, tween_status_name(status));
        }
    }
    logged.count = 0;
    CHECK_INT(gifts_released, gifts);
    step(0.25);
    CHECK_NEAR(x, 2);
}

static void a_tween_is_not_a_timeline(void) {
    float x = 0;
    TweenId tween = to(&x, 8, 1), timeline = tween_timeline_create(manager), mark = tween_mark(manager, 0);
    REFUSED(tween_timeline_append(tween, mark), TWEEN_ERROR_WRONG_KIND, "timeline");
    REFUSED(tween_timeline_stretch(mark, 1), TWEEN_ERROR_WRONG_KIND, "timeline");
    REFUSED(tween_set_ease(timeline, TWEEN_FAMILY_SINE, TWEEN_MODE_IN), TWEEN_ERROR_WRONG_KIND, "tween");
    REFUSED(tween_retarget(mark, &x), TWEEN_ERROR_WRONG_KIND, "tween");
    REFUSED(tween_get_value(timeline, &x), TWEEN_ERROR_WRONG_KIND, "tween");
}

static void a_stale_child_leaves_the_timeline_as_it_was(void) {
    TweenId timeline = tween_timeline_create(manager), child = tween_mark(manager, 0);
    OK(tween_kill(child));
    CHECK_STATUS(tween_timeline_insert(timeline, child, 5), TWEEN_GONE);
    CHECK_STATUS(tween_timeline_insert(timeline, 0, 5), TWEEN_GONE);
    CHECK_EXACT(info(timeline).duration, 0);
}

int main(void) {
    RUN(zero_and_garbage_reach_nothing);
    RUN(a_handle_one_bit_off_is_safe);
    RUN(finished_and_killed_handles_stay_dead_while_their_slots_are_reused);
    RUN(a_recreated_manager_does_not_answer_to_old_handles);
    RUN(handles_of_one_kind_are_not_taken_for_another);
    RUN(a_tween_is_not_a_timeline);
    RUN(a_stale_child_leaves_the_timeline_as_it_was);
    return checks_failed();
}
