/* What a game does to animations that exist. */

#include "script.h"

#include <math.h>

#define PLAIN(name, it) COMMAND(name, ((it)->id), "#%d", (it)->number)

void control_without_writing(Animation *root) {
    int choice = below(6);
    if (choice == 0) PLAIN(pause, root);
    if (choice >= 1 && choice <= 3) PLAIN(resume, root);
    /* Intended difference 13. */
    if (choice >= 4 && root != game.stepping_back && may_turn(root)) PLAIN(reverse, root);
}

static void kill_target(void) {
    Target *target = some_target();
    TweenTarget it = target->description;
    if (it.kind == TWEEN_TARGET_VALUE) return;
    if (it.kind != TWEEN_TARGET_CLOCK_SCALE && it.object && chance(30)) it.property = TWEEN_ANY_PROPERTY;
    game.may_have_left_offsets = true;
    COMMAND(manager_kill_target, (game.manager, &it), "t%d, property %d", (int)(target - game.targets),
            (int)it.property);
}

static void change(Animation *root) {
    static const double speeds[] = {0, 0.5, 1, 1, 2, -1};
    Animation *any = some_animation();
    double speed = ONE_OF(speeds), duration = between(0.3, 2);
    uint32_t on = below(2);
    switch (below(8)) {
    case 0:
        if (may_turn(root)) COMMAND(set_speed, (root->id, speed), "#%d %g", root->number, speed);
        break;
    case 1:
        /* Intended difference 15. */
        if (root->is_timeline && game.uses[REPLACE]) on = 0;
        COMMAND(set_flags, (root->id, TWEEN_FLAG_KEEP, on), "#%d KEEP %u", root->number, on);
        break;
    case 2:
        PLAIN(invalidate, any);
        break;
    case 3:
        PLAIN(kill, any);
        break;
    case 4:
        kill_target();
        break;
    case 5:
        if (root->is_timeline) COMMAND(timeline_stretch, (root->id, duration), "#%d %.17g", root->number, duration);
        break;
    case 6:
        if (any->target) set_smooth_ease(any);
        break;
    default:
        /* Intended difference 11. */
        if (any->target && any->target->description.kind != TWEEN_TARGET_CLOCK_SCALE) PLAIN(apply_first_value, any);
    }
}

void control(Animation *root) {
    int choice = below(100);
    if (choice < 30) {
        control_without_writing(root);
    } else if (choice < 50) {
        double time = some_time();
        time *= 1 + below(3);
        uint32_t flags = below(2);
        /* Intended difference 12. */
        if (root->is_additive && root->is_curved && time >= root->duration) return;
        COMMAND(seek, (root->id, time, flags), "#%d %.17g, flags %u", root->number, time, flags);
    } else if (choice < 60) {
        if (game.depth) root->restarted_in = game.calls;
        PLAIN(restart, root);
    } else if (choice < 66) {
        if (may_turn(root)) PLAIN(complete, root);
    } else if (choice < 71) {
        PLAIN(kill, root);
    } else if (choice < 72) {
        COMMAND(manager_kill_all, (game.manager), "now");
    } else {
        change(root);
    }
}

void retarget(void) {
    Animation *tween = some_animation();
    if (!tween->target) return;
    /* Intended difference 17. */
    if (tween->is_additive && !lib.is_running(tween->id)) return;
    Value end = some_values(tween->target, tween->count, 1, tween->is_additive);
    COMMAND(retarget, (tween->id, &end), "#%d", tween->number);
}

void control_clock(void) {
    static const double scales[] = {0, 0.25, 0.5, 1, 1, 2, 1.37, -1};
    int index = chance(30) ? TWEEN_CLOCK_SIMULATION : 3 + below(3), choice = below(100);
    uint32_t paused = chance(40);
    if (choice < 25) {
        double scale = ONE_OF(scales);
        COMMAND(clock_set_scale, (game.manager, game.clocks[index], scale), "%d %g", index, scale);
    } else if (choice < 45) {
        /* Intended difference 2: no clock that an additive tween may be on is paused. */
        if (game.uses[ADDITIVE]) index = CLOCK_COUNT - 1;
        COMMAND(clock_set_paused, (game.manager, game.clocks[index], paused), "%d %u", index, paused);
    } else if (choice < 52) {
        double step = some_time() / 4;
        COMMAND(clock_set_max_step, (game.manager, game.clocks[index], step), "%d %.17g", index, step);
    } else if (choice < 54) {
        game.may_have_left_offsets = true;
        COMMAND(clock_destroy, (game.manager, game.clocks[index]), "%d", index);
    } else if (choice < 60) {
        paused &= chance(40);
        game.is_paused = paused;
        COMMAND(manager_set_paused, (game.manager, paused), "%u", paused);
    } else if (choice < 75) {
        set_some_clock(some_root());
    } else {
        Animation *root = some_root();
        double step = some_step();
        if (chance(50)) COMMAND(set_clock, (root->id, TWEEN_CLOCK_NONE), "#%d 0", root->number);
        COMMAND(advance, (root->id, step), "#%d by the step", root->number);
    }
}

void end_owner(void) {
    int owner = 1 + below(OWNER_COUNT - 1);
    if (chance(50)) {
        game.may_have_left_offsets = true;
        COMMAND(manager_kill_owner, (game.manager, owner), "%d", owner);
    } else {
        game.owner_is_gone[owner] ^= 1;
        note("owner %d is %s", owner, game.owner_is_gone[owner] ? "gone" : "back");
    }
}

/* Intended difference 1: the host saves and restores its own values, as a game that rolls back does. */
static void save(Snapshot *snapshot, int index) {
    if (additive_lives(NULL)) return;
    for (int i = 0; i < game.target_count; i++) snapshot->stores[i] = game.targets[i].store;
    if (snapshot->id) {
        COMMAND(snapshot_save, (snapshot->id), "%d", index);
    } else {
        snapshot->id = CREATE(snapshot_create, (game.manager), "%d", index);
    }
}

static void restore(const Snapshot *snapshot, int index) {
    note("snapshot_restore %d, and the host puts its values back", index);
    enter();
    TweenStatus status = lib.snapshot_restore(snapshot->id);
    for (int i = 0; i < game.target_count; i++) game.targets[i].store = snapshot->stores[i];
    leave(status);
}

void use_snapshot(void) {
    /* Intended difference 1: no object is gone during a save or a restore. */
    for (int object = 0; object < MAX_TARGETS; object++) {
        if (game.object_is_gone[object]) note("object %d is back", object);
        game.object_is_gone[object] = false;
    }
    int index = below(SNAPSHOT_COUNT), choice = below(10);
    Snapshot *snapshot = &game.snapshots[index];
    if (!snapshot->id || choice < 3) {
        save(snapshot, index);
    } else if (choice < 9) {
        restore(snapshot, index);
    } else {
        COMMAND(snapshot_destroy, (snapshot->id), "%d", index);
        snapshot->id = 0;
    }
}

/* Each call has at most one thing wrong with its arguments, and is usually refused. */
void make_mistake(void) {
    Animation *it = some_animation();
    switch (below(7)) {
    case 0:
        PLAIN(pause, it);
        break;
    case 1:
        COMMAND(set_delay, (it->id, 0.137), "#%d 0.137", it->number);
        break;
    case 2:
        COMMAND(seek, (root_of(it)->id, NAN, 0), "#%d NaN", root_of(it)->number);
        break;
    case 3:
        COMMAND(timeline_add_gap, (it->id, 0.25), "#%d 0.25", it->number);
        break;
    case 4:
        COMMAND(set_ease, (it->id, TWEEN_FAMILY_SINE, 0), "#%d 1 0", it->number);
        break;
    case 5:
        COMMAND(manager_update, (game.manager, 0), "0");
        break;
    default: {
        void *user = gift();
        COMMAND(add_callback, (it->id, 1 << 20, on_event, user, release), "#%d an unknown event", it->number);
    }
    }
}
