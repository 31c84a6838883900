/* How a C type is cut into parts: flattened for the hardware floating-point calling convention, or
 * whole for the integer one. */
#include "targets/riscv/family.h"

/* A narrow integer is widened by the sign of its type up to 32 bits, then sign-extended to XLEN. */
static void split_integer(const ccs_type *type, struct split *split)
{
    ccs__split_evenly(split, CCS_MT_INTEGER, xlen(type->target), RULE_INTEGER);
    ccs__extend_part(split, split->parts, xlen(type->target));
    if (split->parts->extend && type->info.size == 4)
        split->parts->extend = CCS_EXTEND_SIGN;
}

void ccs__riscv_split_members(const struct riscv_shape *shape, struct split *split, ccs_rule rule)
{
    split->rule = rule;
    for (const struct flat_member *member = shape->members; member != shape->members + shape->count;
         member++) {
        const ccs_machine_type type = is_float(member->type)          ? CCS_MT_FLOAT
                                      : is_power_of_two(member->size) ? CCS_MT_INTEGER
                                                                      : CCS_MT_BYTES;
        ccs__add_part(split, type, (uint32_t)member->offset, member->size)->flags = CCS_PART_MEMBER;
    }
}

/* One real, two reals, or one real and one integer; a complex number is a struct of two reals. */
static bool flatten(const ccs_type *type, struct split *split)
{
    const struct riscv_shape *shape = riscv_shape(type);
    if (is_unnamed(split) || !abi_flen(type->target))
        return false;
    if (shape->may_inherit && shape->holds_real) { /* QUIRK_SKIPS_BASES */
        split->status = CCS_ERR_UNSUPPORTED;
        return true;
    }
    unsigned reals = 0;
    for (unsigned i = 0; i < shape->count && shape->count != NOT_FLAT; i++)
        reals += is_float(shape->members[i].type);
    if (reals && !ccs__riscv_refuses_flattening(type))
        ccs__riscv_split_members(shape, split,
                                 reals == shape->count ? RULE_REALS : RULE_REAL_AND_INTEGER);
    ccs__riscv_correct_flattening(type, split);
    return split->count || split->status;
}

void ccs__riscv_split(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const ccs_rule class_rule = class_address_rule(type, split);
    ccs__riscv_align_as_written(type, split);
    if (class_rule)
        ccs__split_address(split, class_rule);
    else if (!type->info.size || ccs__riscv_is_ignored(type))
        split->rule = type->info.size ? RULE_ONLY_PADDING : RULE_EMPTY;
    else if (is_float(type) && type->info.size <= abi_flen(target))
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    else if (flatten(type, split))
        return;
    else if (is_passed_by_reference(target, type->info.size))
        ccs__split_address(split, RULE_BY_REFERENCE);
    else if (is_integer_or_pointer(type))
        split_integer(type, split);
    else if (is_float(type))
        ccs__split_evenly(split, CCS_MT_INTEGER, xlen(target), RULE_SOFT_FLOAT);
    else
        ccs__split_whole(split, CCS_MT_BYTES, RULE_AGGREGATE);
    ccs__riscv_note_quirks(type, split);
}
