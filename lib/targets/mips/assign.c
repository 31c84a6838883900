/* Where each group of parts goes. Arguments fill slots in a row, of which the first four (o32) or
 * eight (n32, n64) are registers. The state's `family_state` is 1 while Clang's offset has drifted
 * from the real slot. */
#include "cc/engine.h"
#include "targets/mips/family.h"

enum { O32_HOME_AREA = 16 };
enum {
    A0_TO_A3 = 0xf << A0,
    A0_TO_A7 = 0xff << A0,
    ODD_REGISTERS = 0xaaa,
    F12_AND_F13 = 0x3 << F12,
    F12_AND_F14 = 0x5 << F12,
    F12_TO_F15 = 0xf << F12,
    V0_TO_A1 = 0xf << V0,
    V0_AND_V1 = 0x3 << V0,
    V0_AND_A0 = 0x5 << V0,
    F0_AND_F1 = 0x3,
    F0_AND_F2 = 0x5
};

/* An argument of CLASS_FLOAT has a part that may take a float register. */
enum {
    CLASS_WRAPPED_QUAD_RESULT = FIRST_FAMILY_CLASS,
    CLASS_SOFT_PAIR_RESULT,
    CLASS_MEMORY_RESULT,
    CLASS_REFUSED
};

static bool fpu_takes(const ccs_target *target, const ccs_part *part)
{
    const bool is_quad_half = (part->flags & CCS_WAS_F128) && !is_o32(target);
    return (part->machine_type == CCS_MT_FLOAT || is_quad_half) &&
           part->size <= target->info.float_size;
}

static uint32_t count_floats(const ccs_target *target, const struct group *group)
{
    uint32_t floats = 0;
    for (uint32_t i = 0; i < group->count; i++)
        floats += fpu_takes(target, &group->parts[i]);
    return floats;
}

static unsigned classify_result(const ccs_target *target, const struct group *group)
{
    const uint32_t flags = group->parts->flags;
    const bool is_hard = target->info.hard_float;
    if (is_o32(target) && (flags & CCS_RET_WAS_FLOAT_VECTOR))
        return CLASS_MEMORY_RESULT;
    if (!is_o32(target) && (flags & CCS_WAS_F128)) {
        if (!(flags & CCS_WAS_FLOAT) && (is_hard || !has_quirk(target, QUIRK_UNWRAPS_SOFT_QUAD)))
            return CLASS_WRAPPED_QUAD_RESULT;
        return is_hard ? CLASS_FLOAT : CLASS_SOFT_PAIR_RESULT;
    }
    if (group->marks & MARK_EVERY_OTHER)
        return CLASS_SOFT_PAIR_RESULT;
    return count_floats(target, group) == group->count ? CLASS_FLOAT : CLASS_GENERAL;
}

unsigned ccs__mips_classify(const ccs_target *target, unsigned convention, bool is_result,
                            const struct group *group)
{
    const ccs_part *first = group->parts;
    /* A backend must cut an f128 in halves for float registers to hold it. */
    const bool is_whole_quad = !is_o32(target) && (first->flags & CCS_WAS_F128) &&
                               first->size > N_SLOT &&
                               (is_result || first->machine_type != CCS_MT_BYTES);
    if (is_whole_quad || (machine_types(group) & ~(unsigned)PLAIN_TYPES))
        return CLASS_REFUSED;
    if (is_result)
        return classify_result(target, group);
    const bool may_lead = group->count == 1 && !(first->flags & CCS_WAS_FLOAT_VECTOR) &&
                          group->align <= greater(O32_SLOT, first->size) && convention == STANDARD;
    return is_named(group) && count_floats(target, group) && (may_lead || !is_o32(target))
               ? CLASS_FLOAT
               : CLASS_GENERAL;
}

static ccs_status begin(struct state *state, uint32_t slot)
{
    if (state->facts.convention != CCS_CONV_DEFAULT)
        return CCS_ERR_CONVENTION;
    if (slot == O32_SLOT) {
        state->stack = O32_HOME_AREA;
        state->convention = is_variadic(state) ? O32_VARIADIC_FUNCTION : STANDARD;
    }
    if (mips_config(state->target)->abicalls)
        state->facts.callee_address = make_reg(CCS_REG_GENERAL, T9);
    return CCS_OK;
}

static uint64_t slot_registers(uint32_t slot)
{
    return slot == O32_SLOT ? A0_TO_A3 : A0_TO_A7;
}

/* On n32 and n64 a slot has a register of each kind, and a part that takes one uses up both. */
static uint64_t float_twins(uint64_t general, uint32_t slot)
{
    return slot == N_SLOT ? general << (F12 - A0) : 0;
}

static void skip_slot(struct state *state, uint32_t slot)
{
    const uint64_t next = first_free(state, BANK_GENERAL, slot_registers(slot));
    skip_registers(state, BANK_GENERAL, next);
    skip_registers(state, BANK_FLOAT, float_twins(next, slot));
    if (!next)
        state->stack = align_up(state->stack, slot) + slot;
}

static bool is_at_odd_slot(const struct state *state, uint32_t slot)
{
    const uint64_t next = first_free(state, BANK_GENERAL, slot_registers(slot));
    return next ? next & ODD_REGISTERS : align_up(state->stack, slot) & slot;
}

/* o32: f12 and f14 serve while no general register carries anything. */
static bool take_leading_float(struct state *state, const struct group *group)
{
    const ccs_target *target = state->target;
    const bool is_in_a_row =
        target->info.float_size == 4 && has_quirk(target, QUIRK_SINGLES_IN_A_ROW);
    if ((used_registers(state).words[BANK_GENERAL] & A0_TO_A3) ||
        !put_in_first_free(state, group->parts, BANK_FLOAT, is_in_a_row ? F12_AND_F13 : F12_AND_F14,
                           CCS_REG_FLOAT))
        return false;
    if (group->words > 1) {
        if (is_at_odd_slot(state, O32_SLOT))
            skip_slot(state, O32_SLOT);
        skip_slot(state, O32_SLOT);
        state->family_state = 0;
    }
    skip_slot(state, O32_SLOT);
    return true;
}

/* Skips a slot, or not, for a value that is aligned to two. Returns the rule, if it matters. */
static ccs_rule pad(struct state *state, const struct group *group, uint32_t slot)
{
    const bool is_paired_vector = slot == O32_SLOT && group->words > 1 && group->size > O32_SLOT &&
                                  (group->parts->flags & CCS_WAS_FLOAT_VECTOR);
    if (group->align <= slot && !is_paired_vector)
        return RULE_NONE;
    const bool is_odd = is_at_odd_slot(state, slot);
    bool skips = is_odd;
    if (group->marks & MARK_PADS_BY_OFFSET)
        skips = is_odd != (state->family_state != 0);
    if (group->marks & MARK_NEVER_PADS)
        skips = false;
    if (skips != is_odd && !is_named(group)) {
        state->value->warning = RULE_WARN_UNNAMED_ALIGNMENT;
        skips = is_odd;
    }
    if (skips)
        skip_slot(state, slot);
    return skips != is_odd ? RULE_ODD_SLOT : skips ? RULE_EVEN_SLOT : RULE_NONE;
}

/* Gives parts the registers of the next slots, until either runs out. */
static void fill_registers(struct state *state, const struct group *group, struct rest *rest,
                           uint32_t slot)
{
    for (uint64_t next = 0; !is_placed(rest);) {
        next = word_register(state, rest, slot_registers(slot), next);
        if (!next)
            return;
        if (slot == N_SLOT && group->class == CLASS_FLOAT &&
            (group->count == 1 || fpu_takes(state->target, rest->part))) {
            skip_registers(state, BANK_GENERAL, next);
            take_registers(state, BANK_FLOAT, float_twins(next, slot));
            put_in_register(state, rest->part,
                            make_reg(CCS_REG_FLOAT, lowest_bit(float_twins(next, slot))));
            finish_part(rest);
        } else {
            take_registers(state, BANK_GENERAL, next);
            skip_registers(state, BANK_FLOAT, float_twins(next, slot));
            put_word(state, rest, lowest_bit(next), slot);
        }
    }
}

/* An integer is widened to fill its slot, and a softened float is not. */
static void fill_stack(struct state *state, const struct group *group, struct rest rest,
                       uint32_t align, uint32_t slot)
{
    const bool at_end = state->target->info.big_endian && !(group->parts->flags & CCS_WAS_FLOAT);
    ccs_piece *piece = put_on_stack(state, rest, align, slot, at_end ? 1 << CCS_MT_INTEGER : 0);
    if (slot == N_SLOT && (group->marks & MARK_WORD_ON_STACK)) {
        piece->extend = piece->size < 4 ? piece->extend : CCS_EXTEND_NONE;
        piece->extend_to = piece->size < 4 ? 4 : 0;
    }
}

/* va_arg reads a short float at the start of its slot, which for a big-endian register is the high
 * end. GCC's callers leave it at the low one. */
static void raise_short_float(struct state *state, const struct group *group)
{
    if (!state->target->info.big_endian || !(group->parts->flags & CCS_WAS_FLOAT) ||
        group->size != 4)
        return;
    last_piece(state)->shift = 32;
    state->value->warning = RULE_WARN_UNNAMED_FLOAT;
}

/* What placing the group does to later arguments, beyond the slots that it takes. */
static void heed_marks(struct state *state, const struct group *group, uint32_t slot)
{
    if (group->marks & MARK_ALIGNS_OFFSET)
        state->family_state = is_at_odd_slot(state, slot);
    if (group->marks & MARK_DRIFTS)
        state->family_state ^= 1;
    if (slot == O32_SLOT && (group->marks & MARK_ENDS_FLOATS))
        skip_registers(state, BANK_FLOAT, F12_TO_F15);
}

/* The rule for a group that found registers with no padding. */
static ccs_rule register_rule(const struct state *state, const struct group *group)
{
    if (is_empty_group(group))
        return RULE_NONE;
    if (!(group->parts->flags & CCS_WAS_FLOAT) || !fpu_takes(state->target, group->parts))
        return RULE_SLOTS;
    if (!is_named(group) || state->convention == O32_VARIADIC_FUNCTION)
        return RULE_VARIADIC_FLOAT;
    return is_o32(state->target) ? RULE_LATE_FLOAT : RULE_SLOTS;
}

static ccs_rule argument(struct state *state, const struct group *group, uint32_t slot)
{
    if (group->class == CLASS_REFUSED)
        return refuse(state, CCS_ERR_UNSUPPORTED);
    /* A backend that takes a float register between steps has used up its slot. */
    if (slot == N_SLOT)
        skip_registers(state, BANK_GENERAL,
                       state->taken.words[BANK_FLOAT] >> (F12 - A0) & A0_TO_A7);
    if ((group->marks & MARK_BYTES_IN_LAST_SLOT) &&
        !has_at_least(free_among(state, BANK_GENERAL, A0_TO_A7), 2)) {
        ccs__otherwise_as_bytes(state, group);
        return RULE_LAST_SLOT;
    }
    if (slot == O32_SLOT && group->class == CLASS_FLOAT && take_leading_float(state, group))
        return RULE_LEADING_FLOAT;

    const ccs_rule padding = pad(state, group, slot);
    struct rest rest = all_of(group);
    fill_registers(state, group, &rest, slot);
    const bool starts_pair =
        group->align > slot && padding != RULE_ODD_SLOT && !has_begun(&rest, group);
    if (is_placed(&rest) && slot == N_SLOT && !is_named(group))
        raise_short_float(state, group);
    if (!is_placed(&rest))
        fill_stack(state, group, rest, starts_pair ? 2 * slot : slot, slot);
    heed_marks(state, group, slot);
    if (padding)
        return padding;
    if (is_placed(&rest))
        return register_rule(state, group);
    return has_begun(&rest, group) ? RULE_SPLIT : RULE_STACK;
}

/* Returns `rule`, or RULE_NO_RESULT_REGISTER. */
static ccs_rule return_in_general(struct state *state, const struct group *group,
                                  uint64_t registers, uint32_t slot, ccs_rule rule)
{
    struct rest rest = all_of(group);
    fill_general(state, &rest, registers, slot);
    return is_placed(&rest) ? rule : RULE_NO_RESULT_REGISTER;
}

static ccs_rule return_in_floats(struct state *state, const struct group *group, uint64_t registers,
                                 ccs_rule rule)
{
    for (struct rest rest = all_of(group); !is_placed(&rest); finish_part(&rest))
        if (!put_in_first_free(state, rest.part, BANK_FLOAT, registers, CCS_REG_FLOAT))
            return RULE_NO_RESULT_REGISTER;
    return rule;
}

static ccs_rule result(struct state *state, const struct group *group, uint32_t slot)
{
    switch (group->class) {
    case CLASS_GENERAL:
        return return_in_general(state, group, slot == O32_SLOT ? V0_TO_A1 : V0_AND_V1, slot,
                                 RULE_RESULT_REGISTERS);
    case CLASS_FLOAT:
        return return_in_floats(state, group, F0_AND_F2, RULE_RESULT_REGISTERS);
    case CLASS_SOFT_PAIR_RESULT:
        return return_in_general(state, group, V0_AND_A0, slot, RULE_RESULT_SOFT_PAIR);
    case CLASS_WRAPPED_QUAD_RESULT:
        return state->target->info.hard_float
                   ? return_in_floats(state, group, F0_AND_F1, RULE_RESULT_STRUCT_QUAD)
                   : return_in_general(state, group, V0_AND_V1, slot, RULE_RESULT_STRUCT_QUAD);
    case CLASS_MEMORY_RESULT:
        return RULE_NO_RESULT_REGISTER;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
}

/* The same rules for each size of slot. */
#define DEFINE_FOR_SLOT(abi, slot, scalar_marks)                                                   \
    static ccs_status abi##_begin(struct state *state)                                             \
    {                                                                                              \
        return begin(state, slot);                                                                 \
    }                                                                                              \
    static ccs_rule abi##_argument(struct state *state, const struct group *group)                 \
    {                                                                                              \
        return argument(state, group, slot);                                                       \
    }                                                                                              \
    static ccs_rule abi##_result(struct state *state, const struct group *group)                   \
    {                                                                                              \
        return result(state, group, slot);                                                         \
    }                                                                                              \
    DEFINE_ABI(ccs__mips_##abi##_abi, abi##_begin, abi##_argument, abi##_result, NULL, scalar_marks)

DEFINE_FOR_SLOT(o32, O32_SLOT, MARK_ALIGNS_OFFSET);
DEFINE_FOR_SLOT(n, N_SLOT, MARK_WORD_ON_STACK);
