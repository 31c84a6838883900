/* What a backend's own assign function is made of. */
#include "cc/stepper.h"

static bool are_registers(const ccs_target *target, const ccs_reg *list, size_t length)
{
    unsigned bank;
    for (size_t i = 0; i < length; i++)
        if (!list || !register_bits(target, list[i], &bank))
            return false;
    return true;
}

static bool is_taken(const struct state *state, ccs_reg reg)
{
    unsigned bank;
    const uint64_t bits = register_bits(state->target, reg, &bank);
    return bits & state->taken.words[bank];
}

/* The register carries nothing until a piece is placed in it. */
static void set_aside(struct state *state, ccs_reg reg)
{
    unsigned bank;
    const uint64_t bits = register_bits(state->target, reg, &bank);
    skip_registers(state, bank, bits);
}

bool ccs_state_is_allocated(const ccs_state *state, ccs_reg reg)
{
    return is_ready(state) && is_taken(&const_stepper_of(state)->state, reg);
}

ccs_status ccs_state_allocate_block(ccs_state *state, const ccs_reg *list, size_t length,
                                    size_t count, size_t *first)
{
    if (!is_ready(state) || !first || !count)
        return CCS_ERR_INVALID;
    struct state *inner = &stepper_of(state)->state;
    if (!are_registers(inner->target, list, length))
        return CCS_ERR_INVALID;
    size_t run = 0;
    for (size_t i = 0; i < length; i++) {
        run = is_taken(inner, list[i]) ? 0 : run + 1;
        if (run == count) {
            *first = i + 1 - count;
            for (size_t j = *first; j <= i; j++)
                set_aside(inner, list[j]);
            return CCS_OK;
        }
    }
    return CCS_ERR_NO_REGISTER;
}

ccs_status ccs_state_allocate_register(ccs_state *state, const ccs_reg *list,
                                       const ccs_reg *shadows, size_t length, ccs_reg *reg)
{
    if (!is_ready(state) || !reg)
        return CCS_ERR_INVALID;
    struct state *inner = &stepper_of(state)->state;
    if (shadows && !are_registers(inner->target, shadows, length))
        return CCS_ERR_INVALID;
    size_t index;
    const ccs_status status = ccs_state_allocate_block(state, list, length, 1, &index);
    if (status != CCS_OK)
        return status;
    if (shadows)
        set_aside(inner, shadows[index]);
    *reg = list[index];
    return CCS_OK;
}

ccs_status ccs_state_allocate_stack(ccs_state *state, uint32_t size, uint32_t align,
                                    uint32_t *offset)
{
    if (!is_ready(state) || !offset || !is_power_of_two(align))
        return CCS_ERR_INVALID;
    struct state *inner = &stepper_of(state)->state;
    const uint64_t start = align_up(inner->stack, align);
    if (start + size >= STACK_LIMIT)
        return CCS_ERR_TOO_LARGE;
    inner->stack = start + size;
    *offset = (uint32_t)start;
    return CCS_OK;
}

static ccs_status check_placing(const ccs_state *state, const ccs_part *group, size_t count)
{
    if (!is_ready(state) || !count)
        return CCS_ERR_INVALID;
    const struct stepper *stepper = const_stepper_of(state);
    if (!ccs__parts_are_valid(stepper->state.target, group, count))
        return CCS_ERR_INVALID;
    return stepper->offered ? CCS_OK : CCS_ERR_ORDER;
}

ccs_status ccs_state_place_in_register(ccs_state *state, const ccs_part *part, ccs_reg reg)
{
    const ccs_status status = check_placing(state, part, 1);
    if (status != CCS_OK)
        return status;
    struct state *inner = &stepper_of(state)->state;
    unsigned bank;
    const uint64_t bits = register_bits(inner->target, reg, &bank);
    if (!ccs__register_holds(inner->target, reg, part) ||
        (bits & used_registers(inner).words[bank]))
        return CCS_ERR_INVALID;
    inner->taken.words[bank] |= bits;
    inner->unused.words[bank] &= ~bits;
    put_in_register(inner, part, reg);
    return CCS_OK;
}

ccs_status ccs_state_place_on_stack(ccs_state *state, const ccs_part *part, uint32_t slot_offset,
                                    uint32_t slot_size)
{
    const ccs_status status = check_placing(state, part, 1);
    if (status != CCS_OK)
        return status;
    struct state *inner = &stepper_of(state)->state;
    if (part->size > slot_size || (uint64_t)slot_offset + slot_size > inner->stack)
        return CCS_ERR_INVALID;
    const bool at_end = inner->target->info.big_endian && part->machine_type == CCS_MT_INTEGER;
    put_in_slot(inner, part, slot_offset, slot_size, at_end ? slot_size - part->size : 0);
    return CCS_OK;
}

ccs_status ccs_state_place_by_default(ccs_state *state, const ccs_part *group, size_t count)
{
    const ccs_status status = check_placing(state, group, count);
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    struct state *inner = &stepper->state;
    const bool is_result = stepper->offered_result;
    /* The group that was offered knows the padding around its parts. */
    struct group chosen = *stepper->offered;
    if (group != chosen.parts || count != chosen.count)
        ccs__make_group(&chosen, inner->target, inner->convention, is_result, group, count, 0);
    const ccs_rule rule = ccs__assign_by_default(inner, is_result, &chosen);
    return rule == RULE_NO_RESULT_REGISTER ? CCS_ERR_NO_REGISTER : (ccs_status)inner->status;
}
