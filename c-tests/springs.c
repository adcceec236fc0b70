/* Physical springs, against a numerical integration of their equation. */

#include "fixture.h"

/* A spring is cut off, smoothly, when a ten-thousandth of its motion is left. */
static const double SPRING_ERROR = 3e-4;

typedef struct {
    double stiffness, damping, position, velocity;
} Mass;

/* The midpoint method, in steps small enough for its error not to matter. */
static void integrate(Mass *mass, double goal, double time) {
    const double h = time / 256;
    for (int i = 0; i < 256; i++) {
        double force = mass->stiffness * (goal - mass->position) - mass->damping * mass->velocity;
        double position = mass->position + mass->velocity * h / 2, rate = mass->velocity + force * h / 2;
        mass->position += rate * h;
        mass->velocity += (mass->stiffness * (goal - position) - mass->damping * rate) * h;
    }
}

static void check_follows(TweenId id, const float *x, Mass *mass, double goal, int frames) {
    for (int frame = 0; frame < frames && tween_is_running(id); frame++) {
        step(1.0 / 32);
        integrate(mass, goal, 1.0 / 32);
        CHECK_WITHIN(*x, mass->position, SPRING_ERROR);
    }
}

static TweenId spring(float *x, float goal, double stiffness, double damping, uint32_t flags) {
    TweenId id = tween_to(manager, FLOAT(x), &goal, 0, flags);
    OK(tween_set_spring_physics(id, stiffness, damping));
    return id;
}

static void springs_obey_their_equation_and_end_on_the_goal(void) {
    const double dampings[] = {2, 10, 19.999999, 20, 20.000001, 60};
    for (uint32_t i = 0; i < COUNT(dampings); i++) {
        float x = 0;
        Mass mass = {100, dampings[i], 0, 0};
        TweenId id = spring(&x, 0.7f, mass.stiffness, mass.damping, 0);
        check_follows(id, &x, &mass, 0.7f, 1000);
        CHECK(x == 0.7f && !tween_is_running(id));
    }
}

static void duration_and_bounce_are_the_period_and_the_missing_damping(void) {
    const double frequency = 2 * PI / 0.5, bounces[] = {0.4, 0, -0.5}, damping_ratios[] = {0.6, 1, 2};
    for (uint32_t i = 0; i < COUNT(bounces); i++) {
        float x = 0;
        Mass mass = {frequency * frequency, 2 * frequency * damping_ratios[i], 0, 0};
        TweenId id = to(&x, 1, 99);
        OK(tween_set_spring(id, 0.5, bounces[i]));
        check_follows(id, &x, &mass, 1, 100);
        CHECK_EXACT(x, 1);
    }
}

static void the_frame_rate_does_not_matter(void) {
    float x[3] = {0};
    const int rates[] = {1, 30, 1000};
    for (int i = 0; i < 3; i++) {
        TweenId id = spring(&x[i], 1, 100, 2, 0);
        for (int frame = 0; frame < rates[i]; frame++) step(1.0 / rates[i]);
        OK(tween_kill(id));
        CHECK_WITHIN(x[i], x[0], 1e-6);
    }
}

static void a_retargeted_spring_keeps_its_velocity(void) {
    float x = 0;
    Mass mass = {100, 8, 0, 0};
    TweenId id = spring(&x, 1, mass.stiffness, mass.damping, 0);
    check_follows(id, &x, &mass, 1, 4);
    double before = velocity(id);
    CHECK_WITHIN(before, mass.velocity, 1e-2);
    OK(tween_retarget(id, FLOATS(-0.5f)));
    CHECK_WITHIN(velocity(id), before, 1e-2);
    check_follows(id, &x, &mass, -0.5, 1000);
    CHECK_EXACT(x, -0.5);
}

static void a_spring_retargeted_every_frame_follows_for_as_long_as_it_is_led(void) {
    float x = 0;
    Mass mass = {400, 40, 0, 0};
    TweenId id = spring(&x, 0, mass.stiffness, mass.damping, 0);
    for (int frame = 0; frame < 300; frame++) {
        float goal = (float)sin(frame * 0.1);
        OK(tween_retarget(id, &goal));
        check_follows(id, &x, &mass, goal, 1);
    }
}

static void a_replacing_spring_takes_over_the_velocity(void) {
    float x = 0;
    Mass mass = {100, 8, 0, 0};
    check_follows(spring(&x, 1, mass.stiffness, mass.damping, 0), &x, &mass, 1, 4);
    mass.stiffness = 60, mass.damping = 5;
    check_follows(spring(&x, 0, mass.stiffness, mass.damping, TWEEN_FLAG_REPLACE), &x, &mass, 0, 1000);
    CHECK_EXACT(x, 0);
}

static void a_spring_has_a_length_in_a_timeline_and_can_be_sought(void) {
    float x = 0, y = 0;
    Mass mass = {100, 8, 0, 0};
    TweenId id = spring(&x, 1, mass.stiffness, mass.damping, 0), timeline = SEQUENCE(id, to(&y, 8, 1));
    OK(tween_seek(timeline, info(id).duration + 0.25, 0));
    CHECK_EXACT(x, 1);
    CHECK_NEAR(y, 2);
    OK(tween_seek(timeline, 0.25, 0));
    integrate(&mass, 1, 0.25);
    CHECK_WITHIN(x, mass.position, SPRING_ERROR);
}

static void springs_that_would_never_settle_are_refused(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    REFUSED(tween_set_spring(id, 0, 0), TWEEN_ERROR_RANGE, "duration");
    REFUSED(tween_set_spring(id, 1, 1), TWEEN_ERROR_RANGE, "bounce");
    REFUSED(tween_set_spring_physics(id, -1, 1), TWEEN_ERROR_RANGE, "stiffness");
    REFUSED(tween_set_spring_physics(id, 1, 0), TWEEN_ERROR_RANGE, "damping");
    REFUSED(tween_set_spring_physics(id, 1e-9, 1e9), TWEEN_ERROR_RANGE, "settle");
    step(0.25);
    CHECK_NEAR(x, 2);
}

int main(void) {
    RUN(springs_obey_their_equation_and_end_on_the_goal);
    RUN(duration_and_bounce_are_the_period_and_the_missing_damping);
    RUN(the_frame_rate_does_not_matter);
    RUN(a_retargeted_spring_keeps_its_velocity);
    RUN(a_spring_retargeted_every_frame_follows_for_as_long_as_it_is_led);
    RUN(a_replacing_spring_takes_over_the_velocity);
    RUN(a_spring_has_a_length_in_a_timeline_and_can_be_sought);
    RUN(springs_that_would_never_settle_are_refused);
    return checks_failed();
}
