/* Stages A and C of AAPCS64, with Apple's and Windows' own rules: where each group of parts goes.
 */
#include "cc/engine.h"
#include "targets/aarch64/family.h"

enum { X0_TO_X7 = 0xff, ODD_X = 0xaa, X1 = 1 << 1, X8 = 1 << 8, V0_TO_V7 = 0xff, P0_TO_P3 = 0xf };

/* CLASS_FLOAT is a float, a short vector or a homogeneous aggregate of them. */
enum {
    CLASS_SCALABLE = FIRST_FAMILY_CLASS,
    CLASS_MEMORY, /* a backend's large block: C would pass its address */
    CLASS_RESULT_ADDRESS,
    CLASS_APPLE_OPERAND,
    CLASS_WINDOWS_OPERAND,
    CLASS_IN_WORD,
    CLASS_SPREAD_LANES,
    CLASS_EMPTY,
    CLASS_REFUSED
};

static unsigned register_class(const struct group *group, bool takes_floats)
{
    const ccs_part *first = group->parts;
    const bool takes_v = first->machine_type == CCS_MT_VECTOR ? first->size >= WORD : takes_floats;
    return takes_v && is_uniform(group, PAIR) ? CLASS_FLOAT : CLASS_GENERAL;
}

unsigned ccs__aarch64_classify(const ccs_target *target, unsigned convention, bool is_result,
                               const struct group *group)
{
    const ccs_part *first = group->parts;
    const unsigned types = machine_types(group);
    if (!first->size)
        return CLASS_EMPTY;
    if (types & ~(unsigned)PLAIN_TYPES)
        return types & ~(unsigned)SCALABLE_TYPES || !target->model.has_scalable_vectors
                   ? CLASS_REFUSED
                   : CLASS_SCALABLE;
    if (!is_result && (first->flags & CCS_PART_HIDDEN_RESULT))
        return CLASS_RESULT_ADDRESS;
    if (is_result && lane_room(group))
        return CLASS_SPREAD_LANES;
    if (!is_result && (group->marks & MARK_IN_WORD) && group->count == 1 && first->size <= 4)
        return CLASS_IN_WORD;
    if (group->count == 1 && first->machine_type == CCS_MT_BYTES && first->size > PAIR &&
        !group->marks)
        return CLASS_MEMORY;
    if (!is_result && !is_named(group) && (is_apple(target) || is_windows(target)))
        return is_apple(target) ? CLASS_APPLE_OPERAND : CLASS_WINDOWS_OPERAND;
    return register_class(group, is_result || convention == STANDARD);
}

/* A.1 to A.4 are the empty state. */
static ccs_status begin(struct state *state)
{
    const ccs_target *target = state->target;
    const ccs_convention convention = state->facts.convention;
    if (convention != CCS_CONV_DEFAULT) {
        const bool is_known =
            (convention == CCS_CONV_AARCH64_VECTOR && !is_windows(target)) ||
            (convention == CCS_CONV_AARCH64_SVE && target->model.has_scalable_vectors);
        if (!is_known || (is_variadic(state) && is_apple(target)))
            return CCS_ERR_CONVENTION;
    }
    if (is_variadic(state) && is_windows(target))
        state->convention = WINDOWS_VARIADIC_FUNCTION;
    return CCS_OK;
}

/* Under aarch64_vector_pcs Clang places Apple's scalars by the standard rules. */
static bool places_as_apple(const struct state *state)
{
    return is_apple(state->target) && state->facts.convention == CCS_CONV_DEFAULT;
}

static bool is_integral(const struct group *group)
{
    return group->form == FORM_INTEGER ||
           (is_fundamental(group) && group->parts->machine_type == CCS_MT_INTEGER &&
            group->words == 1 && !group->marks);
}

/* C.1 and C.2. */
static bool take_simd(struct state *state, const struct group *group)
{
    unsigned first;
    if (!take_run(state, BANK_FLOAT, V0_TO_V7, group->count, &first))
        return false;
    put_members(state, group, make_reg(CCS_REG_FLOAT, first));
    return true;
}

/* C.7. */
static bool take_scalable(struct state *state, const struct group *group)
{
    const ccs_part *const end = group->parts + group->count;
    uint32_t predicates = 0;
    for (const ccs_part *part = group->parts; part != end; part++)
        predicates += part->machine_type == CCS_MT_PREDICATE;
    if (!has_at_least(free_among(state, BANK_FLOAT, V0_TO_V7), group->count - predicates) ||
        !has_at_least(free_among(state, BANK_PREDICATE, P0_TO_P3), predicates))
        return false;
    for (const ccs_part *part = group->parts; part != end; part++) {
        if (part->machine_type == CCS_MT_PREDICATE)
            put_in_first_free(state, part, BANK_PREDICATE, P0_TO_P3, CCS_REG_PREDICATE);
        else
            put_in_first_free(state, part, BANK_FLOAT, V0_TO_V7, CCS_REG_SCALABLE);
    }
    state->facts.convention = CCS_CONV_AARCH64_SVE;
    return true;
}

/* C.10, which Apple lacks. Returns whether it skipped a register. */
static bool skip_to_even(struct state *state, const struct group *group)
{
    if (group->align < PAIR || group->words < 2 || places_as_apple(state))
        return false;
    const uint64_t odd = first_free(state, BANK_GENERAL, X0_TO_X7) & ODD_X;
    skip_registers(state, BANK_GENERAL, odd);
    return odd;
}

/* C.9 to C.12. Returns RULE_NONE if the group does not find its registers. */
static ccs_rule take_general(struct state *state, const struct group *group)
{
    if (group->marks & MARK_NO_REGISTER)
        return RULE_NONE;
    const bool skipped = skip_to_even(state, group);
    unsigned next;
    if (!take_run(state, BANK_GENERAL, X0_TO_X7, group->words, &next))
        return RULE_NONE;
    for (struct rest rest = all_of(group); !is_placed(&rest);)
        put_word(state, &rest, next++, WORD);
    if (skipped)
        return RULE_EVEN_PAIR;
    return is_integral(group) ? RULE_GENERAL_REGISTER : RULE_GENERAL_REGISTERS;
}

/* C.4 to C.6 and C.14 to C.17: slots have 8 bytes, or a multiple, and are aligned to 8 or 16. A
 * short scalar lies where a store of its whole register would put it. */
static ccs_piece *copy_to_stack(struct state *state, struct rest rest, uint32_t align)
{
    const unsigned end_types =
        state->target->info.big_endian ? 1 << CCS_MT_INTEGER | 1 << CCS_MT_FLOAT : 0;
    return put_on_stack(state, rest, align >= PAIR ? PAIR : WORD, WORD, end_types);
}

/* A named argument that found no register, by `rule`. Apple packs scalars and homogeneous
 * aggregates, and widens none of them. */
static ccs_rule spill(struct state *state, const struct group *group, ccs_rule rule)
{
    const uint32_t size = group->parts->size;
    const bool is_float = group->class == CLASS_FLOAT;
    const bool is_scalar = is_float ? is_fundamental(group) : is_integral(group);
    const bool is_packed = is_scalar ? places_as_apple(state) : is_float && is_apple(state->target);
    ccs_piece *piece = is_packed
                           ? put_on_stack(state, all_of(group), size, size, 0)
                           : copy_to_stack(state, all_of(group), is_scalar ? size : group->align);
    if (is_apple(state->target) && is_scalar && size < 4)
        piece->extend = piece->extend_to = 0;
    if (group->marks & MARK_VA_ARG_AT_END)
        state->value->warning = RULE_WARN_SMALL_VECTOR;
    return is_packed ? RULE_PACKED_STACK : rule;
}

/* The x registers are the first 64 bytes of the stack. Clang's va_arg does not align an operand to
 * 16, and its callers do not split one. */
static ccs_rule place_windows_operand(struct state *state, const struct group *group)
{
    const bool skipped = skip_to_even(state, group);
    struct rest rest = all_of(group);
    fill_general(state, &rest, X0_TO_X7, WORD);
    const bool is_split = has_begun(&rest, group) && !is_placed(&rest);
    const bool is_padded = !has_begun(&rest, group) && group->align >= PAIR && state->stack % PAIR;
    if (skipped || is_padded || is_split)
        state->value->warning = RULE_WARN_WINDOWS_OPERAND;
    if (is_placed(&rest))
        return skipped ? RULE_EVEN_PAIR : RULE_GENERAL_REGISTERS;
    copy_to_stack(state, rest, is_split ? WORD : group->align);
    return is_split ? RULE_VARIADIC_SPLIT : RULE_GENERAL_STACK;
}

/* Windows passes the buffer of a C++ result as an argument, and hands it back. */
static ccs_rule place_result_address(struct state *state, const struct group *group)
{
    const bool is_argument = group->marks & MARK_ADDRESS_FIRST;
    const uint64_t candidates = !is_argument ? X8 : has_this_first(state) ? X1 : X0_TO_X7;
    if (!put_in_first_free(state, group->parts, BANK_GENERAL, candidates, CCS_REG_GENERAL))
        return refuse(state, CCS_ERR_NO_REGISTER);
    if (!is_argument)
        return RULE_RESULT_ADDRESS;
    state->facts.returned_address = make_reg(CCS_REG_GENERAL, 0);
    return has_this_first(state) ? RULE_AFTER_THIS : RULE_RESULT_ADDRESS_FIRST;
}

static ccs_rule argument(struct state *state, const struct group *group)
{
    ccs_rule rule;
    switch (group->class) {
    case CLASS_FLOAT:
        if (take_simd(state, group)) /* C.1, C.2 */
            return is_fundamental(group) ? RULE_FLOAT_REGISTER : RULE_FLOAT_REGISTERS;
        skip_registers(state, BANK_FLOAT, V0_TO_V7);  /* C.3 */
        return spill(state, group, RULE_FLOAT_STACK); /* C.4 to C.6 */
    case CLASS_SCALABLE:
        if (is_named(group) && take_scalable(state, group)) /* C.7 */
            return RULE_SCALABLE_REGISTERS;
        ccs__otherwise_by_address(state, group); /* C.8 */
        return RULE_SCALABLE_BY_ADDRESS;
    case CLASS_GENERAL:
        rule = take_general(state, group); /* C.9 to C.12 */
        if (rule)
            return rule;
        skip_registers(state, BANK_GENERAL, X0_TO_X7);  /* C.13 */
        return spill(state, group, RULE_GENERAL_STACK); /* C.14 to C.17 */
    case CLASS_MEMORY:
    case CLASS_APPLE_OPERAND:
        copy_to_stack(state, all_of(group), group->align);
        return group->class == CLASS_MEMORY ? RULE_GENERAL_STACK : RULE_VARIADIC_STACK;
    case CLASS_WINDOWS_OPERAND:
        return place_windows_operand(state, group);
    case CLASS_RESULT_ADDRESS:
        return place_result_address(state, group);
    case CLASS_IN_WORD:
        return ccs__aarch64_place_in_word(state, group->parts);
    case CLASS_EMPTY:
        return RULE_NONE;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
}

/* Result return: in the registers that it would take as the only argument, or else in memory. */
static ccs_rule result(struct state *state, const struct group *group)
{
    bool fitted;
    switch (group->class) {
    case CLASS_FLOAT:
        fitted = take_simd(state, group);
        break;
    case CLASS_SCALABLE:
        fitted = take_scalable(state, group);
        break;
    case CLASS_GENERAL:
        fitted = take_general(state, group);
        break;
    case CLASS_SPREAD_LANES:
        fitted = ccs__put_spread_lanes(state, group, make_reg(CCS_REG_FLOAT, 0), WORD);
        break;
    case CLASS_MEMORY:
        return RULE_NO_RESULT_REGISTER;
    case CLASS_EMPTY:
        return RULE_NONE;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
    return fitted ? RULE_RESULT_REGISTERS : RULE_NO_RESULT_REGISTER;
}

DEFINE_ABI(ccs__aarch64_abi, begin, argument, result, NULL, 0);
