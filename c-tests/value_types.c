/* Doubles, integers, quaternions, angles and colours. */

#include "fixture.h"

static void doubles_keep_their_precision(void) {
    double value[2] = {1e15, 0.1};
    tween_to(manager, MEMORY(TWEEN_TYPE_F64, 2, value), DOUBLES(1e15 + 1, 0.7), 3, 0);
    step(1.5);
    CHECK_EXACT(value[0], 1e15 + 0.5);
    step(0.5);
    CHECK_WITHIN(value[1], 0.5, 1e-14);
    step(1);
    CHECK_EXACT(value[1], 0.7);
}

static void integers_round_to_nearest_on_both_sides_of_zero(void) {
    int32_t value[2] = {0, 0};
    tween_to(manager, MEMORY(TWEEN_TYPE_I32, 2, value), (const int32_t[]){10, -10}, 1, 0);
    step(0.14);
    CHECK(value[0] == 1 && value[1] == -1);
    step(0.02);
    CHECK(value[0] == 2 && value[1] == -2);
}

static void wide_integers_are_exact_beyond_a_doubles_reach(void) {
    int64_t high = INT64_MAX - 1001, wide = INT64_MIN;
    tween_by(manager, MEMORY(TWEEN_TYPE_I64, 1, &high), &(int64_t){1000}, 1, 0);
    tween_to(manager, MEMORY(TWEEN_TYPE_I64, 1, &wide), &(int64_t){INT64_MAX}, 1, 0);
    step(0.125);
    CHECK_INT(high, INT64_MAX - 876);
    CHECK_NEAR((double)wide, 0.75 * (double)INT64_MIN);
    step(1);
    CHECK_INT(high, INT64_MAX - 1);
    CHECK_INT(wide, INT64_MAX);
}

static void integers_saturate(void) {
    int32_t narrow = 0;
    int64_t wide = -5;
    TweenId id = tween_to(manager, MEMORY(TWEEN_TYPE_I32, 1, &narrow), &(int32_t){INT32_MAX}, 1, 0);
    OK(tween_set_ease(id, TWEEN_FAMILY_BACK, TWEEN_MODE_OUT));
    tween_by(manager, MEMORY(TWEEN_TYPE_I64, 1, &wide), &(int64_t){INT64_MIN}, 0.5, 0);
    step(0.625);
    CHECK_INT(narrow, INT32_MAX);
    CHECK_INT(wide, INT64_MIN);
}

#define ROTATION(address) MEMORY(TWEEN_TYPE_QUATERNION, 4, address)

static void a_quaternion_turns_the_short_way_at_constant_speed(void) {
    float rotation[4] = {0, 0, 0, 1};
    /* 120 degrees about z, written with the sign that would take the long way. */
    const float end[4] = {0, 0, -(float)sin(PI / 3), -0.5f};
    tween_to(manager, ROTATION(rotation), end, 8, 0);
    for (int frame = 1; frame < 8; frame++) {
        step(1);
        CHECK_NEAR(atan(rotation[2] / rotation[3]) * 2, frame * 15 * PI / 180);
        CHECK_NEAR(hypot(rotation[2], rotation[3]), 1);
    }
    step(1);
    for (int i = 0; i < 4; i++) CHECK_EXACT(rotation[i], end[i]);
}

static void equal_quaternions_stay_put(void) {
    float rotation[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    tween_to(manager, ROTATION(rotation), rotation, 1, 0);
    step(0.3);
    for (int i = 0; i < 4; i++) CHECK_NEAR(rotation[i], 0.5);
}

static void by_turns_a_quaternion_in_its_local_space(void) {
    const float half = (float)sqrt(0.5);
    float rotation[4] = {half, 0, 0, half};
    tween_by(manager, ROTATION(rotation), FLOATS(0, half, 0, half), 1, 0);
    step(1);
    /* The other order of multiplication would make z negative. */
    for (int i = 0; i < 4; i++) CHECK_NEAR(rotation[i], 0.5);
}

static float angle_at_a_quarter(uint32_t type, float start, float end, uint32_t mode) {
    float angle = start;
    OK(tween_set_angle_mode(tween_to(manager, MEMORY(type, 1, &angle), &end, 1, 0), mode));
    step(0.25);
    float at_a_quarter = angle;
    step(0.75);
    CHECK_EXACT(angle, end);
    return at_a_quarter;
}

static void an_angle_turns_as_its_mode_says(void) {
    CHECK_NEAR(angle_at_a_quarter(TWEEN_TYPE_DEGREES, 10, 290, TWEEN_ANGLE_SHORTEST), 350);
    CHECK_NEAR(angle_at_a_quarter(TWEEN_TYPE_DEGREES, 175, -145, TWEEN_ANGLE_SHORTEST), -175);
    CHECK_NEAR(angle_at_a_quarter(TWEEN_TYPE_DEGREES, 50, 10, TWEEN_ANGLE_INCREASING), 130);
    CHECK_NEAR(angle_at_a_quarter(TWEEN_TYPE_DEGREES, 10, 50, TWEEN_ANGLE_DECREASING), 290);
    CHECK_NEAR(angle_at_a_quarter(TWEEN_TYPE_DEGREES, 0, 1800, TWEEN_ANGLE_UNWRAPPED), 450);
    CHECK_NEAR(angle_at_a_quarter(TWEEN_TYPE_RADIANS, 3, -3, TWEEN_ANGLE_SHORTEST), 3 + (2 * PI - 6) / 4);
}

static void a_relative_angle_spins_all_the_way(void) {
    float angle = 10;
    tween_by(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, &angle), FLOATS(720), 1, 0);
    step(0.75);
    CHECK_NEAR(angle, 550);
}

static double srgb_encode(double light) { return 1.055 * pow(light, 1 / 2.4) - 0.055; }

static float color[4];

static void mix_halfway(const float *start, const float *end, uint32_t mode) {
    TweenId id = tween_from_to(manager, MEMORY(TWEEN_TYPE_COLOR, 4, color), start, end, 1, TWEEN_FLAG_KEEP);
    OK(tween_set_color_mode(id, mode));
    step(1);
    for (int i = 0; i < 4; i++) CHECK_EXACT(color[i], end[i]);
    OK(tween_seek(id, 0.5, 0));
    OK(tween_kill(id));
}

static void colors_mix_in_the_space_asked_for_and_alpha_stays_linear(void) {
    /* For a grey, OKLab's lightness is the cube root of the light. */
    const double greys[] = {
        [TWEEN_COLOR_SRGB] = 0.5, [TWEEN_COLOR_LINEAR] = srgb_encode(0.5), [TWEEN_COLOR_OKLAB] = srgb_encode(0.125)};
    for (uint32_t space = 0; space < COUNT(greys); space++) {
        mix_halfway(FLOATS(0, 0, 0, 0), FLOATS(1, 1, 1, 1), space);
        for (int i = 0; i < 3; i++) CHECK_NEAR(color[i], greys[space]);
        CHECK_NEAR(color[3], 0.5);
    }
}

static void oklab_mixes_red_and_blue_into_its_own_purple(void) {
    /* The mean of (0.62796, 0.22486, 0.12585) and (0.45201, -0.03246, -0.31153), back in sRGB. */
    mix_halfway(FLOATS(1, 0, 0, 1), FLOATS(0, 0, 1, 1), TWEEN_COLOR_OKLAB);
    CHECK_WITHIN(color[0], 0.5504, 1e-3);
    CHECK_WITHIN(color[1], 0.3256, 1e-3);
    CHECK_WITHIN(color[2], 0.6365, 1e-3);
}

static void premultiplied_mixing_weights_each_color_by_its_alpha(void) {
    mix_halfway(FLOATS(1, 0, 0, 0.75f), FLOATS(0, 0, 1, 0.25f), TWEEN_COLOR_SRGB | TWEEN_COLOR_PREMULTIPLIED);
    CHECK_NEAR(color[0], 0.75);
    CHECK_NEAR(color[2], 0.25);
    CHECK_NEAR(color[3], 0.5);
    mix_halfway(FLOATS(1, 0, 0, 0), FLOATS(0, 0, 1, 0), TWEEN_COLOR_OKLAB | TWEEN_COLOR_PREMULTIPLIED);
    for (int i = 0; i < 4; i++) CHECK(isfinite(color[i]));
}

static void three_bytes_of_color_leave_the_fourth_alone(void) {
    uint8_t bytes[4] = {0, 0, 255, 77};
    TweenId id = tween_to(manager, MEMORY(TWEEN_TYPE_COLOR8, 3, bytes), (const uint8_t[]){255, 0, 0}, 1, 0);
    OK(tween_set_color_mode(id, TWEEN_COLOR_LINEAR));
    step(0.5);
    CHECK_INT(bytes[0], lround(255 * srgb_encode(0.5)));
    CHECK(bytes[1] == 0 && bytes[2] == bytes[0] && bytes[3] == 77);
}

static void a_target_need_not_be_aligned(void) {
    unsigned char packed[1 + sizeof(double)] = {0};
    double value;
    tween_to(manager, MEMORY(TWEEN_TYPE_F64, 1, packed + 1), DOUBLES(8), 1, 0);
    step(0.25);
    memcpy(&value, packed + 1, sizeof value);
    CHECK_EXACT(value, 2);
}

static void modes_and_counts_must_suit_the_type(void) {
    TweenId plain = to(color, 1, 1);
    REFUSED(tween_set_angle_mode(plain, TWEEN_ANGLE_INCREASING), TWEEN_ERROR_UNSUPPORTED, "angle");
    REFUSED(tween_set_color_mode(plain, TWEEN_COLOR_OKLAB), TWEEN_ERROR_UNSUPPORTED, "colour");
    REFUSED_ZERO(tween_to(manager, MEMORY(TWEEN_TYPE_QUATERNION, 3, color), color, 1, 0), TWEEN_ERROR_RANGE, "3");
    REFUSED_ZERO(tween_to(manager, MEMORY(TWEEN_TYPE_COLOR, 2, color), color, 1, 0), TWEEN_ERROR_RANGE, "2");
}

int main(void) {
    RUN(doubles_keep_their_precision);
    RUN(integers_round_to_nearest_on_both_sides_of_zero);
    RUN(wide_integers_are_exact_beyond_a_doubles_reach);
    RUN(integers_saturate);
    RUN(a_quaternion_turns_the_short_way_at_constant_speed);
    RUN(equal_quaternions_stay_put);
    RUN(by_turns_a_quaternion_in_its_local_space);
    RUN(an_angle_turns_as_its_mode_says);
    RUN(a_relative_angle_spins_all_the_way);
    RUN(colors_mix_in_the_space_asked_for_and_alpha_stays_linear);
    RUN(oklab_mixes_red_and_blue_into_its_own_purple);
    RUN(premultiplied_mixing_weights_each_color_by_its_alpha);
    RUN(three_bytes_of_color_leave_the_fourth_alone);
    RUN(a_target_need_not_be_aligned);
    RUN(modes_and_counts_must_suit_the_type);
    return checks_failed();
}
