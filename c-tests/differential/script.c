/* The course of a game: which features it uses, and what it does in each frame and each callback. */

#include "script.h"

#include <string.h>

Game game;
Library lib;
uint64_t random_state;

/* -1, 0 or 1: how to round the number off. It varies, since an error that all share would cancel in differences. */
int last_bit(double number) {
    if (game.perturbation < ROUNDING) return 0;
    return (int)(mix((uint64_t)(int64_t)(number * 0x1p30) * 64 + game.perturbation) % 3) - 1;
}

/* Most times are round, so that boundaries tie with each other and with frames. */
double some_time(void) {
    static const double times[] = {0, 0.1, 0.2, 0.25, 0.25, 0.3, 0.5, 0.5, 0.75, 1, 1};
    return chance(75) ? ONE_OF(times) : between(0.05, 1.2);
}

double some_step(void) {
    static const double steps[] = {1.0 / 60, 1.0f / 60, 1.0 / 30, 0.05, 0.1, 0.1, 0.125, 0.25};
    static const double odd_steps[] = {0, -0.05, -0.1, -0.25, -1, 1, 2.5, 20};
    double step = sometimes(ODD_STEPS, 25) ? ONE_OF(odd_steps) : chance(80) ? ONE_OF(steps) : between(0.001, 0.2);
    note("with step %.17g", step);
    step *= 1 + last_bit(step) * 0x1p-52;
    return game.perturbation == WRONG_TIME ? step * (1 + 1e-4) : step;
}

static void create(void) {
    /* This leaves room for the largest timeline, and for all that one update's handlers can give away. */
    if (game.animation_count > MAX_ANIMATIONS - 300 || game.gift_count > MAX_GIFTS - 1500) return;
    if (sometimes(TIMELINES, 50)) {
        create_timeline(0);
    } else if (sometimes(CALLS, 15)) {
        create_instant(true);
    } else {
        create_tween(true);
    }
}

static void update(void) {
    double step = some_step();
    if (!game.is_paused) game.may_have_left_offsets = false;
    if (sometimes(CLOCKS, 30)) {
        double wall = some_step();
        COMMAND(manager_update_clocks, (game.manager, step, wall), "by the steps");
    } else {
        COMMAND(manager_update, (game.manager, step), "by the step");
    }
    if (sometimes(EVENTS, 50)) poll_events();
}

/* Everything that is done both between frames and from callbacks. */
static void act(void) {
    if (sometimes(CONTROLS, 35)) control(some_root());
    if (sometimes(RETARGET, 25)) retarget();
    /* Intended difference 9. */
    if (sometimes(CLOCKS, 20) && !(game.depth && game.uses[SNAPSHOTS])) control_clock();
    if (sometimes(OWNERS, 6)) end_owner();
    /* Intended difference 8: a paused manager has no update between an assignment and a later kill. */
    bool may_meet_a_kill = game.may_have_left_offsets || game.is_paused;
    if (sometimes(ASSIGNS, 12) && !(game.uses[ADDITIVE] && may_meet_a_kill)) assign_target();
    if (sometimes(MISTAKES, 10)) make_mistake();
    if (sometimes(QUERIES, 12)) ask_about_animation();
    if (sometimes(QUERIES, 30)) ask_about_manager();
}

void react(Animation *source) {
    Animation *root = root_of(source);
    if (chance(25)) create();
    if (root->calls > 1) {
        /* Intended difference 4: nothing is written between two calls that may share an instant. */
        if (sometimes(CONTROLS, 40)) control_without_writing(chance(50) ? root : some_root());
        if (sometimes(QUERIES, 20)) ask_about_animation();
    } else {
        if (sometimes(CONTROLS, 35)) control(root);
        act();
    }
}

static void choose_features(void) {
#define NAME(name) #name,
    static const char *const names[] = {FEATURES(NAME)};
    static const int shares[] = {8, 15, 25, 40, 60, 85};
    int share = ONE_OF(shares);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        game.uses[i] = chance(share);
        if (game.uses[i]) note("uses %s", names[i]);
    }
}

static void play_frame(void) {
    if (chance(20)) create();
    act();
    if (sometimes(GONE, 6)) {
        int object = 1 + below(2);
        game.object_is_gone[object] ^= 1;
        note("object %d is %s", object, game.object_is_gone[object] ? "gone" : "back");
    }
    if (sometimes(SNAPSHOTS, 15)) use_snapshot();
    update();
}

void play(const Library *library, uint64_t seed, int perturbation, Trace *trace) {
    memset(&game, 0, sizeof game);
    game.perturbation = perturbation;
    lib = *library;
    random_state = seed;
    record_into(trace);

    choose_features();
    game.uses[ACCESSORS] |= game.uses[GONE];
    create_manager();
    create_targets();
    if (chance(15)) COMMAND(manager_reserve, (game.manager, 40, 10, 10), "40 10 10");
    if (chance(30)) COMMAND(manager_set_default_ease, (game.manager, TWEEN_FAMILY_LINEAR, 0), "0 0");
    /* A crowd fills the lanes of the widest vector instructions. */
    for (int left = 1 + below(game.uses[CROWDS] ? 60 : 3); left--;) create();
    for (int left = 10 + below(60); left-- && !trace_is_full();) play_frame();
    game.is_ending = true;
    COMMAND(manager_destroy, (game.manager), "now");
}
