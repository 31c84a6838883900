/* Where each group of parts goes. Arguments fill slots in a row, of which the first four (o32) or
 * eight (n32, n64) are registers. The state's `tally` is 1 while Clang's offset has drifted from
 * the real slot. */
#include "cc/analyze.h"
#include "targets/mips/family.h"

enum { O32_SLOT = 4, N_SLOT = 8, O32_HOME_AREA = 16 };
enum {
    O32_ARGUMENTS = 0xf << A0,
    N_ARGUMENTS = 0xff << A0,
    ODD_REGISTERS = 0xaaa,
    LEADING_FLOATS = 0xf << F12,
    O32_RESULTS = 0xf << V0,
    N_RESULTS = 0x3 << V0,
    SOFT_PAIR_RESULTS = 0x5 << V0,
    FLOAT_RESULTS = 0x5,
    QUAD_STRUCT_RESULTS = 0x3
};

enum {
    ROUTE_WORD,   /* one integer */
    ROUTE_FLOAT,  /* one float that may take a float register */
    ROUTE_DOUBLE, /* the same, of two slots: only on o32 */
    ROUTE_PAIR,   /* any other scalar of two slots there */
    ROUTE_BLOCK,
    ROUTE_SLOTS,
    ROUTE_COMPLEX,
    ROUTE_FLOAT_RESULTS,
    ROUTE_QUAD_STRUCT_RESULT,
    ROUTE_SOFT_PAIR_RESULT,
    ROUTE_MEMORY_RESULT,
    ROUTE_REFUSED
};

CCS_INLINE uint64_t argument_registers(uint32_t slot)
{
    return slot == O32_SLOT ? O32_ARGUMENTS : N_ARGUMENTS;
}

CCS_INLINE bool fpu_takes(const ccs_target *target, const ccs_part *part)
{
    const bool is_quad_half = (part->flags & CCS_WAS_F128) && !is_o32(target);
    return (part->machine_type == CCS_MT_FLOAT || is_quad_half) &&
           part->size <= target->info.float_size;
}

static route route_result(const ccs_target *target, const ccs_part *group, size_t count)
{
    const bool is_hard = target->info.hard_float;
    if (is_o32(target) && (group->flags & CCS_RET_WAS_FLOAT_VECTOR))
        return ROUTE_MEMORY_RESULT;
    if ((group->flags & CCS_WAS_F128) && !is_o32(target)) {
        if (group->flags & CCS_WAS_FLOAT)
            return is_hard ? ROUTE_FLOAT_RESULTS : ROUTE_SOFT_PAIR_RESULT;
        /* With soft float, Clang 22 returns a wrapped f128 as a bare one; GCC 12 does not. */
        return is_hard || follows_gcc(target) ? ROUTE_QUAD_STRUCT_RESULT : ROUTE_SOFT_PAIR_RESULT;
    }
    if (group->target_flags & QUIRK_EVERY_OTHER)
        return ROUTE_SOFT_PAIR_RESULT;
    size_t floats = 0;
    for (size_t i = 0; i < count; i++)
        floats += fpu_takes(target, &group[i]);
    if (floats == count)
        return count == 1 ? ROUTE_FLOAT : ROUTE_FLOAT_RESULTS;
    if (is_o32(target) && is_word_pair(group, count, O32_SLOT))
        return ROUTE_PAIR;
    const bool is_word = count == 1 && group->machine_type == CCS_MT_INTEGER &&
                         group->size <= target->info.register_size;
    return is_word ? ROUTE_WORD : ROUTE_SLOTS;
}

CCS_SMALL route ccs__mips_route(const ccs_target *target, enum role role, const ccs_part *group,
                                size_t count)
{
    const uint32_t slot = target->info.register_size;
    /* A backend must cut an f128 in halves for float registers to hold it. */
    const bool is_whole_quad = slot == N_SLOT && (group->flags & CCS_WAS_F128) &&
                               group->size > slot &&
                               (is_result(role) || group->machine_type != CCS_MT_BYTES);
    if (count_scalable(group, count) || is_whole_quad)
        return ROUTE_REFUSED;
    if (is_result(role))
        return route_result(target, group, count);
    if (group->target_flags & QUIRK_BYTES_IN_LAST_SLOT)
        return ROUTE_COMPLEX;
    if (group->flags & CCS_WAS_FLOAT_VECTOR)
        return ROUTE_SLOTS;
    if (count == 1 && fpu_takes(target, group) && is_named(group) && !is_alternate(role) &&
        group->align <= greater(slot, group->size))
        return group->size > slot ? ROUTE_DOUBLE : ROUTE_FLOAT;
    if (is_o32(target) && is_word_pair(group, count, O32_SLOT))
        return ROUTE_PAIR;
    if (is_plain_block(group, count) && group->align <= slot)
        return ROUTE_BLOCK;
    if (count > 1)
        return ROUTE_SLOTS;
    const bool is_word = group->machine_type == CCS_MT_INTEGER && group->size <= slot &&
                         group->align <= slot && !(group->flags & CCS_WAS_FLOAT);
    return is_word ? ROUTE_WORD : ROUTE_SLOTS;
}

CCS_INLINE ccs_status begin(struct state *state, uint32_t slot)
{
    if (CCS_UNLIKELY(state->facts.convention != CCS_CONV_DEFAULT))
        return CCS_ERR_CONVENTION;
    if (slot == O32_SLOT) {
        state->stack = O32_HOME_AREA;
        state->alternate = is_variadic(state);
    }
    if (mips_config(state->target)->abicalls)
        state->facts.callee_address = make_reg(CCS_REG_GENERAL, T9);
    return CCS_OK;
}

/* On n32 and n64 a slot has a register of each kind, and a part that takes one uses up both. */
CCS_INLINE ccs_reg take_slot(struct state *state, uint64_t free, uint32_t slot, bool in_fpu)
{
    const uint64_t general = free & -free;
    state->taken.words[BANK_GENERAL] |= general;
    if (slot == O32_SLOT)
        return make_reg(CCS_REG_GENERAL, lowest_bit(free));
    const uint64_t floating = general << (F12 - A0);
    state->taken.words[BANK_FLOAT] |= floating;
    if (in_fpu) {
        state->unused.words[BANK_GENERAL] |= general;
        return make_reg(CCS_REG_FLOAT, lowest_bit(floating));
    }
    state->unused.words[BANK_FLOAT] |= floating;
    return make_reg(CCS_REG_GENERAL, lowest_bit(free));
}

static void skip_slot(struct state *state, uint32_t slot)
{
    const uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
    if (!free) {
        state->stack += slot;
        return;
    }
    take_slot(state, free, slot, false);
    state->unused.words[BANK_GENERAL] |= free & -free;
}

CCS_INLINE bool is_at_odd_slot(const struct state *state, uint32_t slot)
{
    const uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
    return free ? (free & -free & ODD_REGISTERS) != 0 : (state->stack & slot) != 0;
}

/* o32: f12 and f14 serve while no general register carries anything. */
CCS_INLINE bool floats_lead(const struct state *state)
{
    return !(state->taken.words[BANK_GENERAL] & ~state->unused.words[BANK_GENERAL] & O32_ARGUMENTS);
}

/* With -msingle-float GCC 12 uses f12 and f13. */
static CCS_NOINLINE ccs_rule take_leading_float(struct state *state, route way,
                                                const ccs_part *part, ccs_piece *piece)
{
    const ccs_target *target = state->target;
    const bool is_in_a_row = target->info.float_size == 4 && follows_gcc(target);
    if (!take_lowest(state, BANK_FLOAT, (is_in_a_row ? 0x3U : 0x5U) << F12, CCS_REG_FLOAT, part,
                     piece))
        return RULE_NONE;
    if (way == ROUTE_DOUBLE) {
        if (is_at_odd_slot(state, O32_SLOT))
            skip_slot(state, O32_SLOT);
        skip_slot(state, O32_SLOT);
        state->tally = 0;
    }
    skip_slot(state, O32_SLOT);
    return RULE_LEADING_FLOAT;
}

CCS_INLINE ccs_rule place_in_slot(struct state *state, bool is_float, const ccs_part *part,
                                  ccs_piece *piece, uint32_t slot)
{
    const uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
    if (free) {
        set_in_register(piece, part, take_slot(state, free, slot, is_float));
        return is_float && slot == O32_SLOT ? RULE_LATE_FLOAT : RULE_SLOTS;
    }
    take_stack_slot(state, part, slot, !is_float && state->target->info.big_endian, piece);
    if (slot == N_SLOT && (part->target_flags & QUIRK_WORD_ON_STACK)) {
        piece->extend = part->size < 4 ? part->extend : CCS_EXTEND_NONE;
        piece->extend_to = part->size < 4 ? 4 : 0;
    }
    return RULE_STACK;
}

/* Places a part that fills one slot at most. */
CCS_INLINE ccs_rule place_single(struct state *state, route way, const ccs_part *part,
                                 ccs_piece *piece, uint32_t slot)
{
    if (CCS_LIKELY(way == ROUTE_WORD))
        return place_in_slot(state, false, part, piece, slot);
    if (way != ROUTE_FLOAT)
        return RULE_NONE;
    if (slot == O32_SLOT && floats_lead(state) && take_leading_float(state, way, part, piece))
        return RULE_LEADING_FLOAT;
    return place_in_slot(state, true, part, piece, slot);
}

/* Skips a slot, or not, for a value that is aligned to two. */
static ccs_rule pad(struct state *state, const ccs_part *group, uint32_t slot)
{
    const bool is_odd = is_at_odd_slot(state, slot);
    bool skips = is_odd;
    if (group->target_flags & QUIRK_PADS_BY_OFFSET)
        skips = is_odd != (state->tally != 0);
    if (group->target_flags & QUIRK_NEVER_PADS)
        skips = false;
    if (skips != is_odd && !is_named(group)) {
        state->value->warning = RULE_WARN_UNNAMED_ALIGNMENT;
        skips = is_odd;
    }
    if (skips)
        skip_slot(state, slot);
    return skips != is_odd ? RULE_ODD_SLOT : skips ? RULE_EVEN_SLOT : RULE_NONE;
}

/* Returns how many bytes of the part found general registers, or more if all did. */
CCS_INLINE uint32_t fill_general_slots(struct state *state, const ccs_part *part, uint32_t slot)
{
    const uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
    uint32_t done = 0;
    const uint64_t filled = free ? fill_from_part(state, part, slot, free, &done) : 0;
    if (slot == N_SLOT) {
        state->taken.words[BANK_FLOAT] |= filled << (F12 - A0);
        state->unused.words[BANK_FLOAT] |= filled << (F12 - A0);
    }
    return done;
}

CCS_INLINE ccs_rule cut_block(struct state *state, const ccs_part *block, uint32_t slot)
{
    const uint32_t done = fill_general_slots(state, block, slot);
    if (done >= block->size)
        return RULE_SLOTS;
    take_stack_block(state, block, slot, slot, done);
    return done ? RULE_SPLIT : RULE_STACK;
}

static CCS_NOINLINE ccs_rule place_block(struct state *state, const ccs_part *block)
{
    return is_o32(state->target) ? cut_block(state, block, O32_SLOT)
                                 : cut_block(state, block, N_SLOT);
}

CCS_INLINE ccs_rule fill_slots(struct state *state, const ccs_part *group, size_t count,
                               uint32_t slot)
{
    const ccs_target *target = state->target;
    struct progress progress = start_of(group, group->size ? count : 0);
    const ccs_rule overflowing =
        free_among(state, BANK_GENERAL, argument_registers(slot)) ? RULE_SPLIT : RULE_STACK;
    for (; progress.part != progress.end; progress.part++) {
        const ccs_part *part = progress.part;
        const uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
        if (free && slot == N_SLOT && fpu_takes(target, part) && is_named(group)) {
            set_in_register(add_piece(state), part, take_slot(state, free, slot, true));
            continue;
        }
        const uint32_t done = fill_general_slots(state, part, slot);
        if (done < part->size) {
            progress.bytes = done;
            break;
        }
    }
    if (progress.part == progress.end)
        return group->size ? RULE_SLOTS : RULE_NONE;
    /* An integer is widened to fill its slot, and a softened float is not. */
    const bool at_end = target->info.big_endian && !(group->flags & CCS_WAS_FLOAT);
    state->stack = align_up(state->stack, slot);
    ccs__fill_stack(state, &progress, slot, at_end ? 1 << CCS_MT_INTEGER : 0);
    return overflowing;
}

/* The rule for a group that found registers with no padding. */
static ccs_rule register_rule(const struct state *state, const ccs_part *group)
{
    if (!(group->flags & CCS_WAS_FLOAT) || !fpu_takes(state->target, group))
        return RULE_SLOTS;
    if (!is_named(group) || state->alternate)
        return RULE_VARIADIC_FLOAT;
    return is_o32(state->target) ? RULE_LATE_FLOAT : RULE_SLOTS;
}

static CCS_SMALL CCS_NOINLINE ccs_rule place_slots(struct state *state, const ccs_part *group,
                                                   size_t count)
{
    const uint32_t slot = state->target->info.register_size;
    const uint32_t quirks = group->target_flags;
    const bool is_paired_vector = slot == O32_SLOT && (group->flags & CCS_WAS_FLOAT_VECTOR) &&
                                  group_bytes(group, count) > O32_SLOT;
    const ccs_rule padding =
        group->align > slot || is_paired_vector ? pad(state, group, slot) : RULE_NONE;

    const ccs_rule rule = fill_slots(state, group, count, slot);
    if (CCS_UNLIKELY(quirks)) {
        if (quirks & QUIRK_ALIGNS_OFFSET)
            state->tally = is_at_odd_slot(state, slot);
        if (quirks & QUIRK_DRIFTS)
            state->tally ^= 1;
        if (slot == O32_SLOT && (quirks & QUIRK_ENDS_FLOATS))
            skip_registers(state, BANK_FLOAT, LEADING_FLOATS);
    }

    if (padding)
        return padding;
    return rule == RULE_SLOTS ? register_rule(state, group) : rule;
}

/* A pair is never split, unless a backend has set one of its registers aside. */
CCS_INLINE ccs_rule place_pair(struct state *state, const ccs_part *group, size_t count)
{
    const uint64_t free = free_among(state, BANK_GENERAL, O32_ARGUMENTS);
    const uint64_t odd = free & -free & ODD_REGISTERS;
    const uint64_t even = free ^ odd;
    if (!even) {
        const bool skips = odd || (state->stack & O32_SLOT);
        if (odd)
            skip_registers(state, BANK_GENERAL, odd);
        take_stack_pair(state, group, count, O32_SLOT);
        return skips ? RULE_EVEN_SLOT : RULE_STACK;
    }
    if (!(even & -even & even >> 1))
        return place_slots(state, group, count);
    skip_registers(state, BANK_GENERAL, odd);
    take_register_pair(state, group, O32_SLOT, lowest_bit(even));
    return odd ? RULE_EVEN_SLOT : register_rule(state, group);
}

static CCS_SMALL ccs_rule place_complex(struct state *state, const ccs_part *group, size_t count)
{
    if (has_free(free_among(state, BANK_GENERAL, N_ARGUMENTS), 2))
        return place_slots(state, group, count);
    ccs_part whole = *group;
    whole.size = (uint32_t)group_bytes(group, count);
    whole.machine_type = CCS_MT_BYTES;
    place_slots(state, &whole, 1);
    return RULE_LAST_SLOT;
}

CCS_INLINE ccs_rule place_any_single(struct state *state, route way, const ccs_part *part,
                                     ccs_piece *piece)
{
    return place_single(state, way, part, piece, state->target->info.register_size);
}

static CCS_NOINLINE ccs_rule place_otherwise(struct state *state, route way, const ccs_part *group,
                                             size_t count)
{
    if (way == ROUTE_WORD || way == ROUTE_FLOAT)
        return add_single(state, way, group, place_any_single);
    if (way == ROUTE_DOUBLE) {
        if (floats_lead(state) && add_single(state, way, group, take_leading_float))
            return RULE_LEADING_FLOAT;
        return place_slots(state, group, count);
    }
    return way == ROUTE_COMPLEX ? place_complex(state, group, count)
                                : refuse(state, CCS_ERR_UNSUPPORTED);
}

static ccs_rule assign_argument(struct state *state, route way, const ccs_part *group, size_t count)
{
    if (way == ROUTE_PAIR || (way == ROUTE_DOUBLE && !floats_lead(state) && !group->target_flags &&
                              group->align > O32_SLOT))
        return place_pair(state, group, count);
    if (way == ROUTE_BLOCK)
        return place_block(state, group);
    return way == ROUTE_SLOTS ? place_slots(state, group, count)
                              : place_otherwise(state, way, group, count);
}

/* On n32 and n64 a backend that takes a float register between steps has used up its slot. */
ccs_rule ccs__mips_assign_argument(struct state *state, route way, const ccs_part *group,
                                   size_t count)
{
    const uint64_t slots = state->taken.words[BANK_FLOAT] >> (F12 - A0) & N_ARGUMENTS;
    if (!is_o32(state->target))
        skip_registers(state, BANK_GENERAL, free_among(state, BANK_GENERAL, slots));
    return assign_argument(state, way, group, count);
}

CCS_INLINE uint64_t general_results(uint32_t slot)
{
    return slot == O32_SLOT ? O32_RESULTS : N_RESULTS;
}

CCS_INLINE ccs_rule return_single(struct state *state, route way, const ccs_part *part,
                                  ccs_piece *piece, uint32_t slot)
{
    const bool fitted =
        way == ROUTE_WORD
            ? take_lowest(state, BANK_GENERAL, general_results(slot), CCS_REG_GENERAL, part, piece)
            : way == ROUTE_FLOAT &&
                  take_lowest(state, BANK_FLOAT, FLOAT_RESULTS, CCS_REG_FLOAT, part, piece);
    return fitted ? RULE_RESULT_REGISTERS : RULE_NONE;
}

static CCS_NOINLINE ccs_rule return_group(struct state *state, route way, const ccs_part *group,
                                          size_t count)
{
    const uint32_t slot = state->target->info.register_size;
    uint64_t general = 0;
    uint64_t floating = 0;
    ccs_rule rule = RULE_RESULT_REGISTERS;
    if (way == ROUTE_REFUSED)
        return refuse(state, CCS_ERR_UNSUPPORTED);
    if (way == ROUTE_WORD || way == ROUTE_PAIR || way == ROUTE_SLOTS) {
        general = general_results(slot);
    } else if (way == ROUTE_FLOAT || way == ROUTE_FLOAT_RESULTS) {
        floating = FLOAT_RESULTS;
    } else if (way == ROUTE_SOFT_PAIR_RESULT) {
        general = SOFT_PAIR_RESULTS;
        rule = RULE_RESULT_SOFT_PAIR;
    } else if (way == ROUTE_QUAD_STRUCT_RESULT) {
        if (state->target->info.hard_float)
            floating = QUAD_STRUCT_RESULTS;
        else
            general = N_RESULTS;
        rule = RULE_RESULT_STRUCT_QUAD;
    }
    struct progress progress = start_of(group, group->size ? count : 0);
    ccs__fill_general(state, &progress, slot, general);
    for (; progress.part != progress.end && free_among(state, BANK_FLOAT, floating);
         progress.part++)
        take_lowest(state, BANK_FLOAT, floating, CCS_REG_FLOAT, progress.part, add_piece(state));
    return progress.part == progress.end ? rule : RULE_NO_RESULT_REGISTER;
}

ccs_rule ccs__mips_assign_result(struct state *state, route way, const ccs_part *group,
                                 size_t count)
{
    if (way != ROUTE_PAIR || (state->taken.words[BANK_GENERAL] & bit_run(V0, 2)))
        return return_group(state, way, group, count);
    take_register_pair(state, group, O32_SLOT, V0);
    return RULE_RESULT_REGISTERS;
}

ccs_status ccs__mips_begin(struct state *state)
{
    return begin(state, state->target->info.register_size);
}

/* One loop for each slot size, so that the size is a constant in it. */
#define DEFINE_FOR_SLOT(abi, slot)                                                                 \
    CCS_INLINE ccs_status begin_##abi(struct state *state)                                         \
    {                                                                                              \
        return begin(state, slot);                                                                 \
    }                                                                                              \
    CCS_INLINE ccs_rule place_single_##abi(struct state *state, route way, const ccs_part *part,   \
                                           ccs_piece *piece)                                       \
    {                                                                                              \
        return place_single(state, way, part, piece, slot);                                        \
    }                                                                                              \
    CCS_INLINE ccs_rule return_single_##abi(struct state *state, route way, const ccs_part *part,  \
                                            ccs_piece *piece)                                      \
    {                                                                                              \
        return return_single(state, way, part, piece, slot);                                       \
    }                                                                                              \
    DEFINE_ANALYZE(ccs__mips_analyze_##abi, begin_##abi, place_single_##abi, return_single_##abi,  \
                   {assign_argument, ccs__mips_assign_result})

DEFINE_FOR_SLOT(o32, O32_SLOT)
DEFINE_FOR_SLOT(n, N_SLOT)
