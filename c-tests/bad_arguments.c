/* Each kind of bad argument has its own status and a message that names the cause, and changes nothing. */

#include "scene.h"

static float x;
static TweenId tween, timeline;
static uint64_t state_before;

static void set_up(void) {
    x = 0;
    tween = to(&x, 8, 1);
    timeline = tween_timeline_create(manager);
    OK(tween_manager_get_checksum(manager, &state_before));
}

static void check_nothing_changed(void) {
    uint64_t state;
    OK(tween_manager_get_checksum(manager, &state));
    CHECK(state == state_before);
    CHECK_INT(stats().roots, 2);
    step(0.25);
    CHECK_NEAR(x, 2);
}

static void null_pointers(void) {
    const TweenStatus status = TWEEN_ERROR_NULL;
    set_up();
    REFUSED_ZERO(tween_to_floats(manager, NULL, 1, &x, 1), status, "target");
    REFUSED_ZERO(tween_to_floats(manager, &x, 1, NULL, 1), status, "value");
    REFUSED_ZERO(tween_to(manager, NULL, &x, 1, 0), status, "TweenTarget");
    REFUSED_ZERO(tween_to(manager, FLOAT(NULL), &x, 1, 0), status, "memory");
    REFUSED_ZERO(tween_from_to(manager, FLOAT(&x), NULL, &x, 1, 0), status, "value");
    REFUSED_ZERO(tween_shake(manager, FLOAT(&x), NULL, 1, 1, 0, 0), status, "NULL");
    REFUSED_ZERO(tween_call(manager, NULL, NULL, NULL, 0), status, "callback");
    REFUSED_ZERO(tween_manager_add_accessor(manager, NULL), status, "TweenAccessor");
    REFUSED_ZERO(tween_manager_poll_events(manager, NULL, 1, sizeof(TweenEvent)), status, "NULL");
    REFUSED_ZERO(tween_manager_is_animating(manager, NULL), status, "TweenTarget");
    REFUSED_ZERO(tween_manager_get_roots(manager, NULL, 1), status, "NULL");
    REFUSED_ZERO(tween_timeline_get_children(timeline, NULL, 1), status, "NULL");
    REFUSED_ZERO(tween_timeline_stagger(manager, NULL, 1, 1, 0, 0), status, "children");
    REFUSED_ZERO(tween_get_name(tween, NULL, 1), status, "NULL");
    REFUSED(tween_manager_kill_target(manager, NULL), status, "TweenTarget");
    REFUSED(tween_manager_get_stats(manager, NULL), status, "NULL");
    REFUSED(tween_manager_get_checksum(manager, NULL), status, "NULL");
    REFUSED(tween_add_callback(tween, 0, NULL, NULL, NULL), status, "callback");
    REFUSED(tween_add_waypoints(tween, NULL, 1), status, "NULL");
    REFUSED(tween_set_name(tween, NULL), status, "name");
    REFUSED(tween_set_ease_text(tween, NULL), status, "text");
    REFUSED(tween_set_curve(tween, NULL), status, "TweenCurve");
    REFUSED(tween_set_curve(tween, CURVE(.kind = TWEEN_CURVE_FUNCTION)), status, "function");
    REFUSED(tween_set_path_function(tween, NULL, NULL, NULL), status, "function");
    REFUSED(tween_retarget(tween, NULL), status, "value");
    REFUSED(tween_get_info(tween, NULL), status, "NULL");
    REFUSED(tween_get_value(tween, NULL), status, "NULL");
    REFUSED(tween_get_velocity(tween, NULL), status, "NULL");
    REFUSED(tween_get_direction(tween, NULL), status, "NULL");
    REFUSED(tween_timeline_add_label(timeline, NULL, NULL), status, "NULL");
    REFUSED(tween_timeline_get_label(timeline, NULL, &(double){0}), status, "NULL");
    REFUSED(tween_clock_get_scale(manager, TWEEN_CLOCK_SIMULATION, NULL), status, "NULL");
    check_nothing_changed();
}

/* Every parameter that is a time, a speed or a scale of either sign. */
static void refuse_as_signed(double bad, TweenStatus status) {
    REFUSED(tween_manager_update(manager, bad), status, "dt");
    REFUSED(tween_manager_update_clocks(manager, 1, bad), status, "dt");
    REFUSED(tween_set_speed(tween, bad), status, "speed");
    REFUSED(tween_seek(tween, bad, 0), status, "time");
    REFUSED(tween_timeline_insert(timeline, tween, bad), status, "time");
    REFUSED(tween_timeline_add_gap(timeline, bad), status, "gap");
    REFUSED(tween_clock_set_scale(manager, TWEEN_CLOCK_SIMULATION, bad), status, "scale");
}

/* Every parameter that cannot be negative. */
static void refuse_as_length(double bad, TweenStatus status) {
    REFUSED_ZERO(to(&x, 1, bad), status, "duration");
    REFUSED_ZERO(tween_by(manager, FLOAT(&x), &x, bad, 0), status, "duration");
    REFUSED_ZERO(tween_shake(manager, FLOAT(&x), &x, 1, bad, 0, 0), status, "frequency");
    REFUSED_ZERO(tween_punch(manager, FLOAT(&x), &x, 1, bad, 0), status, "frequency");
    REFUSED_ZERO(tween_timeline_stagger(manager, &tween, 1, bad, 0, 0), status, "spacing");
    REFUSED(tween_set_delay(tween, bad), status, "delay");
    REFUSED(tween_set_repeat(tween, 1, bad, TWEEN_REPEAT_YOYO), status, "gap");
    REFUSED(tween_set_pace(tween, bad), status, "pace");
    REFUSED(tween_set_spring(tween, bad, 0), status, "duration");
    REFUSED(tween_set_spring_physics(tween, 1, bad), status, "damping");
    REFUSED(tween_timeline_stretch(timeline, bad), status, "duration");
    REFUSED(tween_clock_set_max_step(manager, TWEEN_CLOCK_SIMULATION, bad), status, "step");
}

static void numbers_that_are_not_finite(void) {
    const TweenStatus status = TWEEN_ERROR_NOT_FINITE;
    const float bad[] = {NAN, INFINITY, -INFINITY};
    set_up();
    for (uint32_t i = 0; i < COUNT(bad); i++) {
        refuse_as_signed(bad[i], status);
        refuse_as_length(bad[i], status);
        REFUSED_ZERO(to(&x, bad[i], 1), status, "value");
        REFUSED_ZERO(tween_from(manager, MEMORY(TWEEN_TYPE_F64, 1, &state_before), DOUBLES(bad[i]), 1, 0), status,
                     "value");
        REFUSED(tween_add_waypoints(tween, FLOATS(5, bad[i]), 2), status, "finite");
        REFUSED(tween_retarget(tween, &bad[i]), status, "value");
        REFUSED(tween_set_curve(tween, CURVE(.family = TWEEN_FAMILY_BACK, .count = 1, .parameters = {bad[i]})), status,
                "overshoot");
    }
    check_nothing_changed();
}

static void numbers_out_of_range(void) {
    const TweenStatus status = TWEEN_ERROR_RANGE;
    set_up();
    refuse_as_length(-0.001, status);
    refuse_as_length(TWEEN_MAX_TIME * 1.001, status);
    refuse_as_signed(TWEEN_MAX_TIME * -1.001, status);
    REFUSED(tween_set_speed(tween, 0.1 / TWEEN_MAX_TIME), status, "speed");
    REFUSED(tween_set_repeat(tween, -2, 0, TWEEN_REPEAT_RESTART), status, "-2");
    REFUSED(tween_timeline_stretch(timeline, 0), status, "duration");
    REFUSED(tween_timeline_insert_at(timeline, tween, "+=1e13"), status, "position");
    REFUSED_ZERO(tween_to_floats(manager, &x, 0, &x, 1), status, "0");
    check_nothing_changed();
}

static void a_childs_speed_is_positive(void) {
    set_up();
    OK(tween_set_speed(tween, -1));
    REFUSED(tween_timeline_append(timeline, tween), TWEEN_ERROR_RANGE, "speed");
    OK(tween_set_speed(tween, 1));
    OK(tween_timeline_append(timeline, tween));
    REFUSED(tween_set_speed(tween, 0), TWEEN_ERROR_RANGE, "speed");
}

static void unknown_constants_and_mask_bits(void) {
    const TweenStatus status = TWEEN_ERROR_UNKNOWN_CONSTANT;
    const uint32_t bit = 1u << 20;
    set_up();
    REFUSED(tween_set_ease(tween, 12, 0), status, "TWEEN_FAMILY_");
    REFUSED(tween_set_ease(tween, TWEEN_FAMILY_SINE, 4), status, "TWEEN_MODE_");
    REFUSED(tween_manager_set_default_ease(manager, UINT32_MAX, 0), status, "TWEEN_FAMILY_");
    REFUSED(tween_set_curve(tween, CURVE(.kind = 8)), status, "TWEEN_CURVE_");
    REFUSED(tween_set_curve(tween, CURVE(.kind = TWEEN_CURVE_STEPS, .count = 2, .mode = 4)), status, "TWEEN_JUMP_");
    REFUSED(tween_set_curve(tween, CURVE(.kind = TWEEN_CURVE_BLEND, .family = TWEEN_FAMILY_BACK)), status, "blend");
    REFUSED(tween_set_repeat(tween, 1, 0, 4), status, "TWEEN_REPEAT_");
    REFUSED(tween_set_path(tween, 3), status, "TWEEN_PATH_");
    REFUSED(tween_set_flags(tween, TWEEN_FLAG_KEEP | bit, 1), status, "TWEEN_FLAG_");
    REFUSED(tween_set_flags(tween, TWEEN_FLAG_PAUSED, 1), status, "tween_pause()");
    REFUSED(tween_set_flags(tween, TWEEN_FLAG_PAUSED | TWEEN_FLAG_KEEP, 1), status, "tween_pause()");
    REFUSED(tween_add_callback(tween, bit, ignore_event, NULL, NULL), status, "TWEEN_EVENT_");
    REFUSED(tween_add_polling(tween, TWEEN_EVENT_UPDATE << 1), status, "TWEEN_EVENT_");
    REFUSED(tween_seek(tween, 0.5, 2), status, "TWEEN_SEEK_");
    REFUSED_ZERO(tween_to(manager, TARGET(.kind = 99, .count = 1), &x, 1, 0), status, "TWEEN_TARGET_");
    REFUSED_ZERO(tween_to(manager, MEMORY(9, 1, &x), &x, 1, 0), status, "TWEEN_TYPE_");
    REFUSED_ZERO(tween_to(manager, FLOAT(&x), &x, 1, TWEEN_FLAG_PARALLEL), status, "TWEEN_FLAG_");
    REFUSED_ZERO(tween_mark(manager, TWEEN_FLAG_BOTH_WAYS), status, "TWEEN_FLAG_");
    REFUSED_ZERO(tween_timeline_create_with(manager, TWEEN_FLAG_ADDITIVE), status, "TWEEN_FLAG_");
    REFUSED_ZERO(tween_timeline_begin_group(timeline, bit), status, "TWEEN_FLAG_");
    REFUSED_ZERO(tween_timeline_stagger(manager, &tween, 1, 1, 3, 0), status, "TWEEN_STAGGER_");
    check_nothing_changed();

    static float color[3];
    TweenId angle = tween_to(manager, MEMORY(TWEEN_TYPE_DEGREES, 1, &x), &x, 1, 0);
    TweenId tint = tween_to(manager, MEMORY(TWEEN_TYPE_COLOR, 3, color), color, 1, 0);
    REFUSED(tween_set_angle_mode(angle, 4), status, "TWEEN_ANGLE_");
    REFUSED(tween_set_color_mode(tint, 3), status, "TWEEN_COLOR_");
}

static void text_that_is_not_utf8(void) {
    const char *const texts[] = {"caf\xe9", "\xc0\x80", "\xed\xa0\x80"};
    set_up();
    for (uint32_t i = 0; i < COUNT(texts); i++) {
        REFUSED(tween_set_name(tween, texts[i]), TWEEN_ERROR_UTF8, "UTF-8");
        REFUSED(tween_set_ease_text(tween, texts[i]), TWEEN_ERROR_UTF8, "UTF-8");
        REFUSED(tween_timeline_insert_at(timeline, tween, texts[i]), TWEEN_ERROR_UTF8, "UTF-8");
        REFUSED(tween_timeline_add_label(timeline, texts[i], NULL), TWEEN_ERROR_UTF8, "UTF-8");
    }
    check_nothing_changed();
}

/* The struct is on the heap and only as long as it says, so that Valgrind sees a read past its end. */
static void a_struct_that_is_too_short_is_not_read(void) {
    const TweenStatus status = TWEEN_ERROR_STRUCT_SIZE;
    uint32_t *size = calloc(2, sizeof *size);
    void *stub = size;
    set_up();
    for (*size = 0; *size <= 2 * sizeof *size; *size += sizeof *size) {
        REFUSED_ZERO(tween_to(manager, stub, &x, 1, 0), status, "size");
        REFUSED_ZERO(tween_manager_add_accessor(manager, stub), status, "size");
        REFUSED(tween_set_curve(tween, stub), status, "size");
        REFUSED(tween_get_info(tween, stub), status, "size");
        REFUSED(tween_manager_get_stats(manager, stub), status, "size");
        CHECK_INT(tween_manager_create(stub), 0);
    }
    free(size);
    check_nothing_changed();
}

static void a_newer_headers_struct_works_while_its_new_fields_are_zero(void) {
    struct {
        TweenTarget target;
        uint64_t newer_field;
    } grown = {{.size = sizeof grown, .kind = TWEEN_TARGET_MEMORY, .count = 1, .memory = &x}, 0};
    struct {
        TweenInfo facts;
        uint64_t newer_field;
    } answer = {{.size = sizeof answer}, 0};
    OK(tween_get_info(tween_to(manager, &grown.target, &x, 3, 0), &answer.facts));
    CHECK(answer.facts.duration == 3 && answer.newer_field == 0);
    grown.newer_field = 1;
    REFUSED_ZERO(tween_to(manager, &grown.target, &x, 3, 0), TWEEN_ERROR_STRUCT_SIZE, "");
}

static void evaluation_without_a_manager_reports_through_its_result(void) {
    double value = 7;
    CHECK(isnan(tween_ease_evaluate(99, TWEEN_MODE_IN, 0.5f)));
    CHECK(isnan(tween_ease_evaluate(TWEEN_FAMILY_SINE, TWEEN_MODE_IN, NAN)));
    CHECK_STATUS(tween_curve_evaluate(NULL, 0.5, &value), TWEEN_ERROR_NULL);
    CHECK_STATUS(tween_curve_evaluate(CURVE(.kind = TWEEN_CURVE_SMOOTH_STEP), 0.5, NULL), TWEEN_ERROR_NULL);
    CHECK_STATUS(tween_curve_evaluate(CURVE(.kind = TWEEN_CURVE_SMOOTH_STEP), NAN, &value), TWEEN_ERROR_NOT_FINITE);
    CHECK_EXACT(value, 7);
}

static void a_target_that_holds_nan_harms_nothing_else_and_ends_on_its_goal(void) {
    float poisoned = NAN;
    set_up();
    to(&poisoned, 1, 0.5);
    step(0.25);
    CHECK_NEAR(x, 2);
    step(0.25);
    CHECK_EXACT(poisoned, 1);
}

int main(void) {
    RUN(null_pointers);
    RUN(numbers_that_are_not_finite);
    RUN(numbers_out_of_range);
    RUN(a_childs_speed_is_positive);
    RUN(unknown_constants_and_mask_bits);
    RUN(text_that_is_not_utf8);
    RUN(a_struct_that_is_too_short_is_not_read);
    RUN(a_newer_headers_struct_works_while_its_new_fields_are_zero);
    RUN(evaluation_without_a_manager_reports_through_its_result);
    RUN(a_target_that_holds_nan_harms_nothing_else_and_ends_on_its_goal);
    return checks_failed();
}
