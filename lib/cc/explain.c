/* The reasons for a call's places. The counts come from trying the family's own assign function on
 * copies of the state, so no rule is written twice. */
#include <ccstate/reason.h>

#include "cc/analyze.h"

/* Enough for a piece in every argument register, and one on the stack. */
enum { TRIAL_PIECES = 32 };

/* How many more registers like that of `sample` the state can give. */
static uint32_t count_free(struct state state, enum role role, const ccs_piece *sample,
                           uint16_t flags)
{
    const ccs_target *target = state.target;
    /* Bytes that were loaded into a float register ask for another as a float does. */
    const bool is_float_image =
        sample->machine_type == CCS_MT_BYTES && sample->reg.reg_class != CCS_REG_GENERAL;
    const ccs_part probe = {.size = sample->size,
                            .machine_type = is_float_image ? CCS_MT_FLOAT : sample->machine_type,
                            .flags = flags & ~(uint32_t)CCS_WAS_FLOAT_VECTOR};
    const route way = target->family->route(target, role, &probe, 1);
    ccs_value value;
    ccs_piece piece;
    state.value = &value;
    uint32_t found = 0;
    for (; found < TRIAL_PIECES; found++) {
        set_output(&state, &piece, 1);
        target->family->assign.argument(&state, way, &probe, 1);
        if (state.next == &piece || piece.reg.reg_class != sample->reg.reg_class)
            break;
    }
    return found;
}

/* What the value needs is what it would take in a call that has nothing else. */
static void count_registers(struct state alone, const struct state *now, enum role role,
                            const struct plan *plan, ccs_reason *reason)
{
    ccs_value value;
    ccs_piece pieces[TRIAL_PIECES];
    set_output(&alone, pieces, TRIAL_PIECES);
    ccs__place_argument(&alone, plan, &value, alone.target->family->assign.argument);
    if (!value.piece_count || pieces[0].reg.reg_class == CCS_REG_NONE)
        return;
    for (uint32_t i = 0; i < lesser(value.piece_count, TRIAL_PIECES); i++) {
        const bool is_tail = pieces[i].reg.reg_class == CCS_REG_NONE;
        reason->needed += is_tail ? (pieces[i].size + pieces[0].size - 1) / pieces[0].size : 1;
    }
    if (value.piece_count > TRIAL_PIECES)
        reason->needed = plan->part_count;
    reason->found = count_free(*now, role, &pieces[0], value.flags);
}

static ccs_status explain_argument(struct state *state, const struct state *fresh,
                                   const ccs_type *type, enum role role, ccs_reason *reason)
{
    const ccs_status status = check_type(state->target, type);
    if (status != CCS_OK)
        return status;
    const struct plan *plan = type->plans[role];
    ccs_value value;
    *reason = (ccs_reason){.class_rule = plan->rule};
    count_registers(*fresh, state, role, plan, reason);
    ccs_piece first[2] = {0};
    set_output(state, first, COUNT_OF(first));
    reason->place_rule =
        ccs__place_argument(state, plan, &value, state->target->family->assign.argument);
    set_output(state, NULL, 0);
    if (plan->group_size < plan->part_count && reason->found < reason->needed &&
        first->reg.reg_class != CCS_REG_NONE)
        reason->place_rule = RULE_PART_BY_PART;
    reason->warning = value.warning;
    return CCS_OK;
}

ccs_status ccs_explain(const ccs_target *target, const ccs_signature *signature, ccs_reason *result,
                       ccs_reason *args)
{
    if (!target || !signature || !result)
        return CCS_ERR_INVALID;
    struct state state;
    ccs_status status = ccs__begin_call(&state, target, signature, args);
    if (status != CCS_OK)
        return status;
    set_output(&state, NULL, 0);
    const struct state fresh = state;

    const struct plan *plan = signature->result->plans[result_role(&state)];
    ccs_value value;
    ccs_regset registers;
    const ccs_rule rule =
        ccs__place_result(&state, plan, &value, &registers, &target->family->assign);
    *result = (ccs_reason){.class_rule = plan->rule, .place_rule = rule, .warning = value.warning};
    for (size_t i = 0; i < signature->arg_count && status == CCS_OK; i++)
        status = explain_argument(&state, &fresh, signature->args[i],
                                  argument_role(&state, i >= named_count(signature)), &args[i]);
    state.overflow = 0;
    return status == CCS_OK ? outcome(&state) : status;
}
