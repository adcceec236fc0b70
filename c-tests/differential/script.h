/* The game that a seed stands for. It may depend on a library's exact answers, but never on its rounded ones. */

#ifndef SCRIPT_H
#define SCRIPT_H

#include "library.h"
#include "random.h"
#include "trace.h"

/* clang-format off */
#define FEATURES(X) \
    X(TYPES) X(ACCESSORS) X(CURVES) X(SPRINGS) X(PATHS) X(PACE) X(RETARGET) X(ADDITIVE) X(REPLACE) X(TIMELINES) \
    X(CALLS) X(REPEATS) X(CONTROLS) X(CLOCKS) X(OWNERS) X(ODD_STEPS) X(EVENTS) X(REENTRY) X(GONE) X(ASSIGNS) \
    X(SNAPSHOTS) X(QUERIES) X(CROWDS) X(MISTAKES)
/* clang-format on */

#define ENUMERATE(name) name,
typedef enum { FEATURES(ENUMERATE) FEATURE_COUNT } Feature;
#undef ENUMERATE

/* A change to what one side is given. The comparison must notice all but ROUNDING, and the numbers after it,
 * which each round in another way. */
typedef enum { UNPERTURBED, WRONG_VALUES, WRONG_TIME, LOST_EVENTS, LOST_RELEASES, ROUNDING } Perturbation;

enum { MAX_ANIMATIONS = 600, MAX_GIFTS = 8 * MAX_ANIMATIONS, CLOCK_COUNT = 6, OWNER_COUNT = 4, SNAPSHOT_COUNT = 2 };

/* Room for up to three waypoints of any format. */
typedef union {
    float f32[3 * MAX_NUMBERS];
    double f64[3 * MAX_NUMBERS];
    int32_t i32[3 * MAX_NUMBERS];
    int64_t i64[3 * MAX_NUMBERS];
    uint8_t u8[3 * MAX_NUMBERS];
} Value;

typedef struct Animation Animation;

typedef struct {
    TweenTarget description;
    Value store;
    /* A value target has no store, so its latest tween is asked instead. */
    const Animation *watched;
} Target;

struct Animation {
    TweenId id;
    /* Names it in the trace, since handles differ between versions. It is also the tag. */
    int number;
    Animation *parent;
    /* NULL unless it is a tween, which may cover fewer components than its target. */
    Target *target;
    int count;
    bool is_timeline, is_shaped_by_host, has_pace, is_curved;
    /* It is what a tween was created with. */
    double duration;
    /* These two cover its descendants. A call that repeats counts as several. */
    bool is_additive;
    int calls;
    /* A callback has restarted it, which may not have taken effect yet, during the outermost call of this number. */
    int restarted_in;
};

typedef struct {
    TweenSnapshot id;
    Value stores[MAX_TARGETS];
} Snapshot;

typedef struct {
    int perturbation;
    bool uses[FEATURE_COUNT];
    TweenManager manager;
    /* None, simulation, wall, and three created ones. The last has no children. */
    TweenClock clocks[CLOCK_COUNT];
    Target targets[MAX_TARGETS];
    Animation animations[MAX_ANIMATIONS];
    Snapshot snapshots[SNAPSHOT_COUNT];
    int target_count, animation_count;
    bool object_is_gone[MAX_TARGETS], owner_is_gone[OWNER_COUNT];
    /* Each `user` points to one of these, which counts its releases since they were last noted. */
    int gifts[MAX_GIFTS], gift_count;
    /* The calls that are under way, and the events since the outermost began. */
    int depth, events;
    /* It counts the outermost calls. */
    int calls;
    bool is_ending, is_paused;
    /* Tweens have been killed without a write since the latest update began. */
    bool may_have_left_offsets;
    /* The root of the tween whose BACK_END is being heard, if an earlier iteration follows. */
    const Animation *stepping_back;
} Game;

extern Game game;
extern Library lib;

static inline bool sometimes(Feature feature, int percent) { return game.uses[feature] && chance(percent); }

/* Notes a call, makes it, and notes its outcome. The arguments are named twice, so they must not draw. */
#define COMMAND(name, arguments, ...) (note(#name " " __VA_ARGS__), enter(), leave(lib.name arguments))
#define CREATE(name, arguments, ...) (note(#name " " __VA_ARGS__), enter(), created(lib.name arguments))

/* script.c */
void play(const Library *library, uint64_t seed, int perturbation, Trace *trace);
void react(Animation *source);
int last_bit(double number);
double some_time(void);
double some_step(void);

/* host.c */
void enter(void);
TweenStatus leave(TweenStatus status);
uint64_t created(uint64_t handle);
void *gift(void);
void release(void *user);
void create_manager(void);
void note_event(const char *how, const TweenEvent *event);
void on_event(const TweenEvent *event, void *user);

/* targets.c */
void create_targets(void);
Target *some_target(void);
TweenTarget describe(const Target *target);
bool is_whole(const Target *target);
Value some_values(const Target *target, int count, int points, bool offset);
Tolerance tolerance_of(const Target *target);
void note_value(const char *text, const Target *target, const Value *value, int count, int history);
void note_targets(void);
void assign_target(void);

/* animations.c */
Animation *remember(TweenId id);
int number_of(TweenId id);
Animation *root_of(Animation *animation);
Animation *some_animation(void);
Animation *some_root(void);
bool additive_lives(const Target *target);
uint32_t some_flags(bool root);
void add_options(Animation *animation, bool root, bool off_beat);
void set_some_clock(Animation *root);

/* curves.c */
void set_smooth_ease(Animation *tween);
void set_some_curve(Animation *tween);

/* tweens.c and timelines.c */
Animation *create_tween(bool root);
Animation *create_instant(bool root);
Animation *create_timeline(int depth);

/* controls.c */
void control(Animation *root);
void control_without_writing(Animation *root);
void retarget(void);
void control_clock(void);
void end_owner(void);
void use_snapshot(void);
void make_mistake(void);

/* queries.c */
void ask_about_animation(void);
void ask_about_manager(void);
bool may_turn(const Animation *root);
void poll_events(void);

#endif
