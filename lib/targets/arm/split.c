/* Stage B of AAPCS32: how a C type is cut into parts. */
#include "targets/arm/family.h"

enum { WORD = 4, DOUBLEWORD = 8, QUADWORD = 16 };

static bool uses_vfp(enum role role)
{
    return !is_alternate(role);
}

static void split_composite(const ccs_type *type, enum role role, struct split *split,
                            ccs_rule rule)
{
    if (is_result(role) && type->info.size > WORD)
        ccs__split_address(split, RULE_MEMORY_RESULT);
    else
        ccs__split_whole(split, CCS_MT_BYTES, rule);
}

static void mark_narrow(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    if (follows_gcc(target) && target->info.big_endian && !is_result(role) &&
        type->info.size < WORD)
        split->parts->target_flags = QUIRK_NARROW_VARIADIC;
}

static void split_float(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    if (uses_vfp(role)) {
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
        return;
    }
    ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_SOFT_FLOAT);
    mark_narrow(type, role, split);
    if (follows_clang(target) && target->info.big_endian && target->info.float_size &&
        type->info.size == DOUBLEWORD)
        split->warning = RULE_WARN_SWAPPED_DOUBLE;
}

static void split_vector_by_standard(const ccs_type *type, enum role role, struct split *split)
{
    const uint64_t size = type->info.size;
    if (uses_vfp(role) && (size == DOUBLEWORD || size == QUADWORD))
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SHORT_VECTOR);
    else if (is_result(role) && size > QUADWORD)
        ccs__split_address(split, RULE_MEMORY_RESULT);
    else if (size < WORD && follows_gcc(type->target))
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_COMPOSITE); /* at the register's low end */
    else
        ccs__split_whole(split, CCS_MT_BYTES, uses_vfp(role) ? RULE_COMPOSITE : RULE_SOFT_FLOAT);
}

static void split_into_copies(struct split *split, ccs_machine_type type, uint32_t size,
                              uint64_t total, ccs_rule rule)
{
    split->rule = rule;
    split->copies = (uint32_t)(total / size);
    ccs__add_part(split, type, 0, size);
}

/* Clang 22 leaves a vector to its back end, which without NEON has only the lanes. */
static void split_into_lanes(const ccs_type *type, const ccs_type *lane, uint64_t total,
                             enum role role, struct split *split)
{
    const uint32_t size = (uint32_t)lane->info.size;
    if (role == ROLE_UNNAMED && (size < WORD || total != type->info.size)) {
        split_vector_by_standard(type, role, split);
        split->warning = RULE_WARN_UNNAMED_LANES;
    } else if (uses_vfp(role) && !is_result(role) && total <= QUADWORD) {
        /* The lanes of a short vector stay together, as the members of an aggregate do. */
        ccs__split_evenly(split, is_float(lane) ? CCS_MT_FLOAT : CCS_MT_INTEGER,
                          is_float(lane) ? size : lesser(size, WORD), RULE_BY_LANE);
    } else if (uses_vfp(role) && is_float(lane)) {
        split->align = size;
        split_into_copies(split, CCS_MT_FLOAT, size, total, RULE_BY_LANE);
    } else if (size < WORD || uses_vfp(role) || total != type->info.size) {
        split_into_copies(split, CCS_MT_INTEGER, lesser(size, WORD), total, RULE_BY_LANE);
    } else {
        split_vector_by_standard(type, role, split);
    }
}

static void split_small_neon_vector(const ccs_type *type, enum role role, struct split *split)
{
    if (!is_power_of_two(type->info.count) || (type->info.count > 1 && !is_result(role)))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (type->info.count == 1)
        split_into_lanes(type, type->info.element, type->info.size, role, split);
    else
        ccs__split_spread_lanes(split, true, RULE_SPREAD_LANES);
}

/* Clang 22's front end turns the vectors that it calls illegal into vectors of ints. */
static bool becomes_ints(const ccs_type *type, enum role role)
{
    const bool has_halves = is_float_vector(type) && type->info.element->info.size == 2;
    const bool is_odd = !is_power_of_two(type->info.count);
    const bool is_illegal = type->target->info.platform == CCS_PLATFORM_ANDROID
                                ? is_odd && type->info.count != 3
                                : is_odd || type->info.size <= WORD;
    return has_halves || (!is_result(role) && is_illegal);
}

/* What the back end then does depends on extensions that a target does not record. */
static bool is_unmodelled(const ccs_type *type, enum role role, const struct split *split)
{
    const uint64_t size = type->info.size;
    if (type->info.element->info.kind == CCS_BF16 && (size > WORD || is_result(role)))
        return true;
    if (arm_config(type->target)->has_mve && size < QUADWORD &&
        !(becomes_ints(type, role) && size <= WORD))
        return true;
    return is_hidden_vector(split->type) &&
           (becomes_ints(type, role) || size < DOUBLEWORD || size > QUADWORD);
}

static void split_vector_for_clang(const ccs_type *type, enum role role, struct split *split)
{
    const struct arm_config *config = arm_config(type->target);
    const uint64_t size = type->info.size;
    const bool is_ints = becomes_ints(type, role);
    const ccs_type *lane = is_ints ? type->target->scalars[CCS_INT] : type->info.element;
    if (is_unmodelled(type, role, split))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (size > QUADWORD && (is_ints || is_result(role)))
        ccs__split_address(split, is_result(role) ? RULE_MEMORY_RESULT : RULE_VECTOR_BY_ADDRESS);
    else if (is_ints && size <= WORD)
        ccs__split_whole(split, CCS_MT_BYTES, RULE_COMPOSITE);
    else if (!config->has_neon && !config->has_mve)
        split_into_lanes(type, lane, is_ints ? size : type->info.count * lane->info.size, role,
                         split);
    else if (size < DOUBLEWORD)
        split_small_neon_vector(type, role, split);
    else if (size > QUADWORD && uses_vfp(role))
        split_into_copies(split, CCS_MT_VECTOR, QUADWORD, size, RULE_BY_QUADWORD);
    else
        split_vector_by_standard(type, role, split);
    if (role == ROLE_UNNAMED && size < WORD && type->target->info.big_endian)
        split->warning = RULE_WARN_UNNAMED_VECTOR;
}

static bool has_integer_mode(const ccs_type *type)
{
    return is_record(type) && !type->shape.is_blockish && !type->shape.filler &&
           type->info.size <= DOUBLEWORD && type->info.align >= type->info.size;
}

static void split_homogeneous_for_gcc(const ccs_type *type, enum role role, struct split *split)
{
    const struct homogeneous *members = &type->shape.homogeneous;
    const bool is_big = type->target->info.big_endian;
    const bool has_halves = members->member_size == 2;
    if (has_halves && members->has_complex) {
        split_composite(type, role, split, RULE_COMPLEX_HALF);
        return;
    }
    ccs__split_members(split, members, RULE_HOMOGENEOUS);
    if (members->count > 1 && has_integer_mode(type) && (is_big || has_halves)) {
        split->rule = RULE_WHOLE_REGISTER;
        split->parts->target_flags = QUIRK_WHOLE_REGISTER;
    } else if (members->count > 1 && has_halves && is_result(role)) {
        split->warning = RULE_WARN_HALF_RESULT;
    } else if (type->info.size == 2 && type->info.align == 2 && is_big && !is_result(role)) {
        split->parts->target_flags = QUIRK_WHOLE_REGISTER;
    }
}

static void split_homogeneous_for_clang(const ccs_type *type, enum role role, struct split *split)
{
    const struct homogeneous *members = &type->shape.homogeneous;
    if (members->member_size == 2) {
        split_composite(type, role, split, RULE_HALF_AGGREGATE);
        return;
    }
    const struct arm_config *config = arm_config(type->target);
    const bool has_register = members->base != BASE_VECTOR || config->has_neon ||
                              (config->has_mve && members->member_size == QUADWORD);
    /* The front end makes a plain array of vectors that have 16-bit float lanes. */
    const uint8_t lowering = members->has_half_lanes ? LOWERED_PLAINLY : type->shape.lowering;
    if (!has_register || lowering == LOWERED_WITH_BYTES) {
        split->status = CCS_ERR_UNSUPPORTED;
        return;
    }
    if (lowering == LOWERED_APART && !is_result(role)) {
        split->align = members->member_size;
        split_into_copies(split, members->base == BASE_VECTOR ? CCS_MT_VECTOR : CCS_MT_FLOAT,
                          members->member_size, type->info.size, RULE_BY_MEMBER);
        return;
    }
    /* Only on bare metal does the stack slot follow the aggregate, and not its first member. */
    if (!config->bare_eabi)
        split->align = members->member_size;
    ccs__split_members(split, members, RULE_HOMOGENEOUS);
}

/* Clang passes one byte for it, whatever its size and alignment. */
static void split_empty_class(struct split *split)
{
    split->align = 1;
    split->rule = RULE_COMPOSITE;
    ccs__add_part(split, CCS_MT_BYTES, 0, 1);
}

static void split_aggregate(const ccs_type *type, enum role role, struct split *split)
{
    const bool is_gcc = follows_gcc(type->target);
    const uint8_t base = type->shape.homogeneous.base;
    split->align = natural_alignment(type);
    if (!type->info.size && is_gcc && !is_result(role) && split->align > WORD)
        ccs__split_whole(split, CCS_MT_BYTES, RULE_ALIGNED_EMPTY);
    else if (!is_gcc && type->info.size && type->shape.is_empty && type->shape.is_class &&
             !is_result(role))
        split_empty_class(split);
    else if (!type->info.size || (!is_gcc && type->shape.is_empty))
        split->rule = type->info.size ? RULE_ONLY_PADDING : RULE_EMPTY;
    else if (!uses_vfp(role) || base == BASE_MIXED || base == BASE_NOTHING)
        split_composite(type, role, split, RULE_COMPOSITE);
    else if (is_gcc)
        split_homogeneous_for_gcc(type, role, split);
    else
        split_homogeneous_for_clang(type, role, split);
    if (split->rule == RULE_ALIGNED_EMPTY && role == ROLE_UNNAMED)
        split->warning = RULE_WARN_UNNAMED_EMPTY;
    /* Clang 22 hands a wide _BitInt to its back end as a block in memory. */
    if (!is_gcc && split->type->bare->info.kind == CCS_BITINT && !is_result(role))
        split->parts->target_flags = QUIRK_ALIGNS_STACK;
}

CCS_SMALL void ccs__arm_split(const ccs_type *type, enum role role, struct split *split)
{
    type = classified_type(type);
    if (type->shape.is_nontrivial) {
        ccs__split_address(split, RULE_NONTRIVIAL);
    } else if (is_integer_or_pointer(type) && type->info.size <= DOUBLEWORD) {
        ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_INTEGER);
        ccs__extend_part(split, split->parts, WORD);
    } else if (is_float(type)) {
        split_float(type, role, split);
    } else if (type->info.kind != CCS_VECTOR) {
        split_aggregate(type, role, split);
    } else if (follows_clang(type->target)) {
        split_vector_for_clang(type, role, split);
    } else {
        split_vector_by_standard(type, role, split);
        mark_narrow(type, role, split);
    }
}
