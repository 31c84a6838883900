/* The records that the cases program writes and data/player.c carries out under qemu. Both sides
 * hold them as little-endian words. */
#ifndef TESTS_ARM_PASSES_PLAYER_H
#define TESTS_ARM_PASSES_PLAYER_H

#include <stdint.h>

/* The memory that the code is put in: room for the longest branch each way from its middle. */
enum { ARENA_ADDRESS = 0x10000000, ARENA_SIZE = 66 << 20 };

enum {
    RECORD_PUT, /* then an offset, a size and that many bytes */
    RECORD_RUN, /* then a struct run */
    RECORD_END
};

/* The words of a machine state: r0 to r12, and these. */
enum { STATE_LR = 13, STATE_FLAGS, STATE_WORDS };

/* The code returns by popping the PC. */
struct run {
    uint32_t entry; /* an offset, plus 1 for Thumb */
    uint32_t line;  /* of the listing */
    uint32_t before[STATE_WORDS];
    uint32_t after[STATE_WORDS];
    uint32_t compared[STATE_WORDS]; /* the bits of `after` that count */
};

#endif
