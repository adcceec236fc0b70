/* When the C heap itself runs out, a call fails and the manager plays on. It needs Linux's limit on address space. */

#include <sys/resource.h>

#include "../fixture.h"

static void a_reserve_that_does_not_fit_is_refused(void) {
    float x = 0;
    to(&x, 8, 1);
    REFUSED(tween_manager_reserve(manager, TWEEN_MAX_ANIMATIONS, 0, 0), TWEEN_ERROR_OUT_OF_MEMORY, "memory");
    step(1);
    CHECK_EXACT(x, 8);
    OK(tween_manager_trim(manager));
    OK(tween_manager_reserve(manager, 1000, 0, 0));
}

int main(void) {
    CHECK_INT(setrlimit(RLIMIT_AS, &(struct rlimit){128 << 20, 128 << 20}), 0);
    RUN(a_reserve_that_does_not_fit_is_refused);
    return checks_failed();
}
