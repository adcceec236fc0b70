/* All that one library did in one script, and the comparison of two such records. */

#ifndef TRACE_H
#define TRACE_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_LINES = 40000, MAX_NUMBERS = 16, MAX_TARGETS = 6, NO_TARGET = MAX_TARGETS };

typedef struct {
    /* The allowed difference, as a share of `scale` or of the largest number seen, if that is more. */
    double share, scale;
    /* A full turn, or 0 if the numbers are not angles. */
    double turn;
    bool whole;
    /* A quaternion and its negative are one rotation. */
    bool either_sign;
    /* The target whose value this is. It passes its rounding errors on to its later values. */
    int target;
} Tolerance;

/* The text must be equal on both sides, and the numbers equal but for rounding. */
typedef struct {
    char text[144];
    int depth, count;
    Tolerance tolerance;
    double numbers[MAX_NUMBERS];
} Line;

typedef struct {
    int length;
    Line lines[MAX_LINES];
} Trace;

typedef struct {
    /* The first line that differs, or -1. */
    int line;
    /* Whether an integer was rounded the other way, or a rotation was given by other numbers. */
    bool met_edge;
} Verdict;

/* Zeroed memory that child processes share. */
void *shared_memory(size_t size);

void record_into(Trace *trace);
bool trace_is_full(void);
void indent(int change);
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void note_numbers(const char *text, const double *numbers, int count, Tolerance tolerance);

Verdict compare_traces(const Trace *old, const Trace *new, double slack);
void print_line(const char *prefix, const Trace *trace, int index);
/* Prints the lines before `end`. Targets' values are left out, or else shown when they change. */
void print_trace(const Trace *trace, int end, bool values);

#endif
