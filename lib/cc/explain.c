/* The reasons for a call's places. The counts come from trying the ABI's own rules on copies of the
 * state, so no rule is written twice. */
#include <ccstate/reason.h>

#include "cc/place.h"

/* Enough for a piece in every argument register, and one on the stack. */
enum { TRIAL_PIECES = 32 };

static void restart_output(struct state *state, ccs_piece *pieces, size_t capacity)
{
    state->overflow = 0;
    set_output(state, pieces, capacity);
}

/* How many more registers like that of `sample` the state can give. */
static uint32_t count_free(struct state state, const ccs_piece *sample, uint16_t flags)
{
    /* Bytes that were loaded into a float register ask for another as a float does. */
    const bool is_float_image =
        sample->machine_type == CCS_MT_BYTES && sample->reg.reg_class != CCS_REG_GENERAL;
    const ccs_part probe = {.size = sample->size,
                            .machine_type = is_float_image ? CCS_MT_FLOAT : sample->machine_type,
                            .flags = flags & ~(uint32_t)CCS_WAS_FLOAT_VECTOR};
    ccs_value value = {0};
    ccs_piece piece;
    state.value = &value;
    uint32_t found = 0;
    for (; found < TRIAL_PIECES; found++) {
        restart_output(&state, &piece, 1);
        ccs__otherwise_as_part(&state, &probe);
        if (state.next == &piece || piece.reg.reg_class != sample->reg.reg_class)
            break;
    }
    return found;
}

/* What the value needs is what it would take in a call that has nothing else. */
static void count_registers(struct state alone, const struct state *now, const struct plan *plan,
                            ccs_reason *reason)
{
    ccs_value value;
    ccs_piece pieces[TRIAL_PIECES];
    restart_output(&alone, pieces, TRIAL_PIECES);
    place_argument(&alone, plan, &value, alone.abi->argument);
    if (!value.piece_count || pieces[0].reg.reg_class == CCS_REG_NONE)
        return;
    for (uint32_t i = 0; i < lesser(value.piece_count, TRIAL_PIECES); i++) {
        if (pieces[i].reg.reg_class == CCS_REG_NONE)
            reason->needed += (pieces[i].size + pieces[0].size - 1) / pieces[0].size;
        else if (!(pieces[i].flags & CCS_PIECE_ALSO))
            reason->needed++;
    }
    if (value.piece_count > TRIAL_PIECES)
        reason->needed = plan->part_count;
    reason->found = count_free(*now, &pieces[0], value.flags);
}

static void explain_argument(struct state *state, const struct state *fresh,
                             const struct plan *plan, ccs_reason *reason)
{
    ccs_value value;
    *reason = (ccs_reason){.class_rule = plan->rule};
    count_registers(*fresh, state, plan, reason);
    ccs_piece first[2] = {0};
    restart_output(state, first, COUNT_OF(first));
    reason->place_rule = place_argument(state, plan, &value, state->abi->argument);
    restart_output(state, NULL, 0);
    state->value = NULL;
    if (plan->group.count < plan->part_count && reason->found < reason->needed &&
        first->reg.reg_class != CCS_REG_NONE)
        reason->place_rule = RULE_PART_BY_PART;
    reason->warning = value.warning;
}

ccs_status ccs_explain(const ccs_target *target, const ccs_signature *signature, ccs_reason *result,
                       ccs_reason *args)
{
    ccs_status status = result ? check_signature(target, signature, args) : CCS_ERR_INVALID;
    if (status != CCS_OK)
        return status;
    const struct abi *abi = abi_for(target, signature->convention);
    struct state state;
    reset_state(&state, target, abi, signature->convention, signature->flags);
    status = abi->begin(&state);
    if (status != CCS_OK)
        return status;
    restart_output(&state, NULL, 0);
    const struct state fresh = state;

    const struct plan *plan = result_plan(&state, signature->result);
    ccs_value value;
    ccs_regset registers;
    const ccs_rule rule =
        place_result(&state, plan, &value, &registers, abi->result, abi->argument);
    *result = (ccs_reason){.class_rule = plan->rule, .place_rule = rule, .warning = value.warning};
    for (size_t i = 0; i < signature->arg_count; i++) {
        const ccs_type *type = signature->args[i];
        status = check_type(target, type);
        if (status != CCS_OK)
            return status;
        explain_argument(&state, &fresh, argument_plan(&state, type, i >= named_count(signature)),
                         &args[i]);
    }
    state.overflow = 0;
    return outcome(&state);
}
