/* QUIRK_COUNTS_APART. Clang's front end sends to memory an aggregate for which it counts too few
 * registers. Its back end places all else, an eightbyte at a time, in the registers truly left. */
#include "targets/x86_64/eightbytes.h"

/* The state's `family_state` is 0 until the count can differ from the truth, and then holds it. */
enum { HAS_OWN_COUNT = 1, INTEGERS_SHIFT = 8, VECTORS_SHIFT = 16 };

static struct counts counted_free(const struct state *state)
{
    if (!state->family_state)
        return (struct counts){count_bits(free_among(state, BANK_GENERAL, INTEGER_ARGUMENTS)),
                               count_bits(free_among(state, BANK_FLOAT, XMM0_TO_XMM7))};
    return (struct counts){state->family_state >> INTEGERS_SHIFT & 0xff,
                           state->family_state >> VECTORS_SHIFT};
}

ccs_rule ccs__x86_64_place_empty(struct state *state, const struct group *group)
{
    if (group->marks & MARK_NO_STACK) {
        state->value->pass = CCS_PASS_IGNORE;
        if (is_variadic(state) && is_named(group))
            state->value->warning = RULE_WARN_VARIADIC_PADDING;
        return group->parts->size ? RULE_NO_STACK : RULE_NONE;
    }
    /* Once the general registers are gone, Clang makes it an integer of no bits. */
    if (!counted_free(state).integers && group->align <= EIGHTBYTE)
        return RULE_NONE;
    align_stack(state, group);
    if (has_quirk(state->target, QUIRK_FLEXIBLE_ALIGNS_STACK))
        return RULE_NONE;
    state->stack += EIGHTBYTE;
    return RULE_IDLE_SLOT;
}

bool ccs__x86_64_count_in(struct state *state, const struct group *group)
{
    struct counts left = counted_free(state);
    const struct counts needed = group->marks & MARK_UNCOUNTED        ? (struct counts){0, 0}
                                 : group->marks & MARK_COUNTED_AS_SSE ? (struct counts){0, 2}
                                                                      : registers_needed(group);
    const bool fits = needed.integers <= left.integers && needed.vectors <= left.vectors;
    if (fits)
        left = (struct counts){left.integers - needed.integers, left.vectors - needed.vectors};
    state->family_state =
        HAS_OWN_COUNT | left.integers << INTEGERS_SHIFT | left.vectors << VECTORS_SHIFT;
    return fits && !(group->marks & MARK_UNCOUNTED);
}

/* Each eightbyte takes a register if one of its class is left, and otherwise a stack slot. */
static void place_eightbytes_apart(struct state *state, const struct group *group)
{
    for (struct rest rest = all_of(group); !is_placed(&rest);) {
        if (takes_sse(group, rest.part)) {
            if (put_in_first_free(state, rest.part, BANK_FLOAT, XMM0_TO_XMM7, CCS_REG_FLOAT)) {
                finish_part(&rest);
                continue;
            }
        } else if (free_among(state, BANK_GENERAL, INTEGER_ARGUMENTS)) {
            put_word(state, &rest, take_integer_register(state, INTEGER_ARGUMENTS), EIGHTBYTE);
            continue;
        }
        struct rest stacked = rest;
        stacked.count = group->class == CLASS_MIXED ? 1 : rest.count;
        put_on_stack(state, stacked, EIGHTBYTE, EIGHTBYTE, 0);
        while (stacked.count--)
            finish_part(&rest);
    }
}

ccs_rule ccs__x86_64_place_by_own_count(struct state *state, const struct group *group)
{
    const ccs_target *target = state->target;
    const ccs_part *first = group->parts;
    const bool is_counted = ccs__x86_64_count_in(state, group);
    const bool is_aggregate = first->machine_type == CCS_MT_BYTES ||
                              (first->flags & CCS_PART_MEMBER) ||
                              (first->machine_type == CCS_MT_VECTOR && first->size <= EIGHTBYTE);
    if ((is_counted || !is_aggregate) &&
        take_eightbytes(state, group, INTEGER_ARGUMENTS, XMM0_TO_XMM7))
        return RULE_REGISTERS;
    if (is_counted && (group->marks & MARK_FLOATS_AS_VECTOR) &&
        !has_at_least(free_among(state, BANK_FLOAT, XMM0_TO_XMM7), registers_needed(group).vectors))
        return refuse(state, CCS_ERR_UNSUPPORTED);
    const bool is_apart =
        group->marks & MARK_INT128
            ? has_quirk(target, is_counted ? QUIRK_HALVES_INT128 : QUIRK_SPLITS_INT128)
            : is_counted && first->size != group->size;
    const bool skips_r9 = !is_apart && (group->marks & MARK_INT128) &&
                          has_quirk(target, QUIRK_INT128_SKIPS_R9) &&
                          free_among(state, BANK_GENERAL, 1 << R9);
    if (skips_r9)
        skip_registers(state, BANK_GENERAL, 1 << R9);
    const uint32_t vectors = registers_needed(group).vectors;
    const bool leaves_vectors =
        vectors && has_at_least(free_among(state, BANK_FLOAT, XMM0_TO_XMM7), vectors) &&
        has_at_least(free_among(state, BANK_GENERAL, INTEGER_ARGUMENTS),
                     registers_needed(group).integers);
    if (!is_named(group) && (is_apart || skips_r9 || leaves_vectors))
        state->value->warning = RULE_WARN_UNNAMED_MISCOUNT;
    (is_apart ? place_eightbytes_apart : put_in_memory)(state, group);
    return is_apart ? RULE_EIGHTBYTES_APART : RULE_NO_REGISTER_LEFT;
}
