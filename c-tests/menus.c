/* A kept timeline that opens and closes: playing towards an end, first values, and children that were replaced. */

#include "scene.h"

enum { ENDINGS = TWEEN_EVENT_COMPLETE | TWEEN_EVENT_BACK_COMPLETE | TWEEN_EVENT_FINISHED };

static float alpha, y;
static TweenId fade;

static TweenId new_menu(void) {
    alpha = y = 0;
    TweenId menu = tween_timeline_create_with(manager, TWEEN_FLAG_KEEP | TWEEN_FLAG_PAUSED | TWEEN_FLAG_PARALLEL);
    OK(tween_timeline_append(menu, fade = to(&alpha, 1, 1)));
    OK(tween_timeline_append(menu, to(&y, 8, 1)));
    return menu;
}

static void playing_towards_an_end_does_not_depend_on_the_direction(void) {
    TweenId menu = watch(new_menu(), "menu", ENDINGS);
    for (int i = 0; i < 3; i++) OK(tween_play_forward(menu)), step(0.25);
    CHECK_EXACT(y, 6);
    for (int i = 0; i < 2; i++) OK(tween_play_backward(menu)), step(0.25);
    CHECK_EXACT(y, 2);
    OK(tween_set_speed(menu, -2));
    OK(tween_play_forward(menu));
    step(0.25);
    CHECK_EXACT(y, 6);
    for (int i = 0; i < 2; i++) OK(tween_play_forward(menu)), step(9);
    CHECK_EVENTS("menu:COMPLETE menu:completed");
    for (int i = 0; i < 2; i++) OK(tween_play_backward(menu)), step(9);
    CHECK_EVENTS("menu:BACK_COMPLETE menu:rewound");
    REFUSED(tween_play_forward(fade), TWEEN_ERROR_NOT_ROOT, "play");
    OK(tween_kill(menu));
}

static void two_turns_in_one_frame_end_where_the_last_says_with_its_event(void) {
    TweenId menu = watch(new_menu(), "menu", ENDINGS);
    for (int round = 0; round < 2; round++) {
        OK(tween_play_forward(menu));
        OK(tween_play_backward(menu));
        step(0.25);
        CHECK(y == 0 && !tween_is_running(menu));
        CHECK_EVENTS("menu:BACK_COMPLETE menu:rewound");
    }
    OK(tween_play_forward(menu));
    step(1);
    CHECK_EVENTS("menu:COMPLETE menu:completed");
    for (int by_reversing = 0; by_reversing < 2; by_reversing++) {
        OK(by_reversing ? tween_reverse(menu) : tween_play_backward(menu));
        OK(by_reversing ? tween_reverse(menu) : tween_play_forward(menu));
        step(0.25), step(0.25);
        CHECK_EXACT(y, 8);
        CHECK_EVENTS("menu:COMPLETE menu:completed");
    }
    OK(tween_restart(menu));
    OK(tween_reverse(menu));
    step(0.25);
    CHECK_EXACT(y, 0);
    CHECK_EVENTS("menu:BACK_COMPLETE menu:rewound");
}

static void a_timeline_shows_the_first_value_of_each_target(void) {
    float slide = 5, keyed = 9, plain = 3;
    const TweenTrack keys = {sizeof keys, 2, DOUBLES(0, 1), .values = FLOATS(2, 4)};
    uint32_t accessor = open_scene(1);
    scene.values[1][0] = 1;
    TweenId timeline = tween_timeline_create(manager);
    OK(tween_timeline_insert(timeline, tween_from(manager, FLOAT(&slide), FLOATS(20), 1, 0), 3));
    OK(tween_timeline_insert(timeline, SEQUENCE(tween_from(manager, FLOAT(&slide), FLOATS(-5), 1, 0)), 1));
    OK(tween_timeline_insert(timeline, tween_from(manager, PROPERTY(accessor, 1, 0), FLOATS(0), 1, 0), 1));
    OK(tween_timeline_insert(timeline, tween_track(manager, FLOAT(&keyed), &keys, 0), 1));
    OK(tween_timeline_insert(timeline, to(&plain, 0, 1), 1));
    OK(tween_timeline_insert(timeline, tween_from(manager, FLOAT(&plain), FLOATS(7), 1, 0), 3));
    OK(tween_apply_first_value(timeline));
    CHECK(slide == -5 && scene.values[1][0] == 0 && keyed == 2 && plain == 3);
    OK(tween_timeline_add_gap(timeline, 1)); /* It has not moved. */
    plain = 4;
    step(1.5);
    CHECK(slide == 0 && scene.values[1][0] == 0.5f && keyed == 3 && plain == 2);
    REFUSED(tween_apply_first_value(timeline), TWEEN_ERROR_STARTED, "timeline has begun");
    step(9);
    CHECK(slide == 5 && scene.values[1][0] == 1 && plain == 0);
}

/* The menu is a quarter open when a flash takes its alpha to 0.5. */
static TweenId flashed(TweenId menu) {
    OK(tween_play_forward(menu));
    step(0.25);
    tween_assign(manager, FLOAT(&alpha), FLOATS(0.5), TWEEN_FLAG_REPLACE);
    step(0.25);
    CHECK(alpha == 0.5f && !tween_is_running(fade));
    return menu;
}

static void a_restart_revives_a_kept_timelines_replaced_children(void) {
    int updates = 0;
    TweenId menu = new_menu();
    OK(tween_add_callback(fade, TWEEN_EVENT_UPDATE, count_event, &updates, NULL));
    flashed(menu);
    step(9);
    CHECK(alpha == 0.5f && y == 8 && updates == 1 && !tween_manager_is_animating(manager, FLOAT(&alpha)));
    OK(tween_restart(menu));
    CHECK_EXACT(alpha, 0);
    step(0.75);
    CHECK(alpha == 0.75f && updates == 2);
    OK(tween_kill(menu));
}

static void playing_towards_an_end_revives_them_too_also_after_a_load(void) {
    unsigned char bytes[512];
    TweenId menu = flashed(new_menu());
    const uint32_t length = tween_save_playback(menu, bytes, sizeof bytes);
    OK(tween_kill(menu));
    menu = new_menu();
    alpha = 0.5f;
    OK(tween_load_playback(menu, bytes, length));
    step(0.25);
    CHECK(alpha == 0.5f && y == 6);
    OK(tween_play_backward(menu));
    step(0.5);
    CHECK_EXACT(alpha, 0.25);
}

static void a_replaced_child_that_is_killed_in_any_way_stays_dead(void) {
    for (int way = 0; way < 3; way++) {
        TweenId menu = new_menu();
        OK(tween_set_owner(fade, 7));
        flashed(menu);
        if (way == 0) OK(tween_kill(fade));
        if (way == 1) OK(tween_manager_kill_owner(manager, 7));
        if (way == 2) OK(tween_manager_kill_target(manager, FLOAT(&alpha)));
        OK(tween_restart(menu));
        step(9);
        CHECK(alpha == 0.5f && y == 8);
        OK(tween_kill(menu));
    }
}

static void a_kept_endless_timeline_that_is_wholly_replaced_stops_and_can_be_restarted(void) {
    alpha = 0;
    TweenId pulse = watch_finish(kept(SEQUENCE(fade = to(&alpha, 1, 1))), "pulse");
    OK(tween_set_repeat(pulse, TWEEN_FOREVER, 0, TWEEN_REPEAT_YOYO));
    flashed(pulse);
    CHECK_EVENTS("pulse:replaced");
    OK(tween_restart(pulse));
    step(1.25);
    CHECK_EXACT(alpha, 0.75);
}

int main(void) {
    RUN(playing_towards_an_end_does_not_depend_on_the_direction);
    RUN(two_turns_in_one_frame_end_where_the_last_says_with_its_event);
    RUN(a_timeline_shows_the_first_value_of_each_target);
    RUN(a_restart_revives_a_kept_timelines_replaced_children);
    RUN(playing_towards_an_end_revives_them_too_also_after_a_load);
    RUN(a_replaced_child_that_is_killed_in_any_way_stays_dead);
    RUN(a_kept_endless_timeline_that_is_wholly_replaced_stops_and_can_be_restarted);
    return checks_failed();
}
