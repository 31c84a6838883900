/* The instructions of one SVE step: its predicate or indices, any copy, and the permute. */
#include "targets/aarch64/shuffle/sve/build.h"

static bool is_ptrue_count(unsigned lanes)
{
    return lanes <= 8 || is_power_of_two(lanes);
}

/* The lane size with which a PTRUE makes this run of bytes, or 0. */
static unsigned ptrue_lane_size(unsigned start, unsigned extent)
{
    for (unsigned size = 8; size && start == 0; size /= 2)
        if (extent % size == 0 && is_ptrue_count(extent / size))
            return size;
    return 0;
}

unsigned ccs__sve_least_cost(const struct step *step)
{
    switch (step->opcode) {
    case CCS_SVE_SPLICE:
        return ptrue_lane_size((unsigned)step->start, (unsigned)step->extent) ? 2 : 4;
    case CCS_SVE_REVB:
    case CCS_SVE_REVH:
    case CCS_SVE_REVW:
    case CCS_SVE_REVD:
    case CCS_SVE_SEL:
    case CCS_SVE_TBL:
        return 2;
    default:
        return 1;
    }
}

/* Makes the predicate of a SPLICE, and returns the lane size that goes with it, or 0. */
static unsigned make_run(const struct sve *sve, unsigned start, unsigned extent)
{
    const unsigned size = ptrue_lane_size(start, extent);
    if (size)
        return set_first_lanes(sve, size, extent / size) ? size : 0;
    struct predicate run = {{0}};
    for (unsigned byte = start; byte < start + extent; byte++)
        activate(&run, byte);
    return load_predicate(sve, &run) ? 1 : 0;
}

/* A PTRUE of `lanes` lanes of `spacing` bytes, as an instruction on lanes of `size` bytes sees it.
 * Where the spacing is the greater, only some of those are active. */
struct ptrue {
    unsigned size, spacing, lanes;
};

static bool are_all(const struct routes *routes, struct ptrue ptrue, bool active)
{
    for (unsigned i = 0; i < routes->count; i++) {
        const unsigned at = routes->items[i].to;
        const bool in_range = ptrue.lanes == 0 || at < ptrue.lanes * ptrue.spacing;
        if ((in_range && (at & (ptrue.spacing - 1)) < ptrue.size) != active)
            return false;
    }
    return true;
}

/* The same for the predicate of a SEL. */
static unsigned make_selection(const struct sve *sve, const struct step *step)
{
    const unsigned last = step->selected->items[step->selected->count - 1].to;
    struct ptrue ptrue;
    for (ptrue.size = 8; ptrue.size >= sve->lane_size; ptrue.size /= 2) {
        for (ptrue.spacing = ptrue.size; ptrue.spacing <= 8; ptrue.spacing *= 2) {
            /* All lanes, or else the fewest that reach the last selected one. */
            unsigned fewest = last / ptrue.spacing + 1;
            while (!is_ptrue_count(fewest))
                fewest = (fewest | (fewest - 1)) + 1;
            for (ptrue.lanes = 0;
                 ptrue.lanes <= fewest && ptrue.lanes * ptrue.spacing <= sve->min_size;
                 ptrue.lanes += fewest)
                if (are_all(step->selected, ptrue, true) && are_all(step->rejected, ptrue, false))
                    return set_first_lanes(sve, ptrue.spacing, ptrue.lanes) ? ptrue.size : 0;
        }
    }
    struct predicate selection = {{0}};
    for (unsigned i = 0; i < step->selected->count; i++)
        activate(&selection, step->selected->items[i].to);
    return load_predicate(sve, &selection) ? sve->lane_size : 0;
}

/* Makes the step's predicate, if it has one, and returns its lane size, or 0 on failure. */
static unsigned make_predicate(const struct sve *sve, const struct step *step, unsigned *predicate)
{
    *predicate = sve->predicate;
    switch (step->opcode) {
    case CCS_SVE_REVB:
    case CCS_SVE_REVH:
    case CCS_SVE_REVW:
    case CCS_SVE_REVD:
        return set_first_lanes(sve, 1, 0) ? step->lane_size : 0;
    case CCS_SVE_SPLICE:
        return make_run(sve, (unsigned)step->start, (unsigned)step->extent);
    case CCS_SVE_SEL:
        return make_selection(sve, step);
    default:
        *predicate = 0;
        return step->lane_size;
    }
}

static unsigned make_progression(const struct sve *sve, const struct step *step, uint32_t free)
{
    const struct lowering *lowering = sve->lowering;
    const unsigned d = pick_register(lowering, free), size = step->lane_size;
    if (d == NO_REGISTER)
        return NO_REGISTER;
    if (step->extent == 0) {
        /* The immediate is signed; only lanes of one byte have indices above 127. */
        append(lowering, CCS_SVE_DUP_IMMEDIATE, size, d, 0, 0)->i =
            (int16_t)(step->start < 128 ? step->start : step->start - 256);
    } else if (step->start < 16) {
        ccs_aarch64_shuffle_instruction *index = append(lowering, CCS_SVE_INDEX, size, d, 0, 0);
        index->i = (int16_t)step->start;
        index->j = (int16_t)step->extent;
    } else if (sve->general != NO_REGISTER) {
        append(lowering, CCS_SVE_MOVZ, 4, sve->general, 0, 0)->i = (int16_t)step->start;
        append(lowering, CCS_SVE_INDEX_GENERAL, size, d, sve->general, 0)->j =
            (int16_t)step->extent;
    } else {
        return NO_REGISTER;
    }
    return d;
}

/* Sets the registers of an instruction that overwrites its first operand, copying that if need be.
 * SVE2 has other forms of EXT and SPLICE, which read consecutive registers instead. */
static bool tie(const struct sve *sve, ccs_aarch64_shuffle_instruction *instruction, unsigned first,
                unsigned second, uint32_t free, bool last)
{
    const struct lowering *lowering = sve->lowering;
    const unsigned best = pick_register(lowering, free);
    const bool has_pair_form =
        instruction->opcode == CCS_SVE_EXT || instruction->opcode == CCS_SVE_SPLICE;
    if (best != first && sve->has_sve2 && has_pair_form &&
        (second == NO_REGISTER || second == next_register(first))) {
        instruction->opcode =
            instruction->opcode == CCS_SVE_EXT ? CCS_SVE_EXT_PAIR : CCS_SVE_SPLICE_PAIR;
        instruction->d = (uint8_t)best;
        instruction->n = (uint8_t)first;
        return true;
    }
    instruction->n = (uint8_t)(second == NO_REGISTER ? first : second);
    instruction->d = (uint8_t)first;
    if (free & register_bit(first) && (!last || best == first || best == instruction->n))
        return true;
    const unsigned copy = pick_register(lowering, free & ~register_bit(instruction->n));
    if (copy == NO_REGISTER)
        return false;
    append(lowering, CCS_SVE_MOVPRFX, 1, copy, first, 0);
    instruction->d = (uint8_t)copy;
    return true;
}

/* The same for an instruction with no other operand. */
static void tie_alone(const struct sve *sve, ccs_aarch64_shuffle_instruction *instruction,
                      uint32_t free, bool last)
{
    if (!last && free & register_bit(instruction->n))
        instruction->d = instruction->n;
    if (instruction->d != instruction->n)
        append(sve->lowering, CCS_SVE_MOVPRFX, 1, instruction->d, instruction->n, 0);
    instruction->n = 0;
}

static bool set_operands(const struct sve *sve, const struct step *step,
                         ccs_aarch64_shuffle_instruction *instruction, unsigned first,
                         unsigned second, uint32_t free, bool last)
{
    switch (step->opcode) {
    case CCS_SVE_EXT:
        instruction->i = (int16_t)step->start;
        return tie(sve, instruction, first, second, free, last);
    case CCS_SVE_SPLICE:
    case CCS_SVE_INSR:
        return tie(sve, instruction, first, second, free, last);
    case CCS_SVE_AND_BYTES:
    case CCS_SVE_INSR_ZERO:
        instruction->i = (int16_t)step->start;
        instruction->j = (int16_t)step->extent;
        tie_alone(sve, instruction, free, last);
        return true;
    case CCS_SVE_LSL:
    case CCS_SVE_LSR:
        instruction->i = (int16_t)(8 * step->start);
        return true;
    case CCS_SVE_DUP:
    case CCS_SVE_DUPQ:
        instruction->i = (int16_t)step->start;
        return true;
    case CCS_SVE_TBL:
        instruction->m = (uint8_t)make_progression(sve, step, free & ~register_bit(first));
        return instruction->m != NO_REGISTER;
    case CCS_SVE_ZIP1:
    case CCS_SVE_ZIP2:
    case CCS_SVE_UZP1:
    case CCS_SVE_UZP2:
    case CCS_SVE_TRN1:
    case CCS_SVE_TRN2:
    case CCS_SVE_SEL:
        instruction->m = (uint8_t)(second == NO_REGISTER ? first : second);
        return true;
    default:
        return true;
    }
}

unsigned ccs__sve_build(const struct sve *sve, const struct step *step, unsigned first,
                        unsigned second, uint32_t free, bool last)
{
    unsigned predicate;
    const unsigned lane_size = make_predicate(sve, step, &predicate);
    if (!free || !lane_size)
        return NO_REGISTER;
    ccs_aarch64_shuffle_instruction instruction = {
        .opcode = step->opcode,
        .lane_size = (uint8_t)lane_size,
        .d = (uint8_t)pick_register(sve->lowering, free),
        .n = (uint8_t)first,
        .g = (uint8_t)predicate,
    };
    if (!set_operands(sve, step, &instruction, first, second, free, last))
        return NO_REGISTER;
    ccs_aarch64_shuffle *shuffle = sve->lowering->shuffle;
    shuffle->instructions[shuffle->instruction_count++] = instruction;
    return instruction.d;
}

bool ccs__sve_clear(const struct sve *sve, const struct routes *routes)
{
    const unsigned d = sve->lowering->request->destination;
    struct step step;
    if (ccs__sve_find_and(sve, routes, &step))
        return ccs__sve_build(sve, &step, d, NO_REGISTER, register_bit(d), true) == d;
    struct routes cleared = {.count = routes->zero_count};
    for (unsigned i = 0; i < cleared.count; i++)
        cleared.items[i].to = routes->zeros[i];
    step = (struct step){.selected = &cleared, .rejected = routes};
    const unsigned lane_size = make_selection(sve, &step);
    if (lane_size)
        append(sve->lowering, CCS_SVE_CPY_ZERO, lane_size, d, 0, 0)->g = (uint8_t)sve->predicate;
    return lane_size != 0;
}
