/* One build of the library, loaded at run time so that two can be in one process. */

#ifndef LIBRARY_H
#define LIBRARY_H

#include <tween.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(manager_create) X(manager_destroy) X(manager_update) X(manager_update_clocks) X(manager_set_paused) \
    X(manager_set_default_ease) X(manager_reserve) X(manager_add_accessor) X(manager_poll_events) \
    X(manager_kill_all) X(manager_kill_owner) X(manager_kill_target) X(manager_is_animating) X(manager_get_stats) \
    X(manager_get_roots) X(to_floats) X(to) X(from) X(from_to) X(by) X(assign) X(shake) X(punch) X(call) X(mark) \
    X(hold) X(set_ease) X(set_ease_text) X(set_curve) X(set_delay) X(set_repeat) X(set_speed) X(set_flags) \
    X(set_clock) X(set_owner) X(set_tag) X(add_callback) X(add_polling) X(add_waypoints) X(set_path) \
    X(set_path_function) X(set_pace) X(set_spring) X(set_spring_physics) X(set_angle_mode) X(set_color_mode) \
    X(timeline_create_with) X(timeline_append) X(timeline_join) X(timeline_insert) X(timeline_insert_at) \
    X(timeline_add_gap) X(timeline_add_label) X(timeline_begin_group) X(timeline_end_group) X(timeline_stagger) \
    X(timeline_stretch) X(timeline_get_label) X(timeline_get_children) X(pause) X(resume) X(reverse) X(restart) \
    X(seek) X(complete) X(advance) X(kill) X(invalidate) X(apply_first_value) X(retarget) X(is_running) X(get_info) \
    X(get_value) X(get_velocity) X(get_direction) X(clock_create) X(clock_destroy) X(clock_set_scale) \
    X(clock_get_scale) X(clock_set_paused) X(clock_set_max_step) X(snapshot_create) X(snapshot_save) \
    X(snapshot_restore) X(snapshot_destroy)
/* clang-format on */

typedef struct {
#define FIELD(name) __typeof__(tween_##name) *name;
    FUNCTIONS(FIELD)
#undef FIELD
} Library;

/* Exits if the file or one of its functions is missing. */
Library load_library(const char *path);

#endif
