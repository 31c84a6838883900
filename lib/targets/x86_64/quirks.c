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
        if (split->use == USE_NAMED)
            ccs__add_part(split, CCS_MT_BYTES, 0, 0)->target_flags = MARK_NO_STACK;
        return true;
    }
    if (type->info.kind != CCS_VECTOR || !is_result(split) ||
        !has_quirk(type->target, QUIRK_LEGALISES_VECTORS))
        return false;
    if (!return_in_vectors(type, split))
        ccs__split_address(split, RULE_LARGE)->target_flags = MARK_UNCOUNTED;
    return true;
}

/* Whether Clang leaves it to the back end, in a form that the target does not settle. */
static bool is_left_to_back_end(const ccs_type *type, const struct split *split)
{
    const struct x86_64_shape *shape = x86_64_shape(type);
    const bool has_odd_lanes =
        shape->has_x87_lanes || (shape->has_long_lanes && split->rule == RULE_VECTOR);
    const bool may_straddle = shape->has_loose_member && split->rule == RULE_MEMORY &&
                              has_quirk(type->target, QUIRK_CHECKS_TYPEDEF_ALIGNMENT);
    return is_hidden_vector(split->type) || may_straddle ||
           (has_odd_lanes && has_quirk(type->target, QUIRK_SCATTERS_LONG_LANES));
}

static void note_x87_result(const ccs_target *target, struct split *split)
{
    if (target->info.platform == CCS_PLATFORM_WINDOWS &&
        has_quirk(target, QUIRK_WINDOWS_LACKS_X87_RESULTS)) {
        split->count = 0;
        ccs__split_address(split, RULE_X87_IN_MEMORY)->target_flags = MARK_UNCOUNTED;
    } else if (!x86_64_config(target)->has_x87) {
        split->status = CCS_ERR_UNSUPPORTED;
    }
}

static void note_scalar_argument(const ccs_type *type, struct split *split)
{
    if (split->count == 2 && type->info.kind != CCS_BITINT && !split->is_transparent &&
        has_quirk(type->target, QUIRK_COUNTS_APART))
        split->parts->target_flags |= MARK_INT128;
    if (is_distinct_atomic(split->type) || is_unclassified_float128(type))
        split->parts->target_flags |= MARK_UNCOUNTED;
    if (is_unnamed(split) && is_unclassified_float128(type))
        split->warning = RULE_WARN_UNNAMED_MISCOUNT;
}

static void note_stored_floats(const struct storage *storage, struct split *split)
{
    ccs_part *first = split->parts;
    for (const ccs_part *part = first; part != first + split->count; part++)
        if (part->machine_type != CCS_MT_BYTES &&
            (storage->values >> part->offset & 0xff) >>
                ccs__x86_64_bytes_moved(storage, part->offset))
            split->warning = RULE_WARN_LOST_BYTES;
    for (ccs_part *part = first; part != first + split->count; part++)
        if (part->machine_type != CCS_MT_BYTES &&
            ((storage->halves | storage->floats) >> part->offset & 0xfe))
            part->target_flags |= MARK_FLOATS_AS_VECTOR;
    if (split->count < 2 || first->machine_type == CCS_MT_BYTES)
        return;
    /* A lone __bf16, or a pair of 16-bit floats, becomes an integer if Clang's type for the second
     * eightbyte is a short one. */
    const uint32_t moved = ccs__x86_64_bytes_moved(storage, 0);
    if ((moved == 2 ? storage->starts_with_bfloat : moved == 4 && (storage->halves & 1)) &&
        !(storage->values >> (EIGHTBYTE + 4)))
        split->status = CCS_ERR_UNSUPPORTED;
    if (storage->starts_with_quad) {
        first->machine_type = CCS_MT_BYTES;
        first->flags = 0;
        first->target_flags = MARK_COUNTED_AS_SSE;
        split->rule = RULE_QUAD_UNION;
        split->warning = is_unnamed(split) ? RULE_WARN_UNNAMED_QUAD_UNION : RULE_NONE;
    }
}

/* Clang passes what it stores as a 128-bit integer whole, whatever the second eightbyte's class. */
static bool may_be_int128(const ccs_type *type)
{
    const struct x86_64_shape *shape = x86_64_shape(type);
    return !has_quirk(type->target, QUIRK_HALVES_INT128) && shape->storage.has_wide_bits &&
           type->info.size == TWO_EIGHTBYTES && shape->at[0].of[0] == INTEGER &&
           shape->at[0].of[1] != INTEGER;
}

/* Where va_arg does not find what callers pass. */
static void note_operand(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const uint64_t size = type->info.size;
    if (!fits_slot(type) && x86_64_config(target)->is_ms_abi &&
        has_quirk(target, QUIRK_VA_ARG_BY_DEFAULT_ABI))
        split->warning = RULE_WARN_UNNAMED_VALUE;
    if (split->count
            ? split->rule == RULE_MEMORY && !size
            : (size || split->align > EIGHTBYTE) && has_quirk(target, QUIRK_VA_ARG_COUNTS_EMPTY))
        split->warning = RULE_WARN_VARIADIC_PADDING;
    if (split->count && split->parts->offset && has_quirk(target, QUIRK_VA_ARG_MISSES_PADDING))
        split->warning = RULE_WARN_UNNAMED_MISCOUNT;
    if (split->rule == RULE_VECTOR && size > TWO_EIGHTBYTES &&
        !x86_64_shape(type)->has_wide_vector) {
        split->align = (uint32_t)size; /* QUIRK_IGNORES_LONG_ARRAYS */
        split->warning = RULE_WARN_UNNAMED_MISCOUNT;
    }
}

void ccs__x86_64_note_quirks(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (is_left_to_back_end(type, split))
        split->status = CCS_ERR_UNSUPPORTED;
    if (split->rule == RULE_X87 && is_result(split))
        note_x87_result(target, split);
    if ((split->rule == RULE_INTEGER || split->rule == RULE_FLOAT) && !is_result(split))
        note_scalar_argument(type, split);
    if (split->align > 16 && !is_result(split) && target->info.platform == CCS_PLATFORM_WINDOWS &&
        has_quirk(target, QUIRK_WINDOWS_CAPS_STACK_ALIGN))
        split->warning = RULE_WARN_OVERALIGNED;
    if (is_unnamed(split))
        note_operand(type, split);
    if (split->rule == RULE_EMPTY && !is_result(split) && split->align > EIGHTBYTE &&
        !x86_64_shape(type)->is_padding && has_quirk(target, QUIRK_FLEXIBLE_ALIGNS_STACK))
        ccs__add_part(split, CCS_MT_BYTES, 0, 0)->target_flags = MARK_MEMORY;
    if (split->rule != RULE_EIGHTBYTES)
        return;
    if (takes_no_memory(type))
        split->parts->target_flags = MARK_NO_STACK;
    if (x86_64_shape(type)->has_complex_halves && x86_64_shape(type)->at[0].of[1] == SSE &&
        has_quirk(target, QUIRK_COMPLEX_HALF_SPILLS))
        split->warning = RULE_WARN_LOST_BYTES;
    if (may_be_int128(type) && !is_result(split))
        split->status = CCS_ERR_UNSUPPORTED;
    if (split->count && is_record(type) && has_quirk(target, QUIRK_PASSES_STORED_FLOATS))
        note_stored_floats(&x86_64_shape(type)->storage, split);
}

/* Clang's back end makes one lane a scalar, unless it is a 16-bit float, and widens or cuts any
 * other vector to its registers. It passes each of those by an address of its own. */
static void legalise_win64_vector(const ccs_type *type, struct split *split)
{
    const uint64_t size = type->info.size;
    const bool is_by_lane = size < TWO_EIGHTBYTES && !is_power_of_two(type->info.count);
    const bool is_cut = size > greater(TWO_EIGHTBYTES, type->target->info.vector_size) ||
                        type->info.element->info.size == 16;
    const bool is_lone_half = size == 2 && is_float_vector(type) && !is_result(split);
    if (type->info.count == 1 && size <= EIGHTBYTE && !is_lone_half)
        ccs__split_whole(split, is_float_vector(type) ? CCS_MT_FLOAT : CCS_MT_BYTES, RULE_ONE_LANE);
    else if (is_by_lane || (is_cut && !is_result(split)))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (!is_result(split))
        ccs__split_address(split, size > EIGHTBYTE ? RULE_BY_ADDRESS : RULE_SMALL_BY_ADDRESS);
    else if (!return_in_vectors(type, split))
        ccs__split_address(split, RULE_BY_ADDRESS);
}

/* Off Windows, Clang returns an 80-bit float as it would without ms_abi. */
static bool split_win64_float(const ccs_type *type, struct split *split)
{
    if (is_x87(type) && is_result(split) && type->target->info.platform != CCS_PLATFORM_WINDOWS) {
        split->rule = RULE_X87;
        ccs__add_part(split, CCS_MT_X87, 0, X87_SIZE);
    } else if (!is_x87(type) && (type->info.size <= EIGHTBYTE || is_result(split))) {
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    }
    return split->count;
}

bool ccs__x86_64_split_odd_win64(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const uint64_t size = type->info.size;
    const bool is_vector = type->info.kind == CCS_VECTOR;
    const bool has_no_mode = is_float_vector(type) && type->info.count == 1 &&
                             has_quirk(target, QUIRK_CLASSIFIES_BY_MODE);
    /* Clang hands an _Atomic value to the back end whole, which scatters what fits no slot. */
    if (is_distinct_atomic(split->type) &&
        (size > EIGHTBYTE || !(is_integer_or_pointer(type) || is_float(type)))) {
        split->status = CCS_ERR_UNSUPPORTED;
    } else if (is_vector && has_quirk(target, QUIRK_LEGALISES_VECTORS)) {
        legalise_win64_vector(type, split);
    } else if (has_no_mode && (!is_result(split) || size > EIGHTBYTE)) {
        ccs__split_address(split, RULE_SMALL_BY_ADDRESS);
    } else if (type->traits.is_flexible && has_quirk(target, QUIRK_FLEXIBLE_IS_MEMORY)) {
        ccs__split_address(split, RULE_FLEXIBLE);
    } else if (type->info.kind == CCS_BITINT && size > EIGHTBYTE &&
               has_quirk(target, QUIRK_RETURNS_BITINT_IN_MEMORY)) {
        ccs__split_address(split, RULE_BY_ADDRESS);
    } else if (is_result(split) && takes_no_memory(type) && !fits_slot(type)) {
        split->rule = size ? RULE_ONLY_PADDING : RULE_EMPTY;
    } else {
        return is_float(type) && has_quirk(target, QUIRK_ALL_FLOATS_IN_XMM) &&
               split_win64_float(type, split);
    }
    return true;
}

void ccs__x86_64_note_win64_quirks(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (is_left_to_back_end(type, split) ||
        (is_float(type) && type->info.value_size == 16 && !is_result(split) &&
         has_quirk(target, QUIRK_FLOAT128_HAS_NO_SLOT)))
        split->status = CCS_ERR_UNSUPPORTED;
    if (split->rule == RULE_AS_INTEGER && takes_no_memory(type))
        split->parts->target_flags = MARK_NO_STACK;
    /* va_arg goes by the size alone, at best. */
    if (is_unnamed(split) && split->count && (split->parts->flags & CCS_PART_ADDRESS) &&
        (fits_slot(type) ||
         (!x86_64_config(target)->is_ms_abi && has_quirk(target, QUIRK_VA_ARG_BY_DEFAULT_ABI))))
        split->warning = RULE_WARN_UNNAMED_ADDRESS;
}
