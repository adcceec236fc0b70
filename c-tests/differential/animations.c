/* The animations that a game has made, and the options that all kinds of them take. */

#include "script.h"

Animation *remember(TweenId id) {
    Animation *animation = &game.animations[game.animation_count++];
    *animation = (Animation){.id = id, .number = game.animation_count};
    lib.set_tag(id, animation->number);
    note("    is #%d", animation->number);
    return animation;
}

int number_of(TweenId id) {
    for (int i = game.animation_count; id && i--;)
        if (game.animations[i].id == id) return i + 1;
    return 0;
}

Animation *root_of(Animation *animation) { return animation->parent ? root_of(animation->parent) : animation; }

/* Setting the same tag again tells whether a handle reaches anything, and changes nothing. */
static bool lives(const Animation *animation) { return lib.set_tag(animation->id, animation->number) == TWEEN_OK; }

/* Usually a live one. */
Animation *some_animation(void) {
    Animation *animation = &game.animations[below(game.animation_count)];
    for (int tries = 0; tries < 10 && !lives(animation); tries++)
        animation = &game.animations[below(game.animation_count)];
    return animation;
}

Animation *some_root(void) { return root_of(some_animation()); }

/* On the target, or anywhere if that is NULL. */
bool additive_lives(const Target *target) {
    for (const Animation *it = game.animations; it < game.animations + game.animation_count; it++)
        if (it->is_additive && (!target || it->target == target) && lives(it)) return true;
    return false;
}

uint32_t some_flags(bool root) {
    uint32_t flags = sometimes(CONTROLS, 8) ? TWEEN_FLAG_SKIPPABLE : 0;
    if (root && sometimes(CONTROLS, 45)) flags |= TWEEN_FLAG_KEEP;
    if (root && sometimes(CONTROLS, 6)) flags |= TWEEN_FLAG_PAUSED;
    return flags;
}

void set_some_clock(Animation *root) {
    /* Intended difference 2: additive tweens stay off the one clock that their games pause. */
    int clock = below(CLOCK_COUNT - root->is_additive);
    COMMAND(set_clock, (root->id, game.clocks[clock]), "#%d %d", root->number, clock);
}

static void set_repeat(Animation *it, bool root) {
    bool has_length = it->target || it->is_timeline;
    int repeats = root && has_length && chance(25) ? TWEEN_FOREVER : 1 + below(3);
    double gap = chance(has_length ? 30 : 80) ? some_time() / 2 : 0;
    int style = below(it->target ? 4 : 2);
    /* An endless climb would magnify the rounding of its reading without limit. */
    if (style == TWEEN_REPEAT_INCREMENTAL && repeats == TWEEN_FOREVER) repeats = 5;
    COMMAND(set_repeat, (it->id, repeats, gap, style), "#%d %d, gap %.17g, style %d", it->number, repeats, gap, style);
    it->calls *= 2;
}

static uint32_t some_events(void) {
    uint32_t events = chance(50) ? TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED : (uint32_t)below(512);
    return chance(15) ? events | TWEEN_EVENT_UPDATE : events;
}

/* An animation that is off the beat does not begin exactly on a frame. */
void add_options(Animation *it, bool root, bool off_beat) {
    if (off_beat || chance(25)) {
        double delay = off_beat ? between(0.001, 0.1) : some_time() / 2;
        COMMAND(set_delay, (it->id, delay), "#%d %.17g", it->number, delay);
    }
    if (sometimes(REPEATS, 35)) set_repeat(it, root);
    if (sometimes(REPEATS, 15)) {
        double speed = chance(50) ? 0.5 * (1 + below(4)) : between(0.4, 3);
        COMMAND(set_speed, (it->id, speed), "#%d %.17g", it->number, speed);
    }
    if (sometimes(OWNERS, 35)) {
        int owner = below(OWNER_COUNT);
        COMMAND(set_owner, (it->id, owner), "#%d %d", it->number, owner);
    }
    for (int i = 0; i < 2 && (sometimes(EVENTS, 45) || sometimes(REENTRY, 25)); i++) {
        uint32_t events = some_events();
        void *user = gift();
        COMMAND(add_callback, (it->id, events, on_event, user, release), "#%d %#x", it->number, events);
    }
    if (sometimes(EVENTS, 15)) {
        uint32_t events = some_events();
        COMMAND(add_polling, (it->id, events), "#%d %#x", it->number, events);
    }
    if (root && sometimes(CLOCKS, 60)) set_some_clock(it);
}
