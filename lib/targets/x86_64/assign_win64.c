/* Where each group of parts goes in Microsoft's x64 calling convention. Every argument takes one
 * slot. Each of the first four has a general register, an xmm register and 8 bytes of home area. */
#include "cc/engine.h"
#include "targets/x86_64/family.h"

enum {
    SLOT_REGISTERS = 1 << RCX | 1 << RDX | 1 << R8 | 1 << R9,
    XMM0 = 0x1,
    XMM0_TO_XMM3 = 0xf,
    HOME_AREA = 32
};

enum {
    CLASS_BY_ADDRESS = FIRST_FAMILY_CLASS, /* a backend's wide part: C would pass its address */
    CLASS_SEVERAL,                         /* a backend's group, which is one aggregate here */
    CLASS_X87_RESULT,
    CLASS_EMPTY,
    CLASS_REFUSED
};

static unsigned classify_result(const ccs_target *target, const struct group *group)
{
    const ccs_part *first = group->parts;
    if (first->machine_type == CCS_MT_X87)
        return group->count == 1 && target->info.platform != CCS_PLATFORM_WINDOWS
                   ? CLASS_X87_RESULT
                   : CLASS_BY_ADDRESS;
    if (is_uniform(group, greater(TWO_EIGHTBYTES, target->info.vector_size)) &&
        (group->count == 1 || first->size >= TWO_EIGHTBYTES))
        return CLASS_FLOAT;
    return group->words == 1 && is_power_of_two(first->size) ? CLASS_GENERAL : CLASS_BY_ADDRESS;
}

unsigned ccs__x86_64_classify_win64(const ccs_target *target, bool is_result,
                                    const struct group *group)
{
    const ccs_part *first = group->parts;
    if (!first->size)
        return CLASS_EMPTY;
    if (machine_types(group) & SCALABLE_TYPES)
        return CLASS_REFUSED;
    if (is_result)
        return classify_result(target, group);
    if (group->count > 1)
        return CLASS_SEVERAL;
    if (first->size > EIGHTBYTE || !is_power_of_two(first->size))
        return CLASS_BY_ADDRESS;
    return first->machine_type == CCS_MT_FLOAT ? CLASS_FLOAT : CLASS_GENERAL;
}

static ccs_status begin(struct state *state)
{
    state->facts.convention = CCS_CONV_X86_64_MS;
    state->convention = MICROSOFT;
    state->stack = HOME_AREA;
    return CCS_OK;
}

/* From the xmm registers of slots to their general ones, and back. */

static uint64_t general_twins(uint64_t xmm)
{
    return (xmm & 0x3) << RCX | (xmm & 0xc) << (R8 - 2);
}

static uint64_t xmm_twins(uint64_t general)
{
    return (general >> RCX & 0x3) | (general >> (R8 - 2) & 0xc);
}

/* A variadic callee finds a float in the general register, which it stores in the home area. */
static ccs_rule put_float(struct state *state, const struct group *group, uint64_t slot)
{
    const ccs_reg general = make_reg(CCS_REG_GENERAL, lowest_bit(slot));
    const ccs_reg xmm = make_reg(CCS_REG_FLOAT, lowest_bit(xmm_twins(slot)));
    const bool is_twice = is_variadic(state) &&
                          (!is_named(group) || has_quirk(state->target, QUIRK_COPIES_NAMED_FLOATS));
    take_registers(state, BANK_FLOAT, xmm_twins(slot));
    if (!is_twice) {
        skip_registers(state, BANK_GENERAL, slot);
        put_in_register(state, group->parts, xmm);
        return RULE_SLOT;
    }
    take_registers(state, BANK_GENERAL, slot);
    put_in_register(state, group->parts, is_named(group) ? xmm : general);
    put_in_register(state, group->parts, is_named(group) ? general : xmm)->flags = CCS_PIECE_ALSO;
    return RULE_BOTH_REGISTERS;
}

static ccs_rule take_slot(struct state *state, const struct group *group)
{
    const bool follows_this =
        has_this_first(state) && (group->parts->flags & CCS_PART_HIDDEN_RESULT);
    /* A backend that takes an xmm register between steps has used up its slot. */
    const uint64_t candidates =
        (follows_this ? 1 << RDX : SLOT_REGISTERS) & ~general_twins(state->taken.words[BANK_FLOAT]);
    const uint64_t slot = first_free(state, BANK_GENERAL, candidates);
    if (!slot && (group->marks & MARK_NO_STACK)) {
        state->value->pass = CCS_PASS_IGNORE;
        return RULE_NO_STACK;
    }
    if (!slot) {
        put_on_stack(state, all_of(group), EIGHTBYTE, EIGHTBYTE, 0);
        return RULE_STACK_SLOT;
    }
    if ((group->marks & MARK_NO_STACK) && is_variadic(state))
        state->value->warning = RULE_WARN_VARIADIC_PADDING;
    if (group->class == CLASS_FLOAT)
        return put_float(state, group, slot);
    take_registers(state, BANK_GENERAL, slot);
    skip_registers(state, BANK_FLOAT, xmm_twins(slot));
    put_in_register(state, group->parts, make_reg(CCS_REG_GENERAL, lowest_bit(slot)));
    return follows_this ? RULE_AFTER_THIS : RULE_SLOT;
}

static ccs_rule argument(struct state *state, const struct group *group)
{
    switch (group->class) {
    case CLASS_GENERAL:
    case CLASS_FLOAT:
        return take_slot(state, group);
    case CLASS_BY_ADDRESS:
        return ccs__otherwise_by_address(state, group);
    case CLASS_SEVERAL:
        return ccs__otherwise_as_bytes(state, group);
    case CLASS_EMPTY:
        return RULE_NONE;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
}

static ccs_rule result(struct state *state, const struct group *group)
{
    const ccs_part *first = group->parts;
    unsigned number;
    bool fitted;
    switch (group->class) {
    case CLASS_GENERAL:
        fitted = put_in_first_free(state, first, BANK_GENERAL, 1 << RAX, CCS_REG_GENERAL);
        break;
    case CLASS_FLOAT:
        /* Only Clang's vectors that are wider than a register come in several. */
        fitted = take_run(state, BANK_FLOAT, group->count > 1 ? XMM0_TO_XMM3 : XMM0, group->count,
                          &number);
        if (fitted)
            put_members(state, group, make_reg(vector_class(first->size), number));
        break;
    case CLASS_X87_RESULT:
        return put_in_first_free(state, first, BANK_X87, 1, CCS_REG_X87) ? RULE_RESULT_X87
                                                                         : RULE_NO_RESULT_REGISTER;
    case CLASS_BY_ADDRESS:
        return RULE_NO_RESULT_REGISTER;
    case CLASS_EMPTY:
        return RULE_NONE;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
    return fitted ? RULE_RESULT_SLOT : RULE_NO_RESULT_REGISTER;
}

DEFINE_ABI(ccs__x86_64_win64_abi, begin, argument, result, NULL, 0);
