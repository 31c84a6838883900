/* Inserting and reversing a branch. */
#include "targets/arm/branch/form.h"

#include <inttypes.h>

static uint32_t leg_bits(const struct leg *leg, uint32_t condition, uint32_t tested)
{
    const uint32_t halves = (uint32_t)leg->offset >> 1;
    switch (leg->op) {
    case LEG_CBZ:
        return 0xb100 | (condition & 1) << 11 | (halves & 0x20) << 4 | (halves & 0x1f) << 3 |
               tested;
    case LEG_BCC_NARROW:
        return 0xd000 | condition << 8 | (halves & 0xff);
    case LEG_B_NARROW:
        return 0xe000 | (halves & 0x7ff);
    case LEG_BCC_WIDE:
        return 0xf0008000 | (halves >> 19 & 1) << 26 | condition << 22 |
               (halves >> 11 & 0x3f) << 16 | (halves >> 17 & 1) << 13 | (halves >> 18 & 1) << 11 |
               (halves & 0x7ff);
    case LEG_B_WIDE:
        return 0xf0009000 | ccs__thumb_long_branch_bits(leg->offset);
    case LEG_BL:
        return 0xf000d000 | ccs__thumb_long_branch_bits(leg->offset);
    case LEG_ARM_BCC:
    case LEG_ARM_B:
        break;
    }
    return condition << 28 | 0x0a000000 | (halves >> 1 & 0xffffff);
}

static void emit_leg(ccs_code *code, const ccs_arm_subtarget *subtarget,
                     const ccs_arm_branch *branch, const struct leg *leg, uint32_t condition)
{
    const uint32_t bits = leg_bits(leg, condition, branch->tested);
    ccs__arm_put(code, subtarget, bits, leg->size);

    /* LLVM's assembler lets these go only to a symbol. */
    const char *label =
        leg->way == WAY_OVER_NEXT ? HOP_LABEL "f" : branch_destination(branch, leg->way)->label;
    if (!label && (leg->size == 2 || leg->op == LEG_BCC_WIDE))
        ccs__code_print(code, ".inst.%c 0x%" PRIx32 " @ ", leg->size == 2 ? 'n' : 'w', bits);

    /* The width is spelt out, so that an assembler keeps the layout. */
    const char *width = !arm_has_thumb2_branches(subtarget) ? "" : leg->size == 2 ? ".n" : ".w";
    if (leg->op == LEG_CBZ)
        ccs__code_print(code, "cb%sz %s, ", condition == CCS_ARM_REGISTER_ZERO ? "" : "n",
                        ccs__arm_core_register_name(branch->tested));
    else if (leg->op == LEG_BL)
        ccs__code_print(code, "bl ");
    else
        ccs__code_print(code, "b%s%s ", ccs__arm_condition_name(condition), width);

    if (label)
        ccs__code_print(code, "%s\n", label);
    else
        ccs__code_print(code, ".%+" PRId32 "\n", leg->offset + arm_pc_bias(subtarget));
}

static ccs_status measure(const ccs_arm_subtarget *subtarget,
                          const ccs_arm_destination *destination, size_t position,
                          int64_t *distance)
{
    if (destination->offset % arm_instruction_align(subtarget) != 0 ||
        (destination->label && !ccs__arm_is_label(destination->label)))
        return CCS_ERR_INVALID;
    if (destination->offset < INT64_MIN / 4 || destination->offset > INT64_MAX / 4 ||
        (uint64_t)position > INT64_MAX / 4)
        return CCS_ERR_OUT_OF_RANGE;
    *distance = destination->offset - (int64_t)position;
    return CCS_OK;
}

ccs_status ccs_arm_insert_branch(const ccs_arm_subtarget *subtarget, ccs_arm_branch *branch,
                                 ccs_code *code)
{
    if (ccs__arm_check_subtarget(subtarget) != CCS_OK || !branch || !code_is_valid(code) ||
        code->bytes_size % arm_instruction_align(subtarget) != 0)
        return CCS_ERR_INVALID;
    ccs_status status = ccs__arm_check_branch(subtarget, branch);
    struct branch_span span = {0};
    for (unsigned way = 0; way < branch_ways(branch) && status == CCS_OK; way++)
        status = measure(subtarget, branch_destination(branch, way), code->bytes_size,
                         &span.distance[way]);
    struct branch_form form = {0};
    if (status == CCS_OK)
        status = ccs__arm_choose_form(subtarget, branch, &span, &form);
    if (status != CCS_OK)
        return status;
    const ccs_arm_condition condition =
        form.opposite ? opposite_condition(branch->condition) : branch->condition;
    for (unsigned i = 0; i < form.count; i++) {
        emit_leg(code, subtarget, branch, &form.legs[i],
                 i == 0 && branch_has_condition(branch) ? (uint32_t)condition : ARM_ALWAYS);
        if (i == 1 && form.legs[0].way == WAY_OVER_NEXT)
            ccs__code_print(code, HOP_LABEL ":\n");
    }
    return ccs__code_finish(code);
}

ccs_status ccs_arm_reverse_branch(ccs_arm_branch *branch)
{
    if (!branch || !branch_has_condition(branch) ||
        ((unsigned)branch->condition > CCS_ARM_LE && !branch_tests_register(branch)))
        return CCS_ERR_INVALID;
    const ccs_arm_destination taken = branch->taken;
    branch->taken = branch->otherwise;
    branch->otherwise = taken;
    branch->condition = opposite_condition(branch->condition);
    branch->size = branch->instructions = 0;
    return CCS_OK;
}
