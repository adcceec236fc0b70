/* Prints the large scene's checksum. Emscripten's heap grows first, since the library shares it with a player. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "large_scene.h"

int main(void) {
    enum { SIZE = 32 << 20 };
    volatile unsigned char *players = malloc(SIZE);
    for (int i = 0; i < SIZE; i += 64) players[i] = 0xa5;
    uint64_t checksum = play_large_scene(0);
    if (stage.failure) return fprintf(stderr, "the scene failed at %s\n", stage.failure), 1;
    for (int i = 0; i < SIZE; i += 64)
        if (players[i] != 0xa5) return fprintf(stderr, "the library wrote into the player's memory\n"), 1;
    printf("%016" PRIx64 "\n", checksum);
    return 0;
}
