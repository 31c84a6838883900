/* Where each group of parts goes on System V: "Passing" and "Returning of Values" in the psABI's
 * section 3.2.3. */
#include "cc/engine.h"
#include "targets/x86_64/eightbytes.h"

enum {
    RAX_AND_RDX = 1 << RAX | 1 << RDX,
    XMM0_AND_XMM1 = 0x3,
    XMM0_TO_XMM3 = 0xf,
    ST0_AND_ST1 = 0x3
};

static bool fits_registers(const ccs_target *target, const struct group *group)
{
    for (const ccs_part *part = group->parts; part != group->parts + group->count; part++)
        if (part->size > greater(TWO_EIGHTBYTES, is_sse(part) && part->size == group->parts->size
                                                     ? target->info.vector_size
                                                     : 0))
            return false;
    return true;
}

unsigned ccs__x86_64_classify_sysv(const ccs_target *target, bool is_result,
                                   const struct group *group)
{
    const unsigned types = machine_types(group);
    if (!group->parts->size)
        return CLASS_EMPTY;
    if (types & ~(unsigned)PLAIN_TYPES)
        return types == 1 << CCS_MT_X87 ? CLASS_X87 : CLASS_REFUSED;
    if ((group->marks & MARK_MEMORY) || !fits_registers(target, group))
        return CLASS_MEMORY;
    if (types & ~(unsigned)FLOAT_TYPES)
        return !(types & FLOAT_TYPES) ? CLASS_GENERAL : CLASS_MIXED;
    if (group->parts->size <= TWO_EIGHTBYTES)
        return CLASS_FLOAT;
    /* 3.5.7: a ymm or zmm value that matches `...` is on the stack. */
    return is_result || is_named(group) ? CLASS_WIDE_VECTOR : CLASS_MEMORY;
}

static ccs_status begin(struct state *state)
{
    if (state->facts.convention != CCS_CONV_DEFAULT &&
        state->facts.convention != CCS_CONV_X86_64_SYSV)
        return CCS_ERR_CONVENTION;
    state->facts.convention = CCS_CONV_X86_64_SYSV;
    return CCS_OK;
}

static ccs_rule argument(struct state *state, const struct group *group)
{
    switch (group->class) {
    case CLASS_MEMORY: /* 1 */
    case CLASS_X87:    /* 5 */
        put_in_memory(state, group);
        return is_named(group) || group->parts->machine_type != CCS_MT_VECTOR
                   ? RULE_STACK
                   : RULE_VARIADIC_VECTOR;
    case CLASS_WIDE_VECTOR:
        if (is_variadic(state) && has_quirk(state->target, QUIRK_VARIADIC_LACKS_WIDE_VECTORS)) {
            ccs__x86_64_count_in(state, group);
            struct group vector = *group; /* even if a packed record holds it */
            vector.align = group->parts->size;
            put_in_memory(state, &vector);
            return RULE_VARIADIC_VECTOR;
        }
        break;
    case CLASS_EMPTY:
        return group->marks ? ccs__x86_64_place_empty(state, group) : RULE_NONE;
    case CLASS_REFUSED:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    default:
        break;
    }
    if (CCS_UNLIKELY((group->marks & MARKS_OF_MISCOUNTS) || state->family_state))
        return ccs__x86_64_place_by_own_count(state, group);
    if (take_eightbytes(state, group, INTEGER_ARGUMENTS, XMM0_TO_XMM7)) /* 2 to 4 */
        return RULE_REGISTERS;
    if (group->marks & MARK_NO_STACK)
        return ccs__x86_64_place_empty(state, group);
    /* If any eightbyte has no register, the whole argument is on the stack. */
    put_in_memory(state, group);
    return RULE_NO_REGISTER_LEFT;
}

static bool take_x87(struct state *state, const struct group *group)
{
    unsigned first;
    if (!take_run(state, BANK_X87, ST0_AND_ST1, group->count, &first))
        return false;
    put_members(state, group, make_reg(CCS_REG_X87, first));
    return true;
}

static ccs_rule result(struct state *state, const struct group *group)
{
    /* Only Clang's vectors that are wider than a register come in three or four. */
    const bool is_cut_vector = group->count > 2 && group->parts->machine_type == CCS_MT_VECTOR;
    switch (group->class) {
    case CLASS_MEMORY: /* 2 */
        return RULE_NO_RESULT_REGISTER;
    case CLASS_X87: /* 6 to 8 */
        return take_x87(state, group) ? RULE_RESULT_X87 : RULE_NO_RESULT_REGISTER;
    case CLASS_EMPTY:
        return RULE_NONE;
    case CLASS_REFUSED:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    default: /* 3 to 5 */
        return take_eightbytes(state, group, RAX_AND_RDX,
                               is_cut_vector ? XMM0_TO_XMM3 : XMM0_AND_XMM1)
                   ? RULE_RESULT_REGISTERS
                   : RULE_NO_RESULT_REGISTER;
    }
}

/* al bounds the vector registers of a variadic call (3.5.7), and the stack pointer is aligned for
 * every argument (3.2.2). */
static void summarize(const struct state *state, ccs_summary *summary)
{
    if (state->log_stack_align)
        summary->stack_align = UINT32_C(1) << state->log_stack_align;
    if (!is_variadic(state))
        return;
    const uint64_t vectors = used_registers(state).words[BANK_FLOAT] & XMM0_TO_XMM7;
    summary->vector_count_register = make_reg(CCS_REG_GENERAL, RAX);
    summary->vector_count = (uint16_t)(vectors ? highest_bit(vectors) + 1 : 0);
    summary->argument_registers.words[BANK_GENERAL] |= 1 << RAX;
}

DEFINE_ABI(ccs__x86_64_sysv_abi, begin, argument, result, summarize, 0);
