/* Seeded 32-bit values of the kinds that programs hold. */
#ifndef TESTS_ARM_PASSES_VALUES_H
#define TESTS_ARM_PASSES_VALUES_H

#include "support/random.h"

static inline uint32_t rotated(uint32_t value, unsigned count)
{
    return value >> (count & 31) | value << (-count & 31);
}

static inline uint32_t random_field(uint64_t *seed, unsigned width)
{
    const uint32_t bits = random_below(seed, 1U << width);
    return rotated(bits, random_below(seed, 32));
}

static inline uint32_t random_value(uint64_t *seed)
{
    const uint32_t bits = (uint32_t)random_next(seed);
    const uint32_t field = random_field(seed, 1 + random_below(seed, 10));
    const uint32_t invert = random_below(seed, 3) ? 0 : UINT32_MAX;
    switch (random_below(seed, 8)) {
    case 0:
        return bits;
    case 1:
        return invert ^ bits >> random_below(seed, 32);
    case 2:
        return invert ^ field;
    case 3:
        return invert ^ field ^ random_field(seed, 8);
    case 4:
        return invert ^ field ^ UINT32_MAX >> random_below(seed, 32);
    case 5:
        return invert ^ (bits & 0xffff) * 0x10001;
    case 6:
        return (bits >> 24) * (0x01010101 & (bits & 1 ? UINT32_MAX : 0x00ff00ff)) + (field & 0x7f);
    default:
        return invert ^ (bits & 0xf0000000) ^ (bits & 0x3fffc) >> random_below(seed, 8);
    }
}

#endif
