/* The events, their order, what a callback sees, and polling. */

#include "fixture.h"

static void the_eight_triggers_fire_forward_and_backward(void) {
    float x = 0;
    TweenId id = watch(kept(to(&x, 1, 1)), "a", TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED);
    OK(tween_set_delay(id, 1));
    OK(tween_set_repeat(id, 1, 1, TWEEN_REPEAT_YOYO));
    step(0.5);
    CHECK_EVENTS("");
    step(0.5);
    CHECK_EVENTS("a:BEGIN a:START");
    step(10);
    CHECK_EVENTS("a:END a:START a:END a:COMPLETE a:completed");
    OK(tween_reverse(id));
    step(10);
    CHECK_EVENTS("a:BACK_BEGIN a:BACK_START a:BACK_END a:BACK_START a:BACK_END a:BACK_COMPLETE a:rewound");
}

static void callbacks_have_their_own_masks_and_run_in_the_order_added(void) {
    TweenId id = tween_mark(manager, 0);
    watch(id, "default", 0);
    watch(id, "ends", TWEEN_EVENT_END | TWEEN_EVENT_COMPLETE);
    watch(id, "back", TWEEN_EVENT_ANY_BACKWARD);
    step(0);
    CHECK_EVENTS("ends:END default:COMPLETE ends:COMPLETE");
}

static void copy_event(const TweenEvent *event, void *copy) { *(TweenEvent *)copy = *event; }

static void an_event_says_what_happened_to_whom(void) {
    float x = 0;
    TweenEvent end = {0}, finished = {0};
    TweenId id = to(&x, 1, 1);
    OK(tween_set_tag(id, UINT64_MAX - 1));
    OK(tween_set_repeat(id, 5, 0, TWEEN_REPEAT_RESTART));
    OK(tween_add_callback(id, TWEEN_EVENT_END, copy_event, &end, NULL));
    OK(tween_add_callback(id, TWEEN_EVENT_FINISHED, copy_event, &finished, NULL));
    step(3.5);
    CHECK(end.size == sizeof end && end.kind == TWEEN_EVENT_END && end.id == id && end.tag == UINT64_MAX - 1);
    CHECK_INT(end.reason, TWEEN_REASON_NONE);
    CHECK_INT(end.iteration, 2);
    OK(tween_kill(id));
    CHECK(finished.id == id && finished.tag == end.tag && finished.reason == TWEEN_REASON_KILLED);
}

static void a_parent_opens_before_its_children_and_closes_after(void) {
    float x = 0;
    watch(SEQUENCE(watch(to(&x, 1, 1), "a", TWEEN_EVENT_ANY), watch(to(&x, 2, 1), "b", TWEEN_EVENT_ANY)), "all",
          TWEEN_EVENT_ANY);
    step(2);
    CHECK_EVENTS("all:BEGIN all:START a:BEGIN a:START a:END a:COMPLETE b:BEGIN b:START b:END b:COMPLETE "
                 "all:END all:COMPLETE");
}

static void a_yoyo_timelines_return_runs_its_children_backward(void) {
    float x = 0;
    TweenId child = watch(to(&x, 1, 1), "a", TWEEN_EVENT_COMPLETE | TWEEN_EVENT_BACK_COMPLETE);
    TweenId timeline = SEQUENCE(child, call("out", 0), call("both", TWEEN_FLAG_BOTH_WAYS), to(&x, 2, 1));
    OK(tween_set_repeat(timeline, 1, 0, TWEEN_REPEAT_YOYO));
    step(4);
    CHECK_EVENTS("a:COMPLETE out both both a:BACK_COMPLETE");
}

static void roots_fire_in_time_order(void) {
    OK(tween_set_delay(call("third", 0), 3));
    OK(tween_set_delay(call("first", 0), 1));
    OK(tween_set_delay(call("second", 0), 2));
    step(10);
    CHECK_EVENTS("first second third");
}

static void a_childs_finished_comes_with_its_roots(void) {
    float x = 0;
    TweenId timeline = watch_finish(SEQUENCE(watch_finish(to(&x, 1, 1), "child"), to(&x, 2, 1)), "root");
    step(1.5);
    CHECK_EVENTS("");
    OK(tween_kill(timeline));
    CHECK_EVENTS("child:killed root:killed");
}

static void destroying_the_manager_finishes_every_root(void) {
    float x = 0;
    watch_finish(to(&x, 1, 1), "playing");
    watch_finish(tween_mark(manager, TWEEN_FLAG_PAUSED), "paused");
    watch_finish(tween_mark(manager, TWEEN_FLAG_KEEP), "kept");
    step(0.5);
    CHECK_EVENTS("kept:completed");
    OK(tween_manager_destroy(manager));
    CHECK_EVENTS("playing:manager_destroyed paused:manager_destroyed");
    CHECK_EXACT(x, 0.5);
}

static void update_fires_after_the_writes_and_before_completing(void) {
    float x = 0;
    TweenId id = watch(to(&x, 8, 1), "a", 0);
    OK(tween_set_delay(id, 1));
    OK(tween_add_callback(id, TWEEN_EVENT_UPDATE, note_value, &x, NULL));
    for (int frame = 0; frame < 4; frame++) step(0.625);
    CHECK_EVENTS("2 7 8 a:COMPLETE");
}

static void a_call_sees_its_roots_running_tweens_at_its_instant(void) {
    float x = 0;
    TweenId timeline = SEQUENCE(to(&x, 8, 1));
    OK(tween_timeline_insert(timeline, tween_call(manager, note_value, &x, NULL, 0), 0.25));
    step(0.75);
    CHECK_EVENTS("2");
    CHECK_NEAR(x, 6);
}

static void repetitions_past_the_cap_are_skipped_with_a_warning(void) {
    float x = 0;
    int ends = 0;
    TweenId id = watch(to(&x, 8, 1), "a", TWEEN_EVENT_COMPLETE);
    OK(tween_set_repeat(id, INT32_MAX, 0, TWEEN_REPEAT_RESTART));
    OK(tween_add_callback(id, TWEEN_EVENT_END, count_event, &ends, NULL));
    step(1e10);
    CHECK_LOGGED(TWEEN_WARNING_SKIPPED, "skipped");
    /* The first iteration is no repetition, and the last one is played to complete. */
    CHECK(ends >= TWEEN_MAX_ITERATIONS && ends <= TWEEN_MAX_ITERATIONS + 2);
    CHECK_EVENTS("a:COMPLETE");
    CHECK_EXACT(x, 8);
}

static void polled_events_come_oldest_first_and_once(void) {
    float x = 0;
    TweenEvent polled[2];
    TweenId id = to(&x, 1, 1);
    OK(tween_set_tag(id, 42));
    OK(tween_add_polling(id, TWEEN_EVENT_BEGIN | TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED));
    step(0.5);
    step(0.5);
    for (int expected = 2; expected >= 0; expected--) {
        uint32_t count = tween_manager_poll_events(manager, polled, COUNT(polled), sizeof polled[0]);
        CHECK_INT(count, expected);
        for (uint32_t i = 0; i < count; i++) {
            CHECK(polled[i].id == id && polled[i].tag == 42);
            note_event(&polled[i], "a");
        }
    }
    CHECK_EVENTS("a:BEGIN a:COMPLETE a:completed");
}

static void polling_steps_by_the_callers_event_size(void) {
    struct {
        TweenEvent event;
        uint64_t newer_field;
    } polled[2] = {0};
    const TweenId marks[] = {tween_mark(manager, 0), tween_mark(manager, 0)};
    for (int i = 0; i < 2; i++) OK(tween_add_polling(marks[i], 0));
    step(0);
    REFUSED_ZERO(tween_manager_poll_events(manager, &polled[0].event, 2, 4), TWEEN_ERROR_STRUCT_SIZE, "size");
    CHECK_INT(tween_manager_poll_events(manager, (TweenEvent *)polled, 2, sizeof polled[0]), 2);
    for (int i = 0; i < 2; i++) CHECK(polled[i].event.id == marks[i] && polled[i].event.kind == TWEEN_EVENT_COMPLETE);
}

int main(void) {
    RUN(the_eight_triggers_fire_forward_and_backward);
    RUN(callbacks_have_their_own_masks_and_run_in_the_order_added);
    RUN(an_event_says_what_happened_to_whom);
    RUN(a_parent_opens_before_its_children_and_closes_after);
    RUN(a_yoyo_timelines_return_runs_its_children_backward);
    RUN(roots_fire_in_time_order);
    RUN(a_childs_finished_comes_with_its_roots);
    RUN(destroying_the_manager_finishes_every_root);
    RUN(update_fires_after_the_writes_and_before_completing);
    RUN(a_call_sees_its_roots_running_tweens_at_its_instant);
    RUN(repetitions_past_the_cap_are_skipped_with_a_warning);
    RUN(polled_events_come_oldest_first_and_once);
    RUN(polling_steps_by_the_callers_event_size);
    return checks_failed();
}
