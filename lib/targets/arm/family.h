/* What ARM's split, assign and target files share. The alternate roles are the base standard's;
 * the others are the VFP variant's, on every target. */
#ifndef CCS_ARM_FAMILY_H
#define CCS_ARM_FAMILY_H

#include "cc/split.h"
#include "targets/arm/config.h"
#include "targets/arm/rules.h"

/* In a part's `target_flags`. */
enum {
    QUIRK_WHOLE_REGISTER = 1 << 0,  /* GCC 12: the aggregate has an integer's machine mode */
    QUIRK_NARROW_VARIADIC = 1 << 1, /* GCC 12, big-endian: a variadic callee misreads it */
    QUIRK_ALIGNS_STACK = 1 << 2     /* Clang 22: it aligns the stack, even if it finds registers */
};

/* What target.c gathers into the family. */
void ccs__arm_split(const ccs_type *type, enum role role, struct split *split);
ccs_status ccs__arm_begin(struct state *state);
route ccs__arm_route(const ccs_target *target, enum role role, const ccs_part *group, size_t count);
assign_fn ccs__arm_assign_argument;
assign_fn ccs__arm_assign_result;
analyze_fn ccs__arm_analyze;

#endif
