/* The IR types with which Clang passes values on RISC-V. */
#include "targets/riscv/family.h"
#include "llvm/lowering.h"

enum { FLOAT_ARGUMENT_COUNT = 8 };

/* In `counts`: the float registers that the arguments so far have taken. */
enum { FLOATS_TAKEN };

static bool is_in_float_register(const ccs_value *placed, uint32_t index)
{
    return index < placed->piece_count && placed->pieces[index].reg.reg_class == CCS_REG_FLOAT;
}

/* Whether the members of a flattened value found their registers. Otherwise it went as bytes. */
static bool has_member_registers(const struct llvm_lowering *lowering)
{
    const ccs_value *placed = lowering->placed;
    if (placed->pass != CCS_PASS_DIRECT || !placed->pieces->reg.reg_class)
        return false;
    if (lowering->plan->group.marks & MARK_HIDES_REAL)
        return lowering->counts[FLOATS_TAKEN] < FLOAT_ARGUMENT_COUNT;
    return is_in_float_register(placed, 0) || is_in_float_register(placed, 1) ||
           (lowering->plan->rule == RULE_COMPLEX_INTEGER &&
            placed->pieces->machine_type == CCS_MT_INTEGER);
}

static void add_member(struct llvm_lowering *lowering, const struct flat_member *member,
                       uint64_t offset)
{
    struct builder *builder = lowering->builder;
    const uint32_t size = loaded_size(member);
    if (size < member->type->info.size) {
        ccs__llvm_add_bytes(lowering, ccs__llvm_integer(builder, 8 * (uint64_t)size), offset);
        return;
    }
    const ccs_llvm_type *type = ccs__llvm_value_type(builder, member->type);
    ccs_llvm_value *value =
        ccs__llvm_add_bytes(lowering, ccs__llvm_memory_type(builder, member->type), offset);
    value->type = type->count == value->type->count ? value->type : type;
    value->is_signed = member->type->info.is_signed;
    lowering->counts[FLOATS_TAKEN] += is_float(member->type) && !lowering->is_result;
}

static void add_members(struct llvm_lowering *lowering)
{
    const struct riscv_shape *shape = riscv_shape(lowering->type);
    const struct flat_member *first = shape->members, *second = first + 1;
    add_member(lowering, first, first->offset);
    if (shape->count == 1)
        return;
    add_member(lowering, second,
               lowering->plan->rule == RULE_REAL_IN_BIT_FIELD ? ccs__riscv_loaded_offset(shape)
                                                              : second->offset);
    if (lowering->is_result)
        ccs__llvm_wrap_results(lowering, second->offset % loaded_size(second) != 0);
}

/* The IR marks as widened every _BitInt, and from its own last bit. */
static void add_scalar(struct llvm_lowering *lowering)
{
    const ccs_type_info *info = &lowering->written->bare->info;
    ccs_llvm_value *value = ccs__llvm_add_itself(lowering);
    const bool is_widened_word = info->count == 32 && xlen(lowering->target) == 8;
    if (info->kind == CCS_BITINT)
        value->attributes =
            info->is_signed || is_widened_word ? CCS_LLVM_SIGNEXT : CCS_LLVM_ZEROEXT;
    lowering->counts[FLOATS_TAKEN] +=
        is_in_float_register(lowering->placed, 0) && !lowering->is_result;
}

/* One integer of two registers' width makes the back end align the pair. */
static void add_words(struct llvm_lowering *lowering)
{
    const ccs_type_info *info = &lowering->written->bare->info;
    const uint32_t word = xlen(lowering->target);
    if (info->size <= word)
        add_integer(lowering, word);
    else if (info->align > word)
        add_integer(lowering, 2 * (uint64_t)word);
    else
        add_integer_array(lowering, word);
}

static void lower(struct llvm_lowering *lowering)
{
    const ccs_type *type = lowering->type;
    const bool is_indirect = lowering->placed->pass == CCS_PASS_INDIRECT;
    if (lowering->plan->status)
        ccs__llvm_fail(lowering->builder, lowering->plan->status);
    else if (lowering->placed->pass == CCS_PASS_IGNORE && type->traits.is_empty)
        return;
    else if (lowering->is_result && lowering->declared != lowering->written &&
             !lowering->placed->pieces->extend && !is_indirect)
        ccs__llvm_add_bytes(lowering, ccs__llvm_value_type(lowering->builder, lowering->declared),
                            0);
    /* It is the back end that passes a long double by address. */
    else if (is_float(type) || (is_integer_or_pointer(type) && !is_indirect))
        add_scalar(lowering);
    else if (is_indirect)
        add_indirect(lowering);
    else if (has_member_registers(lowering))
        add_members(lowering);
    else
        add_words(lowering);
}

const struct llvm_family ccs__riscv_llvm = {lower, NULL};
