/* The checksum covers what can affect later results, and nothing else. */

#include "scene.h"

/* Each use is one difference. A peer takes the second choice at one of them, and the first at all others. */
#define EITHER(usual, other) (differs(__LINE__, #other) ? (other) : (usual))
#define PERHAPS(command) OK(EITHER(TWEEN_OK, command))

static struct {
    int passed, chosen, line;
    const char *text;
} choices;

static int differs(int line, const char *text) {
    if (++choices.passed != choices.chosen) return 0;
    choices.line = line, choices.text = text;
    return 1;
}

enum { CELLS = 128 };

static float cells[2][CELLS][4], (*next_cell)[4];

/* A target that nothing else uses. Its four floats are a valid value of every type used here. */
static float *cell(void) { return memcpy(*next_cell++, FLOATS(0, 0, 0, 1), sizeof *next_cell); }

static TweenId plain(void) { return to(cell(), 8, 4); }

static TweenId delayed(TweenId id) {
    OK(tween_set_delay(id, 2));
    return id;
}

static TweenId repeating(TweenId id) {
    OK(tween_set_repeat(id, 1, 0, TWEEN_REPEAT_YOYO));
    return id;
}

static TweenId shake_of(float *x) { return tween_shake(manager, FLOAT(x), FLOATS(3), 4, 7, 1, 0); }

static double squared(double progress, void *user) { return (void)user, progress * progress; }

static void bulge(double t, const void *start, const void *end, void *value, uint32_t count, void *user) {
    (void)start, (void)end, (void)count, (void)user;
    *(float *)value += (float)(t * (1 - t));
}

static void vary_constructors(void) {
    to(cell(), EITHER(8, 8.000001f), EITHER(4, 4.000000001));
    EITHER(tween_to, tween_from)(manager, FLOAT(cell()), FLOATS(8), 4, 0);
    delayed(EITHER(tween_to, tween_by)(manager, FLOAT(cell()), FLOATS(8), 4, 0));
    tween_from_to(manager, FLOAT(cell()), FLOATS(EITHER(1, 2)), FLOATS(8), 4, 0);
    tween_to_floats(manager, cell(), EITHER(2, 3), FLOATS(1, 1, 0), 4);
    tween_to_floats(manager, cell(), 4, FLOATS(1, 1, 1, EITHER(2, 3)), 4);
    delayed(tween_to(manager, MEMORY(EITHER(TWEEN_TYPE_DEGREES, TWEEN_TYPE_RADIANS), 1, cell()), FLOATS(8), 4, 0));
    delayed(tween_assign(manager, FLOAT(cell()), FLOATS(EITHER(1, 2)), 0));
    tween_to(manager, FLOAT(cell()), FLOATS(8), 4, EITHER(0, TWEEN_FLAG_PAUSED));
    delayed(tween_shake(manager, FLOAT(cell()), FLOATS(EITHER(1, 2)), 4, EITHER(7, 8), EITHER(1, 2), 0));
    delayed(tween_shake(manager, FLOAT(cell()), FLOATS(1), 4, 7, EITHER(1, 0x100000001u), 0));
    delayed(tween_punch(manager, FLOAT(cell()), FLOATS(EITHER(1, 2)), 4, EITHER(7, 8), 0));
    delayed(EITHER(tween_punch(manager, FLOAT(cell()), FLOATS(1), 4, 7, 0),
                   tween_shake(manager, FLOAT(cell()), FLOATS(1), 4, 7, 0, 0)));
    delayed(EITHER(tween_mark, tween_hold)(manager, 0));
    delayed(tween_call(manager, ignore_event, NULL, NULL, EITHER(0, TWEEN_FLAG_BOTH_WAYS)));
    delayed(tween_call(manager, ignore_event, NULL, NULL, EITHER(0, TWEEN_FLAG_SKIPPABLE)));
}

static void vary_settings(void) {
    OK(tween_set_delay(plain(), EITHER(1, 2)));
    OK(tween_set_repeat(plain(), EITHER(1, 2), EITHER(0, 1), EITHER(TWEEN_REPEAT_RESTART, TWEEN_REPEAT_INCREMENTAL)));
    TweenId id = plain();
    OK(tween_set_ease(id, EITHER(TWEEN_FAMILY_EXPO, TWEEN_FAMILY_EXPO_CONTINUOUS),
                      EITHER(TWEEN_MODE_IN, TWEEN_MODE_OUT)));
    OK(tween_set_repeat(id, EITHER(1, TWEEN_FOREVER), 0, EITHER(TWEEN_REPEAT_YOYO, TWEEN_REPEAT_YOYO_SAME_EASE)));
    OK(tween_set_speed(plain(), EITHER(1, 2)));
    OK(tween_set_flags(plain(), TWEEN_FLAG_KEEP, EITHER(0, 1)));
    OK(tween_set_flags(delayed(plain()), TWEEN_FLAG_REPLACE, EITHER(0, 1)));
    OK(tween_set_flags(delayed(plain()), TWEEN_FLAG_ADDITIVE, EITHER(0, 1)));
    OK(tween_set_flags(shake_of(cell()), TWEEN_FLAG_HOST_ADDS, EITHER(0, 1)));
    OK(tween_set_clock(plain(), EITHER(TWEEN_CLOCK_SIMULATION, TWEEN_CLOCK_WALL)));
    OK(tween_set_clock(plain(), EITHER(TWEEN_CLOCK_SIMULATION, TWEEN_CLOCK_NONE)));
}

static void vary_listeners(void) {
    TweenId id = plain();
    PERHAPS(tween_add_callback(id, TWEEN_EVENT_END, ignore_event, NULL, NULL));
    PERHAPS(tween_add_polling(id, TWEEN_EVENT_END));
    OK(tween_add_polling(plain(), EITHER(TWEEN_EVENT_END, TWEEN_EVENT_FINISHED)));
    id = plain();
    OK(tween_add_callback(id, TWEEN_EVENT_END | TWEEN_EVENT_COMPLETE, ignore_event, NULL, NULL));
    OK(tween_add_callback(id, EITHER(TWEEN_EVENT_END, TWEEN_EVENT_COMPLETE), ignore_event, NULL, NULL));
    PERHAPS(tween_add_callback(id, TWEEN_EVENT_END, ignore_event, NULL, NULL));
    PERHAPS(tween_add_polling(id, TWEEN_EVENT_END));
}

static void vary_curves(void) {
    const TweenKey keys[] = {
        {.time = 0},
        {EITHER(0.5f, 0.6f), EITHER(0.5f, 0.7f), EITHER(1, 2), EITHER(1, 3), EITHER(0, 0.5f), EITHER(0, 0.6f)},
        {.time = 0.9f, .value = 0.8f},
        {.time = 1, .value = 1}};
    OK(tween_set_curve(plain(), CURVE(.kind = TWEEN_CURVE_KEYS, .keys = keys, .count = EITHER(4, 3))));
    OK(tween_set_curve(plain(), CURVE(.kind = TWEEN_CURVE_BEZIER, .parameters = {EITHER(0.2, 0.3), EITHER(0, 0.1),
                                                                                 EITHER(0.6, 0.7), EITHER(1, 1.1)})));
    OK(tween_set_curve(plain(), CURVE(.kind = TWEEN_CURVE_STEPS, .count = EITHER(3, 4),
                                      .mode = EITHER(TWEEN_JUMP_END, TWEEN_JUMP_BOTH))));
    OK(tween_set_curve(
        plain(), CURVE(.family = TWEEN_FAMILY_ELASTIC, .count = 2, .parameters = {EITHER(1.5, 2), EITHER(0.3, 0.4)})));
    OK(tween_set_curve(plain(),
                       CURVE(.kind = TWEEN_CURVE_BLEND, .family = EITHER(TWEEN_FAMILY_SINE, TWEEN_FAMILY_CIRC))));
    OK(tween_set_ease_text(plain(), EITHER("back.out(2)", "back.out(3)")));
    OK(tween_set_ease_text(plain(), EITHER("linear(0, .8 25%, 1)", "linear(0, .8 26%, 1)")));
    TweenId id = delayed(plain());
    PERHAPS(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_SMOOTH_STEP)));
    PERHAPS(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = squared)));
}

static void vary_shapes(void) {
    TweenId id = delayed(plain());
    OK(tween_add_waypoints(id, FLOATS(1, EITHER(7, 6), 2), EITHER(2, 3)));
    PERHAPS(tween_set_path(id, TWEEN_PATH_LINEAR));
    PERHAPS(tween_set_path(id, TWEEN_PATH_EVEN_SPEED));
    id = delayed(plain());
    PERHAPS(tween_set_path_function(id, bulge, NULL, NULL));
    PERHAPS(tween_set_spring(id, 4, 0));
    OK(tween_set_pace(delayed(plain()), EITHER(1, 2)));
    OK(tween_set_pace(repeating(delayed(tween_by(manager, FLOAT(cell()), FLOATS(5), 1, 0))), EITHER(1, 3)));
    OK(tween_set_spring(plain(), EITHER(4, 5), EITHER(0.2, 0.3)));
    OK(tween_set_spring_physics(plain(), EITHER(4, 5), EITHER(2, 3)));
    id = delayed(tween_to(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, cell()), FLOATS(300), 4, 0));
    PERHAPS(tween_set_angle_mode(id, TWEEN_ANGLE_INCREASING));
    id = delayed(tween_to(manager, MEMORY(TWEEN_TYPE_COLOR, 4, cell()), FLOATS(1, 0.5f, 0, 0.5f), 4, 0));
    PERHAPS(tween_set_color_mode(id, TWEEN_COLOR_OKLAB));
    PERHAPS(tween_set_color_mode(id, TWEEN_COLOR_PREMULTIPLIED));
    repeating(delayed(tween_from_to(manager, FLOAT(cell()), FLOATS(1), FLOATS(2), 1, 0)));
}

static void vary_timelines(void) {
    TweenId timeline = SEQUENCE(plain());
    OK(EITHER(tween_timeline_append, tween_timeline_join)(timeline, plain()));
    OK(tween_timeline_add_gap(timeline, EITHER(1, 2)));
    timeline = SEQUENCE(plain());
    OK(tween_timeline_insert(timeline, tween_mark(manager, 0), EITHER(1, 2)));
    OK(tween_timeline_insert_at(timeline, tween_mark(manager, 0), EITHER("<+=1", "<+=1.5")));
    OK(tween_timeline_add_label(timeline, "one", "1"));
    OK(tween_timeline_add_label(timeline, "two", "2"));
    OK(tween_timeline_add_label(timeline, "unused", EITHER("1", "2")));
    PERHAPS(tween_timeline_add_label(timeline, "extra", "3"));
    OK(tween_timeline_insert_at(timeline, tween_mark(manager, 0), EITHER("one", "two")));
    OK(tween_timeline_insert_at(timeline, tween_mark(manager, 0), EITHER("one+=1", "one+=2")));
    CHECK(tween_timeline_begin_group(timeline, EITHER(0, TWEEN_FLAG_PARALLEL)));
    for (int i = 0; i < 2; i++) OK(tween_timeline_append(timeline, plain()));
    OK(tween_timeline_end_group(timeline));
    PERHAPS(tween_timeline_stretch(timeline, 3));
    TweenId children[] = {plain(), plain(), plain()};
    uint32_t order = EITHER(TWEEN_STAGGER_FROM_START, TWEEN_STAGGER_FROM_END);
    CHECK(tween_timeline_stagger(manager, children, COUNT(children), EITHER(1, 2), order, 0));
}

static void vary_clocks(void) {
    TweenClock first = tween_clock_create(manager, EITHER(TWEEN_CLOCK_SIMULATION, TWEEN_CLOCK_WALL));
    TweenClock second = tween_clock_create(manager, TWEEN_CLOCK_WALL), idle = tween_clock_create(manager, second);
    OK(tween_clock_set_scale(manager, second, 2));
    OK(tween_set_clock(plain(), EITHER(first, second)));
    delayed(tween_to(manager, SCALE_OF(EITHER(first, second)), DOUBLES(3), 4, 0));
    PERHAPS(tween_clock_set_scale(manager, idle, 3));
    PERHAPS(tween_clock_set_paused(manager, idle, 1));
    PERHAPS(tween_clock_set_max_step(manager, idle, 1));
    PERHAPS(tween_clock_set_max_step(manager, TWEEN_CLOCK_SIMULATION, 1));
    PERHAPS(tween_clock_destroy(manager, idle));
}

static void vary_what_is_built(void) {
    vary_constructors();
    vary_settings();
    vary_listeners();
    vary_curves();
    vary_shapes();
    vary_timelines();
    vary_clocks();
}

static void vary_what_is_played(void) {
    float *read = cell(), *base = cell(), *shared = cell();
    *read = EITHER(1, 2), *base = EITHER(10, 20);
    to(read, 8, 4);
    TweenId shake = shake_of(base), id = plain(), waiting = delayed(plain()), spring = plain(), child = plain();
    TweenId timeline = SEQUENCE(plain(), child), manual = plain(), ended = kept(to(cell(), 8, 0.125));
    TweenId held = SEQUENCE(tween_hold(manager, 0), plain());
    TweenId rivals[] = {tween_from_to(manager, FLOAT(shared), FLOATS(0), FLOATS(1), 4, TWEEN_FLAG_PAUSED),
                        tween_from_to(manager, FLOAT(shared), FLOATS(0), FLOATS(2), 4, TWEEN_FLAG_PAUSED)};
    OK(tween_set_spring(spring, 4, 0.2));
    OK(tween_set_clock(manual, TWEEN_CLOCK_NONE));

    /* The rivals end up with the same playheads, and the one that began later wins. */
    int first = EITHER(0, 1);
    OK(tween_resume(rivals[first]));
    step(0.125);
    OK(tween_pause(rivals[first]));
    OK(tween_resume(rivals[!first]));
    step(0.125);
    OK(tween_resume(rivals[first]));
    OK(tween_manager_update_clocks(manager, EITHER(0.25, 0.2500001), EITHER(0.25, 0.2500002)));

    PERHAPS(tween_pause(id));
    PERHAPS(tween_reverse(id));
    PERHAPS(tween_restart(id));
    PERHAPS(tween_seek(id, 1, 0));
    PERHAPS(tween_complete(id));
    PERHAPS(tween_kill(id));
    PERHAPS(tween_invalidate(id));
    PERHAPS(tween_retarget(id, FLOATS(9)));
    PERHAPS(tween_set_ease(id, TWEEN_FAMILY_BACK, TWEEN_MODE_OUT));
    PERHAPS(tween_set_speed(id, 0));
    PERHAPS(tween_apply_first_value(waiting));
    OK(tween_retarget(spring, FLOATS(EITHER(1, 2))));
    PERHAPS(tween_kill(child));
    PERHAPS(tween_timeline_stretch(timeline, 3));
    OK(tween_advance(manual, EITHER(1, 2)));
    PERHAPS(tween_resume(held));
    PERHAPS(tween_reverse(ended));
    PERHAPS(tween_pause(shake));
    PERHAPS(tween_clock_set_paused(manager, TWEEN_CLOCK_SIMULATION, 1));
    PERHAPS(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, 2));
    PERHAPS(tween_manager_set_paused(manager, 1));
    OK(tween_manager_set_default_ease(manager, EITHER(TWEEN_FAMILY_SINE, TWEEN_FAMILY_QUAD),
                                      EITHER(TWEEN_MODE_IN, TWEEN_MODE_OUT)));
}

typedef struct {
    uint64_t built, played;
    int choices_when_built;
} Sums;

static void nothing(void) {}

/* Choice 0 is the usual peer. The two functions stand for what one peer does and another does not. */
static Sums peer(int chosen, void (*beforehand)(void), void (*meanwhile)(void)) {
    Sums sums;
    choices.passed = 0, choices.chosen = chosen, next_cell = cells[0];
    use_manager((TweenManagerOptions){0});
    beforehand();
    step(1);
    vary_what_is_built();
    meanwhile();
    sums.built = checksum(), sums.choices_when_built = choices.passed;
    vary_what_is_played();
    meanwhile();
    sums.played = checksum();
    return sums;
}

static void every_difference_that_would_show_later_is_seen(void) {
    const Sums ours = peer(0, nothing, nothing);
    const int count = choices.passed;
    CHECK(count > 100);
    for (int chosen = 1; chosen <= count; chosen++) {
        Sums theirs = peer(chosen, nothing, nothing);
        if (chosen <= ours.choices_when_built && theirs.built == ours.built)
            FAIL_AT(__FILE__, choices.line, "%s goes unseen before the first update", choices.text);
        if (theirs.played == ours.played) FAIL_AT(__FILE__, choices.line, "%s goes unseen", choices.text);
    }
}

static void only_options_that_change_results_are_seen(void) {
    uint64_t usual = checksum();
    use_manager((TweenManagerOptions){.flags = TWEEN_MANAGER_REPLACE});
    CHECK(checksum() != usual);
    use_manager((TweenManagerOptions){.flags = TWEEN_MANAGER_BASELINE_SIMD, .memory_budget = 1 << 20});
    CHECK(checksum() == usual);
}

#define CHECK_UNSEEN(beforehand, meanwhile) check_unseen(__LINE__, beforehand, meanwhile)

static void check_unseen(int line, void (*beforehand)(void), void (*meanwhile)(void)) {
    Sums ours = peer(0, nothing, nothing), theirs = peer(0, beforehand, meanwhile);
    if (theirs.built != ours.built) FAIL_AT(__FILE__, line, "the checksums differ before the first update");
    if (theirs.played != ours.played) FAIL_AT(__FILE__, line, "the checksums differ after playing");
}

static void visit(TweenId id, void (*action)(TweenId)) {
    TweenId children[16];
    action(id);
    if (info(id).kind != TWEEN_KIND_TIMELINE) return;
    uint32_t count = tween_timeline_get_children(id, children, COUNT(children));
    for (uint32_t i = 0; i < count; i++) visit(children[i], action);
}

static void visit_all(void (*action)(TweenId)) {
    TweenId roots[CELLS];
    uint32_t count = tween_manager_get_roots(manager, roots, COUNT(roots));
    CHECK(count > 0 && count <= CELLS);
    for (uint32_t i = 0; i < count; i++) visit(roots[i], action);
}

/* Some of the questions do not suit the animation, and being refused must change nothing either. */
static void question(TweenId id) {
    double answer[4];
    char name[8];
    tween_is_running(id);
    tween_get_name(id, name, sizeof name);
    tween_get_value(id, answer);
    tween_get_velocity(id, answer);
    tween_get_direction(id, answer);
    tween_timeline_get_label(id, "unused", answer);
    logged.count = 0;
}

static void ask_everything(void) {
    double scale;
    visit_all(question);
    for (int i = 0; i < CELLS; i++) tween_manager_is_animating(manager, FLOAT(cells[0][i]));
    OK(tween_clock_get_scale(manager, TWEEN_CLOCK_SIMULATION, &scale));
    CHECK(stats().roots && checksum());
}

static void no_query_changes_it(void) { CHECK_UNSEEN(nothing, ask_everything); }

static void save(void) { CHECK(tween_snapshot_create(manager)); }

static void save_and_restore(void) { OK(tween_snapshot_restore(tween_snapshot_create(manager))); }

static void mispredict(void) {
    static float world[CELLS][4], other;
    TweenSnapshot snapshot = tween_snapshot_create(manager);
    memcpy(world, cells[0], sizeof world);
    shake_of(&other);
    step(3);
    OK(tween_snapshot_restore(snapshot));
    memcpy(cells[0], world, sizeof world);
}

static void no_save_or_restore_changes_it(void) {
    CHECK_UNSEEN(nothing, save);
    CHECK_UNSEEN(nothing, save_and_restore);
    CHECK_UNSEEN(nothing, mispredict);
}

static void restoring_a_sought_tween_under_a_rival_and_a_shake_does_not_change_it(void) {
    float x = 0;
    TweenId id = to(&x, 50, 1);
    to(&x, -50, 1);
    shake_of(&x);
    step(0.1);
    OK(tween_seek(id, 0.3, 0));
    uint64_t before = checksum();
    save_and_restore();
    CHECK(checksum() == before);
}

static void reserve(void) { OK(tween_manager_reserve(manager, 1000, 100, 1000)); }

static void trim(void) { OK(tween_manager_trim(manager)); }

static void room_is_left_out(void) {
    CHECK_UNSEEN(reserve, nothing);
    CHECK_UNSEEN(nothing, reserve);
    CHECK_UNSEEN(reserve, trim);
}

/* The update that follows ends those that are not killed, in another order than they were made in. */
static void let_others_come_and_go(void) {
    static float others[100];
    for (int i = 0; i < 100; i++) {
        uint32_t flags = i % 3 == 0 ? TWEEN_FLAG_ADDITIVE : 0;
        TweenId id = tween_by(manager, FLOAT(&others[i]), FLOATS(1), 0.1 * (i * 7 % 9), flags);
        OK(tween_add_callback(id, 0, ignore_event, NULL, NULL));
        if (i % 4 == 0) id = SEQUENCE(id);
        if (i % 5 == 0) OK(tween_kill(id));
    }
    OK(tween_clock_destroy(manager, tween_clock_create(manager, TWEEN_CLOCK_WALL)));
}

static void make_and_kill_one(void) { OK(tween_kill(tween_mark(manager, 0))); }

static void what_came_and_went_is_left_out(void) {
    CHECK_UNSEEN(let_others_come_and_go, nothing);
    CHECK_UNSEEN(nothing, make_and_kill_one);
}

static void use_other_addresses(void) { next_cell = cells[1]; }

static void label_for_the_host(TweenId id) {
    OK(tween_set_owner(id, id));
    OK(tween_set_tag(id, id));
    OK(tween_set_name(id, "theirs"));
}

static void label_all_for_the_host(void) { visit_all(label_for_the_host); }

static void addresses_owners_tags_and_names_are_left_out(void) {
    CHECK_UNSEEN(use_other_addresses, nothing);
    CHECK_UNSEEN(nothing, label_all_for_the_host);
}

int main(void) {
    RUN(every_difference_that_would_show_later_is_seen);
    RUN(only_options_that_change_results_are_seen);
    RUN(no_query_changes_it);
    RUN(no_save_or_restore_changes_it);
    RUN(restoring_a_sought_tween_under_a_rival_and_a_shake_does_not_change_it);
    RUN(room_is_left_out);
    RUN(what_came_and_went_is_left_out);
    RUN(addresses_owners_tags_and_names_are_left_out);
    return checks_failed();
}
