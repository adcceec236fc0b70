/* Audio and physics threads often flush subnormal numbers to zero. */

#include "../fixture.h"
#include "../platforms/large_scene.h"

#ifdef __aarch64__
enum { FLUSH = 1 << 24 };

static uint64_t get_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
#include <xmmintrin.h>

/* Flush results, and read subnormal inputs as zero. */
enum { FLUSH = 0x8040, EXCEPTIONS_SEEN = 0x3f };

static uint64_t get_mode(void) { return _mm_getcsr() & ~(unsigned)EXCEPTIONS_SEEN; }
static void set_mode(uint64_t mode) { _mm_setcsr((unsigned)mode); }
#endif

/* The library sees zero where the host's bits say otherwise, which must not end in a division by it. */
static void subnormal_times_and_values_still_arrive(void) {
    float x[4] = {0, 1e-42f, 0, 0};
    TweenId ids[] = {to(&x[0], 8, 1e-310), to(&x[1], 3e-42f, 1), to(&x[2], 2e-38f, 1), to(&x[3], 8, 1)};
    OK(tween_set_repeat(ids[0], 2, 1e-310, TWEEN_REPEAT_YOYO));
    OK(tween_add_waypoints(ids[1], FLOATS(2e-42f, -1e-42f), 2));
    OK(tween_set_path(ids[1], TWEEN_PATH_EVEN_SPEED));
    OK(tween_set_spring(ids[2], 0.2, 0.5));
    OK(tween_set_delay(ids[3], 1e-310));
    for (int frame = 0; frame < 200; frame++) {
        step(frame % 2 ? 0.05 : 1e-310);
        for (uint32_t i = 0; i < COUNT(x); i++) CHECK(isfinite(x[i]));
    }
    CHECK(x[0] == 8 && x[1] == 0 && x[2] == 2e-38f && x[3] == 8);
    CHECK_INT(stats().animations, 0);
}

int main(void) {
    uint64_t plain = play_large_scene(0), mode = get_mode() | FLUSH;
    set_mode(mode);
    volatile float tiny = 2e-38f;
    CHECK(tiny / 4 == 0);
    CHECK(play_large_scene(0) == plain);
    if (stage.failure) FAIL("the scene failed at %s", stage.failure);
    RUN(subnormal_times_and_values_still_arrive);
    CHECK(get_mode() == mode);
    return checks_failed();
}
