/* Replays a conformance trace from stdin; tests/conformance/README.md describes the format.
 * Build: cc -Iinclude c-tests/replay.c -ltween -lm */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tween.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

enum { MAX_IDS = 64, MAX_CELLS = 64, MAX_LINE = 4096, CALL_EVENTS = TWEEN_EVENT_START | TWEEN_EVENT_BACK_START };

/* An `on` line. */
typedef struct Reaction {
    struct Reaction *next;
    uint32_t event;
    char line[];
} Reaction;

typedef struct {
    TweenId handle;
    uint32_t components;
    uint32_t recorded; /* The events to record. */
    uint32_t heard;    /* The events that reach on_event(). Only those asked for, so unheard loops get replayed too. */
    float *call_cell;
    float call_value;
    Reaction *reactions;
} Animation;

static struct {
    TweenManager manager;
    Animation animations[MAX_IDS];
    float cells[MAX_CELLS];
    size_t cell_count;
    char *record;
    size_t record_length;
} world;

/* In the order of their bits. */
static const char *const event_names[] = {"BEGIN",      "START",    "END",           "COMPLETE", "BACK_BEGIN",
                                          "BACK_START", "BACK_END", "BACK_COMPLETE", "FINISHED", "UPDATE"};

static void run(const char *text, int top_level);

static void fail(const char *problem, const char *detail) {
    fprintf(stderr, "replay: %s: %s\n", problem, detail);
    exit(2);
}

static void *resize(void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory) fail("out of memory", "realloc");
    return memory;
}

/* Reading a line. `rest` points at what is left of it. */

static int is(const char *word, const char *name) { return strcmp(word, name) == 0; }

/* The next word, or "" at the end. */
static const char *word(char **rest) {
    char *start = *rest, *end = start + strcspn(start, " ");
    *rest = end + strspn(end, " ");
    *end = '\0';
    return start;
}

static double number(char **rest) {
    const char *text = word(rest);
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end) fail("not a number", text);
    return value;
}

static uint32_t index_below(char **rest, size_t limit) {
    const char *text = *rest;
    double value = number(rest);
    if (!(value >= 0 && value < (double)limit)) fail("out of range", text);
    return (uint32_t)value;
}

static uint32_t choice(char **rest, const char *const *names, size_t count) {
    const char *text = word(rest);
    uint32_t index = 0;
    while (!is(text, names[index]))
        if (++index == count) fail("unknown word", text);
    return index;
}

static void floats(char **rest, float *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) values[i] = (float)number(rest);
}

static Animation *animation(char **rest) { return &world.animations[index_below(rest, MAX_IDS)]; }

/* Recording. */

static void record(const Animation *source, const char *what) {
    world.record = resize(world.record, world.record_length + strlen(what) + sizeof " 63:");
    int id = (int)(source - world.animations);
    world.record_length += (size_t)sprintf(world.record + world.record_length, " %d:%s", id, what);
}

static void show(void) {
    printf("=");
    for (size_t i = 0; i < world.cell_count; i++) printf(" %.9g", world.cells[i]);
    printf(" |%s\n", world.record_length ? world.record : "");
    world.record_length = 0;
}

static void on_event(const TweenEvent *event, void *user) {
    Animation *source = user;
    for (size_t bit = 0; bit < COUNT(event_names); bit++)
        if (event->kind & source->recorded & 1u << bit) record(source, event_names[bit]);
    if (source->call_cell && event->kind == TWEEN_EVENT_START) *source->call_cell = source->call_value;
    for (const Reaction *reaction = source->reactions; reaction; reaction = reaction->next)
        if (reaction->event == event->kind) run(reaction->line, 0);
}

static void hear(Animation *source, uint32_t events) {
    if (events & ~source->heard) tween_add_callback(source->handle, events & ~source->heard, on_event, source, NULL);
    source->heard |= events;
}

static void add_reaction(Animation *source, char **rest) {
    uint32_t event = 1u << choice(rest, event_names, COUNT(event_names));
    Reaction **last = &source->reactions;
    while (*last) last = &(*last)->next;
    *last = resize(NULL, sizeof(Reaction) + strlen(*rest) + 1);
    (*last)->next = NULL;
    (*last)->event = event;
    strcpy((*last)->line, *rest);
    hear(source, event);
}

static void clear_world(void) {
    tween_manager_destroy(world.manager);
    for (size_t id = 0; id < MAX_IDS; id++) {
        for (Reaction *reaction = world.animations[id].reactions, *next; reaction; reaction = next) {
            next = reaction->next;
            free(reaction);
        }
    }
    free(world.record);
    memset(&world, 0, sizeof world);
}

/* Commands. Each group returns 0 if the verb is not one of its own. A refused call is logged, and the trace goes on. */

static TweenId create_tween(const char *verb, char **rest, uint32_t *components) {
    float first[TWEEN_MAX_COMPONENTS], second[TWEEN_MAX_COMPONENTS];
    TweenTarget target = {.size = sizeof target, .kind = TWEEN_TARGET_MEMORY, .value_type = TWEEN_TYPE_F32};
    uint32_t cell = index_below(rest, MAX_CELLS);
    target.memory = &world.cells[cell];
    target.count = *components = index_below(rest, TWEEN_MAX_COMPONENTS + 1);
    if (cell + target.count > MAX_CELLS) fail("the target is past the last cell", verb);
    double duration = is(verb, "set") ? 0 : number(rest);
    floats(rest, first, target.count);

    if (is(verb, "set")) return tween_assign(world.manager, &target, first, 0);
    if (is(verb, "to")) return tween_to(world.manager, &target, first, duration, 0);
    if (is(verb, "from")) return tween_from(world.manager, &target, first, duration, 0);
    if (is(verb, "by")) return tween_by(world.manager, &target, first, duration, 0);
    floats(rest, second, target.count);
    return tween_from_to(world.manager, &target, first, second, duration, 0);
}

static int create(const char *verb, Animation *slot, char **rest) {
    Animation created = {.reactions = slot->reactions};
    if (is(verb, "to") || is(verb, "from") || is(verb, "by") || is(verb, "fromto") || is(verb, "set")) {
        created.handle = create_tween(verb, rest, &created.components);
    } else if (is(verb, "mark")) {
        created.handle = tween_mark(world.manager, 0);
    } else if (is(verb, "timeline")) {
        created.handle = tween_timeline_create_with(world.manager, is(*rest, "parallel") ? TWEEN_FLAG_PARALLEL : 0);
    } else if (is(verb, "call")) {
        /* Both ways, since a later `watch` may ask for BACK_START. */
        created.handle = tween_call(world.manager, on_event, slot, NULL, TWEEN_FLAG_BOTH_WAYS);
        created.heard = CALL_EVENTS;
        created.recorded = TWEEN_EVENT_START;
        if (**rest) {
            created.call_cell = &world.cells[index_below(rest, MAX_CELLS)];
            created.call_value = (float)number(rest);
        }
    } else {
        return 0;
    }
    *slot = created;
    return 1;
}

static void set_ease(TweenId id, char **rest) {
    static const char *const families[] = {"linear", "sine", "quad", "cubic",   "quart",  "quint",
                                           "expo",   "circ", "back", "elastic", "bounce", "spring"};
    static const char *const modes[] = {"in", "out", "inout", "outin"};
    TweenCurve curve = {.size = sizeof curve, .kind = TWEEN_CURVE_EASE};
    curve.family = choice(rest, families, COUNT(families));
    curve.mode = choice(rest, modes, COUNT(modes));
    while (**rest && curve.count < COUNT(curve.parameters)) curve.parameters[curve.count++] = number(rest);
    if (curve.count) {
        tween_set_curve(id, &curve);
    } else {
        tween_set_ease(id, curve.family, curve.mode);
    }
}

static int configure(const char *verb, Animation *subject, char **rest) {
    TweenId id = subject->handle;
    if (is(verb, "ease")) {
        set_ease(id, rest);
    } else if (is(verb, "waypoint")) {
        float point[TWEEN_MAX_COMPONENTS];
        floats(rest, point, subject->components);
        tween_add_waypoints(id, point, 1);
    } else if (is(verb, "path")) {
        static const char *const paths[] = {"catmull-rom", "linear"};
        tween_set_path(id, choice(rest, paths, COUNT(paths)));
    } else if (is(verb, "delay")) {
        tween_set_delay(id, number(rest));
    } else if (is(verb, "keep")) {
        tween_set_flags(id, TWEEN_FLAG_KEEP, 1);
    } else if (is(verb, "repeat")) {
        int32_t repeats = (int32_t)number(rest);
        double gap = number(rest);
        tween_set_repeat(id, repeats, gap, is(*rest, "yoyo") ? TWEEN_REPEAT_YOYO : TWEEN_REPEAT_RESTART);
    } else if (is(verb, "speed")) {
        tween_set_speed(id, number(rest));
    } else if (is(verb, "watch")) {
        subject->recorded = **rest ? (uint32_t)strtoul(*rest, NULL, 16) : TWEEN_EVENT_ANY;
        hear(subject, subject->recorded);
    } else if (is(verb, "on")) {
        add_reaction(subject, rest);
    } else {
        return 0;
    }
    return 1;
}

static int place(const char *verb, TweenId timeline, char **rest) {
    if (is(verb, "append")) {
        tween_timeline_append(timeline, animation(rest)->handle);
    } else if (is(verb, "join")) {
        tween_timeline_join(timeline, animation(rest)->handle);
    } else if (is(verb, "at")) {
        TweenId child = animation(rest)->handle;
        tween_timeline_insert_at(timeline, child, **rest ? *rest : NULL);
    } else if (is(verb, "gap")) {
        tween_timeline_add_gap(timeline, number(rest));
    } else if (is(verb, "label")) {
        const char *name = word(rest);
        tween_timeline_add_label(timeline, name, **rest ? *rest : NULL);
    } else if (is(verb, "begin")) {
        tween_timeline_begin_group(timeline, is(*rest, "parallel") ? TWEEN_FLAG_PARALLEL : 0);
    } else if (is(verb, "end")) {
        tween_timeline_end_group(timeline);
    } else {
        return 0;
    }
    return 1;
}

static int control(const char *verb, const Animation *subject, char **rest) {
    static const struct {
        const char *verb;
        TweenStatus (*function)(TweenId);
    } plain[] = {{"pause", tween_pause},     {"resume", tween_resume},     {"reverse", tween_reverse},
                 {"restart", tween_restart}, {"complete", tween_complete}, {"kill", tween_kill}};
    for (size_t i = 0; i < COUNT(plain); i++) {
        if (!is(verb, plain[i].verb)) continue;
        plain[i].function(subject->handle);
        return 1;
    }
    if (is(verb, "seek")) {
        double time = number(rest);
        tween_seek(subject->handle, time, is(*rest, "fire") ? TWEEN_SEEK_FIRE : 0);
    } else if (is(verb, "stretch")) {
        tween_timeline_stretch(subject->handle, number(rest));
    } else if (is(verb, "query")) {
        record(subject, tween_is_running(subject->handle) ? "RUNNING" : "STOPPED");
    } else {
        return 0;
    }
    return 1;
}

static int change_world(const char *verb, char **rest) {
    if (is(verb, "case")) {
        clear_world();
        world.manager = tween_manager_create(NULL);
        printf("case %s\n", *rest);
        /* So that a crash is blamed on the right case. */
        fflush(stdout);
    } else if (is(verb, "cells")) {
        world.cell_count = 0;
        while (**rest && world.cell_count < MAX_CELLS) world.cells[world.cell_count++] = (float)number(rest);
    } else if (is(verb, "poke")) {
        uint32_t cell = index_below(rest, MAX_CELLS);
        world.cells[cell] = (float)number(rest);
    } else if (is(verb, "update")) {
        tween_manager_update(world.manager, number(rest));
    } else if (is(verb, "show")) {
        show();
    } else {
        return 0;
    }
    return 1;
}

static void run(const char *text, int top_level) {
    char line[MAX_LINE], *rest = strcpy(line, text);
    const char *verb = word(&rest);
    if (!*verb || *verb == '#' || *verb == '=') return;
    if (!change_world(verb, &rest)) {
        Animation *subject = animation(&rest);
        if (!create(verb, subject, &rest) && !configure(verb, subject, &rest) && !place(verb, subject->handle, &rest) &&
            !control(verb, subject, &rest))
            fail("unknown command", text);
    }
    if (top_level && (is(verb, "update") || is(verb, "seek") || is(verb, "restart") || is(verb, "complete"))) show();
}

int main(void) {
    char line[MAX_LINE];
    while (fgets(line, sizeof line, stdin)) {
        size_t length = strlen(line);
        if (length == sizeof line - 1) fail("the line is too long", line);
        while (length && strchr(" \r\n", line[length - 1])) line[--length] = '\0';
        run(line, 1);
    }
    clear_world();
    return 0;
}
