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

/* Takes a register like that of `sample`. Its class is CCS_REG_NONE if the state has no more. */
static ccs_reg take_like(struct state *state, const ccs_piece *sample, uint16_t flags)
{
    /* Bytes that were loaded into a float register ask for another as a float does. */
    const bool is_float_image =
        sample->machine_type == CCS_MT_BYTES && sample->reg.reg_class != CCS_REG_GENERAL;
    const ccs_part probe = {.size = sample->size,
                            .machine_type = is_float_image ? CCS_MT_FLOAT : sample->machine_type,
                            .flags = flags & ~(uint32_t)CCS_WAS_FLOAT_VECTOR};
    ccs_value value = {0};
    ccs_piece piece = {0};
    state->value = &value;
    restart_output(state, &piece, 1);
    ccs__otherwise_as_part(state, &probe);
    restart_output(state, NULL, 0);
    state->value = NULL;
    return piece.reg.reg_class == sample->reg.reg_class ? piece.reg : (ccs_reg){0};
}

/* A reason that says which registers like that of `sample` the state can give. */
static ccs_reason find_free(struct state state, const ccs_piece *sample, uint16_t flags)
{
    ccs_reason reason = {.wanted = (ccs_reg_class)sample->reg.reg_class};
    for (; reason.found < TRIAL_PIECES; reason.found++) {
        const ccs_reg reg = take_like(&state, sample, flags);
        if (reg.reg_class == CCS_REG_NONE)
            break;
        if (reason.found < COUNT_OF(reason.free))
            reason.free[reason.found] = reg;
    }
    return reason;
}

/* Whether a register for `piece` is one fewer for `sample`, as in a slot that has both kinds. */
static bool competes(const struct state *fresh, const ccs_piece *piece, const ccs_piece *sample,
                     uint16_t flags)
{
    if (piece->reg.reg_class == sample->reg.reg_class)
        return true;
    struct state state = *fresh;
    take_like(&state, piece, flags);
    return find_free(state, sample, flags).found < find_free(*fresh, sample, flags).found;
}

/* What the value needs is what it would take in a call that has nothing else. */
static ccs_reason count_registers(const struct state *fresh, const struct state *now,
                                  const struct plan *plan)
{
    struct state alone = *fresh;
    ccs_value value;
    ccs_piece pieces[TRIAL_PIECES];
    restart_output(&alone, pieces, TRIAL_PIECES);
    place_argument(&alone, plan, &value, alone.abi->argument);
    if (!value.piece_count || pieces[0].reg.reg_class == CCS_REG_NONE)
        return (ccs_reason){0};
    const bool lacks_second = value.piece_count == 2 && pieces[1].reg.reg_class != CCS_REG_NONE &&
                              !competes(fresh, &pieces[1], &pieces[0], value.flags) &&
                              !find_free(*now, &pieces[1], value.flags).found;
    const ccs_piece *sample = &pieces[lacks_second];
    ccs_reason reason = find_free(*now, sample, value.flags);
    for (uint32_t i = 0; i < lesser(value.piece_count, TRIAL_PIECES); i++) {
        if (pieces[i].reg.reg_class == CCS_REG_NONE)
            reason.needed += (pieces[i].size + pieces[0].size - 1) / pieces[0].size;
        else if (!(pieces[i].flags & CCS_PIECE_ALSO))
            reason.needed += competes(fresh, &pieces[i], sample, value.flags);
    }
    if (value.piece_count > TRIAL_PIECES)
        reason.needed = plan->part_count;
    return reason;
}

static void explain_argument(struct state *state, const struct state *fresh,
                             const struct plan *plan, ccs_reason *reason)
{
    ccs_value value;
    *reason = count_registers(fresh, state, plan);
    reason->class_rule = plan->rule;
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
