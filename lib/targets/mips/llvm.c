/* The IR types with which Clang passes values on MIPS. */
#include "targets/mips/family.h"
#include "llvm/lowering.h"

/* In `counts`: the size of the arguments so far. */
enum { BYTES_TAKEN };

/* A slot at a time, and the rest as one narrower integer. */
static void add_slots(struct llvm_lowering *lowering, uint64_t offset, uint64_t size)
{
    const uint32_t slot = slot_size(lowering->type);
    for (uint64_t done = 0; done < size && !lowering->builder->status; done += slot) {
        const uint64_t bytes = size - done < slot ? size - done : slot;
        ccs__llvm_add_bytes(lowering, ccs__llvm_integer(lowering->builder, 8 * bytes),
                            offset + done)
            ->attributes = CCS_LLVM_INREG;
    }
}

/* Clang counts the bytes of the arguments so far, to put a padding parameter before a misaligned
 * one. The back end pads for a scalar by itself, but for an integer on n32 and n64 it does not. */
static void add_padding(struct llvm_lowering *lowering, bool is_needed)
{
    const uint32_t slot = slot_size(lowering->type);
    const uint32_t align = lowering->written->bare->info.align > slot ? 2 * slot : slot;
    const uint64_t offset = align_up(lowering->counts[BYTES_TAKEN], align);
    if (is_needed && offset != lowering->counts[BYTES_TAKEN])
        ccs__llvm_add_padding(lowering, ccs__llvm_integer(lowering->builder, 8 * slot));
    lowering->counts[BYTES_TAKEN] = offset + align_up(lowering->written->info.size, align);
}

/* The IR has the doubles even where no float register will take them. */
static void add_chunks(struct llvm_lowering *lowering)
{
    const ccs_type_info *info = &lowering->type->info;
    const bool has_doubles = info->kind == CCS_STRUCT && !is_o32(lowering->target);
    uint64_t done = 0;
    for (uint64_t i = 0; has_doubles && i < info->count; i++) {
        const ccs_field *field = &info->fields[i];
        const uint64_t offset = field->bit_offset / 8;
        if (!ccs__mips_is_double_chunk(field))
            continue;
        add_slots(lowering, done, offset - done);
        ccs__llvm_add_bytes(lowering, ccs__llvm_memory_type(lowering->builder, field->type), offset)
            ->attributes = CCS_LLVM_INREG;
        done = offset + N_SLOT;
    }
    add_slots(lowering, done, info->size - done);
}

/* The IR marks as widened even an integer that fills its registers. */
static void add_scalar(struct llvm_lowering *lowering)
{
    ccs_llvm_value *value = add_promoted(lowering);
    if (is_integer(lowering->written->bare) && !lowering->is_result)
        value->attributes =
            value->is_signed || value->memory_type->size == 4 ? CCS_LLVM_SIGNEXT : CCS_LLVM_ZEROEXT;
}

static void lower_argument(struct llvm_lowering *lowering)
{
    const ccs_type *type = lowering->type;
    const bool is_n = !is_o32(lowering->target);
    const bool is_block = is_aggregate(type) || is_vector(lowering);
    add_padding(lowering,
                is_block ? type->info.size != 0 : is_n && !is_integer(lowering->written->bare));
    if (type->info.kind == CCS_BITINT && type->info.size > 2 * slot_size(type)) {
        ccs__llvm_add_address(lowering, CCS_LLVM_BYVAL, type->info.align);
    } else if (!is_block) {
        add_scalar(lowering);
    } else if (is_n && is_complex_float(type)) {
        const ccs_llvm_type *part = ccs__llvm_memory_type(lowering->builder, type->info.element);
        for (uint64_t i = 0; i < 2; i++)
            ccs__llvm_add_bytes(lowering, part, i * part->size)->attributes = CCS_LLVM_INREG;
    } else {
        add_chunks(lowering);
    }
}

static void lower_result(struct llvm_lowering *lowering)
{
    const ccs_type *type = lowering->type;
    if (lowering->placed->pass == CCS_PASS_IGNORE)
        return;
    if (type->info.kind == CCS_COMPLEX || (!is_aggregate(type) && !is_vector(lowering))) {
        add_scalar(lowering);
        return;
    }
    if (lowering->plan->rule == RULE_FLOAT_MEMBERS) {
        /* Clang lays the members out again, and so may move the second. */
        const bool is_packed = type->info.record_flags & CCS_RECORD_PACKED;
        uint64_t offset = 0;
        for (uint64_t i = 0; i < type->info.count; i++) {
            const ccs_type *member = type->info.fields[i].type->bare;
            offset = align_up(offset, is_packed ? 1 : member->info.align);
            ccs__llvm_add_bytes(lowering, ccs__llvm_memory_type(lowering->builder, member), offset)
                ->attributes = CCS_LLVM_INREG;
            offset += member->info.size;
        }
        ccs__llvm_wrap_results(lowering, is_packed);
    } else {
        add_slots(lowering, 0, type->info.size);
        ccs__llvm_wrap_results(lowering, false);
    }
}

static void lower(struct llvm_lowering *lowering)
{
    if (lowering->placed->pass == CCS_PASS_INDIRECT) {
        add_indirect(lowering);
        lowering->counts[BYTES_TAKEN] += slot_size(lowering->type);
    } else if (lowering->is_result) {
        lower_result(lowering);
    } else {
        lower_argument(lowering);
    }
}

const struct llvm_family ccs__mips_llvm = {lower, NULL};
