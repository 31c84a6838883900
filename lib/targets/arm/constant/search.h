/* Finding a sequence of a given shape that builds a value. */
#ifndef CCS_ARM_CONSTANT_SEARCH_H
#define CCS_ARM_CONSTANT_SEARCH_H

#include "targets/arm/constant/step.h"

struct shape {
    unsigned narrow; /* 16-bit instructions */
    unsigned wide;   /* 32-bit instructions; in Thumb, 2 at most */
    bool keep_flags;
};

/* Always finds two wide steps where there is movw; elsewhere, four in ARM state, or seven narrow
 * ones that may set the flags, provided that no shorter shape fits. */
bool ccs__arm_find_sequence(const ccs_arm_subtarget *subtarget, struct shape shape, uint32_t value,
                            struct sequence *sequence);

#endif
