#include "cc/assign.h"
#include "targets/aarch64/family.h"

static void split_small_vector_by_mode(const ccs_type *type, struct split *split)
{
    if (!is_float_vector(type)) {
        ccs_part *part = ccs__split_whole(split, CCS_MT_VECTOR, RULE_SMALL_VECTOR);
        if (is_unnamed(split) && type->target->info.big_endian)
            part->target_flags = MARK_VA_ARG_AT_END;
    } else if (split->use == USE_NAMED) {
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SMALL_FLOAT_VECTOR)->target_flags =
            MARK_NO_REGISTER;
    } else {
        ccs__split_whole(split, CCS_MT_BYTES, RULE_SMALL_VECTOR);
        split->warning = is_result(split) ? RULE_NONE : RULE_WARN_SMALL_VECTOR;
    }
}

static void split_small_vector_in_word(const ccs_type *type, struct split *split)
{
    const ccs_target_info *info = &type->target->info;
    if (is_result(split) && !is_power_of_two(type->info.count)) {
        split->status = CCS_ERR_UNSUPPORTED;
    } else if (is_result(split)) {
        ccs__split_spread_lanes(split, type->info.count > 1 && !is_float_vector(type),
                                RULE_SPREAD_LANES);
    } else {
        const bool uses_short =
            info->platform == CCS_PLATFORM_ANDROID || info->platform == CCS_PLATFORM_OPENHARMONY;
        split->align = 4;
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SMALL_VECTOR)->target_flags =
            uses_short ? 0 : MARK_IN_WORD;
        if (is_unnamed(split) && type->info.size < 4 && info->big_endian)
            split->warning = RULE_WARN_SMALL_VECTOR;
    }
}

bool ccs__aarch64_split_odd_vector(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const uint64_t size = type->info.size;
    const bool is_one_lane = type->info.count == 1;
    const bool is_legal = size >= WORD && size <= PAIR && is_power_of_two(type->info.count);
    const bool varies = type->info.element->info.kind == CCS_BF16 && size <= PAIR &&
                        has_quirk(target, QUIRK_BFLOAT_LANES_VARY);
    if (varies || (is_hidden_vector(split->type) && (!is_legal || is_one_lane)))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (size < WORD && has_quirk(target, QUIRK_SMALL_VECTORS_BY_MODE))
        split_small_vector_by_mode(type, split);
    else if (size < WORD && has_quirk(target, QUIRK_SMALL_VECTORS_IN_WORD))
        split_small_vector_in_word(type, split);
    else if (size == PAIR && is_one_lane && !is_float_vector(type) && is_result(split) &&
             has_quirk(target, QUIRK_RETURNS_INT128_LANE))
        ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_INTEGER);
    else
        return false;
    return true;
}

static bool lacks_vector_mode(const ccs_type *type)
{
    return type->info.kind == CCS_VECTOR && type->info.count == 1 &&
           (type->info.size > WORD ||
            (!is_float_vector(type) && has_quirk(type->target, QUIRK_LACKS_ONE_LANE_MODE)));
}

/* GCC does not count __bf16 as a float here. */
static const struct homogeneous *filler_members(const ccs_type *type)
{
    const ccs_type *filler = type->traits.filler;
    if (!filler || is_float(filler) || lacks_vector_mode(filler) ||
        homogeneous_of(type)->base != BASE_MIXED)
        return NULL;
    const struct homogeneous *members = homogeneous_of(filler);
    return members->base == BASE_FLOAT || members->base == BASE_VECTOR ? members : NULL;
}

/* Members that the back end may take for short vectors, or for their lanes. */
static bool has_unmodelled_members(const ccs_type *type)
{
    const struct aarch64_shape *shape = aarch64_shape(type);
    if (shape->scalable_count && shape->scalable_count <= SCALABLE_MEMBER_LIMIT)
        return shape->scalable->size == WORD || shape->scalable->size == PAIR;
    return shape->homogeneous.base == BASE_VECTOR && shape->homogeneous.has_bfloat &&
           has_quirk(type->target, QUIRK_BFLOAT_LANES_VARY);
}

static bool has_bfloats_apart(const ccs_type *type, const struct split *split)
{
    const struct homogeneous *members = homogeneous_of(type);
    return members->base == BASE_FLOAT && members->has_bfloat && !is_result(split) &&
           !takes_floats_as_integers(split) && has_quirk(type->target, QUIRK_BFLOAT_MEMBERS_APART);
}

bool ccs__aarch64_split_odd_aggregate(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const bool is_empty = type->traits.is_empty && has_quirk(target, QUIRK_IGNORES_PADDING);
    const struct homogeneous *filler =
        has_quirk(target, QUIRK_FOLLOWS_FILLER) ? filler_members(type) : NULL;
    if (is_empty && (!type->traits.is_class || is_result(split) || is_apple(target))) {
        split->rule = RULE_ONLY_PADDING;
    } else if (is_empty && has_quirk(target, QUIRK_EMPTY_CLASS_IS_BYTE)) {
        split->rule = RULE_COMPOSITE;
        split->align = 1;
        ccs__add_part(split, CCS_MT_BYTES, 0, 1);
    } else if (filler) {
        ccs__split_members(split, filler, RULE_FILLED_BY_MEMBER);
    } else if (has_unmodelled_members(type)) {
        split->status = CCS_ERR_UNSUPPORTED;
    } else if (has_bfloats_apart(type, split)) {
        split->align = 2;
        ccs__split_apart(split, CCS_MT_FLOAT, 2, type->info.size, RULE_BY_MEMBER);
    } else {
        return false;
    }
    return true;
}

uint32_t ccs__aarch64_natural_alignment(const ccs_type *type)
{
    if (!is_record(type) || !has_quirk(type->target, QUIRK_IGNORES_PACKED_BITS))
        return natural_alignment(type);
    uint32_t align = type->info.natural_align;
    for (uint64_t i = 0; i < type->info.count && !(type->info.record_flags & CCS_RECORD_PACKED);
         i++) {
        const ccs_field *field = &type->info.fields[i];
        if ((field->flags & (CCS_FIELD_BITS | CCS_FIELD_PACKED)) == CCS_FIELD_BITS)
            align = greater(align, field->type->info.align);
    }
    return align;
}

/* Apple's va_arg aligns an operand as its type is written, unless it goes by address. */
static void note_apple_operand(const ccs_type *type, struct split *split)
{
    if (is_float(type) && type->info.size == 2)
        split->status = CCS_ERR_CONVERTED;
    if (!split->count || (split->parts->flags & CCS_PART_ADDRESS))
        return;
    if (greater(split->type->info.align, WORD) != greater(type->info.align, WORD))
        split->warning = RULE_WARN_ALIGNED_TYPEDEF;
    else if (split->rule == RULE_HOMOGENEOUS && type->info.align > WORD)
        split->warning = RULE_WARN_ALIGNED_HOMOGENEOUS;
}

static bool contradicts_on_windows(const ccs_type *type, const struct split *split)
{
    if (type->info.kind == CCS_VECTOR)
        return type->info.size >= WORD;
    return !split->count || (is_float(type) && type->info.size == 2);
}

static void unpack_homogeneous(struct split *split)
{
    const ccs_target *target = split->type->target;
    if (is_apple(target) || split->parts->size != PAIR || split->parts->align >= PAIR)
        return;
    if (is_unnamed(split))
        split->warning = RULE_WARN_ALIGNED_HOMOGENEOUS;
    else
        for (uint32_t i = 0; i < split->count; i++)
            split->parts[i].align = PAIR;
}

void ccs__aarch64_note_quirks(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const uint64_t count = type->info.count;
    if (type->info.kind == CCS_BITINT && count > 1 && count < 16 && count != 8 &&
        is_apple(target) && has_quirk(target, QUIRK_ODD_BITINT_IN_WORD))
        split->parts->target_flags = MARK_IN_WORD;
    if (is_float_vector(type) && count == 1 && type->info.size == PAIR && !is_result(split) &&
        has_quirk(target, QUIRK_SPREADS_QUAD_VECTOR))
        split->warning = RULE_WARN_QUAD_VECTOR;
    if (split->rule == RULE_HOMOGENEOUS && is_result(split) &&
        homogeneous_of(type)->lowering == LOWERED_WITH_BYTES)
        split->status = CCS_ERR_UNSUPPORTED;
    if (type->info.kind == CCS_BITINT && type->info.size == PAIR && is_unnamed(split) &&
        has_quirk(target, QUIRK_BITINT_IN_WORDS))
        split->warning = RULE_WARN_UNNAMED_BITINT;
    if (split->rule == RULE_HOMOGENEOUS && has_quirk(target, QUIRK_UNPACKS_HOMOGENEOUS))
        unpack_homogeneous(split);
    if (is_unnamed(split) && split->rule == RULE_COMPOSITE && type->info.size <= WORD &&
        split->align >= PAIR)
        split->warning = RULE_WARN_UNNAMED_PACKED_BITS;
    if (is_unnamed(split) && is_apple(target))
        note_apple_operand(type, split);
    if (is_windows_operand(split) && contradicts_on_windows(type, split))
        split->warning = RULE_WARN_WINDOWS_OPERAND;
}

/* Clang copies the bytes to the start of an int, and passes that. */
ccs_rule ccs__aarch64_place_in_word(struct state *state, const ccs_part *part)
{
    ccs_part word = *part;
    word.size = 4;
    word.machine_type = CCS_MT_INTEGER;
    word.target_flags = 0;
    const ccs_rule rule = ccs__otherwise_as_part(state, &word);
    ccs_piece *piece = last_piece(state);
    piece->size = part->size;
    piece->machine_type = part->machine_type;
    if (state->target->info.big_endian && piece->reg.reg_class != CCS_REG_NONE)
        piece->shift = (uint16_t)(8 * (word.size - part->size));
    return rule;
}
