/* Saved playback, loaded into a new manager as a new process would. */

#include "clip_fixture.h"

static unsigned char bytes[1024];
static uint32_t length;

/* Saves a root and ends its manager, leaving the targets as they are. */
static void save_and_quit(TweenId root) {
    const uint64_t before = checksum();
    length = tween_save_playback(root, NULL, 0);
    CHECK(length > 0 && tween_save_playback(root, bytes, sizeof bytes) == length && checksum() == before);
    use_manager((TweenManagerOptions){0});
    events[0] = '\0';
}

static TweenId loaded(TweenId root) {
    OK(tween_load_playback(root, bytes, length));
    CHECK_EVENTS("");
    return root;
}

static TweenId flicked_spring(float *x) {
    TweenId id = to(x, 100, 0);
    OK(tween_set_spring(id, 0.5, 0.3));
    return id;
}

static void a_spring_keeps_its_new_goal_its_velocity_and_its_length(void) {
    float x = 0, wanted[20];
    TweenId id = flicked_spring(&x);
    OK(tween_set_velocity(id, DOUBLES(-900)));
    step(0.9);
    OK(tween_retarget(id, FLOATS(-30)));
    step(0.4);
    const double duration = info(id).duration, rate = velocity(id);
    length = tween_save_playback(id, bytes, sizeof bytes);
    for (int frame = 0; frame < 20; frame++) step(1.0 / 32), wanted[frame] = x;

    use_manager((TweenManagerOptions){0});
    x = 999;
    id = loaded(flicked_spring(&x));
    CHECK_EXACT(info(id).duration, duration);
    CHECK_WITHIN(velocity(id), rate, 1e-3);
    for (int frame = 0; frame < 20; frame++) step(1.0 / 32), CHECK_NEAR(x, wanted[frame]);
}

static TweenId offset(const TweenTarget *target, uint32_t flags) {
    return tween_by(manager, target, FLOATS(100), 2, TWEEN_FLAG_ADDITIVE | TWEEN_FLAG_KEEP | flags);
}

static void offsets_are_not_added_twice_whether_or_not_the_host_saved_them(void) {
    for (int i = 0; i < 8; i++) {
        const int has_completed = i & 1, host_saves = i & 2;
        const uint32_t flags = i & 4 ? TWEEN_FLAG_HOST_ADDS : 0;
        float *hero = &scene.values[0][0];
        const TweenTarget *target = FUNCTIONS(.get = scene_get, .set = scene_set);
        *hero = 4;
        TweenId id = offset(target, flags);
        step(has_completed ? 3 : 1);
        save_and_quit(id);
        if (!host_saves) *hero = 4;
        id = loaded(watch_finish(offset(target, flags), "id"));
        CHECK_EXACT(*hero, has_completed ? 104 : 54);
        CHECK(tween_is_running(id) == !has_completed);
        OK(tween_seek(id, 0.5, 0));
        CHECK_EXACT(*hero, 29);
        OK(tween_kill(id));
        CHECK_EXACT(*hero, 4);
        events[0] = '\0';
    }
}

static void two_roots_on_one_target_share_its_base(void) {
    unsigned char other[128];
    float x = 4;
    TweenId first = offset(FLOAT(&x), TWEEN_FLAG_HOST_ADDS), second = offset(FLOAT(&x), TWEEN_FLAG_HOST_ADDS);
    step(1);
    x += 1;
    const uint32_t other_length = tween_save_playback(second, other, sizeof other);
    save_and_quit(first);
    loaded(offset(FLOAT(&x), TWEEN_FLAG_HOST_ADDS));
    OK(tween_load_playback(offset(FLOAT(&x), TWEEN_FLAG_HOST_ADDS), other, other_length));
    CHECK_EXACT(x, 105);
    step(1);
    CHECK_EXACT(x, 205);
}

static void an_instance_goes_on_backward_and_sends_no_signal_twice(void) {
    TweenClip clip =
        XY(LINEAR("x", "'by': 8", 1) ", {'signal': 'a'}," LINEAR("y", "'to': 'goal'", 1) ", {'signal': 'b'}");
    float xy[2] = {1, 2};
    TweenId id = play_xy(clip, xy, 0);
    step(1.5);
    OK(tween_reverse(id));
    save_and_quit(id);
    xy[0] = xy[1] = 0;
    id = loaded(hear_signals(play_xy(clip, xy, 0)));
    CHECK(xy[0] == 9 && xy[1] == 5 && info(id).reversed);
    step(0.25);
    CHECK_EXACT(xy[1], 3.5);
    OK(tween_reverse(id));
    step(9);
    CHECK_EVENTS("b");
}

static void a_long_loop_and_a_delay_are_where_they_were(void) {
    float x = 0;
    for (int is_delayed = 0; is_delayed < 2; is_delayed++)
        for (int is_loading = 0; is_loading < 2; is_loading++) {
            TweenId id = watch(SEQUENCE(to(&x, 8, 1)), "id", is_loading ? TWEEN_EVENT_ANY : TWEEN_EVENT_FINISHED);
            OK(tween_set_repeat(id, TWEEN_FOREVER, 0, TWEEN_REPEAT_RESTART));
            OK(tween_set_delay(id, 1));
            x = 0;
            if (!is_loading) {
                step(is_delayed ? 0.75 : 1e7 + 0.25);
                save_and_quit(id);
                continue;
            }
            loaded(id);
            step(0.5);
            CHECK_EXACT(x, is_delayed ? 2 : 6);
            CHECK_EVENTS(is_delayed ? "id:BEGIN id:START" : "");
            OK(tween_kill(id));
        }
}

static void load_from_a_callback(const TweenEvent *event, void *root) {
    (void)event;
    REFUSED(tween_load_playback(*(TweenId *)root, bytes, length), TWEEN_BUSY, "load playback");
}

static void what_does_not_fit_is_refused_with_its_cause(void) {
    float x = 0;
    TweenId id = SEQUENCE(to(&x, 8, 1));
    step(0.5);
    bytes[0] = 7;
    CHECK(tween_save_playback(id, bytes, 20) > 20 && bytes[0] == 7);
    save_and_quit(id);

    TweenId child = to(&x, 8, 1), same = SEQUENCE(child), longer = SEQUENCE(to(&x, 8, 1.5)), lone = to(&x, 8, 1);
    const uint64_t before = checksum();
    REFUSED(tween_load_playback(longer, bytes, length), TWEEN_ERROR_MISMATCH, "times");
    REFUSED(tween_load_playback(lone, bytes, length), TWEEN_ERROR_MISMATCH, "of 2 animations");
    REFUSED(tween_load_playback(child, bytes, length), TWEEN_ERROR_NOT_ROOT, "load playback");
    REFUSED(tween_load_playback(same, bytes, length - 1), TWEEN_ERROR_DAMAGED, "truncated");
    REFUSED(tween_load_playback(same, bytes, length + 1), TWEEN_ERROR_DAMAGED, "are given");
    REFUSED(tween_load_playback(same, "{\"version\": 1}", 14), TWEEN_ERROR_DAMAGED, "not saved playback");
    REFUSED(tween_load_playback(same, NULL, length), TWEEN_ERROR_NULL, "playback");
    CHECK(checksum() == before && x == 4);
    tween_call(manager, load_from_a_callback, &same, NULL, 0);
    step(0);
    REFUSED(tween_load_playback(same, bytes, length), TWEEN_ERROR_STARTED, "load playback");
}

int main(void) {
    RUN(a_spring_keeps_its_new_goal_its_velocity_and_its_length);
    RUN(offsets_are_not_added_twice_whether_or_not_the_host_saved_them);
    RUN(two_roots_on_one_target_share_its_base);
    RUN(an_instance_goes_on_backward_and_sends_no_signal_twice);
    RUN(a_long_loop_and_a_delay_are_where_they_were);
    RUN(what_does_not_fit_is_refused_with_its_cause);
    return checks_failed();
}
