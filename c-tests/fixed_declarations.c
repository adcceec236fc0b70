/* Declarations that outside programs were written against. If the header disagrees, this file does not compile. */

#include <stddef.h>

#include "check.h"

TweenManager tween_manager_create(const TweenManagerOptions *options);
int32_t tween_manager_destroy(uint64_t manager);
int32_t tween_manager_update(uint64_t manager, double dt);
uint64_t tween_to_floats(uint64_t manager, float *target, uint32_t count, const float *end, double duration);
int32_t tween_set_ease(uint64_t id, uint32_t family, uint32_t mode);
int32_t tween_set_delay(uint64_t id, double delay);
int32_t tween_set_repeat(uint64_t id, int32_t repeats, double gap, uint32_t style);
int32_t tween_add_callback(uint64_t id, uint32_t events, void (*callback)(const TweenEvent *, void *), void *user,
                           void (*release)(void *));
int32_t tween_kill(uint64_t id);
uint32_t tween_is_running(uint64_t id);
uint64_t tween_timeline_create(uint64_t manager);
int32_t tween_timeline_append(uint64_t timeline, uint64_t child);

int main(void) {
    const int families[] = {TWEEN_FAMILY_LINEAR, TWEEN_FAMILY_SINE,    TWEEN_FAMILY_QUAD,   TWEEN_FAMILY_CUBIC,
                            TWEEN_FAMILY_QUART,  TWEEN_FAMILY_QUINT,   TWEEN_FAMILY_EXPO,   TWEEN_FAMILY_CIRC,
                            TWEEN_FAMILY_BACK,   TWEEN_FAMILY_ELASTIC, TWEEN_FAMILY_BOUNCE, TWEEN_FAMILY_SPRING};
    const int modes[] = {TWEEN_MODE_IN, TWEEN_MODE_OUT, TWEEN_MODE_IN_OUT, TWEEN_MODE_OUT_IN};
    const int events[] = {TWEEN_EVENT_BEGIN,    TWEEN_EVENT_START,         TWEEN_EVENT_END,
                          TWEEN_EVENT_COMPLETE, TWEEN_EVENT_BACK_BEGIN,    TWEEN_EVENT_BACK_START,
                          TWEEN_EVENT_BACK_END, TWEEN_EVENT_BACK_COMPLETE, TWEEN_EVENT_FINISHED,
                          TWEEN_EVENT_UPDATE};
    for (uint32_t i = 0; i < COUNT(families); i++) CHECK_INT(families[i], i);
    for (uint32_t i = 0; i < COUNT(modes); i++) CHECK_INT(modes[i], i);
    for (uint32_t i = 0; i < COUNT(events); i++) CHECK_INT(events[i], 1 << i);
    CHECK(TWEEN_EVENT_ANY_FORWARD == 0x0F && TWEEN_EVENT_ANY_BACKWARD == 0xF0 && TWEEN_EVENT_ANY == 0xFF);
    CHECK(TWEEN_OK == 0 && TWEEN_FOREVER == -1 && TWEEN_REPEAT_RESTART == 0 && TWEEN_REPEAT_YOYO == 1);

    CHECK_INT(offsetof(TweenEvent, size), 0);
    CHECK_INT(offsetof(TweenEvent, kind), 4);
    CHECK_INT(offsetof(TweenEvent, id), 8);
    CHECK_INT(offsetof(TweenEvent, tag), 16);
    CHECK_INT(offsetof(TweenEvent, reason), 24);
    CHECK_INT(offsetof(TweenEvent, iteration), 28);
    return checks_failed();
}
