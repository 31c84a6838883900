/* A call placed one type at a time. */
#include "cc/stepper.h"

#include "cc/analyze.h"

static ccs_rule call_private(struct state *state, enum placing placing, const ccs_part *group,
                             size_t count)
{
    ccs_state *public_state = (ccs_state *)state;
    struct stepper *stepper = stepper_of(public_state);
    if (state->status != CCS_OK)
        return RULE_NONE;
    ccs_assign_fn *assign =
        placing == PLACING_RESULT ? stepper->private_result : stepper->private_argument;
    const size_t before = pieces_so_far(state);
    stepper->placing = placing;
    const ccs_status status = assign(public_state, group, count, stepper->context);
    stepper->placing = PLACING_NOTHING;
    if (status == CCS_ERR_NO_REGISTER && placing == PLACING_RESULT)
        return RULE_NO_RESULT_REGISTER;
    if (status == CCS_OK && group->size && pieces_so_far(state) == before)
        return refuse(state, CCS_ERR_INVALID);
    return status == CCS_OK ? RULE_PRIVATE : refuse(state, status);
}

static ccs_rule private_argument(struct state *state, route way, const ccs_part *group,
                                 size_t count)
{
    (void)way;
    return call_private(state, PLACING_ARGUMENT, group, count);
}

static ccs_rule private_result(struct state *state, route way, const ccs_part *group, size_t count)
{
    (void)way;
    return call_private(state, PLACING_RESULT, group, count);
}

ccs_status ccs_state_init(ccs_state *state, const ccs_target *target,
                          const ccs_state_options *options)
{
    const ccs_state_options chosen = options ? *options : (ccs_state_options){0};
    if (!state)
        return CCS_ERR_INVALID;
    memset(state, 0, sizeof *state);
    if (!target || (chosen.flags & ~(uint32_t)CCS_VARIADIC) || USES_RESERVED(&chosen))
        return CCS_ERR_INVALID;
    struct stepper *stepper = stepper_of(state);
    reset_state(&stepper->state, target, chosen.convention, chosen.flags);
    const struct assigners *own = &target->family->assign;
    stepper->assign.argument = chosen.assign_argument ? private_argument : own->argument;
    stepper->assign.result = chosen.assign_result ? private_result : own->result;
    stepper->private_argument = chosen.assign_argument;
    stepper->private_result = chosen.assign_result;
    stepper->context = chosen.context;
    const ccs_status status = target->family->begin(&stepper->state);
    if (status != CCS_OK)
        stepper->state.target = NULL;
    return status;
}

ccs_status ccs__begin_step(ccs_state *state, ccs_state *saved, ccs_piece *pieces, size_t capacity)
{
    if (!is_ready(state))
        return CCS_ERR_INVALID;
    if (stepper_of(state)->placing != PLACING_NOTHING)
        return CCS_ERR_ORDER;
    *saved = *state;
    return set_output(&stepper_of(state)->state, pieces, capacity);
}

ccs_status ccs__end_step(ccs_state *state, const ccs_state *saved, ccs_status status)
{
    if (status == CCS_OK)
        status = outcome(&stepper_of(state)->state);
    if (status != CCS_OK)
        *state = *saved;
    return status;
}

ccs_status ccs__reach_result(struct stepper *stepper)
{
    if (stepper->stage != STAGE_RESULT)
        return CCS_ERR_ORDER;
    stepper->stage = STAGE_NAMED;
    return CCS_OK;
}

ccs_status ccs__reach_argument(struct stepper *stepper, uint32_t flags)
{
    if (flags && (flags != CCS_UNNAMED || !is_variadic(&stepper->state)))
        return CCS_ERR_INVALID;
    if (stepper->stage == STAGE_UNNAMED)
        return flags ? CCS_OK : CCS_ERR_ORDER;
    stepper->stage = flags ? STAGE_UNNAMED : STAGE_NAMED;
    stepper->named_registers = stepper->state.taken;
    stepper->named_stack = stepper->state.stack;
    return CCS_OK;
}

ccs_status ccs_state_result(ccs_state *state, const ccs_type *type, ccs_value *value,
                            ccs_piece *pieces, size_t piece_capacity)
{
    ccs_state saved;
    ccs_status status =
        value ? ccs__begin_step(state, &saved, pieces, piece_capacity) : CCS_ERR_INVALID;
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    status = check_type(stepper->state.target, type);
    if (status == CCS_OK)
        status = ccs__reach_result(stepper);
    if (status == CCS_OK)
        ccs__place_result(&stepper->state, type->plans[result_role(&stepper->state)], value,
                          &stepper->result_registers, &stepper->assign);
    return ccs__end_step(state, &saved, status);
}

ccs_status ccs_state_argument(ccs_state *state, const ccs_type *type, uint32_t flags,
                              ccs_value *value, ccs_piece *pieces, size_t piece_capacity)
{
    ccs_state saved;
    ccs_status status =
        value ? ccs__begin_step(state, &saved, pieces, piece_capacity) : CCS_ERR_INVALID;
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    status = check_type(stepper->state.target, type);
    if (status == CCS_OK)
        status = ccs__reach_argument(stepper, flags);
    if (status == CCS_OK)
        ccs__place_argument(&stepper->state, type->plans[argument_role(&stepper->state, flags)],
                            value, stepper->assign.argument);
    return ccs__end_step(state, &saved, status);
}

ccs_status ccs_state_summary(const ccs_state *state, ccs_summary *summary)
{
    if (!is_ready(state) || !summary)
        return CCS_ERR_INVALID;
    const struct stepper *stepper = const_stepper_of(state);
    const bool is_past_named = stepper->stage == STAGE_UNNAMED;
    *summary = (ccs_summary){
        .named_stack_size = (uint32_t)(is_past_named ? stepper->named_stack : stepper->state.stack),
        .named_registers = is_past_named ? stepper->named_registers : stepper->state.taken,
        .result_registers = stepper->result_registers,
    };
    summarize_facts(summary, &stepper->state);
    summarize_arguments(summary, &stepper->state);
    return CCS_OK;
}

ccs_status ccs_split(const ccs_state *state, ccs_form form, const ccs_type *type, uint32_t flags,
                     ccs_lowered *lowered, ccs_part *parts, size_t part_capacity)
{
    if (!is_ready(state) || !lowered || (part_capacity && !parts) ||
        (unsigned)form > CCS_CALL_RESULT ||
        (flags && (flags != CCS_UNNAMED || form != CCS_CALL_OPERANDS)))
        return CCS_ERR_INVALID;
    const struct state *inner = &const_stepper_of(state)->state;
    const ccs_status status = check_type(inner->target, type);
    if (status != CCS_OK)
        return status;
    const bool is_for_result = form == CCS_RETURN || form == CCS_CALL_RESULT;
    const struct plan *plan =
        type->plans[is_for_result ? result_role(inner) : argument_role(inner, flags)];
    if (plan->status != CCS_OK)
        return plan->status;
    *lowered = (ccs_lowered){.parts = parts,
                             .part_count = plan->part_count,
                             .origin = plan->origin,
                             .flags = flags,
                             .size = plan->value.size,
                             .align = plan->value.align,
                             .copy = plan->value.copy,
                             .scalable = plan->value.scalable,
                             .warning = plan->value.warning};
    if (plan->part_count > part_capacity)
        return CCS_ERR_NO_ROOM;
    for (uint32_t i = 0; i < plan->part_count; i++) {
        parts[i] = plan->parts[i];
        parts[i].flags &= ~(uint32_t)PREANALYSIS_FLAGS;
    }
    return CCS_OK;
}
