/* The general path: any type's plan, group by group. */
#include "cc/assign.h"

void ccs__fill_general(struct state *state, struct progress *progress, uint32_t word,
                       uint64_t candidates)
{
    for (; progress->part != progress->end; progress->part++) {
        const uint64_t free = free_among(state, BANK_GENERAL, candidates);
        if (!free)
            return;
        fill_from_part(state, progress->part, word, free, &progress->bytes);
        if (progress->bytes < progress->part->size)
            return;
        progress->bytes = 0;
    }
}

void ccs__fill_stack(struct state *state, const struct progress *from, uint32_t slot,
                     unsigned end_types)
{
    struct progress progress = *from;
    while (progress.part != progress.end) {
        const ccs_part *first = progress.part++;
        const bool is_member = first->flags & CCS_PART_MEMBER;
        const uint32_t offset = first->offset + progress.bytes;
        uint32_t size = first->size - progress.bytes;
        for (; progress.part != progress.end && progress.part->offset == offset + size;
             size += progress.part++->size) {
            const bool starts_slot =
                !(progress.part->size & (slot - 1)) || progress.part->machine_type == CCS_MT_BYTES;
            if (!is_member && ((size & (slot - 1)) || !starts_slot))
                break;
        }
        const uint8_t type =
            size == first->size && !progress.bytes ? first->machine_type : CCS_MT_BYTES;
        const uint32_t slot_size = (uint32_t)align_up(size, slot);
        const bool at_end = (end_types >> type & 1) && !is_member;
        ccs_piece *piece = add_piece(state);
        set_in_slot(piece, first, (uint32_t)state->stack, slot_size, at_end ? slot_size - size : 0);
        piece->offset = offset;
        piece->size = size;
        piece->machine_type = type;
        state->stack += slot_size;
        progress.bytes = 0;
    }
}

CCS_SMALL bool ccs__spread_lanes(struct state *state, const ccs_part *lanes, size_t count,
                                 ccs_reg first, uint32_t word)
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

ccs_rule ccs__place_argument(struct state *state, const struct plan *plan, ccs_value *value,
                             assign_fn *assign)
{
    const size_t before = pieces_so_far(state);
    ccs_rule rule = RULE_NONE;
    start_value(value, plan, state->next);
    state->value = value;
    if (CCS_LIKELY(plan->group_route != ROUTE_GENERAL_PATH))
        rule = assign(state, plan->route, plan->parts, plan->part_count);
    else if (plan->status != CCS_OK)
        refuse(state, plan->status);
    else
        for (uint32_t i = 0; i < plan->part_count && rule != RULE_NO_RESULT_REGISTER; i++)
            rule = assign(state, plan->route, &plan->parts[i], 1);
    value->piece_count = (uint32_t)(pieces_so_far(state) - before);
    return rule;
}

static ccs_rule place_pointer(struct state *state, const ccs_part *pointer, route way,
                              ccs_value *value, assign_fn *assign)
{
    const size_t before = pieces_so_far(state);
    value->pass = CCS_PASS_INDIRECT;
    value->pieces = state->next;
    state->value = value;
    const ccs_rule rule = assign(state, way, pointer, 1);
    value->piece_count = (uint32_t)(pieces_so_far(state) - before);
    if (value->piece_count)
        note_hidden_pointer(state);
    return rule;
}

ccs_rule ccs__place_hidden_pointer(struct state *state, const ccs_part *pointer, ccs_value *value,
                                   assign_fn *assign)
{
    const ccs_target *target = state->target;
    ccs_part part = pointer ? *pointer : target->scalars[CCS_POINTER]->plans[ROLE_NAMED]->parts[0];
    part.flags = CCS_PART_ADDRESS | CCS_PART_HIDDEN_RESULT;
    const route way = target->family->route(target, argument_role(state, false), &part, 1);
    return place_pointer(state, &part, way, value, assign);
}

ccs_rule ccs__place_result(struct state *state, const struct plan *plan, ccs_value *value,
                           ccs_regset *registers, const struct assigners *assign)
{
    if (plan->value.pass == CCS_PASS_INDIRECT) {
        *registers = (ccs_regset){{0}};
        start_value(value, plan, state->next);
        return place_pointer(state, plan->parts, plan->route, value, assign->argument);
    }
    const struct set_aside saved = enter_results(state);
    const ccs_rule rule = ccs__place_argument(state, plan, value, assign->result);
    leave_results(state, &saved, rule != RULE_NO_RESULT_REGISTER, registers);
    if (rule == RULE_NO_RESULT_REGISTER)
        ccs__place_hidden_pointer(state, NULL, value, assign->argument);
    return rule;
}
