/* Stage B of AAPCS64: how a C type is cut into parts. */
#include "targets/aarch64/family.h"

enum { WORD = 8, PAIR = 16, VECTOR_REGISTERS = 8, PREDICATE_REGISTERS = 4 };

/* Windows gives no v register to the floats of a variadic function, named or not. */
static bool takes_floats_as_integers(const ccs_type *type, enum role role)
{
    return is_windows(type->target) && is_alternate(role) && !is_result(role);
}

static bool is_windows_operand(const ccs_type *type, enum role role)
{
    return is_windows(type->target) && role == ROLE_UNNAMED;
}

static void split_integer(const ccs_type *type, struct split *split)
{
    ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_INTEGER);
    if (!is_apple(type->target))
        return;
    ccs__extend_part(split, split->parts, 4);
    /* Clang 22 packs an integer on the stack only if it is of 1, 8 or 16 bits. */
    const uint64_t bits = type->info.count;
    if (type->info.kind == CCS_BITINT && bits > 1 && bits < 16 && bits != 8)
        split->parts->target_flags = QUIRK_IN_WORD;
}

static void split_float(const ccs_type *type, enum role role, struct split *split)
{
    const bool is_unnamed_half = role == ROLE_UNNAMED && type->info.size == 2;
    if (is_unnamed_half && is_apple(type->target))
        split->status = CCS_ERR_CONVERTED;
    else if (takes_floats_as_integers(type, role))
        ccs__split_whole(split, CCS_MT_INTEGER, RULE_VARIADIC_AS_INTEGER);
    else
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    if (is_unnamed_half && is_windows(type->target))
        split->warning = RULE_WARN_WINDOWS_OPERAND;
}

static void split_small_vector_for_gcc(const ccs_type *type, enum role role, struct split *split)
{
    if (!is_float_vector(type)) {
        ccs_part *part = ccs__split_whole(split, CCS_MT_VECTOR, RULE_SMALL_VECTOR);
        if (role == ROLE_UNNAMED && type->target->info.big_endian)
            part->target_flags = QUIRK_VA_ARG_AT_END;
    } else if (is_result(role) || role == ROLE_UNNAMED) {
        ccs__split_whole(split, CCS_MT_BYTES, RULE_SMALL_VECTOR);
        split->warning = is_result(role) ? RULE_NONE : RULE_WARN_SMALL_VECTOR;
    } else {
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SMALL_FLOAT_VECTOR)->target_flags =
            QUIRK_NO_REGISTER;
    }
}

static void split_small_vector_for_clang(const ccs_type *type, enum role role, struct split *split)
{
    if (is_result(role) && !is_power_of_two(type->info.count)) {
        split->status = CCS_ERR_UNSUPPORTED;
    } else if (is_result(role)) {
        ccs__split_spread_lanes(split, type->info.count > 1 && !is_float_vector(type),
                                RULE_SPREAD_LANES);
    } else {
        const bool is_short = type->target->info.platform == CCS_PLATFORM_ANDROID;
        split->align = 4;
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SMALL_VECTOR)->target_flags =
            is_short ? 0 : QUIRK_IN_WORD;
        if (role == ROLE_UNNAMED && type->info.size < 4 && type->target->info.big_endian)
            split->warning = RULE_WARN_SMALL_VECTOR;
    }
}

static void split_vector(const ccs_type *type, enum role role, struct split *split)
{
    const uint64_t size = type->info.size;
    const bool is_one_integer = type->info.count == 1 && size == PAIR && !is_float_vector(type);
    if (size >= WORD && is_windows_operand(type, role))
        split->warning = RULE_WARN_WINDOWS_OPERAND;
    if (size == PAIR && type->info.count == 1 && is_float_vector(type) && !is_result(role) &&
        follows_gcc(type->target))
        split->warning = RULE_WARN_QUAD_VECTOR;
    const bool is_legal = size >= WORD && size <= PAIR && is_power_of_two(type->info.count);
    if (is_hidden_vector(split->type) && (!is_legal || type->info.count == 1))
        split->status = CCS_ERR_UNSUPPORTED;
    else if (size > PAIR)
        ccs__split_address(split, RULE_BY_ADDRESS);
    else if (size < WORD && follows_gcc(type->target))
        split_small_vector_for_gcc(type, role, split);
    else if (size < WORD)
        split_small_vector_for_clang(type, role, split);
    else if (is_windows_operand(type, role))
        ccs__split_whole(split, CCS_MT_BYTES, RULE_VARIADIC_AS_INTEGER);
    else if (is_one_integer && is_result(role) && follows_clang(type->target))
        ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_INTEGER);
    else
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SHORT_VECTOR);
}

static void split_pure_scalable(const ccs_type *type, enum role role, struct split *split)
{
    const struct pure_scalable *pure = &type->shape.pure_scalable;
    uint32_t predicates = 0;
    for (uint32_t i = 0; pure->members && i < pure->count; i++)
        predicates += pure->members[i].is_predicate;
    if (role == ROLE_UNNAMED || !pure->members || predicates > PREDICATE_REGISTERS ||
        pure->count - predicates > VECTOR_REGISTERS) {
        ccs__split_address(split, RULE_SCALABLE_BY_ADDRESS);
        return;
    }
    split->rule = RULE_PURE_SCALABLE;
    for (uint32_t i = 0; i < pure->count; i++) {
        const struct scalable_member *member = &pure->members[i];
        ccs__add_part(split, member->is_predicate ? CCS_MT_PREDICATE : CCS_MT_SCALABLE,
                      member->offset, member->size)
            ->scalable = type->info.scalable;
    }
}

/* GCC 12 goes by a struct's machine mode before it looks at the members, and does not count
 * __bf16 as a float here. */
static const struct homogeneous *find_homogeneous(const ccs_type *type, ccs_rule *rule)
{
    const struct homogeneous *members = &type->shape.homogeneous;
    const ccs_type *filler = type->shape.filler;
    *rule = RULE_HOMOGENEOUS;
    if (members->base == BASE_MIXED && follows_gcc(type->target) && filler && !is_float(filler)) {
        members = &filler->shape.homogeneous;
        *rule = RULE_FILLED_BY_MEMBER;
    }
    return members->base == BASE_FLOAT || members->base == BASE_VECTOR ? members : NULL;
}

static void split_aggregate(const ccs_type *type, enum role role, struct split *split)
{
    const ccs_target *target = type->target;
    /* Apple and Windows count an alignment that the record itself asks for. */
    const bool is_standard = !is_apple(target) && !is_windows(target);
    split->align = is_standard ? natural_alignment(type) : type->info.align;
    ccs_rule rule;
    const struct homogeneous *members = find_homogeneous(type, &rule);
    if (!type->info.size || (follows_clang(target) && type->shape.is_empty &&
                             (!type->shape.is_class || is_result(role) || is_apple(target)))) {
        split->rule = type->info.size ? RULE_ONLY_PADDING : RULE_EMPTY;
        if (is_windows_operand(type, role))
            split->warning = RULE_WARN_WINDOWS_OPERAND;
    } else if (members && !takes_floats_as_integers(type, role)) {
        if (role == ROLE_UNNAMED && is_apple(target)) {
            split->align = WORD;
            split->warning = type->info.align > WORD ? RULE_WARN_ALIGNED_HOMOGENEOUS : RULE_NONE;
        } else if (!is_standard) {
            split->align = members->member_size;
        }
        ccs__split_members(split, members, rule);
        if (is_result(role) && type->shape.lowering == LOWERED_WITH_BYTES)
            split->status = CCS_ERR_UNSUPPORTED;
    } else if (type->info.size > PAIR) {
        ccs__split_address(split, RULE_BY_ADDRESS);
    } else {
        ccs__split_whole(split, CCS_MT_BYTES, members ? RULE_VARIADIC_AS_INTEGER : RULE_COMPOSITE);
    }
}

/* Apple's va_arg aligns an operand as its typedef says, unless it goes by address. */
static bool is_realigned(const ccs_type *type, const struct split *split)
{
    return split->count && !(split->parts->flags & CCS_PART_ADDRESS) &&
           greater(split->type->info.align, WORD) != greater(type->info.align, WORD);
}

CCS_SMALL void ccs__aarch64_split(const ccs_type *type, enum role role, struct split *split)
{
    type = classified_type(type);
    if (type->shape.is_nontrivial || (is_result(role) && is_microsoft_object(type) &&
                                      type->shape.homogeneous.base != BASE_VECTOR)) {
        ccs_part *address = ccs__split_address(
            split, type->shape.is_nontrivial ? RULE_NONTRIVIAL : RULE_MICROSOFT_OBJECT);
        if (is_result(role) && is_windows(type->target))
            address->target_flags = QUIRK_ADDRESS_FIRST;
    } else if (type->shape.pure_scalable.count) {
        split_pure_scalable(type, role, split);
    } else if (is_integer_or_pointer(type) && type->info.size <= PAIR) {
        split_integer(type, split);
    } else if (is_float(type)) {
        split_float(type, role, split);
    } else if (type->info.kind == CCS_VECTOR) {
        split_vector(type, role, split);
    } else {
        split_aggregate(type, role, split);
    }
    if (role == ROLE_UNNAMED && is_apple(type->target) && is_realigned(type, split))
        split->warning = RULE_WARN_ALIGNED_TYPEDEF;
}
