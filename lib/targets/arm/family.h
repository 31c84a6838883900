/* What ARM's files share. */
#ifndef CCS_ARM_FAMILY_H
#define CCS_ARM_FAMILY_H

#include "cc/homogeneous.h"
#include "targets/arm/config.h"
#include "targets/arm/quirks.h"
#include "targets/arm/rules.h"

enum { WORD = 4, DOUBLEWORD = 8, QUADWORD = 16 };

/* The indices of conventions. */
enum { BASE_STANDARD, VFP_VARIANT };

static inline bool uses_vfp(const struct split *split)
{
    return split->convention == VFP_VARIANT && !is_unnamed(split);
}

/* The standard's own rules, for quirks to fall back on. */
void ccs__arm_split_composite(const ccs_type *type, struct split *split, ccs_rule rule);
void ccs__arm_split_vector(const ccs_type *type, struct split *split);

const void *ccs__arm_shape(const ccs_type *type, struct arena *arena);
void ccs__arm_split(const ccs_type *type, struct split *split);
unsigned ccs__arm_classify(const ccs_target *target, unsigned convention, bool is_result,
                           const struct group *group);
extern const struct abi ccs__arm_abi;

#endif
