/* Targets other than memory: accessors, batches, functions, bare setters and a tween's own value. */

#include "scene.h"

static void an_accessor_is_read_once_at_the_begin(void) {
    uint32_t accessor = open_scene(0);
    TweenId id = tween_to(manager, PROPERTY(accessor, 3, 1), FLOATS(10), 1, 0);
    OK(tween_set_delay(id, 1));
    OK(tween_set_repeat(id, 1, 0, TWEEN_REPEAT_RESTART));
    step(0.5);
    CHECK_INT(scene.gets + scene.sets, 0);
    scene.values[3][1] = 2;
    step(1);
    step(0.75);
    CHECK_NEAR(scene.values[3][1], 4);
    CHECK_INT(scene.gets, 1);
}

static void a_batch_takes_a_frames_values_in_one_call_and_in_rank_order(void) {
    uint32_t accessor = open_scene(1);
    for (uint64_t object = 0; object < OBJECTS; object++)
        SEQUENCE(tween_to(manager, PROPERTY(accessor, object, 0), FLOATS(8), 1, 0));
    tween_to(manager, PROPERTY(accessor, 0, 0), FLOATS(-8), 1, 0);
    step(0.25);
    scene.batches = scene.sets = 0;
    step(0.25);
    CHECK_INT(scene.batches, 1);
    CHECK_INT(scene.sets, OBJECTS + 1);
    for (int object = 0; object < OBJECTS; object++) CHECK_NEAR(scene.values[object][0], object ? 4 : -4);
}

static void a_batch_is_delivered_before_anything_can_see_the_values(void) {
    uint32_t accessor = open_scene(1);
    TweenId first = tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(8), 1, 0);
    OK(tween_add_callback(first, 0, note_value, &scene.values[1][0], NULL));
    SEQUENCE(first, tween_by(manager, PROPERTY(accessor, 1, 0), FLOATS(4), 1, 0),
             tween_by(manager, PROPERTY(accessor, 1, 0), FLOATS(4), 1, 0));
    step(2.5);
    CHECK_EVENTS("8");
    CHECK_NEAR(scene.values[1][0], 14);
}

static void an_object_can_be_its_own_accessor(void) {
    open_scene(0);
    scene.values[2][1] = 4;
    tween_by(manager, FUNCTIONS(.object = 2, .property = 1, .get = scene_get, .set = scene_set), FLOATS(4), 1, 0);
    step(0.5);
    CHECK_NEAR(scene.values[2][1], 6);
}

static void a_bare_setter_serves_given_values_only(void) {
    open_scene(0);
    tween_from_to(manager, FUNCTIONS(.object = 1, .set = scene_set), FLOATS(2), FLOATS(6), 1, 0);
    tween_from_to(manager, PROPERTY(ACCESSOR(.set = scene_set), 2, 0), FLOATS(2), FLOATS(6), 1, 0);
    step(0.5);
    CHECK_NEAR(scene.values[1][0], 4);
    CHECK_NEAR(scene.values[2][0], 4);
    REFUSED_ZERO(tween_to(manager, FUNCTIONS(.set = scene_set), FLOATS(1), 1, 0), TWEEN_ERROR_NO_ACCESSOR, "get");
}

static void a_tweens_own_value_is_read_through_its_handle(void) {
    double value[2];
    TweenTarget *own = TARGET(.kind = TWEEN_TARGET_VALUE, .value_type = TWEEN_TYPE_F64, .count = 2);
    TweenId id = tween_from_to(manager, own, DOUBLES(1, 10), DOUBLES(3, 30), 1, TWEEN_FLAG_KEEP);
    for (int frame = 0; frame < 4; frame++) {
        OK(tween_get_value(id, value));
        CHECK_EXACT(value[0], fmin(1 + frame, 3));
        CHECK_EXACT(value[1], 10 * value[0]);
        step(0.5);
    }
}

static void a_missing_accessor_is_an_error(void) {
    REFUSED_ZERO(tween_to(manager, PROPERTY(0, 1, 0), FLOATS(1), 1, 0), TWEEN_ERROR_NO_ACCESSOR, "accessor");
    REFUSED_ZERO(tween_to(manager, PROPERTY(77, 1, 0), FLOATS(1), 1, 0), TWEEN_ERROR_NO_ACCESSOR, "77");
    REFUSED_ZERO(tween_to(manager, FUNCTIONS(.get = scene_get), FLOATS(1), 1, 0), TWEEN_ERROR_NO_ACCESSOR, "set");
    REFUSED_ZERO(ACCESSOR(.get = scene_get), TWEEN_ERROR_NO_ACCESSOR, "set");
}

static int32_t get_as_many_as_the_property_says(uint64_t object, uint32_t property, void *value, uint32_t count,
                                                void *user) {
    (void)object, (void)count, (void)user;
    memset(value, 0, property * sizeof(double));
    return (int32_t)property;
}

static void a_getter_that_returns_the_wrong_count_ends_its_tween(void) {
    open_scene(0);
    uint32_t accessor = ACCESSOR(.get = get_as_many_as_the_property_says, .set = scene_set);
    const uint32_t counts[] = {0, 2, TWEEN_MAX_COMPONENTS};
    for (uint32_t i = 0; i < COUNT(counts); i++) {
        watch_finish(tween_to(manager, PROPERTY(accessor, 1, counts[i]), FLOATS(1), 1, 0), "a");
        step(0.5);
        CHECK_LOGGED(TWEEN_ERROR_GETTER, "getter");
        CHECK_EVENTS("a:killed");
    }
    CHECK_INT(scene.sets, 0);
}

static void a_getter_can_report_its_object_gone(void) {
    uint32_t accessor = open_scene(0);
    watch(tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(1), 1, 0), "a",
          TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED);
    scene.gone[1] = 1;
    step(2);
    CHECK_EVENTS("a:owner_gone");
    CHECK_INT(scene.sets, 0);
}

static void a_setter_can_report_its_object_gone(void) {
    for (int batched = 0; batched < 2; batched++) {
        uint32_t accessor = open_scene(batched);
        watch_finish(tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(8), 1, 0), "written");
        TweenId waiting = tween_to(manager, PROPERTY(accessor, 1, 1), FLOATS(8), 1, 0);
        TweenId timeline = SEQUENCE(tween_to(manager, PROPERTY(accessor, 2, 0), FLOATS(8), 1, 0), waiting);
        step(0.25);
        scene.gone[1] = 1;
        step(0.25);
        CHECK_EVENTS("written:owner_gone");
        CHECK(!tween_is_running(waiting) && tween_is_running(timeline));
        CHECK_NEAR(scene.values[2][0], 4);
        step(2);
    }
}

/* Below, every motion meets every kind of target and type, as a root and nested. The cell holds any one value. */

typedef struct {
    union {
        float f32[4];
        double f64[4];
        int32_t i32[4];
        int64_t i64[4];
        uint8_t u8[4];
    } as;
    size_t bytes;
} Cell;

/* Four components, in the type's own terms, that are further from their origin the larger `amount` is. */
static Cell cell_of(uint32_t type, int amount) {
    Cell cell = {.bytes = 4 * sizeof(float)};
    for (int i = 0; i < 4; i++) {
        int whole = amount * 8 + i;
        if (type == TWEEN_TYPE_F64) {
            cell.as.f64[i] = whole, cell.bytes = sizeof cell.as.f64;
        } else if (type == TWEEN_TYPE_I64) {
            cell.as.i64[i] = whole, cell.bytes = sizeof cell.as.i64;
        } else if (type == TWEEN_TYPE_COLOR8) {
            cell.as.u8[i] = (uint8_t)whole, cell.bytes = sizeof cell.as.u8;
        } else if (type == TWEEN_TYPE_I32) {
            cell.as.i32[i] = whole;
        } else if (type == TWEEN_TYPE_QUATERNION) {
            cell.as.f32[i] = (float)(i == 3 ? cos(amount * 0.1) : sin(amount * 0.1) / sqrt(3));
        } else {
            cell.as.f32[i] = (float)whole / 128;
        }
    }
    return cell;
}

static int32_t cell_get(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    (void)property;
    const Cell *cell = (Cell *)user + object;
    memcpy(value, &cell->as, cell->bytes);
    return (int32_t)count;
}

static TweenStatus cell_set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    (void)property, (void)count;
    Cell *cell = (Cell *)user + object;
    memcpy(&cell->as, value, cell->bytes);
    return TWEEN_OK;
}

static TweenStatus cell_set_batch(TweenWrite *writes, uint32_t count, void *user) {
    for (uint32_t i = 0; i < count; i++) cell_set(writes[i].object, 0, writes[i].value, writes[i].count, user);
    return TWEEN_OK;
}

enum { TO, FROM, FROM_TO, BY, PATH, SPRING, ADDITIVE, SHAKE, PUNCH, MOTIONS };

static TweenId start_motion(int motion, const TweenTarget *target) {
    const Cell near = cell_of(target->value_type, 4), far = cell_of(target->value_type, 9);
    if (motion == FROM) return tween_from(manager, target, &far.as, 1, 0);
    if (motion == FROM_TO) return tween_from_to(manager, target, &near.as, &far.as, 1, 0);
    if (motion == BY) return tween_by(manager, target, &far.as, 1, 0);
    if (motion == SHAKE) return tween_shake(manager, target, &far.as, 1, 1.3, 5, 0);
    if (motion == PUNCH) return tween_punch(manager, target, &far.as, 1, 1.3, 0);
    TweenId id = tween_to(manager, target, &far.as, 1, motion == ADDITIVE ? TWEEN_FLAG_ADDITIVE : 0);
    if (motion == PATH) OK(tween_add_waypoints(id, &near.as, 1));
    if (motion == SPRING) OK(tween_set_spring(id, 1, 0.3));
    return id;
}

static void every_motion_on_every_target_and_type_matches_a_root_on_memory(void) {
    enum { KINDS = 4 };
    static Cell cells[2 * KINDS];
    const uint32_t single = ACCESSOR(.get = cell_get, .set = cell_set, .user = cells);
    const uint32_t batched = ACCESSOR(.get = cell_get, .set_batch = cell_set_batch, .user = cells);
    for (uint32_t type = 0; type <= TWEEN_TYPE_COLOR8; type++) {
        for (int motion = 0; motion < MOTIONS; motion++) {
            const Cell initial = cell_of(type, 6);
            for (uint32_t i = 0; i < COUNT(cells); i++) {
                TweenTarget kinds[KINDS] = {
                    {.kind = TWEEN_TARGET_MEMORY, .memory = &cells[i].as},
                    {.kind = TWEEN_TARGET_ACCESSOR, .object = i, .accessor = single},
                    {.kind = TWEEN_TARGET_ACCESSOR, .object = i, .accessor = batched},
                    {.kind = TWEEN_TARGET_FUNCTIONS, .object = i, .get = cell_get, .set = cell_set, .user = cells},
                };
                TweenTarget *target = &kinds[i % KINDS];
                target->size = sizeof *target, target->value_type = type, target->count = 4;
                cells[i] = initial;
                TweenId id = start_motion(motion, target);
                if (i >= KINDS) SEQUENCE(SEQUENCE(id));
            }
            for (int frame = 0; frame < 4; frame++) {
                step(frame < 3 ? 0.25 : 10);
                if (frame == 0 && !memcmp(&cells[0].as, &initial.as, initial.bytes))
                    FAIL("motion %d does not move type %u", motion, type);
                for (uint32_t i = 1; i < COUNT(cells); i++)
                    if (memcmp(&cells[i].as, &cells[0].as, initial.bytes))
                        FAIL("motion %d of type %u differs on target %u in frame %d", motion, type, i, frame);
            }
        }
    }
}

typedef struct {
    float value;
    int is_gone, writes, releases;
} Sprite;

static int batches;
static TweenId to_kill;

static int32_t get_sprite(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    (void)property, (void)count;
    CHECK(user == &batches);
    *(float *)value = ((Sprite *)(uintptr_t)object)->value;
    return 1;
}

static TweenStatus set_sprites(TweenWrite *writes, uint32_t count, void *user) {
    ++*(int *)user;
    tween_kill(to_kill);
    for (uint32_t i = 0; i < count; i++) {
        Sprite *sprite = (Sprite *)(uintptr_t)writes[i].object;
        CHECK_INT(sprite->releases, 0);
        sprite->value = *(const float *)writes[i].value, sprite->writes++, writes[i].gone = (uint8_t)sprite->is_gone;
    }
    return TWEEN_GONE;
}

static void release_sprite(void *sprite) { ((Sprite *)sprite)->releases++; }

static void batched_targets_keep_their_data_and_are_the_same_as_functions(void) {
    Sprite sprites[4] = {{.value = 2}};
    TweenId ids[3];
    TweenTarget target = {.size = sizeof target, .kind = TWEEN_TARGET_BATCHED, .count = 1, .release = release_sprite};
    target.accessor = ACCESSOR(.get = get_sprite, .set_batch = set_sprites, .user = &batches);
    for (uint32_t i = 0; i < 3; i++) {
        target.object = 1 + i, target.user = &sprites[i];
        ids[i] = tween_to(manager, &target, FLOATS(10), 4, 0);
    }
    TweenId sibling =
        tween_from_to(manager, FUNCTIONS(.object = 2, .property = 1, .set = scene_set), FLOATS(0), FLOATS(1), 4, 0);
    step(0);
    batches = 0, to_kill = ids[2], sprites[1].is_gone = 1;
    step(1);
    CHECK(batches == 1 && sprites[0].value == 4 && sprites[1].releases == 1 && sprites[2].releases == 1);
    CHECK(tween_is_running(ids[0]) && !tween_is_running(ids[1]) && !tween_is_running(sibling));
    TweenTarget described = {.size = sizeof described};
    OK(tween_get_target(ids[0], &described));
    CHECK(described.kind == TWEEN_TARGET_BATCHED && described.object == 1 && described.user == sprites);
    OK(tween_manager_kill_target(manager, FUNCTIONS(.object = 1, .set = scene_set)));
    CHECK_INT(sprites[0].releases, 1);

    target.object = 0, target.user = &sprites[3];
    REFUSED_ZERO(tween_to(manager, &target, FLOATS(1), 1, 0), TWEEN_ERROR_RANGE, "object is 0");
    target.object = 1, target.accessor = ACCESSOR(.set = scene_set);
    REFUSED_ZERO(tween_to(manager, &target, FLOATS(1), 1, 0), TWEEN_ERROR_NO_ACCESSOR, "set_batch");
    CHECK_INT(sprites[3].releases, 2);
}

int main(void) {
    RUN(batched_targets_keep_their_data_and_are_the_same_as_functions);
    RUN(an_accessor_is_read_once_at_the_begin);
    RUN(a_batch_takes_a_frames_values_in_one_call_and_in_rank_order);
    RUN(a_batch_is_delivered_before_anything_can_see_the_values);
    RUN(an_object_can_be_its_own_accessor);
    RUN(a_bare_setter_serves_given_values_only);
    RUN(a_tweens_own_value_is_read_through_its_handle);
    RUN(a_missing_accessor_is_an_error);
    RUN(a_getter_that_returns_the_wrong_count_ends_its_tween);
    RUN(a_getter_can_report_its_object_gone);
    RUN(a_setter_can_report_its_object_gone);
    RUN(every_motion_on_every_target_and_type_matches_a_root_on_memory);
    return checks_failed();
}
