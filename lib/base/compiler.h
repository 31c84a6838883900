/* Hints and bit tricks, with plain C11 for compilers that lack them. */
#ifndef CCS_BASE_COMPILER_H
#define CCS_BASE_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __GNUC__
#define CCS_INLINE static inline __attribute__((always_inline))
#define CCS_NOINLINE __attribute__((noinline))
#define CCS_FLATTEN __attribute__((flatten)) /* all that it calls is inlined into it */
#define CCS_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#define CCS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define CCS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define CCS_INLINE static inline
#define CCS_NOINLINE
#define CCS_FLATTEN
#define CCS_PRINTF(format_index, first)
#define CCS_LIKELY(condition) (condition)
#define CCS_UNLIKELY(condition) (condition)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `size` is at most 64. */
static inline bool is_zeroed(const void *memory, size_t size)
{
    static const unsigned char zeros[64];
    return memcmp(memory, zeros, size) == 0;
}

/* For a constant size of a few hundred bytes, at which compilers make memset a slow loop. */
CCS_INLINE void clear_memory(void *memory, size_t size)
{
    enum { CHUNK = 64 };
#ifdef __GNUC__
#pragma GCC unroll 8
#endif
    for (size_t done = 0; done < size; done += CHUNK)
        memset((char *)memory + done, 0, size - done < CHUNK ? size - done : CHUNK);
}

/* Callers must leave a public struct's `reserved` at zero, or it could never gain a meaning. */
#define USES_RESERVED(object) (!is_zeroed(&(object)->reserved, sizeof((object)->reserved)))

/* The index of the lowest set bit; `bits` is not 0. */
static inline unsigned lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned index = 0;
    for (; !(bits & 1); bits >>= 1)
        index++;
    return index;
#endif
}

/* The index of the highest set bit; `bits` is not 0. */
static inline unsigned highest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (unsigned)__builtin_clzll(bits) ^ 63;
#else
    unsigned index = 0;
    while (bits >>= 1)
        index++;
    return index;
#endif
}

static inline unsigned count_bits(uint64_t bits)
{
    unsigned count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static inline bool is_power_of_two(uint64_t value)
{
    return value && !(value & (value - 1));
}

static inline uint32_t lesser(uint32_t first, uint32_t second)
{
    return first < second ? first : second;
}

static inline uint32_t greater(uint32_t first, uint32_t second)
{
    return first > second ? first : second;
}

/* `align` is a power of two. */
static inline uint64_t align_up(uint64_t value, uint64_t align)
{
    return (value + align - 1) & ~(align - 1);
}

#endif
