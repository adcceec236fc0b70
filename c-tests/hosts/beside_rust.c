/* Linked statically with both the library and neighbour.rs, each of which holds a Rust runtime. */

#include "../fixture.h"

int32_t neighbour_digits(uint32_t dividend, uint32_t divisor);

static void ask_the_neighbour(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    note_number(neighbour_digits(5000, 2));
    note_number(neighbour_digits(5000, 0));
}

static void the_neighbour_allocates_and_catches_a_panic_inside_a_callback(void) {
    float x = 0;
    TweenId id = to(&x, 8, 1);
    OK(tween_add_callback(id, TWEEN_EVENT_BEGIN, ask_the_neighbour, NULL, NULL));
    REFUSED(tween_set_delay(id, -1), TWEEN_ERROR_RANGE, "delay");
    step(0.5);
    CHECK_EVENTS("4 -1");
    CHECK_EXACT(x, 4);
}

int main(void) {
    RUN(the_neighbour_allocates_and_catches_a_panic_inside_a_callback);
    return checks_failed();
}
