/* An entity system whose components are somewhere else every frame, reached by key through an accessor. */

#include "../scene.h"

enum { ENTITIES = 50000 };

static float storage[2][ENTITIES][2], pinned[ENTITIES][2];
static uint64_t generation;
static int host_calls;

static float *position_of(uint64_t entity) { return storage[generation % 2][(entity + generation * 7919) % ENTITIES]; }

static void move_every_component(void) {
    for (uint64_t entity = 0; entity < ENTITIES; entity++) {
        const float *old = position_of(entity);
        generation++;
        memcpy(position_of(entity), old, sizeof(float[2]));
        generation--;
    }
    memset(storage[generation++ % 2], 0xff, sizeof storage[0]);
}

static int32_t get_position(uint64_t entity, uint32_t property, void *value, uint32_t count, void *user) {
    (void)property, (void)count, (void)user;
    host_calls++;
    memcpy(value, position_of(entity), sizeof(float[2]));
    return 2;
}

static TweenStatus set_positions(TweenWrite *writes, uint32_t count, void *user) {
    (void)user;
    host_calls++;
    for (uint32_t i = 0; i < count; i++) memcpy(position_of(writes[i].object), writes[i].value, sizeof(float[2]));
    return TWEEN_OK;
}

/* Returns the number of host calls in a steady frame. Each entity has a twin whose memory stays put. */
static int animate(uint64_t entities) {
    TweenTarget target = {.size = sizeof target, .kind = TWEEN_TARGET_ACCESSOR, .count = 2};
    target.accessor = ACCESSOR(.get = get_position, .set_batch = set_positions);
    for (target.object = 0; target.object < entities; target.object++) {
        const float start[2] = {(float)target.object, 1}, end[2] = {-5, (float)target.object};
        const uint32_t family = target.object % 12;
        memcpy(position_of(target.object), start, sizeof start);
        memcpy(pinned[target.object], start, sizeof start);
        OK(tween_set_ease(tween_to(manager, &target, end, 1, 0), family, TWEEN_MODE_OUT));
        OK(tween_set_ease(tween_to_floats(manager, pinned[target.object], 2, end, 1), family, TWEEN_MODE_OUT));
    }
    int steady_calls = 0;
    for (int frame = 0; frame < 3; frame++) {
        move_every_component();
        host_calls = 0;
        step(0.4);
        if (frame == 1) steady_calls = host_calls;
        for (uint64_t entity = 0; entity < entities; entity++)
            CHECK(memcmp(position_of(entity), pinned[entity], sizeof pinned[entity]) == 0);
    }
    CHECK_EXACT(position_of(entities - 1)[0], -5);
    return steady_calls;
}

static void results_are_unchanged_and_a_frame_is_one_host_call(void) {
    CHECK_INT(animate(50), 1);
    CHECK_INT(animate(ENTITIES), 1);
}

int main(void) {
    RUN(results_are_unchanged_and_a_frame_is_one_host_call);
    return checks_failed();
}
