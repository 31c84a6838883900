/* Moves lanes one at a time. Within the destination that is a parallel move between its lanes. */
#include "targets/aarch64/shuffle/neon/lanes.h"

enum { NOTHING = -1, NO_LANE = 17 };

/* The lanes of the destination, and after them a general register as one more. Values are named
 * by the lane in which they started. */
struct lanes {
    const struct lowering *lowering;
    unsigned size;
    unsigned count; /* in the whole register; also the index of the general register */
    int wanted[NO_LANE];
    int held[NO_LANE];
};

static void insert(const struct lanes *lanes, unsigned to, unsigned source, unsigned from)
{
    ccs_aarch64_shuffle_instruction *instruction =
        append(lanes->lowering, CCS_NEON_INS, lanes->size, lanes->lowering->request->destination,
               source, 0);
    instruction->i = (int16_t)to;
    instruction->j = (int16_t)from;
}

static void copy_lane(struct lanes *lanes, unsigned to, unsigned from)
{
    const struct lowering *lowering = lanes->lowering;
    const unsigned vector = lowering->request->destination;
    lanes->held[to] = lanes->held[from];
    if (to != lanes->count && from != lanes->count) {
        insert(lanes, to, vector, from);
        return;
    }
    const unsigned general = lowest_bit(lowering->request->general_scratch);
    if (to == lanes->count)
        append(lowering, CCS_NEON_UMOV, lanes->size, general, vector, 0)->i = (int16_t)from;
    else
        append(lowering, CCS_NEON_INS_GENERAL, lanes->size, vector, general, 0)->i = (int16_t)to;
}

static bool is_pending(const struct lanes *lanes, unsigned lane)
{
    return lanes->wanted[lane] != NOTHING && lanes->wanted[lane] != lanes->held[lane];
}

static unsigned find_copy(const struct lanes *lanes, int value, unsigned except)
{
    for (unsigned lane = 0; lane <= lanes->count; lane++)
        if (lane != except && lanes->held[lane] == value)
            return lane;
    return NO_LANE;
}

/* Whether overwriting the lane loses no value that is wanted. */
static bool is_spare(const struct lanes *lanes, unsigned lane)
{
    for (unsigned other = 0; other < lanes->count; other++)
        if (lanes->wanted[other] == lanes->held[lane])
            return find_copy(lanes, lanes->held[lane], lane) != NO_LANE;
    return true;
}

static void settle(struct lanes *lanes, unsigned lane)
{
    copy_lane(lanes, lane, find_copy(lanes, lanes->wanted[lane], lane));
}

/* A lane in which to park a value. One that is settled will have to be settled again. */
static unsigned find_parking(const struct lanes *lanes)
{
    unsigned settled = NO_LANE;
    for (unsigned lane = 0; lane < lanes->count; lane++) {
        if (!is_spare(lanes, lane))
            continue;
        if (lanes->wanted[lane] == NOTHING)
            return lane;
        settled = lane;
    }
    return lanes->lowering->request->general_scratch ? lanes->count : settled;
}

static bool permute_in_place(struct lanes *lanes)
{
    for (;;) {
        unsigned blocked = NO_LANE;
        bool progressed = false;
        for (unsigned lane = 0; lane < lanes->count; lane++) {
            if (!is_pending(lanes, lane))
                continue;
            if (is_spare(lanes, lane)) {
                settle(lanes, lane);
                progressed = true;
            } else {
                blocked = lane;
            }
        }
        if (blocked == NO_LANE)
            return true;
        if (progressed)
            continue;
        /* Only cycles are left. */
        const unsigned parking = find_parking(lanes);
        if (parking == NO_LANE)
            return false;
        copy_lane(lanes, parking, blocked);
        settle(lanes, blocked);
    }
}

static unsigned lanes_in_place(const ccs_mask *mask, unsigned input)
{
    unsigned count = 0;
    for (unsigned lane = 0; lane < mask->lane_count; lane++)
        count += mask->lanes[lane] == (int)(input * mask->lane_count + lane);
    return count;
}

/* The destination is neither input. It starts as a copy of one, if that saves a move. */
static void fill_from_inputs(const struct lanes *lanes, const ccs_mask *mask)
{
    const ccs_aarch64_shuffle_request *request = lanes->lowering->request;
    const unsigned count = mask->lane_count;
    const unsigned base = lanes_in_place(mask, 1) > lanes_in_place(mask, 0);
    const bool copied = lanes_in_place(mask, base) > 0;
    if (copied)
        append(lanes->lowering, CCS_NEON_MOV, 1, request->destination, request->inputs[base], 0);
    for (unsigned lane = 0; lane < count; lane++) {
        const unsigned element = (unsigned)mask->lanes[lane];
        if (mask->lanes[lane] >= 0 && !(copied && element == base * count + lane))
            insert(lanes, lane, request->inputs[element / count], element % count);
    }
}

static bool move_input_lanes(const struct lowering *lowering, const ccs_mask *mask)
{
    const ccs_aarch64_shuffle_request *request = lowering->request;
    struct lanes lanes = {lowering, mask->lane_size, 16 / mask->lane_size, {0}, {0}};
    const unsigned home = request->destination != request->inputs[0];
    if (request->destination != request->inputs[home]) {
        fill_from_inputs(&lanes, mask);
        return true;
    }
    const int count = (int)mask->lane_count;
    for (int lane = 0; lane < NO_LANE; lane++) {
        const int element = lane < count ? mask->lanes[lane] : CCS_LANE_UNDEFINED;
        const bool at_home = element >= 0 && element / count == (int)home;
        lanes.wanted[lane] = at_home ? element % count : NOTHING;
        lanes.held[lane] = lane;
    }
    if (!permute_in_place(&lanes))
        return false;
    for (int lane = 0; lane < count; lane++)
        if (mask->lanes[lane] >= 0 && lanes.wanted[lane] == NOTHING)
            insert(&lanes, (unsigned)lane, request->inputs[!home],
                   (unsigned)(mask->lanes[lane] % count));
    return true;
}

bool ccs__neon_move_lanes(const struct lowering *lowering, const ccs_mask *mask)
{
    if (!move_input_lanes(lowering, mask))
        return false;
    for (unsigned lane = 0; lane < mask->lane_count; lane++)
        if (mask->lanes[lane] == CCS_LANE_ZERO)
            append(lowering, CCS_NEON_INS_ZERO, mask->lane_size, lowering->request->destination, 0,
                   0)
                ->i = (int16_t)lane;
    return true;
}
