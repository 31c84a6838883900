/* How a C type is cut into parts: by its eightbytes on System V, and by its size on Windows. */
#include "targets/x86_64/family.h"

static void add_x87_parts(const ccs_type *type, struct split *split)
{
    split->rule = RULE_X87;
    for (uint32_t offset = 0; offset < type->info.size; offset += TWO_EIGHTBYTES)
        ccs__add_part(split, CCS_MT_X87, offset, X87_SIZE);
}

static void split_memory(struct split *split, ccs_rule rule)
{
    if (is_result(split))
        ccs__split_address(split, rule);
    else
        ccs__split_whole(split, CCS_MT_BYTES, rule)->target_flags = MARK_MEMORY;
}

/* An eightbyte of NO_CLASS has no part. */
static void split_eightbytes(const ccs_type *type, struct eightbytes classes, struct split *split)
{
    split->rule = RULE_EIGHTBYTES;
    for (uint32_t i = 0; i < 2 && i * EIGHTBYTE < type->info.size; i++) {
        const uint32_t size = lesser((uint32_t)type->info.size - i * EIGHTBYTE, EIGHTBYTE);
        const ccs_machine_type sse =
            is_power_of_two(size) && type->info.kind != CCS_VECTOR ? CCS_MT_FLOAT : CCS_MT_VECTOR;
        if (classes.of[i] != NO_CLASS)
            ccs__add_part(split, classes.of[i] == INTEGER ? CCS_MT_BYTES : sse, i * EIGHTBYTE, size)
                ->flags =
                classes.of[i] == INTEGER || type->info.kind == CCS_VECTOR ? 0 : CCS_PART_MEMBER;
    }
    if (!split->count)
        split->rule = type->info.size ? RULE_ONLY_PADDING : RULE_EMPTY;
}

/* The psABI asks for no widening. Both compilers widen an argument, and Clang's callees rely on it.
 */
static void split_sysv_integer(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const bool is_apple = target->info.platform == CCS_PLATFORM_APPLE;
    ccs__split_evenly(split, CCS_MT_INTEGER, EIGHTBYTE, RULE_INTEGER);
    if (type->info.kind != CCS_BITINT && !split->is_transparent) {
        if (!is_result(split) || (is_apple && type->info.kind != CCS_BOOL))
            ccs__extend_part(split, split->parts, 4);
    } else if (!is_result(split) && has_quirk(target, QUIRK_WIDENS_IN_REGISTERS)) {
        ccs__extend_part(split, split->parts, 4);
        split->parts->target_flags = split->parts->extend ? MARK_NARROW_ON_STACK : 0;
    }
}

void ccs__x86_64_split_sysv(const ccs_type *type, struct split *split)
{
    const struct eightbytes classes = x86_64_shape(type)->at[0];
    if (is_integer_or_pointer(type) && type->info.size <= TWO_EIGHTBYTES)
        split_sysv_integer(type, split);
    else if (classes.of[0] == X87 || (type->info.kind == CCS_COMPLEX && is_x87(type->info.element)))
        add_x87_parts(type, split);
    else if (is_float(type))
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    else if (classes.of[1] == SSEUP)
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_VECTOR);
    else if (classes.of[0] != MEMORY)
        split_eightbytes(type, classes, split);
    else if (!ccs__x86_64_split_odd_memory(type, split))
        split_memory(split, type->info.size > TWO_EIGHTBYTES ? RULE_LARGE : RULE_MEMORY);
    ccs__x86_64_note_quirks(type, split);
}

static void split_by_size(const ccs_type *type, struct split *split)
{
    const uint64_t size = type->info.size;
    const bool is_small = fits_slot(type);
    if (is_small && is_float(type) && size > 2)
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    else if (is_small && is_integer_or_pointer(type))
        ccs__split_whole(split, CCS_MT_INTEGER, RULE_INTEGER);
    else if (is_small)
        ccs__split_whole(split, CCS_MT_BYTES, RULE_AS_INTEGER);
    else if (is_result(split) && size == 16 && (type->info.kind == CCS_VECTOR || is_integer(type)))
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_VECTOR);
    else
        ccs__split_address(split, RULE_BY_ADDRESS);
}

void ccs__x86_64_split_win64(const ccs_type *type, struct split *split)
{
    if (!ccs__x86_64_split_odd_win64(type, split))
        split_by_size(type, split);
    ccs__x86_64_note_win64_quirks(type, split);
}
