/* The animations of the large scene: every curve, value type, motion, path and way to build a timeline. */

#ifndef CAST_H
#define CAST_H

#include "stage.h"

static const uint32_t FAMILIES[] = {
    TWEEN_FAMILY_LINEAR,
    TWEEN_FAMILY_SINE,
    TWEEN_FAMILY_QUAD,
    TWEEN_FAMILY_CUBIC,
    TWEEN_FAMILY_QUART,
    TWEEN_FAMILY_QUINT,
    TWEEN_FAMILY_EXPO,
    TWEEN_FAMILY_CIRC,
    TWEEN_FAMILY_BACK,
    TWEEN_FAMILY_ELASTIC,
    TWEEN_FAMILY_BOUNCE,
    TWEEN_FAMILY_SPRING,
    TWEEN_FAMILY_EXPO_CONTINUOUS,
    TWEEN_FAMILY_ELASTIC_CONTINUOUS,
};
static const uint32_t MODES[] = {TWEEN_MODE_IN, TWEEN_MODE_OUT, TWEEN_MODE_IN_OUT, TWEEN_MODE_OUT_IN};
static const uint32_t TYPES[] = {
    TWEEN_TYPE_F32,     TWEEN_TYPE_F64,     TWEEN_TYPE_I32,   TWEEN_TYPE_I64,    TWEEN_TYPE_QUATERNION,
    TWEEN_TYPE_DEGREES, TWEEN_TYPE_RADIANS, TWEEN_TYPE_COLOR, TWEEN_TYPE_COLOR8,
};
static const uint32_t STYLES[] = {TWEEN_REPEAT_RESTART, TWEEN_REPEAT_YOYO, TWEEN_REPEAT_YOYO_SAME_EASE,
                                  TWEEN_REPEAT_INCREMENTAL};

/* Tags an animation and listens to some of them. `cell` may be NULL. */
static TweenId observed(TweenId id, Cell *cell) {
    uint32_t events = TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED | (pick(8) ? 0 : TWEEN_EVENT_UPDATE), how = pick(4);
    MUST(tween_set_tag(id, ++stage.tags));
    if (how == 0) MUST(tween_add_callback(id, events, record_event, cell, record_release));
    if (how == 1) MUST(tween_add_polling(id, events));
    if (!pick(10)) MUST(tween_set_owner(id, 1 + pick(OWNERS)));
    if (stage.tags % 16 == 0) record((uint64_t)tween_set_flags(id, TWEEN_FLAG_MOVEMENT, 1));
    return id;
}

enum { FROM_TO, BY, TO, FROM, MOTIONS };

static TweenId motion(Cell *cell, uint32_t kind, uint32_t flags) {
    static const uint32_t turns[] = {TWEEN_ANGLE_SHORTEST, TWEEN_ANGLE_INCREASING, TWEEN_ANGLE_DECREASING,
                                     TWEEN_ANGLE_UNWRAPPED};
    static const uint32_t spaces[] = {TWEEN_COLOR_SRGB, TWEEN_COLOR_LINEAR, TWEEN_COLOR_OKLAB};
    TweenTarget target = target_of(cell);
    if (!pick(20))
        target = (TweenTarget){
            .size = sizeof target, .kind = TWEEN_TARGET_VALUE, .value_type = cell->type, .count = cell->count};
    Value first = random_value(cell), second = random_value(cell);
    double duration = between(0.1, 1.5);
    TweenId id = kind == FROM_TO ? tween_from_to(stage.manager, &target, &first, &second, duration, flags)
                 : kind == BY    ? tween_by(stage.manager, &target, &first, duration, flags)
                 : kind == TO    ? tween_to(stage.manager, &target, &first, duration, flags)
                                 : tween_from(stage.manager, &target, &first, duration, flags);
    if (cell->type == TWEEN_TYPE_DEGREES || cell->type == TWEEN_TYPE_RADIANS)
        MUST(tween_set_angle_mode(id, ONE_OF(turns)));
    if (cell->type == TWEEN_TYPE_COLOR || cell->type == TWEEN_TYPE_COLOR8) {
        uint32_t space = ONE_OF(spaces);
        MUST(tween_set_color_mode(id, space | (pick(2) ? TWEEN_COLOR_PREMULTIPLIED : 0)));
    }
    return observed(id, cell);
}

static TweenId eased(TweenId id) {
    uint32_t family = ONE_OF(FAMILIES);
    MUST(tween_set_ease(id, family, ONE_OF(MODES)));
    return id;
}

static TweenId any_motion(Cell *cell) { return eased(motion(cell, pick(MOTIONS), 0)); }

static TweenId any_tween(void) { return any_motion(new_cell(ONE_OF(TYPES))); }

/* Timelines take only the first two styles. */
static TweenId timed(TweenId id, uint32_t styles) {
    int32_t repeats = (int32_t)pick(4);
    double gap = pick(2) ? 0 : between(0, 0.2);
    MUST(tween_set_repeat(id, repeats, gap, STYLES[pick(styles)]));
    if (pick(2)) MUST(tween_set_delay(id, between(0, 1)));
    if (!pick(3)) MUST(tween_set_speed(id, between(0.5, 2)));
    return id;
}

static void cast_every_ease(void) {
    for (uint32_t family = 0; family < LENGTH(FAMILIES); family++)
        for (uint32_t mode = 0; mode < LENGTH(MODES); mode++) {
            for (uint32_t type = 0; type < LENGTH(TYPES); type++) {
                Cell *cell = new_cell(TYPES[type]);
                MUST(tween_set_ease(timed(motion(cell, pick(MOTIONS), 0), 4), FAMILIES[family], MODES[mode]));
            }
            /* Enough neighbours with one ease to fill a vector. */
            MUST(tween_manager_set_default_ease(stage.manager, FAMILIES[family], MODES[mode]));
            for (int i = 0; i < 17; i++) {
                Cell *cell = new_cell(TWEEN_TYPE_F32);
                Value end = random_value(cell);
                EXPECT(tween_to_floats(stage.manager, cell->value.f32, cell->count, end.f32, between(0.3, 1)) != 0);
            }
            for (int i = 0; i <= 100; i++)
                record_number(tween_ease_evaluate(FAMILIES[family], MODES[mode], (float)(i / 100.0)));
        }
}

static void cast_curve(TweenCurve curve) {
    curve.size = sizeof curve;
    for (int i = 0; i <= 100; i++) {
        double value = 0;
        MUST(tween_curve_evaluate(&curve, i / 100.0, &value));
        record_number(value);
    }
    for (uint32_t type = 0; type < 3; type++) {
        Cell *cell = new_cell(type < 2 ? TYPES[type] : ONE_OF(TYPES));
        TweenId id = timed(motion(cell, pick(MOTIONS), 0), 4);
        MUST(curve.text && type ? tween_set_ease_text(id, curve.text) : tween_set_curve(id, &curve));
    }
}

static double host_ease(double progress, void *user) {
    (void)user;
    record_number(progress);
    return progress * (2 - progress);
}

static void cast_every_curve(void) {
    static const uint32_t jumps[] = {TWEEN_JUMP_END, TWEEN_JUMP_START, TWEEN_JUMP_NONE, TWEEN_JUMP_BOTH};
    static const char *const texts[] = {
        "ease",
        "ease-in-out",
        "cubic-bezier(.2, -.6, 0, 1.4)",
        "steps(4, jump-start)",
        "linear(0, .8 25% 40%, .3, 1)",
        "back.out(2.7)",
        "elastic.inOut(1.3, .41)",
        "easeOutBounce",
    };
    static const TweenKey keys[] = {
        {0, 0, 0, 2.5f, 0, 0},
        {0.3f, 1.2f, -1, 0.4f, 0.7f, 0.1f},
        {0.6f, 0.5f, 0, __builtin_inff(), 0.9f, 0},
        {0.7f, 0.8f, 0, 0, 0, 0},
        {1, 1, 3, 0, 0, 0},
    };
    for (uint32_t mode = 0; mode < LENGTH(MODES); mode++) {
        TweenCurve curve = {.kind = TWEEN_CURVE_EASE, .mode = MODES[mode], .parameters = {2.3, 0.37}};
        curve.family = TWEEN_FAMILY_BACK, curve.count = 1, cast_curve(curve);
        curve.family = TWEEN_FAMILY_ELASTIC, curve.count = 2, cast_curve(curve);
        curve.family = TWEEN_FAMILY_ELASTIC_CONTINUOUS, cast_curve(curve);
    }
    for (uint32_t family = TWEEN_FAMILY_LINEAR; family <= TWEEN_FAMILY_CIRC; family++)
        for (uint32_t mode = TWEEN_MODE_IN; mode <= TWEEN_MODE_IN_OUT; mode++)
            cast_curve((TweenCurve){.kind = TWEEN_CURVE_BLEND, .family = family, .mode = mode});
    for (uint32_t i = 0; i < LENGTH(jumps); i++)
        cast_curve((TweenCurve){.kind = TWEEN_CURVE_STEPS, .mode = jumps[i], .count = 3 + i});
    for (uint32_t i = 0; i < LENGTH(texts); i++) cast_curve((TweenCurve){.kind = TWEEN_CURVE_TEXT, .text = texts[i]});
    cast_curve((TweenCurve){.kind = TWEEN_CURVE_SMOOTH_STEP});
    cast_curve((TweenCurve){.kind = TWEEN_CURVE_BEZIER, .parameters = {1, 0.1, 0, 0.9}});
    cast_curve((TweenCurve){.kind = TWEEN_CURVE_KEYS, .keys = keys, .count = LENGTH(keys)});
    cast_curve((TweenCurve){.kind = TWEEN_CURVE_FUNCTION, .function = host_ease, .release = record_release});
}

static void host_path(double t, const void *start, const void *end, void *value, uint32_t count, void *user) {
    (void)user;
    record_bytes(start, count * 4);
    record_bytes(end, count * 4);
    *(float *)value += (float)(t * (1 - t) * 90);
}

static void cast_paths(void) {
    static const uint32_t paths[] = {TWEEN_PATH_CATMULL_ROM, TWEEN_PATH_LINEAR, TWEEN_PATH_CENTRIPETAL};
    for (uint32_t i = 0; i < LENGTH(TYPES) * 12; i++) {
        Cell *cell = new_cell(TYPES[i / 12]);
        TweenId id = timed(any_motion(cell), 4);
        for (uint32_t left = 1 + pick(5); left--;) {
            Value waypoint = random_value(cell);
            MUST(tween_add_waypoints(id, &waypoint, 1));
        }
        uint32_t path = ONE_OF(paths) | (i & 1 ? TWEEN_PATH_CLOSED : TWEEN_PATH_KEEP_PACE);
        MUST(tween_set_path(id, path | (i & 2 ? TWEEN_PATH_EVEN_SPEED : 0)));
        if (i % 3 == 0) MUST(tween_set_pace(id, cell->type == TWEEN_TYPE_F32 ? 900 : between(2, 9)));
    }
    for (int i = 0; i < 8; i++)
        MUST(tween_set_path_function(any_motion(new_cell(TWEEN_TYPE_F32)), host_path, NULL, record_release));
}

static void cast_springs(void) {
    static const double bounces[] = {-0.6, 0, 0.3, 0.85};
    for (uint32_t i = 0; i < LENGTH(TYPES) * 6; i++) {
        TweenId id = timed(any_motion(new_cell(TYPES[i / 6])), 2);
        double stiffness = between(40, 300);
        if (i % 6 < LENGTH(bounces)) MUST(tween_set_spring(id, between(0.2, 0.8), bounces[i % 6]));
        if (i % 6 >= LENGTH(bounces)) MUST(tween_set_spring_physics(id, stiffness, between(3, 50)));
        if (i % 4 == 1) MUST(tween_set_spring_limits(id, 0.01, i % 8 == 1 ? TWEEN_SPRING_NO_OVERSHOOT : 0));
        double velocity[TWEEN_MAX_COMPONENTS];
        for (uint32_t part = 0; part < LENGTH(velocity); part++) velocity[part] = between(-3, 3);
        if (i % 5 == 2) MUST(tween_set_velocity(id, velocity));
    }
    for (uint32_t i = 0; i < 40; i++) {
        Cell *cell = new_cell(TYPES[i % 4]);
        TweenTarget target = target_of(cell);
        double numbers[5][TWEEN_MAX_COMPONENTS];
        for (uint32_t part = 0; part < TWEEN_MAX_COMPONENTS; part++) {
            numbers[0][part] = tween_rubber_band(between(-200, 200), -100, 100, 50);
            numbers[1][part] = between(-900, 900);
            numbers[2][part] = -100, numbers[3][part] = 100, numbers[4][part] = i % 3 * 20;
        }
        TweenInertia flick = {sizeof flick, cell->count,   numbers[0],
                              numbers[1],   between(3, 9), numbers[2],
                              numbers[3],   numbers[4],    .spring_bounce = 0.1 * (i % 5)};
        timed(observed(tween_inertia(stage.manager, &target, &flick, 0), cell), 4);
        MUST(tween_inertia_get_rest(&flick, numbers[0]));
        record_number(numbers[0][0]);
    }
}

static void cast_tracks(void) {
    static const char *const eases[] = {NULL, "step-end", "ease", "back.out", NULL};
    for (uint32_t i = 0; i < LENGTH(TYPES) * 4; i++) {
        Cell *cell = new_cell(TYPES[i / 4]);
        TweenTarget target = target_of(cell);
        const size_t size = size_of(cell->type, cell->count);
        unsigned char values[LENGTH(eases) * sizeof(Value)];
        double times[LENGTH(eases)], tangents[LENGTH(eases) * 2 * TWEEN_MAX_COMPONENTS];
        for (uint32_t key = 0; key < LENGTH(eases); key++) {
            Value value = random_value(cell);
            copy_value(values + key * size, &value, cell);
            times[key] = 0.3 * key + between(0, 0.3);
        }
        for (uint32_t part = 0; part < LENGTH(tangents); part++) tangents[part] = between(-2, 2);
        TweenTrack track = {sizeof track, LENGTH(eases), times, values, NULL, eases, i % 2 ? tangents : NULL};
        timed(observed(tween_track(stage.manager, &target, &track, 0), cell), 4);
    }
}

/* Several tweens to a target: layered on it, replacing one another, or just overlapping. */
static void cast_rivals(void) {
    for (uint32_t i = 0; i < LENGTH(TYPES) * 6; i++) {
        Cell *cell = new_cell(TYPES[i / 6]);
        TweenTarget target = target_of(cell);
        Value amplitude = random_value(cell);
        double frequency = between(3, 25);
        timed(any_motion(cell), 4);
        timed(eased(motion(cell, TO, i % 2 ? TWEEN_FLAG_REPLACE : 0)), 4);
        timed(eased(motion(cell, BY, TWEEN_FLAG_ADDITIVE | (i % 3 ? 0 : TWEEN_FLAG_HOST_ADDS))), 4);
        TweenId wobble = i % 2 ? tween_shake(stage.manager, &target, &amplitude, 1.7, frequency, i, 0)
                               : tween_punch(stage.manager, &target, &amplitude, 1.3, frequency, 0);
        timed(observed(wobble, cell), 2);
    }
}

/* Calls back in from the middle of an update. */
static void spawn_on_cue(const TweenEvent *event, void *cell) {
    record_event(event, cell);
    if (event->kind != TWEEN_EVENT_FINISHED) any_motion(cell);
}

static TweenId stagger(void) {
    static const uint32_t orders[] = {TWEEN_STAGGER_FROM_START, TWEEN_STAGGER_FROM_END, TWEEN_STAGGER_FROM_CENTER};
    TweenId children[5];
    for (uint32_t i = 0; i < LENGTH(children); i++) children[i] = any_tween();
    uint32_t order = ONE_OF(orders);
    order |= pick(2) ? TWEEN_STAGGER_TOTAL : 0;
    return observed(tween_timeline_stagger(stage.manager, children, LENGTH(children), between(0, 0.3), order, 0), NULL);
}

static TweenId timeline(int depth) {
    static const char *const positions[] = {"0.35", "+=0.1", "-=0.07", "<", "<+=0.21", "beat", "beat+=0.13", NULL};
    static const uint32_t call_flags[] = {0, TWEEN_FLAG_BOTH_WAYS, TWEEN_FLAG_SKIPPABLE};
    TweenId id =
        pick(4) ? tween_timeline_create(stage.manager) : tween_timeline_create_with(stage.manager, TWEEN_FLAG_PARALLEL);
    Cell *shared = new_cell(ONE_OF(TYPES));
    TweenTarget target = target_of(shared);
    Value assigned = random_value(shared);
    MUST(tween_timeline_append(id, any_motion(shared)));
    MUST(tween_timeline_add_label(id, "beat", "-=0.05"));
    MUST(tween_timeline_join(id, timed(any_tween(), 4)));
    MUST(
        tween_timeline_append(id, tween_call(stage.manager, spawn_on_cue, shared, record_release, ONE_OF(call_flags))));
    MUST(tween_timeline_add_gap(id, between(-0.05, 0.2)));
    MUST(tween_timeline_append(id, observed(tween_assign(stage.manager, &target, &assigned, 0), shared)));
    observed(tween_timeline_begin_group(id, pick(2) ? TWEEN_FLAG_PARALLEL : 0), NULL);
    MUST(tween_timeline_append(id, any_motion(shared)));
    MUST(tween_timeline_append(id, depth ? timeline(depth - 1) : any_tween()));
    MUST(tween_timeline_end_group(id));
    TweenId late = pick(3) ? any_tween() : stagger();
    MUST(tween_timeline_insert_at(id, late, ONE_OF(positions)));
    TweenId instant = observed(pick(5) ? tween_mark(stage.manager, 0) : tween_hold(stage.manager, 0), NULL);
    MUST(tween_timeline_insert(id, instant, between(0, 2)));
    if (pick(3)) MUST(tween_timeline_stretch(id, between(0.5, 2)));
    return timed(observed(id, NULL), 2);
}

static void cast_timelines(void) {
    for (int i = 0; i < 48; i++) {
        TweenId id = timeline(i % 3);
        double beat = 0;
        MUST(tween_timeline_get_label(id, "beat", &beat));
        record_number(beat);
        MUST(tween_set_name(id, "scène"));
        MUST(tween_set_flags(id, TWEEN_FLAG_KEEP, i % 2));
        if (i % 8 == 0) MUST(tween_set_repeat(id, TWEEN_FOREVER, 0.1, TWEEN_REPEAT_YOYO));
    }
    for (int i = 0; i < 16; i++) {
        TweenId id = motion(new_cell(ONE_OF(TYPES)), FROM, i % 2 ? TWEEN_FLAG_PAUSED : TWEEN_FLAG_KEEP);
        MUST(tween_apply_first_value(timed(id, 4)));
    }
}

#endif
