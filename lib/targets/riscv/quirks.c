#include "cc/assign.h"
#include "targets/riscv/family.h"

/* Clang's va_arg aligns an operand as its type is written, and GCC's as a slot for it would be. A
 * caller can align the registers to no more than a pair. */
static bool is_read_elsewhere(const struct split *split)
{
    const ccs_target *target = split->type->target;
    const uint32_t read = has_quirk(target, QUIRK_HEEDS_RECORD_TYPEDEF)
                              ? slot_align(target, split->align)
                              : greater(split->type->info.align, xlen(target));
    return read != lesser(slot_align(target, split->align), 2 * xlen(target));
}

void ccs__riscv_align_as_written(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const bool heeds = has_quirk(target, QUIRK_HEEDS_RECORD_TYPEDEF) && is_record(type);
    const bool is_bitint_pair = type->info.kind == CCS_BITINT && type->info.size > xlen(target);
    const uint32_t written = split->type->info.align;
    if (is_result(split) || is_passed_by_reference(target, type->info.size))
        return;
    if (is_bitint_pair && has_quirk(target, QUIRK_BITINT_AS_WHOLE_INTEGER))
        split->align = 2 * xlen(target);
    else if (heeds && is_record(split->type->bare))
        split->align = written;
    /* GCC's callers pass an _Atomic record as the plain one. */
    else if (heeds && slot_align(target, written) != slot_align(target, split->align))
        split->warning = RULE_WARN_ALIGNED_TYPEDEF;
    if (is_unnamed(split) && type->info.size && is_read_elsewhere(split))
        split->warning = is_bitint_pair ? RULE_WARN_UNNAMED_BITINT : RULE_WARN_ALIGNED_TYPEDEF;
}

bool ccs__riscv_is_ignored(const ccs_type *type)
{
    return type->traits.is_empty && has_quirk(type->target, QUIRK_DROPS_SIZED_EMPTY);
}

bool ccs__riscv_refuses_flattening(const ccs_type *type)
{
    const struct riscv_shape *shape = riscv_shape(type);
    for (unsigned i = 0; i < shape->count; i++) {
        const struct flat_member *member = &shape->members[i];
        if (is_float(member->type) && member->size == 2 && !member->is_in_complex &&
            has_quirk(type->target, QUIRK_HALF_IS_NOT_FLATTENED))
            return true;
    }
    return shape->cannot_lead || (shape->past_zero_width >= MEMBER_LIMIT &&
                                  has_quirk(type->target, QUIRK_ZERO_WIDTH_PARTS_PAIR));
}

/* Clang lays a struct of the two loaded types over the value, and measures the padding between them
 * from the second's usual place. It takes a _BitInt to end with its last byte that has bits. */
uint64_t ccs__riscv_loaded_offset(const struct riscv_shape *shape)
{
    const struct flat_member *first = shape->members, *second = first + 1;
    const uint32_t size = loaded_size(second);
    const ccs_type_info *leader = &first->type->info;
    const uint64_t end = first->offset + loaded_size(first);
    const uint64_t bits_end = first->offset + (leader->count + 7) / 8;
    const uint64_t stored = leader->kind == CCS_BITINT && bits_end < end ? bits_end : end;
    const uint64_t usual = align_up(stored, size);
    uint64_t padding = 0;
    if (second->offset > usual)
        padding = second->offset - usual;
    else if (second->offset > stored && second->offset != size)
        padding = second->offset - stored;
    return second->offset % size ? end + padding : align_up(end + padding, size);
}

static void load_declared_types(const ccs_type *type, struct split *split)
{
    const struct flat_member *first = riscv_shape(type)->members, *second = first + 1;
    const uint64_t size = type->info.size, end = first->offset + loaded_size(first);
    const uint64_t offset = ccs__riscv_loaded_offset(riscv_shape(type));
    const bool overruns = offset + loaded_size(second) > size;
    const bool is_first_moved =
        first->offset % loaded_size(first) && second->offset % loaded_size(second) == 0;
    if (overruns || is_first_moved || (offset != second->offset && offset != end))
        split->warning = RULE_WARN_LOST_MEMBER;
    if (second->offset >= end)
        return;

    ccs_part *integer = split->parts, *real = integer + 1;
    split->rule = RULE_REAL_IN_BIT_FIELD;
    integer->size = (uint32_t)((end < size ? end : size) - first->offset);
    integer->machine_type = end <= size ? CCS_MT_INTEGER : CCS_MT_BYTES;
    real->offset = (uint32_t)offset;
    if (!overruns)
        return;
    integer->target_flags = MARK_HIDES_REAL;
    real->machine_type = CCS_MT_BYTES;
    real->size = offset < size ? (uint32_t)(size - offset) : 0;
    split->count = real->size ? 2 : 1;
}

static bool is_complex_integer(const ccs_type *type)
{
    const struct riscv_shape *shape = riscv_shape(type);
    return type->info.kind == CCS_STRUCT && shape->count == MEMBER_LIMIT &&
           shape->members->is_in_complex && shape->members->size <= abi_flen(type->target) &&
           !ccs__riscv_refuses_flattening(type);
}

void ccs__riscv_correct_flattening(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (split->count == MEMBER_LIMIT && has_quirk(target, QUIRK_LOADS_DECLARED_TYPE))
        load_declared_types(type, split);
    if (split->count)
        return;
    if (riscv_shape(type)->has_float_mode && has_quirk(target, QUIRK_FOLLOWS_FLOAT_MODE)) {
        const struct riscv_shape *filler = riscv_shape(type->traits.filler);
        if (filler->count != NOT_FLAT)
            ccs__riscv_split_members(filler, split, RULE_FILLED_BY_MEMBER);
    } else if (has_quirk(target, QUIRK_FLATTENS_COMPLEX_INTEGER) && is_complex_integer(type)) {
        ccs__riscv_split_members(riscv_shape(type), split, RULE_COMPLEX_INTEGER);
        split->parts->target_flags = MARK_INTEGER_PAIR;
        if (split->parts->size > xlen(target))
            split->status = CCS_ERR_UNSUPPORTED;
    }
}

/* Clang's front end sees no real, vector or wide scalar through _Atomic, and its back end does. */
static void note_distinct_atomic(const ccs_type *type, struct split *split)
{
    const bool is_hidden_pointer = is_result(split) && split->rule == RULE_BY_REFERENCE;
    if (type->info.kind == CCS_VECTOR || (is_hidden_pointer && type->info.kind != CCS_ATOMIC))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (split->rule == RULE_FLOAT && !is_result(split))
        split->parts->target_flags = MARK_MISCOUNTED;
}

static void note_empty_argument(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (!type->traits.is_empty && has_quirk(target, QUIRK_FLEXIBLE_TAKES_WORD))
        ccs__add_part(split, CCS_MT_BYTES, 0, 0)->target_flags = MARK_IDLE_WORD;
    else if (split->align > xlen(target) && has_quirk(target, QUIRK_EMPTY_ALIGNS_STACK))
        ccs__add_part(split, CCS_MT_BYTES, 0, 0);
    if (split->count && is_unnamed(split))
        split->warning = RULE_WARN_EMPTY_OPERAND;
}

ccs_rule ccs__riscv_place_empty(struct state *state, const struct group *group)
{
    if (!(group->marks & MARK_IDLE_WORD)) {
        state->stack = align_up(state->stack, slot_align(state->target, group->align));
        return RULE_NONE;
    }
    const uint64_t next = first_free(state, BANK_GENERAL, ARGUMENTS);
    skip_registers(state, BANK_GENERAL, next);
    state->stack += next ? 0 : xlen(state->target);
    return RULE_IDLE_WORD;
}

void ccs__riscv_note_quirks(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (is_distinct_atomic(split->type))
        note_distinct_atomic(type, split);
    if (!type->info.size && !is_result(split))
        note_empty_argument(type, split);
    if (is_unnamed(split) && split->count && type->traits.is_empty &&
        has_quirk(target, QUIRK_IGNORES_PADDING))
        split->warning = RULE_WARN_EMPTY_OPERAND;
    if (type->info.kind == CCS_BITINT && !type->info.is_signed && type->info.count < 32 &&
        split->parts->extend == CCS_EXTEND_SIGN && has_quirk(target, QUIRK_SIGN_EXTENDS_BITINT))
        split->status = CCS_ERR_CONVERTED;
}
