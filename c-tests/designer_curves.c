/* Curves as designers hand them over: CSS easing (CSS Easing Functions Level 2), keyframes, and names. */

#include "fixture.h"

static double evaluate(const TweenCurve *curve, double progress) {
    double value = NAN;
    OK(tween_curve_evaluate(curve, progress, &value));
    return value;
}

static double parsed(const char *text, double progress) {
    return evaluate(CURVE(.kind = TWEEN_CURVE_TEXT, .text = text), progress);
}

/* One coordinate of a cubic Bezier curve from 0 to 1. Walking its parameter needs no solver. */
static double bezier(double first, double second, double s) {
    return 3 * (1 - s) * (1 - s) * s * first + 3 * (1 - s) * s * s * second + s * s * s;
}

static void check_bezier(const char *text, double x1, double y1, double x2, double y2) {
    TweenCurve *curve = CURVE(.kind = TWEEN_CURVE_BEZIER, .parameters = {x1, y1, x2, y2});
    for (double s = 1.0 / 32; s < 1; s += 1.0 / 16) {
        CHECK_NEAR(evaluate(curve, bezier(x1, x2, s)), bezier(y1, y2, s));
        CHECK_NEAR(parsed(text, bezier(x1, x2, s)), bezier(y1, y2, s));
    }
    CHECK_EXACT(parsed(text, 0), 0);
    CHECK_EXACT(parsed(text, 1), 1);
}

static void css_keywords_are_their_bezier_curves(void) {
    check_bezier("ease", 0.25, 0.1, 0.25, 1);
    check_bezier("ease-in", 0.42, 0, 1, 1);
    check_bezier("ease-out", 0, 0, 0.58, 1);
    check_bezier("ease-in-out", 0.42, 0, 0.58, 1);
    CHECK_NEAR(parsed("linear", 0.3), 0.3);
}

static void cubic_bezier_may_overshoot_and_stand_upright(void) {
    check_bezier("cubic-bezier(0.68, -0.6, 0.32, 1.6)", 0.68, -0.6, 0.32, 1.6);
    check_bezier(" Cubic-Bezier( .2,0 , 0,1 ) ", 0.2, 0, 0, 1);
    check_bezier("cubic-bezier(0, 1, 1, 0)", 0, 1, 1, 0);
    check_bezier("cubic-bezier(9e-1, 0, +0.1, 1)", 0.9, 0, 0.1, 1);
}

static void steps_jump_at_the_ends_that_they_name(void) {
    const double inputs[] = {0, 0.24, 0.25, 0.6, 0.99, 1};
    const struct {
        const char *text;
        uint32_t jump;
        double outputs[6];
    } cases[] = {
        {"steps(4)", TWEEN_JUMP_END, {0, 0, 0.25, 0.5, 0.75, 1}},
        {"steps(4, end)", TWEEN_JUMP_END, {0, 0, 0.25, 0.5, 0.75, 1}},
        {"steps(4, jump-end)", TWEEN_JUMP_END, {0, 0, 0.25, 0.5, 0.75, 1}},
        {"steps(4, start)", TWEEN_JUMP_START, {0.25, 0.25, 0.5, 0.75, 1, 1}},
        {"steps(4, jump-start)", TWEEN_JUMP_START, {0.25, 0.25, 0.5, 0.75, 1, 1}},
        {"steps(4, jump-none)", TWEEN_JUMP_NONE, {0, 0, 1.0 / 3, 2.0 / 3, 1, 1}},
        {"steps(4, jump-both)", TWEEN_JUMP_BOTH, {0.2, 0.2, 0.4, 0.6, 0.8, 1}},
    };
    for (uint32_t row = 0; row < COUNT(cases); row++) {
        TweenCurve *curve = CURVE(.kind = TWEEN_CURVE_STEPS, .count = 4, .mode = cases[row].jump);
        for (uint32_t i = 0; i < COUNT(inputs); i++) {
            CHECK_NEAR(parsed(cases[row].text, inputs[i]), cases[row].outputs[i]);
            CHECK_NEAR(evaluate(curve, inputs[i]), cases[row].outputs[i]);
        }
    }
    CHECK_EXACT(parsed("step-start", 0), 1);
    CHECK_EXACT(parsed("step-end", 0.99), 0);
    CHECK_EXACT(parsed("step-end", 1), 1);
}

static void linear_spreads_the_stops_that_have_no_input(void) {
    CHECK_NEAR(parsed("linear(0, 0.25, 1)", 0.25), 0.125);
    CHECK_NEAR(parsed("linear(0, 0.25, 1)", 0.75), 0.625);
    CHECK_NEAR(parsed("linear(0, 0.25 75%, 1)", 0.75), 0.25);
    CHECK_NEAR(parsed("linear(0, 0.25 75%, 1)", 0.875), 0.625);
    CHECK_NEAR(parsed("linear(0, 75% 0.25, 1)", 0.875), 0.625);
    CHECK_NEAR(parsed("linear(0, 0.1 40%, 0.5, 0.6, 1)", 0.6), 0.5);
}

static void linear_holds_between_two_inputs_and_jumps_at_equal_ones(void) {
    CHECK_NEAR(parsed("linear(0, 0.25 25% 75%, 1)", 0.5), 0.25);
    CHECK_NEAR(parsed("linear(0, 0.2 50%, 0.8 50%, 1)", 0.25), 0.1);
    CHECK_NEAR(parsed("linear(0, 0.2 50%, 0.8 50%, 1)", 0.5), 0.8);
    /* An input below an earlier one is raised to it. */
    CHECK_NEAR(parsed("linear(0, 0.2 50%, 0.8 10%, 1)", 0.75), 0.9);
}

static void linear_extends_its_outer_segments(void) {
    CHECK_NEAR(parsed("linear(0.3 20%, 0.7 60%)", 0.1), 0.2);
    CHECK_NEAR(parsed("linear(0.3 20%, 0.7 60%)", 0.8), 0.9);
    CHECK_NEAR(parsed("linear(0 -100%, 1 300%)", 0.5), 0.375);
}

static void names_are_read_as_people_type_them(void) {
    const struct {
        const char *text;
        uint32_t family, mode;
    } names[] = {
        {"easeOutBack", TWEEN_FAMILY_BACK, TWEEN_MODE_OUT},
        {"back.out", TWEEN_FAMILY_BACK, TWEEN_MODE_OUT},
        {"OutBack", TWEEN_FAMILY_BACK, TWEEN_MODE_OUT},
        {"sine in out", TWEEN_FAMILY_SINE, TWEEN_MODE_IN_OUT},
        {"easeInOutQuint", TWEEN_FAMILY_QUINT, TWEEN_MODE_IN_OUT},
        {"expo.inOut", TWEEN_FAMILY_EXPO, TWEEN_MODE_IN_OUT},
        {"OutInBounce", TWEEN_FAMILY_BOUNCE, TWEEN_MODE_OUT_IN},
        {"  INCIRC ", TWEEN_FAMILY_CIRC, TWEEN_MODE_IN},
    };
    for (uint32_t i = 0; i < COUNT(names); i++)
        CHECK_NEAR(parsed(names[i].text, 0.3), tween_ease_evaluate(names[i].family, names[i].mode, 0.3f));
    CHECK_NEAR(parsed("back.out(2)", 0.5), 1 - 0.25 * (3 * 0.5 - 2));
}

static void text_outside_the_grammar_is_refused_and_quoted(void) {
    const char *const texts[] = {"",
                                 "wobble",
                                 "cubic-bezier(0, 0, 1)",
                                 "cubic-bezier(0, 0, 1, 1",
                                 "steps(2.5)",
                                 "steps(2, up)",
                                 "linear()",
                                 "linear(0, 1 10% 20% 30%)",
                                 "ease-in extra",
                                 "back.sideways"};
    float x = 0;
    TweenId id = to(&x, 1, 1);
    for (uint32_t i = 0; i < COUNT(texts); i++)
        REFUSED(tween_set_ease_text(id, texts[i]), TWEEN_ERROR_SYNTAX, texts[i]);
    step(0.25);
    CHECK_NEAR(x, 0.25);
}

static void numbers_that_css_forbids_are_refused(void) {
    float x = 0;
    TweenId id = to(&x, 1, 1);
    REFUSED(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_BEZIER, .parameters = {1.5, 0, 1, 1})), TWEEN_ERROR_RANGE,
            "1.5");
    REFUSED(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_STEPS, .count = 0)), TWEEN_ERROR_RANGE, "steps");
    REFUSED(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_STEPS, .count = 1, .mode = TWEEN_JUMP_NONE)),
            TWEEN_ERROR_RANGE, "steps");
    REFUSED(tween_set_ease_text(id, "cubic-bezier(1.5, 0, 1, 1)"), TWEEN_ERROR_RANGE, "1.5");
    REFUSED(tween_set_ease_text(id, "steps(1, jump-none)"), TWEEN_ERROR_RANGE, "steps");
}

static void a_parsed_ease_drives_a_tween(void) {
    float x = 0;
    OK(tween_set_ease_text(to(&x, 100, 2), "linear(0, .8 25%, 1)"));
    step(0.25);
    CHECK_NEAR(x, 40);
    step(1);
    CHECK_NEAR(x, 90);
}

#define KEYS(keys_) CURVE(.kind = TWEEN_CURVE_KEYS, .keys = keys_, .count = COUNT(keys_))

static void keys_are_joined_by_hermite_segments_and_flat_outside(void) {
    const TweenKey keys[] = {{.time = 0.25f, .value = 1, .out_tangent = 4},
                             {.time = 0.75f, .value = 2, .in_tangent = -2}};
    /* Halfway, a Hermite segment is the mean of its ends plus an eighth of its width times the slopes' difference. */
    CHECK_NEAR(evaluate(KEYS(keys), 0.5), 1.5 + 0.5 * (4 - -2) / 8);
    CHECK_EXACT(evaluate(KEYS(keys), 0.1), 1);
    CHECK_EXACT(evaluate(KEYS(keys), 0.9), 2);
}

static void weighted_keys_are_bezier_handles(void) {
    const TweenKey keys[] = {{.out_tangent = 0.4f, .out_weight = 0.25f}, {.time = 1, .value = 1, .in_weight = 0.75f}};
    for (double s = 0.125; s < 1; s += 0.125)
        CHECK_NEAR(evaluate(KEYS(keys), bezier(0.25, 0.25, s)), bezier(0.1, 1, s));
}

static void an_infinite_tangent_holds_the_earlier_value(void) {
    const TweenKey keys[] = {{.value = 0.25f, .out_tangent = INFINITY}, {.time = 0.5f, .value = 1}};
    CHECK_EXACT(evaluate(KEYS(keys), 0.49), 0.25);
    CHECK_EXACT(evaluate(KEYS(keys), 0.5), 1);
}

static void keys_are_copied(void) {
    float x = 0;
    TweenKey keys[] = {{.time = 0}, {.time = 1, .value = 1}};
    OK(tween_set_curve(to(&x, 32, 1), KEYS(keys)));
    memset(keys, 0xff, sizeof keys);
    step(0.25);
    CHECK_NEAR(x, 5);
}

static void bad_keys_are_refused(void) {
    float x = 0;
    TweenId id = to(&x, 1, 1);
    const TweenKey unordered[] = {{.time = 0.5f}, {.time = 0.25f}}, undefined[] = {{.value = NAN}};
    const TweenKey heavy[] = {{.out_weight = 2}, {.time = 1}};
    REFUSED(tween_set_curve(id, KEYS(unordered)), TWEEN_ERROR_RANGE, "time");
    REFUSED(tween_set_curve(id, KEYS(undefined)), TWEEN_ERROR_NOT_FINITE, "value");
    REFUSED(tween_set_curve(id, KEYS(heavy)), TWEEN_ERROR_RANGE, "weight");
    REFUSED(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_KEYS, .keys = heavy)), TWEEN_ERROR_RANGE, "key");
    REFUSED(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_KEYS, .count = 2)), TWEEN_ERROR_NULL, "keys");
}

static void gsaps_names_without_a_mode_mean_out(void) {
    const char *const pairs[][2] = {{"power2", "cubic.out"},
                                    {"Power4", "quint.out"},
                                    {"back(1.7)", "back.out(1.7)"},
                                    {"elastic(1, 0.5)", "elastic.out(1, 0.5)"}};
    for (uint32_t i = 0; i < COUNT(pairs); i++) {
        double values[2];
        for (int side = 0; side < 2; side++)
            OK(tween_curve_evaluate(CURVE(.kind = TWEEN_CURVE_TEXT, .text = pairs[i][side]), 0.3, &values[side]));
        CHECK_EXACT(values[0], values[1]);
    }
}

int main(void) {
    RUN(gsaps_names_without_a_mode_mean_out);
    RUN(css_keywords_are_their_bezier_curves);
    RUN(cubic_bezier_may_overshoot_and_stand_upright);
    RUN(steps_jump_at_the_ends_that_they_name);
    RUN(linear_spreads_the_stops_that_have_no_input);
    RUN(linear_holds_between_two_inputs_and_jumps_at_equal_ones);
    RUN(linear_extends_its_outer_segments);
    RUN(names_are_read_as_people_type_them);
    RUN(text_outside_the_grammar_is_refused_and_quoted);
    RUN(numbers_that_css_forbids_are_refused);
    RUN(a_parsed_ease_drives_a_tween);
    RUN(keys_are_joined_by_hermite_segments_and_flat_outside);
    RUN(weighted_keys_are_bezier_handles);
    RUN(an_infinite_tangent_holds_the_earlier_value);
    RUN(keys_are_copied);
    RUN(bad_keys_are_refused);
    return checks_failed();
}
