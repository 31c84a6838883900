/* How far each branch instruction reaches, as the assemblers allow, and from that the size that a
 * branch must have. The tests hold the library to this. */
#ifndef TESTS_ARM_PASSES_RANGES_H
#define TESTS_ARM_PASSES_RANGES_H

#include "cores.h"

#include <ccstate/arm_branch.h>

enum { UNREACHABLE = 100 };

/* The sizes of the ranges, each way. */
static const int32_t range_limits[] = {0, 128, 256, 2048, 1 << 20, 4 << 20, 16 << 20, 32 << 20};

static inline bool within(int64_t offset, int64_t limit)
{
    return offset >= -limit && offset < limit;
}

/* Whether a jump of `size` bytes covers `distance`, counted from its first byte. */
static inline bool jump_reaches(const ccs_arm_subtarget *subtarget, unsigned size, int64_t distance)
{
    if (!is_thumb(subtarget))
        return size == 4 && within(distance - 8, 32 << 20);
    return size == 2 ? within(distance - 4, 2048)
                     : size == 4 && within(distance - 4, has_cbz(subtarget) ? 16 << 20 : 4 << 20);
}

static inline bool test_reaches(const ccs_arm_subtarget *subtarget, bool cbz, unsigned size,
                                int64_t distance)
{
    if (!is_thumb(subtarget))
        return jump_reaches(subtarget, size, distance);
    if (size == 2)
        return cbz ? within(distance - 4 - 64, 64) : within(distance - 4, 256);
    const bool wide = subtarget->isa == CCS_ARM_ISA_THUMB2 && !cbz && size == 4;
    return (wide && within(distance - 4, 1 << 20)) ||
           jump_reaches(subtarget, size - 2, distance - 2);
}

static inline bool branch_reaches(const ccs_arm_subtarget *subtarget, const ccs_arm_branch *branch,
                                  unsigned size, int64_t taken, int64_t otherwise)
{
    const bool cbz = branch->condition >= CCS_ARM_REGISTER_ZERO;
    if (branch->kind == CCS_ARM_BRANCH_JUMP)
        return jump_reaches(subtarget, size, taken);
    if (branch->kind == CCS_ARM_BRANCH_CONDITIONAL)
        return test_reaches(subtarget, cbz, size, taken);
    for (unsigned first = 2; first < size; first += 2)
        if ((test_reaches(subtarget, cbz, first, taken) &&
             jump_reaches(subtarget, size - first, otherwise - first)) ||
            (test_reaches(subtarget, cbz, first, otherwise) &&
             jump_reaches(subtarget, size - first, taken - first)))
            return true;
    return false;
}

/* For a branch at offset 0. */
static inline unsigned shortest_size(const ccs_arm_subtarget *subtarget,
                                     const ccs_arm_branch *branch)
{
    for (unsigned size = 2; size <= 10; size += 2)
        if (branch_reaches(subtarget, branch, size, branch->taken.offset, branch->otherwise.offset))
            return size;
    return UNREACHABLE;
}

/* The distances on both sides of each end of each range, for each leg of a form. */
enum { EDGE_STEPS = 9, EDGE_COUNT = 2 * COUNT_OF(range_limits) * EDGE_STEPS };

static inline int64_t edge_distance(const ccs_arm_subtarget *subtarget, unsigned index)
{
    const int64_t limit = range_limits[index / EDGE_STEPS / 2];
    const int64_t step = (int64_t)(index % EDGE_STEPS) - 1;
    return (index / EDGE_STEPS % 2 ? -limit : limit) + step * least_size(subtarget);
}

static inline ccs_arm_condition nth_condition(const ccs_arm_subtarget *subtarget, unsigned n)
{
    n %= has_cbz(subtarget) ? 20 : 14;
    return (ccs_arm_condition)(n < 14 ? n : CCS_ARM_REGISTER_ZERO + n % 2);
}

#endif
