/* Checks for the C tests. A failed one prints its place and the program goes on; main() returns checks_failed(). */

#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tween.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof(array)[0]))

#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s", #condition))
#define CHECK_INT(actual, expected) check_int(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
#define CHECK_TEXT(actual, expected) check_text(__FILE__, __LINE__, #actual, actual, expected)
#define CHECK_WITHIN(actual, expected, error) check_within(__FILE__, __LINE__, #actual, actual, expected, error)
#define CHECK_EXACT(actual, expected) CHECK_WITHIN(actual, expected, 0)
/* Within a hundred-thousandth of the expected value, or of 1 if that is larger. */
#define CHECK_NEAR(actual, expected) CHECK_WITHIN(actual, expected, 1e-5 * fmax(1, fabs((double)(expected))))
#define CHECK_STATUS(call, expected) check_status(__FILE__, __LINE__, #call, call, expected)
#define OK(call) CHECK_STATUS(call, TWEEN_OK)

#define FAIL(...) FAIL_AT(__FILE__, __LINE__, __VA_ARGS__)
#define FAIL_AT(file, line, ...)                                                                                       \
    (++failures <= FAILURES_SHOWN ? (void)(printf("%s:%d: ", file, line), printf(__VA_ARGS__), puts("")) : (void)0)

enum { FAILURES_SHOWN = 100 };

static int failures;

static inline int checks_failed(void) { return failures != 0; }

static inline void check_int(const char *file, int line, const char *what, int64_t actual, int64_t expected) {
    if (actual != expected) FAIL_AT(file, line, "%s is %lld, not %lld", what, (long long)actual, (long long)expected);
}

static inline void check_text(const char *file, int line, const char *what, const char *actual, const char *expected) {
    if (strcmp(actual, expected) != 0)
        FAIL_AT(file, line, "%s is\n    \"%s\", not\n    \"%s\"", what, actual, expected);
}

static inline void check_within(const char *file, int line, const char *what, double actual, double expected,
                                double error) {
    if (!(actual == expected || fabs(actual - expected) <= error))
        FAIL_AT(file, line, "%s is %.12g, not %.12g (within %g)", what, actual, expected, error);
}

static inline void check_status(const char *file, int line, const char *call, TweenStatus actual,
                                TweenStatus expected) {
    if (actual != expected)
        FAIL_AT(file, line, "%s is %s, not %s", call, tween_status_name(actual), tween_status_name(expected));
}

#endif
