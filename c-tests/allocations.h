/* Counts heap allocations, the library's included, where glibc lets a program stand in front of malloc. */

#ifndef ALLOCATIONS_H
#define ALLOCATIONS_H

#include "check.h"

static long allocations;

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

void *__libc_malloc(size_t size), *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size), *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size) { return allocations++, __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return allocations++, __libc_calloc(count, size); }
void *realloc(void *block, size_t size) { return allocations++, __libc_realloc(block, size); }

int posix_memalign(void **block, size_t alignment, size_t size) {
    allocations++;
    *block = __libc_memalign(alignment, size);
    return *block == NULL;
}

/* `mark` is an earlier count. That it is not 0 shows that the counting works. */
#define CHECK_NO_ALLOCATIONS_SINCE(mark) (CHECK((mark) > 0), CHECK_INT(allocations - (mark), 0))

#else
#define CHECK_NO_ALLOCATIONS_SINCE(mark) ((void)(mark), (void)puts("allocations are not counted in this build"))
#endif

#endif
