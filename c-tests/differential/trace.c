#define _DEFAULT_SOURCE
#include "trace.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static Trace *current;
static int depth;

void *shared_memory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory != MAP_FAILED) return memory;
    perror("mmap");
    exit(2);
}

void record_into(Trace *trace) {
    current = trace;
    trace->length = depth = 0;
}

bool trace_is_full(void) { return current->length == MAX_LINES; }

void indent(int change) { depth += change; }

void note_numbers(const char *text, const double *numbers, int count, Tolerance tolerance) {
    if (trace_is_full()) return;
    Line *line = &current->lines[current->length++];
    *line = (Line){.depth = depth, .count = count, .tolerance = tolerance};
    strncat(line->text, text, sizeof line->text - 1);
    for (int i = 0; i < count; i++) line->numbers[i] = numbers[i];
}

void note(const char *format, ...) {
    char text[sizeof current->lines->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    note_numbers(text, NULL, 0, (Tolerance){.target = NO_TARGET});
}

/* What earlier values of a target mean for the tolerance of later ones. */
typedef struct {
    double largest;
    bool met_edge;
} History;

static bool numbers_agree(const Line *old, const Line *new, History *history, double slack) {
    Tolerance tolerance = old->tolerance;
    for (int i = 0; i < old->count; i++)
        if (isfinite(old->numbers[i])) history->largest = fmax(history->largest, fabs(old->numbers[i]));
    double allowed = slack * tolerance.share * fmax(tolerance.scale, history->largest);
    /* A tween may have read an integer that was 1 off, and overshoot or repeats multiply that. */
    if (tolerance.whole) allowed += history->met_edge ? 4 : 1;

    double dot = 0;
    for (int i = 0; i < old->count && tolerance.either_sign; i++) dot += old->numbers[i] * new->numbers[i];
    history->met_edge |= dot < 0;

    for (int i = 0; i < old->count; i++) {
        double a = old->numbers[i], b = dot < 0 ? -new->numbers[i] : new->numbers[i], gap = fabs(a - b);
        if (a == b || (isnan(a) && isnan(b))) continue;
        if (tolerance.turn && gap > allowed) {
            /* A tween wraps all but its very ends, so a last bit can make a turn at any angle. */
            gap = fabs(remainder(gap, tolerance.turn));
            history->met_edge = true;
        }
        if (!(gap <= allowed)) return false;
        history->met_edge |= tolerance.whole;
    }
    return true;
}

Verdict compare_traces(const Trace *old, const Trace *new, double slack) {
    History histories[MAX_TARGETS + 1] = {{0}};
    Verdict verdict = {.line = -1};
    for (int i = 0; i < old->length || i < new->length; i++) {
        const Line *a = &old->lines[i], *b = &new->lines[i];
        histories[NO_TARGET] = (History){0};
        if (i == old->length || i == new->length || a->depth != b->depth || a->count != b->count ||
            strcmp(a->text, b->text) || !numbers_agree(a, b, &histories[a->tolerance.target], slack)) {
            verdict.line = i;
            break;
        }
        verdict.met_edge |= histories[a->tolerance.target].met_edge;
    }
    return verdict;
}

void print_line(const char *prefix, const Trace *trace, int index) {
    if (index >= trace->length) {
        printf("%s(the end)\n", prefix);
        return;
    }
    const Line *line = &trace->lines[index];
    printf("%s%*s%s", prefix, 4 * line->depth, "", line->text);
    for (int i = 0; i < line->count; i++) printf(" %.*g", line->tolerance.share < 1e-7 ? 14 : 9, line->numbers[i]);
    putchar('\n');
}

void print_trace(const Trace *trace, int end, bool values) {
    const Line *shown[MAX_TARGETS] = {0};
    for (int i = 0; i < end; i++) {
        const Line *line = &trace->lines[i];
        int target = line->tolerance.target;
        if (target != NO_TARGET) {
            if (!values) continue;
            if (shown[target] && !memcmp(shown[target]->numbers, line->numbers, sizeof line->numbers)) continue;
            shown[target] = line;
        }
        /* Success is the rule, so only other statuses are worth a line. */
        if (strcmp(line->text, "-> 0")) print_line("", trace, i);
    }
}
