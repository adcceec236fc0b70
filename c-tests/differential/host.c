/* The host's side of each call: outcomes, events, the log and releases. */

#include "script.h"

#include <stdio.h>

void enter(void) {
    if (game.depth++ == 0) game.events = 0, game.calls++;
    indent(1);
}

/* Releases have no stated order, and need only have run when the outermost call returns. */
static void note_releases(void) {
    for (int i = 0; i < game.gift_count; i++)
        for (; game.gifts[i]; game.gifts[i]--) note("released user %d", i);
}

TweenStatus leave(TweenStatus status) {
    note("-> %d", status);
    if (--game.depth == 0) note_releases();
    note_targets();
    indent(-1);
    return status;
}

uint64_t created(uint64_t handle) {
    leave(handle ? TWEEN_OK : TWEEN_GONE);
    return handle;
}

void *gift(void) {
    note("with user %d", game.gift_count);
    return &game.gifts[game.gift_count++];
}

void release(void *user) {
    if (game.perturbation != LOST_RELEASES || user != &game.gifts[1]) ++*(int *)user;
}

static void on_log(TweenStatus status, const char *message, void *user) {
    (void)message, (void)user;
    note("log %d", status);
}

static uint32_t owner_alive(uint64_t owner, void *user) {
    (void)user;
    return !game.owner_is_gone[owner];
}

void create_manager(void) {
    TweenManagerOptions options = {.size = sizeof options, .log = on_log, .user = gift(), .release = release};
    if (sometimes(REPLACE, 25)) options.flags |= TWEEN_MANAGER_REPLACE;
    if (chance(25)) options.flags |= TWEEN_MANAGER_BASELINE_SIMD;
    if (sometimes(OWNERS, 60)) options.owner_alive = owner_alive;
    game.manager =
        CREATE(manager_create, (&options), "flags %u, owner check %d", options.flags, options.owner_alive != 0);

    for (int i = 0; i <= TWEEN_CLOCK_WALL; i++) game.clocks[i] = i;
    for (int i = TWEEN_CLOCK_WALL + 1; i < CLOCK_COUNT && game.uses[CLOCKS]; i++) {
        int parent = 1 + below(i - 1);
        game.clocks[i] = CREATE(clock_create, (game.manager, game.clocks[parent]), "%d under %d", i, parent);
    }
}

void note_event(const char *how, const TweenEvent *event) {
    static const char *const names[] = {"BEGIN",      "START",    "END",           "COMPLETE", "BACK_BEGIN",
                                        "BACK_START", "BACK_END", "BACK_COMPLETE", "FINISHED", "UPDATE"};
    const char *name = "unknown";
    for (int bit = 0; bit < 10; bit++)
        if (event->kind == 1u << bit) name = names[bit];
    if (game.perturbation == LOST_EVENTS && event->kind == TWEEN_EVENT_END) return;
    note("%s %s of #%d, tag %d, iteration %u, reason %u", how, name, number_of(event->id), (int)event->tag,
         event->iteration, event->reason);
}

void on_event(const TweenEvent *event, void *user) {
    char how[32];
    int number = number_of(event->id);
    snprintf(how, sizeof how, "user %d hears", (int)((int *)user - game.gifts));
    note_event(how, event);
    /* The limits keep a long update from filling the trace, and handlers from setting each other off for ever. */
    if (++game.events > 40) return;
    indent(1);
    note_targets();
    if (number && game.events <= 12 && !game.is_ending && sometimes(REENTRY, 25)) {
        Animation *source = &game.animations[number - 1];
        bool steps_back = source->target && event->kind == TWEEN_EVENT_BACK_END && event->iteration > 0;
        game.stepping_back = steps_back ? root_of(source) : NULL;
        react(source);
        game.stepping_back = NULL;
    }
    indent(-1);
}
