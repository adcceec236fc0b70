/* The large scene: it plays the cast with uneven frames while interfering through every control. */

#ifndef LARGE_SCENE_H
#define LARGE_SCENE_H

#include "clips.h"

enum { FRAMES = 90, MANUAL = 8, CHASERS = 36 };

static struct {
    TweenClock world, enemies;
    TweenId roots[ROOTS], manual[MANUAL], chasers[CHASERS];
    Cell *chased[CHASERS];
    uint32_t root_count;
} show;

static void list_roots(void) {
    show.root_count = tween_manager_get_roots(stage.manager, show.roots, ROOTS);
    EXPECT(show.root_count > 0 && show.root_count <= ROOTS);
}

static TweenId any_root(void) { return show.root_count ? show.roots[pick(show.root_count) % ROOTS] : 0; }

static void cast_clocks(void) {
    show.world = tween_clock_create(stage.manager, TWEEN_CLOCK_SIMULATION);
    show.enemies = tween_clock_create(stage.manager, show.world);
    MUST(tween_clock_set_scale(stage.manager, show.enemies, 1.3));
    MUST(tween_clock_set_max_step(stage.manager, show.enemies, 0.05));
    const TweenClock clocks[] = {TWEEN_CLOCK_WALL, show.world, show.enemies};
    list_roots();
    for (uint32_t i = 0; i < 300; i++) MUST(tween_set_clock(any_root(), clocks[i % LENGTH(clocks)]));

    TweenTarget scale = {.size = sizeof scale,
                         .kind = TWEEN_TARGET_CLOCK_SCALE,
                         .value_type = TWEEN_TYPE_F64,
                         .count = 1,
                         .object = show.world};
    TweenId slow_motion = tween_to(stage.manager, &scale, &(double){0.2}, 0.7, 0);
    MUST(tween_set_repeat(slow_motion, 3, 0, TWEEN_REPEAT_YOYO));
    MUST(tween_set_clock(slow_motion, TWEEN_CLOCK_WALL));
    for (int i = 0; i < MANUAL; i++) {
        show.manual[i] = i % 2 ? timeline(0) : timed(any_tween(), 4);
        MUST(tween_set_clock(show.manual[i], TWEEN_CLOCK_NONE));
    }
}

/* Tweens whose goals keep moving. */
static void cast_chasers(void) {
    for (uint32_t i = 0; i < CHASERS; i++) {
        show.chased[i] = new_cell(TYPES[i % LENGTH(TYPES)]);
        show.chasers[i] = eased(motion(show.chased[i], TO, TWEEN_FLAG_KEEP));
        if (i % 2) MUST(tween_set_spring(show.chasers[i], 0.5, between(-0.3, 0.6)));
    }
}

/* From here on a call may be refused, or find its animation gone. That is part of the result. */
static void record_status(TweenStatus status) { record((uint64_t)status); }

static void inspect(TweenId tween) {
    Value answers[3] = {{.u8 = {0}}, {.u8 = {0}}, {.u8 = {0}}};
    char ease[64] = {0};
    TweenTarget target = {.size = sizeof target};
    record_status(tween_get_ends(tween, &answers[0], &answers[1]));
    record_status(tween_get_value_at(tween, 0.3, &answers[2]));
    record_bytes(answers, sizeof answers);
    record(tween_get_ease_text(tween, ease, sizeof ease));
    record_bytes(ease, sizeof ease);
    if (tween_get_target(tween, &target) == TWEEN_OK && target.kind != TWEEN_TARGET_VALUE)
        record(tween_manager_find(stage.manager, &(TweenFilter){.size = sizeof(TweenFilter), .target = &target}, 0, 0));
}

static void question(TweenId id) {
    TweenInfo info = {.size = sizeof info};
    record_status(tween_get_info(id, &info));
    const uint64_t words[] = {info.kind,     info.state,  info.flags, info.iteration, (uint64_t)info.repeats,
                              info.reversed, info.reason, info.owner, info.tag,       tween_is_running(id)};
    const double times[] = {info.time, info.progress, info.duration, info.total, info.delay, info.speed};
    char name[8] = {0};
    record(tween_get_name(id, name, sizeof name));
    record_bytes(name, sizeof name);
    record_bytes(words, sizeof words);
    record_bytes(times, sizeof times);
    if (info.kind == TWEEN_KIND_TIMELINE) {
        TweenId children[16];
        uint32_t count = tween_timeline_get_children(id, children, LENGTH(children));
        if (count) question(children[pick(count) % LENGTH(children)]);
        record(tween_timeline_get_labels(id, name, sizeof name));
    } else {
        Value answers[3] = {{.u8 = {0}}, {.u8 = {0}}, {.u8 = {0}}};
        record_status(tween_get_value(id, &answers[0]));
        record_status(tween_get_velocity(id, answers[1].f64));
        record_status(tween_get_direction(id, answers[2].f64));
        record_bytes(answers, sizeof answers);
        if (info.kind == TWEEN_KIND_TWEEN) inspect(id);
    }
}

static TweenStatus interfere(TweenId id, uint32_t how) {
    switch (how) {
    case 0:
        return tween_pause(id);
    case 1:
        return tween_reverse(id);
    case 2:
        return tween_restart(id);
    case 3:
        return tween_seek(id, between(0, 3), 0);
    case 4:
        return tween_seek(id, between(0, 3), TWEEN_SEEK_FIRE);
    case 5:
        return tween_complete(id);
    case 6:
        return tween_kill(id);
    case 7:
        return tween_invalidate(id);
    case 8:
        return tween_set_speed(id, between(-2, 3));
    case 9:
        return tween_timeline_stretch(id, between(0.5, 3));
    case 10:
        return tween_stop_repeating(id, pick(3));
    case 11:
        return pick(2) ? tween_play_forward(id) : tween_play_backward(id);
    default:
        return tween_resume(id);
    }
}

static void disturb_a_cell(uint32_t frame) {
    Cell *cell = &stage.cells[1 + pick(stage.cell_count) % (CELLS - 1)];
    TweenTarget target = target_of(cell);
    record(tween_manager_is_animating(stage.manager, &target));
    if (frame % 3 == 0) MUST(tween_manager_kill_target(stage.manager, &target));
    if (frame % 3 == 1) cell->gone = 1;
    for (int i = 0; i < 20; i++) {
        cell = &stage.cells[1 + pick(stage.cell_count) % (CELLS - 1)];
        cell->value = random_value(cell);
    }
}

static void play_frame(uint32_t frame) {
    /* Now and then a hitch, a standstill or a step back. */
    double dt = frame % 37 == 36 ? 0.9 : frame % 23 == 22 ? 0 : frame % 17 == 16 ? -0.15 : between(0.01, 0.12);
    MUST(frame % 2 ? tween_manager_update(stage.manager, dt)
                   : tween_manager_update_clocks(stage.manager, dt, 1 / 20.0));
    record_frame();
    if (frame % 8 == 0) record_state(), list_roots();
    for (uint32_t how = 0; how < 32; how++) record_status(interfere(any_root(), how % 16));
    for (int i = 0; i < 24; i++) question(any_root());
    for (int i = 0; i < MANUAL; i++) record_status(tween_advance(show.manual[i], between(-0.03, 0.12)));
    for (uint32_t i = frame % 4; i < CHASERS; i += 4) {
        Value goal = random_value(show.chased[i]);
        record_status(tween_retarget(show.chasers[i], &goal));
    }
    disturb_a_cell(frame);
}

static void start_a_queue(void) {
    Cell *cell = new_cell(TWEEN_TYPE_F32);
    const TweenTarget target = target_of(cell);
    const TweenId queue = tween_timeline_create_with(stage.manager, TWEEN_FLAG_QUEUE);
    for (int i = 0; i < 12; i++) {
        const Value goal = random_value(cell);
        const TweenId step = tween_to(stage.manager, &target, &goal, between(0.02, 0.3), 0);
        MUST(i % 3 ? tween_timeline_append(queue, step) : tween_timeline_join(queue, step));
    }
}

static void start_loops(void) {
    const uint32_t styles[] = {TWEEN_REPEAT_AFRESH, TWEEN_REPEAT_INCREMENTAL | TWEEN_REPEAT_BOTH_WAYS};
    for (int i = 0; i < 2; i++) {
        Cell *cell = new_cell(TWEEN_TYPE_F64);
        const TweenTarget target = target_of(cell);
        const Value offset = random_value(cell);
        const TweenId id = tween_by(stage.manager, &target, &offset, 0.3, 0);
        MUST(tween_set_repeat(id, TWEEN_FOREVER, 0, styles[i]));
        MUST(tween_set_speed(id, i ? -1 : 1));
    }
}

static void ease_a_playhead(void) {
    Cell *cell = new_cell(TWEEN_TYPE_F32);
    const TweenTarget target = target_of(cell);
    const Value goal = random_value(cell);
    TweenTarget playhead = {.size = sizeof playhead, .kind = TWEEN_TARGET_PLAYHEAD, .value_type = TWEEN_TYPE_F64};
    playhead.count = 1, playhead.object = tween_to(stage.manager, &target, &goal, 1, 0);
    MUST(tween_set_spring(tween_to(stage.manager, &playhead, &(double){0.7}, 0, 0), 0.8, 0.4));
}

static void play(uint32_t first, uint32_t end) {
    for (uint32_t frame = first; frame < end; frame++) {
        if (frame == 7 || frame == 11) MUST(tween_clock_set_paused(stage.manager, show.enemies, frame == 7));
        if (frame == 14 || frame == 15) MUST(tween_manager_set_paused(stage.manager, frame == 14));
        if (frame == 19) MUST(tween_clock_set_scale(stage.manager, TWEEN_CLOCK_SIMULATION, 1.1));
        if (frame == 12) reload_clips();
        if (frame == 5 || frame == 27) MUST(tween_manager_set_reduced_motion(stage.manager, frame == 5));
        if (frame == 2) start_a_queue(), start_loops(), ease_a_playhead();
        if (frame == 9) MUST(tween_clock_update(stage.manager, show.world, 0.02));
        if (frame == 16) MUST(tween_manager_pause_owner(stage.manager, 1));
        if (frame == 21) MUST(tween_manager_resume_owner(stage.manager, 1));
        if (frame == 22) MUST(tween_manager_complete_owner(stage.manager, 2));
        if (frame == 50) MUST(tween_clock_destroy(stage.manager, show.enemies));
        if (frame % 10 == 3) MUST(tween_manager_kill_owner(stage.manager, 1 + pick(OWNERS)));
        if (frame % 10 == 8) stage.dead_owner = 1 + pick(OWNERS);
        play_frame(frame);
    }
}

/* The same bytes are saved on every platform, and load to the same state. */
static void save_and_load(void) {
    Cell *cell = new_cell(TWEEN_TYPE_F64);
    const TweenTarget target = target_of(cell);
    const Value goal = random_value(cell), other = random_value(cell);
    TweenId ids[2];
    for (int i = 0; i < 2; i++) {
        ids[i] = tween_to(stage.manager, &target, &goal, 0, TWEEN_FLAG_PAUSED);
        MUST(tween_set_spring(ids[i], 0.7, 0.3));
    }
    MUST(tween_seek(ids[0], 0.2, 0));
    MUST(tween_retarget(ids[0], &other));
    MUST(tween_resume(ids[0]));
    unsigned char bytes[1024];
    const uint32_t length = tween_save_playback(ids[0], bytes, sizeof bytes);
    record_bytes(bytes, length);
    MUST(tween_load_playback(ids[1], bytes, length));
}

static void record_totals(void) {
    TweenStats stats = {.size = sizeof stats};
    double scale = 0;
    MUST(tween_manager_get_stats(stage.manager, &stats));
    MUST(tween_clock_get_scale(stage.manager, show.world, &scale));
    const uint32_t counts[] = {stats.animations, stats.tweens, stats.timelines, stats.roots, stats.writing};
    record_bytes(counts, sizeof counts);
    record_number(scale);
    TweenClockInfo clock = {.size = sizeof clock};
    MUST(tween_clock_get_info(stage.manager, show.world, &clock));
    record_number(clock.step);
    record(tween_manager_get_clocks(stage.manager, NULL, 0));
    /* Its text has handles and addresses, which differ from run to run. */
    EXPECT(tween_manager_dump(stage.manager, NULL, 0) > 0);
    record_state();
}

/* Returns the checksum, which counts only if stage.failure is NULL. `flags` must not change it. */
static uint64_t play_large_scene(uint32_t flags) {
    open_stage(flags);
    MUST(tween_manager_trim(stage.manager));
    MUST(tween_manager_reserve(stage.manager, 1000, 100, 100));
    cast_every_ease();
    cast_every_curve();
    cast_paths();
    cast_springs();
    cast_tracks();
    cast_rivals();
    cast_timelines();
    cast_clips();
    cast_chasers();
    cast_clocks();
    save_and_load();
    TweenSnapshot snapshot = tween_snapshot_create(stage.manager);
    play(0, 24);
    MUST(tween_snapshot_save(snapshot));
    play(24, 30);
    MUST(tween_snapshot_restore(snapshot));
    MUST(tween_snapshot_destroy(snapshot));
    record_totals();
    play(24, FRAMES);
    /* An old clock must keep its precision. */
    MUST(tween_manager_kill_all(stage.manager));
    MUST(tween_manager_update(stage.manager, 1e9 / 7));
    cast_springs();
    cast_chasers();
    for (int frame = 0; frame < 20; frame++) {
        MUST(tween_manager_update(stage.manager, 1 / 60.0f));
        record_frame();
    }
    record_totals();
    MUST(tween_manager_destroy(stage.manager));
    EXPECT(stage.kinds_seen == (TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED | TWEEN_EVENT_UPDATE | TWEEN_EVENT_SIGNAL));
    EXPECT(stage.reasons_seen == (2u << TWEEN_REASON_MANAGER_DESTROYED) - 1);
    return stage.checksum;
}

#endif
