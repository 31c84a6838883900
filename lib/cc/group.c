#include "cc/group.h"

#include "cc/family.h"

static enum form form_of(const ccs_target *target, const struct group *group)
{
    if (group->count > 1 || (group->parts->flags & CCS_PART_MEMBER) ||
        (group->marks & ~target->abi->scalar_marks))
        return FORM_ANY;
    if (group->class == CLASS_FLOAT && group->types == 1 << CCS_MT_FLOAT)
        return FORM_FLOAT;
    const bool is_word = group->words == 1 && group->align <= target->info.register_size;
    return group->class == CLASS_GENERAL && group->types == 1 << CCS_MT_INTEGER && is_word
               ? FORM_INTEGER
               : FORM_ANY;
}

static uint32_t words_of(const ccs_part *part, uint32_t word)
{
    return (part->size + word - 1) >> lowest_bit(word);
}

static bool is_word(const ccs_part *part, uint32_t word)
{
    return part->machine_type == CCS_MT_BYTES ? part->size == word : part->size <= word;
}

static CCS_NOINLINE void add_later_parts(struct group *group, uint32_t word)
{
    const ccs_part *first = group->parts;
    uint32_t end = first->offset + first->size;
    for (const ccs_part *part = first + 1; part != first + group->count; part++) {
        end = greater(end, part->offset + part->size);
        group->words = lesser(group->words + words_of(part, word), STACK_LIMIT);
        group->offset = lesser(group->offset, part->offset);
        group->types |= (uint8_t)(1U << part->machine_type);
        group->has_one_size &= part->size == first->size;
        group->is_in_words &= is_word(part, word);
    }
    group->size = end - group->offset;
}

void ccs__make_group(struct group *group, const ccs_target *target, unsigned convention,
                     bool is_result, const ccs_part *parts, size_t count, uint64_t value_size)
{
    const uint32_t word = target->info.register_size;
    group->parts = parts;
    group->count = (uint32_t)count;
    group->words = words_of(parts, word);
    group->align = parts->align;
    group->marks = parts->target_flags;
    group->offset = parts->offset;
    group->size = parts->size;
    group->form = FORM_ANY;
    group->types = (uint8_t)(1U << parts->machine_type);
    group->has_one_size = true;
    group->is_in_words = is_word(parts, word);
    if (count > 1)
        add_later_parts(group, word);
    if (value_size) {
        const uint64_t whole = value_size < STACK_LIMIT ? value_size : STACK_LIMIT;
        group->size = greater(group->offset + group->size, (uint32_t)whole);
        group->offset = 0;
    }
    group->class = (uint8_t)target->family->classify(target, convention, is_result, group);
    group->form = (uint8_t)form_of(target, group);
}
