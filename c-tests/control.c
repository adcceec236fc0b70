/* Controlling a root: pausing, reversing, restarting, seeking, skipping, killing and keeping. */

#include "fixture.h"

static void pause_freezes_and_leaves_the_target_to_the_host(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    step(0.25);
    OK(tween_pause(id));
    x = -1;
    step(10);
    CHECK_EXACT(x, -1);
    CHECK(tween_is_running(id));
    OK(tween_resume(id));
    step(0.25);
    CHECK_NEAR(x, 4);
}

static void a_root_created_paused_can_be_built_over_several_updates(void) {
    float x = 0;
    TweenId timeline = tween_timeline_create_with(manager, TWEEN_FLAG_PAUSED);
    TweenId child = tween_to(manager, FLOAT(&x), FLOATS(8), 1, TWEEN_FLAG_PAUSED);
    step(5);
    OK(tween_set_delay(child, 1));
    OK(tween_timeline_append(timeline, child));
    step(5);
    CHECK_EXACT(x, 0);
    OK(tween_resume(timeline));
    step(1.5);
    CHECK_NEAR(x, 4);
}

static void reverse_turns_round_and_does_not_play_the_delay_back(void) {
    float x = 0;
    TweenId id = watch(to(&x, 8, 1), "a", TWEEN_EVENT_ANY_BACKWARD | TWEEN_EVENT_FINISHED);
    OK(tween_set_delay(id, 5));
    step(5.75);
    OK(tween_reverse(id));
    step(0.5);
    CHECK_NEAR(x, 2);
    step(0.25);
    CHECK_EXACT(x, 0);
    CHECK_EVENTS("a:BACK_END a:BACK_COMPLETE a:rewound");
}

static void going_back_undoes_tweens_latest_first(void) {
    float x = 5, y = 7;
    TweenId timeline = kept(SEQUENCE(tween_from(manager, FLOAT(&x), FLOATS(0), 1, 0), to(&y, 9, 1),
                                     tween_from_to(manager, FLOAT(&x), FLOATS(50), FLOATS(60), 1, 0)));
    step(3);
    OK(tween_reverse(timeline));
    step(1.5);
    CHECK_EXACT(x, 5);
    CHECK_NEAR(y, 8);
    step(2);
    CHECK_EXACT(x, 0);
    CHECK_EXACT(y, 7);
}

static void restart_rewinds_silently_unpauses_and_replays_the_delay(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    OK(tween_set_delay(id, 1));
    step(1.5);
    watch(id, "a", TWEEN_EVENT_ANY);
    OK(tween_reverse(id));
    OK(tween_pause(id));
    OK(tween_restart(id));
    CHECK_EXACT(x, 0);
    step(0.5);
    CHECK_EVENTS("");
    step(0.75);
    CHECK_NEAR(x, 2);
    CHECK_EVENTS("a:BEGIN a:START");
}

static void seek_writes_at_once_counts_across_repeats_and_clamps(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    OK(tween_set_delay(id, 10));
    OK(tween_set_repeat(id, 2, 0.5, TWEEN_REPEAT_YOYO));
    OK(tween_pause(id));
    OK(tween_seek(id, 1.75, 0));
    CHECK_NEAR(x, 6);
    step(1);
    CHECK_INT(info(id).state, TWEEN_STATE_PAUSED);
    OK(tween_seek(id, 99, 0));
    CHECK_EXACT(x, 8);
    OK(tween_seek(id, -99, 0));
    CHECK_EXACT(x, 0);
}

static void seek_fires_only_when_asked(void) {
    float x = 0;
    TweenId timeline = SEQUENCE(to(&x, 1, 1), call("first", 0), to(&x, 2, 1), call("second", 0), to(&x, 3, 1));
    OK(tween_seek(timeline, 1.5, 0));
    CHECK_EVENTS("");
    OK(tween_seek(timeline, 2, TWEEN_SEEK_FIRE));
    CHECK_EVENTS("second");
}

static void a_root_sought_to_its_end_completes_on_the_next_update(void) {
    float x = 0;
    TweenId id = watch(to(&x, 8, 1), "a", TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED);
    OK(tween_seek(id, 1, 0));
    CHECK_EXACT(x, 8);
    CHECK_EVENTS("");
    step(0);
    CHECK_EVENTS("a:END a:COMPLETE a:completed");
}

static void complete_fires_everything_on_the_way_but_the_skippable(void) {
    float x = 0, y = 0;
    TweenId quiet = watch(tween_to(manager, FLOAT(&y), FLOATS(5), 1, TWEEN_FLAG_SKIPPABLE), "quiet", TWEEN_EVENT_ANY);
    TweenId timeline = SEQUENCE(to(&x, 1, 1), call("sound", TWEEN_FLAG_SKIPPABLE), quiet, call("reward", 0));
    watch(timeline, "all", TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED);
    OK(tween_complete(timeline));
    CHECK_EVENTS("reward all:COMPLETE all:completed");
    CHECK_EXACT(x, 1);
    CHECK_EXACT(y, 5);
    CHECK(!tween_is_running(timeline));
}

static void a_hold_waits_for_resume_in_every_iteration(void) {
    float x = 0;
    TweenId timeline = SEQUENCE(to(&x, 1, 1), tween_hold(manager, 0), call("after", 0), to(&x, 2, 1));
    OK(tween_set_repeat(timeline, 1, 0, TWEEN_REPEAT_RESTART));
    for (int iteration = 0; iteration < 2; iteration++) {
        step(100);
        CHECK_EXACT(x, 1);
        CHECK_INT(info(timeline).state, TWEEN_STATE_PAUSED);
        CHECK_EVENTS("");
        OK(tween_resume(timeline));
        step(0.25);
        CHECK_NEAR(x, 1.25);
        CHECK_EVENTS("after");
    }
}

static void seeking_and_completing_pass_through_a_hold(void) {
    float x = 0;
    TweenId timeline =
        SEQUENCE(to(&x, 1, 1), tween_hold(manager, 0), to(&x, 2, 1), tween_hold(manager, 0), to(&x, 3, 1));
    OK(tween_seek(timeline, 1.25, TWEEN_SEEK_FIRE));
    step(0.25);
    CHECK_NEAR(x, 1.5);
    OK(tween_complete(timeline));
    CHECK_EXACT(x, 3);
}

static void kill_writes_nothing_and_fires_only_finished(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    step(0.5);
    watch(id, "a", TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED | TWEEN_EVENT_UPDATE);
    x = -1;
    OK(tween_kill(id));
    CHECK_EVENTS("a:killed");
    step(1);
    CHECK_EXACT(x, -1);
    CHECK_STATUS(tween_kill(id), TWEEN_GONE);
}

/* Valgrind sees any use of the freed target. */
static void a_killed_child_goes_silent_and_keeps_its_place(void) {
    float *x = calloc(1, sizeof *x), y = 0;
    TweenId child = watch(to(x, 8, 1), "child", TWEEN_EVENT_COMPLETE | TWEEN_EVENT_BACK_COMPLETE);
    TweenId timeline = SEQUENCE(child, to(&y, 8, 1));
    step(0.5);
    OK(tween_kill(child));
    free(x);
    CHECK(!tween_is_running(child));
    step(0.75);
    CHECK_NEAR(y, 2);
    OK(tween_restart(timeline));
    OK(tween_complete(timeline));
    CHECK_EVENTS("");
}

static void a_kept_root_outlives_its_run_until_it_is_killed(void) {
    float x = 0;
    TweenId id = watch_finish(kept(to(&x, 8, 1)), "a");
    step(2);
    CHECK(!tween_is_running(id));
    CHECK_INT(info(id).reason, TWEEN_REASON_COMPLETED);
    OK(tween_restart(id));
    CHECK(tween_is_running(id));
    step(2);
    OK(tween_kill(id));
    CHECK_EVENTS("a:completed a:completed");
    CHECK_INT(stats().animations, 0);
}

static void a_negative_update_moves_playheads_back_and_lengthens_a_delay(void) {
    float x = 0, y = 0;
    to(&x, 8, 2);
    OK(tween_set_delay(to(&y, 8, 1), 2));
    step(1.5);
    step(-1);
    CHECK_NEAR(x, 2);
    step(1.75);
    CHECK_NEAR(y, 2);
}

static void a_kept_root_comes_back_when_the_clock_returns(void) {
    float x = 0;
    TweenId id = kept(to(&x, 8, 1));
    step(3);
    step(-1.5);
    CHECK(!tween_is_running(id));
    step(-0.75);
    CHECK(tween_is_running(id));
    CHECK_NEAR(x, 6);
}

static void the_reading_is_kept_until_it_is_invalidated(void) {
    float x = 0;
    TweenId timeline = kept(SEQUENCE(tween_by(manager, FLOAT(&x), FLOATS(10), 1, 0)));
    step(1);
    OK(tween_restart(timeline));
    step(1);
    CHECK_EXACT(x, 10);
    OK(tween_invalidate(timeline));
    OK(tween_restart(timeline));
    CHECK_EXACT(x, 10);
    step(1);
    CHECK_EXACT(x, 20);
}

static void the_first_value_can_be_applied_at_once(void) {
    float alpha = 1;
    TweenId id = tween_from(manager, FLOAT(&alpha), FLOATS(0), 1, 0);
    OK(tween_set_delay(id, 1));
    OK(tween_apply_first_value(id));
    CHECK_EXACT(alpha, 0);
    step(1.25);
    CHECK_NEAR(alpha, 0.25);
    REFUSED(tween_apply_first_value(id), TWEEN_ERROR_STARTED, "begun");
}

static void only_roots_are_controlled(void) {
    float x = 0;
    TweenId child = to(&x, 8, 1);
    SEQUENCE(child);
    TweenStatus (*const commands[])(TweenId) = {tween_pause, tween_resume, tween_reverse, tween_restart,
                                                tween_complete};
    for (uint32_t i = 0; i < COUNT(commands); i++) REFUSED(commands[i](child), TWEEN_ERROR_NOT_ROOT, "timeline");
    REFUSED(tween_seek(child, 0.5, 0), TWEEN_ERROR_NOT_ROOT, "timeline");
    REFUSED(tween_advance(child, 0.5), TWEEN_ERROR_NOT_ROOT, "timeline");
    REFUSED(tween_set_clock(child, TWEEN_CLOCK_WALL), TWEEN_ERROR_NOT_ROOT, "timeline");
    step(0.25);
    CHECK_NEAR(x, 2);
}

static void turn_round(const TweenEvent *event, void *user) {
    (void)user;
    OK(tween_reverse(event->id));
}

static void a_loop_that_is_reversed_between_two_iterations_keeps_its_value(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    OK(tween_set_repeat(id, 3, 0, TWEEN_REPEAT_RESTART));
    step(2.5);
    OK(tween_reverse(id));
    OK(tween_add_callback(id, TWEEN_EVENT_BACK_END, turn_round, NULL, NULL));
    step(0.75);
    CHECK_EXACT(x, 8);
}

int main(void) {
    RUN(pause_freezes_and_leaves_the_target_to_the_host);
    RUN(a_root_created_paused_can_be_built_over_several_updates);
    RUN(reverse_turns_round_and_does_not_play_the_delay_back);
    RUN(going_back_undoes_tweens_latest_first);
    RUN(restart_rewinds_silently_unpauses_and_replays_the_delay);
    RUN(seek_writes_at_once_counts_across_repeats_and_clamps);
    RUN(seek_fires_only_when_asked);
    RUN(a_root_sought_to_its_end_completes_on_the_next_update);
    RUN(complete_fires_everything_on_the_way_but_the_skippable);
    RUN(a_hold_waits_for_resume_in_every_iteration);
    RUN(seeking_and_completing_pass_through_a_hold);
    RUN(kill_writes_nothing_and_fires_only_finished);
    RUN(a_killed_child_goes_silent_and_keeps_its_place);
    RUN(a_kept_root_outlives_its_run_until_it_is_killed);
    RUN(a_negative_update_moves_playheads_back_and_lengthens_a_delay);
    RUN(a_kept_root_comes_back_when_the_clock_returns);
    RUN(the_reading_is_kept_until_it_is_invalidated);
    RUN(the_first_value_can_be_applied_at_once);
    RUN(only_roots_are_controlled);
    RUN(a_loop_that_is_reversed_between_two_iterations_keeps_its_value);
    return checks_failed();
}
