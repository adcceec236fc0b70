/* Prints the large scene's checksum, which same_bits.pin holds. With any argument, SIMD is kept to the baseline. */

#include "large_scene.h"

#ifdef __wasm__

/* same_bits.mjs prints these. */
__attribute__((export_name("checksum"))) uint64_t checksum(void) { return play_large_scene(0); }
__attribute__((export_name("failure"))) const char *failure(void) { return stage.failure; }

#else

#include <stdio.h>

int main(int argc, char **argv) {
    (void)argv;
    uint64_t checksum = play_large_scene(argc > 1 ? TWEEN_MANAGER_BASELINE_SIMD : 0);
    if (stage.failure) return fprintf(stderr, "the scene failed at %s\n", stage.failure), 1;
    printf("%08lx%08lx\n", (unsigned long)(checksum >> 32), (unsigned long)(checksum & 0xffffffff));
    return 0;
}

#endif
