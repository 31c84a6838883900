/* Stage B of AAPCS32: how a C type is cut into parts. No C type meets B.1, and B.3.vfp is empty. */
#include "targets/arm/family.h"

/* B.4, and Result Return, by which A.4 makes the address of a buffer the first argument. */
void ccs__arm_split_composite(const ccs_type *type, struct split *split, ccs_rule rule)
{
    if (is_result(split) && type->info.size > WORD)
        ccs__split_address(split, RULE_MEMORY_RESULT);
    else
        ccs__split_whole(split, CCS_MT_BYTES, rule);
}

void ccs__arm_split_vector(const ccs_type *type, struct split *split)
{
    const uint64_t size = type->info.size;
    if (uses_vfp(split) && (size == DOUBLEWORD || size == QUADWORD))
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SHORT_VECTOR);
    else if (is_result(split) && size > QUADWORD)
        ccs__split_address(split, RULE_MEMORY_RESULT);
    else
        ccs__split_whole(split, CCS_MT_BYTES, uses_vfp(split) ? RULE_COMPOSITE : RULE_SOFT_FLOAT);
}

static void split_aggregate(const ccs_type *type, struct split *split)
{
    const struct homogeneous *members = homogeneous_of(type);
    split->align = natural_alignment(type); /* B.5 */
    if (ccs__arm_split_odd_empty(type, split))
        return;
    if (!type->info.size)
        split->rule = RULE_EMPTY;
    else if (!uses_vfp(split) || members->base == BASE_MIXED || members->base == BASE_NOTHING)
        ccs__arm_split_composite(type, split, RULE_COMPOSITE);
    else if (!ccs__arm_split_odd_homogeneous(type, split))
        ccs__split_members(split, members, RULE_HOMOGENEOUS);
}

void ccs__arm_split(const ccs_type *type, struct split *split)
{
    const ccs_rule class_rule = class_address_rule(type, split);
    if (class_rule) {
        ccs__split_address(split, class_rule);
    } else if (is_integer_or_pointer(type) && type->info.size <= DOUBLEWORD) {
        ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_INTEGER);
        ccs__extend_part(split, split->parts, WORD); /* B.2 */
    } else if (is_float(type) && uses_vfp(split)) {
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    } else if (is_float(type)) {
        ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_SOFT_FLOAT);
    } else if (type->info.kind != CCS_VECTOR) {
        split_aggregate(type, split);
    } else if (!ccs__arm_split_odd_vector(type, split)) {
        ccs__arm_split_vector(type, split);
    }
    ccs__arm_note_quirks(type, split);
}
