#include "targets/aarch64/shuffle/neon.h"

static union goal goal_of(const ccs_shuffle_request *request, const ccs_mask *mask)
{
    const unsigned count = mask->lane_count, size = mask->lane_size;
    const unsigned second = request->inputs[0] == request->inputs[1] ? FROM_FIRST : FROM_SECOND;
    union goal goal = {{0}};
    for (unsigned lane = 0; lane < count; lane++) {
        if (mask->lanes[lane] == CCS_LANE_UNDEFINED)
            continue;
        const unsigned element = (unsigned)mask->lanes[lane];
        const unsigned start =
            element < count ? FROM_FIRST + element * size : second + (element - count) * size;
        for (unsigned i = 0; i < size; i++)
            goal.byte[lane * size + i] = (uint8_t)(start + i);
    }
    return goal;
}

/* A lookup costs 3 at best with a pool, so nothing longer than that is searched for. */
static ccs_status lower_long(const struct lowering *lowering, const union goal *goal)
{
    int lanes[16];
    ccs_mask wide;
    ccs__shuffle_widen(lowering->request, lanes, &wide);
    struct contest contest;
    contest.cost = NO_ENTRY;
    ccs__neon_enter_lookups(lowering, goal, &contest);
    ccs__shuffle_enter(lowering, &contest, ccs__neon_move_lanes(lowering, &wide));
    if (contest.cost > 3 || contest.best.pool_size > 0) {
        const union goal wide_goal = goal_of(lowering->request, &wide);
        ccs__shuffle_enter(lowering, &contest,
                           ccs__neon_search(lowering, &wide_goal, wide.lane_size, 3));
    }
    return ccs__shuffle_award(lowering, &contest);
}

ccs_status ccs_aarch64_shuffle_neon(const ccs_target *target, const ccs_shuffle_request *request,
                                    ccs_shuffle *shuffle)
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
    if (inputs_of(&goal) && !ccs__neon_search(&lowering, &goal, mask->lane_size, 1) &&
        !ccs__neon_search(&lowering, &goal, mask->lane_size, 2))
        return lower_long(&lowering, &goal);
    ccs__shuffle_finish(shuffle);
    return CCS_OK;
}
