#include "targets/arm/branch/form.h"

enum { KIB = 1 << 10, MIB = 1 << 20 };

static const struct reach {
    int32_t least, most;
} reaches[] = {
    [LEG_CBZ] = {0, 126},
    [LEG_BCC_NARROW] = {-256, 254},
    [LEG_B_NARROW] = {-2 * KIB, 2 * KIB - 2},
    [LEG_BCC_WIDE] = {-MIB, MIB - 2},
    [LEG_B_WIDE] = {-16 * MIB, 16 * MIB - 2},
    [LEG_BL] = {-4 * MIB, 4 * MIB - 2}, /* v6-M reaches further, but GNU as refuses that */
    [LEG_ARM_BCC] = {-32 * MIB, 32 * MIB - 4},
    [LEG_ARM_B] = {-32 * MIB, 32 * MIB - 4},
};

/* A form, whatever the subtarget. If the branch has a condition, the first leg tests it. */
struct pattern {
    struct {
        uint8_t size; /* 0 past the last leg */
        uint8_t way;
    } legs[MAX_LEGS];
};

/* Each list runs from short to long, and then from few instructions to many. */
static const struct pattern jumps[] = {
    {{{2, WAY_TAKEN}}},
    {{{4, WAY_TAKEN}}},
};

static const struct pattern conditionals[] = {
    {{{2, WAY_TAKEN}}},
    {{{4, WAY_TAKEN}}},
    {{{2, WAY_OVER_NEXT}, {2, WAY_TAKEN}}},
    {{{2, WAY_OVER_NEXT}, {4, WAY_TAKEN}}},
};

/* Each of these is also tried with the ways exchanged. */
static const struct pattern two_ways[] = {
    {{{2, WAY_TAKEN}, {2, WAY_OTHERWISE}}},
    {{{2, WAY_TAKEN}, {4, WAY_OTHERWISE}}},
    {{{4, WAY_TAKEN}, {2, WAY_OTHERWISE}}},
    {{{2, WAY_OVER_NEXT}, {2, WAY_TAKEN}, {2, WAY_OTHERWISE}}},
    {{{4, WAY_TAKEN}, {4, WAY_OTHERWISE}}},
    {{{2, WAY_OVER_NEXT}, {2, WAY_TAKEN}, {4, WAY_OTHERWISE}}},
    {{{2, WAY_OVER_NEXT}, {4, WAY_TAKEN}, {2, WAY_OTHERWISE}}},
    {{{2, WAY_OVER_NEXT}, {4, WAY_TAKEN}, {4, WAY_OTHERWISE}}},
};

static const struct pattern_list {
    const struct pattern *patterns;
    size_t count;
} lists[] = {
    [CCS_ARM_BRANCH_JUMP] = {jumps, COUNT_OF(jumps)},
    [CCS_ARM_BRANCH_CONDITIONAL] = {conditionals, COUNT_OF(conditionals)},
    [CCS_ARM_BRANCH_TWO_WAY] = {two_ways, COUNT_OF(two_ways)},
};

ccs_status ccs__arm_check_branch(const ccs_arm_subtarget *subtarget, const ccs_arm_branch *branch)
{
    if ((unsigned)branch->kind > CCS_ARM_BRANCH_OTHER ||
        branch->flags & ~(uint32_t)CCS_ARM_BRANCH_LR_SAVED || USES_RESERVED(branch))
        return CCS_ERR_INVALID;
    if (!branch_has_condition(branch) || (unsigned)branch->condition <= CCS_ARM_LE)
        return CCS_OK;
    if (!branch_tests_register(branch) || branch->tested > 7)
        return CCS_ERR_INVALID;
    return arm_has_thumb2_branches(subtarget) ? CCS_OK : CCS_ERR_NO_INSTRUCTION;
}

/* Sets the leg's instruction from its size, if the subtarget has one. */
static bool pick_op(const ccs_arm_subtarget *subtarget, const ccs_arm_branch *branch, bool test,
                    struct leg *leg)
{
    if (!arm_is_thumb(subtarget)) {
        leg->op = test ? LEG_ARM_BCC : LEG_ARM_B;
        return leg->size == 4;
    }
    if (leg->size == 2) {
        leg->op = !test ? LEG_B_NARROW : branch_tests_register(branch) ? LEG_CBZ : LEG_BCC_NARROW;
        return true;
    }
    if (test) {
        leg->op = LEG_BCC_WIDE;
        return subtarget->isa == CCS_ARM_ISA_THUMB2 && !branch_tests_register(branch);
    }
    leg->op = arm_has_thumb2_branches(subtarget) ? LEG_B_WIDE : LEG_BL;
    return true;
}

static bool aim(struct leg *leg, int64_t offset)
{
    const struct reach reach = reaches[leg->op];
    if (offset < reach.least || offset > reach.most)
        return false;
    leg->offset = (int32_t)offset;
    return true;
}

int32_t ccs__arm_leg_slack(const struct leg *leg, bool backward)
{
    return backward ? leg->offset - reaches[leg->op].least : reaches[leg->op].most - leg->offset;
}

static unsigned pattern_size(const struct pattern *pattern)
{
    return (unsigned)(pattern->legs[0].size + pattern->legs[1].size + pattern->legs[2].size);
}

static ccs_status fit(const ccs_arm_subtarget *subtarget, const ccs_arm_branch *branch,
                      const struct branch_span *span, const struct pattern *pattern, bool exchanged,
                      struct branch_form *form)
{
    const unsigned growth = pattern_size(pattern) - branch->size;
    bool needs_lr = false;
    int64_t start = 0;
    for (form->count = 0; form->count < MAX_LEGS && pattern->legs[form->count].size;
         form->count++) {
        struct leg *leg = &form->legs[form->count];
        leg->size = pattern->legs[form->count].size;
        leg->way = (enum leg_way)pattern->legs[form->count].way;
        if (exchanged && leg->way != WAY_OVER_NEXT)
            leg->way = leg->way == WAY_TAKEN ? WAY_OTHERWISE : WAY_TAKEN;
        const int64_t distance =
            leg->way == WAY_OVER_NEXT
                ? leg->size + pattern->legs[1].size
                : span->distance[leg->way] + (span->pushed[leg->way] ? growth : 0);
        if (!pick_op(subtarget, branch, form->count == 0 && branch_has_condition(branch), leg) ||
            !aim(leg, distance - start - arm_pc_bias(subtarget)))
            return CCS_ERR_OUT_OF_RANGE;
        needs_lr |= leg->op == LEG_BL;
        start += leg->size;
    }
    form->opposite = exchanged != (form->legs[0].way == WAY_OVER_NEXT);
    return needs_lr && !(branch->flags & CCS_ARM_BRANCH_LR_SAVED) ? CCS_ERR_NO_REGISTER : CCS_OK;
}

ccs_status ccs__arm_choose_form(const ccs_arm_subtarget *subtarget, ccs_arm_branch *branch,
                                const struct branch_span *span, struct branch_form *form)
{
    if (!branch_ways(branch)) {
        branch->size = branch->instructions = form->count = 0;
        return CCS_OK;
    }
    ccs_status failure = CCS_ERR_OUT_OF_RANGE;
    const struct pattern_list list = lists[branch->kind];
    for (size_t i = 0; i < list.count; i++) {
        const unsigned size = pattern_size(&list.patterns[i]);
        for (unsigned first = 0; size >= branch->size && first < branch_ways(branch); first++) {
            const ccs_status status =
                fit(subtarget, branch, span, &list.patterns[i], first == WAY_OTHERWISE, form);
            if (status == CCS_OK) {
                branch->size = size;
                branch->instructions = form->count;
                return CCS_OK;
            }
            if (status == CCS_ERR_NO_REGISTER)
                failure = status;
        }
    }
    return failure;
}
