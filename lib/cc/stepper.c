/* A call placed one type at a time. */
#include "cc/stepper.h"

#include "cc/preanalysis.h"

static ccs_rule call_private(struct state *state, bool is_result, const struct group *group)
{
    ccs_state *public_state = (ccs_state *)state;
    struct stepper *stepper = stepper_of(public_state);
    if (state->status != CCS_OK)
        return RULE_NONE;
    ccs_assign_fn *assign = is_result ? stepper->private_result : stepper->private_argument;
    const uint32_t before = state->value->piece_count;
    stepper->offered = group;
    stepper->offered_result = is_result;
    const ccs_status status = assign(public_state, group->parts, group->count, stepper->context);
    stepper->offered = NULL;
    stepper->offered_result = false;
    if (status == CCS_ERR_NO_REGISTER && is_result)
        return RULE_NO_RESULT_REGISTER;
    if (status == CCS_OK && group->parts->size && state->value->piece_count == before)
        return refuse(state, CCS_ERR_INVALID);
    return status == CCS_OK ? RULE_PRIVATE : refuse(state, status);
}

static ccs_rule private_argument(struct state *state, const struct group *group)
{
    return call_private(state, false, group);
}

static ccs_rule private_result(struct state *state, const struct group *group)
{
    return call_private(state, true, group);
}

ccs_status ccs_state_init(ccs_state *state, const ccs_target *target,
                          const ccs_state_options *options)
{
    static const ccs_state_options defaults;
    const ccs_state_options *chosen = options ? options : &defaults;
    if (!state)
        return CCS_ERR_INVALID;
    clear_memory(state, sizeof *state);
    if (!target ||
        (options && ((options->flags & ~(uint32_t)KNOWN_CALL_FLAGS) || USES_RESERVED(options))))
        return CCS_ERR_INVALID;
    struct stepper *stepper = stepper_of(state);
    const struct abi *abi = abi_for(target, chosen->convention);
    reset_state(&stepper->state, target, abi, chosen->convention, chosen->flags);
    stepper->argument = chosen->assign_argument ? private_argument : abi->argument;
    stepper->result = chosen->assign_result ? private_result : abi->result;
    stepper->private_argument = chosen->assign_argument;
    stepper->private_result = chosen->assign_result;
    stepper->context = chosen->context;
    const ccs_status status = abi->begin(&stepper->state);
    if (status != CCS_OK)
        stepper->state.target = NULL;
    return status;
}

void ccs__undo_step(struct stepper *stepper, const struct undo *undo)
{
    memcpy(&stepper->state, undo->state, sizeof undo->state);
    stepper->state.overflow = 0;
    stepper->state.spare = (ccs_piece){0};
    stepper->stage = undo->stage;
    if (undo->stage == STAGE_RESULT)
        stepper->result_registers = (ccs_regset){{0}};
    if (undo->stage != STAGE_UNNAMED) {
        stepper->named_registers = (ccs_regset){{0}};
        stepper->named_stack = 0;
    }
}

ccs_status ccs_state_result(ccs_state *state, const ccs_type *type, ccs_value *value,
                            ccs_piece *pieces, size_t piece_capacity)
{
    struct undo undo;
    ccs_status status = value ? begin_step(state, &undo, pieces, piece_capacity) : CCS_ERR_INVALID;
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    struct state *inner = &stepper->state;
    status = check_type(inner->target, type);
    if (status == CCS_OK)
        status = reach_result(stepper);
    if (status == CCS_OK)
        place_result(inner, result_plan(inner, type), value, &stepper->result_registers,
                     stepper->result, stepper->argument);
    return end_step(stepper, &undo, status);
}

ccs_status ccs_state_argument(ccs_state *state, const ccs_type *type, uint32_t flags,
                              ccs_value *value, ccs_piece *pieces, size_t piece_capacity)
{
    struct undo undo;
    ccs_status status = value ? begin_step(state, &undo, pieces, piece_capacity) : CCS_ERR_INVALID;
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    struct state *inner = &stepper->state;
    status = check_type(inner->target, type);
    if (status == CCS_OK)
        status = reach_argument(stepper, flags);
    if (status == CCS_OK)
        place_argument(inner, argument_plan(inner, type, flags), value, stepper->argument);
    return end_step(stepper, &undo, status);
}

ccs_status ccs_state_summary(const ccs_state *state, ccs_summary *summary)
{
    if (!is_ready(state) || !summary)
        return CCS_ERR_INVALID;
    const struct stepper *stepper = const_stepper_of(state);
    const struct state *inner = &stepper->state;
    const bool is_past_named = stepper->stage == STAGE_UNNAMED;
    summary->named_stack_size = (uint32_t)(is_past_named ? stepper->named_stack : inner->stack);
    summary->named_registers = is_past_named ? stepper->named_registers : inner->taken;
    summary->result_registers = stepper->result_registers;
    summarize_call(inner, inner->abi, summary);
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
        is_for_result ? result_plan(inner, type) : argument_plan(inner, type, flags);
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
        parts[i] = plan->group.parts[i];
        parts[i].flags &= ~(uint32_t)PREANALYSIS_FLAGS;
    }
    return CCS_OK;
}
