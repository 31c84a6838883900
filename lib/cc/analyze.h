/* The whole-signature loop for calls that are fixed and of the default convention. Each family
 * makes its own copy by passing its assign functions, and the inline rules for lone parts that
 * those are built from. */
#ifndef CCS_CC_ANALYZE_H
#define CCS_CC_ANALYZE_H

#include "cc/assign.h"

/* Places the arguments that are left, by the general path, and completes the call. */
ccs_status ccs__finish_call(struct state *state, ccs_call *call, const ccs_type *const *types,
                            ccs_value *values, size_t named, size_t unnamed);

struct inline_rules {
    ccs_status (*begin)(struct state *state);
    single_fn *single_argument;
    single_fn *single_result;
    struct assigners assign;
};

static inline ccs_status check_type(const ccs_target *target, const ccs_type *type)
{
    if (CCS_UNLIKELY(!type))
        return CCS_ERR_INVALID;
    return CCS_LIKELY(type->target == target) ? CCS_OK : CCS_ERR_WRONG_TARGET;
}

/* Checks the signature, all but its arguments, and begins a call of it. */
ccs_status ccs__begin_call(struct state *state, const ccs_target *target,
                           const ccs_signature *signature, const void *args);

static inline size_t named_count(const ccs_signature *signature)
{
    return signature->flags ? signature->named_count : signature->arg_count;
}

/* `value` has been started. */
CCS_INLINE ccs_rule assign_group(struct state *state, const struct plan *plan, ccs_value *value,
                                 assign_fn *assign)
{
    state->value = value;
    const ccs_rule rule = assign(state, plan->route, plan->parts, plan->part_count);
    value->piece_count = (uint32_t)(state->next - value->pieces);
    return rule;
}

/* A result that is not a lone part. */
CCS_INLINE void analyze_result(struct state *state, const struct plan *plan, ccs_call *call,
                               const struct assigners assign)
{
    ccs_regset *registers = &call->summary.result_registers;
    if (plan->group_route != ROUTE_GENERAL_PATH) {
        const struct set_aside nothing = {.next = state->next};
        const ccs_rule rule = assign_group(state, plan, &call->result, assign.result);
        leave_results(state, &nothing, rule != RULE_NO_RESULT_REGISTER, registers);
        if (rule == RULE_NO_RESULT_REGISTER)
            ccs__place_hidden_pointer(state, NULL, &call->result, assign.argument);
    } else if (plan->rule == RULE_VOID) {
        *registers = (ccs_regset){{0}};
    } else {
        ccs__place_result(state, plan, &call->result, registers, &state->target->family->assign);
    }
}

/* The loop checks for room only after a group. It goes on while there is a piece to spare, and one
 * for each argument that is left. */
CCS_INLINE bool may_go_on(const struct state *state, const ccs_type *const *type,
                          const ccs_type *const *end)
{
    return CCS_LIKELY(state->end - state->next > end - type);
}

CCS_INLINE ccs_status analyze_call(const ccs_target *target, const ccs_signature *signature,
                                   ccs_call *call, ccs_value *value, ccs_piece *next,
                                   size_t capacity, const struct inline_rules rules)
{
    struct state state;
    reset_state(&state, target, CCS_CONV_DEFAULT, 0);
    state.end = next + capacity;
    rules.begin(&state);
    const size_t role = argument_role(&state, false);
    const ccs_type *const *type = signature->args;
    const ccs_type *const *const end = type + signature->arg_count;
    call->args = value;
    call->arg_count = signature->arg_count;

    const struct plan *plan = signature->result->plans[result_role(&state)];
    struct state alone = {.target = target};
    start_value(&call->result, plan, next);
    if (CCS_LIKELY(rules.single_result(&alone, plan->single_route, plan->parts, next))) {
        call->summary.result_registers =
            (ccs_regset){{alone.taken.words[BANK_GENERAL], alone.taken.words[BANK_FLOAT]}};
        next++;
    } else {
        state.next = next;
        analyze_result(&state, plan, call, rules.assign);
        if (!may_go_on(&state, type, end))
            return ccs__finish_call(&state, call, type, value, call->arg_count, 0);
        next = state.next;
    }

    for (; type != end; value++) {
        const ccs_type *argument = *type++;
        if (CCS_UNLIKELY(!argument) || CCS_UNLIKELY(argument->target != target))
            return check_type(target, argument);
        plan = argument->plans[role];
        start_value(value, plan, next);
        if (CCS_LIKELY(rules.single_argument(&state, plan->single_route, plan->parts, next))) {
            next++;
            continue;
        }
        state.next = next;
        if (CCS_LIKELY(plan->group_route != ROUTE_GENERAL_PATH))
            assign_group(&state, plan, value, rules.assign.argument);
        else
            ccs__place_argument(&state, plan, value, rules.assign.argument);
        if (!may_go_on(&state, type, end))
            return ccs__finish_call(&state, call, type, value + 1, (size_t)(end - type), 0);
        next = state.next;
    }
    if (CCS_UNLIKELY(state.stack >= STACK_LIMIT))
        return outcome(&state);
    summarize_facts(&call->summary, &state);
    summarize_named(&call->summary, &state);
    summarize_arguments(&call->summary, &state);
    call->piece_count = (size_t)(next - call->result.pieces);
    return CCS_OK;
}

/* Defines an analyze_fn for a signature that ccs_analyze has checked, all but its arguments' types,
 * with room for more pieces than it has arguments. The rest of the macro's arguments are a struct
 * inline_rules. */
#define DEFINE_ANALYZE(name, ...)                                                                  \
    ccs_status name(const ccs_target *target, const ccs_signature *signature, ccs_call *call,      \
                    ccs_value *args, ccs_piece *pieces, size_t capacity)                           \
    {                                                                                              \
        return analyze_call(target, signature, call, args, pieces, capacity,                       \
                            (struct inline_rules){__VA_ARGS__});                                   \
    }

#endif
