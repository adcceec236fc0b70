/* The few things that a game's tweens share, and the values that they are given. */

#include "script.h"

#include <math.h>
#include <string.h>

#define TURN 6.283185307179586

static size_t bytes_of(uint32_t type, uint32_t count) {
    return count * (type == TWEEN_TYPE_COLOR8 ? 1 : type == TWEEN_TYPE_F64 || type == TWEEN_TYPE_I64 ? 8 : 4);
}

/* A property is the index of its target. */
static int32_t get(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    (void)user;
    if (game.object_is_gone[object]) return TWEEN_GONE;
    const Target *target = &game.targets[property];
    memcpy(value, &target->store, bytes_of(target->description.value_type, count));
    return (int32_t)count;
}

static TweenStatus set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    (void)user;
    if (game.object_is_gone[object]) return TWEEN_GONE;
    Target *target = &game.targets[property];
    if (count != target->description.count) note("t%u is set with %u components", property, count);
    memcpy(&target->store, value, bytes_of(target->description.value_type, count));
    return TWEEN_OK;
}

static TweenStatus set_batch(TweenWrite *writes, uint32_t count, void *user) {
    TweenStatus status = TWEEN_OK;
    for (TweenWrite *write = writes; write < writes + count; write++) {
        if (write->value_type != game.targets[write->property].description.value_type)
            note("t%u is set with type %u", write->property, write->value_type);
        write->gone = set(write->object, write->property, write->value, write->count, user) == TWEEN_GONE;
        if (write->gone) status = TWEEN_GONE;
    }
    return status;
}

static uint32_t add_accessor(bool batch) {
    TweenAccessor accessor = {.size = sizeof accessor, .get = get, .user = gift(), .release = release};
    accessor.set = batch ? NULL : set;
    accessor.set_batch = batch ? set_batch : NULL;
    return (uint32_t)CREATE(manager_add_accessor, (game.manager, &accessor), "batch %d", batch);
}

static void choose_format(TweenTarget *target) {
    target->value_type = sometimes(TYPES, 80) ? below(9) : TWEEN_TYPE_F32;
    target->count = 1 + below(sometimes(TYPES, 30) ? TWEEN_MAX_COMPONENTS : 4);
    if (target->value_type == TWEEN_TYPE_QUATERNION) target->count = 4;
    if (target->value_type >= TWEEN_TYPE_COLOR) target->count = 3 + below(2);
}

void create_targets(void) {
    static const char *const kinds[] = {"value", "memory", "accessor", "functions", "clock scale"};
    static const char *const types[] = {"f32",     "f64",     "i32",    "i64",    "quaternion",
                                        "degrees", "radians", "colour", "colour8"};
    uint32_t accessors[2] = {0};
    const TweenTarget *first_bound = NULL;
    for (int i = 0; i < 2 && game.uses[ACCESSORS]; i++) accessors[i] = add_accessor(i);

    for (int i = 0, count = 1 + below(MAX_TARGETS); i < count; i++) {
        Target *target = &game.targets[i];
        TweenTarget *it = &target->description;
        int key = 0;
        *it = (TweenTarget){.size = sizeof *it, .kind = TWEEN_TARGET_MEMORY};
        choose_format(it);
        if (sometimes(ACCESSORS, 70)) {
            it->kind = chance(30) ? TWEEN_TARGET_FUNCTIONS : TWEEN_TARGET_ACCESSOR;
            it->object = key = 1 + below(2);
            it->property = i;
            if (it->kind == TWEEN_TARGET_ACCESSOR) it->accessor = ONE_OF(accessors);
            /* Intended difference 10: all that can report an object gone do so in the same way. */
            if (game.uses[GONE] && first_bound) it->kind = first_bound->kind, it->accessor = first_bound->accessor;
            if (!first_bound) first_bound = it;
            if (it->kind == TWEEN_TARGET_FUNCTIONS) it->get = get, it->set = set;
        } else if (i && sometimes(CLOCKS, 25)) {
            key = chance(30) ? TWEEN_CLOCK_SIMULATION : 3 + below(3);
            *it = (TweenTarget){.size = sizeof *it, .kind = TWEEN_TARGET_CLOCK_SCALE, .value_type = TWEEN_TYPE_F64};
            it->count = 1, it->object = game.clocks[key];
        } else if (sometimes(TYPES, 15)) {
            it->kind = TWEEN_TARGET_VALUE;
        } else {
            it->memory = &target->store;
        }
        note("t%d is %s, %u of %s, object %d, accessor %u", i, kinds[it->kind], it->count, types[it->value_type], key,
             it->accessor);
        target->store = some_values(target, it->count, 1, false);
        game.target_count++;
    }
}

Target *some_target(void) { return &game.targets[below(game.target_count)]; }

TweenTarget describe(const Target *target) {
    TweenTarget description = target->description;
    if (description.kind == TWEEN_TARGET_FUNCTIONS) description.user = gift(), description.release = release;
    return description;
}

bool is_whole(const Target *target) {
    uint32_t type = target->description.value_type;
    return type == TWEEN_TYPE_I32 || type == TWEEN_TYPE_I64 || type == TWEEN_TYPE_COLOR8;
}

static double scale_of(const Target *target) {
    static const double scales[] = {100, 100, 1000, 1000, 1, 360, TURN, 1, 255};
    return target->description.kind == TWEEN_TARGET_CLOCK_SCALE ? 2 : scales[target->description.value_type];
}

static void store(Value *value, uint32_t type, int index, double number) {
    if (game.perturbation == WRONG_VALUES) number *= 1 - 1e-4;
    switch (type) {
    case TWEEN_TYPE_F64:
        value->f64[index] = number * (1 + last_bit(number) * 0x1p-52);
        break;
    case TWEEN_TYPE_I32:
        value->i32[index] = (int32_t)number;
        break;
    case TWEEN_TYPE_I64:
        value->i64[index] = (int64_t)number;
        break;
    case TWEEN_TYPE_COLOR8:
        value->u8[index] = (uint8_t)number;
        break;
    default:
        value->f32[index] = (float)number * (1 + last_bit(number) * 0x1p-23f);
    }
}

static double load(const Value *value, uint32_t type, int index) {
    switch (type) {
    case TWEEN_TYPE_F64:
        return value->f64[index];
    case TWEEN_TYPE_I32:
        return value->i32[index];
    case TWEEN_TYPE_I64:
        return (double)value->i64[index];
    case TWEEN_TYPE_COLOR8:
        return value->u8[index];
    default:
        return value->f32[index];
    }
}

/* No value is round, so that no two are half a turn apart, and no alpha is so small that dividing by it hurts. */
Value some_values(const Target *target, int count, int points, bool offset) {
    uint32_t type = target->description.value_type;
    bool positive = type >= TWEEN_TYPE_COLOR || target->description.kind == TWEEN_TARGET_CLOCK_SCALE;
    if (type == TWEEN_TYPE_DEGREES || type == TWEEN_TYPE_RADIANS) positive = chance(60);
    Value value = {{0}};
    for (int point = 0; point < points; point++) {
        double numbers[MAX_NUMBERS], length = 0, scale = scale_of(target) * (offset ? 0.2 : 1);
        for (int i = 0; i < count; i++) {
            numbers[i] = between(!positive ? -1 : type >= TWEEN_TYPE_COLOR && i == 3 ? 0.5 : 0.05, 1);
            length = hypot(length, numbers[i]);
        }
        for (int i = 0; i < count; i++) {
            numbers[i] *= type == TWEEN_TYPE_QUATERNION ? 1 / length : scale;
            store(&value, type, point * count + i, numbers[i]);
        }
        note_numbers("with", numbers, count, (Tolerance){.share = 1e-6, .target = NO_TARGET});
    }
    return value;
}

Tolerance tolerance_of(const Target *target) {
    uint32_t type = target->description.value_type;
    Tolerance tolerance = {.share = 1e-5, .scale = scale_of(target), .whole = is_whole(target), .target = NO_TARGET};
    /* A pace turns the rounding of floats into time, which then reaches doubles too. */
    if (type == TWEEN_TYPE_F64 && !game.uses[PACE]) tolerance.share = 1e-9;
    /* The way back to sRGB is steep near black. */
    if (type == TWEEN_TYPE_COLOR) tolerance.share = 5e-5;
    if (type == TWEEN_TYPE_DEGREES || type == TWEEN_TYPE_RADIANS) tolerance.turn = tolerance.scale;
    tolerance.either_sign = type == TWEEN_TYPE_QUATERNION;
    return tolerance;
}

void note_value(const char *text, const Target *target, const Value *value, int count, int history) {
    double numbers[MAX_NUMBERS];
    for (int i = 0; i < count; i++) numbers[i] = load(value, target->description.value_type, i);
    Tolerance tolerance = tolerance_of(target);
    tolerance.target = history;
    note_numbers(text, numbers, count, tolerance);
}

void note_targets(void) {
    for (int i = 0; i < game.target_count; i++) {
        Target *target = &game.targets[i];
        if (target->description.kind == TWEEN_TARGET_CLOCK_SCALE)
            lib.clock_get_scale(game.manager, target->description.object, target->store.f64);
        if (target->watched) lib.get_value(target->watched->id, &target->store);
        note_value((char[]){'t', (char)('0' + i), ' ', '=', 0}, target, &target->store, target->description.count, i);
    }
}

void assign_target(void) {
    Target *target = some_target();
    target->store = some_values(target, target->description.count, 1, false);
    note("the host assigns t%d", (int)(target - game.targets));
}
