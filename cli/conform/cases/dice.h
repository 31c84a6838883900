/* Seeded numbers that are the same on every host. So that they stay so, never roll twice where C
 * leaves the order open: in one initializer, or in two arguments of one call. */
#ifndef CLI_CONFORM_CASES_DICE_H
#define CLI_CONFORM_CASES_DICE_H

#include <stdbool.h>
#include <stdint.h>

struct dice {
    uint64_t state;
};

/* SplitMix64. */
static inline uint64_t roll(struct dice *dice)
{
    uint64_t bits = dice->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline uint32_t roll_below(struct dice *dice, uint64_t limit)
{
    return (uint32_t)(roll(dice) % limit);
}

static inline bool one_in(struct dice *dice, unsigned odds)
{
    return roll_below(dice, odds) == 0;
}

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PICK(dice, array) (array)[roll_below(dice, COUNT_OF(array))]

#endif
