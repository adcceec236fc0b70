/* The easing families against their formulas in double precision, the blend set, and host functions as eases. */

#include "fixture.h"

enum { FAMILIES = TWEEN_FAMILY_SPRING + 1, MODES = TWEEN_MODE_OUT_IN + 1, SAMPLES = 512 };

static const double CURVE_ERROR = 2e-6;

typedef struct {
    double overshoot, amplitude, period;
} Shape;

static double bounce_out(double t) {
    if (t < 1 / 2.75) return 7.5625 * t * t;
    if (t < 2 / 2.75) return 7.5625 * pow(t - 1.5 / 2.75, 2) + 0.75;
    if (t < 2.5 / 2.75) return 7.5625 * pow(t - 2.25 / 2.75, 2) + 0.9375;
    return 7.5625 * pow(t - 2.625 / 2.75, 2) + 0.984375;
}

static double spring_out(double t) {
    return (sin(PI * t * (0.2 + 2.5 * pow(t, 3))) * pow(1 - t, 2.2) + t) * (1 + 1.2 * (1 - t));
}

/* Elastic's Out is not the mirror of its In once the amplitude passes 1: its phase has the other sign. */
static double elastic_in(double t, Shape shape, double phase_sign) {
    double amplitude = fmax(shape.amplitude, 1);
    return amplitude * pow(2, 10 * (t - 1)) * sin(asin(1 / amplitude) - phase_sign * (t - 1) * 2 * PI / shape.period);
}

static double ease_in(uint32_t family, double t, Shape shape, double phase_sign) {
    if (t <= 0 || t >= 1) return t;
    switch (family) {
    case TWEEN_FAMILY_LINEAR:
        return t;
    case TWEEN_FAMILY_SINE:
        return 1 - cos(t * PI / 2);
    case TWEEN_FAMILY_EXPO:
        return pow(2, 10 * (t - 1));
    case TWEEN_FAMILY_CIRC:
        return 1 - sqrt(1 - t * t);
    case TWEEN_FAMILY_BACK:
        return t * t * ((shape.overshoot + 1) * t - shape.overshoot);
    case TWEEN_FAMILY_ELASTIC:
        return elastic_in(t, shape, phase_sign);
    case TWEEN_FAMILY_BOUNCE:
        return 1 - bounce_out(1 - t);
    case TWEEN_FAMILY_SPRING:
        return 1 - spring_out(1 - t);
    default:
        /* Quad to Quint are numbered by their powers. */
        return pow(t, family);
    }
}

static double reference(uint32_t family, uint32_t mode, double t, Shape shape) {
    if (mode == TWEEN_MODE_IN) return ease_in(family, t, shape, 1);
    if (mode == TWEEN_MODE_OUT) return 1 - ease_in(family, 1 - t, shape, -1);
    uint32_t first = TWEEN_MODE_OUT, second = TWEEN_MODE_IN;
    if (mode == TWEEN_MODE_IN_OUT) {
        first = TWEEN_MODE_IN, second = TWEEN_MODE_OUT;
        shape.overshoot *= 1.525;
    }
    return t < 0.5 ? reference(family, first, 2 * t, shape) / 2 : (1 + reference(family, second, 2 * t - 1, shape)) / 2;
}

static Shape default_shape(uint32_t mode) { return (Shape){1.70158, 1, mode == TWEEN_MODE_IN_OUT ? 0.45 : 0.3}; }

static double evaluate(const TweenCurve *curve, double progress) {
    double value = NAN;
    OK(tween_curve_evaluate(curve, progress, &value));
    return value;
}

static void every_ease_follows_its_formula(void) {
    for (uint32_t family = 0; family < FAMILIES; family++) {
        for (uint32_t mode = 0; mode < MODES; mode++) {
            double worst = 0;
            for (int sample = 0; sample <= SAMPLES; sample++) {
                float t = (float)sample / SAMPLES;
                double error = tween_ease_evaluate(family, mode, t) - reference(family, mode, t, default_shape(mode));
                if (!(fabs(error) <= worst)) worst = fabs(error);
            }
            if (!(worst <= CURVE_ERROR)) FAIL("family %u in mode %u is off by %g", family, mode, worst);
        }
    }
}

static void every_ease_is_exact_at_its_ends_and_clamped_beyond(void) {
    for (uint32_t family = 0; family < FAMILIES; family++) {
        for (uint32_t mode = 0; mode < MODES; mode++) {
            CHECK_EXACT(tween_ease_evaluate(family, mode, 0), 0);
            CHECK_EXACT(tween_ease_evaluate(family, mode, 1), 1);
            CHECK_EXACT(tween_ease_evaluate(family, mode, -3), 0);
            CHECK_EXACT(tween_ease_evaluate(family, mode, 3), 1);
        }
    }
}

/* Enough tweens of each ease to fill vectors and leave a remainder, every other one inside a timeline. */
static void check_batch_against_scalar(uint32_t manager_flags) {
    enum { COPIES = 19, FRAMES = 32 };
    static float values[FAMILIES * MODES][COPIES];
    memset(values, 0, sizeof values);
    use_manager((TweenManagerOptions){.flags = manager_flags});
    for (uint32_t ease = 0; ease < COUNT(values); ease++) {
        for (int copy = 0; copy < COPIES; copy++) {
            TweenId id = to(&values[ease][copy], 1, 1);
            OK(tween_set_ease(id, ease / MODES, ease % MODES));
            if (copy % 2) SEQUENCE(id);
        }
    }
    for (int frame = 1; frame <= FRAMES; frame++) {
        step(1.0 / FRAMES);
        for (uint32_t ease = 0; ease < COUNT(values); ease++) {
            float expected = tween_ease_evaluate(ease / MODES, ease % MODES, (float)frame / FRAMES);
            for (int copy = 0; copy < COPIES; copy++) CHECK_EXACT(values[ease][copy], expected);
        }
    }
}

static void batches_give_the_scalar_bits_at_any_vector_width(void) {
    check_batch_against_scalar(0);
    check_batch_against_scalar(TWEEN_MANAGER_BASELINE_SIMD);
}

static void back_and_elastic_take_parameters(void) {
    for (uint32_t mode = 0; mode < MODES; mode++) {
        TweenCurve *back = CURVE(.family = TWEEN_FAMILY_BACK, .mode = mode, .count = 1, .parameters = {3});
        TweenCurve *wide = CURVE(.family = TWEEN_FAMILY_ELASTIC, .mode = mode, .count = 2, .parameters = {1.5, 0.4});
        TweenCurve *weak = CURVE(.family = TWEEN_FAMILY_ELASTIC, .mode = mode, .count = 2, .parameters = {0.2, 0.4});
        for (double t = 1.0 / 32; t < 1; t += 1.0 / 16) {
            CHECK_WITHIN(evaluate(back, t), reference(back->family, mode, t, (Shape){3, 0, 0}), CURVE_ERROR);
            CHECK_WITHIN(evaluate(wide, t), reference(wide->family, mode, t, (Shape){0, 1.5, 0.4}), CURVE_ERROR);
            CHECK_WITHIN(evaluate(weak, t), reference(weak->family, mode, t, (Shape){0, 1, 0.4}), CURVE_ERROR);
        }
    }
}

static void parameters_belong_to_the_one_tween(void) {
    float tuned = 0, plain = 0;
    OK(tween_set_curve(to(&tuned, 1, 1), CURVE(.family = TWEEN_FAMILY_BACK, .count = 1, .parameters = {5})));
    OK(tween_set_ease(to(&plain, 1, 1), TWEEN_FAMILY_BACK, TWEEN_MODE_IN));
    step(0.5);
    CHECK_NEAR(tuned, 0.25 * (6 * 0.5 - 5));
    CHECK_NEAR(plain, 0.25 * (2.70158 * 0.5 - 1.70158));
}

static void an_ease_can_change_in_flight(void) {
    float x = 0;
    TweenId id = to(&x, 1, 1);
    step(0.25);
    OK(tween_set_ease(id, TWEEN_FAMILY_CUBIC, TWEEN_MODE_IN));
    step(0.25);
    CHECK_NEAR(x, 0.125);
}

static void the_default_ease_is_quad_in_out_until_it_is_set(void) {
    float before = 0, after = 0;
    TweenManager plain = tween_manager_create(NULL);
    tween_to_floats(plain, &before, 1, FLOATS(1), 1);
    OK(tween_manager_set_default_ease(plain, TWEEN_FAMILY_CUBIC, TWEEN_MODE_OUT));
    tween_to_floats(plain, &after, 1, FLOATS(1), 1);
    OK(tween_manager_update(plain, 0.25));
    CHECK_NEAR(before, 0.125);
    CHECK_NEAR(after, 1 - pow(0.75, 3));
    OK(tween_manager_destroy(plain));
}

static void check_blend(const TweenCurve *curve) {
    CHECK_EXACT(evaluate(curve, 0), 0);
    CHECK_EXACT(evaluate(curve, 1), 1);
    /* Rounding shows between neighbouring floats, most of all where a curve is flat or its halves meet. */
    const float starts[] = {0, 0.1f, 0.3f, 0.49999f, 0.7f, 0.9f, 0.999f, 0.99997f};
    double previous = 0;
    for (uint32_t run = 0; run < COUNT(starts); run++) {
        float t = starts[run];
        for (int sample = 0; sample < SAMPLES; sample++, t = nextafterf(t, 1)) {
            double value = evaluate(curve, t);
            if (!(value >= previous && value <= 1)) {
                FAIL("family %u in mode %u goes from %.9g to %.9g at %.9g", curve->family, curve->mode, previous, value,
                     t);
                return;
            }
            previous = value;
        }
    }
}

static void blends_never_decrease_and_stay_inside_the_unit_interval(void) {
    for (uint32_t family = TWEEN_FAMILY_LINEAR; family <= TWEEN_FAMILY_CIRC; family++) {
        for (uint32_t mode = TWEEN_MODE_IN; mode <= TWEEN_MODE_IN_OUT; mode++) {
            TweenCurve *blend = CURVE(.kind = TWEEN_CURVE_BLEND, .family = family, .mode = mode);
            check_blend(blend);
            CHECK_WITHIN(evaluate(blend, 0.3), reference(family, mode, 0.3, default_shape(mode)), CURVE_ERROR);
        }
    }
    check_blend(CURVE(.kind = TWEEN_CURVE_SMOOTH_STEP));
    CHECK_NEAR(evaluate(CURVE(.kind = TWEEN_CURVE_SMOOTH_STEP), 0.25), 0.15625);
}

static double power(double progress, void *exponent) { return pow(progress, *(double *)exponent); }

static void a_host_function_can_be_an_ease(void) {
    float x = 0;
    double exponent = 0.5;
    TweenCurve *root = CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = power, .user = &exponent);
    CHECK_NEAR(evaluate(root, 0.09), 0.3);
    TweenId id = to(&x, 10, 1);
    OK(tween_set_curve(id, root));
    SEQUENCE(id);
    step(0.25);
    CHECK_NEAR(x, 5);
    step(1);
    CHECK_EXACT(x, 10);
}

static void a_host_ease_that_is_not_finite_counts_as_linear(void) {
    float x = 0;
    double exponent = NAN;
    OK(tween_set_curve(to(&x, 10, 1), CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = power, .user = &exponent)));
    step(0.25);
    CHECK_NEAR(x, 2.5);
}

int main(void) {
    RUN(every_ease_follows_its_formula);
    RUN(every_ease_is_exact_at_its_ends_and_clamped_beyond);
    RUN(batches_give_the_scalar_bits_at_any_vector_width);
    RUN(back_and_elastic_take_parameters);
    RUN(parameters_belong_to_the_one_tween);
    RUN(an_ease_can_change_in_flight);
    RUN(the_default_ease_is_quad_in_out_until_it_is_set);
    RUN(blends_never_decrease_and_stay_inside_the_unit_interval);
    RUN(a_host_function_can_be_an_ease);
    RUN(a_host_ease_that_is_not_finite_counts_as_linear);
    return checks_failed();
}
