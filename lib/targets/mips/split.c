/* How a C type is cut into parts on o32, n32 and n64. */
#include "targets/mips/family.h"

enum { CHUNK = 8, QUAD = 16, N_REGISTER_SLOTS = 8 };

static uint32_t slot_size(const ccs_type *type)
{
    return type->target->info.register_size;
}

static bool fpu_holds(const ccs_type *real)
{
    return lesser((uint32_t)real->info.size, CHUNK) <= real->target->info.float_size;
}

static void widen(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    ccs_part *part = split->parts;
    /* Clang 22 leaves an n32 pointer as it is, and extends a _BitInt from its own top bit. */
    const bool is_left =
        follows_clang(target) && (type->info.kind == CCS_POINTER ||
                                  (type->info.kind == CCS_BITINT && !type->info.is_signed &&
                                   part->size == 4 && type->info.count < 32));
    if (!is_left)
        ccs__extend_part(split, part, slot_size(type));
    if (!part->extend)
        return;
    /* A 64-bit register holds every 32-bit value sign-extended. */
    if (part->size == 4)
        part->extend = CCS_EXTEND_SIGN;
    if (follows_gcc(target) && mips_config(target)->abi == MIPS_N32 && !is_result(role))
        part->target_flags = QUIRK_WORD_ON_STACK;
}

static void split_address(const ccs_type *type, struct split *split, ccs_rule rule)
{
    const ccs_part *pointer = type->target->scalars[CCS_POINTER]->plans[ROLE_NAMED]->parts;
    ccs_part *part = ccs__split_address(split, rule);
    part->extend = pointer->extend;
    part->extend_to = pointer->extend_to;
    part->target_flags = pointer->target_flags;
}

/* A 128-bit float becomes two integers even with an FPU: pre-analysis remembers what it was. */
static void split_float(const ccs_type *type, struct split *split)
{
    if (type->info.size == QUAD)
        ccs__split_evenly(split, CCS_MT_INTEGER, CHUNK, RULE_QUAD);
    else if (fpu_holds(type))
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    else
        ccs__split_evenly(split, CCS_MT_INTEGER, slot_size(type), RULE_SOFT_FLOAT);
}

static const ccs_type *float_member(const ccs_field *field)
{
    const ccs_type *member = field->type;
    member = follows_gcc(member->target) ? unqualified(member) : member->bare;
    return is_float(member) ? member : NULL;
}

static void split_double_chunks(const ccs_type *type, struct split *split)
{
    uint32_t done = 0;
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        const ccs_type *member = float_member(field);
        const uint64_t offset = field->bit_offset / 8;
        if (!member || member->info.size != CHUNK || offset % CHUNK || offset < done ||
            offset >= N_REGISTER_SLOTS * CHUNK)
            continue;
        if (offset > done)
            ccs__add_part(split, CCS_MT_BYTES, done, (uint32_t)offset - done);
        ccs__add_part(split, CCS_MT_FLOAT, (uint32_t)offset, CHUNK);
        done = (uint32_t)offset + CHUNK;
    }
    split->rule = done ? RULE_DOUBLE_CHUNKS : RULE_BLOCK;
    if (done < type->info.size)
        ccs__add_part(split, CCS_MT_BYTES, done, (uint32_t)type->info.size - done);
}

static void split_n_complex(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    const ccs_type *element = type->info.element;
    const uint32_t size = lesser((uint32_t)element->info.size, CHUNK);
    const bool is_clang = follows_clang(target);
    if (!is_float(element)) {
        ccs__split_whole(split, CCS_MT_BYTES, RULE_BLOCK);
        return;
    }
    if (fpu_holds(element) && role != ROLE_UNNAMED) {
        ccs__split_evenly(split, CCS_MT_FLOAT, size, RULE_COMPLEX_PARTS);
        if (!is_clang && type->info.size <= QUAD)
            split->parts->target_flags = QUIRK_BYTES_IN_LAST_SLOT;
    } else if (is_clang && size < CHUNK && role != ROLE_UNNAMED) {
        ccs__split_evenly(split, CCS_MT_BYTES, size, RULE_COMPLEX_APART);
    } else {
        /* GCC 12 puts any floating type at the low end of its register. */
        ccs__split_whole(split, CCS_MT_BYTES, RULE_BLOCK);
        if (is_clang && size < CHUNK)
            split->warning = RULE_WARN_UNNAMED_COMPLEX;
        if (is_clang && type->info.size > QUAD && target->info.big_endian)
            split->warning = RULE_WARN_LOST_COMPLEX;
    }
    if (is_clang && size < CHUNK && split->count == 2)
        split->parts->target_flags = QUIRK_DRIFTS;
}

static void split_vector_argument(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    /* GCC 12 puts a short vector of floats at the low end of its register. */
    const bool is_low = follows_gcc(target) && is_float_vector(type);
    const bool is_short = type->info.size < slot_size(type);
    const bool is_contradicted = role == ROLE_UNNAMED && is_short && target->info.big_endian &&
                                 (is_low || follows_clang(target));
    /* On o32 it is CCS_WAS_FLOAT_VECTOR that starts a vector at an even word. */
    if (is_o32(target))
        split->align = lesser(split->align, 4);
    ccs__split_whole(split, is_low && is_short && !is_contradicted ? CCS_MT_VECTOR : CCS_MT_BYTES,
                     RULE_BLOCK);
    if (is_contradicted)
        split->warning = RULE_WARN_UNNAMED_VECTOR;
}

static uint32_t clang_padding_quirks(const ccs_type *type, const struct split *split)
{
    const ccs_target *target = type->target;
    if (split->type->bare->info.align < 2 * slot_size(type) || type->shape.is_nontrivial)
        return 0;
    const bool is_plain_integer = is_integer(split->type->bare);
    if (!type->info.size || (is_plain_integer && !is_o32(target)))
        return QUIRK_ALIGNS_OFFSET | QUIRK_NEVER_PADS;
    if (is_o32(target) && (is_integer(type) || is_float(type)))
        return QUIRK_ALIGNS_OFFSET;
    return QUIRK_ALIGNS_OFFSET | QUIRK_PADS_BY_OFFSET;
}

/* GCC 12's callees go by the alignment of the type as it is written, and so do its callers if that
 * is a plain record's. In Clang 22 only va_arg does. */
static void align_as_written(const ccs_type *type, enum role role, struct split *split)
{
    const bool is_gcc = follows_gcc(type->target);
    const uint32_t pair = 2 * slot_size(type);
    if (is_gcc && is_record(split->type->bare))
        split->align = split->type->info.align;
    else if ((is_gcc || role == ROLE_UNNAMED) &&
             (split->type->info.align >= pair) != (split->align >= pair))
        split->warning = RULE_WARN_ALIGNED_TYPEDEF;
}

static void split_argument(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    const bool is_gcc = follows_gcc(target);
    align_as_written(type, role, split);
    if (is_integer_or_pointer(type) && type->info.size <= 2 * slot_size(type)) {
        ccs__split_evenly(split, CCS_MT_INTEGER, slot_size(type), RULE_INTEGER);
        widen(type, role, split);
    } else if (is_float(type)) {
        split_float(type, split);
    } else if (type->info.kind == CCS_VECTOR) {
        split_vector_argument(type, role, split);
    } else if (!type->info.size) {
        ccs__split_whole(split, CCS_MT_BYTES, is_gcc ? RULE_ALIGNED_EMPTY : RULE_EMPTY)
            ->target_flags = is_gcc ? QUIRK_ENDS_FLOATS : 0;
    } else if (type->info.kind == CCS_COMPLEX && !is_o32(target)) {
        split_n_complex(type, role, split);
    } else if (type->info.kind == CCS_STRUCT && !is_o32(target) && target->info.hard_float) {
        split_double_chunks(type, split);
    } else {
        ccs__split_whole(split, CCS_MT_BYTES, RULE_BLOCK);
    }
    /* As an argument a struct has become words before pre-analysis sees it. */
    if (split->origin == CCS_ORIGIN_F128_STRUCT)
        split->origin = CCS_ORIGIN_OTHER;
    if (!is_gcc)
        split->parts->target_flags |= clang_padding_quirks(type, split);
}

static void split_complex_result(const ccs_type *type, struct split *split)
{
    const ccs_type *element = type->info.element;
    const uint32_t size = (uint32_t)element->info.size;
    const uint32_t slot = slot_size(type);
    if (is_float(element) && fpu_holds(element))
        ccs__split_evenly(split, CCS_MT_FLOAT, size, RULE_COMPLEX_PARTS);
    else if (follows_clang(type->target) && size < slot)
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

/* Clang 22 lays the members out again, forgetting their own attributes. */
static bool clang_moves_second_member(const ccs_type *type)
{
    const ccs_field *fields = type->info.fields;
    const uint32_t align =
        type->info.record_flags & CCS_RECORD_PACKED ? 1 : fields[1].type->bare->info.align;
    return fields[1].bit_offset != 8 * align_up(fields[0].type->info.size, align);
}

static void split_float_members(const ccs_type *type, struct split *split)
{
    const bool is_gcc = follows_gcc(type->target);
    if (type->info.fields[0].type->info.size == QUAD) {
        ccs__split_evenly(split, CCS_MT_INTEGER, CHUNK, RULE_FLOAT_MEMBERS);
        return;
    }
    const bool is_moved = !is_gcc && type->info.count == 2 && clang_moves_second_member(type);
    /* A soft float member lies at the low end of its register in GCC 12, the top in Clang 22. */
    const ccs_machine_type soft = is_gcc || is_moved ? CCS_MT_INTEGER : CCS_MT_BYTES;
    const bool is_hard = type->target->info.hard_float;
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        ccs__add_part(split, is_hard ? CCS_MT_FLOAT : soft, (uint32_t)(field->bit_offset / 8),
                      (uint32_t)field->type->info.size);
    }
    split->rule = RULE_FLOAT_MEMBERS;
    split->warning = is_moved ? RULE_WARN_MOVED_MEMBER : RULE_NONE;
    if (!is_hard && soft == CCS_MT_INTEGER && split->count == 2)
        split->parts->target_flags = QUIRK_EVERY_OTHER;
}

static void split_result(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    const uint32_t slot = slot_size(type);
    const uint64_t size = type->info.size;
    const bool is_small = size <= QUAD;
    if (is_integer_or_pointer(type) && size <= 2 * slot) {
        ccs__split_evenly(split, CCS_MT_INTEGER, slot, RULE_INTEGER);
        widen(type, role, split);
    } else if (is_float(type)) {
        split_float(type, split);
    } else if (is_small && type->info.kind == CCS_COMPLEX) {
        split_complex_result(type, split);
    } else if (is_small && type->info.kind == CCS_VECTOR) {
        /* A short vector lies at the low end of v0, except in Clang 22 on n32 and n64. */
        const bool is_low = size < slot && (follows_gcc(target) || is_o32(target));
        ccs__split_whole(split, is_low ? CCS_MT_VECTOR : CCS_MT_BYTES, RULE_BLOCK);
    } else if (!is_small || is_o32(target)) {
        split_address(type, split, RULE_MEMORY_RESULT);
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

CCS_SMALL void ccs__mips_split(const ccs_type *type, enum role role, struct split *split)
{
    type = classified_type(type);
    if (type->shape.is_nontrivial)
        split_address(type, split, RULE_NONTRIVIAL);
    else if (is_hidden_vector(split->type))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (is_result(role))
        split_result(type, role, split);
    else
        split_argument(type, role, split);
}
