/* The general path: any type's plan, group by group. */
#include "cc/state.h"

void ccs__fill_stack(struct state *state, struct progress progress, uint32_t slot,
                     unsigned end_types)
{
    while (progress.part != progress.end) {
        ccs_part run = *progress.part++;
        run.offset += progress.bytes;
        run.size -= progress.bytes;
        if (progress.bytes)
            run.machine_type = CCS_MT_BYTES;
        progress.bytes = 0;
        /* Members lie as they did in their aggregate; other parts join when no gap parts them. */
        const bool is_member = run.flags & CCS_PART_MEMBER;
        while (progress.part != progress.end && progress.part->offset == run.offset + run.size &&
               (is_member || !((run.size | progress.part->size) & (slot - 1)) ||
                (!(run.size & (slot - 1)) && progress.part->machine_type == CCS_MT_BYTES))) {
            run.size += progress.part++->size;
            run.machine_type = CCS_MT_BYTES;
        }
        const uint32_t slot_size = (uint32_t)align_up(run.size, slot);
        const bool at_end = !is_member && (end_types >> run.machine_type & 1);
        set_on_stack(state, add_piece(state), &run, slot_size, at_end);
    }
}

bool ccs__spread_lanes(struct state *state, const ccs_part *lanes, size_t count, ccs_reg first,
                       uint32_t word)
{
    const ccs_regset before = state->taken;
    const uint32_t room = lane_room(lanes);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at = i * room % word;
        const ccs_reg reg = make_reg(first.reg_class, first.number + i * room / word);
        unsigned bank;
        const uint64_t bits = register_bits(state->target, reg, &bank);
        if (!bits || (bits & before.words[bank]))
            return false;
        state->taken.words[bank] |= bits;
        ccs_piece *piece = add_piece(state);
        set_in_register(piece, &lanes[i], reg);
        piece->shift = (uint16_t)(8 * (state->target->info.big_endian ? word - at - room : at));
    }
    return true;
}

CCS_INLINE ccs_rule place_groups(struct state *state, const struct plan *plan, ccs_value *value,
                                 assign_fn *assign)
{
    const size_t before = pieces_so_far(state);
    ccs_rule rule = RULE_NONE;
    *value = plan->value;
    value->pieces = state->next;
    state->value = value;
    if (CCS_LIKELY(plan->part_count && plan->part_count == plan->group_size))
        rule = assign(state, plan->route, plan->parts, plan->part_count);
    else if (plan->status != CCS_OK)
        refuse(state, plan->status);
    else
        for (uint32_t i = 0; i < plan->part_count && rule != RULE_NO_RESULT_REGISTER; i++)
            rule = assign(state, plan->route, &plan->parts[i], 1);
    value->piece_count = (uint32_t)(pieces_so_far(state) - before);
    return rule;
}

ccs_rule ccs__place_argument(struct state *state, const struct plan *plan, ccs_value *value,
                             assign_fn *assign)
{
    return place_groups(state, plan, value, assign);
}

CCS_INLINE ccs_rule place_pointer(struct state *state, const ccs_part *pointer, route way,
                                  ccs_value *value, assign_fn *assign)
{
    const size_t before = pieces_so_far(state);
    value->pass = CCS_PASS_INDIRECT;
    value->pieces = state->next;
    state->value = value;
    const ccs_rule rule = assign(state, way, pointer, 1);
    value->piece_count = (uint32_t)(pieces_so_far(state) - before);
    if (value->piece_count)
        state->call.hidden_result = last_piece(state)->reg;
    return rule;
}

ccs_rule ccs__place_hidden_pointer(struct state *state, const ccs_part *pointer, ccs_value *value,
                                   assign_fn *assign)
{
    const ccs_target *target = state->target;
    ccs_part part = pointer ? *pointer : target->scalars[CCS_POINTER]->plans[ROLE_NAMED]->parts[0];
    part.flags = CCS_PART_ADDRESS | CCS_PART_HIDDEN_RESULT;
    const route way = target->family->route(target, ROLE_NAMED + state->alternate, &part, 1);
    return place_pointer(state, &part, way, value, assign);
}

ccs_rule ccs__place_result(struct state *state, const struct plan *plan, ccs_value *value,
                           ccs_regset *registers, const struct assigners *assign)
{
    if (plan->value.pass == CCS_PASS_INDIRECT) {
        *registers = (ccs_regset){{0}};
        *value = plan->value;
        return place_pointer(state, plan->parts, plan->route, value, assign->argument);
    }
    const struct set_aside saved = enter_results(state);
    const ccs_rule rule = place_groups(state, plan, value, assign->result);
    leave_results(state, &saved, rule != RULE_NO_RESULT_REGISTER, registers);
    if (rule == RULE_NO_RESULT_REGISTER)
        ccs__place_hidden_pointer(state, NULL, value, assign->argument);
    return rule;
}
