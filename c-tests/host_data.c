/* `release` runs exactly once: when its holder is freed, or at once if the call that took it fails. */

#include "every_call.h"

#define CHECK_HELD(count) CHECK_INT(gifts - gifts_released, count)

static TweenId tween_holding_four(void) {
    TweenId id = tween_to(manager, GIVEN_TARGET, FLOATS(1), 1, 0);
    OK(tween_set_curve(id, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = same_progress, GIFT)));
    OK(tween_set_path_function(id, same_path, gift(), count_release));
    OK(tween_add_callback(id, 0, ignore_event, gift(), count_release));
    return id;
}

static void every_way_of_ending_releases(void) {
    tween_holding_four();
    step(0.5);
    CHECK_HELD(4);
    step(0.5);
    CHECK_HELD(0);
    OK(tween_kill(tween_holding_four()));
    CHECK_HELD(0);
    OK(tween_complete(SEQUENCE(SEQUENCE(tween_holding_four()))));
    CHECK_HELD(0);
    OK(tween_set_owner(tween_holding_four(), 1));
    OK(tween_manager_kill_owner(manager, 1));
    CHECK_HELD(0);
    tween_holding_four();
    OK(tween_manager_kill_all(manager));
    CHECK_HELD(0);
    tween_holding_four();
    tween_assign(manager, GIVEN_TARGET, FLOATS(1), TWEEN_FLAG_REPLACE);
    step(0);
    CHECK_HELD(0);
}

static void a_kept_root_and_the_manager_hold_on_until_they_go(void) {
    use_manager((TweenManagerOptions){GIFT});
    ACCESSOR(.set = scene_set, GIFT);
    kept(tween_holding_four());
    step(2);
    CHECK_HELD(6);
    OK(tween_manager_destroy(manager));
    CHECK_HELD(0);
}

static void a_function_is_released_when_another_takes_its_place(void) {
    TweenId id = tween_holding_four();
    OK(tween_set_ease(id, TWEEN_FAMILY_SINE, TWEEN_MODE_IN));
    CHECK_HELD(3);
    OK(tween_set_path_function(id, same_path, gift(), count_release));
    CHECK_HELD(3);
    OK(tween_kill(id));
    CHECK_HELD(0);
}

static void a_call_that_fails_releases_at_once(void) {
    TweenId mark = tween_mark(manager, 0);
    REFUSED_ZERO(tween_to(manager, GIVEN_TARGET, FLOATS(1), -1, 0), TWEEN_ERROR_RANGE, "duration");
    REFUSED_ZERO(tween_to(manager, GIVEN_TARGET, NULL, 1, 0), TWEEN_ERROR_NULL, "");
    REFUSED_ZERO(tween_to(manager, FUNCTIONS(.value_type = 99, .set = scene_set, GIFT), FLOATS(1), 1, 0),
                 TWEEN_ERROR_UNKNOWN_CONSTANT, "99");
    REFUSED_ZERO(tween_call(manager, NULL, gift(), count_release, 0), TWEEN_ERROR_NULL, "callback");
    REFUSED_ZERO(ACCESSOR(GIFT), TWEEN_ERROR_NO_ACCESSOR, "set");
    REFUSED(tween_add_callback(mark, 1u << 31, ignore_event, gift(), count_release), TWEEN_ERROR_UNKNOWN_CONSTANT, "");
    REFUSED(tween_set_path_function(mark, same_path, gift(), count_release), TWEEN_ERROR_WRONG_KIND, "");
    REFUSED(tween_set_curve(mark, CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = same_progress, GIFT)),
            TWEEN_ERROR_WRONG_KIND, "");
    REFUSED_ZERO(tween_manager_create(&(TweenManagerOptions){sizeof(TweenManagerOptions), 1u << 31, record_log, GIFT}),
                 TWEEN_ERROR_UNKNOWN_CONSTANT, "TWEEN_MANAGER_");
    CHECK_HELD(0);
}

static void calls_that_only_look_take_nothing(void) {
    double value;
    TweenTarget *target = GIVEN_TARGET;
    TweenCurve *curve = CURVE(.kind = TWEEN_CURVE_FUNCTION, .function = same_progress, GIFT);
    CHECK(!tween_manager_is_animating(manager, target));
    OK(tween_manager_kill_target(manager, target));
    OK(tween_curve_evaluate(curve, 0.5, &value));
    CHECK_HELD(2);
    gifts -= 2;
}

static void kill_self(const TweenEvent *event, void *user) {
    (void)user;
    OK(tween_kill(event->id));
    note("returning");
}

static void destroy_manager(const TweenEvent *event, void *user) {
    (void)event, (void)user;
    OK(tween_manager_destroy(manager));
    note("returning");
}

static void note_release(void *name) { note(name); }

static void release_waits_for_the_function_that_is_running(void) {
    tween_call(manager, kill_self, "released", note_release, 0);
    step(0);
    CHECK_EVENTS("returning released");
    tween_call(manager, destroy_manager, "released", note_release, 0);
    step(0);
    CHECK_EVENTS("returning released");
}

static void release_follows_finished(void) {
    OK(tween_add_callback(tween_mark(manager, 0), TWEEN_EVENT_FINISHED, note_event, "a", note_release));
    step(0);
    CHECK_EVENTS("a:completed a");
}

int main(void) {
    RUN(every_way_of_ending_releases);
    RUN(a_kept_root_and_the_manager_hold_on_until_they_go);
    RUN(a_function_is_released_when_another_takes_its_place);
    RUN(a_call_that_fails_releases_at_once);
    RUN(calls_that_only_look_take_nothing);
    RUN(release_waits_for_the_function_that_is_running);
    RUN(release_follows_finished);
    return checks_failed();
}
