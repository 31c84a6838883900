/* How a C type is cut into parts on o32, n32 and n64. */
#include "targets/mips/family.h"

enum { N_REGISTER_SLOTS = 8 };

static bool fpu_holds(const ccs_type *real)
{
    return lesser((uint32_t)real->info.size, N_SLOT) <= real->target->info.float_size;
}

static void split_integer(const ccs_type *type, struct split *split)
{
    ccs_part *part = split->parts;
    ccs__split_evenly(split, CCS_MT_INTEGER, slot_size(type), RULE_INTEGER);
    const bool is_short_bitint = type->info.kind == CCS_BITINT && !type->info.is_signed &&
                                 part->size == 4 && type->info.count < 32;
    if ((type->info.kind == CCS_POINTER || is_short_bitint) &&
        has_quirk(type->target, QUIRK_WIDENS_LESS))
        return;
    ccs__extend_part(split, part, slot_size(type));
    /* A 64-bit register holds every 32-bit value sign-extended. */
    if (part->extend && part->size == 4)
        part->extend = CCS_EXTEND_SIGN;
}

/* A 128-bit float becomes two integers even with an FPU: pre-analysis remembers what it was. */
static void split_float(const ccs_type *type, struct split *split)
{
    if (type->info.size == QUAD)
        ccs__split_evenly(split, CCS_MT_INTEGER, N_SLOT, RULE_QUAD);
    else if (fpu_holds(type))
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    else
        ccs__split_evenly(split, CCS_MT_INTEGER, slot_size(type), RULE_SOFT_FLOAT);
}

static const ccs_type *float_member(const ccs_field *field)
{
    const ccs_type *member = field->type;
    member = is_distinct_atomic(member) ? member->bare : unqualified(member);
    return is_float(member) ? member : NULL;
}

bool ccs__mips_is_double_chunk(const ccs_field *field)
{
    const ccs_type *member = float_member(field);
    return member && member->info.size == N_SLOT && field->bit_offset / 8 % N_SLOT == 0;
}

static void split_double_chunks(const ccs_type *type, struct split *split)
{
    uint32_t done = 0;
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        const uint64_t offset = field->bit_offset / 8;
        if (!ccs__mips_is_double_chunk(field) || offset < done ||
            offset >= N_REGISTER_SLOTS * N_SLOT)
            continue;
        if (i && field[-1].bit_offset == field->bit_offset &&
            has_quirk(type->target, QUIRK_EMPTY_HIDES_DOUBLE))
            continue;
        if (offset > done)
            ccs__add_part(split, CCS_MT_BYTES, done, (uint32_t)offset - done);
        ccs__add_part(split, CCS_MT_FLOAT, (uint32_t)offset, N_SLOT);
        done = (uint32_t)offset + N_SLOT;
    }
    split->rule = done ? RULE_DOUBLE_CHUNKS : RULE_BLOCK;
    if (done < type->info.size)
        ccs__add_part(split, CCS_MT_BYTES, done, (uint32_t)type->info.size - done);
}

static void split_n_complex(const ccs_type *type, struct split *split)
{
    const ccs_type *element = type->info.element;
    const uint32_t size = lesser((uint32_t)element->info.size, N_SLOT);
    const bool may_go_apart = is_float(element) && !is_unnamed(split);
    if (may_go_apart && fpu_holds(element))
        ccs__split_evenly(split, CCS_MT_FLOAT, size, RULE_COMPLEX_PARTS);
    else if (may_go_apart && size < N_SLOT && has_quirk(type->target, QUIRK_COMPLEX_APART))
        ccs__split_evenly(split, CCS_MT_BYTES, size, RULE_COMPLEX_APART);
    else
        ccs__split_whole(split, CCS_MT_BYTES, RULE_BLOCK);
}

static void split_argument(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    ccs__mips_align_as_written(type, split);
    /* On o32 it is CCS_WAS_FLOAT_VECTOR that starts a vector at an even word. */
    if (type->info.kind == CCS_VECTOR && is_o32(target))
        split->align = lesser(split->align, O32_SLOT);
    if (is_integer_or_pointer(type) && type->info.size <= 2 * slot_size(type))
        split_integer(type, split);
    else if (is_float(type))
        split_float(type, split);
    else if (!type->info.size)
        ccs__split_whole(split, CCS_MT_BYTES, RULE_EMPTY);
    else if (type->info.kind == CCS_COMPLEX && !is_o32(target))
        split_n_complex(type, split);
    else if (type->info.kind == CCS_STRUCT && !is_o32(target) && target->info.hard_float)
        split_double_chunks(type, split);
    else
        ccs__split_whole(split, CCS_MT_BYTES, RULE_BLOCK);
    /* As an argument a struct has become words before pre-analysis sees it. */
    if (split->origin == CCS_ORIGIN_F128_STRUCT)
        split->origin = CCS_ORIGIN_OTHER;
    ccs__mips_note_quirks(type, split);
}

static void split_complex_result(const ccs_type *type, struct split *split)
{
    const ccs_type *element = type->info.element;
    const uint32_t size = (uint32_t)element->info.size;
    const uint32_t slot = slot_size(type);
    if (is_float(element) && fpu_holds(element))
        ccs__split_evenly(split, CCS_MT_FLOAT, size, RULE_COMPLEX_PARTS);
    else if (size < slot && has_quirk(type->target, QUIRK_COMPLEX_APART))
        ccs__split_evenly(split, CCS_MT_INTEGER, size, RULE_COMPLEX_APART);
    else
        ccs__split_evenly(split, CCS_MT_INTEGER, slot, RULE_BLOCK);
}

static bool has_only_float_members(const ccs_type *type)
{
    if (type->info.kind != CCS_STRUCT || type->info.count > 2)
        return false;
    for (uint64_t i = 0; i < type->info.count; i++)
        if (!float_member(&type->info.fields[i]))
            return false;
    return true;
}

static void split_float_members(const ccs_type *type, struct split *split)
{
    if (type->info.fields[0].type->info.size == QUAD) {
        ccs__split_evenly(split, CCS_MT_INTEGER, N_SLOT, RULE_FLOAT_MEMBERS);
        return;
    }
    const bool is_moved = ccs__mips_moves_second_member(type);
    const bool is_low = is_moved || has_quirk(type->target, QUIRK_FLOATS_AT_LOW_END);
    const ccs_machine_type soft = is_low ? CCS_MT_INTEGER : CCS_MT_BYTES;
    const bool is_hard = type->target->info.hard_float;
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        ccs__add_part(split, is_hard ? CCS_MT_FLOAT : soft, (uint32_t)(field->bit_offset / 8),
                      (uint32_t)field->type->info.size);
    }
    split->rule = RULE_FLOAT_MEMBERS;
    split->warning = is_moved ? RULE_WARN_MOVED_MEMBER : RULE_NONE;
    if (!is_hard && soft == CCS_MT_INTEGER && split->count == 2)
        split->parts->target_flags = MARK_EVERY_OTHER;
}

static void split_result(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const uint32_t slot = slot_size(type);
    const uint64_t size = type->info.size;
    const bool is_small = size <= QUAD;
    if (is_integer_or_pointer(type) && size <= 2 * slot) {
        split_integer(type, split);
    } else if (is_float(type)) {
        split_float(type, split);
    } else if (is_small && type->info.kind == CCS_COMPLEX) {
        split_complex_result(type, split);
    } else if (is_small && type->info.kind == CCS_VECTOR) {
        const bool is_low =
            size < slot && (is_o32(target) || has_quirk(target, QUIRK_FLOATS_AT_LOW_END));
        ccs__split_whole(split, is_low ? CCS_MT_VECTOR : CCS_MT_BYTES, RULE_BLOCK);
    } else if (!is_small || is_o32(target)) {
        ccs__split_address(split, RULE_MEMORY_RESULT);
    } else if (!size) {
        split->rule = RULE_EMPTY_RESULT;
    } else if (type->info.count && has_only_float_members(type)) {
        split_float_members(type, split);
    } else {
        ccs__split_whole(split, CCS_MT_BYTES, RULE_BLOCK);
        if (split->origin == CCS_ORIGIN_F128_STRUCT)
            split->origin = CCS_ORIGIN_OTHER;
    }
}

void ccs__mips_split(const ccs_type *type, struct split *split)
{
    const ccs_rule class_rule = class_address_rule(type, split);
    if (class_rule)
        ccs__split_address(split, class_rule);
    else if (is_hidden_vector(split->type))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (is_result(split))
        split_result(type, split);
    else
        split_argument(type, split);
}
