/* SVE sequences with indices from the pool. TBL gives 0 for an index past the register's last lane
 * and TBX leaves the lane alone, but which indices those are depends on the register's length. */
#include "targets/aarch64/shuffle/sve/lookup.h"

/* No register has this many lanes, unless they are bytes and it is longer than this. */
enum { OUT_OF_RANGE = 128 };

enum { ZERO_INDEX = 2, LEAST_COST_IN_TURN = 5 };

/* The index for a lane: its position in its input, plus that input's offset. A zero lane has the
 * third offset for its index. */
static int index_for(const ccs_mask *mask, unsigned lane, const int offsets[3])
{
    const int element = mask->lanes[lane], count = (int)mask->lane_count;
    if (element == CCS_LANE_ZERO)
        return offsets[ZERO_INDEX];
    return element == CCS_LANE_UNDEFINED ? 0 : element % count + offsets[element / count];
}

/* LDR would read as many bytes as the longest register has. This reads one for each lane. */
static bool load_narrow_indices(const struct sve *sve, const ccs_mask *mask, const int offsets[3],
                                unsigned d)
{
    uint8_t bytes[CCS_MASK_MAX_SIZE];
    for (unsigned lane = 0; lane < mask->lane_count; lane++)
        bytes[lane] = (uint8_t)index_for(mask, lane, offsets);
    if (!set_first_lanes(sve, mask->lane_size, mask->lane_count) ||
        !point_at_pool(sve, bytes, mask->lane_count))
        return false;
    append(sve->lowering, mask->lane_size == 1 ? CCS_SVE_LD1B : CCS_SVE_LD1SB, mask->lane_size, d,
           sve->general, 0)
        ->g = (uint8_t)sve->predicate;
    return true;
}

static bool load_indices(const struct sve *sve, const ccs_mask *mask, const int offsets[3],
                         unsigned d)
{
    const unsigned size = mask->lane_count * mask->lane_size;
    if (d == NO_REGISTER)
        return false;
    if (size > 16 && !sve->length_known && sve->predicate != NO_REGISTER)
        return load_narrow_indices(sve, mask, offsets, d);
    uint8_t bytes[CCS_MASK_MAX_SIZE] = {0}, *next = bytes;
    for (unsigned lane = 0; lane < mask->lane_count; lane++) {
        const uint64_t index = (uint64_t)index_for(mask, lane, offsets);
        for (unsigned byte = 0; byte < mask->lane_size; byte++)
            *next++ = (uint8_t)(index >> 8 * byte);
    }
    if (size <= 16) {
        ccs__shuffle_load(sve->lowering, d, bytes, size);
        return true;
    }
    /* The SVE form of LDR reads bytes in order, whatever the target's byte order. */
    if (!point_at_pool(sve, bytes, sve->max_size))
        return false;
    append(sve->lowering, CCS_SVE_LDR, 1, d, sve->general, 0);
    return true;
}

/* One TBL, on `table` and for TBL_PAIR the register after it. */
static bool look_up(const struct sve *sve, const ccs_mask *mask, ccs_aarch64_shuffle_opcode opcode,
                    unsigned table, const int offsets[3])
{
    const struct lowering *lowering = sve->lowering;
    const uint32_t live =
        register_bit(table) | (opcode == CCS_SVE_TBL_PAIR ? register_bit(next_register(table)) : 0);
    const unsigned indices = pick_register(lowering, lowering->writable & ~live);
    if (!load_indices(sve, mask, offsets, indices))
        return false;
    append(lowering, opcode, mask->lane_size, lowering->request->destination, table, indices);
    return true;
}

static bool has_spare_indices(const struct sve *sve, const ccs_mask *mask)
{
    return sve->max_size / mask->lane_size <= OUT_OF_RANGE;
}

static bool has_zero_lane(const ccs_mask *mask)
{
    for (unsigned lane = 0; lane < mask->lane_count; lane++)
        if (mask->lanes[lane] == CCS_LANE_ZERO)
            return true;
    return false;
}

/* Whether -1 is out of range for a table of this many registers, or no lane needs it to be. */
static bool can_clear(const struct sve *sve, const ccs_mask *mask, unsigned registers)
{
    return mask->lane_size > 1 || registers * sve->max_size <= UINT8_MAX || !has_zero_lane(mask);
}

static bool look_up_in_pair(const struct sve *sve, const ccs_mask *mask, unsigned low)
{
    const unsigned *inputs = sve->lowering->request->inputs;
    if (!sve->has_sve2 || !sve->length_known || !has_spare_indices(sve, mask) ||
        next_register(inputs[low]) != inputs[!low] || !can_clear(sve, mask, 2))
        return false;
    int offsets[3] = {[ZERO_INDEX] = -1};
    offsets[!low] = (int)(sve->max_size / mask->lane_size);
    return look_up(sve, mask, CCS_SVE_TBL_PAIR, inputs[low], offsets);
}

static bool select_lanes_of(const struct sve *sve, const ccs_mask *mask, unsigned input)
{
    struct predicate selection = {{0}};
    for (unsigned lane = 0; lane < mask->lane_count; lane++)
        if ((unsigned)mask->lanes[lane] / mask->lane_count == input)
            activate(&selection, lane * mask->lane_size);
    return load_predicate(sve, &selection);
}

/* A lookup in each input. The indices for the late one start out of range, and one addition swaps
 * which are in range. Where no index is out of range, a predicate picks between the results. */
static bool look_up_in_turn(const struct sve *sve, const ccs_mask *mask, unsigned late)
{
    const struct lowering *lowering = sve->lowering;
    const unsigned *inputs = lowering->request->inputs, size = mask->lane_size;
    const unsigned destination = lowering->request->destination;
    const uint32_t idle = lowering->writable & ~input_registers(lowering, BOTH_INPUTS);
    const uint32_t others = idle & ~register_bit(destination);
    const unsigned indices = pick_register(lowering, others ? others : idle);
    const bool biased = has_spare_indices(sve, mask);
    /* The index of a zero lane is out of range both before the addition and after it. */
    if (sve->max_size / size >= OUT_OF_RANGE && has_zero_lane(mask))
        return false;
    int offsets[3] = {[ZERO_INDEX] = OUT_OF_RANGE - 1};
    offsets[late] = biased ? -OUT_OF_RANGE : 0;
    if (!load_indices(sve, mask, offsets, indices))
        return false;
    const unsigned partial = pick_register(lowering, lowering->writable & ~register_bit(indices) &
                                                         ~register_bit(inputs[late]));
    if (partial == NO_REGISTER)
        return false;
    append(lowering, CCS_SVE_TBL, size, partial, inputs[!late], indices);
    if (biased)
        append(lowering, CCS_SVE_ADD, size, indices, 0, 0)->i = OUT_OF_RANGE;
    if (biased && sve->has_sve2 && partial == destination) {
        append(lowering, CCS_SVE_TBX, size, destination, inputs[late], indices);
        return true;
    }
    append(lowering, CCS_SVE_TBL, size, indices, inputs[late], indices);
    if (biased)
        append(lowering, CCS_SVE_ORR, 8, destination, partial, indices);
    else if (select_lanes_of(sve, mask, late))
        append(lowering, CCS_SVE_SEL, size, destination, indices, partial)->g =
            (uint8_t)sve->predicate;
    else
        return false;
    return true;
}

/* One TBX, if the destination is the other input and holds its lanes already. */
static bool look_up_beside(const struct sve *sve, const ccs_mask *mask, unsigned late)
{
    const struct lowering *lowering = sve->lowering;
    const unsigned *inputs = lowering->request->inputs;
    if (!sve->has_sve2 || lowering->request->destination != inputs[!late])
        return false;
    int lanes[CCS_MASK_MAX_SIZE];
    for (unsigned lane = 0; lane < mask->lane_count; lane++) {
        const int element = mask->lanes[lane];
        const bool stays = element == (int)(!late * mask->lane_count + lane);
        if (!stays && element != CCS_LANE_UNDEFINED && (unsigned)element / mask->lane_count != late)
            return false;
        /* The index that makes TBL clear a lane makes TBX keep it. */
        lanes[lane] = stays ? CCS_LANE_ZERO : element;
    }
    const ccs_mask moved = {lanes, mask->lane_count, mask->lane_size, {0}};
    const unsigned indices =
        pick_register(lowering, lowering->writable & ~input_registers(lowering, BOTH_INPUTS));
    if (!can_clear(sve, &moved, 1) ||
        !load_indices(sve, &moved, (int[3]){[ZERO_INDEX] = -1}, indices))
        return false;
    append(lowering, CCS_SVE_TBX, mask->lane_size, inputs[!late], inputs[late], indices);
    return true;
}

void ccs__sve_enter_lookups(const struct sve *sve, const ccs_mask *mask, struct contest *contest)
{
    const struct lowering *lowering = sve->lowering;
    bool reads[2] = {false, false};
    for (unsigned lane = 0; lane < mask->lane_count; lane++)
        if (mask->lanes[lane] >= 0)
            reads[(unsigned)mask->lanes[lane] / mask->lane_count] = true;
    if (!reads[0] || !reads[1]) {
        const unsigned table = lowering->request->inputs[reads[1]];
        ccs__shuffle_enter(lowering, contest,
                           can_clear(sve, mask, 1) &&
                               look_up(sve, mask, CCS_SVE_TBL, table, (int[3]){[ZERO_INDEX] = -1}));
        return;
    }
    for (unsigned input = 0; input < 2; input++) {
        ccs__shuffle_enter(lowering, contest, look_up_in_pair(sve, mask, input));
        ccs__shuffle_enter(lowering, contest, look_up_beside(sve, mask, input));
    }
    for (unsigned input = 0; input < 2 && could_win(contest, LEAST_COST_IN_TURN); input++)
        ccs__shuffle_enter(lowering, contest, look_up_in_turn(sve, mask, input));
}
