/* Asking about the library, a manager and its animations. */

#include "fixture.h"

static void the_library_is_the_headers_version(void) {
    CHECK_INT(tween_version(), TWEEN_VERSION_MAJOR * 1000000 + TWEEN_VERSION_MINOR * 1000 + TWEEN_VERSION_PATCH);
}

static void every_status_has_a_name_of_its_own(void) {
    CHECK_TEXT(tween_status_name(TWEEN_OK), "TWEEN_OK");
    CHECK_TEXT(tween_status_name(TWEEN_ERROR_CYCLE), "TWEEN_ERROR_CYCLE");
    CHECK_TEXT(tween_status_name(1), "unknown");
    CHECK_TEXT(tween_status_name(INT32_MIN), "unknown");
    for (TweenStatus status = TWEEN_WARNING_SKIPPED; status <= TWEEN_OK; status++)
        for (TweenStatus other = status + 1; other <= 1; other++)
            CHECK(strcmp(tween_status_name(status), tween_status_name(other)) != 0);
}

static void info_reports_what_was_set(void) {
    float x = 0;
    TweenId id = tween_to(manager, FLOAT(&x), FLOATS(1), 2, TWEEN_FLAG_KEEP | TWEEN_FLAG_SKIPPABLE);
    OK(tween_set_flags(id, TWEEN_FLAG_SKIPPABLE, 0));
    OK(tween_set_delay(id, 3));
    OK(tween_set_repeat(id, 4, 0.5, TWEEN_REPEAT_YOYO));
    OK(tween_set_speed(id, 2));
    OK(tween_set_owner(id, 11));
    OK(tween_set_tag(id, 12));
    OK(tween_set_clock(id, TWEEN_CLOCK_WALL));
    TweenInfo facts = info(id);
    CHECK(facts.flags == TWEEN_FLAG_KEEP && facts.repeats == 4 && facts.delay == 3 && facts.speed == 2);
    CHECK(facts.duration == 2 && facts.total == 12 && facts.gap == 0.5 && facts.repeat_style == TWEEN_REPEAT_YOYO);
    CHECK(facts.owner == 11 && facts.tag == 12 && facts.clock == TWEEN_CLOCK_WALL && facts.parent == 0);
    OK(tween_set_repeat(id, TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO));
    CHECK(info(id).repeats == TWEEN_FOREVER && isinf(info(id).total));
}

#define CHECK_PLAYHEAD(id, state_, time_, iteration_, progress_)                                                       \
    (CHECK_INT(info(id).state, state_), CHECK_NEAR(info(id).time, time_), CHECK_INT(info(id).iteration, iteration_),   \
     CHECK_NEAR(info(id).progress, progress_))

static void info_follows_a_roots_playhead(void) {
    float x = 0;
    TweenId id = kept(to(&x, 1, 2));
    OK(tween_set_delay(id, 1));
    OK(tween_set_repeat(id, 1, 1, TWEEN_REPEAT_RESTART));
    step(0.5);
    CHECK_PLAYHEAD(id, TWEEN_STATE_WAITING, 0, 0, 0);
    step(1);
    CHECK_PLAYHEAD(id, TWEEN_STATE_PLAYING, 0.5, 0, 0.25);
    step(2);
    CHECK_PLAYHEAD(id, TWEEN_STATE_PLAYING, 2.5, 0, 1);
    step(1.5);
    OK(tween_pause(id));
    CHECK_PLAYHEAD(id, TWEEN_STATE_PAUSED, 4, 1, 0.5);
    OK(tween_resume(id));
    step(9);
    CHECK_PLAYHEAD(id, TWEEN_STATE_FINISHED, 5, 1, 1);
    OK(tween_reverse(id));
    step(4);
    CHECK_PLAYHEAD(id, TWEEN_STATE_PLAYING, 1, 0, 0.5);
    CHECK_INT(info(id).reversed, 1);
}

static void info_follows_a_childs_playhead(void) {
    float x = 0;
    TweenId child = to(&x, 1, 4);
    OK(tween_set_speed(child, 2));
    SEQUENCE(to(&x, 1, 1), SEQUENCE(child), to(&x, 1, 1));
    step(0.5);
    CHECK_PLAYHEAD(child, TWEEN_STATE_WAITING, 0, 0, 0);
    step(1);
    CHECK_PLAYHEAD(child, TWEEN_STATE_PLAYING, 1, 0, 0.25);
    step(2);
    CHECK_PLAYHEAD(child, TWEEN_STATE_FINISHED, 4, 0, 1);
}

static void a_timeline_lists_its_children_in_the_order_added(void) {
    float x = 0;
    const TweenId added[] = {[TWEEN_KIND_TWEEN] = to(&x, 1, 1),
                             [TWEEN_KIND_TIMELINE] = tween_timeline_create(manager),
                             [TWEEN_KIND_CALL] = call("a", 0),
                             [TWEEN_KIND_MARK] = tween_mark(manager, 0),
                             [TWEEN_KIND_HOLD] = tween_hold(manager, 0)};
    TweenId timeline = tween_timeline_create(manager), listed[COUNT(added)] = {0};
    for (uint32_t i = 0; i < COUNT(added); i++) OK(tween_timeline_insert(timeline, added[i], 9.0 - i));
    CHECK_INT(tween_timeline_get_children(timeline, listed, 2), COUNT(added));
    CHECK_INT(listed[2], 0);
    tween_timeline_get_children(timeline, listed, COUNT(listed));
    for (uint32_t i = 0; i < COUNT(added); i++) CHECK(listed[i] == added[i] && info(listed[i]).kind == i);
}

static void a_manager_counts_its_animations_and_lists_its_roots_oldest_first(void) {
    float x[3] = {0};
    TweenId doomed = tween_mark(manager, 0), first = to(&x[0], 1, 1), roots[3] = {0};
    OK(tween_kill(doomed));
    TweenId second = SEQUENCE(to(&x[1], 1, 1), call("a", 0), SEQUENCE(to(&x[2], 1, 1)));
    step(0.5);
    TweenStats counts = stats();
    CHECK(counts.animations == 6 && counts.tweens == 3 && counts.timelines == 2 && counts.roots == 2);
    CHECK_INT(tween_manager_get_roots(manager, NULL, 0), 2);
    CHECK_INT(tween_manager_get_roots(manager, roots, 3), 2);
    CHECK(roots[0] == first && roots[1] == second && roots[2] == 0);
    step(2);
    CHECK_INT(stats().animations, 0);
}

static void only_running_tweens_are_in_an_updates_work(void) {
    float x = 0;
    TweenId paused = to(&x, 1, 9), in_its_gap = to(&x, 1, 1);
    OK(tween_set_repeat(in_its_gap, 1, 9, TWEEN_REPEAT_RESTART));
    OK(tween_set_delay(to(&x, 1, 1), 9));
    kept(to(&x, 1, 1));
    SEQUENCE(to(&x, 1, 1), to(&x, 1, 1), to(&x, 1, 1));
    step(1.5);
    OK(tween_pause(paused));
    CHECK_INT(stats().writing, 1);
}

static void a_name_is_copied_and_cut_between_characters(void) {
    char name[8] = "caf\xc3\xa9", copy[8];
    TweenId id = tween_mark(manager, 0);
    CHECK_INT(tween_get_name(id, NULL, 0), 0);
    OK(tween_set_name(id, name));
    name[0] = '\0';
    CHECK_INT(tween_get_name(id, copy, 6), 5);
    CHECK_TEXT(copy, "caf\xc3\xa9");
    CHECK_INT(tween_get_name(id, copy, 5), 5);
    CHECK_TEXT(copy, "caf");
}

static void a_name_appears_in_messages(void) {
    TweenId id = tween_mark(manager, 0);
    OK(tween_set_name(id, "door chime"));
    REFUSED(tween_set_delay(id, -1), TWEEN_ERROR_RANGE, "door chime");
}

static void velocity_counts_speed_and_direction(void) {
    float x = 0;
    TweenId id = to(&x, 8, 2), timeline = SEQUENCE(id);
    OK(tween_set_repeat(id, 1, 0, TWEEN_REPEAT_YOYO));
    OK(tween_set_delay(id, 1));
    OK(tween_set_speed(timeline, 0.5));
    step(1);
    CHECK_EXACT(velocity(id), 0);
    step(3);
    CHECK_NEAR(velocity(id), 2);
    step(4);
    CHECK_NEAR(velocity(id), -2);
    OK(tween_reverse(timeline));
    CHECK_NEAR(velocity(id), 2);
}

int main(void) {
    RUN(the_library_is_the_headers_version);
    RUN(every_status_has_a_name_of_its_own);
    RUN(info_reports_what_was_set);
    RUN(info_follows_a_roots_playhead);
    RUN(info_follows_a_childs_playhead);
    RUN(a_timeline_lists_its_children_in_the_order_added);
    RUN(a_manager_counts_its_animations_and_lists_its_roots_oldest_first);
    RUN(only_running_tweens_are_in_an_updates_work);
    RUN(a_name_is_copied_and_cut_between_characters);
    RUN(a_name_appears_in_messages);
    RUN(velocity_counts_speed_and_direction);
    return checks_failed();
}
