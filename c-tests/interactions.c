/* Features that are each simple, in the combinations where one could upset another. */

#include "fixture.h"

static TweenId endless(TweenId id) {
    OK(tween_set_repeat(id, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    return id;
}

static void one_vast_frame_leaves_a_loop_in_phase(void) {
    float x = 0;
    TweenId id = endless(to(&x, 1, 1));
    step(1e9 + 0.25);
    CHECK_NEAR(x, 0.25);
    CHECK_INT(info(id).iteration, 1000000000);
}

static void restart_another(const TweenEvent *event, void *other) {
    (void)event;
    OK(tween_restart(*(TweenId *)other));
}

static void commands_from_handlers_do_not_renew_the_cap_on_iterations(void) {
    TweenId flash = tween_mark(manager, TWEEN_FLAG_KEEP), beat = tween_mark(manager, 0);
    OK(tween_set_repeat(beat, TWEEN_FOREVER, 1, TWEEN_REPEAT_RESTART));
    OK(tween_add_callback(beat, TWEEN_EVENT_END, restart_another, &flash, NULL));
    step(1e12);
    CHECK_LOGGED(TWEEN_WARNING_SKIPPED, "repetitions");
}

static void skipped_iterations_wait_for_a_sibling_at_the_same_instant(void) {
    float x = 0;
    TweenId timeline = tween_timeline_create(manager), counter = tween_by(manager, FLOAT(&x), FLOATS(1), 0, 0);
    OK(tween_set_repeat(counter, 9, 1, TWEEN_REPEAT_INCREMENTAL));
    OK(tween_timeline_insert(timeline, tween_call(manager, note_value, &x, NULL, 0), 5));
    OK(tween_timeline_insert(timeline, counter, 0));
    step(10);
    CHECK_EVENTS("5");
}

static void skipping_back_to_an_iterations_start_keeps_what_is_set_there(void) {
    float x = 2, y = 0;
    TweenId timeline = kept(SEQUENCE(tween_from(manager, FLOAT(&x), FLOATS(-8), 0, 0), to(&y, 1, 1)));
    OK(tween_set_repeat(timeline, 1, 0, TWEEN_REPEAT_YOYO));
    OK(tween_complete(timeline));
    OK(tween_seek(timeline, 0, 0));
    CHECK_EXACT(x, 2);
}

static void a_spring_that_has_followed_for_hours_is_like_a_new_one(void) {
    float x = 0, first = 0;
    for (int age = 0; age <= 36000; age += 36000) {
        x = 0;
        TweenId id = to(&x, 0, 0);
        OK(tween_set_spring(id, 2, 0.3));
        for (int second = 0; second <= age; second++) {
            step(1);
            OK(tween_retarget(id, FLOATS(second % 2 * 1e-9f + 1e-9f)));
        }
        for (int frame = 0; frame < 4; frame++) {
            OK(tween_retarget(id, FLOATS(100 + frame)));
            step(0.1);
        }
        if (age == 0) first = x;
        OK(tween_kill(id));
    }
    CHECK_NEAR(x, first);
}

static void a_shake_that_loses_its_owner_strands_only_its_own_offset(void) {
    float x = 0;
    tween_shake(manager, FLOAT(&x), FLOATS(1), 1, 7, 1, 0);
    OK(tween_set_owner(tween_shake(manager, FLOAT(&x), FLOATS(1e-6f), 1, 7, 2, 0), 7));
    step(0.1);
    CHECK(fabs(x) > 0.01);
    OK(tween_manager_kill_owner(manager, 7));
    step(1);
    CHECK_NEAR(x, 0);
}

static void a_restore_writes_a_paused_tween_only_if_it_has_moved_since(void) {
    float x = 0;
    TweenId id = to(&x, 10, 1);
    step(0.5);
    OK(tween_pause(id));
    x = 100;
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    OK(tween_snapshot_restore(snapshot));
    CHECK_EXACT(x, 100);
    OK(tween_resume(id));
    step(0.25);
    OK(tween_snapshot_restore(snapshot));
    CHECK_NEAR(x, 5);
}

static void a_restored_clock_has_the_scale_that_it_had(void) {
    double scale = 0;
    OK(tween_set_clock(tween_to(manager, SCALE_OF(TWEEN_CLOCK_SIMULATION), DOUBLES(0), 1, 0), TWEEN_CLOCK_WALL));
    step(0.5);
    OK(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 3));
    OK(tween_snapshot_restore(tween_snapshot_create(manager)));
    OK(tween_clock_get_scale(manager, TWEEN_CLOCK_SIMULATION, &scale));
    CHECK_EXACT(scale, 3);
}

static void a_rewound_root_can_be_completed(void) {
    float x = 0;
    TweenId id = kept(to(&x, 1, 1));
    step(0.5);
    OK(tween_reverse(id));
    step(1);
    OK(tween_complete(id));
    CHECK_EXACT(x, 1);
}

static void pause_own_root(const TweenEvent *event, void *user) {
    (void)user;
    OK(tween_pause(event->id));
}

static void an_interrupted_complete_leaves_a_loop_endless(void) {
    float x = 0;
    TweenId id = endless(to(&x, 1, 1));
    OK(tween_add_callback(id, TWEEN_EVENT_END, pause_own_root, NULL, NULL));
    OK(tween_complete(id));
    OK(tween_seek(id, 5.5, 0));
    CHECK_INT(info(id).iteration, 5);
}

static void a_replacing_tween_replaces_again_in_its_next_run(void) {
    float x = 0;
    TweenId id = tween_to(manager, FLOAT(&x), FLOATS(1), 1, TWEEN_FLAG_KEEP | TWEEN_FLAG_REPLACE);
    step(2);
    watch_finish(to(&x, 5, 10), "other");
    step(1);
    OK(tween_reverse(id));
    step(0.5);
    CHECK_EVENTS("other:replaced");
}

static void a_child_of_a_loop_is_running_between_its_turns(void) {
    float x = 0, y = 0;
    TweenId first = to(&x, 1, 1);
    OK(tween_set_repeat(SEQUENCE(first, to(&y, 1, 1)), 1, 0, TWEEN_REPEAT_RESTART));
    step(1.5);
    CHECK_INT(tween_manager_is_animating(manager, FLOAT(&x)), 1);
    step(2);
    CHECK_INT(tween_is_running(first), 0);
}

static void a_target_whose_kind_is_forgotten_is_refused(void) {
    float x = 0;
    REFUSED_ZERO(tween_to(manager, TARGET(.count = 1, .memory = &x), &x, 1, 0), TWEEN_ERROR_UNSUPPORTED, "kind");
}

static void polling_twice_records_once(void) {
    TweenEvent polled[4];
    TweenId id = tween_mark(manager, 0);
    OK(tween_add_polling(id, TWEEN_EVENT_COMPLETE));
    OK(tween_add_polling(id, TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED));
    step(0);
    CHECK_INT(tween_manager_poll_events(manager, polled, COUNT(polled), sizeof *polled), 2);
}

int main(void) {
    RUN(one_vast_frame_leaves_a_loop_in_phase);
    RUN(commands_from_handlers_do_not_renew_the_cap_on_iterations);
    RUN(skipped_iterations_wait_for_a_sibling_at_the_same_instant);
    RUN(skipping_back_to_an_iterations_start_keeps_what_is_set_there);
    RUN(a_spring_that_has_followed_for_hours_is_like_a_new_one);
    RUN(a_shake_that_loses_its_owner_strands_only_its_own_offset);
    RUN(a_restore_writes_a_paused_tween_only_if_it_has_moved_since);
    RUN(a_restored_clock_has_the_scale_that_it_had);
    RUN(a_rewound_root_can_be_completed);
    RUN(an_interrupted_complete_leaves_a_loop_endless);
    RUN(a_replacing_tween_replaces_again_in_its_next_run);
    RUN(a_child_of_a_loop_is_running_between_its_turns);
    RUN(a_target_whose_kind_is_forgotten_is_refused);
    RUN(polling_twice_records_once);
    return checks_failed();
}
