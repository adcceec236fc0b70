/* Every function that takes a handle, by number, with otherwise good arguments. tests/header.rs keeps it complete. */

#ifndef EVERY_CALL_H
#define EVERY_CALL_H

#include "scene.h"

typedef struct {
    TweenManager manager;
    TweenId id, timeline;
    TweenClock clock;
    TweenSnapshot snapshot;
    TweenClip clip;
} Handles;

/* Of the latest call: NULL once the numbers run out. */
static const char *call_text;
/* Host data handed to the library, and released by it. */
static int gifts, gifts_released;

static inline void *gift(void) {
    gifts++;
    return &gifts_released;
}

static inline double same_progress(double progress, void *user) {
    (void)user;
    return progress;
}

static inline void same_path(double t, const void *start, const void *end, void *value, uint32_t count, void *user) {
    (void)t, (void)start, (void)end, (void)value, (void)count, (void)user;
}

static inline TweenClip good_clip(void) {
    static const char text[] = "{'version': 1, 'slots': [{'name': 'x', 'type': 'number'}], 'parameters': {'end': 1},"
                               " 'steps': [{'slot': 'x', 'to': 'end', 'duration': 1}, {'signal': 'done'}]}";
    static TweenClip clip;
    return clip ? clip : (clip = tween_clip_parse(text, sizeof text - 1, NULL, 0));
}

/* Returns the status of the call with this number. A result of 0 from one that has no status counts as TWEEN_GONE. */
static inline TweenStatus make_call(int number, Handles h) {
    static float memory;
    const float one = 1;
    double real;
    uint64_t word;
    TweenEvent event;
    char name[8];

#define COMMAND(call)                                                                                                  \
    if (number-- == 0) return call_text = #call, (call)
#define RESULT(call)                                                                                                   \
    if (number-- == 0) return call_text = #call, (call) ? TWEEN_OK : TWEEN_GONE
#define GIFT .user = gift(), .release = count_release
#define GIVEN_TARGET FUNCTIONS(.object = OBJECTS - 1, .get = scene_get, .set = scene_set, GIFT)

    COMMAND(tween_manager_destroy(h.manager));
    COMMAND(tween_manager_update(h.manager, 0.125));
    COMMAND(tween_manager_update_clocks(h.manager, -0.125, 0.125));
    COMMAND(tween_manager_set_paused(h.manager, 1));
    COMMAND(tween_manager_set_default_ease(h.manager, TWEEN_FAMILY_SINE, TWEEN_MODE_IN));
    COMMAND(tween_manager_reserve(h.manager, 600, 600, 600));
    RESULT(tween_manager_add_accessor(h.manager, &(TweenAccessor){sizeof(TweenAccessor), .set = scene_set, GIFT}));
    RESULT(tween_manager_poll_events(h.manager, &event, 1, sizeof event));
    COMMAND(tween_manager_trim(h.manager));
    COMMAND(tween_manager_kill_all(h.manager));
    COMMAND(tween_manager_kill_owner(h.manager, 1));
    COMMAND(tween_manager_pause_owner(h.manager, 1));
    COMMAND(tween_manager_resume_owner(h.manager, 1));
    COMMAND(tween_manager_complete_owner(h.manager, 1));
    COMMAND(tween_manager_set_reduced_motion(h.manager, 1));
    COMMAND(tween_manager_kill_target(h.manager, FUNCTIONS(.object = 1, .set = scene_set)));
    RESULT(tween_manager_is_animating(h.manager, FLOAT(&memory)));
    COMMAND(tween_manager_get_stats(h.manager, &(TweenStats){.size = sizeof(TweenStats)}));
    RESULT(tween_manager_get_roots(h.manager, &word, 1));
    COMMAND(tween_manager_get_checksum(h.manager, &word));

    RESULT(tween_to_floats(h.manager, &memory, 1, &one, 1));
    RESULT(tween_to(h.manager, GIVEN_TARGET, &one, 1, TWEEN_FLAG_REPLACE));
    RESULT(tween_from(h.manager, GIVEN_TARGET, &one, 1, 0));
    RESULT(tween_from_to(h.manager, GIVEN_TARGET, &one, &one, 1, 0));
    RESULT(tween_by(h.manager, GIVEN_TARGET, &one, 1, 0));
    RESULT(tween_assign(h.manager, GIVEN_TARGET, &one, 0));
    RESULT(tween_shake(h.manager, GIVEN_TARGET, &one, 1, 5, 0, 0));
    RESULT(tween_punch(h.manager, GIVEN_TARGET, &one, 1, 5, 0));
    RESULT(tween_track(h.manager, GIVEN_TARGET, &(TweenTrack){sizeof(TweenTrack), 1, DOUBLES(1), .values = &one}, 0));
    const TweenInertia flick = {sizeof flick, 1, DOUBLES(0), DOUBLES(1), .friction = 1};
    RESULT(tween_inertia(h.manager, GIVEN_TARGET, &flick, 0));
    RESULT(tween_call(h.manager, ignore_event, gift(), count_release, 0));
    RESULT(tween_mark(h.manager, 0));
    RESULT(tween_hold(h.manager, 0));

    COMMAND(tween_set_ease(h.id, TWEEN_FAMILY_BACK, TWEEN_MODE_OUT));
    COMMAND(tween_set_ease_text(h.id, "ease"));
    COMMAND(tween_set_curve(h.id, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = same_progress, GIFT)));
    COMMAND(tween_set_delay(h.id, 1));
    COMMAND(tween_set_repeat(h.id, 1, 0, TWEEN_REPEAT_YOYO));
    COMMAND(tween_set_speed(h.id, -1));
    COMMAND(tween_set_flags(h.id, TWEEN_FLAG_KEEP, 1));
    COMMAND(tween_set_clock(h.id, TWEEN_CLOCK_WALL));
    COMMAND(tween_set_owner(h.id, 2));
    COMMAND(tween_set_tag(h.id, 2));
    COMMAND(tween_set_name(h.id, "name"));
    COMMAND(tween_add_callback(h.id, TWEEN_EVENT_ANY | TWEEN_EVENT_UPDATE, ignore_event, gift(), count_release));
    COMMAND(tween_add_polling(h.id, TWEEN_EVENT_ANY));
    COMMAND(tween_add_waypoints(h.id, &one, 1));
    COMMAND(tween_set_path(h.id, TWEEN_PATH_LINEAR));
    COMMAND(tween_set_path_function(h.id, same_path, gift(), count_release));
    COMMAND(tween_set_pace(h.id, 1));
    COMMAND(tween_set_spring(h.id, 1, 0));
    COMMAND(tween_set_spring_physics(h.id, 100, 10));
    COMMAND(tween_set_spring_limits(h.id, 0.5, TWEEN_SPRING_NO_OVERSHOOT));
    COMMAND(tween_set_angle_mode(h.id, TWEEN_ANGLE_UNWRAPPED));
    COMMAND(tween_set_color_mode(h.id, TWEEN_COLOR_OKLAB));

    RESULT(tween_timeline_create(h.manager));
    RESULT(tween_timeline_create_with(h.manager, TWEEN_FLAG_PARALLEL));
    COMMAND(tween_timeline_append(h.timeline, h.id));
    COMMAND(tween_timeline_join(h.timeline, h.id));
    COMMAND(tween_timeline_insert(h.timeline, h.id, 1));
    COMMAND(tween_timeline_insert_at(h.timeline, h.id, "<"));
    COMMAND(tween_timeline_add_gap(h.timeline, 1));
    COMMAND(tween_timeline_add_label(h.timeline, "label", NULL));
    RESULT(tween_timeline_begin_group(h.timeline, 0));
    COMMAND(tween_timeline_end_group(h.timeline));
    RESULT(tween_timeline_stagger(h.manager, &h.id, 1, 1, TWEEN_STAGGER_FROM_START, 0));
    COMMAND(tween_timeline_stretch(h.timeline, 3));
    COMMAND(tween_timeline_get_label(h.timeline, "label", &real));
    RESULT(tween_timeline_get_children(h.timeline, &word, 1));

    COMMAND(tween_pause(h.id));
    COMMAND(tween_resume(h.id));
    COMMAND(tween_reverse(h.id));
    COMMAND(tween_restart(h.id));
    COMMAND(tween_seek(h.id, 0.75, TWEEN_SEEK_FIRE));
    COMMAND(tween_complete(h.id));
    COMMAND(tween_advance(h.id, 0.125));
    COMMAND(tween_kill(h.id));
    COMMAND(tween_invalidate(h.id));
    COMMAND(tween_apply_first_value(h.id));
    COMMAND(tween_play_forward(h.id));
    COMMAND(tween_play_backward(h.id));
    COMMAND(tween_stop_repeating(h.id, TWEEN_STOP_AT_START));
    COMMAND(tween_retarget(h.id, &one));
    COMMAND(tween_set_velocity(h.id, DOUBLES(1)));
    RESULT(tween_is_running(h.id));
    COMMAND(tween_get_info(h.id, &(TweenInfo){.size = sizeof(TweenInfo)}));
    RESULT(tween_get_name(h.id, name, sizeof name));
    COMMAND(tween_get_value(h.id, &real));
    COMMAND(tween_get_velocity(h.id, &real));
    COMMAND(tween_get_direction(h.id, &real));

    RESULT(tween_manager_find(h.manager, NULL, &word, 1));
    COMMAND(tween_get_target(h.id, &(TweenTarget){.size = sizeof(TweenTarget)}));
    COMMAND(tween_get_ends(h.id, &real, &word));
    COMMAND(tween_get_value_at(h.id, 0.5, &real));
    RESULT(tween_get_ease_text(h.id, name, sizeof name));
    RESULT(tween_timeline_get_labels(h.timeline, name, sizeof name));
    RESULT(tween_manager_get_clocks(h.manager, &word, 1));
    COMMAND(tween_clock_get_info(h.manager, h.clock, &(TweenClockInfo){.size = sizeof(TweenClockInfo)}));
    RESULT(tween_manager_dump(h.manager, name, sizeof name));

    RESULT(tween_clip_from_timeline(h.timeline, NULL, NULL, 0));
    RESULT(tween_clip_play(h.manager, good_clip(), GIVEN_TARGET, 1, 0));
    RESULT(tween_clip_play_with(h.manager, good_clip(), GIVEN_TARGET, 1, &(TweenClipArgument){{2}, 1, 0, "end"}, 1, 0));
    COMMAND(tween_clip_reload(h.manager, h.clip, good_clip()));
    COMMAND(tween_clip_get_info(h.clip, &(TweenClipInfo){.size = sizeof(TweenClipInfo)}));
    COMMAND(tween_clip_get_item(h.clip, TWEEN_CLIP_SLOTS, 0, &(TweenClipItem){.size = sizeof(TweenClipItem)}));
    COMMAND(tween_clip_find_slot(h.clip, "x"));
    COMMAND(tween_clip_destroy(h.clip));

    RESULT(tween_clock_create(h.manager, h.clock));
    COMMAND(tween_clock_destroy(h.manager, h.clock));
    COMMAND(tween_clock_update(h.manager, h.clock, 0.125));
    COMMAND(tween_clock_set_scale(h.manager, h.clock, 2));
    COMMAND(tween_clock_get_scale(h.manager, h.clock, &real));
    COMMAND(tween_clock_set_paused(h.manager, h.clock, 1));
    COMMAND(tween_clock_set_max_step(h.manager, h.clock, 0.125));

    RESULT(tween_save_playback(h.id, NULL, 0));
    COMMAND(tween_load_playback(h.id, "TWPB", 4));

    RESULT(tween_snapshot_create(h.manager));
    COMMAND(tween_snapshot_save(h.snapshot));
    COMMAND(tween_snapshot_restore(h.snapshot));
    COMMAND(tween_snapshot_destroy(h.snapshot));

    call_text = NULL;
    return TWEEN_OK;
}

#endif
