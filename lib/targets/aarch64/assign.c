/* Stage C of AAPCS64, with Apple's and Windows' departures: where each group of parts goes. */
#include "cc/analyze.h"
#include "targets/aarch64/family.h"

enum { WORD = 8, PAIR = 16, RESULT_ADDRESS = 8 };
enum { ARGUMENT_REGISTERS = 0xff, PREDICATE_REGISTERS = 0xf };

enum {
    ROUTE_WORD,  /* one integer */
    ROUTE_FLOAT, /* one float or vector */
    ROUTE_FLOATS,
    ROUTE_WORDS,
    ROUTE_SCALABLE,
    ROUTE_RESULT_ADDRESS,
    ROUTE_APPLE_OPERAND,
    ROUTE_WINDOWS_OPERAND,
    ROUTE_SPREAD_LANES,
    ROUTE_NOTHING,
    ROUTE_REFUSED
};

route ccs__aarch64_route(const ccs_target *target, enum role role, const ccs_part *group,
                         size_t count)
{
    const size_t scalable = count_scalable(group, count);
    const bool is_operand = !is_result(role) && !is_named(group);
    if (!group->size)
        return ROUTE_NOTHING;
    if (scalable)
        return scalable == count && target->model.has_scalable_vectors ? ROUTE_SCALABLE
                                                                       : ROUTE_REFUSED;
    if ((group->flags & CCS_PART_HIDDEN_RESULT) && !is_result(role))
        return ROUTE_RESULT_ADDRESS;
    if (lane_room(group) && is_result(role))
        return ROUTE_SPREAD_LANES;
    if (is_operand && is_apple(target))
        return ROUTE_APPLE_OPERAND;
    if (is_operand && is_windows(target))
        return ROUTE_WINDOWS_OPERAND;
    const bool is_single = count == 1 && !(group->flags & CCS_PART_MEMBER);
    const bool takes_v = group->machine_type == CCS_MT_VECTOR
                             ? group->size >= WORD
                             : is_result(role) || !is_alternate(role) || !is_windows(target);
    if (takes_v && is_uniform(group, count, PAIR))
        return is_single ? ROUTE_FLOAT : ROUTE_FLOATS;
    const bool is_word = group->machine_type == CCS_MT_INTEGER && group->size <= WORD;
    return is_single && is_word && !group->target_flags ? ROUTE_WORD : ROUTE_WORDS;
}

CCS_INLINE ccs_status begin(struct state *state)
{
    const ccs_convention convention = state->call.convention;
    if (CCS_UNLIKELY(convention != CCS_CONV_DEFAULT) &&
        (convention != CCS_CONV_AARCH64_VECTOR || is_windows(state->target)) &&
        (convention != CCS_CONV_AARCH64_SVE || !state->target->model.has_scalable_vectors))
        return CCS_ERR_CONVENTION;
    if (CCS_UNLIKELY(is_variadic(state))) {
        if (convention != CCS_CONV_DEFAULT && is_apple(state->target))
            return CCS_ERR_CONVENTION;
        state->alternate = is_windows(state->target);
    }
    return CCS_OK;
}

/* Under aarch64_vector_pcs Clang 22 places Apple's scalars by the standard rules, where its va_arg
 * cannot find them. */
CCS_INLINE bool places_as_apple(const struct state *state)
{
    return is_apple(state->target) && state->call.convention == CCS_CONV_DEFAULT;
}

/* C.1 and C.9. Results follow them too. */
CCS_INLINE ccs_rule take_register(struct state *state, route way, const ccs_part *part,
                                  ccs_piece *piece)
{
    if (CCS_LIKELY(way == ROUTE_WORD))
        return take_lowest(state, BANK_GENERAL, ARGUMENT_REGISTERS, CCS_REG_GENERAL, part, piece)
                   ? RULE_GENERAL_REGISTER
                   : RULE_NONE;
    if (way == ROUTE_FLOAT &&
        take_lowest(state, BANK_FLOAT, ARGUMENT_REGISTERS, CCS_REG_FLOAT, part, piece))
        return RULE_FLOAT_REGISTER;
    return RULE_NONE;
}

/* C.4 to C.6 and C.14 to C.17: a scalar has a slot of at least 8 bytes, and lies where a store of
 * all 8 would put it. Apple gives a named one just its own size. */
CCS_INLINE ccs_rule put_scalar_on_stack(struct state *state, const ccs_part *part, ccs_piece *piece,
                                        ccs_rule rule)
{
    const ccs_target *target = state->target;
    const bool is_packed = places_as_apple(state) && is_named(part);
    const uint32_t slot = is_packed ? part->size : greater(part->size, WORD);
    state->stack = align_up(state->stack, slot);
    set_on_stack(state, piece, part, slot, target->info.big_endian);
    if (!is_packed)
        return rule;
    if (part->size < 4)
        piece->extend = piece->extend_to = 0;
    return RULE_PACKED_STACK;
}

CCS_INLINE ccs_rule place_single(struct state *state, route way, const ccs_part *part,
                                 ccs_piece *piece)
{
    const ccs_rule rule = take_register(state, way, part, piece);
    if (CCS_LIKELY(rule) || way > ROUTE_FLOAT)
        return rule;
    return put_scalar_on_stack(state, part, piece,
                               way == ROUTE_WORD ? RULE_GENERAL_STACK : RULE_FLOAT_STACK);
}

static void put_on_stack(struct state *state, const ccs_part *group, size_t count)
{
    const bool at_end = state->target->info.big_endian;
    state->stack = align_up(state->stack, group->align >= PAIR ? PAIR : WORD);
    ccs__fill_stack(state, start_of(group, count), WORD,
                    at_end ? 1 << CCS_MT_INTEGER | 1 << CCS_MT_FLOAT : 0);
}

/* Gives each part the lowest free register, in a bank that is known to have enough. */
CCS_INLINE void take_each(struct state *state, const ccs_part *group, size_t count, unsigned bank,
                          ccs_reg_class reg_class)
{
    for (size_t i = 0; i < count; i++)
        take_lowest(state, bank, ARGUMENT_REGISTERS, reg_class, &group[i], add_piece(state));
}

CCS_INLINE bool has_free(uint64_t free, uint64_t count)
{
    for (uint64_t i = 1; i < count && free; i++)
        free &= free - 1;
    return free || !count;
}

/* C.2. */
CCS_INLINE bool take_floats(struct state *state, const ccs_part *group, size_t count)
{
    if (!has_free(free_among(state, BANK_FLOAT, ARGUMENT_REGISTERS), count))
        return false;
    take_each(state, group, count, BANK_FLOAT, CCS_REG_FLOAT);
    return true;
}

/* C.3 to C.6. */
static ccs_rule put_floats_on_stack(struct state *state, const ccs_part *group, size_t count)
{
    skip_registers(state, BANK_FLOAT, ARGUMENT_REGISTERS);
    if (!is_apple(state->target)) {
        put_on_stack(state, group, count);
        return RULE_FLOAT_STACK;
    }
    state->stack = align_up(state->stack, group->size);
    ccs__fill_stack(state, start_of(group, count), group->size, 0);
    return RULE_PACKED_STACK;
}

/* C.7. */
static bool take_scalable(struct state *state, const ccs_part *group, size_t count)
{
    size_t predicates = 0;
    for (size_t i = 0; i < count; i++)
        predicates += group[i].machine_type == CCS_MT_PREDICATE;
    if (!has_free(free_among(state, BANK_FLOAT, ARGUMENT_REGISTERS), count - predicates) ||
        !has_free(free_among(state, BANK_PREDICATE, PREDICATE_REGISTERS), predicates))
        return false;
    for (size_t i = 0; i < count; i++) {
        const bool is_predicate = group[i].machine_type == CCS_MT_PREDICATE;
        take_each(state, &group[i], 1, is_predicate ? BANK_PREDICATE : BANK_FLOAT,
                  is_predicate ? CCS_REG_PREDICATE : CCS_REG_SCALABLE);
    }
    state->call.convention = CCS_CONV_AARCH64_SVE;
    return true;
}

/* C.8. */
static ccs_rule place_scalable(struct state *state, const ccs_part *group, size_t count)
{
    if (is_named(group) && take_scalable(state, group, count))
        return RULE_SCALABLE_REGISTERS;
    const ccs_part address = {.size = WORD, .machine_type = CCS_MT_INTEGER, .flags = group->flags};
    state->value->pass = CCS_PASS_INDIRECT;
    state->value->copy = CCS_COPY_CALLER;
    place_single(state, ROUTE_WORD, &address, add_piece(state));
    return RULE_SCALABLE_BY_ADDRESS;
}

/* C.10. Apple skips no register. */
CCS_INLINE bool skip_to_even(struct state *state, const ccs_part *group, uint64_t words)
{
    const uint64_t free = free_among(state, BANK_GENERAL, ARGUMENT_REGISTERS);
    const uint64_t odd = free & -free & 0xaa;
    if (group->align < PAIR || words < 2 || !odd || places_as_apple(state))
        return false;
    skip_registers(state, BANK_GENERAL, odd);
    return true;
}

/* C.11 and C.12. */
CCS_INLINE bool take_words(struct state *state, const ccs_part *group, size_t count, uint64_t words)
{
    const uint64_t free = free_among(state, BANK_GENERAL, ARGUMENT_REGISTERS);
    if (!has_free(free, words))
        return false;
    struct progress progress = start_of(group, count);
    fill_general(state, &progress, WORD, free);
    return true;
}

/* Clang 22 copies the bytes to the start of an int, and passes that. */
static ccs_rule place_in_word(struct state *state, route way, const ccs_part *part)
{
    ccs_part word = *part;
    word.size = 4;
    word.machine_type = CCS_MT_INTEGER;
    word.target_flags = 0;
    const ccs_rule rule =
        ccs__aarch64_assign_argument(state, way == ROUTE_WORDS ? ROUTE_WORD : way, &word, 1);
    ccs_piece *piece = last_piece(state);
    piece->size = part->size;
    piece->machine_type = part->machine_type;
    if (state->target->info.big_endian && piece->reg.reg_class != CCS_REG_NONE)
        piece->shift = (uint16_t)(8 * (word.size - part->size));
    return rule;
}

/* C.10 to C.17. */
CCS_INLINE ccs_rule place_words(struct state *state, const ccs_part *group, size_t count)
{
    const uint64_t words = group_words(group, count, WORD);
    const bool skipped = skip_to_even(state, group, words);
    if (!(group->target_flags & QUIRK_NO_REGISTER) && take_words(state, group, count, words))
        return skipped ? RULE_EVEN_PAIR : RULE_GENERAL_REGISTERS;
    skip_registers(state, BANK_GENERAL, ARGUMENT_REGISTERS);
    put_on_stack(state, group, count);
    if (group->target_flags & QUIRK_VA_ARG_AT_END)
        state->value->warning = RULE_WARN_SMALL_VECTOR;
    return RULE_GENERAL_STACK;
}

/* The x registers are the first 64 bytes of the stack. Clang 22's va_arg does not align an operand
 * to 16, and its callers do not split one. */
static ccs_rule place_windows_operand(struct state *state, const ccs_part *group, size_t count)
{
    const bool skipped = skip_to_even(state, group, group_words(group, count, WORD));
    struct progress progress = start_of(group, count);
    fill_general(state, &progress, WORD, free_among(state, BANK_GENERAL, ARGUMENT_REGISTERS));
    const bool has_begun = progress.part != group || progress.bytes;
    const bool is_whole = progress.part == progress.end;
    const bool is_padded = !has_begun && group->align >= PAIR && state->stack % PAIR;
    if (skipped || is_padded || (has_begun && !is_whole))
        state->value->warning = RULE_WARN_WINDOWS_OPERAND;
    if (is_whole)
        return skipped ? RULE_EVEN_PAIR : RULE_GENERAL_REGISTERS;
    if (!has_begun) {
        put_on_stack(state, group, count);
        return RULE_GENERAL_STACK;
    }
    ccs__fill_stack(state, progress, WORD, 0);
    return RULE_VARIADIC_SPLIT;
}

static ccs_rule place_result_address(struct state *state, const ccs_part *part)
{
    if (part->target_flags & QUIRK_ADDRESS_FIRST) {
        place_single(state, ROUTE_WORD, part, add_piece(state));
        state->call.returned_address = make_reg(CCS_REG_GENERAL, 0);
        return RULE_RESULT_ADDRESS_FIRST;
    }
    if (!take_lowest(state, BANK_GENERAL, 1 << RESULT_ADDRESS, CCS_REG_GENERAL, part,
                     add_piece(state)))
        return refuse(state, CCS_ERR_NO_REGISTER);
    return RULE_RESULT_ADDRESS;
}

ccs_rule ccs__aarch64_assign_argument(struct state *state, route way, const ccs_part *group,
                                      size_t count)
{
    if (CCS_UNLIKELY(group->target_flags & QUIRK_IN_WORD) && group->size <= 4)
        return place_in_word(state, way, group);
    switch (way) {
    case ROUTE_WORD:
    case ROUTE_FLOAT:
        return place_single(state, way, group, add_piece(state));
    case ROUTE_FLOATS:
        return take_floats(state, group, count) ? RULE_FLOAT_REGISTERS
                                                : put_floats_on_stack(state, group, count);
    case ROUTE_WORDS:
        return place_words(state, group, count);
    case ROUTE_SCALABLE:
        return place_scalable(state, group, count);
    case ROUTE_RESULT_ADDRESS:
        return place_result_address(state, group);
    case ROUTE_APPLE_OPERAND:
        put_on_stack(state, group, count);
        return RULE_VARIADIC_STACK;
    case ROUTE_WINDOWS_OPERAND:
        return place_windows_operand(state, group, count);
    case ROUTE_NOTHING:
        return RULE_NONE;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
}

ccs_rule ccs__aarch64_assign_result(struct state *state, route way, const ccs_part *group,
                                    size_t count)
{
    bool fitted;
    switch (way) {
    case ROUTE_FLOAT:
    case ROUTE_FLOATS:
        fitted = take_floats(state, group, count);
        break;
    case ROUTE_WORD:
    case ROUTE_WORDS:
        fitted = take_words(state, group, count, group_words(group, count, WORD));
        break;
    case ROUTE_SCALABLE:
        fitted = take_scalable(state, group, count);
        break;
    case ROUTE_SPREAD_LANES:
        fitted = ccs__spread_lanes(state, group, count, make_reg(CCS_REG_FLOAT, 0), WORD);
        break;
    case ROUTE_NOTHING:
        return RULE_NONE;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
    return fitted ? RULE_RESULT_REGISTERS : RULE_NO_RESULT_REGISTER;
}

ccs_status ccs__aarch64_begin(struct state *state)
{
    return begin(state);
}

ccs_status ccs__aarch64_analyze(const ccs_target *target, const ccs_signature *signature,
                                ccs_call *call, ccs_value *args, ccs_piece *pieces, size_t capacity)
{
    return analyze(target, signature, call, args, pieces, capacity, begin, place_single,
                   take_register);
}
