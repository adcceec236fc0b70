/* Loops that are told to stop, that read their targets afresh, and that play backward for ever. */

#include "clip_fixture.h"

static TweenId looped(TweenId id, int32_t repeats, double gap, uint32_t style) {
    OK(tween_set_repeat(id, repeats, gap, style));
    return id;
}

static TweenId endless(TweenId id, uint32_t style) { return looped(id, TWEEN_FOREVER, 0, style); }

static TweenId by(float *target, float offset) { return tween_by(manager, FLOAT(target), &offset, 1, 0); }

static void stop(TweenId id) { OK(tween_stop_repeating(id, TWEEN_STOP_AFTER_ITERATION)); }

/* Moves a root's playback into another that is built alike. */
static TweenId reload(TweenId from, TweenId into) {
    unsigned char bytes[512];
    const uint32_t length = tween_save_playback(from, bytes, sizeof bytes);
    OK(tween_kill(from));
    OK(tween_load_playback(into, bytes, length));
    return into;
}

static void a_stopped_loop_plays_out_its_iteration_and_a_restart_makes_it_endless_again(void) {
    float x = 0;
    TweenId id = watch(kept(endless(to(&x, 4, 1), 0)), "loop", TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED);
    step(2.25);
    const uint64_t before = checksum();
    stop(id);
    CHECK(checksum() != before && info(id).total == 3);
    step(0.5);
    CHECK_EXACT(x, 3);
    CHECK_EVENTS("");
    step(9);
    CHECK_EXACT(x, 4);
    CHECK_EVENTS("loop:COMPLETE loop:completed");
    OK(tween_restart(id));
    step(9.5);
    CHECK(x == 2 && isinf(info(id).total));
    OK(tween_kill(id));
    REFUSED(tween_stop_repeating(looped(to(&x, 1, 1), 2, 0, 0), 0), TWEEN_ERROR_UNSUPPORTED, "no endless loop");
}

static void a_yoyo_stops_at_the_end_that_is_asked_for(void) {
    const struct {
        double told, total;
        uint32_t stop;
    } cases[] = {{0, 1, TWEEN_STOP_AFTER_ITERATION}, {1.5, 2, TWEEN_STOP_AFTER_ITERATION},
                 {2.5, 4, TWEEN_STOP_AT_START},      {3.5, 4, TWEEN_STOP_AT_START},
                 {2.5, 3, TWEEN_STOP_AT_END},        {3.5, 5, TWEEN_STOP_AT_END}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        float x = 0;
        TweenId id = endless(to(&x, 4, 1), TWEEN_REPEAT_YOYO);
        if (cases[i].told > 0) step(cases[i].told);
        OK(tween_stop_repeating(id, cases[i].stop));
        step(cases[i].total - cases[i].told - 0.25);
        CHECK(tween_is_running(id));
        step(0.25);
        CHECK(!tween_is_running(id) && x == 4 * fmod(cases[i].total, 2));
    }
}

static void stop_after_three(const TweenEvent *event, void *pauses) {
    if (event->iteration != 2) return;
    stop(event->id);
    if (pauses) OK(tween_pause(event->id));
}

static void a_stop_from_an_end_callback_is_final_also_inside_a_command(void) {
    float x = 0, y = 0;
    TweenId id = kept(endless(by(&x, 1), TWEEN_REPEAT_INCREMENTAL)), manual = endless(by(&y, 1), 3);
    OK(tween_add_callback(id, TWEEN_EVENT_END, stop_after_three, NULL, NULL));
    OK(tween_add_callback(manual, TWEEN_EVENT_END, stop_after_three, &y, NULL));
    OK(tween_set_clock(manual, TWEEN_CLOCK_NONE));
    step(9.5);
    CHECK_EXACT(x, 3);
    x = -1;
    step(1);
    OK(tween_advance(manual, 9.5));
    OK(tween_resume(manual));
    OK(tween_advance(manual, 9.5));
    CHECK(x == -1 && y == 3 && !tween_is_running(manual));
}

static TweenId intro_and_idle(float *x, float *y) {
    TweenId timeline = tween_timeline_create_with(manager, TWEEN_FLAG_OPEN_ENDED | TWEEN_FLAG_KEEP);
    OK(tween_timeline_append(timeline, to(x, 4, 1)));
    OK(tween_timeline_append(timeline, endless(to(y, 2, 1), TWEEN_REPEAT_YOYO)));
    return timeline;
}

static void stopping_an_endless_tail_ends_its_timeline_and_is_saved(void) {
    float x = 0, y = 0;
    TweenId timeline = intro_and_idle(&x, &y);
    step(3.5);
    OK(tween_stop_repeating(timeline, TWEEN_STOP_AT_START));
    timeline = reload(timeline, intro_and_idle(&x, &y));
    CHECK_EXACT(info(timeline).duration, 5);
    step(1.25);
    CHECK(y == 0.5f && tween_is_running(timeline));
    step(0.25);
    timeline = reload(timeline, intro_and_idle(&x, &y));
    CHECK(y == 0 && info(timeline).reason == TWEEN_REASON_COMPLETED);
    OK(tween_restart(timeline));
    step(20);
    CHECK(tween_is_running(timeline));
}

static void a_stopped_queue_completes_when_it_is_next_empty(void) {
    float x = 0;
    TweenId busy = watch_finish(tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE), "busy");
    TweenId idle = watch_finish(tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE), "idle");
    OK(tween_timeline_append(busy, by(&x, 1)));
    step(0.5);
    stop(busy), stop(idle);
    OK(tween_timeline_append(busy, by(&x, 1)));
    REFUSED(tween_timeline_add_gap(idle, 1), TWEEN_ERROR_STARTED, "has ended");
    step(1.25);
    CHECK_EVENTS("idle:completed");
    step(0.25);
    CHECK_EVENTS("busy:completed");
}

static TweenId stairs(float xy[2]) { return endless(SEQUENCE(by(&xy[0], 2), by(&xy[1], 4)), TWEEN_REPEAT_AFRESH); }

static void each_iteration_goes_on_from_what_the_last_one_left_at_any_frame_rate(void) {
    for (int frames = 1; frames <= 1000; frames *= 10) {
        float xy[2] = {0}, lone = 0, in_clip[2] = {0};
        TweenClip clip = XY("{'sequence': [" LINEAR("x", "'by': 2", 1) "], 'repeat': 'forever', 'afresh': true}");
        scene.values[1][0] = 0;
        stairs(xy), play_xy(clip, in_clip, 0), endless(by(&lone, 1), TWEEN_REPEAT_AFRESH);
        endless(tween_by(manager, FUNCTIONS(.object = 1, .get = scene_get, .set = scene_set), FLOATS(1), 1, 0),
                TWEEN_REPEAT_AFRESH);
        for (int frame = 0; frame < frames; frame++) step(21.5 / frames);
        CHECK(xy[0] == 22 && xy[1] == 42 && lone == 21.5f && in_clip[0] == 43 && scene.values[1][0] == 21.5f);
        OK(tween_manager_kill_all(manager));
    }
}

static void a_fresh_reading_is_taken_after_the_gap(void) {
    float x = 0;
    looped(to(&x, 8, 1), 1, 1, TWEEN_REPEAT_AFRESH);
    step(1.5);
    x = 4;
    step(1);
    CHECK_EXACT(x, 6);
    REFUSED(tween_set_repeat(to(&x, 8, 1), 1, 0, TWEEN_REPEAT_YOYO | TWEEN_REPEAT_AFRESH), TWEEN_ERROR_UNSUPPORTED,
            "afresh");
}

static void fresh_readings_are_saved(void) {
    for (double time = 20.5; time < 23; time += 0.5) {
        float xy[2] = {0}, loaded[2] = {0}, played[2] = {0};
        TweenId saved = stairs(xy);
        stairs(played);
        step(time);
        reload(saved, stairs(loaded));
        CHECK(loaded[0] == played[0] && loaded[1] == played[1]);
        step(4.25);
        CHECK(loaded[0] == played[0] && loaded[1] == played[1]);
        OK(tween_manager_kill_all(manager));
    }
}

/* What a loop from 0 to 4 in a second shows at a time, which may be negative. */
static double expected(uint32_t style, double time) {
    const double whole = floor(time), share = time - whole;
    if (style == TWEEN_REPEAT_INCREMENTAL) return 4 * time;
    return 4 * (style == TWEEN_REPEAT_RESTART || fmod(whole, 2) == 0 ? share : 1 - share);
}

static void a_loop_plays_backward_past_its_start_by_any_means(void) {
    const double strides[] = {0.07, 0.93, 7.31, 1e6 + 0.31};
    for (uint32_t style = 0; style < 4; style++) {
        for (uint32_t i = 0; i < COUNT(strides); i++) {
            double x[4] = {0};
            TweenId ids[4];
            for (int nth = 0; nth < 4; nth++) {
                ids[nth] = tween_to(manager, MEMORY(TWEEN_TYPE_F64, 1, &x[nth]), DOUBLES(4), 1, 0);
                endless(ids[nth], style | TWEEN_REPEAT_BOTH_WAYS);
            }
            OK(tween_set_speed(ids[0], -1));
            OK(tween_set_clock(ids[2], TWEEN_CLOCK_WALL));
            OK(tween_set_clock(ids[3], TWEEN_CLOCK_NONE));
            step(0);
            OK(tween_advance(ids[3], 0));
            OK(tween_reverse(ids[1]));
            for (int frame = 1; frame <= 30; frame++) {
                OK(tween_manager_update_clocks(manager, strides[i], -strides[i]));
                OK(tween_advance(ids[3], -strides[i]));
                for (int nth = 0; nth < 4; nth++) CHECK_WITHIN(x[nth], expected(style, -frame * strides[i]), 1e-5);
            }
            OK(tween_manager_kill_all(manager));
        }
    }
}

static void a_timeline_that_has_never_played_forward_reads_in_order(void) {
    for (uint32_t style = 0; style < 2; style++) {
        float x = 0;
        TweenId loop = endless(SEQUENCE(to(&x, 2, 0.5), call("half", TWEEN_FLAG_BOTH_WAYS), to(&x, 4, 0.5)),
                               style | TWEEN_REPEAT_BOTH_WAYS);
        OK(tween_set_speed(loop, -1));
        for (int frame = 1; frame <= 10; frame++) {
            step(0.29);
            CHECK_WITHIN(x, expected(style, frame * -0.29), 1e-5);
        }
        CHECK_EVENTS("half half half");
        OK(tween_kill(loop));
    }
}

static TweenId wheel(float *angle) {
    return kept(endless(by(angle, 4), TWEEN_REPEAT_INCREMENTAL | TWEEN_REPEAT_BOTH_WAYS));
}

static void a_backward_loop_is_saved_stopped_and_restarted(void) {
    float angle = 0;
    TweenId id = wheel(&angle);
    OK(tween_reverse(id));
    step(5.25);
    id = watch_finish(reload(id, wheel(&angle)), "wheel");
    CHECK_EXACT(angle, -21);
    step(1);
    stop(id);
    step(9);
    CHECK_EXACT(angle, -28);
    CHECK_EVENTS("wheel:rewound");
    OK(tween_restart(id));
    CHECK_EXACT(angle, 0);
    REFUSED(tween_set_repeat(by(&angle, 1), 3, 0, TWEEN_REPEAT_BOTH_WAYS), TWEEN_ERROR_UNSUPPORTED, "forever");
}

int main(void) {
    RUN(a_stopped_loop_plays_out_its_iteration_and_a_restart_makes_it_endless_again);
    RUN(a_yoyo_stops_at_the_end_that_is_asked_for);
    RUN(a_stop_from_an_end_callback_is_final_also_inside_a_command);
    RUN(stopping_an_endless_tail_ends_its_timeline_and_is_saved);
    RUN(a_stopped_queue_completes_when_it_is_next_empty);
    RUN(each_iteration_goes_on_from_what_the_last_one_left_at_any_frame_rate);
    RUN(a_fresh_reading_is_taken_after_the_gap);
    RUN(fresh_readings_are_saved);
    RUN(a_loop_plays_backward_past_its_start_by_any_means);
    RUN(a_timeline_that_has_never_played_forward_reads_in_order);
    RUN(a_backward_loop_is_saved_stopped_and_restarted);
    return checks_failed();
}
