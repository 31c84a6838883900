/* A whole signature of any kind. */
#include "cc/analyze.h"

ccs_status ccs__begin_call(struct state *state, const ccs_target *target,
                           const ccs_signature *signature, const void *args)
{
    if ((signature->flags & ~(uint32_t)CCS_VARIADIC) ||
        named_count(signature) > signature->arg_count ||
        (signature->arg_count && (!signature->args || !args)))
        return CCS_ERR_INVALID;
    reset_state(state, target, signature->convention, signature->flags);
    const ccs_status status = check_type(target, signature->result);
    return status == CCS_OK ? target->family->begin(state) : status;
}

static ccs_status place_arguments(struct state *state, const ccs_type *const *types,
                                  ccs_value *values, size_t first, size_t end, enum role role)
{
    const ccs_target *target = state->target;
    for (size_t i = first; i < end; i++) {
        const ccs_status status = check_type(target, types[i]);
        if (status != CCS_OK)
            return status;
        ccs__place_argument(state, types[i]->plans[role], &values[i],
                            target->family->assign.argument);
    }
    return CCS_OK;
}

ccs_status ccs__finish_call(struct state *state, ccs_call *call, const ccs_type *const *types,
                            ccs_value *values, size_t named, size_t unnamed)
{
    ccs_status status =
        place_arguments(state, types, values, 0, named, argument_role(state, false));
    summarize_named(&call->summary, state);
    if (status == CCS_OK)
        status = place_arguments(state, types, values, named, named + unnamed, ROLE_UNNAMED);
    summarize_facts(&call->summary, state);
    summarize_arguments(&call->summary, state);
    call->piece_count = (size_t)(state->next - call->result.pieces) + state->overflow;
    return status == CCS_OK ? outcome(state) : status;
}

static CCS_NOINLINE ccs_status analyze_any_call(const ccs_target *target,
                                                const ccs_signature *signature, ccs_call *call,
                                                ccs_value *args, ccs_piece *pieces, size_t capacity)
{
    if (!target || !signature || !call)
        return CCS_ERR_INVALID;
    struct state state;
    ccs_status status = ccs__begin_call(&state, target, signature, args);
    if (status == CCS_OK)
        status = set_output(&state, pieces, capacity);
    if (status != CCS_OK)
        return status;
    const size_t named = named_count(signature);
    call->args = args;
    call->arg_count = signature->arg_count;
    ccs__place_result(&state, signature->result->plans[result_role(&state)], &call->result,
                      &call->summary.result_registers, &target->family->assign);
    return ccs__finish_call(&state, call, signature->args, args, named, call->arg_count - named);
}

ccs_status ccs_analyze(const ccs_target *target, const ccs_signature *signature, ccs_call *call,
                       ccs_value *args, ccs_piece *pieces, size_t piece_capacity)
{
    /* Loads lie between the tests of pointers, which compilers would otherwise merge at a loss. */
    if (signature && !signature->flags && !signature->convention && call && signature->args &&
        args && signature->result && signature->result->target == target && pieces &&
        piece_capacity > signature->arg_count)
        return target->analyze(target, signature, call, args, pieces, piece_capacity);
    return analyze_any_call(target, signature, call, args, pieces, piece_capacity);
}
