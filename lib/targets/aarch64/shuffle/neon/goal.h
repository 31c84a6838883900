/* What a NEON register must come to hold, byte by byte. Working in bytes makes every lane size one
 * case: an instruction on wide lanes serves any mask whose narrow lanes move together. */
#ifndef CCS_AARCH64_SHUFFLE_NEON_GOAL_H
#define CCS_AARCH64_SHUFFLE_NEON_GOAL_H

#include "targets/aarch64/shuffle/lowering.h"

/* A byte is 0 if anything will do, CLEARED if it must be zero, or else FROM_FIRST or FROM_SECOND
 * plus a position there. */
enum { POSITION = 0x0f, FROM_FIRST = 0x10, FROM_SECOND = 0x20, CLEARED = 0x40 };

/* `half` serves only for operations that treat all bytes alike, so the host's order is no matter.
 */
union goal {
    uint8_t byte[16];
    uint64_t half[2];
};

static const union goal in_order = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static inline unsigned inputs_in(uint64_t bytes)
{
    return (bytes & EACH_BYTE(FROM_FIRST) ? FIRST_INPUT : 0u) |
           (bytes & EACH_BYTE(FROM_SECOND) ? SECOND_INPUT : 0u);
}

static inline unsigned inputs_of(const union goal *goal)
{
    return inputs_in(goal->half[0] | goal->half[1]);
}

static inline bool is_empty(const union goal *goal)
{
    return !(goal->half[0] | goal->half[1]);
}

static inline bool has_zeros(const union goal *goal)
{
    return (goal->half[0] | goal->half[1]) & EACH_BYTE(CLEARED);
}

/* What is left for the 64-bit form of an instruction to do, as it clears the upper half. That is
 * the whole goal if an input's byte goes there. */
static inline union goal for_64_bits(const union goal *goal)
{
    return (union goal){.half = {goal->half[0], inputs_in(goal->half[1]) ? goal->half[1] : 0}};
}

/* 0xff in each byte that matters. */
static inline uint64_t defined_bytes(uint64_t half)
{
    return ((half + EACH_BYTE(0x7f)) >> 7 & EACH_BYTE(1)) * 0xff;
}

/* The bytes of one half of the goal that an input does not hold already are not 0 here. */
static inline uint64_t misplaced_bytes(const union goal *goal, unsigned half, unsigned input)
{
    const uint64_t held = in_order.half[half] | EACH_BYTE(FROM_FIRST) << input;
    return (goal->half[half] ^ held) & defined_bytes(goal->half[half]);
}

static inline bool input_meets(const union goal *goal, unsigned input)
{
    return !misplaced_bytes(goal, 0, input) && !misplaced_bytes(goal, 1, input);
}

/* Whether every byte keeps its position, whichever input it comes from. */
static inline bool is_blend(const union goal *goal)
{
    return !has_zeros(goal) &&
           !((misplaced_bytes(goal, 0, 0) | misplaced_bytes(goal, 1, 0)) & EACH_BYTE(POSITION));
}

/* False if no one register can meet both goals. */
static inline bool merge_goals(const union goal *a, const union goal *b, union goal *merged)
{
    for (unsigned i = 0; i < 2; i++) {
        if ((a->half[i] ^ b->half[i]) & defined_bytes(a->half[i]) & defined_bytes(b->half[i]))
            return false;
        merged->half[i] = a->half[i] | b->half[i];
    }
    return true;
}

/* Where the upper half is free, the 64-bit form of an instruction does. */
static inline uint8_t size_needed(const union goal *goal)
{
    return goal->half[1] ? 16 : 8;
}

#endif
