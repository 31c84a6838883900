/* A Thumb-2 function in which each branch that widens pushes just one more out of range. */
#ifndef TESTS_ARM_PASSES_CHAINS_H
#define TESTS_ARM_PASSES_CHAINS_H

#include <ccstate/arm_branch.h>

/* Each bcc spans one other and is at the very end of its short range, but for one at an end of the
 * function, which is past it. `count - 2` branches must widen, one after another. */
static inline void make_chain(ccs_arm_block *blocks, size_t count, bool forward)
{
    for (size_t i = 0; i < count; i++) {
        blocks[i] = (ccs_arm_block){.body_size = forward ? 254 : i % 2 ? 126 : 124};
        if (forward ? i + 2 < count : i >= 2)
            blocks[i].branch = (ccs_arm_branch){.kind = CCS_ARM_BRANCH_CONDITIONAL,
                                                .taken.block = forward ? i + 2 : i - 1};
    }
    blocks[forward ? count - 2 : 1].body_size += 4;
}

#endif
