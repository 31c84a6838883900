#include "targets/mips/family.h"

/* Under Clang only va_arg heeds a typedef. */
void ccs__mips_align_as_written(const ccs_type *type, struct split *split)
{
    const bool heeds = has_quirk(type->target, QUIRK_HEEDS_TYPEDEF);
    const uint32_t pair = 2 * slot_size(type);
    if (heeds && is_record(split->type->bare))
        split->align = split->type->info.align;
    else if ((heeds || is_unnamed(split)) &&
             (split->type->info.align >= pair) != (split->align >= pair))
        split->warning = RULE_WARN_ALIGNED_TYPEDEF;
}

static uint32_t padding_marks(const ccs_type *type, const struct split *split)
{
    const ccs_target *target = type->target;
    if (split->type->bare->info.align < 2 * slot_size(type))
        return 0;
    if (!type->info.size || (is_integer(split->type->bare) && !is_o32(target)))
        return MARK_ALIGNS_OFFSET | MARK_NEVER_PADS;
    if (is_o32(target) && (is_integer(type) || is_float(type)))
        return MARK_ALIGNS_OFFSET;
    return MARK_ALIGNS_OFFSET | MARK_PADS_BY_OFFSET;
}

static void note_n_complex(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const bool is_small = type->info.size < QUAD;
    if (split->rule == RULE_COMPLEX_PARTS && type->info.size <= QUAD &&
        has_quirk(target, QUIRK_COMPLEX_BYTES_IN_LAST_SLOT))
        split->parts->target_flags = MARK_BYTES_IN_LAST_SLOT;
    if (!has_quirk(target, QUIRK_COMPLEX_APART))
        return;
    if (is_small && split->count == 2)
        split->parts->target_flags = MARK_DRIFTS;
    else if (is_small)
        split->warning = RULE_WARN_UNNAMED_COMPLEX;
    else if (split->count == 1 && type->info.size > QUAD && target->info.big_endian)
        split->warning = RULE_WARN_LOST_COMPLEX;
}

static void note_short_vector(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const bool has_low_end = has_quirk(target, QUIRK_FLOATS_AT_LOW_END);
    const bool is_low = has_low_end && is_float_vector(type);
    if (is_unnamed(split) && target->info.big_endian && (is_low || !has_low_end))
        split->warning = RULE_WARN_UNNAMED_VECTOR;
    else if (is_low)
        split->parts->machine_type = CCS_MT_VECTOR;
}

void ccs__mips_note_quirks(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (is_complex_float(type) && !is_o32(target))
        note_n_complex(type, split);
    if (type->info.kind == CCS_VECTOR && type->info.size < slot_size(type))
        note_short_vector(type, split);
    if (split->parts->extend && mips_config(target)->abi == MIPS_N32 &&
        has_quirk(target, QUIRK_WIDENS_TO_WORD_ON_STACK))
        split->parts->target_flags = MARK_WORD_ON_STACK;
    if (!type->info.size && has_quirk(target, QUIRK_COUNTS_EMPTY)) {
        split->rule = RULE_ALIGNED_EMPTY;
        split->parts->target_flags = MARK_ENDS_FLOATS;
    }
    if (has_quirk(target, QUIRK_PADS_BY_OFFSET))
        split->parts->target_flags |= padding_marks(type, split);
}

bool ccs__mips_moves_second_member(const ccs_type *type)
{
    if (type->info.count != 2 || !has_quirk(type->target, QUIRK_RELAYS_RESULT))
        return false;
    const ccs_field *fields = type->info.fields;
    const uint32_t align =
        type->info.record_flags & CCS_RECORD_PACKED ? 1 : fields[1].type->bare->info.align;
    return fields[1].bit_offset != 8 * align_up(fields[0].type->info.size, align);
}
