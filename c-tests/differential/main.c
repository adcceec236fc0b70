/* Plays the same scripts on two builds of the library and compares what they do. README.md has the usage. */

#define _DEFAULT_SOURCE
#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A child process plays, so that a crash or a hang costs one seed. This is what it leaves behind. */
static struct {
    Trace old, new, rounded;
    long seed, failures, edges, sensitive;
} * shared;

static Library old_library, new_library;
static Perturbation perturbation;
static double slack = 1;
static bool verbose;

static void play_both(long seed) {
    alarm(20);
    shared->new.length = 0;
    play(&old_library, seed, UNPERTURBED, &shared->old);
    play(&new_library, seed, perturbation, &shared->new);
}

/* Whether the old library parts from itself by that line when only the last bits of its inputs change. */
static bool is_sensitive(long seed, int line) {
    for (int rounding = ROUNDING + 1; rounding <= ROUNDING + 16; rounding++) {
        alarm(20);
        play(&old_library, seed, rounding, &shared->rounded);
        int first = compare_traces(&shared->old, &shared->rounded, slack).line;
        if (first >= 0 && first <= line) return true;
    }
    return false;
}

static bool ends_well(pid_t child) {
    int status;
    if (child >= 0 && waitpid(child, &status, 0) >= 0) return status == 0;
    perror("fork");
    exit(2);
}

static int show_seed(long seed) {
    pid_t child = fork();
    if (child == 0) play_both(seed), _exit(0);
    bool survived = ends_well(child);
    int line = compare_traces(&shared->old, &shared->new, slack).line;
    print_trace(&shared->old, line < 0 || !shared->new.length ? shared->old.length : line, verbose);
    if (line >= 0) {
        printf("\nThe first difference:\n");
        print_line("old: ", &shared->old, line);
        print_line("new: ", &shared->new, line);
    }
    if (!survived) printf("The %s library crashed or hung.\n", shared->new.length ? "new" : "old");
    if (survived && line >= 0 && is_sensitive(seed, line))
        printf("Rounding changes the old library's results by then too.\n");
    if (survived && line < 0) printf("\nNo difference.\n");
    return !survived || line >= 0;
}

static void play_until(long end) {
    for (; shared->seed < end; shared->seed++) {
        play_both(shared->seed);
        Verdict verdict = compare_traces(&shared->old, &shared->new, slack);
        shared->edges += verdict.met_edge;
        if (verdict.line < 0) continue;
        if (is_sensitive(shared->seed, verdict.line)) {
            shared->sensitive++;
            if (verbose) printf("seed %ld: sensitive to rounding\n", shared->seed);
            continue;
        }
        shared->failures++;
        printf("seed %ld: differs at line %d: %s\n", shared->seed, verdict.line,
               verdict.line < shared->old.length ? shared->old.lines[verdict.line].text : "(the end)");
    }
}

static int list_seeds(long first, long end) {
    for (shared->seed = first; shared->seed < end; shared->seed++) {
        pid_t child = fork();
        if (child == 0) play_until(end), _exit(0);
        if (ends_well(child)) break;
        shared->failures++;
        printf("seed %ld: the %s library crashed or hung\n", shared->seed, shared->new.length ? "new" : "old");
    }
    printf("%ld of %ld seeds differ; forgiven: %ld sensitive to rounding, %ld at a rounding edge\n", shared->failures,
           end - first, shared->sensitive, shared->edges);
    /* An integer that is often 1 off, for example, is a wrong rule of rounding. */
    bool too_many = shared->sensitive + shared->edges > 5 + (end - first) / 60;
    if (too_many) printf("That is too many to be chance.\n");
    return shared->failures || too_many;
}

static int usage(void) {
    fprintf(stderr, "usage: compare [--verbose] [--slack=FACTOR] [--perturb=rounding|values|time|events|releases]\n"
                    "               OLD.so NEW.so SEED [END]\n");
    exit(2);
}

static void read_option(const char *option) {
    static const char *const names[] = {"none", "values", "time", "events", "releases", "rounding"};
    if (!strcmp(option, "--verbose")) {
        verbose = true;
    } else if (!strncmp(option, "--perturb=", 10)) {
        for (perturbation = 0; strcmp(option + 10, names[perturbation]); perturbation++)
            if (perturbation == ROUNDING) usage();
    } else if (sscanf(option, "--slack=%lf", &slack) != 1) {
        usage();
    }
}

static long read_seed(const char *text) {
    char *end;
    long seed = strtol(text, &end, 10);
    return end == text || *end ? usage() : seed;
}

int main(int count, char **arguments) {
    for (count--, arguments++; count && !strncmp(*arguments, "--", 2); count--) read_option(*arguments++);
    if (count != 3 && count != 4) usage();
    /* Child processes must not inherit or lose buffered lines. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    old_library = load_library(arguments[0]);
    new_library = load_library(arguments[1]);
    shared = shared_memory(sizeof *shared);
    long first = read_seed(arguments[2]);
    if (count == 3) return show_seed(first);
    long end = read_seed(arguments[3]);
    return end > first ? list_seeds(first, end) : usage();
}
