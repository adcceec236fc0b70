/* Two overlapping shakes ride on a dolly. */

#include "../fixture.h"

static float camera[3], dolly_alone[3];

/* Returns the first shake. */
static TweenId start_shot(void) {
    TweenId shakes[2];
    memset(camera, 0, sizeof camera);
    memset(dolly_alone, 0, sizeof dolly_alone);
    tween_to_floats(manager, camera, 3, FLOATS(10, 0, 0), 2);
    tween_to_floats(manager, dolly_alone, 3, FLOATS(10, 0, 0), 2);
    for (int i = 0; i < 2; i++) {
        shakes[i] = tween_shake(manager, MEMORY(TWEEN_TYPE_F32, 3, camera), FLOATS(0.3f, 0.3f, 0.1f), 0.4, 25, i, 0);
        OK(tween_set_delay(shakes[i], i ? 0.6 : 0.5));
    }
    return shakes[0];
}

static int is_steady(void) { return memcmp(camera, dolly_alone, sizeof camera) == 0; }

/* Records the camera six times a second, which is when frames of 30 and 144 Hz coincide. */
static void film(int hz, float samples[12][3]) {
    start_shot();
    for (int frame = 1; frame <= 2 * hz; frame++) {
        step(1.0 / hz);
        CHECK_INT(is_steady(), 2 * frame <= hz || frame >= hz);
        if (frame % (hz / 6) == 0) memcpy(samples[frame / (hz / 6) - 1], camera, sizeof camera);
    }
    CHECK_EXACT(camera[0], 10);
}

static void the_shakes_leave_the_dolly_bit_for_bit_at_any_frame_rate(void) {
    float at_30[12][3], at_144[12][3];
    film(30, at_30);
    film(144, at_144);
    for (int sample = 0; sample < 12; sample++)
        for (int axis = 0; axis < 3; axis++) CHECK_NEAR(at_30[sample][axis], at_144[sample][axis]);
}

static void a_killed_shake_leaves_nothing_behind(void) {
    TweenId shake = start_shot();
    step(0.55);
    CHECK(!is_steady());
    OK(tween_kill(shake));
    CHECK(is_steady());
    step(0.02);
    CHECK(is_steady());
}

int main(void) {
    RUN(the_shakes_leave_the_dolly_bit_for_bit_at_any_frame_rate);
    RUN(a_killed_shake_leaves_nothing_behind);
    return checks_failed();
}
