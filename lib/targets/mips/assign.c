/* Where each group of parts goes. Arguments fill slots in a row, of which the first four (o32) or
 * eight (n32, n64) are registers. The state's `tally` is 1 while Clang's offset has drifted from
 * the real slot. */
#include "cc/analyze.h"
#include "targets/mips/family.h"

enum { V0 = 2, A0 = 4, T9 = 25, F12 = 12 };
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
    ROUTE_WORD,  /* one integer */
    ROUTE_FLOAT, /* one float that may take a float register */
    ROUTE_SLOTS,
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

static bool fpu_takes(const ccs_target *target, const ccs_part *part)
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
    const bool is_word = count == 1 && group->machine_type == CCS_MT_INTEGER &&
                         group->size <= target->info.register_size;
    return is_word ? ROUTE_WORD : ROUTE_SLOTS;
}

route ccs__mips_route(const ccs_target *target, enum role role, const ccs_part *group, size_t count)
{
    const uint32_t slot = target->info.register_size;
    if (count_scalable(group, count))
        return ROUTE_REFUSED;
    if (is_result(role))
        return route_result(target, group, count);
    if (count > 1 || (group->flags & (CCS_WAS_FLOAT_VECTOR | CCS_PART_HIDDEN_RESULT)))
        return ROUTE_SLOTS;
    if (fpu_takes(target, group) && is_named(group) && !is_alternate(role) &&
        group->align <= greater(slot, group->size))
        return ROUTE_FLOAT;
    const bool is_word = group->machine_type == CCS_MT_INTEGER && group->size <= slot &&
                         group->align <= slot && !(group->flags & CCS_WAS_FLOAT);
    return is_word ? ROUTE_WORD : ROUTE_SLOTS;
}

CCS_INLINE ccs_status begin(struct state *state, uint32_t slot)
{
    if (CCS_UNLIKELY(state->call.convention != CCS_CONV_DEFAULT))
        return CCS_ERR_CONVENTION;
    if (slot == O32_SLOT) {
        state->stack = O32_HOME_AREA;
        state->alternate = is_variadic(state);
    }
    if (mips_config(state->target)->abicalls)
        state->call.callee_address = make_reg(CCS_REG_GENERAL, T9);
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

CCS_INLINE void skip_slot(struct state *state, uint32_t slot)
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

/* o32: f12 and f14 serve while no general register carries anything. With -msingle-float GCC 12
 * uses f12 and f13. */
CCS_INLINE ccs_rule take_leading_float(struct state *state, const ccs_part *part, ccs_piece *piece)
{
    const ccs_target *target = state->target;
    const uint64_t carrying = state->taken.words[BANK_GENERAL] & ~state->unused.words[BANK_GENERAL];
    if (carrying & O32_ARGUMENTS)
        return RULE_NONE;
    const bool is_in_a_row = target->info.float_size == 4 && follows_gcc(target);
    if (!take_lowest(state, BANK_FLOAT, (is_in_a_row ? 0x3 : 0x5) << F12, CCS_REG_FLOAT, part,
                     piece))
        return RULE_NONE;
    if (part->size > O32_SLOT) {
        if (is_at_odd_slot(state, O32_SLOT))
            skip_slot(state, O32_SLOT);
        skip_slot(state, O32_SLOT);
        state->tally = 0;
    }
    skip_slot(state, O32_SLOT);
    return RULE_LEADING_FLOAT;
}

/* Places a part that fills one slot at most, and a leading double. */
CCS_INLINE ccs_rule place_single(struct state *state, route way, const ccs_part *part,
                                 ccs_piece *piece, uint32_t slot)
{
    if (way != ROUTE_WORD && way != ROUTE_FLOAT)
        return RULE_NONE;
    if (way == ROUTE_FLOAT && slot == O32_SLOT)
        return take_leading_float(state, part, piece);
    const uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
    if (CCS_LIKELY(free)) {
        set_in_register(piece, part, take_slot(state, free, slot, way == ROUTE_FLOAT));
        return RULE_SLOTS;
    }
    state->stack = align_up(state->stack, slot);
    set_on_stack(state, piece, part, slot, way == ROUTE_WORD && state->target->info.big_endian);
    if (slot == N_SLOT && (part->target_flags & QUIRK_WORD_ON_STACK)) {
        piece->extend = part->size < 4 ? part->extend : CCS_EXTEND_NONE;
        piece->extend_to = part->size < 4 ? 4 : 0;
    }
    return RULE_STACK;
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

CCS_INLINE ccs_rule fill_slots(struct state *state, const ccs_part *group, size_t count,
                               uint32_t slot)
{
    const ccs_target *target = state->target;
    const bool may_use_fpu = slot == N_SLOT && is_named(group);
    struct progress progress = start_of(group, group->size ? count : 0);
    uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
    const ccs_rule overflowing = free ? RULE_SPLIT : RULE_STACK;
    for (; free && progress.part != progress.end; free &= free - 1) {
        const bool in_fpu = may_use_fpu && fpu_takes(target, progress.part);
        fill_register(state, &progress, slot, take_slot(state, free, slot, in_fpu));
    }
    if (progress.part == progress.end)
        return group->size ? RULE_SLOTS : RULE_NONE;
    /* An integer is widened to fill its slot, and a softened float is not. */
    const bool at_end = target->info.big_endian && !(group->flags & CCS_WAS_FLOAT);
    state->stack = align_up(state->stack, slot);
    ccs__fill_stack(state, progress, slot, at_end ? 1 << CCS_MT_INTEGER : 0);
    return overflowing;
}

static ccs_rule fill_as_bytes(struct state *state, const ccs_part *group, size_t count)
{
    ccs_part whole = *group;
    whole.size = (uint32_t)group_bytes(group, count);
    whole.machine_type = CCS_MT_BYTES;
    fill_slots(state, &whole, 1, N_SLOT);
    return RULE_LAST_SLOT;
}

CCS_INLINE ccs_rule place_slots(struct state *state, const ccs_part *group, size_t count,
                                uint32_t slot)
{
    const uint32_t quirks = group->target_flags;
    const bool is_paired_vector = slot == O32_SLOT && (group->flags & CCS_WAS_FLOAT_VECTOR) &&
                                  group_bytes(group, count) > O32_SLOT;
    const ccs_rule padding =
        group->align > slot || is_paired_vector ? pad(state, group, slot) : RULE_NONE;
    const uint64_t free = free_among(state, BANK_GENERAL, argument_registers(slot));
    if (slot == N_SLOT && (quirks & QUIRK_BYTES_IN_LAST_SLOT) && !(free & (free - 1)))
        return fill_as_bytes(state, group, count);
    const ccs_rule rule = fill_slots(state, group, count, slot);
    if (CCS_UNLIKELY(quirks)) {
        if (quirks & QUIRK_ALIGNS_OFFSET)
            state->tally = is_at_odd_slot(state, slot);
        if (quirks & QUIRK_DRIFTS)
            state->tally ^= 1;
        if (slot == O32_SLOT && (quirks & QUIRK_ENDS_FLOATS))
            skip_registers(state, BANK_FLOAT, LEADING_FLOATS);
    }
    if (group->flags & CCS_PART_HIDDEN_RESULT)
        state->call.returned_address = make_reg(CCS_REG_GENERAL, V0);
    if (padding)
        return padding;
    if (rule == RULE_SLOTS && (group->flags & CCS_WAS_FLOAT) && fpu_takes(state->target, group)) {
        if (!is_named(group) || state->alternate)
            return RULE_VARIADIC_FLOAT;
        return slot == O32_SLOT ? RULE_LATE_FLOAT : rule;
    }
    return rule;
}

CCS_INLINE ccs_rule assign_argument(struct state *state, route way, const ccs_part *group,
                                    size_t count, uint32_t slot)
{
    ccs_piece piece;
    const ccs_rule rule = place_single(state, way, group, &piece, slot);
    if (rule) {
        *add_piece(state) = piece;
        return rule;
    }
    return way == ROUTE_REFUSED ? refuse(state, CCS_ERR_UNSUPPORTED)
                                : place_slots(state, group, count, slot);
}

ccs_rule ccs__mips_assign_argument(struct state *state, route way, const ccs_part *group,
                                   size_t count)
{
    return is_o32(state->target) ? assign_argument(state, way, group, count, O32_SLOT)
                                 : assign_argument(state, way, group, count, N_SLOT);
}

CCS_INLINE ccs_rule return_single(struct state *state, route way, const ccs_part *part,
                                  ccs_piece *piece, uint64_t general)
{
    const bool fitted =
        way == ROUTE_WORD ? take_lowest(state, BANK_GENERAL, general, CCS_REG_GENERAL, part, piece)
                          : way == ROUTE_FLOAT && take_lowest(state, BANK_FLOAT, FLOAT_RESULTS,
                                                              CCS_REG_FLOAT, part, piece);
    return fitted ? RULE_RESULT_REGISTERS : RULE_NONE;
}

static bool return_in_fpu(struct state *state, const ccs_part *group, size_t count,
                          uint64_t registers)
{
    struct progress progress = start_of(group, count);
    uint64_t free = free_among(state, BANK_FLOAT, registers);
    for (; free && progress.part != progress.end; free &= free - 1) {
        state->taken.words[BANK_FLOAT] |= free & -free;
        fill_register(state, &progress, N_SLOT, make_reg(CCS_REG_FLOAT, lowest_bit(free)));
    }
    return progress.part == progress.end;
}

static bool return_in_general(struct state *state, const ccs_part *group, size_t count,
                              uint64_t registers)
{
    struct progress progress = start_of(group, group->size ? count : 0);
    fill_general(state, &progress, state->target->info.register_size,
                 free_among(state, BANK_GENERAL, registers));
    return progress.part == progress.end;
}

ccs_rule ccs__mips_assign_result(struct state *state, route way, const ccs_part *group,
                                 size_t count)
{
    const ccs_target *target = state->target;
    ccs_rule rule = RULE_RESULT_REGISTERS;
    bool fitted = false;
    if (way == ROUTE_FLOAT || way == ROUTE_FLOAT_RESULTS) {
        fitted = return_in_fpu(state, group, count, FLOAT_RESULTS);
    } else if (way == ROUTE_WORD || way == ROUTE_SLOTS) {
        fitted = return_in_general(state, group, count, is_o32(target) ? O32_RESULTS : N_RESULTS);
    } else if (way == ROUTE_QUAD_STRUCT_RESULT) {
        fitted = target->info.hard_float ? return_in_fpu(state, group, count, QUAD_STRUCT_RESULTS)
                                         : return_in_general(state, group, count, N_RESULTS);
        rule = RULE_RESULT_STRUCT_QUAD;
    } else if (way == ROUTE_SOFT_PAIR_RESULT) {
        fitted = return_in_general(state, group, count, SOFT_PAIR_RESULTS);
        rule = RULE_RESULT_SOFT_PAIR;
    } else if (way == ROUTE_REFUSED) {
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
    return fitted ? rule : RULE_NO_RESULT_REGISTER;
}

ccs_status ccs__mips_begin(struct state *state)
{
    return begin(state, state->target->info.register_size);
}

/* One loop for each slot size, so that the size is a constant in it. */
#define DEFINE_ANALYZE(name, slot, results)                                                        \
    CCS_INLINE ccs_status begin_##name(struct state *state)                                        \
    {                                                                                              \
        return begin(state, slot);                                                                 \
    }                                                                                              \
    CCS_INLINE ccs_rule argument_##name(struct state *state, route way, const ccs_part *part,      \
                                        ccs_piece *piece)                                          \
    {                                                                                              \
        return place_single(state, way, part, piece, slot);                                        \
    }                                                                                              \
    CCS_INLINE ccs_rule result_##name(struct state *state, route way, const ccs_part *part,        \
                                      ccs_piece *piece)                                            \
    {                                                                                              \
        return return_single(state, way, part, piece, results);                                    \
    }                                                                                              \
    ccs_status ccs__mips_analyze_##name(const ccs_target *target, const ccs_signature *signature,  \
                                        ccs_call *call, ccs_value *args, ccs_piece *pieces,        \
                                        size_t capacity)                                           \
    {                                                                                              \
        return analyze(target, signature, call, args, pieces, capacity, begin_##name,              \
                       argument_##name, result_##name);                                            \
    }

DEFINE_ANALYZE(o32, O32_SLOT, O32_RESULTS)
DEFINE_ANALYZE(n, N_SLOT, N_RESULTS)
