/* Seeing what is playing: lists, targets, curves, labels, clocks and counts. tests/dump.rs reads the JSON. */

#include "scene.h"

#define FILTER(...) (&(TweenFilter){.size = sizeof(TweenFilter), __VA_ARGS__})
#define CHECK_FOUND(filter, ...) check_found(__LINE__, filter, (const TweenId[]){__VA_ARGS__, 0})

static void check_found(int line, const TweenFilter *filter, const TweenId *expected) {
    TweenId found[16] = {0};
    uint32_t count = tween_manager_find(manager, filter, found, COUNT(found));
    for (uint32_t i = 0; i <= count && i < COUNT(found); i++)
        if (found[i] != expected[i]) {
            FAIL_AT(__FILE__, line, "number %u of the %u found is wrong", i, count);
            return;
        }
}

static void a_filter_lists_what_has_all_that_it_names(void) {
    float x = 0, y = 0;
    TweenId a = to(&x, 1, 1), b = to(&y, 1, 1), c = to(&y, 2, 1), timeline = SEQUENCE(c);
    OK(tween_set_owner(a, 7));
    OK(tween_set_owner(c, 7));
    OK(tween_set_tag(b, 9));
    OK(tween_set_tag(c, 9));
    OK(tween_set_name(a, "door"));
    OK(tween_set_name(timeline, "door"));
    CHECK_FOUND(NULL, a, b, c, timeline);
    CHECK_FOUND(FILTER(.owner = 7), a, c);
    CHECK_FOUND(FILTER(.tag = 9), b, c);
    CHECK_FOUND(FILTER(.name = "door"), a, timeline);
    CHECK_FOUND(FILTER(.name = "doo"), 0);
    CHECK_FOUND(FILTER(.target = FLOAT(&y), .owner = 7), c);
    TweenId first[2] = {0};
    CHECK_INT(tween_manager_find(manager, NULL, first, 1), 4);
    CHECK(first[0] == a && first[1] == 0);
    CHECK_INT(tween_manager_find(manager, FILTER(.tag = 9), NULL, 0), 2);
    OK(tween_manager_kill_owner(manager, 7));
    CHECK_FOUND(FILTER(.tag = 9), b);
    REFUSED_ZERO(tween_manager_find(manager, NULL, NULL, 1), TWEEN_ERROR_NULL, "found");
    REFUSED_ZERO(tween_manager_find(manager, FILTER(.name = "\xff"), NULL, 0), TWEEN_ERROR_UTF8, "name");
}

static void a_targets_tweens_come_in_the_order_in_which_they_write(void) {
    float x = 0;
    TweenId later = to(&x, 1, 1), shake = tween_shake(manager, FLOAT(&x), FLOATS(0), 9, 5, 1, 0);
    TweenId winner = tween_from_to(manager, FLOAT(&x), FLOATS(50), FLOATS(50), 9, 0), loser = to(&x, 7, 9);
    TweenId over = kept(to(&x, 3, 0.25));
    OK(tween_set_delay(later, 5));
    OK(tween_set_delay(winner, 0.5));
    step(1);
    CHECK_FOUND(FILTER(.target = FLOAT(&x)), over, loser, winner, shake, later);
    CHECK_EXACT(x, 50);
}

static void a_target_is_given_back_as_it_was_described(void) {
    double pair[2];
    uint32_t accessor = open_scene(1);
    TweenClock clock = tween_clock_create(manager, TWEEN_CLOCK_WALL);
    const TweenTarget *given[] = {MEMORY(TWEEN_TYPE_F64, 2, pair), PROPERTY(accessor, 2, 1), SCALE_OF(clock),
                                  FUNCTIONS(.object = 3, .get = scene_get, .set = scene_set, .user = pair)};
    for (uint32_t i = 0; i < COUNT(given); i++) {
        TweenId id = tween_to(manager, given[i], DOUBLES(0, 0), 1, 0);
        TweenTarget target = {.size = sizeof target};
        OK(tween_get_target(id, &target));
        CHECK(memcmp(&target, given[i], sizeof target) == 0);
        CHECK_FOUND(FILTER(.target = &target), id);
    }
    REFUSED(tween_get_target(tween_mark(manager, 0), TARGET(.count = 0)), TWEEN_ERROR_WRONG_KIND, "mark");
}

static double squared(double progress, void *user) {
    (void)user;
    return progress * progress;
}

static float value_at(TweenId id, double progress) {
    float value = NAN;
    OK(tween_get_value_at(id, progress, &value));
    return value;
}

static void ends_and_values_are_known_before_and_after_a_reading(void) {
    float x = 10, start = 0, end = 0;
    TweenId plain = tween_by(manager, FLOAT(&x), FLOATS(4), 1, 0), hosted = to(&x, 20, 1);
    TweenId curved = tween_from_to(manager, FLOAT(&x), FLOATS(2), FLOATS(6), 1, 0);
    OK(tween_set_curve(hosted, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = squared)));
    OK(tween_set_ease_text(curved, "steps(4)"));
    uint64_t before = checksum();
    CHECK_EXACT(value_at(plain, 0.5), 2);
    CHECK_EXACT(value_at(curved, 0.6), 4);
    CHECK(checksum() == before && x == 10);
    OK(tween_kill(curved));
    step(0);
    OK(tween_get_ends(plain, &start, &end));
    CHECK(start == 10 && end == 14);
    CHECK_EXACT(value_at(plain, 0.25), 11);
    CHECK_EXACT(value_at(hosted, 0.5), 12.5);
    REFUSED(tween_get_value_at(plain, 1.5, &x), TWEEN_ERROR_RANGE, "progress");
    start = -1;
    REFUSED(tween_get_ends(plain, &start, NULL), TWEEN_ERROR_NULL, "end");
    CHECK_EXACT(start, -1);
}

static const char *ease_text(TweenId id) {
    static char text[64];
    CHECK_INT(tween_get_ease_text(id, NULL, 0), tween_get_ease_text(id, text, sizeof text));
    return text;
}

static void an_ease_comes_back_as_text_that_gives_it_again(void) {
    static const char *const texts[] = {"linear",
                                        "Sine.OutIn",
                                        "ExpoContinuous.In",
                                        "Back.InOut(2.5)",
                                        "Elastic.Out(1.25, 0.5)",
                                        "smoothstep",
                                        "cubic-bezier(0.2, -0.5, 0, 1)",
                                        "steps(3, jump-end)",
                                        "steps(3, jump-start)",
                                        "steps(3, jump-none)",
                                        "steps(3, jump-both)",
                                        "spring(0.4, 0.2)",
                                        "spring(2, -0.5)"};
    float x = 0;
    for (uint32_t i = 0; i < COUNT(texts); i++) {
        TweenId id = to(&x, 1, 1);
        OK(tween_set_ease_text(id, texts[i]));
        CHECK_TEXT(ease_text(id), texts[i]);
    }
    TweenId id = to(&x, 1, 1);
    OK(tween_set_ease_text(id, "linear(0, 0.8, 1)"));
    CHECK_TEXT(ease_text(id), "keys");
    OK(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = squared)));
    CHECK_TEXT(ease_text(id), "function");
    CHECK_TEXT(ease_text(tween_punch(manager, FLOAT(&x), FLOATS(1), 1, 5, 0)), "punch linear");
    TweenTrack track = {.size = sizeof track, .count = 1, .times = DOUBLES(1), .values = &x};
    CHECK_TEXT(ease_text(tween_track(manager, FLOAT(&x), &track, 0)), "track");
}

static void a_timeline_gives_its_childrens_starts_and_its_labels(void) {
    float x = 0;
    TweenId first = to(&x, 1, 2), second = to(&x, 2, 1), timeline = SEQUENCE(first);
    OK(tween_set_delay(second, 0.25));
    OK(tween_timeline_insert_at(timeline, second, "late+=1"));
    OK(tween_timeline_add_label(timeline, "late", "3"));
    OK(tween_timeline_add_label(timeline, "über", "0"));
    for (int has_moved = 0; has_moved < 2; has_moved++) {
        CHECK(info(timeline).start == 0 && info(first).start == 0 && info(second).start == 4.25);
        char names[16];
        CHECK_INT(tween_timeline_get_labels(timeline, names, sizeof names), 11);
        CHECK(memcmp(names, "late\0über\0", 12) == 0);
        CHECK_INT(tween_timeline_get_labels(timeline, names, 7), 11);
        CHECK(memcmp(names, "late\0", 6) == 0);
        step(0.5);
    }
    REFUSED_ZERO(tween_timeline_get_labels(first, NULL, 0), TWEEN_ERROR_WRONG_KIND, "timeline");
}

static void clocks_come_after_their_parents(void) {
    TweenClock world = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION),
               enemies = tween_clock_create(manager, world);
    OK(tween_clock_set_scale(manager, world, 2));
    OK(tween_clock_set_scale(manager, enemies, 0.25));
    OK(tween_clock_set_max_step(manager, enemies, 1));
    OK(tween_clock_set_paused(manager, TWEEN_CLOCK_WALL, 1));
    step(3);
    TweenClock clocks[5] = {0};
    CHECK_INT(tween_manager_get_clocks(manager, clocks, 1), 4);
    CHECK_INT(tween_manager_get_clocks(manager, clocks, COUNT(clocks)), 4);
    CHECK(clocks[0] == TWEEN_CLOCK_SIMULATION && clocks[1] == TWEEN_CLOCK_WALL);
    CHECK(clocks[2] == world && clocks[3] == enemies);
    TweenClockInfo facts = {.size = sizeof facts};
    OK(tween_clock_get_info(manager, enemies, &facts));
    CHECK(facts.parent == world && facts.scale == 0.25 && facts.max_step == 1 && facts.step == 0.25 && !facts.paused);
    OK(tween_clock_get_info(manager, TWEEN_CLOCK_WALL, &facts));
    CHECK(facts.parent == 0 && facts.step == 0 && facts.paused);
}

static void stats_count_what_the_last_update_did(void) {
    float x = 0, y = 0;
    int count = 0;
    TweenId quick = to(&x, 1, 1), slow = to(&y, 1, 9);
    OK(tween_add_callback(quick, TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED, count_event, &count, NULL));
    OK(tween_add_callback(slow, TWEEN_EVENT_FINISHED, count_event, &count, NULL));
    step(0.5);
    CHECK(stats().last_boundaries >= 2 && stats().last_events == 0 && stats().last_writes == 2);
    step(0.25);
    CHECK(stats().last_boundaries == 0 && stats().last_writes == 2);
    step(1);
    OK(tween_kill(slow));
    CHECK(stats().last_boundaries >= 1 && stats().last_events == 2 && stats().last_writes == 1 && count == 3);
    OK(tween_manager_set_paused(manager, 1));
    CHECK_INT(stats().paused, 1);
}

int main(void) {
    RUN(a_filter_lists_what_has_all_that_it_names);
    RUN(a_targets_tweens_come_in_the_order_in_which_they_write);
    RUN(a_target_is_given_back_as_it_was_described);
    RUN(ends_and_values_are_known_before_and_after_a_reading);
    RUN(an_ease_comes_back_as_text_that_gives_it_again);
    RUN(a_timeline_gives_its_childrens_starts_and_its_labels);
    RUN(clocks_come_after_their_parents);
    RUN(stats_count_what_the_last_update_did);
    return checks_failed();
}
