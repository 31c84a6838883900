#include "targets/x86_64/family.h"

enum { RESULT_VECTOR_LIMIT = 4 };

/* Clang's back end returns a vector in as many as four of its widest registers. */
static bool return_in_vectors(const ccs_type *type, struct split *split)
{
    const uint32_t width = greater(TWO_EIGHTBYTES, type->target->info.vector_size);
    if (type->info.size > RESULT_VECTOR_LIMIT * width)
        return false;
    if (type->info.element->info.size == 16 ||
        (type->info.size > width && !is_power_of_two(type->info.count)))
        split->status = CCS_ERR_UNSUPPORTED;
    else
        ccs__split_evenly(split, CCS_MT_VECTOR, width, RULE_BY_REGISTER_WIDTH);
    return true;
}

static bool takes_no_memory(const ccs_type *type)
{
    return x86_64_shape(type)->is_padding && has_quirk(type->target, QUIRK_PADDING_TAKES_NO_MEMORY);
}

bool ccs__x86_64_split_odd_memory(const ccs_type *type, struct split *split)
{
    if (takes_no_memory(type)) {
        split->rule = RULE_ONLY_PADDING;
        return true;
    }
    return type->info.kind == CCS_VECTOR && is_result(split) &&
           has_quirk(type->target, QUIRK_LEGALISES_VECTORS) && return_in_vectors(type, split);
}

void ccs__x86_64_note_quirks(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (is_hidden_vector(split->type) ||
        (split->rule == RULE_X87 && is_result(split) && !x86_64_config(target)->has_x87))
        split->status = CCS_ERR_UNSUPPORTED;
    if (split->rule != RULE_EIGHTBYTES)
        return;
    if (takes_no_memory(type))
        split->parts->target_flags = MARK_NO_STACK;
    if (x86_64_shape(type)->starts_with_quad && split->parts->machine_type != CCS_MT_BYTES &&
        has_quirk(target, QUIRK_QUAD_UNION_AS_INTEGER)) {
        split->parts->machine_type = CCS_MT_BYTES;
        split->parts->flags = 0;
        split->rule = RULE_QUAD_UNION;
        split->warning = is_unnamed(split) ? RULE_WARN_UNNAMED_QUAD_UNION : RULE_NONE;
    }
}

/* Clang's back end makes one lane a scalar, and widens or cuts any other vector to its registers.
 * It passes each of those by an address of its own. */
static void legalise_win64_vector(const ccs_type *type, struct split *split)
{
    const uint64_t size = type->info.size;
    if (type->info.count == 1 && size <= EIGHTBYTE)
        ccs__split_whole(split, is_float_vector(type) ? CCS_MT_FLOAT : CCS_MT_BYTES, RULE_ONE_LANE);
    else if (is_result(split) && !return_in_vectors(type, split))
        ccs__split_address(split, RULE_BY_ADDRESS);
    else if (is_result(split))
        return;
    else if (size > greater(TWO_EIGHTBYTES, type->target->info.vector_size) ||
             type->info.element->info.size == 16)
        split->status = CCS_ERR_UNSUPPORTED;
    else
        ccs__split_address(split, size > EIGHTBYTE ? RULE_BY_ADDRESS : RULE_SMALL_BY_ADDRESS);
}

bool ccs__x86_64_split_odd_win64(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const uint64_t size = type->info.size;
    const bool is_vector = type->info.kind == CCS_VECTOR;
    const bool has_no_mode = is_float_vector(type) && type->info.count == 1 &&
                             has_quirk(target, QUIRK_CLASSIFIES_BY_MODE);
    if (is_hidden_vector(split->type)) {
        split->status = CCS_ERR_UNSUPPORTED;
    } else if (is_vector && has_quirk(target, QUIRK_LEGALISES_VECTORS)) {
        legalise_win64_vector(type, split);
    } else if (has_no_mode && (!is_result(split) || size > EIGHTBYTE)) {
        ccs__split_address(split, RULE_SMALL_BY_ADDRESS);
    } else if (type->traits.is_flexible && has_quirk(target, QUIRK_FLEXIBLE_IS_MEMORY)) {
        ccs__split_address(split, RULE_FLEXIBLE);
    } else if (is_result(split) && takes_no_memory(type) &&
               (size > EIGHTBYTE || !is_power_of_two(size))) {
        split->rule = size ? RULE_ONLY_PADDING : RULE_EMPTY;
    } else if (!is_float(type) || !has_quirk(target, QUIRK_ALL_FLOATS_IN_XMM)) {
        return false;
    } else if (is_x87(type)) {
        /* Off Windows, Clang returns it as it would without ms_abi. */
        if (!is_result(split) || target->info.platform == CCS_PLATFORM_WINDOWS)
            return false;
        split->rule = RULE_X87;
        ccs__add_part(split, CCS_MT_X87, 0, X87_SIZE);
    } else if (size <= EIGHTBYTE || is_result(split)) {
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    } else {
        return false;
    }
    /* va_arg goes by the size alone. */
    const bool is_address = split->count && (split->parts->flags & CCS_PART_ADDRESS);
    if (is_unnamed(split) && is_address && size <= EIGHTBYTE && is_power_of_two(size))
        split->warning = RULE_WARN_UNNAMED_ADDRESS;
    return true;
}
