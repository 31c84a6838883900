/* Placing one value by its plan, and summing a call up: what every way in shares. */
#ifndef CCS_CC_PLACE_H
#define CCS_CC_PLACE_H

#include "cc/assign.h"

/* For a plan of FORM_NO_GROUP that is no hidden pointer. */
ccs_rule ccs__place_apart(struct state *state, const struct plan *plan, bool is_result,
                          assign_fn *assign);

/* Returns the rule that placed it. */
CCS_INLINE ccs_rule place_argument(struct state *state, const struct plan *plan, ccs_value *value,
                                   assign_fn *assign)
{
    start_value(state, value, &plan->value);
    const uint8_t form = plan->group.form;
    if (CCS_LIKELY(form == FORM_INTEGER) || CCS_LIKELY(form != FORM_NO_GROUP))
        return assign(state, &plan->group);
    return ccs__place_apart(state, plan, false, assign);
}

/* Results have all registers to themselves, and leave the arguments' as they found them. */
struct set_aside {
    ccs_regset taken;
    ccs_regset unused;
    ccs_piece *next;
};

CCS_INLINE struct set_aside enter_results(struct state *state)
{
    const struct set_aside saved = {state->taken, state->unused, state->next};
    state->taken = state->unused = (ccs_regset){{0}};
    return saved;
}

CCS_INLINE void leave_results(struct state *state, const struct set_aside *saved, bool fitted,
                              ccs_regset *registers)
{
    if (CCS_LIKELY(fitted)) {
        *registers = used_registers(state);
    } else {
        *registers = (ccs_regset){{0}};
        state->next = saved->next;
        state->overflow = 0;
    }
    state->taken = saved->taken;
    state->unused = saved->unused;
}

/* The last piece holds the address of the result's buffer. */
void ccs__note_hidden_pointer(struct state *state);

/* Makes `value` indirect, and places the address of its buffer as an argument. `pointer` is that
 * address, or NULL for a plain one. */
ccs_rule ccs__place_hidden_pointer(struct state *state, const struct group *pointer,
                                   ccs_value *value, assign_fn *argument);

/* Returns the rule that placed it. Leaves its registers in `*registers`, and the state free for the
 * arguments. */
CCS_INLINE ccs_rule place_result(struct state *state, const struct plan *plan, ccs_value *value,
                                 ccs_regset *registers, assign_fn *result, assign_fn *argument)
{
    const struct set_aside saved = enter_results(state);
    const bool is_hidden =
        plan->group.form == FORM_NO_GROUP && plan->value.pass == CCS_PASS_INDIRECT;
    ccs_rule rule = RULE_NO_RESULT_REGISTER;
    start_value(state, value, &plan->value);
    if (CCS_LIKELY(plan->group.form != FORM_NO_GROUP))
        rule = result(state, &plan->group);
    else if (!is_hidden)
        rule = ccs__place_apart(state, plan, true, result);
    leave_results(state, &saved, rule != RULE_NO_RESULT_REGISTER, registers);
    if (is_hidden)
        return ccs__place_hidden_pointer(state, &plan->group, value, argument);
    if (rule == RULE_NO_RESULT_REGISTER)
        ccs__place_hidden_pointer(state, NULL, value, argument);
    return rule;
}

/* Fills in all but the registers of the result and what the named arguments used. */
CCS_INLINE void summarize_call(const struct state *state, const struct abi *abi,
                               ccs_summary *summary)
{
    enum {
        FACTS = offsetof(ccs_summary, convention),
        REST = offsetof(ccs_summary, vector_count_register)
    };
    summary->stack_size = (uint32_t)state->stack;
    memcpy((char *)summary + FACTS, &state->facts, sizeof state->facts);
    summary->argument_registers = used_registers(state);
    memset((char *)summary + REST, 0, sizeof *summary - REST);
    if (abi->summarize)
        abi->summarize(state, summary);
}

static inline size_t named_count(const ccs_signature *signature)
{
    return signature->flags & CCS_VARIADIC ? signature->named_count : signature->arg_count;
}

/* Checks all but the convention and the arguments' types. `args` is the caller's output. */
static inline ccs_status check_signature(const ccs_target *target, const ccs_signature *signature,
                                         const void *args)
{
    if (CCS_UNLIKELY(!signature) || CCS_UNLIKELY(!target))
        return CCS_ERR_INVALID;
    if (CCS_UNLIKELY(signature->flags) &&
        ((signature->flags & ~(uint32_t)KNOWN_CALL_FLAGS) ||
         named_count(signature) > signature->arg_count ||
         ((signature->flags & CCS_METHOD) && !named_count(signature))))
        return CCS_ERR_INVALID;
    if ((CCS_UNLIKELY(!signature->args) || CCS_UNLIKELY(!args)) && signature->arg_count)
        return CCS_ERR_INVALID;
    return check_type(target, signature->result);
}

#endif
