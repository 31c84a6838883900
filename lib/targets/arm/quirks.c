#include "cc/assign.h"
#include "targets/arm/family.h"

/* Clang leaves a vector to its back end, which without NEON has only the lanes. */
static void split_into_lanes(const ccs_type *type, const ccs_type *lane, uint64_t total,
                             struct split *split)
{
    const uint32_t size = (uint32_t)lane->info.size;
    if (is_unnamed(split) && (size < WORD || total != type->info.size)) {
        ccs__arm_split_vector(type, split);
        split->warning = RULE_WARN_UNNAMED_LANES;
    } else if (uses_vfp(split) && !is_result(split) && total <= QUADWORD) {
        /* The lanes of a short vector stay together, as the members of an aggregate do. */
        ccs__split_evenly(split, is_float(lane) ? CCS_MT_FLOAT : CCS_MT_INTEGER,
                          is_float(lane) ? size : lesser(size, WORD), RULE_BY_LANE);
    } else if (uses_vfp(split) && is_float(lane)) {
        split->align = size;
        ccs__split_apart(split, CCS_MT_FLOAT, size, total, RULE_BY_LANE);
    } else if (size < WORD || uses_vfp(split) || total != type->info.size) {
        ccs__split_apart(split, CCS_MT_INTEGER, lesser(size, WORD), total, RULE_BY_LANE);
    } else {
        ccs__arm_split_vector(type, split);
    }
}

static void split_small_neon_vector(const ccs_type *type, struct split *split)
{
    if (!is_power_of_two(type->info.count) || (type->info.count > 1 && !is_result(split)))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (type->info.count == 1)
        split_into_lanes(type, type->info.element, type->info.size, split);
    else
        ccs__split_spread_lanes(split, true, RULE_SPREAD_LANES);
}

bool ccs__arm_vector_becomes_ints(const ccs_type *type, bool is_result)
{
    const bool has_halves = is_float_vector(type) && type->info.element->info.size == 2;
    const bool is_odd = !is_power_of_two(type->info.count);
    const bool is_illegal = type->target->info.platform == CCS_PLATFORM_ANDROID
                                ? is_odd && type->info.count != 3
                                : is_odd || type->info.size <= WORD;
    return has_halves || (!is_result && is_illegal);
}

/* What the back end then does depends on extensions that a target does not record. */
static bool is_unmodelled(const ccs_type *type, const struct split *split)
{
    const uint64_t size = type->info.size;
    if (type->info.element->info.kind == CCS_BF16 && (size > WORD || is_result(split)))
        return true;
    if (arm_config(type->target)->has_mve && size < QUADWORD &&
        !(ccs__arm_vector_becomes_ints(type, is_result(split)) && size <= WORD))
        return true;
    return is_hidden_vector(split->type) && (ccs__arm_vector_becomes_ints(type, is_result(split)) ||
                                             size < DOUBLEWORD || size > QUADWORD);
}

static void legalise_vector(const ccs_type *type, struct split *split)
{
    const struct arm_config *config = arm_config(type->target);
    const uint64_t size = type->info.size;
    const bool is_ints = ccs__arm_vector_becomes_ints(type, is_result(split));
    const ccs_type *lane = is_ints ? type->target->scalars[CCS_INT] : type->info.element;
    if (is_unmodelled(type, split))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (size > QUADWORD && (is_ints || is_result(split)))
        ccs__split_address(split, is_result(split) ? RULE_MEMORY_RESULT : RULE_VECTOR_BY_ADDRESS);
    else if (is_ints && size <= WORD)
        ccs__split_whole(split, CCS_MT_BYTES, RULE_COMPOSITE);
    else if (!config->has_neon && !config->has_mve)
        split_into_lanes(type, lane, is_ints ? size : type->info.count * lane->info.size, split);
    else if (size < DOUBLEWORD)
        split_small_neon_vector(type, split);
    else if (size > QUADWORD && uses_vfp(split))
        ccs__split_apart(split, CCS_MT_VECTOR, QUADWORD, size, RULE_BY_QUADWORD);
    else
        ccs__arm_split_vector(type, split);
    if (is_unnamed(split) && size < WORD && type->target->info.big_endian)
        split->warning = RULE_WARN_UNNAMED_VECTOR;
}

bool ccs__arm_split_odd_vector(const ccs_type *type, struct split *split)
{
    if (has_quirk(type->target, QUIRK_LEGALISES_VECTORS))
        legalise_vector(type, split);
    else if (type->info.size < WORD && has_quirk(type->target, QUIRK_SMALL_VECTOR_AT_LOW_END))
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_COMPOSITE);
    else
        return false;
    return true;
}

static bool has_integer_mode(const ccs_type *type)
{
    return is_record(type) && !type->traits.has_no_mode && !type->traits.filler &&
           type->info.size <= DOUBLEWORD && type->info.align >= type->info.size;
}

static void note_machine_mode(const ccs_type *type, struct split *split)
{
    const struct homogeneous *members = homogeneous_of(type);
    const bool is_big = type->target->info.big_endian;
    const bool has_halves = members->member_size == 2;
    if (members->count > 1 && has_integer_mode(type) && (is_big || has_halves)) {
        split->rule = RULE_WHOLE_REGISTER;
        split->parts->target_flags = MARK_WHOLE_REGISTER;
    } else if (members->count > 1 && has_halves && is_result(split)) {
        split->warning = RULE_WARN_HALF_RESULT;
    } else if (type->info.size == 2 && type->info.align == 2 && is_big && !is_result(split)) {
        split->parts->target_flags = MARK_WHOLE_REGISTER;
    }
}

static void lower_homogeneous(const ccs_type *type, struct split *split)
{
    const struct homogeneous *members = homogeneous_of(type);
    const struct arm_config *config = arm_config(type->target);
    const bool has_register = members->base != BASE_VECTOR || config->has_neon ||
                              (config->has_mve && members->member_size == QUADWORD);
    /* The front end makes a plain array of vectors that have 16-bit float lanes. */
    const uint8_t lowering = members->has_half_lanes ? LOWERED_PLAINLY : members->lowering;
    const bool is_apart = lowering == LOWERED_APART && !is_result(split);
    /* Only on bare metal does the stack slot follow the aggregate, and not its first member. */
    if (is_apart || !config->bare_eabi)
        split->align = members->member_size;
    if (!has_register || lowering == LOWERED_WITH_BYTES)
        split->status = CCS_ERR_UNSUPPORTED;
    else if (is_apart)
        ccs__split_apart(split, members->base == BASE_VECTOR ? CCS_MT_VECTOR : CCS_MT_FLOAT,
                         members->member_size, type->info.size, RULE_BY_MEMBER);
    else
        ccs__split_members(split, members, RULE_HOMOGENEOUS);
}

bool ccs__arm_split_odd_homogeneous(const ccs_type *type, struct split *split)
{
    const struct homogeneous *members = homogeneous_of(type);
    const bool has_halves = members->member_size == 2;
    if (has_halves && members->has_complex && has_quirk(type->target, QUIRK_HFA_BY_MODE))
        ccs__arm_split_composite(type, split, RULE_COMPLEX_HALF);
    else if (!has_quirk(type->target, QUIRK_LOWERS_HFA))
        return false;
    else if (has_halves)
        ccs__arm_split_composite(type, split, RULE_HALF_AGGREGATE);
    else
        lower_homogeneous(type, split);
    return true;
}

bool ccs__arm_split_odd_empty(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    if (!type->info.size) {
        if (is_result(split) || split->align <= WORD || !has_quirk(target, QUIRK_ALIGNS_EMPTY))
            return false;
        ccs__split_whole(split, CCS_MT_BYTES, RULE_ALIGNED_EMPTY);
        split->warning = is_unnamed(split) ? RULE_WARN_UNNAMED_EMPTY : RULE_NONE;
    } else if (!type->traits.is_empty || !has_quirk(target, QUIRK_IGNORES_PADDING)) {
        return false;
    } else if (type->traits.is_class && !is_result(split) &&
               has_quirk(target, QUIRK_PASSES_EMPTY_CLASS)) {
        split->rule = RULE_COMPOSITE;
        split->align = 1;
        ccs__add_part(split, CCS_MT_BYTES, 0, 1);
    } else {
        split->rule = RULE_ONLY_PADDING;
    }
    return true;
}

void ccs__arm_note_quirks(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const uint64_t size = type->info.size;
    const bool is_soft_float = is_float(type) && !uses_vfp(split);
    if (split->rule == RULE_HOMOGENEOUS && has_quirk(target, QUIRK_HFA_BY_MODE))
        note_machine_mode(type, split);
    if (split->type->bare->info.kind == CCS_BITINT && size > DOUBLEWORD && !is_result(split) &&
        has_quirk(target, QUIRK_BITINT_ALIGNS_STACK))
        split->parts->target_flags = MARK_ALIGNS_STACK;
    if (!target->info.big_endian)
        return;
    if ((is_soft_float || type->info.kind == CCS_VECTOR) && size < WORD && !is_result(split) &&
        has_quirk(target, QUIRK_MISREADS_NARROW))
        split->parts->target_flags = MARK_NARROW_VARIADIC;
    if (is_soft_float && size == DOUBLEWORD && target->info.float_size &&
        has_quirk(target, QUIRK_SWAPS_DOUBLE))
        split->warning = RULE_WARN_SWAPPED_DOUBLE;
}

bool ccs__arm_load_whole(struct state *state, const struct group *group, unsigned single)
{
    const uint32_t size = group->count * group->parts->size;
    const bool is_double = size > WORD;
    if (size > DOUBLEWORD || group->parts->size > WORD || (is_double && single % 2))
        return false;
    ccs_piece *piece = put_in_register(state, group->parts,
                                       is_double ? make_reg(CCS_REG_DOUBLE, single / 2)
                                                 : make_reg(CCS_REG_FLOAT, single));
    piece->size = size;
    piece->machine_type = CCS_MT_BYTES;
    align_in_register(state, piece, is_double ? DOUBLEWORD : WORD);
    const unsigned filled = is_double ? 2 : 1;
    if (group->count > filled)
        state->unused.words[BANK_FLOAT] |= bit_run(single + filled, group->count - filled);
    return true;
}
