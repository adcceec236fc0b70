/* Placing children: chains, groups, positions, labels, staggers and stretching. */

#include "fixture.h"

/* Probe `i` runs from 0 to its duration, so while it runs its value is the time since it began. */
static float probes[8];

static TweenId probe(int i, float duration) {
    probes[i] = -1;
    return tween_from_to(manager, FLOAT(&probes[i]), FLOATS(0), &duration, duration, 0);
}

/* Plays a timeline of probes at least 0.25 long in sixteenths, and checks when each began. */
#define CHECK_STARTS(...) check_starts(__LINE__, FLOATS(__VA_ARGS__), COUNT(FLOATS(__VA_ARGS__)))

static void check_starts(int line, const float *expected, uint32_t count) {
    double starts[COUNT(probes)];
    for (uint32_t i = 0; i < count; i++) starts[i] = NAN;
    for (int frame = 1; frame <= 16 * 20; frame++) {
        step(1.0 / 16);
        for (uint32_t i = 0; i < count; i++)
            if (isnan(starts[i]) && probes[i] > 0) starts[i] = frame / 16.0 - probes[i];
    }
    for (uint32_t i = 0; i < count; i++)
        if (!(fabs(starts[i] - expected[i]) < 1e-5))
            FAIL_AT(__FILE__, line, "probe %u began at %g, not %g", i, starts[i], expected[i]);
}

static double label_time(TweenId timeline, const char *name) {
    double time = NAN;
    OK(tween_timeline_get_label(timeline, name, &time));
    return time;
}

static void append_follows_and_join_accompanies(void) {
    TweenId timeline = SEQUENCE(probe(0, 1), probe(1, 1));
    OK(tween_timeline_join(timeline, probe(2, 3)));
    OK(tween_timeline_join(timeline, probe(3, 2)));
    OK(tween_timeline_append(timeline, probe(4, 1)));
    CHECK_NEAR(info(timeline).duration, 5);
    CHECK_STARTS(0, 1, 1, 1, 4);
}

static void gaps_move_the_cursor_either_way(void) {
    TweenId timeline = SEQUENCE(probe(0, 2));
    OK(tween_timeline_add_gap(timeline, -0.5));
    OK(tween_timeline_append(timeline, probe(1, 1)));
    OK(tween_timeline_add_gap(timeline, 2));
    OK(tween_timeline_join(timeline, probe(2, 1)));
    OK(tween_timeline_append(timeline, probe(3, 1)));
    OK(tween_timeline_add_gap(timeline, 3));
    CHECK_NEAR(info(timeline).duration, 8.5);
    CHECK_STARTS(0, 1.5, 2.5, 4.5);
}

static void a_childs_length_counts_its_delay_repeats_and_speed(void) {
    TweenId first = probe(0, 1), timeline = SEQUENCE(first, probe(1, 1));
    OK(tween_set_delay(first, 1));
    OK(tween_set_repeat(first, 2, 0.5, TWEEN_REPEAT_RESTART));
    OK(tween_set_speed(first, 2));
    CHECK_NEAR(info(timeline).duration, 3.5);
    step(2.75);
    CHECK_NEAR(probes[1], 0.25);
}

static void groups_nest(void) {
    TweenId timeline = SEQUENCE(probe(0, 1));
    TweenId together = tween_timeline_begin_group(timeline, TWEEN_FLAG_PARALLEL);
    OK(tween_timeline_append(timeline, probe(1, 1)));
    TweenId in_turn = tween_timeline_begin_group(timeline, 0);
    OK(tween_timeline_append(timeline, probe(2, 1)));
    OK(tween_timeline_append(timeline, probe(3, 1)));
    OK(tween_timeline_end_group(timeline));
    OK(tween_timeline_append(timeline, probe(4, 0.5)));
    OK(tween_timeline_end_group(timeline));
    OK(tween_timeline_append(timeline, probe(5, 1)));
    CHECK_INT(info(in_turn).parent, together);
    CHECK_INT(info(together).parent, timeline);
    CHECK_STARTS(0, 1, 1, 2, 1, 3);
}

static void a_gap_in_a_parallel_timeline_is_its_least_length(void) {
    TweenId together = tween_timeline_create_with(manager, TWEEN_FLAG_PARALLEL);
    OK(tween_timeline_add_gap(together, 3));
    OK(tween_timeline_append(together, probe(0, 1)));
    OK(tween_timeline_add_gap(together, 2));
    SEQUENCE(together, probe(1, 1));
    CHECK_STARTS(0, 3);
}

static void insert_leaves_the_cursor_at_the_end(void) {
    TweenId timeline = SEQUENCE(probe(0, 4));
    OK(tween_timeline_insert(timeline, probe(1, 1), 1.5));
    OK(tween_timeline_append(timeline, probe(2, 1)));
    OK(tween_timeline_insert(timeline, probe(3, 1), -3));
    OK(tween_timeline_insert_at(timeline, probe(4, 1), NULL));
    CHECK_STARTS(0, 1.5, 4, 0, 5);
}

static void every_form_of_position(void) {
    const struct {
        const char *text;
        float start;
    } positions[] = {
        {"1.5", 1.5f},    {"+=0.5", 5.5f}, {"-=0.5", 4.5f}, {"<", 3},         {"<+=0.5", 3.5f},   {"<-=0.5", 2.5f},
        {"cue", 7},       {"cue+=1", 8},   {"cue-=1", 6},   {"+= 0.2", 5.2f}, {" < += 1 ", 4},    {"cue -= .5", 6.5f},
        {"+=1e-1", 5.1f}, {"-=100", 0},    {"act-2", 1},    {"act-2+=1", 2},  {"caf\xc3\xa9", 2}, {"the end -= 1", 8},
        {">", 5},         {">0.5", 5.5f},  {">-0.5", 4.5f}, {">+=1", 6},      {"<0.2", 3.2f},     {"< -0.5", 2.5f},
    };
    for (uint32_t i = 0; i < COUNT(positions); i++) {
        TweenId timeline = tween_timeline_create(manager);
        OK(tween_timeline_add_label(timeline, "cue", "7"));
        OK(tween_timeline_add_label(timeline, "act-2", "1"));
        OK(tween_timeline_add_label(timeline, "caf\xc3\xa9", "2"));
        OK(tween_timeline_add_label(timeline, " the end ", "9"));
        OK(tween_timeline_insert(timeline, probe(0, 2), 3));
        OK(tween_timeline_insert_at(timeline, probe(1, 1), positions[i].text));
        CHECK_STARTS(3, positions[i].start);
    }
}

static void a_position_that_cannot_be_read_is_quoted_with_the_forms_allowed(void) {
    const char *const texts[] = {"+=0,2", "0,2", "", "+=", "=1", "<<", "<>", ">cue", "cue*=2", "+=1s", "+=nan"};
    TweenId timeline = tween_timeline_create(manager), child = probe(0, 1);
    for (uint32_t i = 0; i < COUNT(texts); i++) {
        CHECK_STATUS(tween_timeline_insert_at(timeline, child, texts[i]), TWEEN_ERROR_SYNTAX);
        CHECK(strstr(logged.message, "+=N") && strstr(logged.message, "label"));
        CHECK_LOGGED(TWEEN_ERROR_SYNTAX, texts[i]);
    }
    CHECK_INT(info(child).parent, 0);
}

static void a_label_defined_later_acts_as_if_always_known(void) {
    TweenId timeline = tween_timeline_create(manager);
    OK(tween_timeline_insert_at(timeline, probe(0, 1), "drop+=0.5"));
    OK(tween_timeline_append(timeline, probe(1, 1)));
    OK(tween_timeline_add_label(timeline, "drop", "build+=1"));
    OK(tween_timeline_add_label(timeline, "build", "2"));
    CHECK_NEAR(label_time(timeline, "drop"), 3);
    CHECK_STARTS(3.5, 4.5);
}

static void a_label_takes_no_time_and_is_no_child(void) {
    TweenId timeline = SEQUENCE(probe(0, 1));
    OK(tween_timeline_add_label(timeline, "here", NULL));
    OK(tween_timeline_add_label(timeline, "far", "10"));
    OK(tween_timeline_insert_at(timeline, probe(1, 1), "+=0"));
    CHECK_NEAR(label_time(timeline, "here"), 1);
    CHECK_NEAR(info(timeline).duration, 2);
    CHECK_INT(tween_timeline_get_children(timeline, NULL, 0), 2);
}

static void bad_labels_are_refused(void) {
    double time = 7;
    TweenId timeline = tween_timeline_create(manager);
    OK(tween_timeline_add_label(timeline, "cue", "1"));
    REFUSED(tween_timeline_add_label(timeline, "cue", "2"), TWEEN_ERROR_DUPLICATE_LABEL, "cue");
    REFUSED(tween_timeline_add_label(timeline, "1.5", NULL), TWEEN_ERROR_SYNTAX, "1.5");
    REFUSED(tween_timeline_add_label(timeline, "a+=1", NULL), TWEEN_ERROR_SYNTAX, "a+=1");
    REFUSED(tween_timeline_get_label(timeline, "Cue", &time), TWEEN_ERROR_UNKNOWN_LABEL, "Cue");
    CHECK_EXACT(time, 7);
    CHECK_EXACT(label_time(timeline, "cue"), 1);
}

static void check_first_move_kills_it_alone(TweenId broken, TweenStatus status, const char *cause) {
    watch_finish(broken, "broken");
    probe(7, 1);
    step(0.5);
    CHECK_LOGGED(status, cause);
    CHECK_EVENTS("broken:killed");
    CHECK(!tween_is_running(broken));
    CHECK_EXACT(probes[0], -1);
    CHECK_NEAR(probes[7], 0.5);
}

static void an_unknown_label_kills_its_root(void) {
    TweenId inner = SEQUENCE(probe(0, 1));
    OK(tween_timeline_insert_at(inner, probe(1, 1), "finale+=1"));
    check_first_move_kills_it_alone(SEQUENCE(inner), TWEEN_ERROR_UNKNOWN_LABEL, "finale");
}

static void an_offset_without_its_equals_sign_gets_a_hint(void) {
    TweenId timeline = SEQUENCE(probe(0, 1));
    OK(tween_timeline_insert_at(timeline, probe(1, 1), "finale+1"));
    check_first_move_kills_it_alone(timeline, TWEEN_ERROR_UNKNOWN_LABEL, "+=");
}

static void a_circular_label_kills_its_root(void) {
    TweenId timeline = tween_timeline_create(manager);
    OK(tween_timeline_insert_at(timeline, probe(0, 1), "ouroboros"));
    OK(tween_timeline_add_label(timeline, "ouroboros", "+=1"));
    check_first_move_kills_it_alone(timeline, TWEEN_ERROR_CIRCULAR_LABEL, "ouroboros");
}

static void a_group_left_open_kills_its_root(void) {
    TweenId timeline = SEQUENCE(probe(0, 1));
    REFUSED(tween_timeline_end_group(timeline), TWEEN_ERROR_UNBALANCED, "group");
    CHECK(tween_timeline_begin_group(timeline, 0));
    check_first_move_kills_it_alone(timeline, TWEEN_ERROR_UNBALANCED, "group");
}

static void a_timeline_cannot_contain_itself(void) {
    TweenId inner = SEQUENCE(probe(0, 1)), outer = SEQUENCE(SEQUENCE(inner));
    REFUSED(tween_timeline_append(outer, outer), TWEEN_ERROR_CYCLE, "itself");
    REFUSED(tween_timeline_append(inner, outer), TWEEN_ERROR_CYCLE, "itself");
    CHECK_STARTS(0);
}

static void a_child_has_one_parent_in_its_own_manager(void) {
    TweenId child = probe(0, 1), first = SEQUENCE(child), second = tween_timeline_create(manager);
    REFUSED(tween_timeline_append(second, child), TWEEN_ERROR_HAS_PARENT, "already");
    REFUSED(tween_timeline_join(first, child), TWEEN_ERROR_HAS_PARENT, "already");
    CHECK_INT(info(child).parent, first);

    TweenManager other = tween_manager_create(NULL);
    TweenId foreign = tween_mark(other, 0);
    REFUSED(tween_timeline_append(first, foreign), TWEEN_ERROR_OTHER_MANAGER, "manager");
    CHECK(tween_is_running(foreign));
    OK(tween_manager_destroy(other));
}

static void a_child_cannot_repeat_forever(void) {
    TweenId endless = probe(0, 1), child = probe(1, 1), timeline = SEQUENCE(child);
    OK(tween_set_repeat(endless, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
    REFUSED(tween_timeline_append(timeline, endless), TWEEN_ERROR_ENDLESS, "forever");
    REFUSED(tween_set_repeat(child, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART), TWEEN_ERROR_ENDLESS, "forever");
    CHECK_INT(info(endless).parent, 0);
    CHECK_NEAR(info(timeline).duration, 1);
}

static void placement_is_fixed_by_the_first_move(void) {
    TweenId later = probe(1, 1), timeline = SEQUENCE(probe(0, 1), later), moved = probe(2, 1);
    step(0);
    REFUSED(tween_timeline_append(timeline, tween_mark(manager, 0)), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_timeline_append(tween_timeline_create(manager), moved), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_timeline_add_gap(timeline, 1), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_set_delay(later, 1), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_set_repeat(later, 1, 0, TWEEN_REPEAT_YOYO), TWEEN_ERROR_STARTED, "moved");
    REFUSED(tween_set_speed(later, 2), TWEEN_ERROR_STARTED, "moved");
    CHECK_STARTS(0, 1, 0);
}

static TweenId stagger(uint32_t count, double spacing, uint32_t order) {
    TweenId children[COUNT(probes)];
    for (uint32_t i = 0; i < count; i++) children[i] = probe((int)i, 1);
    return tween_timeline_stagger(manager, children, count, spacing, order, 0);
}

static void a_stagger_starts_from_either_end_or_the_center(void) {
    CHECK_NEAR(info(stagger(4, 0.5, TWEEN_STAGGER_FROM_START)).duration, 2.5);
    CHECK_STARTS(0, 0.5, 1, 1.5);
    stagger(4, 0.5, TWEEN_STAGGER_FROM_END);
    CHECK_STARTS(1.5, 1, 0.5, 0);
    stagger(5, 0.5, TWEEN_STAGGER_FROM_CENTER);
    CHECK_STARTS(1, 0.5, 0, 0.5, 1);
    stagger(4, 0.5, TWEEN_STAGGER_FROM_CENTER);
    CHECK_STARTS(0.5, 0, 0, 0.5);
}

static void a_stagger_can_share_out_a_total(void) {
    stagger(5, 2, TWEEN_STAGGER_FROM_START | TWEEN_STAGGER_TOTAL);
    CHECK_STARTS(0, 0.5, 1, 1.5, 2);
    stagger(5, 2, TWEEN_STAGGER_FROM_CENTER | TWEEN_STAGGER_TOTAL);
    CHECK_STARTS(2, 1, 0, 1, 2);
    stagger(1, 2, TWEEN_STAGGER_FROM_END | TWEEN_STAGGER_TOTAL);
    CHECK_STARTS(0);
}

static void a_stagger_that_fails_takes_no_child(void) {
    const TweenId children[] = {probe(0, 1), probe(1, 1), probe(2, 1)}, twice[] = {children[0], children[0]};
    SEQUENCE(children[2]);
    REFUSED_ZERO(tween_timeline_stagger(manager, children, 3, 1, 0, 0), TWEEN_ERROR_HAS_PARENT, "already");
    REFUSED_ZERO(tween_timeline_stagger(manager, twice, 2, 1, 0, 0), TWEEN_ERROR_HAS_PARENT, "");
    CHECK_INT(stats().timelines, 1);
    CHECK_STARTS(0, 0, 0);
}

static void stretch_scales_children_and_labels_but_not_the_delay_and_gap(void) {
    TweenId timeline = SEQUENCE(probe(0, 1), probe(1, 1));
    OK(tween_timeline_add_label(timeline, "middle", "1"));
    OK(tween_set_delay(timeline, 1));
    OK(tween_set_repeat(timeline, 1, 1, TWEEN_REPEAT_RESTART));
    OK(tween_timeline_stretch(timeline, 8));
    CHECK_NEAR(label_time(timeline, "middle"), 4);
    CHECK_NEAR(info(timeline).total, 17);
    step(1 + 6);
    CHECK_NEAR(probes[1], 0.5);
    step(2 + 1 + 1);
    CHECK_NEAR(probes[0], 0.25);
}

static void stretch_in_flight_keeps_the_playheads_proportion(void) {
    TweenId timeline = SEQUENCE(probe(0, 2), probe(1, 2));
    step(1);
    OK(tween_timeline_stretch(timeline, 2));
    CHECK_NEAR(info(timeline).progress, 0.25);
    step(1);
    CHECK_NEAR(probes[1], 1);
}

static void only_a_tween_repeats_incrementally(void) {
    float x = 0;
    TweenId child = tween_by(manager, FLOAT(&x), FLOATS(2), 1, 0);
    REFUSED(tween_set_repeat(SEQUENCE(child), 2, 0, TWEEN_REPEAT_INCREMENTAL), TWEEN_ERROR_UNSUPPORTED, "timeline");
    OK(tween_set_repeat(child, 2, 0, TWEEN_REPEAT_INCREMENTAL));
    step(1.5);
    CHECK_NEAR(x, 3);
    step(10);
    CHECK_NEAR(x, 6);
}

int main(void) {
    RUN(append_follows_and_join_accompanies);
    RUN(gaps_move_the_cursor_either_way);
    RUN(a_childs_length_counts_its_delay_repeats_and_speed);
    RUN(groups_nest);
    RUN(a_gap_in_a_parallel_timeline_is_its_least_length);
    RUN(insert_leaves_the_cursor_at_the_end);
    RUN(every_form_of_position);
    RUN(a_position_that_cannot_be_read_is_quoted_with_the_forms_allowed);
    RUN(a_label_defined_later_acts_as_if_always_known);
    RUN(a_label_takes_no_time_and_is_no_child);
    RUN(bad_labels_are_refused);
    RUN(an_unknown_label_kills_its_root);
    RUN(an_offset_without_its_equals_sign_gets_a_hint);
    RUN(a_circular_label_kills_its_root);
    RUN(a_group_left_open_kills_its_root);
    RUN(a_timeline_cannot_contain_itself);
    RUN(a_child_has_one_parent_in_its_own_manager);
    RUN(a_child_cannot_repeat_forever);
    RUN(placement_is_fixed_by_the_first_move);
    RUN(a_stagger_starts_from_either_end_or_the_center);
    RUN(a_stagger_can_share_out_a_total);
    RUN(a_stagger_that_fails_takes_no_child);
    RUN(stretch_scales_children_and_labels_but_not_the_delay_and_gap);
    RUN(stretch_in_flight_keeps_the_playheads_proportion);
    RUN(only_a_tween_repeats_incrementally);
    return checks_failed();
}
