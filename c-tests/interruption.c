/* Changing one's mind: replacing a tween, and retargeting one. */

#include "scene.h"

static void a_replacing_tween_ends_the_older_ones_when_it_begins(void) {
    float x = 0, y = 0;
    watch(to(&x, 8, 4), "old", TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED);
    TweenId bystander = to(&y, 8, 4);
    OK(tween_set_delay(tween_to(manager, FLOAT(&x), FLOATS(0), 1, TWEEN_FLAG_REPLACE), 1));
    step(0.5);
    CHECK_EVENTS("");
    step(1);
    CHECK_EVENTS("old:replaced");
    step(1);
    CHECK_EXACT(x, 0);
    CHECK(tween_is_running(bystander));
}

static void replacing_can_be_a_managers_default(void) {
    use_manager((TweenManagerOptions){.flags = TWEEN_MANAGER_REPLACE});
    float x = 0;
    watch_finish(to(&x, 1, 1), "first");
    watch_finish(to(&x, 2, 1), "second");
    step(0.25);
    CHECK_EVENTS("first:replaced");
    OK(tween_set_flags(to(&x, 3, 1), TWEEN_FLAG_REPLACE, 0));
    step(0.25);
    CHECK_EVENTS("");
}

static void a_replaced_child_goes_silent_but_siblings_do_not_replace_each_other(void) {
    use_manager((TweenManagerOptions){.flags = TWEEN_MANAGER_REPLACE});
    float x = 0, y = 0;
    TweenId timeline = SEQUENCE(to(&x, 8, 2), to(&y, 8, 2));
    OK(tween_timeline_join(timeline, to(&y, 100, 1)));
    step(0.5);
    to(&x, -1, 0.5);
    step(1);
    CHECK_EXACT(x, -1);
    step(2);
    CHECK_NEAR(y, 6);
}

static void only_the_same_property_is_replaced(void) {
    uint32_t accessor = open_scene(0);
    watch_finish(tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(8), 1, 0), "same");
    watch_finish(tween_to(manager, PROPERTY(accessor, 1, 1), FLOATS(8), 1, 0), "other");
    step(0.25);
    tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(0), 1, TWEEN_FLAG_REPLACE);
    step(0.25);
    CHECK_EVENTS("same:replaced");
    CHECK_NEAR(scene.values[1][0], 1.5);
}

static void retargeting_does_not_jump_and_arrives_on_time(void) {
    for (uint32_t family = 0; family <= TWEEN_FAMILY_SPRING; family++) {
        for (int tenths = 1; tenths < 10; tenths++) {
            float x = 0;
            TweenId id = to(&x, 100, 10);
            OK(tween_set_ease(id, family, TWEEN_MODE_OUT));
            step(tenths);
            float before = x;
            OK(tween_retarget(id, FLOATS(-50)));
            step(0);
            CHECK_WITHIN(x, before, 1e-3);
            /* Dividing by what is left of an ease that is near or past 1 would throw the value far away. */
            for (int frame = tenths * 8; frame < 80; frame++) {
                CHECK(tween_is_running(id) && fabs(x) < 300);
                step(0.125);
            }
            CHECK(x == -50 && !tween_is_running(id));
        }
    }
}

static void retargeting_to_the_same_end_every_frame_changes_nothing(void) {
    float x = 0, twin = 0;
    TweenId id = to(&x, 100, 1);
    OK(tween_set_ease(id, TWEEN_FAMILY_CUBIC, TWEEN_MODE_IN_OUT));
    OK(tween_set_ease(to(&twin, 100, 1), TWEEN_FAMILY_CUBIC, TWEEN_MODE_IN_OUT));
    for (int frame = 0; frame < 60; frame++) {
        OK(tween_retarget(id, FLOATS(100)));
        step(1.0 / 60);
        CHECK_WITHIN(x, twin, 1e-3);
    }
}

static void a_new_end_is_absolute_and_reaches_a_child_that_has_not_begun(void) {
    float x = 0;
    TweenId later = tween_by(manager, FLOAT(&x), FLOATS(1), 1, 0);
    SEQUENCE(to(&x, 10, 1), later);
    step(0.5);
    OK(tween_retarget(later, FLOATS(30)));
    step(1);
    CHECK_NEAR(x, 20);
}

static void other_types_can_be_retargeted(void) {
    int64_t score = 0;
    float rotation[4] = {0, 0, 0, 1};
    TweenId counting = tween_to(manager, MEMORY(TWEEN_TYPE_I64, 1, &score), &(int64_t){100}, 1, 0);
    TweenId turning = tween_to(manager, MEMORY(TWEEN_TYPE_QUATERNION, 4, rotation), FLOATS(0, 0.6f, 0, 0.8f), 1, 0);
    step(0.5);
    float y = rotation[1];
    OK(tween_retarget(counting, &(int64_t){INT64_MAX - 1}));
    OK(tween_retarget(turning, FLOATS(0.8f, 0, 0, 0.6f)));
    step(0);
    CHECK_INT(score, 50);
    CHECK_NEAR(rotation[1], y);
    step(0.5);
    CHECK_INT(score, INT64_MAX - 1);
    CHECK(rotation[0] == 0.8f && rotation[1] == 0);
}

int main(void) {
    RUN(a_replacing_tween_ends_the_older_ones_when_it_begins);
    RUN(replacing_can_be_a_managers_default);
    RUN(a_replaced_child_goes_silent_but_siblings_do_not_replace_each_other);
    RUN(only_the_same_property_is_replaced);
    RUN(retargeting_does_not_jump_and_arrives_on_time);
    RUN(retargeting_to_the_same_end_every_frame_changes_nothing);
    RUN(a_new_end_is_absolute_and_reaches_a_child_that_has_not_begun);
    RUN(other_types_can_be_retargeted);
    return checks_failed();
}
