/* A button grows under the pointer, which crosses its edge 20 times a second. No handle is kept. */

#include "../fixture.h"

enum { CROSSINGS = 1000, CROSSINGS_PER_SECOND = 20 };

static TweenId cross(float *scale, int crossing) {
    return tween_to(manager, FLOAT(scale), FLOATS(crossing % 2 ? 1 : 1.1f), 0.15, TWEEN_FLAG_REPLACE);
}

static void tweens_neither_pile_up_nor_jump(void) {
    float scale = 1;
    for (int crossing = 0; crossing < CROSSINGS; crossing++) {
        cross(&scale, crossing);
        for (int frame = 0; frame < 60 / CROSSINGS_PER_SECOND; frame++) {
            float before = scale;
            step(1.0 / 60);
            CHECK_WITHIN(scale, before, 0.1 / 0.15 / 60 + 1e-6);
            CHECK(scale > 1 && stats().tweens == 1);
        }
    }
    step(0.15);
    CHECK_EXACT(scale, 1);
    CHECK_INT(stats().tweens, 0);
}

static void hover_with_springs(int hz, float scales[CROSSINGS]) {
    float scale = 1;
    double rate = 0;
    for (int crossing = 0; crossing < CROSSINGS; crossing++) {
        TweenId id = cross(&scale, crossing);
        OK(tween_set_spring(id, 0.3, 0.2));
        step(0);
        CHECK_WITHIN(velocity(id), rate, 1e-3);
        for (int frame = 0; frame < hz / CROSSINGS_PER_SECOND; frame++) step(1.0 / hz);
        rate = velocity(id), scales[crossing] = scale;
    }
    CHECK(fabs(rate) > 0.1);
    step(2);
    CHECK_EXACT(scale, 1);
}

static void springs_keep_their_velocity_at_any_frame_rate(void) {
    static float at_60[CROSSINGS], at_240[CROSSINGS];
    hover_with_springs(60, at_60);
    hover_with_springs(240, at_240);
    for (int crossing = 0; crossing < CROSSINGS; crossing++) CHECK_WITHIN(at_60[crossing], at_240[crossing], 1e-6);
}

int main(void) {
    RUN(tweens_neither_pile_up_nor_jump);
    RUN(springs_keep_their_velocity_at_any_frame_rate);
    return checks_failed();
}
