#include "cc/place.h"

#include "cc/preanalysis.h"

ccs_rule ccs__place_apart(struct state *state, const struct plan *plan, bool is_result,
                          assign_fn *assign)
{
    if (plan->status != CCS_OK)
        return refuse(state, plan->status);
    ccs_rule rule = RULE_NONE;
    for (uint32_t i = 0; i < plan->part_count && rule != RULE_NO_RESULT_REGISTER; i++) {
        struct group alone;
        ccs__make_group(&alone, state->target, state->convention, is_result, &plan->group.parts[i],
                        1, 0);
        rule = assign(state, &alone);
    }
    return rule;
}

void ccs__note_hidden_pointer(struct state *state)
{
    state->facts.hidden_result = last_piece(state)->reg;
    if (state->facts.returned_address.reg_class == CCS_REG_NONE)
        state->facts.returned_address = state->target->family->returned_address;
}

static ccs_part address_part(const struct state *state, uint32_t flags)
{
    ccs_part part = *argument_plan(state, state->target->scalars[CCS_POINTER], false)->group.parts;
    part.flags = CCS_PART_ADDRESS | flags;
    return part;
}

ccs_rule ccs__place_hidden_pointer(struct state *state, const struct group *pointer,
                                   ccs_value *value, assign_fn *argument)
{
    ccs_part part;
    struct group plain;
    if (!pointer) {
        part = address_part(state, CCS_PART_HIDDEN_RESULT);
        ccs__make_group(&plain, state->target, state->convention, false, &part, 1, 0);
        pointer = &plain;
    }
    value->pieces = state->next;
    value->piece_count = 0;
    value->pass = CCS_PASS_INDIRECT;
    state->value = value;
    const ccs_rule rule = argument(state, pointer);
    if (value->piece_count)
        ccs__note_hidden_pointer(state);
    return rule;
}

ccs_rule ccs__otherwise_as_part(struct state *state, const ccs_part *part)
{
    struct group group;
    ccs__make_group(&group, state->target, state->convention, false, part, 1, 0);
    return state->abi->argument(state, &group);
}

ccs_rule ccs__otherwise_by_address(struct state *state, const struct group *group)
{
    const ccs_part address = address_part(state, group->parts->flags & PREANALYSIS_FLAGS);
    state->value->pass = CCS_PASS_INDIRECT;
    state->value->copy = CCS_COPY_CALLER;
    return ccs__otherwise_as_part(state, &address);
}

ccs_rule ccs__otherwise_as_bytes(struct state *state, const struct group *group)
{
    const ccs_part block = {.offset = group->offset,
                            .size = group->size,
                            .flags = group->parts->flags & PREANALYSIS_FLAGS,
                            .align = group->align};
    return ccs__otherwise_as_part(state, &block);
}
