/* Stage C of AAPCS32, in its base standard and its VFP variant: where each group of parts goes. */
#include "cc/analyze.h"
#include "targets/arm/family.h"

enum { WORD = 4, DOUBLEWORD = 8, QUADWORD = 16 };
enum { CORE_REGISTERS = 0xf, VFP_REGISTERS = 0xffff /* s0 to s15 */ };

enum {
    ROUTE_WORD, /* one integer */
    ROUTE_VFP,  /* one float or vector */
    ROUTE_VFP_GROUP,
    ROUTE_WORDS,
    ROUTE_SPREAD_LANES,
    ROUTE_REFUSED
};

route ccs__arm_route(const ccs_target *target, enum role role, const ccs_part *group, size_t count)
{
    (void)target;
    if (count_scalable(group, count))
        return ROUTE_REFUSED;
    if (lane_room(group) && is_result(role))
        return ROUTE_SPREAD_LANES;
    const bool is_single = count == 1 && !(group->flags & CCS_PART_MEMBER);
    const bool takes_vfp = group->machine_type != CCS_MT_VECTOR || group->size >= DOUBLEWORD;
    if (!is_alternate(role) && takes_vfp && is_uniform(group, count, QUADWORD))
        return is_single ? ROUTE_VFP : ROUTE_VFP_GROUP;
    const bool is_word =
        group->machine_type == CCS_MT_INTEGER && group->size <= WORD && group->align <= WORD;
    /* A softened half lies on the stack as a half does, not as a short. */
    const bool is_half = group->size < WORD && (group->flags & CCS_WAS_FLOAT);
    return is_single && is_word && !is_half ? ROUTE_WORD : ROUTE_WORDS;
}

/* A variadic function always follows the base standard. */
CCS_INLINE ccs_status begin(struct state *state)
{
    const ccs_target *target = state->target;
    const ccs_convention asked = state->call.convention;
    bool uses_vfp = target->info.hard_float && !is_variadic(state);
    if (CCS_UNLIKELY(asked != CCS_CONV_DEFAULT)) {
        uses_vfp = asked == CCS_CONV_AAPCS_VFP;
        if (uses_vfp ? is_variadic(state) || !arm_config(target)->has_vfp : asked != CCS_CONV_AAPCS)
            return CCS_ERR_CONVENTION;
    }
    state->alternate = !uses_vfp;
    state->call.convention = uses_vfp ? CCS_CONV_AAPCS_VFP : CCS_CONV_AAPCS;
    return CCS_OK;
}

/* By a part's size in words: the s, d or q registers. */
static const struct vfp_class {
    uint16_t starts; /* the s registers at which one starts */
    uint8_t reg_class;
    uint8_t log_singles;
} vfp_classes[] = {{0xffff, CCS_REG_FLOAT, 0},
                   {0xffff, CCS_REG_FLOAT, 0},
                   {0x5555, CCS_REG_DOUBLE, 1},
                   [4] = {0x1111, CCS_REG_VECTOR, 2}};

/* C.1.vfp: takes the lowest run that is free, and returns its first register's number, or -1. */
CCS_INLINE int take_vfp_run(struct state *state, const struct vfp_class *kind, size_t count,
                            ccs_rule *rule)
{
    const uint64_t singles = (uint64_t)count << kind->log_singles;
    const uint64_t taken = state->taken.words[BANK_FLOAT];
    /* Registers of one class are free or taken whole, unless they were taken as singles. */
    uint64_t free = ~taken & VFP_REGISTERS;
    if (kind->log_singles)
        free &= free >> 1;
    if (kind->log_singles > 1)
        free &= free >> 2;
    uint64_t starts = free & kind->starts;
    for (size_t i = 1; i < count && starts; i++)
        starts &= free >> (i << kind->log_singles);
    if (!starts)
        return -1;
    const unsigned first = lowest_bit(starts);
    *rule = (taken & VFP_REGISTERS) >> first ? RULE_BACK_FILL : RULE_VFP_REGISTERS;
    state->taken.words[BANK_FLOAT] = taken | bit_run(first, (unsigned)singles);
    return (int)(first >> kind->log_singles);
}

/* C.4 for one word, and C.1.vfp for one register. Results follow them too. */
CCS_INLINE ccs_rule take_register(struct state *state, route way, const ccs_part *part,
                                  ccs_piece *piece)
{
    if (CCS_LIKELY(way == ROUTE_WORD))
        return take_lowest(state, BANK_GENERAL, CORE_REGISTERS, CCS_REG_GENERAL, part, piece)
                   ? RULE_CORE_REGISTERS
                   : RULE_NONE;
    ccs_rule rule = RULE_NONE;
    if (way == ROUTE_VFP) {
        const struct vfp_class *kind = &vfp_classes[part->size / WORD];
        const int number = take_vfp_run(state, kind, 1, &rule);
        if (number >= 0)
            set_in_register(piece, part, make_reg(kind->reg_class, (unsigned)number));
    }
    return rule;
}

CCS_INLINE ccs_rule place_single(struct state *state, route way, const ccs_part *part,
                                 ccs_piece *piece)
{
    const ccs_rule rule = take_register(state, way, part, piece);
    if (CCS_LIKELY(rule) || way != ROUTE_WORD)
        return rule;
    state->stack = align_up(state->stack, WORD);
    set_on_stack(state, piece, part, WORD, state->target->info.big_endian);
    return RULE_STACK;
}

/* GCC 12 loads the aggregate as one integer, where a register can hold that. */
static bool load_whole(struct state *state, const ccs_part *group, size_t count, unsigned single)
{
    ccs_part whole = *group;
    whole.size = (uint32_t)group_bytes(group, count);
    whole.machine_type = CCS_MT_BYTES;
    const bool is_double = whole.size > WORD;
    if (is_double && single % 2)
        return false;
    struct progress progress = start_of(&whole, 1);
    fill_register(state, &progress, is_double ? DOUBLEWORD : WORD,
                  is_double ? make_reg(CCS_REG_DOUBLE, single / 2)
                            : make_reg(CCS_REG_FLOAT, single));
    const unsigned filled = is_double ? 2 : 1;
    if (count > filled)
        state->unused.words[BANK_FLOAT] |= bit_run(single + filled, (unsigned)count - filled);
    return true;
}

CCS_INLINE ccs_rule take_vfp_group(struct state *state, const ccs_part *group, size_t count)
{
    const struct vfp_class *kind = &vfp_classes[group->size / WORD];
    ccs_rule rule = RULE_NONE;
    const int first = take_vfp_run(state, kind, count, &rule);
    if (first < 0 || (CCS_UNLIKELY(group->target_flags & QUIRK_WHOLE_REGISTER) &&
                      group_bytes(group, count) <= DOUBLEWORD && !kind->log_singles &&
                      load_whole(state, group, count, (unsigned)first)))
        return rule;
    for (unsigned i = 0; i < count; i++)
        set_in_register(add_piece(state), &group[i],
                        make_reg(kind->reg_class, (unsigned)first + i));
    return rule;
}

/* C.7 and C.8. On a big-endian stack Clang 22 puts a half at the end of its word, as it does an
 * integer; GCC 12 puts it at the start. */
static void put_on_stack(struct state *state, struct progress progress)
{
    const ccs_target *target = state->target;
    const ccs_part *part = progress.part;
    unsigned end_types = 0;
    if (target->info.big_endian && (follows_clang(target) || !(part->flags & CCS_WAS_FLOAT)))
        end_types = 1U << CCS_MT_INTEGER | (follows_clang(target) ? 1U << CCS_MT_FLOAT : 0);
    state->stack = align_up(state->stack, part->align > WORD ? DOUBLEWORD : WORD);
    ccs__fill_stack(state, progress, WORD, end_types);
}

/* C.3 to C.8. */
CCS_INLINE ccs_rule place_words(struct state *state, const ccs_part *group, size_t count)
{
    uint64_t free = free_among(state, BANK_GENERAL, CORE_REGISTERS);
    const uint64_t odd = group->align > WORD ? free & -free & 0xa : 0;
    if (odd) {
        skip_registers(state, BANK_GENERAL, odd);
        free ^= odd;
    }
    struct progress progress = start_of(group, count);
    if (CCS_UNLIKELY(!group->size)) {
        if (!free && group->align > WORD)
            state->stack = align_up(state->stack, DOUBLEWORD);
        return RULE_NONE;
    }
    if (free && (!state->stack || group_words(group, count, WORD) <= count_bits(free))) {
        fill_general(state, &progress, WORD, free);
        if (progress.part == progress.end)
            return odd ? RULE_EVEN_REGISTER : RULE_CORE_REGISTERS;
        put_on_stack(state, progress);
        return RULE_SPLIT;
    }
    skip_registers(state, BANK_GENERAL, free);
    put_on_stack(state, progress);
    return RULE_STACK;
}

ccs_rule ccs__arm_assign_argument(struct state *state, route way, const ccs_part *group,
                                  size_t count)
{
    if (way == ROUTE_WORDS)
        return place_words(state, group, count);
    if (way == ROUTE_WORD)
        return place_single(state, way, group, add_piece(state));
    if (way > ROUTE_VFP_GROUP)
        return refuse(state, CCS_ERR_UNSUPPORTED);
    const ccs_rule rule = take_vfp_group(state, group, count);
    if (rule)
        return rule;
    /* C.2.vfp. */
    skip_registers(state, BANK_FLOAT, VFP_REGISTERS);
    put_on_stack(state, start_of(group, count));
    return RULE_VFP_STACK;
}

static bool return_in_words(struct state *state, const ccs_part *group, size_t count)
{
    const uint64_t free = free_among(state, BANK_GENERAL, CORE_REGISTERS);
    struct progress progress = start_of(group, group->size ? count : 0);
    fill_general(state, &progress, WORD, free);
    return progress.part == progress.end;
}

ccs_rule ccs__arm_assign_result(struct state *state, route way, const ccs_part *group, size_t count)
{
    bool fitted;
    if (way == ROUTE_VFP || way == ROUTE_VFP_GROUP)
        fitted = take_vfp_group(state, group, count) != RULE_NONE;
    else if (way == ROUTE_WORD || way == ROUTE_WORDS)
        fitted = return_in_words(state, group, count);
    else if (way == ROUTE_SPREAD_LANES && state->alternate)
        fitted = ccs__spread_lanes(state, group, count, make_reg(CCS_REG_GENERAL, 0), WORD);
    else if (way == ROUTE_SPREAD_LANES)
        fitted = ccs__spread_lanes(state, group, count, make_reg(CCS_REG_DOUBLE, 0), DOUBLEWORD);
    else
        return refuse(state, CCS_ERR_UNSUPPORTED);
    return fitted ? RULE_RESULT_REGISTERS : RULE_NO_RESULT_REGISTER;
}

ccs_status ccs__arm_begin(struct state *state)
{
    return begin(state);
}

ccs_status ccs__arm_analyze(const ccs_target *target, const ccs_signature *signature,
                            ccs_call *call, ccs_value *args, ccs_piece *pieces, size_t capacity)
{
    return analyze(target, signature, call, args, pieces, capacity, begin, place_single,
                   take_register);
}
