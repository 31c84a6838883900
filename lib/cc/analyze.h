/* The whole-signature loop. Each family makes its own copy by passing its inline functions, which
 * are the ones that its general assign functions call too. */
#ifndef CCS_CC_ANALYZE_H
#define CCS_CC_ANALYZE_H

#include "cc/state.h"

/* Places a group of one part in `piece` and returns the rule; or does nothing and returns
 * RULE_NONE, which leaves the part to the general path. For a result it skips no register. */
typedef ccs_rule quick_fn(struct state *state, route way, const ccs_part *part, ccs_piece *piece);

static inline ccs_status check_type(const ccs_target *target, const ccs_type *type)
{
    if (CCS_UNLIKELY(!type))
        return CCS_ERR_INVALID;
    return CCS_LIKELY(type->target == target) ? CCS_OK : CCS_ERR_WRONG_TARGET;
}

/* Sets `*named` to the number of named arguments. */
CCS_INLINE ccs_status check_signature(const ccs_signature *signature, const void *args,
                                      size_t *named)
{
    *named = signature->arg_count;
    if (CCS_UNLIKELY(signature->flags)) {
        if (signature->flags != CCS_VARIADIC || signature->named_count > signature->arg_count)
            return CCS_ERR_INVALID;
        *named = signature->named_count;
    }
    if (CCS_UNLIKELY(!signature->args || !args) && signature->arg_count)
        return CCS_ERR_INVALID;
    return CCS_OK;
}

CCS_INLINE void copy_value(ccs_value *value, const struct plan *plan, const ccs_piece *pieces)
{
    memcpy(value, &plan->value, offsetof(ccs_value, reserved));
    value->pieces = pieces;
}

CCS_INLINE ccs_status place_arguments(struct state *state, const ccs_type *const *types,
                                      size_t count, ccs_value *value, enum role role,
                                      quick_fn *quick)
{
    const ccs_target *target = state->target;
    const ccs_piece *end = state->end;
    ccs_piece *next = state->next;
    for (const ccs_type *const *last = types + count; types != last; types++, value++) {
        const ccs_status status = check_type(target, *types);
        if (status != CCS_OK)
            return status;
        const struct plan *plan = (*types)->plans[role];
        if (CCS_LIKELY(next != end && quick(state, plan->quick_route, plan->parts, next))) {
            copy_value(value, plan, next++);
        } else {
            state->next = next;
            ccs__place_argument(state, plan, value, target->family->assign.argument);
            next = state->next;
        }
    }
    state->next = next;
    return CCS_OK;
}

CCS_INLINE void place_result(struct state *state, const struct plan *plan, ccs_call *call,
                             quick_fn *quick)
{
    ccs_piece *first = state->next;
    if (CCS_LIKELY(first != state->end && quick(state, plan->quick_route, plan->parts, first))) {
        copy_value(&call->result, plan, state->next++);
        call->summary.result_registers = state->taken;
        state->taken = (ccs_regset){{0}};
    } else {
        ccs__place_result(state, plan, &call->result, &call->summary.result_registers,
                          &state->target->family->assign);
    }
}

/* `signature` and `call` are not NULL. */
CCS_INLINE ccs_status analyze(const ccs_target *target, const ccs_signature *signature,
                              ccs_call *call, ccs_value *args, ccs_piece *pieces, size_t capacity,
                              ccs_status (*begin)(struct state *), quick_fn *quick_argument,
                              quick_fn *quick_result)
{
    struct state state;
    size_t named;
    ccs_status status = check_signature(signature, args, &named);
    if (status != CCS_OK || (status = check_type(target, signature->result)) != CCS_OK)
        return status;
    start_state(&state, target, signature->convention, signature->flags);
    if ((status = set_output(&state, pieces, capacity)) != CCS_OK ||
        (status = begin(&state)) != CCS_OK)
        return status;
    const size_t count = signature->arg_count;
    const ccs_type *const *types = signature->args;
    const enum role named_role = ROLE_NAMED + state.alternate;
    call->args = args;
    call->arg_count = count;

    place_result(&state, signature->result->plans[ROLE_RESULT + state.alternate], call,
                 quick_result);
    if (named)
        status = place_arguments(&state, types, named, args, named_role, quick_argument);
    call->summary.named_stack_size = (uint32_t)state.stack;
    call->summary.named_registers = state.taken;
    if (CCS_UNLIKELY(named != count) && status == CCS_OK)
        status = place_arguments(&state, types + named, count - named, args + named, ROLE_UNNAMED,
                                 quick_argument);
    if (status != CCS_OK)
        return status;
    summarize(&call->summary, &state);
    call->piece_count = capacity + pieces_so_far(&state);
    return outcome(&state);
}

#endif
