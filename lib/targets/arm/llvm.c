/* The IR types with which Clang passes ARM's classes. */
#include "targets/arm/family.h"
#include "llvm/homogeneous.h"

/* Clang copies a larger composite with byval, which the back end places in the same way. */
enum { COERCED_SIZE_LIMIT = 64 };

static void lower_vector(struct llvm_lowering *lowering)
{
    const uint64_t size = lowering->type->info.size;
    if (!ccs__arm_vector_becomes_ints(lowering->type, lowering->is_result))
        ccs__llvm_add_itself(lowering);
    else if (size <= WORD)
        add_integer(lowering, WORD);
    else
        ccs__llvm_add_bytes(lowering, vector_of_ints(lowering, size), 0);
}

static void lower_homogeneous(struct llvm_lowering *lowering)
{
    const ccs_type *type = lowering->type;
    const struct homogeneous *members = homogeneous_of(type);
    if (members->has_half_lanes) {
        const ccs_llvm_type *member = vector_of_ints(lowering, members->member_size);
        ccs__llvm_add_bytes(lowering, ccs__llvm_array(lowering->builder, member, members->count),
                            0);
        return;
    }
    ccs_llvm_value *value = ccs__llvm_add_itself(lowering);
    const uint32_t align = type->info.natural_align;
    if (!lowering->is_result && align >= DOUBLEWORD && align > first_member(type)->info.align)
        value->stack_align = DOUBLEWORD;
}

static void lower_composite(struct llvm_lowering *lowering)
{
    const uint64_t size = lowering->plan->group.parts->size;
    const uint32_t align = lowering->plan->group.align > WORD ? DOUBLEWORD : WORD;
    if (lowering->is_result)
        add_integer(lowering, size > 2 || lowering->target->info.big_endian ? WORD : size);
    else if (lowering->type->traits.is_empty) /* a C++ class */
        add_integer(lowering, 1);
    else if (size > COERCED_SIZE_LIMIT)
        ccs__llvm_add_address(lowering, CCS_LLVM_BYVAL, align);
    else
        add_integer_array(lowering, align);
}

static void lower(struct llvm_lowering *lowering)
{
    const ccs_rule rule = lowering->plan->rule;
    const bool is_indirect = lowering->placed->pass == CCS_PASS_INDIRECT;
    if (lowering->placed->pass == CCS_PASS_IGNORE)
        return;
    if (lowering->plan->status && is_aggregate(lowering->type))
        ccs__llvm_fail(lowering->builder, lowering->plan->status);
    else if (is_vector(lowering) && (!is_indirect || lowering->type->info.size <= QUADWORD))
        lower_vector(lowering); /* the back end may yet return it in memory */
    else if (is_indirect)
        add_indirect(lowering);
    else if (rule == RULE_HOMOGENEOUS || rule == RULE_BY_MEMBER)
        lower_homogeneous(lowering);
    else if (is_aggregate(lowering->type))
        lower_composite(lowering);
    else if (lowering->type->info.kind == CCS_BITINT && lowering->type->info.size > DOUBLEWORD)
        ccs__llvm_add_address(lowering, CCS_LLVM_BYVAL, lowering->type->info.align);
    else
        add_promoted(lowering);
}

static const char *convention(const ccs_target *target, ccs_convention chosen, uint32_t *number)
{
    (void)target;
    *number = chosen == CCS_CONV_AAPCS ? 67 : 68;
    return chosen == CCS_CONV_AAPCS ? "arm_aapcscc" : "arm_aapcs_vfpcc";
}

const struct llvm_family ccs__arm_llvm = {lower, convention};
