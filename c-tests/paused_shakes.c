/* Offsets on a paused clock: they write nothing, and others still move the base under them. */

#include "scene.h"

static float *const x = &scene.values[1][0];

enum { IN_MEMORY, BY_SETTER, BY_BATCH, ROUTES };

static TweenTarget target;

static void pause_simulation(uint32_t paused) { OK(tween_clock_set_paused(manager, TWEEN_CLOCK_SIMULATION, paused)); }

/* Leaves `x` with a base of 100, under a shake whose clock is paused through its parent. */
static TweenId freeze_a_shake(int route) {
    use_manager((TweenManagerOptions){0});
    uint32_t accessor = open_scene(route == BY_BATCH);
    target = route == IN_MEMORY ? *FLOAT(x) : *PROPERTY(accessor, 1, 0);
    *x = 100;
    TweenId shake = tween_shake(manager, &target, FLOATS(3), 1, 7, 1, 0);
    OK(tween_set_clock(shake, tween_clock_create(manager, TWEEN_CLOCK_SIMULATION)));
    step(0.1);
    CHECK(*x != 100);
    pause_simulation(1);
    scene.gets = scene.sets = scene.batches = 0;
    return shake;
}

static TweenId on_the_wall(TweenId id) {
    OK(tween_set_clock(id, TWEEN_CLOCK_WALL));
    return id;
}

static void resume_and_play_out(void) {
    pause_simulation(0);
    for (int frame = 0; frame < 16; frame++) step(0.125);
    CHECK_INT(stats().animations, 0);
}

static void a_paused_shake_neither_reads_nor_writes(void) {
    for (int route = 0; route < ROUTES; route++) {
        freeze_a_shake(route);
        float frozen = *x, other = 0;
        on_the_wall(tween_shake(manager, FLOAT(&other), FLOATS(3), 1, 7, 2, 0));
        for (int frame = 0; frame < 60; frame++) step(1.0 / 60);
        CHECK_INT(scene.gets + scene.sets + scene.batches, 0);
        CHECK_EXACT(*x, frozen);
        resume_and_play_out();
        CHECK_EXACT(*x, 100);
    }
}

static void what_the_host_assigns_meanwhile_stays_and_becomes_the_base(void) {
    for (int route = 0; route < ROUTES; route++) {
        freeze_a_shake(route);
        step(0.25);
        *x = 5;
        step(0.25);
        CHECK_EXACT(*x, 5);
        resume_and_play_out();
        CHECK_EXACT(*x, 5);
    }
}

static void a_tween_on_the_wall_clock_reads_and_moves_the_base(void) {
    for (int route = 0; route < ROUTES; route++) {
        for (int frames = 2; frames <= 6; frames += 2) {
            float value = 0;
            freeze_a_shake(route);
            step(0.25);
            TweenId move = on_the_wall(tween_by(manager, &target, FLOATS(40), 1, 0));
            step(0.25);
            OK(tween_get_value(move, &value));
            CHECK_EXACT(value, 110);
            CHECK_WITHIN(*x, 110, 3);
            for (int frame = 1; frame < frames; frame++) step(0.25);
            resume_and_play_out();
            CHECK_EXACT(*x, 140);
        }
    }
}

static void the_writes_stop_again_when_that_tween_ends(void) {
    freeze_a_shake(BY_SETTER);
    on_the_wall(tween_by(manager, &target, FLOATS(40), 1, 0));
    step(0.5);
    step(0.5);
    scene.sets = 0;
    for (int frame = 0; frame < 4; frame++) step(0.25);
    CHECK_INT(scene.sets, 0);
}

static void a_shake_on_the_wall_clock_comes_and_goes_over_a_paused_one(void) {
    for (int route = 0; route < ROUTES; route++) {
        freeze_a_shake(route);
        float frozen = *x;
        on_the_wall(tween_punch(manager, &target, FLOATS(8), 1, 1, 0));
        step(0.25);
        CHECK_NEAR(*x, frozen + 6);
        step(1);
        CHECK_NEAR(*x, frozen);
        resume_and_play_out();
        CHECK_EXACT(*x, 100);
    }
}

static void killing_a_paused_shake_takes_its_offset_away(void) {
    for (int route = 0; route < ROUTES; route++) {
        TweenId shake = freeze_a_shake(route);
        step(0.25);
        OK(tween_kill(shake));
        CHECK_EXACT(*x, 100);
    }
}

static void a_shake_moved_off_a_paused_clock_plays_on(void) {
    TweenId shake = freeze_a_shake(BY_SETTER);
    step(0.25);
    on_the_wall(shake);
    step(1);
    CHECK(!tween_is_running(shake));
    CHECK_EXACT(*x, 100);
}

static void a_pause_does_not_change_how_a_shake_goes_on(void) {
    float after[2];
    for (int waits = 0; waits < 2; waits++) {
        freeze_a_shake(IN_MEMORY);
        for (int frame = 0; frame < 4 * waits; frame++) step(0.25);
        pause_simulation(0);
        step(0.125);
        after[waits] = *x;
    }
    CHECK_EXACT(after[1], after[0]);
}

static void a_manager_is_trimmed_between_a_shakes_end_and_an_update_with_a_paused_clock(void) {
    OK(tween_kill(freeze_a_shake(IN_MEMORY)));
    on_the_wall(to(x, 200, 1));
    OK(tween_manager_trim(manager));
    step(0.5);
    CHECK_EXACT(*x, 150);
}

int main(void) {
    RUN(a_paused_shake_neither_reads_nor_writes);
    RUN(what_the_host_assigns_meanwhile_stays_and_becomes_the_base);
    RUN(a_tween_on_the_wall_clock_reads_and_moves_the_base);
    RUN(the_writes_stop_again_when_that_tween_ends);
    RUN(a_shake_on_the_wall_clock_comes_and_goes_over_a_paused_one);
    RUN(killing_a_paused_shake_takes_its_offset_away);
    RUN(a_shake_moved_off_a_paused_clock_plays_on);
    RUN(a_pause_does_not_change_how_a_shake_goes_on);
    RUN(a_manager_is_trimmed_between_a_shakes_end_and_an_update_with_a_paused_clock);
    return checks_failed();
}
