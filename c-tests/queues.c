/* Queues: timelines that take children at any time, lose no time between them, and free those that are done. */

#include "clip_fixture.h"

static TweenId queue;
static float x;

static TweenId new_queue(void) {
    x = 0;
    return queue = tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE);
}

static TweenId push(TweenId step) {
    OK(tween_timeline_append(queue, step));
    return step;
}

static TweenId stride(double duration) { return tween_by(manager, FLOAT(&x), FLOATS(1), duration, 0); }

static uint32_t steps(void) { return tween_timeline_get_children(queue, NULL, 0); }

static struct {
    int left;
    uint32_t event;
} feed;

static void feed_one(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    if (feed.left-- <= 0) return;
    TweenId step = push(stride(0.11));
    if (feed.event != TWEEN_EVENT_END) OK(tween_add_callback(step, feed.event, feed_one, NULL, NULL));
}

static void forty_steps_take_their_sum_at_any_frame_rate_however_they_are_fed(void) {
    const uint32_t ways[] = {0, TWEEN_EVENT_COMPLETE, TWEEN_EVENT_FINISHED, TWEEN_EVENT_END};
    const int rates[] = {5, 30, 60, 145};
    for (uint32_t way = 0; way < COUNT(ways); way++) {
        for (uint32_t rate = 0; rate < COUNT(rates); rate++) {
            new_queue();
            feed.left = 40, feed.event = ways[way];
            if (feed.event == TWEEN_EVENT_END) OK(tween_add_callback(queue, TWEEN_EVENT_END, feed_one, NULL, NULL));
            if (feed.event) feed_one(NULL, NULL);
            for (int i = 0; i < 40 && !feed.event; i++) push(stride(0.11));
            for (int frame = 1; frame <= 22 * rates[rate] / 5; frame++) {
                CHECK(steps() > 0);
                step(1.0 / rates[rate]);
                CHECK_WITHIN(x, frame / 0.11 / rates[rate], 1e-4);
            }
            CHECK(x == 40 && steps() == 0);
            OK(tween_kill(queue));
        }
    }
}

static void a_step_is_freed_when_it_is_done_and_an_empty_queue_waits(void) {
    int released = 0;
    watch(new_queue(), "queue", TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED);
    step(5);
    CHECK(tween_is_running(queue) && info(queue).state == TWEEN_STATE_WAITING && isinf(info(queue).duration));
    CHECK(info(queue).flags == TWEEN_FLAG_QUEUE);
    TweenId first = watch(push(to(&x, 4, 1)), "first", TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED);
    OK(tween_add_callback(first, 0, ignore_event, &released, count_release));
    push(call("call", 0));
    step(0.5);
    CHECK(x == 2 && info(queue).state == TWEEN_STATE_PLAYING && info(first).parent == queue);
    step(10);
    CHECK_EVENTS("queue:BEGIN queue:START first:COMPLETE first:completed call queue:END");
    CHECK(tween_kill(first) == TWEEN_GONE && released == 1 && steps() == 0);

    x = 6;
    push(to(&x, 8, 1));
    watch_finish(push(to(&x, 0, 1)), "waiting");
    step(0.5);
    CHECK_EXACT(x, 7);
    OK(tween_kill(queue));
    CHECK_EVENTS("waiting:killed queue:killed");
}

static void push_a_stride(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    push(stride(1));
}

static void another_roots_callback_wakes_it_at_its_own_instant(void) {
    new_queue();
    OK(tween_set_delay(tween_call(manager, push_a_stride, NULL, NULL, 0), 0.25));
    step(1);
    CHECK_EXACT(x, 0.75);
}

static void steps_can_be_joined_grouped_and_configured_until_their_turn(void) {
    float y = 0, z = 0;
    new_queue();
    OK(tween_timeline_join(queue, to(&x, 1, 1)));
    step(0.5);
    TweenId late = to(&y, 8, 2);
    REFUSED(tween_timeline_join(queue, late), TWEEN_ERROR_STARTED, "last step has begun");
    OK(tween_set_delay(push(late), 1));
    OK(tween_timeline_join(queue, to(&z, 4, 1)));
    OK(tween_timeline_insert_at(queue, to(&x, 3, 1), "<0.5"));
    OK(tween_timeline_add_gap(queue, 1));
    push(to(&z, 0, 1));
    CHECK_INT(steps(), 4);
    step(1.5);
    CHECK(x == 2 && y == 0 && z == 4);
    REFUSED(tween_set_delay(late, 0), TWEEN_ERROR_STARTED, "moved");
    step(3.5);
    CHECK(x == 3 && y == 8 && z == 2);

    tween_timeline_begin_group(queue, TWEEN_FLAG_PARALLEL);
    push(to(&x, 5, 1));
    step(9);
    push(to(&y, 0, 1));
    OK(tween_timeline_end_group(queue));
    step(0.5);
    CHECK(x == 4 && y == 4 && steps() == 1);
}

static void it_is_paused_hurried_completed_and_advanced_as_one(void) {
    new_queue();
    for (int i = 0; i < 4; i++) push(stride(1));
    OK(tween_set_speed(queue, 2));
    step(0.75);
    OK(tween_pause(queue));
    step(1);
    CHECK_EXACT(x, 1.5);
    OK(tween_resume(queue));
    step(-1); /* Only the present step can be taken back. */
    CHECK_EXACT(x, 1);
    OK(tween_complete(queue));
    CHECK(x == 4 && steps() == 0 && tween_is_running(queue));
    OK(tween_set_clock(queue, TWEEN_CLOCK_NONE));
    OK(tween_add_callback(push(stride(1)), TWEEN_EVENT_FINISHED, push_a_stride, NULL, NULL));
    OK(tween_advance(queue, 0.75));
    CHECK_EXACT(x, 5.5);
}

static void killed_steps_keep_their_time_and_offsets_stay_as_their_steps_end(void) {
    float gone = 0;
    new_queue();
    OK(tween_set_owner(push(to(&gone, 1, 1)), 7));
    push(tween_to(manager, FLOAT(&x), FLOATS(2), 1, TWEEN_FLAG_ADDITIVE));
    push(stride(1));
    CHECK(tween_manager_is_animating(manager, FLOAT(&x)));
    OK(tween_manager_kill_owner(manager, 7));
    step(2.5);
    CHECK(gone == 0 && x == 2.5f);
}

static void a_step_that_cannot_be_laid_out_is_logged_and_dropped(void) {
    TweenId broken = watch_finish(tween_timeline_create(manager), "broken");
    OK(tween_timeline_insert_at(broken, to(&x, 9, 1), "nowhere"));
    new_queue(), push(broken), push(stride(1));
    step(0.5);
    CHECK_LOGGED(TWEEN_ERROR_UNKNOWN_LABEL, "nowhere");
    CHECK_EVENTS("broken:killed");
    CHECK_EXACT(x, 0.5);
}

static void push_this_again(const TweenEvent *event, void *calls) {
    count_event(event, calls);
    push(tween_call(manager, push_this_again, calls, NULL, 0));
}

static void callbacks_that_feed_it_without_end_cannot_hang_an_update(void) {
    int calls = 0;
    new_queue(), push(tween_call(manager, push_this_again, &calls, NULL, 0));
    step(1);
    CHECK_LOGGED(TWEEN_WARNING_SKIPPED, "the rest wait");
    CHECK_INT(calls, 1 + TWEEN_MAX_ITERATIONS);
    OK(tween_complete(queue));
    CHECK_LOGGED(TWEEN_WARNING_SKIPPED, "the rest wait");
    OK(tween_kill(queue));
}

static void its_memory_follows_what_it_holds(void) {
    uint64_t early = 0;
    new_queue(), push(stride(1)), push(stride(1));
    for (int i = 0; i < 20000; i++) {
        push(stride(1));
        step(1);
        if (i == 100) early = stats().bytes;
    }
    CHECK(x == 20000 && steps() == 2 && stats().bytes == early);
}

static void a_restore_brings_back_the_steps_that_have_been_freed(void) {
    new_queue();
    TweenId first = push(stride(1));
    push(stride(1));
    step(0.5);
    const uint64_t before = checksum();
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    push(stride(1));
    CHECK(checksum() != before);
    step(9);
    OK(tween_snapshot_restore(snapshot));
    CHECK(x == 0.5f && checksum() == before && tween_is_running(first));
    step(9);
    CHECK_EXACT(x, 2);
}

static void a_reload_reaches_the_clips_that_wait(void) {
    float y = 0;
    TweenClip old = XY(LINEAR("x", "'by': 1", 1)), edited = XY(LINEAR("x", "'by': 4", 2));
    new_queue();
    for (int i = 0; i < 2; i++) push(tween_clip_play(manager, old, TARGETS(*FLOAT(&x), *FLOAT(&y)), 2, 0));
    step(0.5);
    OK(tween_clip_reload(manager, old, edited));
    step(1.5);
    CHECK_EXACT(x, 3);
    OK(tween_clip_destroy(old));
    OK(tween_clip_destroy(edited));
}

static void what_needs_a_past_or_a_known_length_is_refused(void) {
    const TweenStatus no = TWEEN_ERROR_UNSUPPORTED;
    new_queue();
    TweenId child = stride(1);
    REFUSED(tween_seek(queue, 0, 0), no, "seek a queue");
    REFUSED(tween_restart(queue), no, "restart a queue");
    REFUSED(tween_reverse(queue), no, "reverse a queue");
    REFUSED(tween_set_speed(queue, -1), no, "reverse a queue");
    REFUSED(tween_set_repeat(queue, 1, 0, 0), no, "repeat a queue");
    REFUSED(tween_timeline_stretch(queue, 1), no, "stretch a queue");
    REFUSED(tween_timeline_add_label(queue, "a", NULL), no, "label in a queue");
    REFUSED(tween_timeline_insert(queue, child, 1), no, "no fixed times");
    REFUSED(tween_timeline_add_gap(queue, -1), TWEEN_ERROR_RANGE, "gap in a queue");
    REFUSED(tween_timeline_append(tween_timeline_create(manager), queue), no, "cannot be a child");
    REFUSED_ZERO(tween_save_playback(queue, NULL, 0), no, "playback of a queue");
    REFUSED_ZERO(tween_clip_from_timeline(queue, NULL, NULL, 0), no, "clip of a queue");
    REFUSED_ZERO(tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE | TWEEN_FLAG_PARALLEL), no, "parallel");
    OK(tween_set_repeat(child, TWEEN_FOREVER, 0, 0));
    REFUSED(tween_timeline_append(queue, child), TWEEN_ERROR_ENDLESS, "forever");
}

int main(void) {
    RUN(forty_steps_take_their_sum_at_any_frame_rate_however_they_are_fed);
    RUN(a_step_is_freed_when_it_is_done_and_an_empty_queue_waits);
    RUN(another_roots_callback_wakes_it_at_its_own_instant);
    RUN(steps_can_be_joined_grouped_and_configured_until_their_turn);
    RUN(it_is_paused_hurried_completed_and_advanced_as_one);
    RUN(killed_steps_keep_their_time_and_offsets_stay_as_their_steps_end);
    RUN(a_step_that_cannot_be_laid_out_is_logged_and_dropped);
    RUN(callbacks_that_feed_it_without_end_cannot_hang_an_update);
    RUN(its_memory_follows_what_it_holds);
    RUN(a_restore_brings_back_the_steps_that_have_been_freed);
    RUN(a_reload_reaches_the_clips_that_wait);
    RUN(what_needs_a_past_or_a_known_length_is_refused);
    return checks_failed();
}
