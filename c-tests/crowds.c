/* Tweens that are computed side by side with many others have the very bits that each has alone. */

#include "fixture.h"

enum { KINDS = 14, CROWD = 40 * KINDS, FRAMES = 90 };

typedef union {
    float f32[16];
    double f64[16];
    int32_t i32[16];
    int64_t i64[16];
    uint8_t bytes[128];
} Value;

static TweenId start(TweenManager in, int number, Value *target) {
    static const struct {
        uint32_t type, count;
        const char *ease;
    } kinds[KINDS] = {
        {TWEEN_TYPE_F32, 3, "ease"},
        {TWEEN_TYPE_F32, 2, "steps(7)"},
        {TWEEN_TYPE_F32, 1, "linear(0, .8 25% 40%, .3, 1)"},
        {TWEEN_TYPE_F32, 11, "bounce.out"},
        {TWEEN_TYPE_F64, 3, "quad.inOut"},
        {TWEEN_TYPE_F64, 6, "elastic.out(1.5, .4)"},
        {TWEEN_TYPE_I32, 3, "sine.in"},
        {TWEEN_TYPE_I64, 2, "cubic.out"},
        {TWEEN_TYPE_DEGREES, 2, "back.inOut"},
        {TWEEN_TYPE_QUATERNION, 4, "ease-in"},
        {TWEEN_TYPE_COLOR, 4, "expo.out"},
        {TWEEN_TYPE_COLOR8, 4, "smoothstep"},
        {TWEEN_TYPE_F32, 3, NULL},
        {TWEEN_TYPE_F64, 2, NULL},
    };
    const int kind = number % KINDS, variant = number / KINDS;
    const uint32_t type = kinds[kind].type;
    Value ends[3];
    for (int i = 0; i < 48; i++) {
        Value *end = &ends[i / 16];
        double share = 0.5 + sin(number + 7.0 * i) / 2;
        if (type == TWEEN_TYPE_F64)
            end->f64[i % 16] = share;
        else if (type == TWEEN_TYPE_I32)
            end->i32[i % 16] = (int32_t)(share * 1e6);
        else if (type == TWEEN_TYPE_I64)
            end->i64[i % 16] = (int64_t)(share * 1e15);
        else if (type == TWEEN_TYPE_COLOR8)
            end->bytes[i % 16] = (uint8_t)(share * 255);
        else
            end->f32[i % 16] = (float)(type == TWEEN_TYPE_DEGREES ? 360 * share : share);
    }
    const TweenTarget *where = MEMORY(type, kinds[kind].count, target);
    const double duration = 0.2 + 0.02 * variant;
    if (variant % 8 == 7 && type != TWEEN_TYPE_QUATERNION) return tween_shake(in, where, ends, duration, 9, 1, 0);
    if (variant % 8 == 6 && type <= TWEEN_TYPE_I64) {
        double numbers[16];
        for (int i = 0; i < 16; i++) numbers[i] = 100 * sin(number + i);
        const TweenInertia flick = {sizeof flick, where->count, numbers, numbers, 9, .grid = (double[16]){7, 30}};
        return tween_inertia(in, where, &flick, 0);
    }
    TweenId id = tween_from_to(in, where, &ends[0], &ends[1], duration, 0);
    OK(kinds[kind].ease ? tween_set_ease_text(id, kinds[kind].ease)
                        : tween_set_spring(id, duration, variant % 3 * .4 - .4));
    OK(tween_set_repeat(id, 1, 0, (uint32_t)variant % 4));
    if (type == TWEEN_TYPE_COLOR) OK(tween_set_color_mode(id, TWEEN_COLOR_OKLAB));
    if (variant % 2 && !kinds[kind].ease) OK(tween_set_spring_limits(id, 0, TWEEN_SPRING_NO_OVERSHOOT));
    if (variant % 5 == 4 && kinds[kind].ease) {
        OK(tween_add_waypoints(id, &ends[2], 1));
        OK(tween_set_path(id, (uint32_t)(variant % 3 | variant % 4 << 8)));
    }
    return id;
}

static void check_crowd(uint32_t flags) {
    static Value crowd[CROWD], loners[CROWD];
    static TweenManager own[CROWD];
    static TweenId ids[2][CROWD];
    memset(crowd, 0, sizeof crowd), memset(loners, 0, sizeof loners);
    use_manager((TweenManagerOptions){.flags = flags});
    for (int i = 0; i < CROWD; i++) {
        own[i] = tween_manager_create(NULL);
        OK(tween_manager_set_default_ease(own[i], TWEEN_FAMILY_LINEAR, TWEEN_MODE_IN));
        ids[0][i] = start(manager, i, &crowd[i]), ids[1][i] = start(own[i], i, &loners[i]);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        step(1.0 / 64);
        for (int i = 0; i < CROWD; i++) {
            OK(tween_manager_update(own[i], 1.0 / 64));
            if (memcmp(&crowd[i], &loners[i], sizeof(Value))) FAIL("tween %d differs in frame %d", i, frame);
            if (frame == 5 && i / KINDS % 8 < 3)
                for (int side = 0; side < 2; side++) OK(tween_retarget(ids[side][i], &loners[(i + KINDS) % CROWD]));
        }
        if (frame == 20) OK(tween_manager_trim(manager));
    }
    for (int i = 0; i < CROWD; i++) OK(tween_manager_destroy(own[i]));
}

static void a_crowd_has_the_bits_of_tweens_that_are_alone(void) { check_crowd(0); }
static void so_it_has_with_the_baseline_kernels(void) { check_crowd(TWEEN_MANAGER_BASELINE_SIMD); }

int main(void) {
    RUN(a_crowd_has_the_bits_of_tweens_that_are_alone);
    RUN(so_it_has_with_the_baseline_kernels);
    return checks_failed();
}
