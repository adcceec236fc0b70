/* A root's playhead as the target of a tween. */

#include "scene.h"

static float x;

/* It takes x to 8 in two seconds, with a call and a label half way. */
static TweenId cutscene(void) {
    x = 0;
    TweenId timeline = SEQUENCE(to(&x, 4, 1), call("middle", TWEEN_FLAG_BOTH_WAYS));
    OK(tween_timeline_add_label(timeline, "middle", NULL));
    OK(tween_timeline_append(timeline, to(&x, 8, 1)));
    return timeline;
}

static TweenId drive(TweenId root, double time, double duration) {
    return tween_to(manager, PLAYHEAD_OF(root), &time, duration, TWEEN_FLAG_REPLACE);
}

static void a_whole_timeline_is_eased_with_its_events_at_any_frame_rate(void) {
    for (int frames = 1; frames <= 64; frames *= 4) {
        TweenId timeline = watch(cutscene(), "scene", TWEEN_EVENT_ANY), driver = drive(timeline, 2, 4);
        OK(tween_set_ease(driver, TWEEN_FAMILY_QUAD, TWEEN_MODE_IN));
        OK(tween_add_callback(driver, TWEEN_EVENT_COMPLETE, note_value, &x, NULL));
        for (int frame = 1; frame <= frames; frame++) {
            step(4.0 / frames);
            CHECK_NEAR(x, 8.0 * frame * frame / frames / frames);
        }
        CHECK_EVENTS("scene:BEGIN scene:START middle 8");
        CHECK_INT(info(timeline).state, TWEEN_STATE_PAUSED);
        OK(tween_resume(timeline));
        step(0);
        CHECK_EVENTS("scene:END scene:COMPLETE");
    }
}

static void a_playing_timeline_is_sprung_back_to_a_label(void) {
    double middle = 0, least = 8;
    TweenId timeline = cutscene();
    step(1.75);
    OK(tween_timeline_get_label(timeline, "middle", &middle));
    TweenId spring = drive(timeline, middle, 0);
    OK(tween_set_spring(spring, 0.5, 0.5));
    step(0);
    CHECK(x == 7 && tween_manager_is_animating(manager, PLAYHEAD_OF(timeline)));
    while (tween_is_running(spring)) step(1.0 / 60), least = fmin(least, x);
    step(1);
    CHECK(least < 3.8 && x == 4 && info(timeline).time == 1);
}

static void update_sees_the_driven_root_moved_and_a_later_driver_replaces(void) {
    TweenId timeline = cutscene(), first = watch_finish(drive(timeline, 1, 1), "first");
    OK(tween_add_callback(first, TWEEN_EVENT_UPDATE, note_value, &x, NULL));
    step(0.5);
    drive(timeline, 0, 1);
    step(0.5);
    CHECK_EVENTS("2 first:replaced");
    CHECK_EXACT(x, 1);
}

static void a_driver_ends_with_its_root_or_by_its_target(void) {
    TweenId timeline = cutscene();
    watch_finish(drive(timeline, 2, 1), "killed");
    OK(tween_manager_kill_target(manager, PLAYHEAD_OF(timeline)));
    watch_finish(drive(timeline, 2, 1), "orphan");
    step(0.25);
    OK(tween_kill(timeline));
    step(0.25);
    CHECK_EVENTS("killed:killed orphan:owner_gone");
    REFUSED_ZERO(drive(timeline, 1, 1), TWEEN_GONE, "has gone");
}

static void a_restore_and_a_load_fire_nothing(void) {
    unsigned char bytes[256];
    TweenId timeline = cutscene(), driver = drive(timeline, 2, 2);
    step(1.5);
    CHECK_EVENTS("middle");
    const uint64_t before = checksum();
    const uint32_t length = tween_save_playback(driver, bytes, sizeof bytes);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    step(0.25);
    OK(tween_snapshot_restore(snapshot));
    CHECK(x == 6 && checksum() == before);
    OK(tween_manager_kill_all(manager));
    OK(tween_load_playback(drive(cutscene(), 2, 2), bytes, length));
    CHECK_EXACT(x, 6);
    step(0.25);
    CHECK_EXACT(x, 7);
    CHECK_EVENTS("");
}

static void tweens_that_drive_each_other_cannot_hang_an_update(void) {
    TweenId timeline = tween_timeline_create(manager);
    OK(tween_timeline_append(timeline, drive(timeline, 0.5, 1)));
    step(0.25);
    CHECK_LOGGED(TWEEN_WARNING_SKIPPED, "commands in a row");
}

static void only_a_roots_playhead_is_a_target_and_it_takes_no_offsets(void) {
    TweenId child = to(&x, 1, 1), root = SEQUENCE(child);
    REFUSED_ZERO(drive(child, 1, 1), TWEEN_ERROR_NOT_ROOT, "playhead");
    REFUSED_ZERO(drive(manager, 1, 1), TWEEN_ERROR_WRONG_KIND, "manager's");
    REFUSED_ZERO(drive(tween_timeline_create_with(manager, TWEEN_FLAG_QUEUE), 1, 1), TWEEN_ERROR_UNSUPPORTED, "queue");
    REFUSED_ZERO(tween_to(manager, TARGET(.kind = TWEEN_TARGET_PLAYHEAD, .count = 1, .object = root), FLOATS(1), 1, 0),
                 TWEEN_ERROR_RANGE, "TWEEN_TYPE_F64");
    REFUSED_ZERO(tween_punch(manager, PLAYHEAD_OF(root), DOUBLES(1), 1, 2, 0), TWEEN_ERROR_UNSUPPORTED, "additive");
    REFUSED(tween_set_flags(drive(root, 1, 1), TWEEN_FLAG_ADDITIVE, 1), TWEEN_ERROR_UNSUPPORTED, "additive");
}

int main(void) {
    RUN(a_whole_timeline_is_eased_with_its_events_at_any_frame_rate);
    RUN(a_playing_timeline_is_sprung_back_to_a_label);
    RUN(update_sees_the_driven_root_moved_and_a_later_driver_replaces);
    RUN(a_driver_ends_with_its_root_or_by_its_target);
    RUN(a_restore_and_a_load_fire_nothing);
    RUN(tweens_that_drive_each_other_cannot_hang_an_update);
    RUN(only_a_roots_playhead_is_a_target_and_it_takes_no_offsets);
    return checks_failed();
}
