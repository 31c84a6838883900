/* The IR values of one C value. */
#include "llvm/lowering.h"

static ccs_llvm_value *add(struct llvm_lowering *lowering, const ccs_llvm_type *type,
                           ccs_llvm_role role)
{
    ccs_llvm_value *value = ccs__llvm_allocate(lowering->builder, 1, sizeof *value);
    if (!value)
        value = &lowering->spare;
    *value = (ccs_llvm_value){
        .type = type, .memory_type = type, .role = role, .temporary = lowering->index, .align = 1};
    const bool is_returned = lowering->is_result && role == CCS_LLVM_BYTES;
    ccs__llvm_append(lowering->builder, is_returned ? &lowering->results : &lowering->params,
                     value);
    return value;
}

static void make_room(struct llvm_lowering *lowering, uint64_t size, uint32_t align)
{
    ccs_llvm_temporary *temporary = lowering->temporary;
    temporary->align = greater(temporary->align, align);
    size = size > lowering->declared->info.size ? size : lowering->declared->info.size;
    temporary->size = size > temporary->size ? size : temporary->size;
}

ccs_llvm_value *ccs__llvm_add_bytes(struct llvm_lowering *lowering, const ccs_llvm_type *type,
                                    uint64_t offset)
{
    ccs_llvm_value *value = add(lowering, type, CCS_LLVM_BYTES);
    const uint64_t size = lowering->declared->info.size;
    const uint64_t rest = size > offset ? size - offset : 0;
    value->offset = offset;
    value->size = type->size < rest ? type->size : rest;
    value->align = lowering->temporary->align;
    while (offset % value->align)
        value->align /= 2;
    make_room(lowering, offset + type->size, 1);
    return value;
}

ccs_llvm_value *ccs__llvm_add_itself(struct llvm_lowering *lowering)
{
    struct builder *builder = lowering->builder;
    ccs_llvm_value *value =
        ccs__llvm_add_bytes(lowering, ccs__llvm_memory_type(builder, lowering->written), 0);
    if (is_integer(lowering->written->bare)) {
        const ccs_llvm_type *type = ccs__llvm_value_type(builder, lowering->written);
        value->type = type->count == value->type->count ? value->type : type;
        value->is_signed = lowering->type->info.is_signed;
    }
    const unsigned extend = lowering->plan->part_count ? lowering->plan->group.parts->extend : 0;
    if (extend == CCS_EXTEND_SIGN || extend == CCS_EXTEND_ZERO)
        value->attributes = extend == CCS_EXTEND_SIGN ? CCS_LLVM_SIGNEXT : CCS_LLVM_ZEROEXT;
    return value;
}

ccs_llvm_value *ccs__llvm_add_address(struct llvm_lowering *lowering, uint32_t attributes,
                                      uint32_t align)
{
    struct builder *builder = lowering->builder;
    const ccs_type *pointer = lowering->target->scalars[CCS_POINTER];
    ccs_llvm_value *value =
        add(lowering, ccs__llvm_memory_type(builder, pointer), CCS_LLVM_ADDRESS);
    value->size = lowering->declared->info.size;
    value->align = align;
    value->attributes = attributes;
    if (attributes)
        value->pointee = ccs__llvm_array(builder, ccs__llvm_integer(builder, 8), value->size);
    make_room(lowering, 1, greater(align, lowering->type->info.align));
    return value;
}

ccs_llvm_value *ccs__llvm_add_padding(struct llvm_lowering *lowering, const ccs_llvm_type *type)
{
    return add(lowering, type, CCS_LLVM_PADDING);
}

void ccs__llvm_wrap_results(struct llvm_lowering *lowering, bool is_packed)
{
    struct pointer_list members = {0};
    for (size_t i = 0; i < lowering->results.count; i++) {
        const ccs_llvm_value *value = lowering->results.items[i];
        ccs__llvm_append(lowering->builder, &members, value->type);
    }
    lowering->result_type = ccs__llvm_struct(lowering->builder, &members, is_packed);
    if (members.count == 1) {
        ccs_llvm_value *only = (ccs_llvm_value *)lowering->results.items[0];
        only->type = only->memory_type = lowering->result_type;
        make_room(lowering, only->offset + only->type->size, 1);
    }
}
