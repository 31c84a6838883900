#include "cc/group.h"

#include "cc/family.h"

static enum form form_of(const ccs_target *target, const struct group *group)
{
    const ccs_part *part = group->parts;
    if (group->count > 1 || (part->flags & CCS_PART_MEMBER) ||
        (group->marks & ~target->abi->scalar_marks))
        return FORM_ANY;
    if (group->class == CLASS_FLOAT && part->machine_type == CCS_MT_FLOAT)
        return FORM_FLOAT;
    const bool is_word = group->words == 1 && group->align <= target->info.register_size;
    return group->class == CLASS_GENERAL && part->machine_type == CCS_MT_INTEGER && is_word
               ? FORM_INTEGER
               : FORM_ANY;
}

void ccs__make_group(struct group *group, const ccs_target *target, unsigned convention,
                     bool is_result, const ccs_part *parts, size_t count, uint64_t value_size)
{
    const uint32_t word = target->info.register_size;
    uint64_t words = 0;
    uint32_t start = value_size ? 0 : parts->offset;
    uint32_t end = (uint32_t)(value_size < STACK_LIMIT ? value_size : STACK_LIMIT);
    for (const ccs_part *part = parts; part != parts + count; part++) {
        words += (part->size + word - 1) / word;
        start = lesser(start, part->offset);
        end = greater(end, part->offset + part->size);
    }
    *group = (struct group){.parts = parts,
                            .count = (uint32_t)count,
                            .words = (uint32_t)(words < STACK_LIMIT ? words : STACK_LIMIT),
                            .align = parts->align,
                            .marks = parts->target_flags,
                            .offset = start,
                            .size = end - start,
                            .form = FORM_ANY};
    group->class = (uint8_t)target->family->classify(target, convention, is_result, group);
    group->form = (uint8_t)form_of(target, group);
}

bool ccs__needs_banned_register(const ccs_target *target, const struct group *group)
{
    const unsigned general_types = 1U << CCS_MT_BYTES | 1U << CCS_MT_INTEGER;
    return (target->info.code_flags & CCS_CODE_GENERAL_REGISTERS_ONLY) &&
           (machine_types(group) & ~general_types);
}
