/* Tweens of every shape, and the animations that have no length. */

#include "script.h"

typedef enum { TO, FROM, FROM_TO, BY, ASSIGN, SHAKE, PUNCH } Form;

static void host_path(double t, const void *start, const void *end, void *value, uint32_t count, void *user) {
    (void)user;
    const float *from = start, *to = end;
    ((float *)value)[0] += (float)(t * (1 - t)) * (to[count - 1] - from[0]);
}

static bool may_be_additive(const Target *target) {
    uint32_t kind = target->description.kind;
    if (kind == TWEEN_TARGET_CLOCK_SCALE || kind == TWEEN_TARGET_VALUE) return false;
    /* Intended difference 3: integers take one offset at a time. */
    return !is_whole(target) || !additive_lives(target);
}

static Animation *construct(Target *target, Form form, double duration, uint32_t flags) {
    TweenTarget it = describe(target);
    TweenManager manager = game.manager;
    int first = 0;
    bool is_floats = it.kind == TWEEN_TARGET_MEMORY && it.value_type == TWEEN_TYPE_F32;
    if (is_floats && chance(15)) {
        first = below(it.count);
        it.count = 1 + below(it.count - first);
        it.memory = &target->store.f32[first];
    }
    bool offset = flags & TWEEN_FLAG_ADDITIVE || form == BY || form >= SHAKE;
    Value values = some_values(target, it.count, 1, offset), end = values;
    if (form == FROM_TO) end = some_values(target, it.count, 1, offset);
    double frequency = form >= SHAKE ? between(2, 8) : 0;
    if (form >= SHAKE) note("with frequency %.17g", frequency);

    TweenId id = 0;
#define TWEEN(name, ...)                                                                                               \
    CREATE(name, (manager, __VA_ARGS__), "t%d[%d..%d], duration %.17g, flags %#x", (int)(target - game.targets),       \
           first, first + (int)it.count, duration, flags)
    switch (form) {
    case TO:
        id = is_floats && !flags ? TWEEN(to_floats, it.memory, it.count, values.f32, duration)
                                 : TWEEN(to, &it, &values, duration, flags);
        break;
    case FROM:
        id = TWEEN(from, &it, &values, duration, flags);
        break;
    case FROM_TO:
        id = TWEEN(from_to, &it, &values, &end, duration, flags);
        break;
    case BY:
        id = TWEEN(by, &it, &values, duration, flags);
        break;
    case ASSIGN:
        id = TWEEN(assign, &it, &values, flags);
        break;
    case SHAKE:
        id = TWEEN(shake, &it, &values, duration, frequency, game.animation_count, flags);
        break;
    case PUNCH:
        id = TWEEN(punch, &it, &values, duration, frequency, flags);
        break;
    }
    Animation *tween = remember(id);
    tween->target = target, tween->count = it.count, tween->duration = duration;
    tween->is_additive = flags & TWEEN_FLAG_ADDITIVE || form >= SHAKE;
    return tween;
}

static void set_mode(Animation *tween) {
    uint32_t type = tween->target->description.value_type, mode;
    if (type == TWEEN_TYPE_DEGREES || type == TWEEN_TYPE_RADIANS) {
        mode = below(4);
        COMMAND(set_angle_mode, (tween->id, mode), "#%d %u", tween->number, mode);
    } else if (type >= TWEEN_TYPE_COLOR) {
        mode = below(3);
        if (chance(30)) mode |= TWEEN_COLOR_PREMULTIPLIED;
        COMMAND(set_color_mode, (tween->id, mode), "#%d %#x", tween->number, mode);
    }
}

static void set_path(Animation *tween, Form form) {
    if (tween->target->description.value_type == TWEEN_TYPE_F32 && chance(20)) {
        void *user = gift();
        COMMAND(set_path_function, (tween->id, host_path, user, release), "#%d", tween->number);
        tween->is_shaped_by_host = true;
        return;
    }
    int points = 1 + below(3);
    Value values = some_values(tween->target, tween->count, points, form == BY || tween->is_additive);
    COMMAND(add_waypoints, (tween->id, &values, points), "#%d %d", tween->number, points);
    uint32_t path = below(2);
    if (chance(40)) path |= TWEEN_PATH_EVEN_SPEED;
    COMMAND(set_path, (tween->id, path), "#%d %#x", tween->number, path);
}

static void set_spring(Animation *tween) {
    if (chance(70)) {
        double period = between(0.2, 0.7), bounce = chance(30) ? 0 : between(-0.4, 0.6);
        COMMAND(set_spring, (tween->id, period, bounce), "#%d %.17g %.17g", tween->number, period, bounce);
    } else {
        double stiffness = between(80, 300), damping = between(10, 35);
        COMMAND(set_spring_physics, (tween->id, stiffness, damping), "#%d %.17g %.17g", tween->number, stiffness,
                damping);
    }
}

Animation *create_tween(bool root) {
    static const Form forms[] = {TO, TO, TO, TO, FROM, FROM_TO, FROM_TO, BY, BY, ASSIGN};
    Target *target = some_target();
    Form form = ONE_OF(forms);
    uint32_t flags = some_flags(root);
    if (sometimes(ADDITIVE, 35) && may_be_additive(target)) {
        if (target->description.value_type != TWEEN_TYPE_QUATERNION && chance(50)) form = SHAKE + below(2);
        /* Intended difference 6: the additive tweens of one target agree on whether the host adds. */
        flags |= TWEEN_FLAG_ADDITIVE | ((target - game.targets) % 4 == 1 ? TWEEN_FLAG_HOST_ADDS : 0);
    } else if (sometimes(REPLACE, 35)) {
        flags |= TWEEN_FLAG_REPLACE;
    }

    /* Where a value jumps, the last bit of the time decides the side. So frames must miss such places. */
    bool curved = sometimes(CURVES, 60), has_path = form < ASSIGN && sometimes(PATHS, 35);
    /* Intended difference 16. */
    curved = curved && form < SHAKE;
    bool off_beat = curved || has_path || is_whole(target);
    Animation *tween = construct(target, form, off_beat ? between(0.1, 1.2) : some_time(), flags);

    tween->is_curved = curved;
    if (curved) set_some_curve(tween);
    if (!curved && chance(60)) set_smooth_ease(tween);
    if (chance(60)) set_mode(tween);
    if (has_path) set_path(tween, form);
    /* An integer reading that is 1 off must not become a duration. */
    bool may_pace = form == FROM_TO || form == BY || (form < ASSIGN && root && !is_whole(target));
    if (form < ASSIGN && !has_path && sometimes(SPRINGS, 35)) {
        set_spring(tween);
    } else if (may_pace && sometimes(PACE, 35)) {
        double pace = tolerance_of(target).scale * between(1, 3);
        COMMAND(set_pace, (tween->id, pace), "#%d %.17g", tween->number, pace);
        tween->has_pace = true;
    }
    add_options(tween, root, curved);
    /* Intended difference 5: asking for a value that a host function shapes would store the answer. */
    if (target->description.kind == TWEEN_TARGET_VALUE && !tween->is_shaped_by_host) target->watched = tween;
    return tween;
}

Animation *create_instant(bool root) {
    uint32_t flags = some_flags(root);
    Animation *instant;
    if (chance(70)) {
        void *user = gift();
        if (chance(40)) flags |= TWEEN_FLAG_BOTH_WAYS;
        instant = remember(CREATE(call, (game.manager, on_event, user, release, flags), "flags %#x", flags));
        instant->calls = 1;
    } else if (sometimes(CONTROLS, 50)) {
        instant = remember(CREATE(hold, (game.manager, flags), "flags %#x", flags));
    } else {
        instant = remember(CREATE(mark, (game.manager, flags), "flags %#x", flags));
    }
    add_options(instant, root, false);
    return instant;
}
