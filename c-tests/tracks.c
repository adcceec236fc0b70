/* Keyframe tracks, against the formulas of glTF 2.0 (appendix C) and of Web Animations (keyframe effects). */

#include "fixture.h"

#define TRACK(...) (&(TweenTrack){.size = sizeof(TweenTrack), __VA_ARGS__})

enum { KEYS = 5, FRAMES = 170 };
static const double TIMES[KEYS] = {0.25, 0.5, 1.25, 1.5, 2.5}, DT = 1.0 / 64;

/* The key before a time, and the share of the leg after it that has passed. */
static int leg_at(double time, double *share) {
    int key = 0;
    while (key < KEYS - 2 && time >= TIMES[key + 1]) key++;
    *share = fmin(1, fmax(0, (time - TIMES[key]) / (TIMES[key + 1] - TIMES[key])));
    return key;
}

static double hermite(double from, double leaving, double to, double arriving, double length, double t) {
    return (2 * t * t * t - 3 * t * t + 1) * from + length * (t * t * t - 2 * t * t + t) * leaving +
           (-2 * t * t * t + 3 * t * t) * to + length * (t * t * t - t * t) * arriving;
}

static void gltf_translations_step_and_go_straight_and_follow_splines(void) {
    const float values[KEYS][3] = {{1, 2, 3}, {-4, 0, 3}, {9, 9, 3}, {9, -2, 3}, {0, 5, -7}};
    double tangents[KEYS][2][3];
    for (int i = 0; i < KEYS * 6; i++) tangents[i / 6][i / 3 % 2][i % 3] = 10 * sin(i);
    float stepped[3], straight[3], curved[3];
    TweenTrack track = {.size = sizeof track, .count = KEYS, .times = TIMES, .values = values};
    TweenId id = tween_track(manager, MEMORY(TWEEN_TYPE_F32, 3, straight), &track, TWEEN_FLAG_KEEP);
    track.ease = "step-end";
    CHECK(tween_track(manager, MEMORY(TWEEN_TYPE_F32, 3, stepped), &track, 0));
    track.tangents = &tangents[0][0][0];
    CHECK(tween_track(manager, MEMORY(TWEEN_TYPE_F32, 3, curved), &track, 0));
    CHECK_EXACT(info(id).duration, 2.5);

    for (int frame = 1; frame <= FRAMES; frame++) {
        double t;
        float asked[3];
        int k = leg_at(frame * DT, &t);
        step(DT);
        OK(tween_get_value(id, asked));
        for (int i = 0; i < 3; i++) {
            CHECK_EXACT(stepped[i], values[k + (t == 1)][i]);
            CHECK_NEAR(straight[i], (1 - t) * values[k][i] + t * values[k + 1][i]);
            CHECK_NEAR(asked[i], straight[i]);
            CHECK_NEAR(curved[i], hermite(values[k][i], tangents[k][1][i], values[k + 1][i], tangents[k + 1][0][i],
                                          TIMES[k + 1] - TIMES[k], t));
        }
    }
}

static void check_same_rotation(const float *actual, const double *expected) {
    double dot = 0, length = 0;
    for (int i = 0; i < 4; i++) dot += actual[i] * expected[i], length += expected[i] * expected[i];
    for (int i = 0; i < 4; i++) CHECK_NEAR(actual[i], copysign(1, dot) * expected[i] / sqrt(length));
}

static void gltf_rotations_are_slerped_the_short_way_and_splines_are_normalised(void) {
    const float values[KEYS][4] = {
        {0, 0, 0, 1}, {.6f, 0, 0, .8f}, {0, -.8f, 0, -.6f}, {.5f, .5f, .5f, .5f}, {0, 0, 1, 0}};
    double tangents[KEYS][2][4];
    for (int i = 0; i < KEYS * 8; i++) tangents[i / 8][i / 4 % 2][i % 4] = cos(i) / 2;
    float turned[4], curved[4];
    TweenTrack track = {.size = sizeof track, .count = KEYS, .times = TIMES, .values = values};
    CHECK(tween_track(manager, MEMORY(TWEEN_TYPE_QUATERNION, 4, turned), &track, 0));
    track.tangents = &tangents[0][0][0];
    CHECK(tween_track(manager, MEMORY(TWEEN_TYPE_QUATERNION, 4, curved), &track, 0));

    for (int frame = 1; frame <= FRAMES; frame++) {
        double t, dot = 0, slerp[4], spline[4];
        int k = leg_at(frame * DT, &t);
        for (int i = 0; i < 4; i++) dot += values[k][i] * values[k + 1][i];
        double a = acos(fabs(dot)), s = copysign(1, dot);
        for (int i = 0; i < 4; i++) {
            slerp[i] = sin(a * (1 - t)) / sin(a) * values[k][i] + s * sin(a * t) / sin(a) * values[k + 1][i];
            spline[i] = hermite(values[k][i], tangents[k][1][i], values[k + 1][i], tangents[k + 1][0][i],
                                TIMES[k + 1] - TIMES[k], t);
        }
        step(DT);
        check_same_rotation(turned, slerp);
        check_same_rotation(curved, spline);
    }
}

static void css_keyframes_ease_each_leg_by_itself(void) {
    const char *const eases[KEYS] = {NULL, "ease-in", NULL, "steps(3, jump-start)", "back.out"};
    const float floats[KEYS] = {0, 10, -5, 40, 20};
    const double doubles[KEYS] = {0, 10, -5, 40, 20};
    float single;
    double twice;
    TweenTrack track = {.size = sizeof track, .count = KEYS, .times = TIMES, .ease = "ease", .eases = eases};
    track.values = floats;
    CHECK(tween_track(manager, FLOAT(&single), &track, 0));
    track.values = doubles;
    CHECK(tween_track(manager, MEMORY(TWEEN_TYPE_F64, 1, &twice), &track, 0));
    for (int frame = 1; frame <= FRAMES; frame++) {
        double t, eased;
        int k = leg_at(frame * DT, &t);
        OK(tween_curve_evaluate(CURVE(.kind = TWEEN_CURVE_TEXT, .text = eases[k + 1] ? eases[k + 1] : "ease"), t,
                                &eased));
        step(DT);
        CHECK_NEAR(single, doubles[k] + (doubles[k + 1] - doubles[k]) * eased);
        CHECK_NEAR(twice, doubles[k] + (doubles[k + 1] - doubles[k]) * eased);
    }
}

static void every_type_mixes_as_its_tweens_do(void) {
    const double *times = DOUBLES(0, 1, 2);
    const int64_t big = (int64_t)1 << 60, longs[] = {big, big + 10, big + 4};
    const uint8_t colors[][4] = {{255, 0, 0, 255}, {0, 0, 255, 255}, {0, 255, 0, 0}};
    float wide_keys[3][16], wide[16], angle;
    for (int i = 0; i < 48; i++) wide_keys[i / 16][i % 16] = (float)(i * i);
    int64_t count;
    uint8_t color[4], tweened[4];
    tween_track(manager, MEMORY(TWEEN_TYPE_I64, 1, &count), TRACK(.count = 3, .times = times, .values = longs), 0);
    tween_track(manager, MEMORY(TWEEN_TYPE_F32, 16, wide), TRACK(.count = 3, .times = times, .values = wide_keys), 0);
    tween_track(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, &angle),
                TRACK(.count = 3, .times = times, .values = FLOATS(300, 350, 30)), 0);
    TweenId keyed = tween_track(manager, MEMORY(TWEEN_TYPE_COLOR8, 4, color),
                                TRACK(.count = 3, .times = times, .values = colors), 0);
    TweenId plain = tween_from_to(manager, MEMORY(TWEEN_TYPE_COLOR8, 4, tweened), colors[1], colors[2], 1, 0);
    OK(tween_set_color_mode(keyed, TWEEN_COLOR_OKLAB));
    OK(tween_set_color_mode(plain, TWEEN_COLOR_OKLAB));
    OK(tween_set_delay(plain, 1));
    step(1.5);
    CHECK_INT(count, big + 7);
    CHECK_NEAR(angle, 10);
    CHECK_NEAR(wide[15], (31 * 31 + 47 * 47) / 2.0);
    CHECK(memcmp(color, tweened, 4) == 0);
}

static void two_keys_at_one_time_jump_and_one_key_is_an_assignment(void) {
    float x = 0, y = 0;
    tween_track(manager, FLOAT(&x), TRACK(.count = 4, .times = DOUBLES(0, .5, .5, 1), .values = FLOATS(0, 1, 7, 9)), 0);
    tween_track(manager, FLOAT(&y), TRACK(.count = 1, .times = DOUBLES(0), .values = FLOATS(3)), 0);
    for (int frame = 0; frame < 29; frame++) step(1.0f / 60);
    CHECK_NEAR(x, 29.0 / 30);
    step(1.0f / 60);
    CHECK_NEAR(x, 7);
    CHECK_EXACT(y, 3);
}

static void a_track_repeats_adds_and_rolls_back_like_any_tween(void) {
    const TweenTrack *track = TRACK(.count = 3, .times = DOUBLES(0, 1, 2), .values = FLOATS(0, 8, 2));
    float yoyo, climbing, layered = 100;
    TweenId id = tween_track(manager, FLOAT(&yoyo), track, 0);
    OK(tween_set_repeat(id, 1, 0, TWEEN_REPEAT_YOYO));
    OK(tween_set_repeat(tween_track(manager, FLOAT(&climbing), track, 0), 1, 0, TWEEN_REPEAT_INCREMENTAL));
    tween_track(manager, FLOAT(&layered), track, TWEEN_FLAG_ADDITIVE);
    step(0.5);
    CHECK(yoyo == 4 && climbing == 4 && layered == 104);
    CHECK_NEAR(velocity(id), 8);
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    uint64_t saved = checksum();
    step(9);
    OK(tween_snapshot_restore(snapshot));
    CHECK(checksum() == saved);
    step(2);
    CHECK(yoyo == 5 && climbing == 6 && layered == 102);
    CHECK_NEAR(velocity(id), 6);
}

static void bad_keys_are_named_and_the_keys_alone_shape_a_track(void) {
    float x;
    const double *times = DOUBLES(0, 1);
    const float *values = FLOATS(0, 1);
    const char *const eases[] = {NULL, "wobbly"};
#define BAD(status, cause, ...) REFUSED_ZERO(tween_track(manager, FLOAT(&x), TRACK(__VA_ARGS__), 0), status, cause)
    BAD(TWEEN_ERROR_RANGE, "at least one key", .count = 0);
    BAD(TWEEN_ERROR_NULL, "times", .count = 2, .values = values);
    BAD(TWEEN_ERROR_RANGE, "key 1: the time", .count = 2, .times = DOUBLES(1, 0), .values = values);
    BAD(TWEEN_ERROR_NOT_FINITE, "key 1", .count = 2, .times = times, .values = FLOATS(0, NAN));
    BAD(TWEEN_ERROR_SYNTAX, "wobbly", .count = 2, .times = times, .values = values, .eases = eases);
    CHECK_INT(stats().animations, 0);

    TweenId id = tween_track(manager, FLOAT(&x), TRACK(.count = 2, .times = times, .values = values), 0);
    REFUSED(tween_set_ease_text(id, "ease"), TWEEN_ERROR_UNSUPPORTED, "keys");
    REFUSED(tween_set_spring(id, 1, 0), TWEEN_ERROR_UNSUPPORTED, "keys");
    REFUSED(tween_retarget(id, values), TWEEN_ERROR_UNSUPPORTED, "keys");
}

int main(void) {
    RUN(gltf_translations_step_and_go_straight_and_follow_splines);
    RUN(gltf_rotations_are_slerped_the_short_way_and_splines_are_normalised);
    RUN(css_keyframes_ease_each_leg_by_itself);
    RUN(every_type_mixes_as_its_tweens_do);
    RUN(two_keys_at_one_time_jump_and_one_key_is_an_assignment);
    RUN(a_track_repeats_adds_and_rolls_back_like_any_tween);
    RUN(bad_keys_are_named_and_the_keys_alone_shape_a_track);
    return checks_failed();
}
