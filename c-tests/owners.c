/* Killing by owner and by target, and asking the host whether an owner lives. */

#include "scene.h"

static TweenId owned(TweenId id, uint64_t owner) {
    OK(tween_set_owner(id, owner));
    return id;
}

static void killing_an_owner_ends_all_its_roots_and_no_others(void) {
    float x[3] = {0};
    watch_finish(owned(to(&x[0], 8, 1), UINT64_MAX), "tween");
    TweenId timeline = owned(SEQUENCE(to(&x[1], 8, 1)), UINT64_MAX);
    TweenId finished = owned(tween_mark(manager, TWEEN_FLAG_KEEP), UINT64_MAX);
    to(&x[2], 8, 1);
    step(0.25);
    OK(tween_manager_kill_owner(manager, UINT64_MAX));
    OK(tween_manager_kill_owner(manager, 0));
    CHECK_EVENTS("tween:owner_gone");
    CHECK_STATUS(tween_restart(timeline), TWEEN_GONE);
    CHECK_STATUS(tween_restart(finished), TWEEN_GONE);
    step(0.25);
    CHECK(x[0] == 2 && x[1] == 2 && x[2] == 4);
}

static void an_animation_has_only_its_latest_owner(void) {
    TweenId id = owned(owned(tween_mark(manager, 0), 1), 2);
    OK(tween_manager_kill_owner(manager, 1));
    CHECK(tween_is_running(id));
    OK(tween_manager_kill_owner(manager, 2));
    CHECK(!tween_is_running(id));
}

static void an_owners_group_goes_silent_inside_another_timeline(void) {
    float x = 0, y = 0;
    SEQUENCE(owned(SEQUENCE(to(&x, 8, 1), call("silenced", 0)), 5), to(&y, 8, 1));
    step(0.5);
    OK(tween_manager_kill_owner(manager, 5));
    step(0.75);
    CHECK_EVENTS("");
    CHECK_NEAR(x, 4);
    CHECK_NEAR(y, 2);
}

static void memory_is_matched_by_overlap(void) {
    float body[40] = {0};
    TweenId position = watch_finish(tween_to_floats(manager, body, 3, FLOATS(1, 1, 1), 1), "position");
    TweenId scale = to(&body[3], 1, 1), last = to(&body[39], 1, 1);
    CHECK(tween_manager_is_animating(manager, FLOAT(&body[2])));
    CHECK(!tween_manager_is_animating(manager, FLOAT(&body[4])));
    OK(tween_manager_kill_target(manager, FLOAT(&body[2])));
    CHECK_EVENTS("position:killed");
    CHECK(!tween_is_running(position) && tween_is_running(scale));
    CHECK(!tween_manager_is_animating(manager, FLOAT(&body[0])));
    OK(tween_manager_kill_target(manager, MEMORY(TWEEN_TYPE_F32, COUNT(body), body)));
    CHECK(!tween_is_running(scale) && !tween_is_running(last));
}

static void an_object_is_killed_by_property_or_whole(void) {
    uint32_t accessor = open_scene(0), another = open_scene(1);
    const TweenId ids[] = {tween_to(manager, PROPERTY(accessor, 1, 0), FLOATS(1), 1, 0),
                           tween_to(manager, PROPERTY(accessor, 1, 1), FLOATS(1), 1, 0),
                           tween_to(manager, PROPERTY(accessor, 2, 0), FLOATS(1), 1, 0),
                           tween_to(manager, PROPERTY(another, 1, 0), FLOATS(1), 1, 0)};
    OK(tween_manager_kill_target(manager, PROPERTY(accessor, 1, 0)));
    for (int i = 0; i < 4; i++) CHECK_INT(tween_is_running(ids[i]), i >= 1);
    CHECK(!tween_manager_is_animating(manager, PROPERTY(accessor, 1, 0)));
    CHECK(tween_manager_is_animating(manager, PROPERTY(accessor, 1, TWEEN_ANY_PROPERTY)));
    OK(tween_manager_kill_target(manager, PROPERTY(accessor, 1, TWEEN_ANY_PROPERTY)));
    for (int i = 0; i < 4; i++) CHECK_INT(tween_is_running(ids[i]), i >= 2);
}

static void functions_without_an_object_are_known_by_their_user(void) {
    int first, second;
    TweenId a = tween_from_to(manager, FUNCTIONS(.set = scene_set, .user = &first), FLOATS(0), FLOATS(1), 1, 0);
    TweenId b = tween_from_to(manager, FUNCTIONS(.set = scene_set, .user = &second), FLOATS(0), FLOATS(1), 1, 0);
    OK(tween_manager_kill_target(manager, FUNCTIONS(.set = scene_set, .user = &first)));
    CHECK(!tween_is_running(a) && tween_is_running(b));
}

static void a_finished_tween_does_not_animate_its_target(void) {
    float x = 0;
    kept(to(&x, 1, 1));
    step(0.5);
    CHECK(tween_manager_is_animating(manager, FLOAT(&x)));
    step(0.5);
    CHECK(!tween_manager_is_animating(manager, FLOAT(&x)));
}

static void kill_all_leaves_an_empty_manager_that_works(void) {
    float x = 0;
    watch_finish(to(&x, 1, 1), "a");
    watch_finish(SEQUENCE(to(&x, 1, 1)), "b");
    OK(tween_manager_kill_all(manager));
    CHECK_EVENTS("a:killed b:killed");
    CHECK_INT(stats().animations, 0);
    to(&x, 8, 1);
    step(0.5);
    CHECK_NEAR(x, 4);
}

static uint32_t object_lives(uint64_t owner, void *questions) {
    ++*(int *)questions;
    return !scene.gone[owner];
}

static void the_host_is_asked_about_each_owner_before_anything_is_written(void) {
    static int questions;
    use_manager((TweenManagerOptions){.owner_alive = object_lives, .user = &questions});
    memset(&scene, 0, sizeof scene);
    float x[4] = {0};
    watch_finish(owned(to(&x[0], 8, 1), 1), "a");
    owned(to(&x[1], 8, 1), 1);
    TweenId sought = watch_finish(owned(to(&x[2], 8, 1), 2), "b");
    to(&x[3], 8, 1);
    step(0.25);
    CHECK_INT(questions, 2);
    scene.gone[1] = 1;
    step(0.25);
    CHECK_EVENTS("a:owner_gone");
    scene.gone[2] = 1;
    tween_seek(sought, 0.75, 0);
    CHECK_EVENTS("b:owner_gone");
    CHECK(x[0] == 2 && x[1] == 2 && x[2] == 4 && x[3] == 4);
}

static void a_tenth_of_many_owners_can_go_one_at_a_time(void) {
    enum { OWNERS = 100000 };
    static float x[OWNERS];
    for (uint64_t i = 0; i < OWNERS; i++) owned(to(&x[i], 8, 1), i + 1);
    step(0.25);
    for (uint64_t i = 0; i < OWNERS; i += 10) OK(tween_manager_kill_owner(manager, i + 1));
    step(0.25);
    CHECK_INT(stats().roots, OWNERS - OWNERS / 10);
    for (int i = 0; i < OWNERS; i++) CHECK_EXACT(x[i], i % 10 ? 4 : 2);
}

static void an_owners_roots_are_paused_resumed_and_completed_together(void) {
    float x[4] = {0};
    TweenId ids[] = {to(&x[0], 8, 8), to(&x[1], 8, 8), to(&x[2], 8, 8), to(&x[3], 8, 8)};
    SEQUENCE(ids[2]);
    for (int i = 3; i >= 0; i--) OK(tween_set_owner(ids[i], i < 3 ? 7 : 9));
    watch_finish(ids[0], "older"), watch_finish(ids[1], "younger");
    OK(tween_manager_pause_owner(manager, 7));
    step(1);
    CHECK(x[0] == 0 && x[1] == 0 && x[2] == 1 && x[3] == 1);
    OK(tween_manager_resume_owner(manager, 7));
    step(1);
    CHECK(x[0] == 1 && x[1] == 1);
    OK(tween_manager_complete_owner(manager, 0));
    OK(tween_manager_complete_owner(manager, 7));
    CHECK(x[0] == 8 && x[1] == 8 && x[2] == 2 && x[3] == 2);
    CHECK_EVENTS("older:completed younger:completed");
}

static void bury_the_odd(const uint64_t *owners, uint8_t *alive, uint32_t count, void *user) {
    (void)user;
    note_number(count);
    for (uint32_t i = 0; i < count; i++)
        if (owners[i] % 2) alive[i] = 0;
}

static void all_owners_are_asked_about_in_one_call(void) {
    float x[42] = {0};
    use_manager((TweenManagerOptions){.owners_alive = bury_the_odd});
    for (int i = 0; i < 42; i++) OK(tween_set_owner(to(&x[i], 8, 8), 1 + i / 2));
    step(1), step(1);
    CHECK_EVENTS("21 10");
    for (int i = 0; i < 42; i++) CHECK_EXACT(x[i], i / 2 % 2 ? 2 : 0);
}

int main(void) {
    RUN(killing_an_owner_ends_all_its_roots_and_no_others);
    RUN(an_animation_has_only_its_latest_owner);
    RUN(an_owners_group_goes_silent_inside_another_timeline);
    RUN(memory_is_matched_by_overlap);
    RUN(an_object_is_killed_by_property_or_whole);
    RUN(functions_without_an_object_are_known_by_their_user);
    RUN(a_finished_tween_does_not_animate_its_target);
    RUN(kill_all_leaves_an_empty_manager_that_works);
    RUN(the_host_is_asked_about_each_owner_before_anything_is_written);
    RUN(a_tenth_of_many_owners_can_go_one_at_a_time);
    RUN(an_owners_roots_are_paused_resumed_and_completed_together);
    RUN(all_owners_are_asked_about_in_one_call);
    return checks_failed();
}
