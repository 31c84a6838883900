/* Seeded masks and register assignments. Nothing here calls the library. */
#ifndef TESTS_SHUFFLE_MASKS_H
#define TESTS_SHUFFLE_MASKS_H

#include <ccstate/aarch64_shuffle.h>

/* What `ccstate shuffle` uses unless told otherwise. It has no mask. */
extern const ccs_aarch64_shuffle_request default_registers;

static inline ccs_mask mask_of(const int *lanes, unsigned count, unsigned size)
{
    return (ccs_mask){.lanes = lanes, .lane_count = count, .lane_size = size};
}

/* How many masks `count` lanes have, up to 8 lanes, and the one numbered `index`. */
unsigned long every_mask_count(unsigned count);
void every_mask(unsigned long index, unsigned count, int *lanes);

enum mask_class {
    ONE_PERMUTE, /* what one ZIP, UZP, TRN, EXT, REV, DUP or INS makes */
    TWO_PERMUTES,
    THREE_PERMUTES,
    BLEND,    /* no lane changes its position */
    REPEATED, /* a few lanes, over and over */
    OVERLAY,  /* random lanes, among those of one input that stay in place */
    STRIDED,
    PERMUTATION, /* of one input */
    RANDOM_ONE_INPUT,
    RANDOM,
    MASK_CLASS_COUNT
};

void draw_mask_of(uint64_t *seed, enum mask_class class, unsigned count, unsigned size, int *lanes);

/* Makes each lane undefined with a chance of `eighths` in 8. */
void blur_mask(uint64_t *seed, unsigned eighths, unsigned count, int *lanes);

/* A mask of any class. Half have undefined lanes. */
void draw_mask(uint64_t *seed, unsigned count, unsigned size, int *lanes);

/* Makes some lanes zero: those of one input, a repeating pattern, a run at one end, or any. */
void clear_lanes(uint64_t *seed, unsigned count, int *lanes);

/* Any aliasing of the three registers, and scratch from none to plenty. The mask is left alone. */
void draw_registers(uint64_t *seed, ccs_aarch64_shuffle_request *request);

/* Reads a shape such as "4s". */
bool read_shape(const char *text, unsigned *count, unsigned *size);

/* Reads a line of print_masks, such as "4s 0,4,u,5", and overwrites it. */
bool read_request(char *line, int lanes[CCS_MASK_MAX_SIZE], ccs_mask *mask);

#endif
