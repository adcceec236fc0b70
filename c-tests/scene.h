/* A small engine for the tests to drive: numbered objects with two float properties each, behind accessors. */

#ifndef SCENE_H
#define SCENE_H

#include "fixture.h"

enum { OBJECTS = 8, PROPERTIES = 2 };

static struct {
    float values[OBJECTS][PROPERTIES];
    int gone[OBJECTS];
    int gets, sets, batches;
} scene;

static inline int32_t scene_get(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    (void)count, (void)user;
    scene.gets++;
    if (scene.gone[object]) return TWEEN_GONE;
    *(float *)value = scene.values[object][property];
    return 1;
}

static inline TweenStatus scene_set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    (void)count, (void)user;
    scene.sets++;
    if (scene.gone[object]) return TWEEN_GONE;
    scene.values[object][property] = *(const float *)value;
    return TWEEN_OK;
}

static inline TweenStatus scene_set_batch(TweenWrite *writes, uint32_t count, void *user) {
    TweenStatus status = TWEEN_OK;
    scene.batches++;
    for (TweenWrite *write = writes; write < writes + count; write++) {
        CHECK(write->value_type == TWEEN_TYPE_F32 && write->count == 1 && !write->gone);
        write->gone = scene_set(write->object, write->property, write->value, write->count, user) == TWEEN_GONE;
        if (write->gone) status = TWEEN_GONE;
    }
    return status;
}

#define ACCESSOR(...) tween_manager_add_accessor(manager, &(TweenAccessor){.size = sizeof(TweenAccessor), __VA_ARGS__})

/* Empties the scene and registers its accessor. */
static inline uint32_t open_scene(int batched) {
    memset(&scene, 0, sizeof scene);
    return batched ? ACCESSOR(.get = scene_get, .set_batch = scene_set_batch)
                   : ACCESSOR(.get = scene_get, .set = scene_set);
}

#define PROPERTY(accessor_, object_, property_)                                                                        \
    TARGET(.kind = TWEEN_TARGET_ACCESSOR, .count = 1, .accessor = accessor_, .object = object_, .property = property_)
#define FUNCTIONS(...) TARGET(.kind = TWEEN_TARGET_FUNCTIONS, .count = 1, __VA_ARGS__)

#endif
