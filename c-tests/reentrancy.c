/* Calling back into the library from inside the host functions that it runs. */

#include "every_call.h"

typedef enum {
    IN_EVENT,
    IN_UPDATE_EVENT,
    IN_FINISHED,
    IN_CALL,
    IN_GETTER,
    IN_SETTER,
    IN_BATCH,
    IN_EASE,
    IN_PATH,
    IN_OWNER_CHECK,
    IN_LOG,
    IN_RELEASE,
    PLACES
} Place;

/* One call, to be made the first time that the library enters one kind of host function. */
static struct {
    Place place;
    int number, armed;
    Handles handles;
} plan;

static void reenter(Place place) {
    if (place != plan.place || !plan.armed) return;
    plan.armed = 0;
    if (make_call(plan.number, plan.handles) == TWEEN_ERROR_INTERNAL) FAIL("%s in place %d", call_text, place);
}

static void on_event(const TweenEvent *event, void *user) {
    (void)user;
    reenter(event->kind == TWEEN_EVENT_FINISHED ? IN_FINISHED
            : event->kind == TWEEN_EVENT_UPDATE ? IN_UPDATE_EVENT
                                                : IN_EVENT);
}

static void on_call(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    reenter(IN_CALL);
}

static int32_t on_get(uint64_t object, uint32_t property, void *value, uint32_t count, void *user) {
    reenter(IN_GETTER);
    return scene_get(object, property, value, count, user);
}

static TweenStatus on_set(uint64_t object, uint32_t property, const void *value, uint32_t count, void *user) {
    reenter(IN_SETTER);
    return scene_set(object, property, value, count, user);
}

static TweenStatus on_batch(TweenWrite *writes, uint32_t count, void *user) {
    reenter(IN_BATCH);
    return scene_set_batch(writes, count, user);
}

static double on_ease(double progress, void *user) {
    reenter(IN_EASE);
    return same_progress(progress, user);
}

static void on_path(double t, const void *start, const void *end, void *value, uint32_t count, void *user) {
    reenter(IN_PATH);
    same_path(t, start, end, value, count, user);
}

static uint32_t on_owner_check(uint64_t owner, void *user) {
    (void)owner, (void)user;
    reenter(IN_OWNER_CHECK);
    return 1;
}

static void on_log(TweenStatus status, const char *message, void *user) {
    (void)user;
    reenter(IN_LOG);
    if (status == TWEEN_ERROR_INTERNAL) FAIL("%s in place %d: %s", call_text, plan.place, message);
}

static void on_release(void *counter) {
    reenter(IN_RELEASE);
    count_release(counter);
}

enum { AT_THE_ROOT, AT_THE_TIMELINE, AT_THE_CHILD, AIMS };

static TweenId busy_tween(const TweenTarget *target) {
    TweenId id = tween_to(manager, target, FLOATS(8), 1, 0);
    OK(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = on_ease, GIFT)));
    OK(tween_set_path_function(id, on_path, gift(), on_release));
    OK(tween_add_callback(id, TWEEN_EVENT_ANY | TWEEN_EVENT_UPDATE | TWEEN_EVENT_FINISHED, on_event, gift(),
                          on_release));
    OK(tween_set_owner(id, 1));
    return id;
}

/* Plays a scene that enters every kind of host function. Whatever the call does, the books must balance. */
static void play_with(Place place, int number, int aim) {
    int finishes = 0;
    float x = 0;
    use_manager((TweenManagerOptions){.log = on_log, .owner_alive = on_owner_check, GIFT});
    uint32_t accessor = ACCESSOR(.get = on_get, .set_batch = on_batch, GIFT);
    TweenId child = busy_tween(PROPERTY(accessor, 2, 0));
    TweenId root = busy_tween(FUNCTIONS(.object = 1, .get = on_get, .set = on_set, GIFT));
    TweenId timeline = SEQUENCE(child, tween_call(manager, on_call, gift(), on_release, 0), to(&x, 1, 1));
    TweenId unmoved = tween_timeline_create(manager), witness = to(&x, 1, 100);
    OK(tween_add_callback(witness, TWEEN_EVENT_FINISHED, count_event, &finishes, NULL));
    /* Its unknown label is logged from inside the first update. */
    OK(tween_timeline_insert_at(unmoved, tween_mark(manager, 0), "nowhere"));
    TweenClock clock = tween_clock_create(manager, TWEEN_CLOCK_SIMULATION);
    OK(tween_set_clock(timeline, clock));

    const TweenId aims[AIMS] = {root, timeline, child};
    plan.handles = (Handles){manager, aims[aim], timeline, clock, tween_snapshot_create(manager), 0};
    /* While a snapshot holds the host data, nothing is released. */
    if (place == IN_RELEASE) OK(tween_snapshot_destroy(plan.handles.snapshot));
    plan.place = place, plan.number = number, plan.armed = 1;
    for (int frame = 0; frame < 5; frame++) CHECK(tween_manager_update(manager, 0.625) >= TWEEN_GONE);
    if (plan.armed) FAIL("place %d was never entered", place);
    tween_manager_destroy(manager);
    if (finishes != 1 || gifts_released != gifts)
        FAIL("after %s in place %d: %d FINISHED, %d unreleased", call_text, place, finishes, gifts - gifts_released);
    gifts = gifts_released = 0;
}

static void every_call_is_legal_in_every_host_function(void) {
    for (Place place = 0; place < PLACES; place++) {
        int number = 0;
        do {
            for (int aim = 0; aim < AIMS; aim++) {
                play_with(place, number, aim);
                if (!call_text || !strstr(call_text, "h.id")) break;
            }
            number++;
        } while (call_text);
    }
}

static void update_again(const TweenEvent *event, void *other) {
    REFUSED(tween_manager_update(manager, 1), TWEEN_BUSY, "update");
    OK(tween_manager_update(*(TweenManager *)other, 0.5));
    note_event(event, "tried");
}

static void a_nested_update_is_busy_but_another_manager_is_not(void) {
    float x = 0;
    TweenManager other = tween_manager_create(NULL);
    tween_to_floats(other, &x, 1, FLOATS(8), 1);
    tween_call(manager, update_again, &other, NULL, 0);
    step(0);
    CHECK_EVENTS("tried:START");
    CHECK_NEAR(x, 4);
    OK(tween_manager_destroy(other));
}

static void destroy_and_free(const TweenEvent *event, void *memory) {
    (void)event;
    OK(tween_manager_destroy(manager));
    free(memory);
}

static void destroying_the_manager_from_inside_stops_the_update(void) {
    float *x = calloc(1, sizeof *x);
    watch_finish(to(x, 8, 2), "running");
    OK(tween_set_delay(tween_call(manager, destroy_and_free, x, NULL, 0), 0.25));
    OK(tween_set_delay(call("too late", 0), 0.5));
    step(1);
    CHECK_EVENTS("running:manager_destroyed");
    CHECK_STATUS(tween_manager_update(manager, 1), TWEEN_GONE);
}

static TweenStatus kill_and_mark(uint64_t object, uint32_t property, const void *value, uint32_t count, void *memory) {
    (void)property, (void)value, (void)count;
    if (tween_kill(object) == TWEEN_OK) *(float *)memory = -1;
    return TWEEN_OK;
}

static void a_target_is_not_written_after_a_kill_from_a_setter(void) {
    float x = 0;
    TweenId victim = to(&x, 8, 1);
    OK(tween_set_delay(victim, 0.25));
    /* The victim begins later, so its write would follow the setter's. */
    TweenId killer =
        tween_from_to(manager, FUNCTIONS(.object = victim, .set = kill_and_mark, .user = &x), &x, &x, 1, 0);
    step(0.5);
    CHECK_EXACT(x, -1);
    CHECK(tween_is_running(killer));
}

static TweenId subject;

static void pause_subject(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    OK(tween_pause(subject));
}

static void a_root_paused_by_its_callback_stops_there(void) {
    float x = 0;
    subject = SEQUENCE(to(&x, 8, 1));
    OK(tween_timeline_insert(subject, tween_call(manager, pause_subject, NULL, NULL, 0), 0.25));
    OK(tween_timeline_insert(subject, call("later", 0), 0.5));
    step(0.75);
    CHECK_NEAR(x, 2);
    CHECK_EVENTS("");
    OK(tween_resume(subject));
    step(0.25);
    CHECK_NEAR(x, 4);
    CHECK_EVENTS("later");
}

static void seek_subject(const TweenEvent *event, void *value) {
    OK(tween_seek(subject, 0.875, 0));
    note_value(event, value);
}

static void a_seek_from_a_callback_takes_effect_when_it_returns(void) {
    float x = 0;
    subject = SEQUENCE(to(&x, 8, 1));
    OK(tween_timeline_insert(subject, tween_call(manager, seek_subject, &x, NULL, 0), 0.25));
    step(0.75);
    CHECK_EVENTS("2");
    CHECK_NEAR(x, 7);
}

static void start_another(const TweenEvent *event, void *value) {
    (void)event;
    to(value, 16, 1);
}

static void what_a_callback_creates_moves_on_the_next_update(void) {
    float x = 0;
    OK(tween_add_callback(to(&x, 8, 1), 0, start_another, &x, NULL));
    step(1.5);
    CHECK_EXACT(x, 8);
    step(0.25);
    CHECK_NEAR(x, 10);
}

static void reverse_self(const TweenEvent *event, void *user) {
    (void)user;
    CHECK(!tween_is_running(event->id));
    OK(tween_reverse(event->id));
}

static void a_complete_handlers_command_stands(void) {
    float x = 0;
    OK(tween_add_callback(to(&x, 8, 1), 0, reverse_self, NULL, NULL));
    step(1.5);
    CHECK_EXACT(x, 8);
    step(0.25);
    CHECK_NEAR(x, 6);
}

static void make_and_seek_to_the_end(const TweenEvent *event, void *made) {
    static float x;
    (void)event;
    OK(tween_seek(*(TweenId *)made = to(&x, 8, 1), 1, 0));
}

static void a_root_that_a_callback_makes_and_seeks_is_not_lost_in_a_tie(void) {
    TweenId made = 0;
    float other = 0;
    tween_call(manager, make_and_seek_to_the_end, &made, NULL, 0);
    to(&other, 8, 0.25);
    step(0.25);
    CHECK(tween_is_running(made));
    step(0.25);
    CHECK(!tween_is_running(made));
}

int main(void) {
    RUN(every_call_is_legal_in_every_host_function);
    RUN(a_nested_update_is_busy_but_another_manager_is_not);
    RUN(destroying_the_manager_from_inside_stops_the_update);
    RUN(a_target_is_not_written_after_a_kill_from_a_setter);
    RUN(a_root_paused_by_its_callback_stops_there);
    RUN(a_seek_from_a_callback_takes_effect_when_it_returns);
    RUN(what_a_callback_creates_moves_on_the_next_update);
    RUN(a_root_that_a_callback_makes_and_seeks_is_not_lost_in_a_tie);
    RUN(a_complete_handlers_command_stands);
    return checks_failed();
}
