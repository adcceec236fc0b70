/* Runs a script of calls while the allocator refuses, and checks what each refusal leaves behind.
 *
 * A run with no failure notes the state before each call. In later runs a refused call must have left just that. */

#ifndef ATTEMPTS_H
#define ATTEMPTS_H

#include "heap.h"

/* These make a call that may need memory: a command, or one that returns 0 on failure. */
#define DO(command) ATTEMPT(command)
#define GET(result, call) ATTEMPT(((result) = (call)) ? TWEEN_OK : TWEEN_ERROR_OUT_OF_MEMORY)
#define ATTEMPT(status)                                                                                                \
    for (Attempt attempt = begin_attempt(__FILE__, __LINE__); attempt.wanted;) end_attempt(&attempt, status)

/* For a call that never needs memory. Its subject may be missing if the script has been given up. */
#define SURELY(command) check_sure(__FILE__, __LINE__, command)

enum { MAX_CALLS = 4096 };

typedef struct {
    uint64_t checksum, world;
    uint32_t animations, tweens, timelines, roots, writing, held;
} State;

static struct {
    /* Whether this run notes the states, and whether it gives up at a refusal instead of trying again. */
    int is_reference, gives_up;
    /* The calls so far, and the first that is left out, if that is not 0. */
    int calls, left_out_from;
    int refusals, in_callback;
    /* Host data that has been handed over and not yet released. */
    int held;
} run;

static State states[MAX_CALLS];

/* The script's hash of its targets and of the events that it has heard. */
static uint64_t hash_world(void);

static inline void *gift(void) { return run.held++, &run.held; }

static inline void take_back(void *held) { --*(int *)held; }

/* What the checksum allocates is neither refused nor numbered. */
static inline State present_state(void) {
    long requests = heap.requests, refuse_to = heap.refuse_to;
    heap.refuse_to = 0;
    TweenStats now = stats();
    CHECK_INT(now.bytes, heap.bytes);
    uint64_t sum = run.in_callback ? 0 : checksum();
    heap.requests = requests, heap.refuse_to = refuse_to;
    return (State){sum, hash_world(), now.animations, now.tweens, now.timelines, now.roots, now.writing, run.held};
}

static inline const char *difference(State a, State b) {
    if (a.held != b.held) return "the host data that is held";
    if (a.world != b.world) return "values or events";
    if (a.checksum != b.checksum) return "the checksum";
    return memcmp(&a, &b, sizeof a) != 0 ? "the stats" : NULL;
}

typedef struct {
    const char *file;
    int line, number, wanted, refusals;
} Attempt;

static inline Attempt begin_attempt(const char *file, int line) {
    int number = ++run.calls;
    if (number >= MAX_CALLS) abort();
    if (run.is_reference) states[number] = present_state();
    return (Attempt){file, line, number, !run.left_out_from || number < run.left_out_from, 0};
}

static inline void end_attempt(Attempt *attempt, TweenStatus status) {
    attempt->wanted = 0;
    if (status == TWEEN_OK) return;
    check_status(attempt->file, attempt->line, "the call", status, TWEEN_ERROR_OUT_OF_MEMORY);
    check_logged(attempt->file, attempt->line, TWEEN_ERROR_OUT_OF_MEMORY, "memory");
    if (!heap.refuse_to || heap.requests < heap.refuse_from) {
        FAIL_AT(attempt->file, attempt->line, "the call fails although it was refused nothing");
        return;
    }
    const char *changed = difference(present_state(), states[attempt->number]);
    if (changed) FAIL_AT(attempt->file, attempt->line, "the refused call changes %s", changed);

    run.refusals++;
    if (run.gives_up) {
        run.left_out_from = attempt->number;
        return;
    }
    attempt->wanted = 1;
    /* A lasting shortage refuses the second try as well, and then ends. */
    if (++attempt->refusals == 2 || heap.refuse_to == heap.refuse_from) refuse_nothing();
}

static inline void check_sure(const char *file, int line, TweenStatus status) {
    if (status != TWEEN_GONE || !run.left_out_from) check_status(file, line, "the call", status, TWEEN_OK);
}

#endif
