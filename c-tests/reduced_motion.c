/* Reduced motion: what is marked as movement stands still, and nothing else changes. */

#include "clip_fixture.h"

static void reduce(uint32_t reduced) { OK(tween_manager_set_reduced_motion(manager, reduced)); }

static TweenId movement(TweenId id) {
    OK(tween_set_flags(id, TWEEN_FLAG_MOVEMENT, 1));
    return id;
}

static TweenId repeated(TweenId id, int32_t repeats, uint32_t style) {
    OK(tween_set_repeat(id, repeats, 0, style));
    return id;
}

static void movement_jumps_as_it_begins_while_fades_and_events_keep_their_time(void) {
    float x = 0, y = 0, alpha = 0, shown = 0;
    reduce(1);
    TweenId slide = watch(movement(to(&x, 8, 1)), "slide", TWEEN_EVENT_COMPLETE);
    OK(tween_timeline_join(SEQUENCE(slide, movement(to(&y, 4, 1))), to(&alpha, 1, 1)));
    step(0.25);
    OK(tween_get_value(slide, &shown));
    CHECK(x == 8 && y == 0 && shown == 8 && velocity(slide) == 0 && info(slide).progress == 0.25);
    CHECK(info(slide).flags & TWEEN_FLAG_MOVEMENT);
    CHECK_EVENTS("");
    step(1.25);
    CHECK(x == 8 && y == 4 && alpha == 0.5f);
    CHECK_EVENTS("slide:COMPLETE");
    REFUSED(tween_set_flags(slide, TWEEN_FLAG_MOVEMENT, 0), TWEEN_ERROR_STARTED, "MOVEMENT");
}

static void the_switch_works_in_mid_flight_and_is_in_snapshots(void) {
    float x = 0, held = 0;
    movement(to(&x, 8, 1));
    TweenId punch = tween_punch(manager, FLOAT(&held), FLOATS(1), 1, 1, TWEEN_FLAG_MOVEMENT);
    step(0.25);
    OK(tween_pause(punch));
    CHECK(held != 0);
    const uint64_t before = checksum();
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    reduce(1);
    CHECK(checksum() != before);
    step(0.25);
    CHECK(x == 8 && held == 0);
    reduce(0);
    step(0.25);
    CHECK(x == 6 && held != 0);
    reduce(1);
    OK(tween_snapshot_restore(snapshot));
    step(0.25);
    CHECK_EXACT(x, 4);
}

static void shakes_and_endless_loops_stand_still(void) {
    float camera = 3, pulse = 1, glow = 5, spin = 2, bob = 7;
    reduce(1);
    tween_shake(manager, FLOAT(&camera), FLOATS(1), 9, 7, 1, TWEEN_FLAG_MOVEMENT);
    repeated(movement(to(&pulse, 2, 0.3)), TWEEN_FOREVER, TWEEN_REPEAT_YOYO_SAME_EASE);
    repeated(tween_from(manager, FLOAT(&glow), FLOATS(0), 0.3, TWEEN_FLAG_MOVEMENT), TWEEN_FOREVER, TWEEN_REPEAT_YOYO);
    repeated(movement(to(&spin, 9, 0.3)), TWEEN_FOREVER, TWEEN_REPEAT_INCREMENTAL);
    repeated(movement(SEQUENCE(to(&bob, 9, 1), to(&bob, 1, 1))), TWEEN_FOREVER, TWEEN_REPEAT_RESTART);
    for (int frame = 0; frame < 32; frame++) {
        step(0.125);
        CHECK(camera == 3 && pulse == 1 && glow == 5 && spin == 2 && bob == 7);
    }
    reduce(0);
    step(1.5);
    CHECK_EXACT(bob, 5);
}

static void a_loop_that_ends_shows_its_final_value_throughout(void) {
    const float finals[] = {4, 0, 0, 16};
    for (uint32_t style = 0; style < COUNT(finals); style++) {
        float x = 0, keyed = 0;
        double wide = 0;
        const TweenTrack keys = {sizeof keys, 2, DOUBLES(0, 1), .values = FLOATS(0, 4)};
        reduce(1);
        repeated(movement(to(&x, 4, 1)), 3, style);
        repeated(tween_track(manager, FLOAT(&keyed), &keys, TWEEN_FLAG_MOVEMENT), 3, style);
        repeated(tween_to(manager, MEMORY(TWEEN_TYPE_F64, 1, &wide), DOUBLES(4), 1, TWEEN_FLAG_MOVEMENT), 3, style);
        for (int frame = 0; frame < 12; frame++) {
            step(0.375);
            CHECK(x == finals[style] && keyed == finals[style] && wide == finals[style]);
        }
    }
}

static void a_clip_marks_its_steps_and_a_play_marks_them_all(void) {
    float some[2] = {0}, all[2] = {0};
    TweenClip clip =
        XY("{'parallel': [" LINEAR("x", "'to': 8, 'movement': true", 1) "," LINEAR("y", "'to': 8", 1) "]}");
    reduce(1);
    tween_clip_play(manager, clip, TARGETS(*FLOAT(&some[0]), *FLOAT(&some[1])), 2, 0);
    tween_clip_play(manager, clip, TARGETS(*FLOAT(&all[0]), *FLOAT(&all[1])), 2, TWEEN_FLAG_MOVEMENT);
    step(0.5);
    CHECK(some[0] == 8 && some[1] == 4 && all[0] == 8 && all[1] == 8);
}

int main(void) {
    RUN(movement_jumps_as_it_begins_while_fades_and_events_keep_their_time);
    RUN(the_switch_works_in_mid_flight_and_is_in_snapshots);
    RUN(shakes_and_endless_loops_stand_still);
    RUN(a_loop_that_ends_shows_its_final_value_throughout);
    RUN(a_clip_marks_its_steps_and_a_play_marks_them_all);
    return checks_failed();
}
