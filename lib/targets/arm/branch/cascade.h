/* Following a chain of branches that push each other out of range, without a pass for each link. */
#ifndef CCS_ARM_BRANCH_CASCADE_H
#define CCS_ARM_BRANCH_CASCADE_H

#include "targets/arm/branch/form.h"

/* Keeps the sum of all growth within 31 bits. */
enum { MAX_BLOCKS = 1 << 24 };

struct function {
    const ccs_arm_subtarget *subtarget;
    ccs_allocator allocator;
    ccs_arm_block *blocks;
    size_t count;
};

/* What stands in for the padding before each aligned block, which is held still meanwhile. */
enum padding { PADDING_AS_LAID_OUT, PADDING_AT_MOST };

/* Widens branches until each reaches or has no wider form. The blocks' offsets must be up to date
 * before, and are stale after. Fails only for want of memory. */
ccs_status ccs__arm_follow_cascade(const struct function *function, enum padding padding);

#endif
