/* The instruction sequences that a branch can take, and how far each reaches. */
#ifndef CCS_ARM_BRANCH_FORM_H
#define CCS_ARM_BRANCH_FORM_H

#include <ccstate/arm_branch.h>

#include "targets/arm/encode.h"

enum leg_op {
    /* A longer form can replace each of these. */
    LEG_CBZ,
    LEG_BCC_NARROW,
    LEG_B_NARROW,
    LEG_BCC_WIDE,
    LEG_RELAXABLE_COUNT,
    LEG_B_WIDE = LEG_RELAXABLE_COUNT,
    LEG_BL,
    LEG_ARM_BCC,
    LEG_ARM_B
};

enum leg_way { WAY_TAKEN, WAY_OTHERWISE, WAY_OVER_NEXT };

/* One instruction of a branch. */
struct leg {
    enum leg_op op;
    enum leg_way way;
    unsigned size;
    int32_t offset; /* as encoded, from the PC */
};

enum { MAX_LEGS = 3 };

/* The local label after the instruction that a test hops over. Hand-written code uses low numbers.
 */
#define HOP_LABEL "901"

struct branch_form {
    unsigned count;
    bool opposite; /* the first leg tests the opposite of the branch's condition */
    struct leg legs[MAX_LEGS];
};

/* How far ahead of an instruction the PC reads. */
static inline int32_t arm_pc_bias(const ccs_arm_subtarget *subtarget)
{
    return arm_is_thumb(subtarget) ? 4 : 8;
}

static inline unsigned arm_instruction_align(const ccs_arm_subtarget *subtarget)
{
    return arm_is_thumb(subtarget) ? 2 : 4;
}

static inline bool branch_has_condition(const ccs_arm_branch *branch)
{
    return branch->kind == CCS_ARM_BRANCH_CONDITIONAL || branch->kind == CCS_ARM_BRANCH_TWO_WAY;
}

static inline bool branch_tests_register(const ccs_arm_branch *branch)
{
    return branch->condition == CCS_ARM_REGISTER_ZERO ||
           branch->condition == CCS_ARM_REGISTER_NONZERO;
}

/* How many of `taken` and `otherwise` the branch names. */
static inline unsigned branch_ways(const ccs_arm_branch *branch)
{
    if (branch->kind == CCS_ARM_BRANCH_TWO_WAY)
        return 2;
    return branch->kind == CCS_ARM_BRANCH_JUMP || branch->kind == CCS_ARM_BRANCH_CONDITIONAL;
}

static inline const ccs_arm_destination *branch_destination(const ccs_arm_branch *branch,
                                                            unsigned way)
{
    return way == WAY_TAKEN ? &branch->taken : &branch->otherwise;
}

/* Opposite conditions differ in their lowest bit. */
static inline ccs_arm_condition opposite_condition(ccs_arm_condition condition)
{
    return (ccs_arm_condition)(condition ^ 1);
}

/* How much further back or ahead a leg that reaches could go. */
int32_t ccs__arm_leg_slack(const struct leg *leg, bool backward);

/* Checks the kind, the condition and the flags. */
ccs_status ccs__arm_check_branch(const ccs_arm_subtarget *subtarget, const ccs_arm_branch *branch);

/* Where a branch must go. */
struct branch_span {
    int64_t distance[2]; /* from its first byte, for each way */
    bool pushed[2];      /* the destination moves away as the branch grows past its `size` */
};

/* Finds the shortest form that reaches and is no shorter than `branch->size`, and sets the
 * branch's `size` and `instructions`. Fails as ccs_arm_insert_branch does. */
ccs_status ccs__arm_choose_form(const ccs_arm_subtarget *subtarget, ccs_arm_branch *branch,
                                const struct branch_span *span, struct branch_form *form);

#endif
