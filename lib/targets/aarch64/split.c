/* Stage B of AAPCS64: how a C type is cut into parts. No C type meets B.2. */
#include "targets/aarch64/family.h"

enum { VECTOR_REGISTERS = 8, PREDICATE_REGISTERS = 4 };

/* B.1. One that could never find its registers meets C.8 at once. */
static void split_pure_scalable(const ccs_type *type, struct split *split)
{
    const struct aarch64_shape *shape = aarch64_shape(type);
    const uint32_t count =
        shape->scalable_count > SCALABLE_MEMBER_LIMIT ? 0 : shape->scalable_count;
    uint32_t predicates = 0;
    for (uint32_t i = 0; i < count; i++)
        predicates += shape->scalable[i].is_predicate;
    if (is_unnamed(split) || !count || predicates > PREDICATE_REGISTERS ||
        count - predicates > VECTOR_REGISTERS) {
        ccs__split_address(split, RULE_SCALABLE_BY_ADDRESS);
        return;
    }
    split->rule = RULE_PURE_SCALABLE;
    for (const struct scalable_member *each = shape->scalable; each != shape->scalable + count;
         each++)
        ccs__add_part(split, each->is_predicate ? CCS_MT_PREDICATE : CCS_MT_SCALABLE, each->offset,
                      each->size)
            ->scalable = type->info.scalable;
}

/* B.3. Apple and Windows align it on the stack by its member, and Apple an operand by its slot. */
static void split_homogeneous(const struct homogeneous *members, struct split *split)
{
    const ccs_target *target = split->type->target;
    if (is_apple(target) || is_windows(target))
        split->align = is_unnamed(split) ? WORD : members->member_size;
    ccs__split_members(split, members, RULE_HOMOGENEOUS);
}

static void split_composite(const ccs_type *type, struct split *split)
{
    const ccs_target *target = type->target;
    const struct homogeneous *members = homogeneous_of(type);
    const bool is_homogeneous = members->base == BASE_FLOAT || members->base == BASE_VECTOR;
    /* B.6. Apple and Windows count an alignment that the record itself asks for. */
    if (!is_apple(target) && !is_windows(target))
        split->align = ccs__aarch64_natural_alignment(type);
    if (!type->info.size)
        split->rule = RULE_EMPTY;
    else if (ccs__aarch64_split_odd_aggregate(type, split))
        return;
    else if (is_homogeneous && !takes_floats_as_integers(split))
        split_homogeneous(members, split);
    else if (type->info.size > PAIR)
        ccs__split_address(split, RULE_BY_ADDRESS); /* B.4 */
    else                                            /* B.5 */
        ccs__split_whole(split, CCS_MT_BYTES,
                         is_homogeneous ? RULE_VARIADIC_AS_INTEGER : RULE_COMPOSITE);
}

static void split_vector(const ccs_type *type, struct split *split)
{
    if (ccs__aarch64_split_odd_vector(type, split))
        return;
    if (type->info.size > PAIR)
        split_composite(type, split);
    else if (is_windows_operand(split))
        ccs__split_whole(split, CCS_MT_BYTES, RULE_VARIADIC_AS_INTEGER);
    else
        ccs__split_whole(split, CCS_MT_VECTOR, RULE_SHORT_VECTOR);
}

static void split_class_address(const ccs_type *type, struct split *split, ccs_rule rule)
{
    ccs_part *address = ccs__split_address(split, rule);
    if (is_result(split) && type->target->model.microsoft_classes)
        address->target_flags = MARK_ADDRESS_FIRST;
}

void ccs__aarch64_split(const ccs_type *type, struct split *split)
{
    const ccs_rule class_rule = class_address_rule(type, split);
    /* Windows returns any homogeneous aggregate of vectors in registers. */
    if (class_rule &&
        (class_rule != RULE_MICROSOFT_OBJECT || homogeneous_of(type)->base != BASE_VECTOR)) {
        split_class_address(type, split, class_rule);
    } else if (aarch64_shape(type)->scalable_count &&
               !(is_record(type) && has_quirk(type->target, QUIRK_NO_SCALABLE_RECORDS))) {
        split_pure_scalable(type, split);
    } else if (is_integer_or_pointer(type) && type->info.size <= PAIR) {
        if (split->type->bare->info.kind == CCS_BITINT) /* see QUIRK_BITINT_IN_WORDS */
            split->align = (uint32_t)type->info.size;
        ccs__split_evenly(split, CCS_MT_INTEGER, WORD, RULE_INTEGER);
        if (is_apple(type->target))
            ccs__extend_part(split, split->parts, 4);
    } else if (is_float(type) && takes_floats_as_integers(split)) {
        ccs__split_whole(split, CCS_MT_INTEGER, RULE_VARIADIC_AS_INTEGER);
    } else if (is_float(type)) {
        ccs__split_whole(split, CCS_MT_FLOAT, RULE_FLOAT);
    } else if (type->info.kind == CCS_VECTOR) {
        split_vector(type, split);
    } else {
        split_composite(type, split);
    }
    ccs__aarch64_note_quirks(type, split);
}
