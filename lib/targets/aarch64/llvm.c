/* The IR types with which Clang passes AArch64's classes. */
#include "targets/aarch64/family.h"
#include "llvm/homogeneous.h"

static void lower_vector(struct llvm_lowering *lowering)
{
    const ccs_type_info *info = &lowering->type->info;
    const bool is_legal = is_power_of_two(info->count) &&
                          (info->size == WORD || (info->size == PAIR && info->count > 1));
    if (is_legal || lowering->is_result)
        ccs__llvm_add_itself(lowering);
    else if (info->size >= WORD)
        ccs__llvm_add_bytes(lowering, vector_of_ints(lowering, info->size), 0);
    else
        add_integer(lowering, lowering->plan->group.marks & MARK_IN_WORD || info->size > 2 ? 4 : 2);
}

static void lower_homogeneous(struct llvm_lowering *lowering)
{
    const struct group *group = &lowering->plan->group;
    if (lowering->is_result) {
        ccs__llvm_add_itself(lowering);
        return;
    }
    struct builder *builder = lowering->builder;
    const ccs_llvm_type *member = ccs__llvm_memory_type(builder, first_member(lowering->type));
    if (member->kind == CCS_LLVM_VECTOR) /* three lanes become four */
        member = ccs__llvm_vector(builder, *member->members,
                                  laid(member)->stride / (*member->members)->size);
    ccs_llvm_value *value =
        ccs__llvm_add_bytes(lowering, ccs__llvm_array(builder, member, group->count), 0);
    if (!is_apple(lowering->target) && !is_windows(lowering->target))
        value->stack_align = group->align >= PAIR ? PAIR : WORD;
}

/* NOLINTNEXTLINE(misc-no-recursion): ccs__llvm_step bounds the depth */
static bool holds_only_pointers(struct builder *builder, const ccs_type *type, unsigned depth)
{
    type = type->bare;
    if (!ccs__llvm_step(builder, depth))
        return false;
    if (!is_record(type))
        return type->info.kind == CCS_ARRAY
                   ? holds_only_pointers(builder, type->info.element, depth + 1)
                   : type->info.kind == CCS_POINTER;
    for (uint64_t i = 0; i < type->info.count; i++)
        if (!holds_only_pointers(builder, type->info.fields[i].type, depth + 1))
            return false;
    return !type->traits.is_empty;
}

static void lower_composite(struct llvm_lowering *lowering)
{
    struct builder *builder = lowering->builder;
    const uint64_t size = lowering->written->info.size;
    const uint32_t align =
        lowering->is_result ? lowering->type->info.align : lowering->plan->group.align;
    if (lowering->is_result && size <= WORD && !lowering->target->info.big_endian) {
        add_integer(lowering, size);
    } else if (align >= PAIR && (size > WORD || !lowering->is_result)) {
        add_integer(lowering, PAIR);
    } else {
        const ccs_llvm_type *word =
            !lowering->is_result && holds_only_pointers(builder, lowering->type, 0)
                ? ccs__llvm_memory_type(builder, lowering->target->scalars[CCS_POINTER])
                : ccs__llvm_integer(builder, 8 * WORD);
        ccs__llvm_add_bytes(lowering, size > WORD ? ccs__llvm_array(builder, word, 2) : word, 0);
    }
}

static void lower(struct llvm_lowering *lowering)
{
    if (lowering->placed->pass == CCS_PASS_IGNORE)
        return;
    if (lowering->plan->status && is_aggregate(lowering->type))
        ccs__llvm_fail(lowering->builder, lowering->plan->status);
    else if (lowering->placed->pass == CCS_PASS_INDIRECT)
        add_indirect(lowering)->attributes |=
            lowering->plan->group.marks & MARK_ADDRESS_FIRST ? CCS_LLVM_INREG : 0;
    else if (is_vector(lowering))
        lower_vector(lowering);
    else if (!is_aggregate(lowering->type))
        (is_apple(lowering->target) ? add_promoted : ccs__llvm_add_itself)(lowering);
    else if (lowering->plan->group.parts->flags & CCS_PART_MEMBER)
        lower_homogeneous(lowering);
    else
        lower_composite(lowering);
}

static const char *convention(const ccs_target *target, ccs_convention chosen, uint32_t *number)
{
    (void)target;
    *number = chosen == CCS_CONV_AARCH64_VECTOR ? 97 : 98;
    return chosen == CCS_CONV_AARCH64_VECTOR ? "aarch64_vector_pcs" : "aarch64_sve_vector_pcs";
}

const struct llvm_family ccs__aarch64_llvm = {lower, convention};
