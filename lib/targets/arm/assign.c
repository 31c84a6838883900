/* Stages A and C of AAPCS32, in its base standard and its VFP variant: where each group goes. */
#include "cc/engine.h"
#include "targets/arm/family.h"

enum { R0_TO_R3 = 0xf, ODD_R = 0xa, S0_TO_S15 = 0xffff };

/* CLASS_FLOAT is a co-processor register candidate (CPRC). */
enum { CLASS_SPREAD_LANES = FIRST_FAMILY_CLASS, CLASS_REFUSED };

unsigned ccs__arm_classify(const ccs_target *target, unsigned convention, bool is_result,
                           const struct group *group)
{
    (void)target;
    if (machine_types(group) & ~(unsigned)PLAIN_TYPES)
        return CLASS_REFUSED;
    if (is_result && lane_room(group))
        return CLASS_SPREAD_LANES;
    const ccs_part *first = group->parts;
    const bool is_candidate = is_uniform(group, QUADWORD) &&
                              (first->machine_type != CCS_MT_VECTOR || first->size >= DOUBLEWORD);
    return is_candidate && convention == VFP_VARIANT && (is_result || is_named(group))
               ? CLASS_FLOAT
               : CLASS_GENERAL;
}

/* A.1 to A.3 are the empty state. A variadic function always follows the base standard. */
static ccs_status begin(struct state *state)
{
    const ccs_target *target = state->target;
    const ccs_convention asked = state->facts.convention;
    bool is_vfp = target->info.hard_float && !is_variadic(state);
    if (asked != CCS_CONV_DEFAULT) {
        is_vfp = asked == CCS_CONV_AAPCS_VFP;
        if (is_vfp ? is_variadic(state) || !arm_config(target)->has_vfp : asked != CCS_CONV_AAPCS)
            return CCS_ERR_CONVENTION;
    }
    state->convention = is_vfp ? VFP_VARIANT : BASE_STANDARD;
    state->facts.convention = is_vfp ? CCS_CONV_AAPCS_VFP : CCS_CONV_AAPCS;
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

/* The s registers at which `count` free registers of the class start. */
static uint64_t free_vfp_runs(const struct state *state, const struct vfp_class *kind,
                              uint32_t count)
{
    uint64_t free = free_among(state, BANK_FLOAT, S0_TO_S15);
    if (kind->log_singles)
        free &= free >> 1;
    if (kind->log_singles > 1)
        free &= free >> 2;
    uint64_t starts = free & kind->starts;
    for (uint32_t i = 1; i < count; i++) {
        free >>= 1U << kind->log_singles;
        starts &= free;
    }
    return starts;
}

/* C.1.vfp. Returns RULE_NONE if the group does not find its registers. */
static ccs_rule take_vfp(struct state *state, const struct group *group)
{
    const struct vfp_class *kind = &vfp_classes[group->parts->size / WORD];
    const uint64_t starts = free_vfp_runs(state, kind, group->count);
    if (!starts)
        return RULE_NONE;
    const unsigned single = lowest_bit(starts);
    const bool fills_gap = (state->taken.words[BANK_FLOAT] & S0_TO_S15) >> single;
    take_registers(state, BANK_FLOAT, bit_run(single, group->count << kind->log_singles));
    if (!(group->marks & MARK_WHOLE_REGISTER) || !ccs__arm_load_whole(state, group, single))
        put_members(state, group, make_reg(kind->reg_class, single >> kind->log_singles));
    return fills_gap ? RULE_BACK_FILL : RULE_VFP_REGISTERS;
}

/* C.3. Returns whether it skipped a register. */
static bool skip_to_even(struct state *state, const struct group *group)
{
    if (group->align <= WORD)
        return false;
    const uint64_t free = free_among(state, BANK_GENERAL, R0_TO_R3);
    const uint64_t even = first_free(state, BANK_GENERAL, R0_TO_R3 & ~ODD_R);
    skip_registers(state, BANK_GENERAL, free & (even - 1));
    return free & (even - 1);
}

/* C.7. */
static uint32_t stack_alignment(uint32_t align)
{
    return align > WORD ? DOUBLEWORD : WORD;
}

/* C.8. On a big-endian stack a short integer lies at the end of its word. */
static void copy_to_stack(struct state *state, const struct group *group, struct rest rest)
{
    const ccs_target *target = state->target;
    unsigned end_types = 0;
    if (target->info.big_endian && has_quirk(target, QUIRK_HALF_AT_END))
        end_types = 1U << CCS_MT_INTEGER | 1U << CCS_MT_FLOAT;
    else if (target->info.big_endian && !(rest.part->flags & CCS_WAS_FLOAT))
        end_types = 1U << CCS_MT_INTEGER;
    put_on_stack(state, rest, stack_alignment(group->align), WORD, end_types);
}

/* C.3 to C.8. */
static ccs_rule place_in_core(struct state *state, const struct group *group)
{
    const bool skipped = skip_to_even(state, group);
    const uint64_t free = free_among(state, BANK_GENERAL, R0_TO_R3);
    /* C.4, and C.5: only while the stack is empty may an argument be split. */
    const bool takes_registers = free && (has_at_least(free, group->words) || !state->stack);
    struct rest rest = all_of(group);
    if (takes_registers)
        fill_general(state, &rest, free, WORD);
    if (takes_registers && (group->marks & MARK_NARROW_VARIADIC) && is_variadic(state))
        state->value->warning = RULE_WARN_VARIADIC_NARROW;
    if ((group->marks & MARK_ALIGNS_STACK) ||
        (is_empty_group(group) && !free && group->align > WORD))
        state->stack = align_up(state->stack, stack_alignment(group->align));
    if (is_placed(&rest))
        return is_empty_group(group) ? RULE_NONE
               : skipped             ? RULE_EVEN_REGISTER
                                     : RULE_CORE_REGISTERS;
    skip_registers(state, BANK_GENERAL, R0_TO_R3); /* C.6 */
    copy_to_stack(state, group, rest);             /* C.7, C.8 */
    return takes_registers ? RULE_SPLIT : RULE_STACK;
}

static ccs_rule argument(struct state *state, const struct group *group)
{
    ccs_rule rule;
    switch (group->class) {
    case CLASS_FLOAT:
        rule = take_vfp(state, group); /* C.1.vfp */
        if (rule)
            return rule;
        skip_registers(state, BANK_FLOAT, S0_TO_S15); /* C.2.vfp */
        copy_to_stack(state, group, all_of(group));
        return RULE_VFP_STACK;
    case CLASS_GENERAL:
        return place_in_core(state, group);
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
}

/* Result Return. */
static ccs_rule result(struct state *state, const struct group *group)
{
    struct rest rest = all_of(group);
    bool fitted;
    switch (group->class) {
    case CLASS_FLOAT:
        fitted = take_vfp(state, group);
        break;
    case CLASS_GENERAL:
        fill_general(state, &rest, R0_TO_R3, WORD);
        fitted = is_placed(&rest);
        break;
    case CLASS_SPREAD_LANES:
        fitted = state->convention == VFP_VARIANT
                     ? ccs__put_spread_lanes(state, group, make_reg(CCS_REG_DOUBLE, 0), DOUBLEWORD)
                     : ccs__put_spread_lanes(state, group, make_reg(CCS_REG_GENERAL, 0), WORD);
        break;
    default:
        return refuse(state, CCS_ERR_UNSUPPORTED);
    }
    return fitted ? RULE_RESULT_REGISTERS : RULE_NO_RESULT_REGISTER;
}

DEFINE_ABI(ccs__arm_abi, begin, argument, result, NULL, 0);
