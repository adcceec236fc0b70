/* The script's choices. Only the script and event callbacks draw: how often other host functions run may change. */

#ifndef RANDOM_H
#define RANDOM_H

#include <stdbool.h>
#include <stdint.h>

extern uint64_t random_state;

/* SplitMix64. */
static inline uint64_t mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

static inline uint64_t draw(void) { return mix(random_state += 0x9e3779b97f4a7c15u); }
static inline int below(int limit) { return (int)(draw() % (uint64_t)limit); }
static inline bool chance(int percent) { return below(100) < percent; }
static inline double between(double low, double high) { return low + (high - low) * (double)(draw() >> 11) * 0x1p-53; }

#define ONE_OF(array) ((array)[below(sizeof(array) / sizeof *(array))])

#endif
