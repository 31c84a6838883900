/* Where each group of parts goes on System V: "Passing" and "Returning of Values" in the psABI's
 * section 3.2.3. */
#include "cc/engine.h"
#include "targets/x86_64/family.h"

enum {
    RDI_TO_RCX = 1 << RDI | 1 << RSI | 1 << RDX | 1 << RCX, /* taken from the highest number down */
    INTEGER_ARGUMENTS = RDI_TO_RCX | 1 << R8 | 1 << R9,
    XMM0_TO_XMM7 = 0xff,
    RAX_AND_RDX = 1 << RAX | 1 << RDX,
    XMM0_AND_XMM1 = 0x3,
    XMM0_TO_XMM3 = 0xf,
    ST0_AND_ST1 = 0x3,
    STACK_ALIGN = 16
};

/* CLASS_GENERAL has only INTEGER eightbytes, and CLASS_FLOAT only SSE and SSEUP ones. */
enum {
    CLASS_MIXED = FIRST_FAMILY_CLASS,
    CLASS_WIDE_VECTOR,
    CLASS_X87,
    CLASS_MEMORY,
    CLASS_EMPTY,
    CLASS_REFUSED
};

enum { SSE_TYPES = 1 << CCS_MT_FLOAT | 1 << CCS_MT_VECTOR };

/* A number of registers of each class. */
struct counts {
    uint32_t integers;
    uint32_t vectors;
};

/* The state's `family_state`: the logarithm of the greatest alignment of an argument on the stack,
 * and, once it can differ from the truth, Clang's count of the registers left. */
enum { ALIGN_BITS = 0xff, HAS_OWN_COUNT = 1 << 8, INTEGERS_SHIFT = 16, VECTORS_SHIFT = 24 };

static bool is_sse(const ccs_part *part)
{
    return SSE_TYPES >> part->machine_type & 1;
}

static bool fits_registers(const ccs_target *target, const struct group *group)
{
    for (const ccs_part *part = group->parts; part != group->parts + group->count; part++)
        if (part->size > greater(TWO_EIGHTBYTES, is_sse(part) && part->size == group->parts->size
                                                     ? target->info.vector_size
                                                     : 0))
            return false;
    return true;
}

unsigned ccs__x86_64_classify_sysv(const ccs_target *target, bool is_result,
                                   const struct group *group)
{
    const unsigned types = machine_types(group);
    if (!group->parts->size)
        return CLASS_EMPTY;
    if (types & ~(unsigned)PLAIN_TYPES)
        return types == 1 << CCS_MT_X87 ? CLASS_X87 : CLASS_REFUSED;
    if ((group->marks & MARK_MEMORY) || !fits_registers(target, group))
        return CLASS_MEMORY;
    if (types & ~(unsigned)SSE_TYPES)
        return !(types & SSE_TYPES) ? CLASS_GENERAL : CLASS_MIXED;
    if (group->parts->size <= TWO_EIGHTBYTES)
        return CLASS_FLOAT;
    /* 3.5.7: a ymm or zmm value that matches `...` is on the stack. */
    return is_result || is_named(group) ? CLASS_WIDE_VECTOR : CLASS_MEMORY;
}

static ccs_status begin(struct state *state)
{
    if (state->facts.convention != CCS_CONV_DEFAULT &&
        state->facts.convention != CCS_CONV_X86_64_SYSV)
        return CCS_ERR_CONVENTION;
    state->facts.convention = CCS_CONV_X86_64_SYSV;
    return CCS_OK;
}

/* The next available of rdi, rsi, rdx, rcx, r8 and r9; or of rax and rdx. */
static unsigned take_integer_register(struct state *state, uint64_t candidates)
{
    const uint64_t free = free_among(state, BANK_GENERAL, candidates);
    const bool descends = candidates == INTEGER_ARGUMENTS && (free & RDI_TO_RCX);
    const unsigned number = descends ? highest_bit(free & RDI_TO_RCX) : lowest_bit(free);
    take_registers(state, BANK_GENERAL, UINT64_C(1) << number);
    return number;
}

static bool takes_sse(const struct group *group, const ccs_part *part)
{
    return group->class == CLASS_MIXED ? is_sse(part) : group->class != CLASS_GENERAL;
}

static struct counts registers_needed(const struct group *group)
{
    struct counts needed = {group->class == CLASS_GENERAL ? group->words : 0,
                            group->class == CLASS_GENERAL ? 0 : group->count};
    for (uint32_t i = 0; group->class == CLASS_MIXED && i < group->count; i++) {
        if (!is_sse(&group->parts[i])) {
            needed.integers += (group->parts[i].size + EIGHTBYTE - 1) / EIGHTBYTE;
            needed.vectors--;
        }
    }
    return needed;
}

/* Gives each eightbyte the next register of its class, or gives none. */
static bool take_eightbytes(struct state *state, const struct group *group, uint64_t integers,
                            uint64_t vectors)
{
    const struct counts needed = registers_needed(group);
    if (!has_at_least(free_among(state, BANK_GENERAL, integers), needed.integers) ||
        !has_at_least(free_among(state, BANK_FLOAT, vectors), needed.vectors))
        return false;
    for (struct rest rest = all_of(group); !is_placed(&rest);) {
        if (takes_sse(group, rest.part)) {
            const ccs_reg_class reg_class = group->class == CLASS_FLOAT && group->count == 1
                                                ? CCS_REG_FLOAT
                                                : vector_class(rest.part->size);
            put_in_first_free(state, rest.part, BANK_FLOAT, vectors, reg_class);
            finish_part(&rest);
        } else {
            put_word(state, &rest, take_integer_register(state, integers), EIGHTBYTE);
        }
    }
    return true;
}

/* The whole value, padding included, at its own alignment and in whole eightbytes. */
static void put_in_memory(struct state *state, const struct group *group)
{
    const uint64_t offset = align_up(state->stack, greater(group->align, EIGHTBYTE));
    const uint32_t slot_size = (uint32_t)align_up(group->size, EIGHTBYTE);
    state->stack = offset + slot_size;
    if (group->align > STACK_ALIGN)
        state->family_state = (state->family_state & ~(uint32_t)ALIGN_BITS) |
                              greater(state->family_state & ALIGN_BITS, highest_bit(group->align));
    ccs_piece *piece = put_in_slot(state, group->parts, (uint32_t)offset, slot_size, 0);
    if (!is_fundamental(group) ||
        (group->form == FORM_ANY && piece->machine_type == CCS_MT_BYTES)) {
        piece->offset = group->offset;
        piece->size = group->size;
        piece->machine_type = CCS_MT_BYTES;
    }
    if (group->marks & MARK_NARROW_ON_STACK)
        piece->extend = piece->extend_to = 0;
}

/* Whether Clang's front end finds registers for it, which it then counts as taken. */
static bool is_counted_in(struct state *state, const struct group *group)
{
    struct counts left = {state->family_state >> INTEGERS_SHIFT & 0xff,
                          state->family_state >> VECTORS_SHIFT};
    if (!(state->family_state & HAS_OWN_COUNT))
        left = (struct counts){count_bits(free_among(state, BANK_GENERAL, INTEGER_ARGUMENTS)),
                               count_bits(free_among(state, BANK_FLOAT, XMM0_TO_XMM7))};
    const struct counts needed = group->marks & MARK_UNCOUNTED        ? (struct counts){0, 0}
                                 : group->marks & MARK_COUNTED_AS_SSE ? (struct counts){0, 2}
                                                                      : registers_needed(group);
    const bool fits = needed.integers <= left.integers && needed.vectors <= left.vectors;
    if (fits)
        left = (struct counts){left.integers - needed.integers, left.vectors - needed.vectors};
    state->family_state = (state->family_state & ALIGN_BITS) | HAS_OWN_COUNT |
                          left.integers << INTEGERS_SHIFT | left.vectors << VECTORS_SHIFT;
    return fits && !(group->marks & MARK_UNCOUNTED);
}

/* Each eightbyte takes a register if one of its class is left, and otherwise a stack slot. */
static void place_eightbytes_apart(struct state *state, const struct group *group)
{
    for (struct rest rest = all_of(group); !is_placed(&rest);) {
        if (takes_sse(group, rest.part)) {
            if (put_in_first_free(state, rest.part, BANK_FLOAT, XMM0_TO_XMM7, CCS_REG_FLOAT)) {
                finish_part(&rest);
                continue;
            }
        } else if (free_among(state, BANK_GENERAL, INTEGER_ARGUMENTS)) {
            put_word(state, &rest, take_integer_register(state, INTEGER_ARGUMENTS), EIGHTBYTE);
            continue;
        }
        struct rest stacked = rest;
        stacked.count = group->class == CLASS_MIXED ? 1 : rest.count;
        put_on_stack(state, stacked, EIGHTBYTE, EIGHTBYTE, 0);
        while (stacked.count--)
            finish_part(&rest);
    }
}

/* QUIRK_COUNTS_APART. The front end sends to memory an aggregate for which it counts too few
 * registers. The back end places all else, an eightbyte at a time, in the registers truly left. */
static CCS_NOINLINE ccs_rule place_by_own_count(struct state *state, const struct group *group)
{
    const ccs_target *target = state->target;
    const ccs_part *first = group->parts;
    const bool is_counted = is_counted_in(state, group);
    const bool is_aggregate =
        first->machine_type == CCS_MT_BYTES || (first->flags & CCS_PART_MEMBER);
    if ((is_counted || !is_aggregate) &&
        take_eightbytes(state, group, INTEGER_ARGUMENTS, XMM0_TO_XMM7))
        return RULE_REGISTERS;
    const bool is_apart =
        group->marks & MARK_INT128
            ? has_quirk(target, is_counted ? QUIRK_HALVES_INT128 : QUIRK_SPLITS_INT128)
            : is_counted && first->size != group->size;
    const bool skips_r9 = !is_apart && (group->marks & MARK_INT128) &&
                          has_quirk(target, QUIRK_INT128_SKIPS_R9) &&
                          free_among(state, BANK_GENERAL, 1 << R9);
    if (skips_r9)
        skip_registers(state, BANK_GENERAL, 1 << R9);
    if (!is_named(group) && (is_apart || skips_r9))
        state->value->warning = RULE_WARN_UNNAMED_MISCOUNT;
    (is_apart ? place_eightbytes_apart : put_in_memory)(state, group);
    return is_apart ? RULE_EIGHTBYTES_APART : RULE_NO_REGISTER_LEFT;
}

static ccs_rule argument(struct state *state, const struct group *group)
{
    switch (group->class) {
    case CLASS_MEMORY: /* 1 */
    case CLASS_X87:    /* 5 */
        put_in_memory(state, group);
        return is_named(group) || group->parts->machine_type != CCS_MT_VECTOR
                   ? RULE_STACK
                   : RULE_VARIADIC_VECTOR;
    case CLASS_WIDE_VECTOR:
        if (is_variadic(state) && has_quirk(state->target, QUIRK_VARIADIC_LACKS_WIDE_VECTORS)) {
            put_in_memory(state, group);
            return RULE_VARIADIC_VECTOR;
        }
        break;
    case CLASS_EMPTY:
        return RULE_NONE;
    case CLASS_REFUSED:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    default:
        break;
    }
    if (CCS_UNLIKELY((group->marks & MARKS_OF_MISCOUNTS) || (state->family_state & HAS_OWN_COUNT)))
        return place_by_own_count(state, group);
    if (take_eightbytes(state, group, INTEGER_ARGUMENTS, XMM0_TO_XMM7)) /* 2 to 4 */
        return RULE_REGISTERS;
    /* If any eightbyte has no register, the whole argument is on the stack. */
    if (!(group->marks & MARK_NO_STACK))
        put_in_memory(state, group);
    else
        state->value->pass = CCS_PASS_IGNORE;
    return RULE_NO_REGISTER_LEFT;
}

static bool take_x87(struct state *state, const struct group *group)
{
    unsigned first;
    if (!take_run(state, BANK_X87, ST0_AND_ST1, group->count, &first))
        return false;
    put_members(state, group, make_reg(CCS_REG_X87, first));
    return true;
}

static ccs_rule result(struct state *state, const struct group *group)
{
    /* Only Clang's vectors that are wider than a register come in three or four. */
    const bool is_cut_vector = group->count > 2 && group->parts->machine_type == CCS_MT_VECTOR;
    switch (group->class) {
    case CLASS_MEMORY: /* 2 */
        return RULE_NO_RESULT_REGISTER;
    case CLASS_X87: /* 6 to 8 */
        return take_x87(state, group) ? RULE_RESULT_X87 : RULE_NO_RESULT_REGISTER;
    case CLASS_EMPTY:
        return RULE_NONE;
    case CLASS_REFUSED:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    default: /* 3 to 5 */
        return take_eightbytes(state, group, RAX_AND_RDX,
                               is_cut_vector ? XMM0_TO_XMM3 : XMM0_AND_XMM1)
                   ? RULE_RESULT_REGISTERS
                   : RULE_NO_RESULT_REGISTER;
    }
}

/* al bounds the vector registers of a variadic call (3.5.7), and the stack pointer is aligned for
 * every argument (3.2.2). */
static void summarize(const struct state *state, ccs_summary *summary)
{
    if (state->family_state & ALIGN_BITS)
        summary->stack_align = UINT32_C(1) << (state->family_state & ALIGN_BITS);
    if (!is_variadic(state))
        return;
    const uint64_t vectors = used_registers(state).words[BANK_FLOAT] & XMM0_TO_XMM7;
    summary->vector_count_register = make_reg(CCS_REG_GENERAL, RAX);
    summary->vector_count = (uint16_t)(vectors ? highest_bit(vectors) + 1 : 0);
    summary->argument_registers.words[BANK_GENERAL] |= 1 << RAX;
}

DEFINE_ABI(ccs__x86_64_sysv_abi, begin, argument, result, summarize, 0);
