/* Where each group of parts goes: the psABI's "Hardware Floating-Point Calling Convention", and
 * then its "Integer Calling Convention". The state's `family_state` counts the general registers
 * that Clang's front end wrongly holds to be taken. */
#include "cc/engine.h"
#include "targets/riscv/family.h"

/* CLASS_GENERAL is a scalar or block of up to 2*XLEN, and CLASS_FLOAT one or two reals. */
enum {
    CLASS_MIXED = FIRST_FAMILY_CLASS, /* a real and an integer, in either order */
    CLASS_INTEGER_PAIR,
    CLASS_AGGREGATE, /* a backend's parts that are not flattened, or that C would not have cut */
    CLASS_EMPTY,
    CLASS_REFUSED
};

static bool is_whole_words(const ccs_target *target, const struct group *group)
{
    const ccs_part *first = group->parts;
    if (group->count == 1)
        return !(first->flags & CCS_PART_MEMBER);
    return group->count == 2 && first->size == xlen(target) &&
           first[1].offset == first->offset + first->size;
}

unsigned ccs__riscv_classify(const ccs_target *target, unsigned convention, bool is_result,
                             const struct group *group)
{
    (void)convention;
    (void)is_result;
    if (!group->parts->size)
        return CLASS_EMPTY;
    if (machine_types(group) & ~(unsigned)PLAIN_TYPES)
        return CLASS_REFUSED;
    uint32_t reals = 0, integers = 0;
    for (const ccs_part *part = group->parts; part != group->parts + group->count; part++) {
        if (part->machine_type == CCS_MT_FLOAT)
            reals += part->size <= abi_flen(target);
        else if (part->machine_type != CCS_MT_VECTOR)
            integers += part->size <= xlen(target);
    }
    if (reals + integers == group->count && group->count <= MEMBER_LIMIT && abi_flen(target)) {
        if (!integers)
            return CLASS_FLOAT;
        if (reals || (group->marks & MARK_HIDES_REAL))
            return CLASS_MIXED;
        if (group->marks & MARK_INTEGER_PAIR)
            return CLASS_INTEGER_PAIR;
    }
    return is_whole_words(target, group) && !is_passed_by_reference(target, group->size)
               ? CLASS_GENERAL
               : CLASS_AGGREGATE;
}

static ccs_status begin(struct state *state)
{
    return state->facts.convention == CCS_CONV_DEFAULT ? CCS_OK : CCS_ERR_CONVENTION;
}

/* A real that is narrower than FLEN is NaN-boxed. */
static void put_real(struct state *state, const ccs_part *part, uint64_t candidates)
{
    const uint32_t flen = state->target->info.float_size;
    ccs_piece *piece = put_in_first_free(state, part, BANK_FLOAT, candidates, CCS_REG_FLOAT);
    if (part->size < flen && part->machine_type == CCS_MT_FLOAT) {
        piece->extend = CCS_EXTEND_NAN_BOX;
        piece->extend_to = (uint8_t)flen;
    }
}

/* Gives each real a float register and each integer a general one, or gives none. */
static bool take_members(struct state *state, const struct group *group, uint64_t candidates)
{
    const bool is_mixed = group->class == CLASS_MIXED;
    const uint32_t reals = group->class == CLASS_FLOAT ? group->count : is_mixed;
    const uint32_t integers = group->class == CLASS_INTEGER_PAIR ? group->count : is_mixed;
    if (!has_at_least(free_among(state, BANK_FLOAT, candidates), reals) ||
        !has_at_least(free_among(state, BANK_GENERAL, candidates), integers))
        return false;
    for (uint32_t i = 0; i < group->count; i++) {
        const ccs_part *part = &group->parts[i];
        const bool is_real =
            group->marks & MARK_HIDES_REAL ? i : part->machine_type == CCS_MT_FLOAT;
        if (is_mixed ? is_real : reals)
            put_real(state, part, candidates);
        else
            put_in_first_free(state, part, BANK_GENERAL, candidates, CCS_REG_GENERAL);
    }
    if (is_mixed && group->count == 1)
        skip_registers(state, BANK_FLOAT, first_free(state, BANK_FLOAT, candidates));
    return true;
}

/* A variadic argument that is aligned to 2*XLEN starts at an even register. Returns whether it
 * skipped one. */
static bool skip_to_even(struct state *state, const struct group *group)
{
    if (group->form == FORM_INTEGER || group->align <= xlen(state->target) || is_named(group))
        return false;
    const uint64_t odd = first_free(state, BANK_GENERAL, ARGUMENTS) & ODD_ARGUMENTS;
    skip_registers(state, BANK_GENERAL, odd);
    return odd;
}

/* Each XLEN bits take the next register; what finds none is on the stack. */
static ccs_rule put_words(struct state *state, const struct group *group)
{
    const ccs_target *target = state->target;
    const bool skipped = skip_to_even(state, group);
    struct rest rest = all_of(group);
    fill_general(state, &rest, ARGUMENTS, xlen(target));
    if (is_placed(&rest) && group->class == CLASS_FLOAT)
        last_piece(state)->machine_type = CCS_MT_INTEGER;
    if (is_placed(&rest))
        return skipped ? RULE_ALIGNED_PAIR : RULE_GENERAL_REGISTERS;
    const bool is_split = has_begun(&rest, group);
    ccs_piece *piece =
        put_on_stack(state, rest, slot_align(target, is_split ? 1 : group->align), xlen(target), 0);
    if (has_quirk(target, QUIRK_NO_WIDENING_ON_STACK))
        piece->extend = piece->extend_to = 0;
    return is_split ? RULE_SPLIT : RULE_STACK;
}

static ccs_rule by_integer_convention(struct state *state, const struct group *group)
{
    if (group->class == CLASS_GENERAL || (group->class == CLASS_FLOAT && is_fundamental(group)))
        return put_words(state, group);
    return is_passed_by_reference(state->target, group->size)
               ? ccs__otherwise_by_address(state, group)
               : ccs__otherwise_as_bytes(state, group);
}

/* Whether Clang's front end, after an _Atomic real, may judge otherwise than the registers say. */
static bool is_miscounted(const struct state *state, const struct group *group)
{
    const uint32_t reals = group->class == CLASS_FLOAT ? group->count : 1;
    return state->family_state && !is_fundamental(group) &&
           (!has_at_least(free_among(state, BANK_FLOAT, ARGUMENTS), reals) ||
            (group->class != CLASS_FLOAT &&
             !has_at_least(free_among(state, BANK_GENERAL, ARGUMENTS), state->family_state + 2)));
}

static ccs_rule argument(struct state *state, const struct group *group)
{
    switch (group->class) {
    case CLASS_FLOAT:
    case CLASS_MIXED:
    case CLASS_INTEGER_PAIR:
        if (!is_named(group))
            return by_integer_convention(state, group);
        if (is_miscounted(state, group))
            return refuse(state, CCS_ERR_UNSUPPORTED);
        if (group->marks & MARK_MISCOUNTED)
            state->family_state += group->words;
        if (take_members(state, group, ARGUMENTS))
            return group->class == CLASS_FLOAT ? RULE_FLOAT_REGISTERS : RULE_MEMBER_REGISTERS;
        by_integer_convention(state, group);
        return RULE_AS_INTEGERS;
    case CLASS_GENERAL:
    case CLASS_AGGREGATE:
        return by_integer_convention(state, group);
    case CLASS_EMPTY:
        return ccs__riscv_place_empty(state, group);
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
}

/* As a first named argument would be passed, in the first two registers of each kind. */
static ccs_rule result(struct state *state, const struct group *group)
{
    switch (group->class) {
    case CLASS_FLOAT:
    case CLASS_MIXED:
    case CLASS_INTEGER_PAIR:
        if (take_members(state, group, RESULTS))
            return RULE_RESULT_REGISTERS;
        break;
    case CLASS_EMPTY:
        return RULE_NONE;
    case CLASS_REFUSED:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    default:
        break;
    }
    const bool is_pair = group->size > xlen(state->target);
    if (is_passed_by_reference(state->target, group->size) ||
        !has_at_least(free_among(state, BANK_GENERAL, RESULTS), is_pair ? 2 : 1))
        return RULE_NO_RESULT_REGISTER;
    by_integer_convention(state, group);
    return RULE_RESULT_REGISTERS;
}

DEFINE_ABI(ccs__riscv_abi, begin, argument, result, NULL, 0);
