/* Steps on values that a backend has already split. */
#include "cc/stepper.h"

enum {
    KNOWN_PART_FLAGS = PREANALYSIS_FLAGS | CCS_PART_JOINED | CCS_PART_MEMBER | CCS_PART_ADDRESS |
                       CCS_PART_HIDDEN_RESULT
};

static bool is_pinned(const ccs_part *part)
{
    return part->pinned.reg_class != CCS_REG_NONE;
}

bool ccs__register_holds(const ccs_target *target, ccs_reg reg, const ccs_part *part)
{
    ccs_reg_info info;
    return ccs_reg_describe(target, reg, &info) == CCS_OK && part->size <= info.size;
}

static bool is_valid_part(const ccs_target *target, const ccs_part *part)
{
    if (part->machine_type > CCS_MT_PREDICATE || part->extend > CCS_EXTEND_ZERO ||
        (part->flags & ~(uint32_t)KNOWN_PART_FLAGS) ||
        (part->align && !is_power_of_two(part->align)) || part->size >= STACK_LIMIT ||
        part->offset >= STACK_LIMIT || part->padding || part->reserved)
        return false;
    if (is_pinned(part) && !ccs__register_holds(target, part->pinned, part))
        return false;
    return part->machine_type == CCS_MT_BYTES || is_power_of_two(part->size);
}

bool ccs__parts_are_valid(const ccs_target *target, const ccs_part *parts, size_t count)
{
    if (count && !parts)
        return false;
    for (size_t i = 0; i < count; i++) {
        const bool is_in_group = (i + 1 < count && (parts[i].flags & CCS_PART_JOINED)) ||
                                 (i && (parts[i - 1].flags & CCS_PART_JOINED));
        if (!is_valid_part(target, &parts[i]) ||
            (is_in_group && (is_pinned(&parts[i]) || !parts[i].size)))
            return false;
    }
    return true;
}

static ccs_status check_values(const struct state *state, const ccs_lowered *lowered, size_t count,
                               const ccs_value *values)
{
    if (count && (!lowered || !values))
        return CCS_ERR_INVALID;
    for (size_t i = 0; i < count; i++) {
        const size_t part_count = lowered[i].part_count;
        if (!ccs__parts_are_valid(state->target, lowered[i].parts, part_count) ||
            USES_RESERVED(&lowered[i]) ||
            (part_count && (lowered[i].parts[part_count - 1].flags & CCS_PART_JOINED)))
            return CCS_ERR_INVALID;
    }
    return CCS_OK;
}

static ccs_status take_pinned(struct state *state, const ccs_lowered *lowered, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < lowered[i].part_count; j++) {
            unsigned bank;
            const uint64_t bits = register_bits(state->target, lowered[i].parts[j].pinned, &bank);
            if (bits & state->taken.words[bank] & ~state->unused.words[bank])
                return CCS_ERR_NO_REGISTER;
            state->taken.words[bank] |= bits;
            state->unused.words[bank] &= ~bits;
        }
    }
    return CCS_OK;
}

static ccs_value describe(const ccs_lowered *lowered, bool is_for_result)
{
    ccs_value value = {.size = lowered->size,
                       .align = lowered->align,
                       .copy = lowered->copy,
                       .scalable = lowered->scalable,
                       .warning = lowered->warning};
    /* An empty value has no part to hold its flags, and a hidden pointer holds none. */
    value.flags = origin_flags(lowered->origin, is_for_result, lowered->flags & CCS_UNNAMED);
    if (lowered->part_count) {
        const ccs_part *first = lowered->parts;
        if (!(first->flags & CCS_PART_HIDDEN_RESULT))
            value.flags = first->flags & PREANALYSIS_FLAGS;
        value.pass = first->flags & CCS_PART_ADDRESS ? CCS_PASS_INDIRECT
                     : first->size                   ? CCS_PASS_DIRECT
                                                     : CCS_PASS_IGNORE;
    }
    return value;
}

/* An argument that missed pre-analysis would pass for a variadic operand, and one of several words
 * with no alignment might start at an odd register. */
static bool is_fully_described(const struct state *state, const ccs_part *group, size_t count)
{
    return (is_named(group) || is_variadic(state)) &&
           (group->align || (count == 1 && group->size <= state->target->info.register_size));
}

ccs_rule ccs__assign_by_default(struct state *state, enum role role, const ccs_part *group,
                                size_t count)
{
    const struct family *family = state->target->family;
    if (!is_result(role) && !is_fully_described(state, group, count))
        return refuse(state, CCS_ERR_INVALID);
    assign_fn *assign = is_result(role) ? family->assign.result : family->assign.argument;
    return assign(state, family->route(state->target, role, group, count), group, count);
}

static ccs_rule assign_group(struct state *state, enum role role, const ccs_part *group,
                             size_t count, assign_fn *assign)
{
    const struct assigners *own = &state->target->family->assign;
    return assign == own->argument || assign == own->result
               ? ccs__assign_by_default(state, role, group, count)
               : assign(state, ROUTE_GENERAL_PATH, group, count);
}

/* Returns false if a result found no register. */
static bool place_value(struct state *state, const ccs_lowered *lowered, ccs_value *value,
                        enum role role, assign_fn *assign)
{
    const size_t before = pieces_so_far(state);
    *value = describe(lowered, is_result(role));
    value->pieces = state->next;
    state->value = value;
    for (size_t first = 0, count; first < lowered->part_count; first += count) {
        const ccs_part *group = &lowered->parts[first];
        for (count = 1; group[count - 1].flags & CCS_PART_JOINED;)
            count++;
        if (is_pinned(group))
            set_in_register(add_piece(state), group, group->pinned);
        else if (assign_group(state, role, group, count, assign) == RULE_NO_RESULT_REGISTER)
            return false;
        if (group->flags & CCS_PART_HIDDEN_RESULT && pieces_so_far(state) != before)
            note_hidden_pointer(state);
    }
    value->piece_count = (uint32_t)(pieces_so_far(state) - before);
    return true;
}

static const ccs_part *find_hidden_pointer(const ccs_lowered *lowered, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (lowered[i].part_count && (lowered[i].parts->flags & CCS_PART_HIDDEN_RESULT))
            return lowered[i].parts;
    return NULL;
}

static ccs_status share_hidden_pointer(struct stepper *stepper, const ccs_part *given,
                                       const ccs_lowered *lowered, size_t count, ccs_value *values)
{
    struct state *state = &stepper->state;
    ccs_value pointer = {0};
    if (given && is_pinned(given)) {
        ccs_part part = *given;
        const ccs_lowered pinned = {.parts = &part, .part_count = 1};
        const ccs_status status = take_pinned(state, &pinned, 1);
        if (status != CCS_OK)
            return status;
        place_value(state, &pinned, &pointer, ROLE_NAMED, stepper->assign.argument);
    } else {
        ccs__place_hidden_pointer(state, given, &pointer, stepper->assign.argument);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = describe(&lowered[i], true);
        values[i].pass = CCS_PASS_INDIRECT;
        values[i].pieces = pointer.pieces;
        values[i].piece_count = pointer.piece_count;
    }
    return CCS_OK;
}

static ccs_status place_results(struct stepper *stepper, const ccs_lowered *lowered, size_t count,
                                ccs_value *values)
{
    struct state *state = &stepper->state;
    for (size_t i = 0; i < count; i++)
        if (lowered[i].flags)
            return CCS_ERR_INVALID;
    const ccs_part *given = find_hidden_pointer(lowered, count);
    bool fitted = !given;
    if (fitted) {
        const struct set_aside saved = enter_results(state);
        const ccs_status status = take_pinned(state, lowered, count);
        if (status != CCS_OK)
            return status;
        for (size_t i = 0; i < count && fitted; i++)
            fitted = place_value(state, &lowered[i], &values[i], result_role(state),
                                 stepper->assign.result);
        leave_results(state, &saved, fitted, &stepper->result_registers);
    }
    return fitted ? CCS_OK : share_hidden_pointer(stepper, given, lowered, count, values);
}

ccs_status ccs_state_lowered_results(ccs_state *state, const ccs_lowered *lowered, size_t count,
                                     ccs_value *values, ccs_piece *pieces, size_t piece_capacity)
{
    ccs_state saved;
    ccs_status status = ccs__begin_step(state, &saved, pieces, piece_capacity);
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    status = check_values(&stepper->state, lowered, count, values);
    if (status == CCS_OK)
        status = ccs__reach_result(stepper);
    if (status == CCS_OK)
        status = place_results(stepper, lowered, count, values);
    return ccs__end_step(state, &saved, status);
}

ccs_status ccs_state_lowered_arguments(ccs_state *state, const ccs_lowered *lowered, size_t count,
                                       ccs_value *values, ccs_piece *pieces, size_t piece_capacity)
{
    ccs_state saved;
    ccs_status status = ccs__begin_step(state, &saved, pieces, piece_capacity);
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    struct state *inner = &stepper->state;
    status = check_values(inner, lowered, count, values);
    if (status == CCS_OK)
        status = take_pinned(inner, lowered, count);
    for (size_t i = 0; i < count && status == CCS_OK; i++) {
        status = ccs__reach_argument(stepper, lowered[i].flags);
        /* Whether the value is named is for its flags to say, not for the role. */
        if (status == CCS_OK)
            place_value(inner, &lowered[i], &values[i], argument_role(inner, false),
                        stepper->assign.argument);
    }
    return ccs__end_step(state, &saved, status);
}
