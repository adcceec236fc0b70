/* What the tests of clips share. Their JSON is written with single quotes, which the parser takes too. */

#ifndef CLIP_FIXTURE_H
#define CLIP_FIXTURE_H

#include "scene.h"

static char parse_error[1024];

static inline TweenClip try_parse(const char *text) {
    return tween_clip_parse(text, (uint32_t)strlen(text), parse_error, sizeof parse_error);
}

/* The clips of a test are few, and are left to the end of the program. */
static inline TweenClip parse(const char *text) {
    TweenClip clip = try_parse(text);
    if (!clip) FAIL("%s", parse_error);
    return clip;
}

#define SLOT(name, type) "{'name': '" name "', 'type': '" type "'}"
#define CLIP_TEXT(slots, parameters, steps)                                                                            \
    "{'version': 1, 'slots': [" slots "], 'parameters': {" parameters "}, 'steps': [" steps "]}"
/* A clip whose slots are the numbers x and y. */
#define XY(steps) parse(CLIP_TEXT(SLOT("x", "number") "," SLOT("y", "number"), "'goal': 8", steps))
#define LINEAR(slot, values, duration) "{'slot': '" slot "', " values ", 'duration': " #duration ", 'ease': 'linear'}"

#define UNBOUND TARGET(.count = 0)
#define TARGETS(...) ((const TweenTarget[]){__VA_ARGS__})

static inline TweenId play_xy(TweenClip clip, float xy[2], uint32_t flags) {
    return tween_clip_play(manager, clip, TARGETS(*FLOAT(&xy[0]), *FLOAT(&xy[1])), 2, flags);
}

/* Notes the signals a, b and c by name. */
static inline void note_signal(const TweenEvent *event, void *user) {
    (void)user;
    const char *name = "?";
    for (const char *known = "a\0b\0c\0"; *known; known += 2)
        if (event->signal == tween_signal_id(known)) name = known;
    note(name);
}

static inline TweenId hear_signals(TweenId id) {
    OK(tween_add_callback(id, TWEEN_EVENT_SIGNAL, note_signal, NULL, NULL));
    return id;
}

#endif
