#include "targets/aarch64/shuffle/sve/build.h"
#include "targets/aarch64/shuffle/sve/gather.h"
#include "targets/aarch64/shuffle/sve/lookup.h"
#include "targets/aarch64/shuffle/sve/search.h"

static bool is_valid_subtarget(const ccs_sve_subtarget *subtarget)
{
    if (USES_RESERVED(subtarget))
        return false;
    return subtarget->min_size >= 16 && subtarget->min_size <= subtarget->max_size &&
           subtarget->max_size <= CCS_MASK_MAX_SIZE &&
           (subtarget->min_size | subtarget->max_size) % 16 == 0 &&
           !(subtarget->flags & ~(uint32_t)(CCS_SVE_HAS_SVE2 | CCS_SVE_HAS_SVE2P1));
}

static unsigned lowest_register(uint32_t registers)
{
    return registers ? lowest_bit(registers) : NO_REGISTER;
}

static void list_routes(const ccs_aarch64_shuffle_request *request, struct routes *routes)
{
    const ccs_mask mask = request->mask;
    const unsigned second = request->inputs[0] != request->inputs[1] ? mask.lane_count : 0;
    unsigned count = 0;
    routes->zero_count = 0;
    for (unsigned lane = 0; lane < mask.lane_count; lane++) {
        if (mask.lanes[lane] == CCS_LANE_ZERO)
            routes->zeros[routes->zero_count++] = (uint8_t)(lane * mask.lane_size);
        if (mask.lanes[lane] < 0)
            continue;
        const unsigned element = (unsigned)mask.lanes[lane];
        routes->items[count++] = (struct route){
            .to = (uint8_t)(lane * mask.lane_size),
            .from = (uint8_t)((element & (mask.lane_count - 1)) * mask.lane_size),
            .input = (element & second) != 0,
        };
    }
    routes->count = count;
}

/* `request` has the mask of `routes`. */
static void enter_sequences(const struct sve *sve, const ccs_aarch64_shuffle_request *request,
                            const struct routes *routes, struct contest *contest)
{
    ccs__sve_enter_steps(sve, routes, contest);
    if (contest->cost <= 1)
        return;
    int lanes[CCS_MASK_MAX_SIZE];
    ccs_mask wide;
    ccs__shuffle_widen(request, lanes, &wide);
    if (!routes->zero_count)
        ccs__shuffle_enter(sve->lowering, contest, ccs__sve_gather(sve, &wide));
    if (contest->cost <= 2)
        return;
    ccs__sve_enter_lookups(sve, &wide, contest);
    ccs__sve_enter_trees(sve, routes, contest);
}

/* Shuffles as if the zero lanes were undefined, and then clears them. This serves any mask. */
static bool shuffle_then_clear(const struct sve *sve, const struct routes *routes, unsigned to_beat)
{
    /* A trial of the clearing says how much is left for the shuffle. */
    if (!ccs__sve_clear(sve, routes))
        return false;
    const unsigned clearing = ccs__shuffle_cost(sve->lowering->shuffle);
    clear_shuffle(sve->lowering->shuffle);
    if (clearing >= to_beat)
        return false;
    ccs_aarch64_shuffle_request request = *sve->lowering->request;
    int lanes[CCS_MASK_MAX_SIZE];
    for (unsigned lane = 0; lane < request.mask.lane_count; lane++)
        lanes[lane] = request.mask.lanes[lane] < 0 ? CCS_LANE_UNDEFINED : request.mask.lanes[lane];
    request.mask.lanes = lanes;
    struct routes moved;
    list_routes(&request, &moved);
    struct contest contest;
    contest.cost = to_beat - clearing;
    contest.best.pool_size = 0;
    enter_sequences(sve, &request, &moved, &contest);
    return contest.cost < to_beat - clearing &&
           ccs__shuffle_award(sve->lowering, &contest) == CCS_OK && ccs__sve_clear(sve, routes);
}

ccs_status ccs_aarch64_shuffle_sve(const ccs_target *target, const ccs_sve_subtarget *subtarget,
                                   const ccs_aarch64_shuffle_request *request,
                                   ccs_aarch64_shuffle *shuffle)
{
    if (!subtarget || !is_valid_subtarget(subtarget))
        return CCS_ERR_INVALID;
    struct lowering lowering;
    const ccs_status status = ccs__shuffle_begin(&lowering, target, request, shuffle);
    if (status != CCS_OK)
        return status;
    if (request->mask.lane_count * request->mask.lane_size > subtarget->min_size)
        return CCS_ERR_BAD_MASK;
    const struct sve sve = {
        .lowering = &lowering,
        .min_size = subtarget->min_size,
        .max_size = subtarget->max_size,
        .length_known = subtarget->min_size == subtarget->max_size,
        .has_sve2 = subtarget->flags & (CCS_SVE_HAS_SVE2 | CCS_SVE_HAS_SVE2P1),
        .has_sve2p1 = subtarget->flags & CCS_SVE_HAS_SVE2P1,
        .lane_size = request->mask.lane_size,
        /* Most instructions have only three bits for their predicate. */
        .predicate = lowest_register(request->predicate_scratch & 0xff),
        .general = lowest_register(request->general_scratch),
    };
    struct routes routes;
    list_routes(request, &routes);
    if (routes.count == 0) {
        if (routes.zero_count)
            append(&lowering, CCS_SVE_DUP_IMMEDIATE, 8, request->destination, 0, 0);
        ccs__shuffle_finish(shuffle);
        return CCS_OK;
    }
    struct contest contest;
    contest.cost = NO_ENTRY;
    enter_sequences(&sve, request, &routes, &contest);
    if (routes.zero_count && contest.cost > 2)
        ccs__shuffle_enter(&lowering, &contest,
                           shuffle_then_clear(&sve, &routes, contest.cost + 1));
    return ccs__shuffle_award(&lowering, &contest);
}
