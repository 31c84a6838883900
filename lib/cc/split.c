#include "cc/split.h"

ccs_part *ccs__add_part(struct split *split, ccs_machine_type type, uint32_t offset, uint32_t size)
{
    ccs_part *part = &split->parts[split->count++];
    *part = (ccs_part){
        .offset = offset, .size = size, .machine_type = (uint8_t)type, .align = split->align};
    return part;
}

ccs_part *ccs__split_whole(struct split *split, ccs_machine_type type, ccs_rule rule)
{
    split->rule = rule;
    return ccs__add_part(split, type, 0, (uint32_t)split->type->info.size);
}

void ccs__split_evenly(struct split *split, ccs_machine_type type, uint32_t size, ccs_rule rule)
{
    const uint32_t total = (uint32_t)split->type->info.size;
    split->rule = rule;
    for (uint32_t offset = 0; offset < total; offset += size)
        ccs__add_part(split, type, offset, total < size ? total : size);
}

void ccs__split_apart(struct split *split, ccs_machine_type type, uint32_t size, uint64_t total,
                      ccs_rule rule)
{
    split->rule = rule;
    split->copies = (uint32_t)(total / size);
    ccs__add_part(split, type, 0, size);
}

ccs_part *ccs__split_address(struct split *split, ccs_rule rule)
{
    const ccs_type *pointer = split->type->target->scalars[CCS_POINTER];
    ccs_part *part = &split->parts[split->count++];
    *part = *pointer->plans[plan_index(split->convention, USE_NAMED)]->group.parts;
    part->flags = CCS_PART_ADDRESS;
    split->rule = rule;
    return part;
}

void ccs__extend_part(const struct split *split, ccs_part *part, uint32_t size)
{
    const ccs_type *type = split->type->bare;
    if (part->size >= size || is_distinct_atomic(type))
        return;
    part->extend = type->info.is_signed ? CCS_EXTEND_SIGN : CCS_EXTEND_ZERO;
    part->extend_to = (uint8_t)size;
}
