/* Questions, whose answers go into the trace. */

#define _DEFAULT_SOURCE
#include "script.h"
#include <math.h>

#include <sys/wait.h>
#include <unistd.h>

static void note_handles(const char *text, const TweenId *ids, uint32_t count) {
    double numbers[MAX_NUMBERS];
    note("%u %s", count, text);
    if (count > MAX_NUMBERS) count = MAX_NUMBERS;
    for (uint32_t i = 0; i < count; i++) numbers[i] = number_of(ids[i]);
    note_numbers(text, numbers, count, (Tolerance){.target = NO_TARGET});
}

static Tolerance time_tolerance(void) {
    /* The lengths of these come from readings, which may be floats. */
    bool rough = game.uses[PACE] || game.uses[SPRINGS];
    return (Tolerance){.share = rough ? 1e-5 : 1e-9, .scale = 1, .target = NO_TARGET};
}

static void ask_info(const Animation *it) {
    TweenInfo info = {.size = sizeof info};
    TweenStatus status = lib.get_info(it->id, &info);
    int clock = 0;
    while (clock < CLOCK_COUNT && game.clocks[clock] != info.clock) clock++;
    note("get_info -> %d: kind %u, state %u, flags %#x, iteration %u of %d, reversed %u, reason %u", status, info.kind,
         info.state, info.flags, info.iteration, info.repeats, info.reversed, info.reason);
    note("parent #%d, owner %d, tag %d, clock %d, ease %u %u", number_of(info.parent), (int)info.owner, (int)info.tag,
         clock, info.family, info.mode);
    /* Intended difference 7. */
    if (it->has_pace && !info.parent && info.time == 0) info.duration = info.total = 0;
    double times[] = {info.time, info.progress, info.duration, info.total, info.delay, info.speed};
    note_numbers("time, progress, duration, total, delay, speed:", times, 6, time_tolerance());
}

static bool is_all_but_still(const double *velocity, int count) {
    double speed = 0;
    for (int i = 0; i < count; i++) speed = fmax(speed, fabs(velocity[i]));
    return speed > 0 && speed < 1e-9;
}

static void ask_tween(const Animation *it) {
    Value value = {{0}};
    double velocity[MAX_NUMBERS] = {0}, direction[MAX_NUMBERS] = {0};

    /* Both are quotients of differences, which magnify rounding. */
    Tolerance tolerance = {.share = 1e-3, .scale = tolerance_of(it->target).scale, .target = NO_TARGET};
    note("get_velocity -> %d", lib.get_velocity(it->id, velocity));
    note_numbers("velocity", velocity, it->count, tolerance);
    tolerance.scale = 1;
    note("get_direction -> %d", lib.get_direction(it->id, direction));
    /* A way whose length is only rounding points anywhere. */
    if (!is_all_but_still(velocity, it->count)) note_numbers("direction", direction, it->count, tolerance);

    /* Intended difference 5: this comes last, as it changed what the others gave. */
    note("get_value -> %d", lib.get_value(it->id, &value));
    note_value("value", it->target, &value, it->count, NO_TARGET);
}

static void ask_timeline(const Animation *it) {
    TweenId children[MAX_NUMBERS];
    double time = 0;
    note_handles("children", children, lib.timeline_get_children(it->id, children, MAX_NUMBERS));
    note("timeline_get_label -> %d", lib.timeline_get_label(it->id, "a", &time));
    note_numbers("label", &time, 1, time_tolerance());
}

/* Intended difference 5: a copy of the process asks, so that only the answers remain, in the shared trace. */
void ask_about_animation(void) {
    const Animation *it = some_animation();
    note("ask about #%d: is_running %u", it->number, lib.is_running(it->id));
    pid_t child = fork();
    if (child == 0) {
        alarm(10);
        indent(1);
        if (it->target) ask_tween(it);
        ask_info(it);
        if (it->is_timeline) ask_timeline(it);
        _exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status) _exit(1);
}

static bool is_clear_of_its_ends(const TweenInfo *info) {
    if (info->state != TWEEN_STATE_FINISHED || info->reason == TWEEN_REASON_REPLACED)
        return info->time > 1e-6 && info->progress < 1 - 1e-6;
    const bool heads_forward = info->reversed ? info->speed < 0 : info->speed > 0;
    return info->speed != 0 && heads_forward == (info->reason == TWEEN_REASON_COMPLETED);
}

/* Intended difference 14: whether a change of direction is sure to leave a root some way to go. */
bool may_turn(const Animation *root) {
    if (game.depth && root->restarted_in == game.calls) return false;
    pid_t child = fork();
    if (child == 0) {
        TweenInfo info = {.size = sizeof info};
        _exit(lib.get_info(root->id, &info) == TWEEN_OK && !is_clear_of_its_ends(&info));
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) > 0 && status == 0;
}

void ask_about_manager(void) {
    TweenStats stats = {.size = sizeof stats};
    TweenStatus status = lib.manager_get_stats(game.manager, &stats);
    note("manager_get_stats -> %d: %u animations, %u tweens, %u timelines, %u roots, %u writing", status,
         stats.animations, stats.tweens, stats.timelines, stats.roots, stats.writing);
    TweenId roots[MAX_NUMBERS];
    note_handles("roots", roots, lib.manager_get_roots(game.manager, roots, MAX_NUMBERS));
    for (int i = 0; i < game.target_count; i++) {
        const TweenTarget *target = &game.targets[i].description;
        if (target->kind != TWEEN_TARGET_VALUE)
            note("manager_is_animating t%d: %u", i, lib.manager_is_animating(game.manager, target));
    }
    const Animation *it = some_animation();
    note("is_running #%d: %u", it->number, lib.is_running(it->id));
}

void poll_events(void) {
    TweenEvent events[64];
    uint32_t count = lib.manager_poll_events(game.manager, events, chance(20) ? 2 : 64, sizeof *events);
    for (uint32_t i = 0; i < count; i++) note_event("polled", &events[i]);
}
