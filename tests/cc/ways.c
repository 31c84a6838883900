#include "ways.h"

static ccs_status start(ccs_state *state, const ccs_target *target, const ccs_signature *signature)
{
    const ccs_state_options options = {.flags = signature->flags,
                                       .convention = signature->convention};
    return ccs_state_init(state, target, &options);
}

static uint32_t flags_of(const ccs_signature *signature, size_t index)
{
    return (signature->flags & CCS_VARIADIC) && index >= signature->named_count ? CCS_UNNAMED : 0;
}

static ccs_status finish(const ccs_state *state, size_t arg_count, struct placed *placed)
{
    ccs_call *call = &placed->call;
    call->args = placed->args;
    call->arg_count = arg_count;
    call->piece_count = call->result.piece_count;
    for (size_t i = 0; i < arg_count; i++)
        call->piece_count += placed->args[i].piece_count;
    return ccs_state_summary(state, &call->summary);
}

ccs_status place_stepwise(const ccs_target *target, const ccs_signature *signature,
                          struct placed *placed)
{
    ccs_state state;
    ccs_value *value = &placed->call.result;
    ccs_status status = start(&state, target, signature);
    if (status == CCS_OK)
        status = ccs_state_result(&state, signature->result, value, placed->pieces, MAX_PIECES);
    for (size_t i = 0, used = 0; i < signature->arg_count && status == CCS_OK; i++) {
        used += value->piece_count;
        value = &placed->args[i];
        status = ccs_state_argument(&state, signature->args[i], flags_of(signature, i), value,
                                    placed->pieces + used, MAX_PIECES - used);
    }
    return status == CCS_OK ? finish(&state, signature->arg_count, placed) : status;
}

ccs_status lower(const ccs_target *target, const ccs_signature *signature, bool in_callee,
                 struct lowered_call *lowered)
{
    const ccs_form result_form = in_callee ? CCS_RETURN : CCS_CALL_RESULT;
    const ccs_form form = in_callee ? CCS_FORMAL_ARGUMENTS : CCS_CALL_OPERANDS;
    ccs_lowered *value = &lowered->result;
    ccs_status status = start(&lowered->state, target, signature);
    if (status == CCS_OK)
        status = ccs_split(&lowered->state, result_form, signature->result, 0, value,
                           lowered->parts, MAX_PIECES);
    if (status == CCS_OK)
        status = ccs_preanalyze_value(result_form, value, NULL);
    for (size_t i = 0, used = 0; i < signature->arg_count && status == CCS_OK; i++) {
        used += value->part_count;
        value = &lowered->args[i];
        status = ccs_split(&lowered->state, form, signature->args[i], flags_of(signature, i), value,
                           lowered->parts + used, MAX_PIECES - used);
    }
    lowered->arg_count = signature->arg_count;
    return status == CCS_OK ? ccs_preanalyze(form, lowered->args, lowered->arg_count, NULL)
                            : status;
}

ccs_status place_lowered(const struct lowered_call *lowered, struct placed *placed)
{
    ccs_state state = lowered->state;
    ccs_value *result = &placed->call.result;
    ccs_status status =
        ccs_state_lowered_results(&state, &lowered->result, 1, result, placed->pieces, MAX_PIECES);
    if (status == CCS_OK)
        status = ccs_state_lowered_arguments(&state, lowered->args, lowered->arg_count,
                                             placed->args, placed->pieces + result->piece_count,
                                             MAX_PIECES - result->piece_count);
    return status == CCS_OK ? finish(&state, lowered->arg_count, placed) : status;
}
