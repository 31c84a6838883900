/* Stage C of AAPCS32, in its base standard and its VFP variant: where each group of parts goes. */
#include "cc/analyze.h"
#include "targets/arm/family.h"

enum { WORD = 4, DOUBLEWORD = 8, QUADWORD = 16 };
enum { CORE_REGISTERS = 0xf, VFP_REGISTERS = 0xffff /* s0 to s15 */ };

enum {
    ROUTE_WORD, /* one integer */
    ROUTE_VFP,  /* one float or vector */
    ROUTE_VFP_GROUP,
    ROUTE_PAIR, /* one scalar of 8 bytes */
    ROUTE_BLOCK,
    ROUTE_WORDS,
    ROUTE_SPREAD_LANES,
    ROUTE_REFUSED
};

CCS_SMALL route ccs__arm_route(const ccs_target *target, enum role role, const ccs_part *group,
                               size_t count)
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
    if (is_word_pair(group, count, WORD))
        return ROUTE_PAIR;
    if (is_plain_block(group, count))
        return ROUTE_BLOCK;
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
    const ccs_convention asked = state->facts.convention;
    bool uses_vfp = target->info.hard_float && !is_variadic(state);
    if (CCS_UNLIKELY(asked != CCS_CONV_DEFAULT)) {
        uses_vfp = asked == CCS_CONV_AAPCS_VFP;
        if (uses_vfp ? is_variadic(state) || !arm_config(target)->has_vfp : asked != CCS_CONV_AAPCS)
            return CCS_ERR_CONVENTION;
    }
    state->alternate = !uses_vfp;
    state->facts.convention = uses_vfp ? CCS_CONV_AAPCS_VFP : CCS_CONV_AAPCS;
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
    for (size_t i = 1; i < count; i++) {
        free >>= 1U << kind->log_singles;
        starts &= free;
    }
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
    take_stack_slot(state, part, WORD, state->target->info.big_endian, piece);
    return RULE_STACK;
}

/* GCC 12 loads the aggregate as one integer, where a register can hold that. */
static CCS_SMALL bool load_whole(struct state *state, const ccs_part *group, size_t count,
                                 unsigned single)
{
    const uint32_t size = (uint32_t)group_bytes(group, count);
    const bool is_double = size > WORD;
    if (is_double && single % 2)
        return false;
    ccs_piece *piece = add_piece(state);
    set_in_register(piece, group,
                    is_double ? make_reg(CCS_REG_DOUBLE, single / 2)
                              : make_reg(CCS_REG_FLOAT, single));
    piece->size = size;
    piece->machine_type = CCS_MT_BYTES;
    align_in_register(state, piece, is_double ? DOUBLEWORD : WORD);
    const unsigned filled = is_double ? 2 : 1;
    if (count > filled)
        state->unused.words[BANK_FLOAT] |= bit_run(single + filled, (unsigned)count - filled);
    return true;
}

static ccs_rule take_vfp_group(struct state *state, const ccs_part *group, size_t count)
{
    const struct vfp_class *kind = &vfp_classes[group->size / WORD];
    ccs_rule rule = RULE_NONE;
    const int first = take_vfp_run(state, kind, count, &rule);
    if (first < 0 || (CCS_UNLIKELY(group->target_flags & QUIRK_WHOLE_REGISTER) &&
                      group_bytes(group, count) <= DOUBLEWORD && !kind->log_singles &&
                      load_whole(state, group, count, (unsigned)first)))
        return rule;
    set_in_registers(state, group, count, make_reg(kind->reg_class, (unsigned)first));
    return rule;
}

/* C.7. */
CCS_INLINE uint32_t stack_alignment(const ccs_part *part)
{
    return part->align > WORD ? DOUBLEWORD : WORD;
}

/* C.8. On a big-endian stack Clang 22 puts a half at the end of its word, as it does an
 * integer; GCC 12 puts it at the start. */
static void put_on_stack(struct state *state, const struct progress *progress)
{
    const ccs_target *target = state->target;
    const ccs_part *part = progress->part;
    unsigned end_types = 0;
    if (target->info.big_endian && (follows_clang(target) || !(part->flags & CCS_WAS_FLOAT)))
        end_types = 1U << CCS_MT_INTEGER | (follows_clang(target) ? 1U << CCS_MT_FLOAT : 0);
    state->stack = align_up(state->stack, stack_alignment(part));
    ccs__fill_stack(state, progress, WORD, end_types);
}

/* C.3: returns whether it skipped one. */
CCS_INLINE bool skip_to_even(struct state *state)
{
    const uint64_t free = free_among(state, BANK_GENERAL, CORE_REGISTERS);
    const uint64_t odd = free & -free & 0xa;
    if (odd)
        skip_registers(state, BANK_GENERAL, odd);
    return odd;
}

/* C.4 for a pair. */
CCS_INLINE bool take_pair(struct state *state, const ccs_part *group)
{
    const uint64_t free = free_among(state, BANK_GENERAL, CORE_REGISTERS);
    if (!(free & -free & free >> 1))
        return false;
    take_register_pair(state, group, WORD, lowest_bit(free));
    return true;
}

/* C.4 and C.5: only while the stack is empty may a value be split. */
CCS_INLINE bool may_start(const struct state *state, uint64_t free, uint64_t words)
{
    return free && (!state->stack || has_free(free, words));
}

static CCS_NOINLINE ccs_rule place_block(struct state *state, const ccs_part *block)
{
    const bool skipped = block->align > WORD && skip_to_even(state);
    const uint64_t free = free_among(state, BANK_GENERAL, CORE_REGISTERS);
    uint32_t done = 0;
    if (may_start(state, free, words_of(block, WORD)))
        fill_from_part(state, block, WORD, free, &done);
    if (done >= block->size)
        return skipped ? RULE_EVEN_REGISTER : RULE_CORE_REGISTERS;
    skip_registers(state, BANK_GENERAL, CORE_REGISTERS);
    take_stack_block(state, block, WORD, stack_alignment(block), done);
    return done ? RULE_SPLIT : RULE_STACK;
}

/* C.3 to C.8. */
static CCS_SMALL CCS_NOINLINE ccs_rule place_words(struct state *state, const ccs_part *group,
                                                   size_t count)
{
    const bool skipped = group->align > WORD && skip_to_even(state);
    const uint64_t free = free_among(state, BANK_GENERAL, CORE_REGISTERS);
    struct progress progress = start_of(group, count);
    if (CCS_UNLIKELY(!group->size)) {
        if (!free && group->align > WORD)
            state->stack = align_up(state->stack, DOUBLEWORD);
        return RULE_NONE;
    }
    const bool takes_registers = may_start(state, free, group_words(group, count, WORD));
    if (takes_registers)
        ccs__fill_general(state, &progress, WORD, free);
    else
        skip_registers(state, BANK_GENERAL, free);
    if (takes_registers && (group->target_flags & QUIRK_NARROW_VARIADIC) && is_variadic(state))
        state->value->warning = RULE_WARN_VARIADIC_NARROW;
    if (group->target_flags & QUIRK_ALIGNS_STACK)
        state->stack = align_up(state->stack, stack_alignment(group));
    if (progress.part == progress.end)
        return skipped ? RULE_EVEN_REGISTER : RULE_CORE_REGISTERS;
    put_on_stack(state, &progress);
    return takes_registers ? RULE_SPLIT : RULE_STACK;
}

/* A pair is never split, unless a backend has set one of its registers aside. */
static ccs_rule place_pair(struct state *state, const ccs_part *group, size_t count)
{
    const bool skipped = skip_to_even(state);
    if (take_pair(state, group))
        return skipped ? RULE_EVEN_REGISTER : RULE_CORE_REGISTERS;
    if (free_among(state, BANK_GENERAL, CORE_REGISTERS))
        return place_words(state, group, count);
    take_stack_pair(state, group, count, WORD);
    return RULE_STACK;
}

/* C.2.vfp. */
static CCS_NOINLINE ccs_rule put_vfp_on_stack(struct state *state, const ccs_part *group,
                                              size_t count)
{
    const struct progress progress = start_of(group, count);
    skip_registers(state, BANK_FLOAT, VFP_REGISTERS);
    put_on_stack(state, &progress);
    return RULE_VFP_STACK;
}

static CCS_NOINLINE ccs_rule place_in_vfp(struct state *state, const ccs_part *group, size_t count)
{
    const ccs_rule rule = take_vfp_group(state, group, count);
    return rule ? rule : put_vfp_on_stack(state, group, count);
}

ccs_rule ccs__arm_assign_argument(struct state *state, route way, const ccs_part *group,
                                  size_t count)
{
    if (way == ROUTE_PAIR)
        return place_pair(state, group, count);
    if (way == ROUTE_BLOCK)
        return place_block(state, group);
    if (way == ROUTE_WORDS)
        return place_words(state, group, count);
    if (way == ROUTE_VFP || way == ROUTE_VFP_GROUP)
        return place_in_vfp(state, group, count);
    if (way == ROUTE_WORD)
        return add_single(state, ROUTE_WORD, group, place_single);
    return refuse(state, CCS_ERR_UNSUPPORTED);
}

static CCS_NOINLINE ccs_rule return_group(struct state *state, route way, const ccs_part *group,
                                          size_t count)
{
    bool fitted;
    if (way == ROUTE_REFUSED)
        return refuse(state, CCS_ERR_UNSUPPORTED);
    if (way == ROUTE_VFP || way == ROUTE_VFP_GROUP) {
        fitted = take_vfp_group(state, group, count);
    } else if (way != ROUTE_SPREAD_LANES) {
        struct progress progress = start_of(group, group->size ? count : 0);
        ccs__fill_general(state, &progress, WORD, CORE_REGISTERS);
        fitted = progress.part == progress.end;
    } else if (state->alternate) {
        fitted = ccs__spread_lanes(state, group, count, make_reg(CCS_REG_GENERAL, 0), WORD);
    } else {
        fitted = ccs__spread_lanes(state, group, count, make_reg(CCS_REG_DOUBLE, 0), DOUBLEWORD);
    }
    return fitted ? RULE_RESULT_REGISTERS : RULE_NO_RESULT_REGISTER;
}

ccs_rule ccs__arm_assign_result(struct state *state, route way, const ccs_part *group, size_t count)
{
    if (way == ROUTE_PAIR && take_pair(state, group))
        return RULE_RESULT_REGISTERS;
    return return_group(state, way, group, count);
}

ccs_status ccs__arm_begin(struct state *state)
{
    return begin(state);
}

DEFINE_ANALYZE(ccs__arm_analyze, begin, place_single, take_register,
               {ccs__arm_assign_argument, ccs__arm_assign_result})
