#include "targets/aarch64/shuffle/neon/lanes.h"
#include "targets/aarch64/shuffle/neon/lookup.h"
#include "targets/aarch64/shuffle/neon/search.h"

#include <string.h>

/* Keeps any mask under 100,000 host instructions. */
enum { SEARCH_BUDGET = 1120 };

/* These two number the bytes as if the inputs lay end to end. Compilers vectorise the first. */
CCS_INLINE void spell_bytes(const int *lanes, size_t count, union goal *goal)
{
    for (size_t lane = 0; lane < count; lane++)
        goal->byte[lane] = (uint8_t)(lanes[lane] == CCS_LANE_UNDEFINED ? 0
                                     : lanes[lane] == CCS_LANE_ZERO    ? CLEARED
                                                                       : FROM_FIRST + lanes[lane]);
}

CCS_INLINE void spell_lanes(const ccs_mask *mask, unsigned size, union goal *goal)
{
    for (size_t lane = 0; lane < mask->lane_count; lane++) {
        if (mask->lanes[lane] == CCS_LANE_UNDEFINED)
            continue;
        const uint64_t bytes =
            mask->lanes[lane] == CCS_LANE_ZERO
                ? EACH_BYTE(CLEARED)
                : in_order.half[0] + EACH_BYTE(FROM_FIRST + (unsigned)mask->lanes[lane] * size);
        memcpy(&goal->byte[lane * size], &bytes, size);
    }
}

static union goal goal_of(const ccs_aarch64_shuffle_request *request, const ccs_mask *mask)
{
    union goal goal = {{0}};
    if (mask->lane_size == 8)
        spell_lanes(mask, 8, &goal);
    else if (mask->lane_size == 4)
        spell_lanes(mask, 4, &goal);
    else if (mask->lane_size == 2)
        spell_lanes(mask, 2, &goal);
    else if (mask->lane_count == 8)
        spell_bytes(mask->lanes, 8, &goal);
    else
        spell_bytes(mask->lanes, 16, &goal);
    /* With inputs of 8 bytes, what was numbered from 8 belongs at the start of the second. */
    if (mask->lane_count * mask->lane_size == 8)
        goal.half[0] += goal.half[0] & EACH_BYTE(8);
    if (request->inputs[0] == request->inputs[1])
        for (unsigned i = 0; i < 2; i++)
            goal.half[i] -= (goal.half[i] & EACH_BYTE(FROM_SECOND)) / 2;
    return goal;
}

/* A lookup costs 3 at best with a pool, so nothing longer than that is searched for. */
static ccs_status lower_long(const struct lowering *lowering, const union goal *goal, int *budget)
{
    int lanes[16];
    ccs_mask wide;
    ccs__shuffle_widen(lowering->request, lanes, &wide);
    struct contest contest;
    contest.cost = NO_ENTRY;
    /* Every lookup has a 64-bit form. */
    const union goal looked_up = for_64_bits(goal);
    ccs__neon_enter_lookups(lowering, &looked_up, &contest);
    if (could_win(&contest, 3))
        ccs__shuffle_enter(lowering, &contest, ccs__neon_move_lanes(lowering, &wide));
    /* Saving only the pool is not worth a search among bytes, which seldom succeeds. */
    if (contest.cost > 3 || (contest.best.pool_size > 0 && wide.lane_size > 1)) {
        const union goal wide_goal = goal_of(lowering->request, &wide);
        ccs__shuffle_enter(lowering, &contest,
                           ccs__neon_search(lowering, &wide_goal, wide.lane_size, 3, budget));
    }
    return ccs__shuffle_award(lowering, &contest);
}

ccs_status ccs_aarch64_shuffle_neon(const ccs_target *target,
                                    const ccs_aarch64_shuffle_request *request,
                                    ccs_aarch64_shuffle *shuffle)
{
    struct lowering lowering;
    const ccs_status status = ccs__shuffle_begin(&lowering, target, request, shuffle);
    if (status != CCS_OK)
        return status;
    const ccs_mask *mask = &request->mask;
    const unsigned size = mask->lane_count * mask->lane_size;
    if (size != 8 && size != 16)
        return CCS_ERR_BAD_MASK;

    const union goal goal = goal_of(request, mask);
    int budget = SEARCH_BUDGET;
    if (!is_empty(&goal) && !ccs__neon_search(&lowering, &goal, mask->lane_size, 1, &budget) &&
        !ccs__neon_search(&lowering, &goal, mask->lane_size, 2, &budget))
        return lower_long(&lowering, &goal, &budget);
    ccs__shuffle_finish(shuffle);
    return CCS_OK;
}
