/* A new version of a clip takes over the instances of the old one. */

#include "clip_fixture.h"

static void instances_go_on_from_their_playheads_and_first_readings(void) {
    TweenClip old = XY(LINEAR("x", "'to': 8", 1) "," LINEAR("x", "'by': 8", 1) "," LINEAR("y", "'from': 0", 1));
    TweenClip new = XY(LINEAR("x", "'to': 16", 1) "," LINEAR("x", "'by': 4", 1) "," LINEAR("y", "'from': 4", 1));
    float early[2] = {4, 8}, late[2] = {4, 8}, fresh[2] = {4, 8};
    TweenId id = watch(play_xy(old, late, 0), "late", TWEEN_EVENT_ANY);
    step(2);
    play_xy(old, early, 0);
    step(0.5);
    play_xy(old, fresh, 0);
    OK(tween_clip_reload(manager, old, new));
    CHECK(early[0] == 10 && late[0] == 20 && late[1] == 6 && fresh[0] == 4 && info(id).time == 2.5);
    step(0.5);
    CHECK(early[0] == 16 && late[1] == 8 && fresh[0] == 10);
    CHECK_EVENTS("late:BEGIN late:START late:END late:COMPLETE");
}

static void slots_and_parameters_are_matched_by_name_through_any_versions(void) {
    TweenClip first = XY(LINEAR("x", "'to': 'goal'", 1)), without = parse(CLIP_TEXT("", "", "{'wait': 1}"));
    TweenClip last =
        parse(CLIP_TEXT(SLOT("new", "vec3") "," SLOT("y", "number") "," SLOT("x", "number"), "'other': 1, 'goal': 0",
                        "{'slot': 'new', 'set': [1, 2, 3]}," LINEAR("y", "'from': 0, 'to': 'goal'", 1)));
    float xy[2] = {0};
    tween_clip_play_with(manager, first, TARGETS(*FLOAT(&xy[0]), *FLOAT(&xy[1])), 2,
                         &(TweenClipArgument){{100}, 1, 0, "goal"}, 1, 0);
    step(0.25);
    OK(tween_clip_reload(manager, first, without));
    step(0.25);
    OK(tween_clip_reload(manager, without, last));
    CHECK(xy[0] == 25 && xy[1] == 50);
}

static void no_signal_is_sent_twice(void) {
    TweenClip old = XY("{'wait': 4}, {'signal': 'a', 'at': 1}, {'signal': 'b', 'at': 1}, {'signal': 'c', 'at': 3}");
    TweenClip new = XY("{'wait': 4}, {'signal': 'a', 'at': 1}, {'signal': 'b', 'at': 3}, {'signal': 'c', 'at': 3.5}");
    float xy[2] = {0};
    TweenId id = hear_signals(play_xy(old, xy, 0));
    OK(tween_set_repeat(id, 1, 0, TWEEN_REPEAT_RESTART));
    step(2);
    OK(tween_clip_reload(manager, old, new));
    step(2);
    CHECK_EVENTS("a b c");
    step(4);
    CHECK_EVENTS("a b c");
}

static void an_instance_at_a_hold_stays_there(void) {
#define HELD(end) XY(LINEAR("x", "'to': " #end, 1) ",{'hold': true}, {'signal': 'a'}, {'slot': 'y', 'set': 1}")
    TweenClip old = HELD(8);
    float xy[2] = {0};
    TweenId id = hear_signals(play_xy(old, xy, 0));
    step(2);
    OK(tween_clip_reload(manager, old, HELD(4)));
    step(2);
    CHECK(xy[0] == 4 && xy[1] == 0 && !*events);
    OK(tween_resume(id));
    step(0);
    CHECK_EVENTS("a");
}

static void a_timeline_makes_room_for_an_instance_that_has_grown(void) {
    TweenClip old = XY(LINEAR("x", "'to': 8", 1)), new = XY("{'sequence': [" LINEAR("x", "'to': 8", 2) "]}");
    float xy[2] = {0}, before = 0, after = 0;
    SEQUENCE(to(&before, 8, 1), call("first", 0), play_xy(old, xy, 0), call("last", 0), to(&after, 8, 1));
    step(1.5);
    OK(tween_clip_reload(manager, old, new));
    CHECK(before == 8 && xy[0] == 2);
    step(1);
    CHECK_EVENTS("first");
    step(1);
    CHECK_EVENTS("last");
    CHECK_EXACT(after, 4);
}

static void a_finished_instance_writes_nothing_until_it_plays_again(void) {
    TweenClip old = XY(LINEAR("x", "'to': 8", 1));
    float xy[2] = {0};
    TweenId id = watch_finish(play_xy(old, xy, TWEEN_FLAG_KEEP), "clip");
    step(5);
    xy[0] = 100;
    OK(tween_clip_reload(manager, old, XY(LINEAR("x", "'to': 4", 1) "," LINEAR("x", "'to': 12", 1))));
    step(1);
    CHECK(xy[0] == 100 && !tween_is_running(id));
    CHECK_EVENTS("clip:completed");
    OK(tween_reverse(id));
    step(0.5);
    CHECK_EXACT(xy[0], 8);
    step(1);
    CHECK_EXACT(xy[0], 2);
}

static void offsets_leave_nothing_behind(void) {
    for (int batched = 0; batched < 2; batched++) {
        TweenClip old = XY("{'slot': ['x', 'y'], 'shake': 5, 'frequency': 3, 'duration': 1}");
        float x = 10;
        const TweenTarget *targets = TARGETS(*FLOAT(&x), *PROPERTY(open_scene(batched), 1, 0));
        tween_clip_play(manager, old, targets, 2, 0);
        step(0.25);
        CHECK(x != 10 && scene.values[1][0] != 0);
        OK(tween_clip_reload(manager, old, XY("{'slot': 'y', 'punch': 4, 'frequency': 1, 'duration': 1}")));
        CHECK_EXACT(x, 10);
        CHECK_NEAR(scene.values[1][0], 3);
        step(1);
        CHECK_EXACT(scene.values[1][0], 0);
    }
}

static void a_target_that_was_killed_is_never_touched_again(void) {
    TweenClip old = XY(LINEAR("x", "'to': 8", 1));
    float xy[2] = {0};
    play_xy(old, xy, 0);
    step(0.25);
    OK(tween_manager_kill_target(manager, MEMORY(TWEEN_TYPE_F32, 2, xy)));
    OK(tween_clip_reload(manager, old, XY("{'slot': ['x', 'y'], 'to': 100, 'duration': 1}")));
    step(0.25);
    CHECK(xy[0] == 2 && xy[1] == 0);
}

static void replacing_steps_that_have_begun_replace_nothing_again(void) {
#define REPLACING(end) XY("{'slot': 'x', 'to': " #end ", 'duration': 1, 'replace': true}")
    TweenClip old = REPLACING(8);
    float xy[2] = {0};
    play_xy(old, xy, 0);
    step(0.25);
    TweenId later = to(&xy[0], 0, 1);
    step(0.25);
    OK(tween_clip_reload(manager, old, REPLACING(4)));
    CHECK(tween_is_running(later));
}

static TweenClip versions[2];

static void reload_from_a_callback(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    REFUSED(tween_clip_reload(manager, versions[0], versions[1]), TWEEN_BUSY, "callback");
}

static void a_version_that_does_not_fit_changes_nothing(void) {
    TweenClip old = versions[0] = XY(LINEAR("x", "'to': 8", 1));
    TweenClip endless = versions[1] = XY("{'slot': 'x', 'to': 1, 'duration': 1, 'repeat': 'forever'}");
    float alone[2] = {0}, nested[2] = {0};
    play_xy(old, alone, 0);
    SEQUENCE(tween_call(manager, reload_from_a_callback, NULL, NULL, 0), play_xy(old, nested, 0));
    step(0.25);
    const uint64_t before = checksum();
    CHECK_STATUS(tween_clip_reload(manager, old, try_parse("{'version': 1, 'steps': [")), TWEEN_GONE);
    REFUSED(tween_clip_reload(manager, old, parse(CLIP_TEXT(SLOT("x", "vec2"), "", ""))), TWEEN_ERROR_UNSUPPORTED,
            "\"x\"");
    REFUSED(tween_clip_reload(manager, old, endless), TWEEN_ERROR_ENDLESS, "no end");
    CHECK(checksum() == before);
    step(0.25);
    CHECK(alone[0] == 4 && nested[0] == 4);
}

#define SWING(duration)                                                                                                \
    "{'slot': 'x', 'from': 0, 'to': 8, 'duration': " #duration ", 'repeat': 'forever', 'yoyo': true}"

static void loops_that_were_told_to_stop_still_do(void) {
    TweenClip old = XY(SWING(1)), same = XY(SWING(1)), quicker = XY(SWING(0.5)), still = XY(LINEAR("x", "'to': 8", 1));
    float xy[2] = {0}, inner[2] = {0}, beside = 0;
    TweenId instance = play_xy(old, xy, 0), around = tween_timeline_create_with(manager, TWEEN_FLAG_OPEN_ENDED);
    TweenId loop = to(&beside, 8, 1);
    OK(tween_set_repeat(loop, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    OK(tween_timeline_append(around, play_xy(still, inner, 0)));
    OK(tween_timeline_append(around, loop));
    step(4.5);
    OK(tween_stop_repeating(instance, TWEEN_STOP_AT_START));
    OK(tween_stop_repeating(around, TWEEN_STOP_AFTER_ITERATION));
    OK(tween_clip_reload(manager, old, same));
    OK(tween_clip_reload(manager, still, XY(LINEAR("x", "'to': 4", 1))));
    step(0.5);
    CHECK(xy[0] == 8 && beside == 8 && !tween_is_running(around));
    OK(tween_clip_reload(manager, same, quicker));
    step(0.75);
    CHECK(tween_is_running(instance));
    step(0.25);
    CHECK(xy[0] == 0 && !tween_is_running(instance));
}

int main(void) {
    RUN(instances_go_on_from_their_playheads_and_first_readings);
    RUN(slots_and_parameters_are_matched_by_name_through_any_versions);
    RUN(no_signal_is_sent_twice);
    RUN(an_instance_at_a_hold_stays_there);
    RUN(a_timeline_makes_room_for_an_instance_that_has_grown);
    RUN(a_finished_instance_writes_nothing_until_it_plays_again);
    RUN(loops_that_were_told_to_stop_still_do);
    RUN(offsets_leave_nothing_behind);
    RUN(a_target_that_was_killed_is_never_touched_again);
    RUN(replacing_steps_that_have_begun_replace_nothing_again);
    RUN(a_version_that_does_not_fit_changes_nothing);
    return checks_failed();
}
