/* Playing clips: slots, parameters, signals, and instances as ordinary roots. */

#include "allocations.h"
#include "clip_fixture.h"

static const char EXAMPLE[] = CLIP_TEXT(
    SLOT("position", "vec2") "," SLOT("alpha", "number"), "'rest': [0, 0]",
    "{'slot': 'position', 'from': [-300, 0], 'to': 'rest', 'duration': 0.4, 'ease': 'back.out'},"
    "{'slot': 'alpha', 'to': 1, 'duration': 0.2, 'at': '<'}, {'label': 'shown'}, {'signal': 'a'}, {'wait': 0.5},"
    "{'slot': 'alpha', 'repeat': 'forever', 'yoyo': true,"
    " 'keys': [{'time': 0, 'value': 1}, {'time': 0.5, 'value': 0.6, 'ease': 'sine.inOut'}]}");

static TweenClipItem item(TweenClip clip, uint32_t list, uint32_t index) {
    TweenClipItem facts = {.size = sizeof facts, .name = ""};
    OK(tween_clip_get_item(clip, list, index, &facts));
    return facts;
}

static void a_clip_reports_what_it_has(void) {
    TweenClip clip = parse(EXAMPLE);
    TweenClipInfo facts = {.size = sizeof facts};
    OK(tween_clip_get_info(clip, &facts));
    CHECK(facts.slots == 2 && facts.parameters == 1 && facts.labels == 1 && facts.signals == 1);
    CHECK(facts.animations == 5 && isinf(facts.duration) && isinf(facts.total));
    CHECK_TEXT(item(clip, TWEEN_CLIP_SLOTS, 1).name, "alpha");
    CHECK(item(clip, TWEEN_CLIP_SLOTS, 0).count == 2 && item(clip, TWEEN_CLIP_SLOTS, 0).value_type == TWEEN_TYPE_F32);
    CHECK(tween_clip_find_slot(clip, " alpha") == 1 && tween_clip_find_slot(clip, "rest") == TWEEN_GONE);
    CHECK_TEXT(item(clip, TWEEN_CLIP_PARAMETERS, 0).name, "rest");
    CHECK_EXACT(item(clip, TWEEN_CLIP_LABELS, 0).time, 0.4);
    CHECK(item(clip, TWEEN_CLIP_SIGNALS, 0).signal == tween_signal_id("a"));
    CHECK_STATUS(tween_clip_get_item(clip, TWEEN_CLIP_SLOTS, 2, &(TweenClipItem){.size = sizeof(TweenClipItem)}),
                 TWEEN_ERROR_RANGE);
    OK(tween_clip_destroy(clip));
    CHECK_STATUS(tween_clip_destroy(clip), TWEEN_GONE);
    CHECK(parse(EXAMPLE) != clip);
    CHECK_STATUS(tween_clip_get_info(clip, &facts), TWEEN_GONE);
}

static void an_intro_leads_into_an_endless_tail_under_one_handle(void) {
    float position[2] = {0}, alpha = 0;
    TweenId id = tween_clip_play(manager, parse(EXAMPLE), TARGETS(*MEMORY(TWEEN_TYPE_F32, 2, position), *FLOAT(&alpha)),
                                 2, TWEEN_FLAG_KEEP);
    watch(hear_signals(id), "clip", TWEEN_EVENT_COMPLETE);
    step(0.05);
    CHECK_NEAR(alpha, 0.125);
    step(0.35);
    CHECK_EVENTS("a");
    CHECK(position[0] == 0 && alpha == 1 && isinf(info(id).duration));
    step(1001);
    CHECK_NEAR(alpha, 0.6);
    step(0.25);
    OK(tween_complete(id));
    CHECK_EVENTS("clip:COMPLETE");
    CHECK_EXACT(alpha, 1);
    OK(tween_restart(id));
    step(100);
    CHECK(tween_is_running(id));
}

static void one_slot_plays_on_every_type_of_number(void) {
    TweenClip clip = parse(CLIP_TEXT(SLOT("x", "number"), "", LINEAR("x", "'to': 16777217.1", 1)));
    float single = 0;
    double fine = 0;
    int32_t whole = 0;
    int64_t wide = 0;
    const TweenTarget targets[] = {*FLOAT(&single), *MEMORY(TWEEN_TYPE_F64, 1, &fine),
                                   *MEMORY(TWEEN_TYPE_I32, 1, &whole), *MEMORY(TWEEN_TYPE_I64, 1, &wide)};
    for (uint32_t i = 0; i < COUNT(targets); i++) CHECK(tween_clip_play(manager, clip, &targets[i], 1, 0));
    step(1);
    CHECK(single == (float)16777217.1 && fine == 16777217.1 && whole == 16777217 && wide == 16777217);
}

static void a_colour_plays_on_floats_and_on_bytes_with_or_without_alpha(void) {
    TweenClip clip = parse(CLIP_TEXT(SLOT("tint", "color"), "", LINEAR("tint", "'to': '#FF800040'", 1)));
    float floats[4] = {0, 0, 0, 7};
    uint8_t bytes[4] = {0};
    tween_clip_play(manager, clip, MEMORY(TWEEN_TYPE_COLOR, 3, floats), 1, 0);
    tween_clip_play(manager, clip, MEMORY(TWEEN_TYPE_COLOR8, 4, bytes), 1, 0);
    step(1);
    CHECK(floats[0] == 1 && floats[1] == (float)(128 / 255.0) && floats[3] == 7);
    CHECK(bytes[0] == 255 && bytes[1] == 128 && bytes[2] == 0 && bytes[3] == 64);
    REFUSED_ZERO(tween_clip_play(manager, clip, MEMORY(TWEEN_TYPE_F32, 4, floats), 1, 0), TWEEN_ERROR_UNSUPPORTED,
                 "\"tint\": it takes 4 of Color or Color8");
}

static void each_instance_has_its_own_arguments(void) {
    TweenClip clip = XY(LINEAR("x", "'to': 'goal'", 1) ",{'slot': 'y', 'at': 0, 'keys': [{'time': 0, 'value': 0},"
                                                       "{'time': 1, 'value': 'goal'}]}");
    float usual[2] = {0}, own[2] = {0};
    const TweenTarget *targets = TARGETS(*FLOAT(&own[0]), *FLOAT(&own[1]));
    play_xy(clip, usual, 0);
    tween_clip_play_with(manager, clip, targets, 2, &(TweenClipArgument){{-4}, 1, 0, "goal"}, 1, 0);
    step(0.5);
    CHECK(usual[0] == 4 && usual[1] == 4 && own[0] == -2 && own[1] == -2);

    REFUSED_ZERO(tween_clip_play_with(manager, clip, targets, 2, &(TweenClipArgument){{1}, 1, 0, "gaol"}, 1, 0),
                 TWEEN_ERROR_RANGE, "no parameter \"gaol\"; it has \"goal\"");
    REFUSED_ZERO(tween_clip_play_with(manager, clip, targets, 2, &(TweenClipArgument){{1}, 2, 0, "goal"}, 1, 0),
                 TWEEN_ERROR_RANGE, "1 components");
    REFUSED_ZERO(tween_clip_play_with(manager, clip, targets, 2, &(TweenClipArgument){{1e300}, 1, 0, "goal"}, 1, 0),
                 TWEEN_ERROR_NOT_FINITE, "\"x\"");
    CHECK_INT(stats().animations, 6);
}

static void an_unbound_slot_keeps_its_time(void) {
    float y = 0;
    TweenClip clip = XY(LINEAR("x", "'to': 8", 1) "," LINEAR("y", "'to': 8", 1));
    tween_clip_play(manager, clip, TARGETS(*UNBOUND, *FLOAT(&y)), 2, 0);
    step(1.25);
    CHECK_EXACT(y, 2);
    REFUSED_ZERO(tween_clip_play(manager, clip, FLOAT(&y), 1, 0), TWEEN_ERROR_RANGE, "2 slots");
}

static void a_targets_data_is_released_once_however_many_steps_use_it(void) {
    TweenClip clip = XY(LINEAR("x", "'to': 8", 1) "," LINEAR("x", "'to': 0", 1) "," LINEAR("y", "'by': 4", 1));
    int released = 0;
    const TweenTarget own =
        *FUNCTIONS(.object = 1, .get = scene_get, .set = scene_set, .user = &released, .release = count_release);
    TweenTarget blind = own;
    blind.get = NULL;
    tween_clip_play(manager, clip, TARGETS(own, *PROPERTY(open_scene(1), 2, 0)), 2, 0);
    step(2.5);
    CHECK(scene.values[1][0] == 0 && scene.values[2][0] == 2 && released == 0);
    step(1);
    CHECK_INT(released, 1);

    REFUSED_ZERO(tween_clip_play(manager, clip, TARGETS(own, blind), 2, 0), TWEEN_ERROR_NO_ACCESSOR, "\"y\"");
    REFUSED_ZERO(tween_clip_play(manager, clip, TARGETS(*FLOAT(NULL), own), 2, 0), TWEEN_ERROR_NULL, "\"x\"");
    CHECK(!tween_clip_play(manager, 0, TARGETS(own, own), 2, 0) && !tween_clip_play(0, clip, TARGETS(own, own), 2, 0));
    CHECK(released == 8 && stats().animations == 0);
}

static void signals_reach_the_instance_the_timelines_around_it_and_polling(void) {
    float xy[2] = {0};
    TweenId id =
        play_xy(XY(LINEAR("x", "'to': 8", 1) ",{'signal': 'a', 'at': 0.25}, {'signal': 'b', 'skippable': true},"
                                             "{'sequence': [{'signal': 'c'}]}"),
                xy, 0);
    OK(tween_add_callback(id, TWEEN_EVENT_SIGNAL, note_value, &xy[0], NULL));
    TweenId outer = hear_signals(kept(SEQUENCE(id)));
    OK(tween_add_polling(outer, TWEEN_EVENT_SIGNAL));
    step(0.5);
    CHECK_EVENTS("2 a");
    TweenEvent polled;
    CHECK_INT(tween_manager_poll_events(manager, &polled, 1, sizeof polled), 1);
    CHECK(polled.kind == TWEEN_EVENT_SIGNAL && polled.id == outer && polled.signal == tween_signal_id("a"));
    OK(tween_complete(outer));
    CHECK_EVENTS("8 c");
    OK(tween_reverse(outer));
    step(2);
    CHECK_EVENTS("");
}

static void an_instance_is_controlled_like_any_timeline(void) {
    float xy[2] = {0};
    double time = 0;
    TweenClip clip = XY(LINEAR("x", "'to': 8", 1) ",{'label': 'half'}, {'hold': true}," LINEAR("y", "'to': 8", 1));
    TweenId rival = watch_finish(to(&xy[0], -100, 10), "rival"), id = play_xy(clip, xy, TWEEN_FLAG_REPLACE), first;
    OK(tween_clip_destroy(clip));
    OK(tween_timeline_stretch(id, 4));
    OK(tween_timeline_get_label(id, "half", &time));
    CHECK_EXACT(time, 2);
    CHECK_INT(tween_timeline_get_children(id, &first, 1), 3);
    REFUSED(tween_timeline_append(id, rival), TWEEN_ERROR_UNSUPPORTED, "instance");
    REFUSED(tween_set_delay(first, 1), TWEEN_ERROR_UNSUPPORTED, "instance");
    step(3);
    CHECK_EVENTS("rival:replaced");
    CHECK(xy[0] == 8 && xy[1] == 0 && info(id).state == TWEEN_STATE_PAUSED);
    OK(tween_seek(id, 3, 0));
    CHECK_EXACT(xy[1], 4);
    OK(tween_set_owner(id, 7));
    OK(tween_manager_kill_owner(manager, 7));
    CHECK_INT(stats().animations, 0);
}

static void a_snapshot_keeps_a_clip_that_has_been_destroyed(void) {
    float xy[2] = {0};
    double time = 0;
    TweenClip clip = XY(LINEAR("x", "'to': 8", 1) ",{'label': 'end'}, {'signal': 'a'}");
    TweenId id = hear_signals(play_xy(clip, xy, 0));
    step(0.25);
    const uint64_t saved = checksum();
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    OK(tween_clip_destroy(clip));
    step(1);
    OK(tween_manager_trim(manager));
    OK(tween_snapshot_restore(snapshot));
    OK(tween_timeline_get_label(id, "end", &time));
    CHECK(xy[0] == 2 && time == 1 && checksum() == saved);
    step(1);
    CHECK_EVENTS("a a");
}

static void the_checksum_tells_layouts_apart_before_they_move(void) {
    float xy[2] = {0};
    TweenId id = play_xy(XY("{'wait': 1}," LINEAR("x", "'to': 8", 1)), xy, 0);
    const uint64_t first = checksum();
    OK(tween_kill(id));
    play_xy(XY("{'wait': 2}," LINEAR("x", "'to': 8", 1)), xy, 0);
    CHECK(checksum() != first);
}

static void a_timeline_becomes_a_clip(void) {
    float model[5] = {0}, copy[5] = {0};
    const char *names[] = {"point", "size", "spin"};
#define SLOTS_IN(v) TARGETS(*MEMORY(TWEEN_TYPE_F32, 3, v), *FLOAT(&v[3]), *MEMORY(TWEEN_TYPE_DEGREES, 1, &v[4]))
    const TweenTarget *slots = SLOTS_IN(model);
    TweenId arc = tween_to(manager, &slots[0], FLOATS(9, 8, 7), 1, 0), pop = to(&model[3], 2, 0);
    TweenId spin = tween_from(manager, &slots[2], FLOATS(90), 0.5, 0), cue = tween_mark(manager, 0);
    OK(tween_add_waypoints(arc, FLOATS(1, 5, 2), 1));
    OK(tween_set_ease_text(arc, "linear(0, 0.8 25%, 1)"));
    OK(tween_set_spring(pop, 0.3, 0.4));
    OK(tween_set_angle_mode(spin, TWEEN_ANGLE_INCREASING));
    OK(tween_set_name(cue, "a"));
    const TweenTrack keys = {.size = sizeof keys, .count = 2, .times = DOUBLES(0, 1), .values = FLOATS(5, 6)};
    TweenId timeline = SEQUENCE(arc, cue, SEQUENCE(pop, spin), tween_track(manager, &slots[1], &keys, 0));
    OK(tween_timeline_insert(timeline, tween_shake(manager, &slots[0], FLOATS(1, 1, 1), 2, 5, 3, 0), 0.5));
    OK(tween_set_repeat(timeline, 1, 0.1, TWEEN_REPEAT_YOYO));

    REFUSED_ZERO(tween_clip_from_timeline(timeline, slots, names, 2), TWEEN_ERROR_UNSUPPORTED, "not among the slots");
    TweenId id = hear_signals(
        tween_clip_play(manager, tween_clip_from_timeline(timeline, slots, names, 3), SLOTS_IN(copy), 3, 0));
    CHECK_EXACT(info(id).total, info(timeline).total);
    while (tween_is_running(id)) {
        step(0.07);
        CHECK(memcmp(model, copy, sizeof model) == 0);
    }
    CHECK_EVENTS("a");
    REFUSED_ZERO(tween_clip_from_timeline(SEQUENCE(call("", TWEEN_FLAG_PAUSED)), NULL, NULL, 0),
                 TWEEN_ERROR_UNSUPPORTED, "call");
}

static void playing_allocates_nothing_once_it_is_warm(void) {
    TweenClip clip = parse(EXAMPLE);
    float position[2], alpha = 0;
    long mark = 0;
    for (int round = 0; round < 10; round++) {
        if (round == 1) mark = allocations;
        TweenId id = tween_clip_play_with(manager, clip, TARGETS(*MEMORY(TWEEN_TYPE_F32, 2, position), *FLOAT(&alpha)),
                                          2, &(TweenClipArgument){{1, 2}, 2, 0, "rest"}, 1, 0);
        step(2);
        OK(tween_kill(id));
    }
    CHECK_NO_ALLOCATIONS_SINCE(mark);
}

int main(void) {
    RUN(a_clip_reports_what_it_has);
    RUN(an_intro_leads_into_an_endless_tail_under_one_handle);
    RUN(one_slot_plays_on_every_type_of_number);
    RUN(a_colour_plays_on_floats_and_on_bytes_with_or_without_alpha);
    RUN(each_instance_has_its_own_arguments);
    RUN(an_unbound_slot_keeps_its_time);
    RUN(a_targets_data_is_released_once_however_many_steps_use_it);
    RUN(signals_reach_the_instance_the_timelines_around_it_and_polling);
    RUN(an_instance_is_controlled_like_any_timeline);
    RUN(a_snapshot_keeps_a_clip_that_has_been_destroyed);
    RUN(the_checksum_tells_layouts_apart_before_they_move);
    RUN(a_timeline_becomes_a_clip);
    RUN(playing_allocates_nothing_once_it_is_warm);
    return checks_failed();
}
