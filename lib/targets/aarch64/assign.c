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
    ROUTE_LARGE_BLOCK, /* only a backend's: C would pass its address */
    ROUTE_SCALABLE,
    ROUTE_RESULT_ADDRESS,
    ROUTE_ADDRESS_FIRST,
    ROUTE_IN_WORD,
    ROUTE_APPLE_OPERAND,
    ROUTE_WINDOWS_OPERAND,
    ROUTE_SPREAD_LANES,
    ROUTE_NOTHING,
    ROUTE_REFUSED
};

CCS_SMALL route ccs__aarch64_route(const ccs_target *target, enum role role, const ccs_part *group,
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
        return group->target_flags & QUIRK_ADDRESS_FIRST ? ROUTE_ADDRESS_FIRST
                                                         : ROUTE_RESULT_ADDRESS;
    if (lane_room(group) && is_result(role))
        return ROUTE_SPREAD_LANES;
    if ((group->target_flags & QUIRK_IN_WORD) && count == 1 && group->size <= 4 && !is_result(role))
        return ROUTE_IN_WORD;
    if (is_plain_block(group, count) && group->size > PAIR)
        return ROUTE_LARGE_BLOCK;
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
    const ccs_convention convention = state->facts.convention;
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
    return is_apple(state->target) && state->facts.convention == CCS_CONV_DEFAULT;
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

CCS_INLINE ccs_rule rule_for_stack(route way)
{
    return way == ROUTE_WORD ? RULE_GENERAL_STACK : RULE_FLOAT_STACK;
}

/* C.4 to C.6 and C.14 to C.17: on the stack a scalar has a slot of at least 8 bytes, and lies where
 * a store of all 8 would put it. Apple gives it just its own size. */
CCS_INLINE ccs_rule place_single(struct state *state, route way, const ccs_part *part,
                                 ccs_piece *piece)
{
    const ccs_rule rule = take_register(state, way, part, piece);
    if (CCS_LIKELY(rule) || way > ROUTE_FLOAT)
        return rule;
    const ccs_target *target = state->target;
    if (!is_apple(target)) {
        take_stack_slot(state, part, greater(part->size, WORD), target->info.big_endian, piece);
        return rule_for_stack(way);
    }
    const bool is_packed = places_as_apple(state);
    take_stack_slot(state, part, is_packed ? part->size : greater(part->size, WORD), false, piece);
    if (part->size < 4)
        piece->extend = piece->extend_to = 0;
    return is_packed ? RULE_PACKED_STACK : rule_for_stack(way);
}

static void put_on_stack(struct state *state, struct progress progress, uint32_t slot,
                         uint32_t align)
{
    const bool at_end = state->target->info.big_endian;
    state->stack = align_up(state->stack, align);
    ccs__fill_stack(state, &progress, slot, at_end ? 1 << CCS_MT_INTEGER | 1 << CCS_MT_FLOAT : 0);
}

static void put_group_on_stack(struct state *state, const ccs_part *group, size_t count)
{
    put_on_stack(state, start_of(group, count), WORD, group->align >= PAIR ? PAIR : WORD);
}

/* C.2. */
CCS_INLINE bool take_floats(struct state *state, const ccs_part *group, size_t count)
{
    unsigned first;
    if (!take_run(state, BANK_FLOAT, ARGUMENT_REGISTERS, count, &first))
        return false;
    set_in_registers(state, group, count, make_reg(CCS_REG_FLOAT, first));
    return true;
}

/* C.3 to C.6. */
static ccs_rule put_floats_on_stack(struct state *state, const ccs_part *group, size_t count)
{
    skip_registers(state, BANK_FLOAT, ARGUMENT_REGISTERS);
    if (is_apple(state->target)) {
        put_on_stack(state, start_of(group, count), group->size, group->size);
        return RULE_PACKED_STACK;
    }
    put_group_on_stack(state, group, count);
    return RULE_FLOAT_STACK;
}

/* C.7. */
static CCS_SMALL bool take_scalable(struct state *state, const ccs_part *group, size_t count)
{
    size_t predicates = 0;
    for (size_t i = 0; i < count; i++)
        predicates += group[i].machine_type == CCS_MT_PREDICATE;
    if (!has_free(free_among(state, BANK_FLOAT, ARGUMENT_REGISTERS), count - predicates) ||
        !has_free(free_among(state, BANK_PREDICATE, PREDICATE_REGISTERS), predicates))
        return false;
    for (size_t i = 0; i < count; i++) {
        const bool is_predicate = group[i].machine_type == CCS_MT_PREDICATE;
        take_lowest(state, is_predicate ? BANK_PREDICATE : BANK_FLOAT, ARGUMENT_REGISTERS,
                    is_predicate ? CCS_REG_PREDICATE : CCS_REG_SCALABLE, &group[i],
                    add_piece(state));
    }
    state->facts.convention = CCS_CONV_AARCH64_SVE;
    return true;
}

/* C.8. */
static CCS_SMALL ccs_rule place_scalable(struct state *state, const ccs_part *group, size_t count)
{
    if (is_named(group) && take_scalable(state, group, count))
        return RULE_SCALABLE_REGISTERS;
    const ccs_part address = {.size = WORD, .machine_type = CCS_MT_INTEGER, .flags = group->flags};
    state->value->pass = CCS_PASS_INDIRECT;
    state->value->copy = CCS_COPY_CALLER;
    ccs__aarch64_assign_argument(state, ROUTE_WORD, &address, 1);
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

/* C.11 and C.12. Returns RULE_NONE if the group does not find its registers. */
CCS_INLINE ccs_rule take_parts(struct state *state, const ccs_part *group, size_t count)
{
    if (group->target_flags & QUIRK_NO_REGISTER)
        return RULE_NONE;
    const uint64_t words = group_words(group, count, WORD);
    const bool skipped = skip_to_even(state, group, words);
    unsigned first;
    if (!take_run(state, BANK_GENERAL, ARGUMENT_REGISTERS, words, &first))
        return RULE_NONE;
    for (const ccs_part *part = group; part != group + count; part++) {
        const unsigned filled = words_of(part, WORD);
        cut_into_registers(state, part, WORD, first, filled);
        first += filled;
    }
    return skipped ? RULE_EVEN_PAIR : RULE_GENERAL_REGISTERS;
}

static CCS_SMALL CCS_NOINLINE ccs_rule take_words(struct state *state, const ccs_part *group,
                                                  size_t count)
{
    return take_parts(state, group, count);
}

/* Clang 22 copies the bytes to the start of an int, and passes that. */
static CCS_SMALL ccs_rule place_in_word(struct state *state, const ccs_part *part)
{
    ccs_part word = *part;
    word.size = 4;
    word.machine_type = CCS_MT_INTEGER;
    word.target_flags = 0;
    const route way = ccs__aarch64_route(state->target, ROLE_NAMED, &word, 1);
    const ccs_rule rule = ccs__aarch64_assign_argument(state, way, &word, 1);
    ccs_piece *piece = last_piece(state);
    piece->size = part->size;
    piece->machine_type = part->machine_type;
    if (state->target->info.big_endian && piece->reg.reg_class != CCS_REG_NONE)
        piece->shift = (uint16_t)(8 * (word.size - part->size));
    return rule;
}

/* C.10 to C.17. */
static CCS_NOINLINE ccs_rule place_words(struct state *state, const ccs_part *group, size_t count)
{
    const ccs_rule rule =
        count == 1 ? take_parts(state, group, 1) : take_words(state, group, count);
    if (rule != RULE_NONE)
        return rule;
    skip_registers(state, BANK_GENERAL, ARGUMENT_REGISTERS);
    put_group_on_stack(state, group, count);
    if (group->target_flags & QUIRK_VA_ARG_AT_END)
        state->value->warning = RULE_WARN_SMALL_VECTOR;
    return RULE_GENERAL_STACK;
}

/* The x registers are the first 64 bytes of the stack. Clang 22's va_arg does not align an operand
 * to 16, and its callers do not split one. */
static CCS_SMALL ccs_rule place_windows_operand(struct state *state, const ccs_part *group,
                                                size_t count)
{
    const bool skipped = skip_to_even(state, group, group_words(group, count, WORD));
    struct progress progress = start_of(group, count);
    ccs__fill_general(state, &progress, WORD, ARGUMENT_REGISTERS);
    const bool has_begun = progress.part != group || progress.bytes;
    const bool is_whole = progress.part == progress.end;
    const bool is_padded = !has_begun && group->align >= PAIR && state->stack % PAIR;
    if (skipped || is_padded || (has_begun && !is_whole))
        state->value->warning = RULE_WARN_WINDOWS_OPERAND;
    if (is_whole)
        return skipped ? RULE_EVEN_PAIR : RULE_GENERAL_REGISTERS;
    if (!has_begun) {
        put_group_on_stack(state, group, count);
        return RULE_GENERAL_STACK;
    }
    put_on_stack(state, progress, WORD, WORD);
    return RULE_VARIADIC_SPLIT;
}

static CCS_SMALL CCS_NOINLINE ccs_rule place_otherwise(struct state *state, route way,
                                                       const ccs_part *group, size_t count)
{
    switch (way) {
    case ROUTE_WORD:
    case ROUTE_FLOAT:
        return add_single(state, way, group, place_single);
    case ROUTE_FLOATS:
        return put_floats_on_stack(state, group, count);
    case ROUTE_LARGE_BLOCK:
        put_group_on_stack(state, group, count);
        return RULE_GENERAL_STACK;
    case ROUTE_SCALABLE:
        return place_scalable(state, group, count);
    case ROUTE_RESULT_ADDRESS:
        return take_lowest(state, BANK_GENERAL, 1 << RESULT_ADDRESS, CCS_REG_GENERAL, group,
                           add_piece(state))
                   ? RULE_RESULT_ADDRESS
                   : refuse(state, CCS_ERR_NO_REGISTER);
    case ROUTE_ADDRESS_FIRST:
        ccs__aarch64_assign_argument(state, ROUTE_WORD, group, 1);
        state->facts.returned_address = make_reg(CCS_REG_GENERAL, 0);
        return RULE_RESULT_ADDRESS_FIRST;
    case ROUTE_IN_WORD:
        return place_in_word(state, group);
    case ROUTE_APPLE_OPERAND:
        put_group_on_stack(state, group, count);
        return RULE_VARIADIC_STACK;
    case ROUTE_WINDOWS_OPERAND:
        return place_windows_operand(state, group, count);
    case ROUTE_NOTHING:
        return RULE_NONE;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
}

ccs_rule ccs__aarch64_assign_argument(struct state *state, route way, const ccs_part *group,
                                      size_t count)
{
    if (way == ROUTE_FLOATS && take_floats(state, group, count))
        return RULE_FLOAT_REGISTERS;
    return way == ROUTE_WORDS ? place_words(state, group, count)
                              : place_otherwise(state, way, group, count);
}

ccs_rule ccs__aarch64_assign_result(struct state *state, route way, const ccs_part *group,
                                    size_t count)
{
    bool fitted;
    if (way == ROUTE_FLOATS || way == ROUTE_FLOAT)
        fitted = take_floats(state, group, count);
    else if (way == ROUTE_WORDS || way == ROUTE_WORD)
        fitted = take_words(state, group, count);
    else if (way == ROUTE_LARGE_BLOCK)
        fitted = false;
    else if (way == ROUTE_SCALABLE)
        fitted = take_scalable(state, group, count);
    else if (way == ROUTE_SPREAD_LANES)
        fitted = ccs__spread_lanes(state, group, count, make_reg(CCS_REG_FLOAT, 0), WORD);
    else
        return way == ROUTE_NOTHING ? RULE_NONE : refuse(state, CCS_ERR_UNSUPPORTED);
    return fitted ? RULE_RESULT_REGISTERS : RULE_NO_RESULT_REGISTER;
}

ccs_status ccs__aarch64_begin(struct state *state)
{
    return begin(state);
}

DEFINE_ANALYZE(ccs__aarch64_analyze, begin, place_single, take_register,
               {ccs__aarch64_assign_argument, ccs__aarch64_assign_result})
