/* Steps on values that a backend has already split. */
#include "cc/preanalysis.h"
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
    if (part->machine_type > CCS_MT_X87 || part->extend > CCS_EXTEND_NAN_BOX ||
        (part->flags & ~(uint32_t)KNOWN_PART_FLAGS) ||
        (part->align && !is_power_of_two(part->align)) || part->size >= STACK_LIMIT ||
        part->offset >= STACK_LIMIT || part->padding || part->reserved)
        return false;
    if (is_pinned(part) && !ccs__register_holds(target, part->pinned, part))
        return false;
    if (part->machine_type == CCS_MT_X87)
        return part->size == X87_SIZE;
    /* An eightbyte of three 16-bit floats is a vector of 6 bytes. */
    return part->machine_type == CCS_MT_BYTES ||
           (part->machine_type == CCS_MT_VECTOR && part->size && part->size < 8) ||
           is_power_of_two(part->size);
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
            USES_RESERVED(&lowered[i]) || (unsigned)lowered[i].origin > CCS_ORIGIN_UNKNOWN_128 ||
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
static bool is_fully_described(const struct state *state, const struct group *group)
{
    return (is_named(group) || is_variadic(state)) &&
           (group->align || (group->count == 1 && group->words <= 1));
}

ccs_rule ccs__assign_by_default(struct state *state, bool is_result, const struct group *group)
{
    if (needs_banned_register(state->target, group))
        return refuse(state, CCS_ERR_UNSUPPORTED);
    if (is_result)
        return state->abi->result(state, group);
    return is_fully_described(state, group) ? state->abi->argument(state, group)
                                            : refuse(state, CCS_ERR_INVALID);
}

static ccs_rule assign_group(struct stepper *stepper, bool is_result, const struct group *group)
{
    if (!(is_result ? stepper->private_result : stepper->private_argument))
        return ccs__assign_by_default(&stepper->state, is_result, group);
    return (is_result ? stepper->result : stepper->argument)(&stepper->state, group);
}

/* Returns false if a result found no register. */
static bool place_value(struct stepper *stepper, const ccs_lowered *lowered, ccs_value *value,
                        bool is_result)
{
    struct state *state = &stepper->state;
    const ccs_value start = describe(lowered, is_result);
    start_value(state, value, &start);
    for (size_t first = 0, count; first < lowered->part_count; first += count) {
        const ccs_part *parts = &lowered->parts[first];
        for (count = 1; parts[count - 1].flags & CCS_PART_JOINED;)
            count++;
        const bool is_whole = count == lowered->part_count && start.pass == CCS_PASS_DIRECT;
        struct group group;
        ccs__make_group(&group, state->target, state->convention, is_result, parts, count,
                        is_whole ? lowered->size : 0);
        if (is_pinned(parts))
            put_in_register(state, parts, parts->pinned);
        else if (assign_group(stepper, is_result, &group) == RULE_NO_RESULT_REGISTER)
            return false;
        if ((parts->flags & CCS_PART_HIDDEN_RESULT) && value->piece_count)
            ccs__note_hidden_pointer(state);
    }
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
        place_value(stepper, &pinned, &pointer, false);
    } else if (given) {
        ccs_part part = *given;
        struct group group;
        part.flags = CCS_PART_ADDRESS | CCS_PART_HIDDEN_RESULT;
        ccs__make_group(&group, state->target, state->convention, false, &part, 1, 0);
        ccs__place_hidden_pointer(state, &group, &pointer, stepper->argument);
    } else {
        ccs__place_hidden_pointer(state, NULL, &pointer, stepper->argument);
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
            fitted = place_value(stepper, &lowered[i], &values[i], true);
        leave_results(state, &saved, fitted, &stepper->result_registers);
    }
    return fitted ? CCS_OK : share_hidden_pointer(stepper, given, lowered, count, values);
}

ccs_status ccs_state_lowered_results(ccs_state *state, const ccs_lowered *lowered, size_t count,
                                     ccs_value *values, ccs_piece *pieces, size_t piece_capacity)
{
    struct undo undo;
    ccs_status status = begin_step(state, &undo, pieces, piece_capacity);
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    status = check_values(&stepper->state, lowered, count, values);
    if (status == CCS_OK)
        status = reach_result(stepper);
    if (status == CCS_OK)
        status = place_results(stepper, lowered, count, values);
    return end_step(stepper, &undo, status);
}

ccs_status ccs_state_lowered_arguments(ccs_state *state, const ccs_lowered *lowered, size_t count,
                                       ccs_value *values, ccs_piece *pieces, size_t piece_capacity)
{
    struct undo undo;
    ccs_status status = begin_step(state, &undo, pieces, piece_capacity);
    if (status != CCS_OK)
        return status;
    struct stepper *stepper = stepper_of(state);
    struct state *inner = &stepper->state;
    status = check_values(inner, lowered, count, values);
    if (status == CCS_OK)
        status = take_pinned(inner, lowered, count);
    for (size_t i = 0; i < count && status == CCS_OK; i++) {
        status = reach_argument(stepper, lowered[i].flags);
        if (status == CCS_OK)
            place_value(stepper, &lowered[i], &values[i], false);
    }
    return end_step(stepper, &undo, status);
}
