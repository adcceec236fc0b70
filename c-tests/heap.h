/* A host's allocator that keeps accounts, checks what comes back, and can be told to refuse. */

#ifndef HEAP_H
#define HEAP_H

#include "fixture.h"

static struct {
    /* Every request, and those that were passed on to malloc. */
    long requests, granted;
    long blocks;
    uint64_t bytes, peak;
    /* Requests are numbered from 1, and those in this range are refused. */
    long refuse_from, refuse_to;
    int released;
} heap;

/* It lies just before each block. */
typedef struct {
    void *start;
    size_t size, alignment;
} Receipt;

/* A block is not zeroed, and is aligned no better than was asked. */
static inline void *heap_allocate(uint64_t size, uint64_t alignment, void *user) {
    CHECK(user == &heap && !heap.released);
    CHECK(size > 0 && alignment > 0 && (alignment & (alignment - 1)) == 0);
    heap.requests++;
    if (heap.refuse_from <= heap.requests && heap.requests <= heap.refuse_to) return NULL;

    Receipt receipt = {malloc(sizeof(Receipt) + 2 * alignment + size), size, alignment};
    if (!receipt.start) abort();
    char *block = (char *)receipt.start + sizeof receipt;
    block += (alignment - (uintptr_t)block) & (2 * alignment - 1);
    memcpy(block - sizeof receipt, &receipt, sizeof receipt);
    heap.granted++, heap.blocks++, heap.bytes += size;
    if (heap.bytes > heap.peak) heap.peak = heap.bytes;
    return memset(block, 0xA5, size);
}

static inline void heap_deallocate(void *block, uint64_t size, uint64_t alignment, void *user) {
    Receipt receipt;
    memcpy(&receipt, (char *)block - sizeof receipt, sizeof receipt);
    CHECK(user == &heap && !heap.released);
    CHECK(size == receipt.size && alignment == receipt.alignment);
    heap.blocks--, heap.bytes -= receipt.size;
    memset(block, 0x5A, receipt.size);
    free(receipt.start);
}

static inline void heap_release(void *user) {
    CHECK(user == &heap);
    CHECK_INT(heap.blocks, 0);
    heap.released++;
}

static inline TweenManagerOptions heap_options(void) {
    return (TweenManagerOptions){.size = sizeof(TweenManagerOptions),
                                 .log = record_log,
                                 .user = &heap,
                                 .release = heap_release,
                                 .allocate = heap_allocate,
                                 .deallocate = heap_deallocate};
}

/* Destroys the manager and starts the accounts again. */
static inline void reset_heap(void) {
    tween_manager_destroy(manager);
    CHECK_INT(heap.blocks, 0);
    memset(&heap, 0, sizeof heap);
}

/* Replaces the manager by one that uses this heap. */
static inline void use_heap(uint64_t budget) {
    TweenManagerOptions options = heap_options();
    options.memory_budget = budget;
    reset_heap();
    use_manager(options);
}

static inline void refuse_nothing(void) { heap.refuse_from = heap.refuse_to = 0; }

#endif
