#include <ccstate/aarch64_mask.h>

#include "base/compiler.h"

static bool has_valid_shape(const ccs_mask *mask)
{
    return is_power_of_two(mask->lane_size) && mask->lane_size <= 8 &&
           is_power_of_two(mask->lane_count) &&
           (uint64_t)mask->lane_count * mask->lane_size <= CCS_MASK_MAX_SIZE;
}

/* Adding 2 brings CCS_LANE_UNDEFINED and CCS_LANE_ZERO, and no other negative index, into range. */
static unsigned is_out_of_range(int element, unsigned count)
{
    return (unsigned)element + 2 > 2 * count + 1;
}

/* `count` if there is none. Whole blocks come first, as compilers test one in a few instructions.
 */
static unsigned first_bad_lane(const int *lanes, unsigned count)
{
    enum { BLOCK = 8 };
    size_t lane = 0;
    for (; lane + BLOCK <= count; lane += BLOCK) {
        unsigned bad = 0;
        for (size_t i = 0; i < BLOCK; i++)
            bad |= is_out_of_range(lanes[lane + i], count);
        if (bad)
            break;
    }
    while (lane < count && !is_out_of_range(lanes[lane], count))
        lane++;
    return (unsigned)lane;
}

ccs_status ccs_mask_check(const ccs_mask *mask, unsigned *bad_lane)
{
    if (!mask || !mask->lanes || USES_RESERVED(mask))
        return CCS_ERR_INVALID;
    const bool shaped = has_valid_shape(mask);
    const unsigned lane = shaped ? first_bad_lane(mask->lanes, mask->lane_count) : mask->lane_count;
    if (shaped && lane == mask->lane_count)
        return CCS_OK;
    if (bad_lane)
        *bad_lane = lane;
    return CCS_ERR_BAD_MASK;
}

enum pattern_kind { ZIP, UZP, TRN, EXT, REV, DUP, CONCAT };

struct pattern {
    enum pattern_kind kind;
    bool single;      /* one input is both operands */
    unsigned group;   /* REV and DUP: lanes in a block */
    unsigned variant; /* which result, or the lane or group to start from */
};

/* The element of the two operands that the instruction puts in `lane`. */
static unsigned element_of(const struct pattern *pattern, unsigned count, unsigned lane)
{
    switch (pattern->kind) {
    case ZIP:
        return pattern->variant * count / 2 + lane / 2 + lane % 2 * count;
    case UZP:
        return 2 * lane + pattern->variant;
    case TRN:
        return lane - lane % 2 + pattern->variant + lane % 2 * count;
    case EXT:
        return pattern->variant + lane;
    case REV:
        return lane ^ (pattern->group - 1);
    case DUP:
        return pattern->variant * pattern->group + lane % pattern->group;
    case CONCAT:
        break;
    }
    return lane < count / 2 ? lane : lane + count / 2;
}

static unsigned variant_count(const struct pattern *pattern, unsigned count)
{
    switch (pattern->kind) {
    case EXT:
        return count;
    case DUP:
        return count / pattern->group;
    case REV:
    case CONCAT:
        return count > 1;
    default:
        return count > 1 ? 2 : 0;
    }
}

static bool performs(const struct pattern *pattern, const ccs_mask *mask, unsigned first)
{
    const unsigned count = mask->lane_count;
    for (unsigned lane = 0; lane < count; lane++) {
        unsigned element = element_of(pattern, count, lane);
        if (pattern->single)
            element %= count;
        element ^= first * count;
        if (mask->lanes[lane] != CCS_LANE_UNDEFINED && mask->lanes[lane] != (int)element)
            return false;
    }
    return true;
}

static void describe(const struct pattern *pattern, unsigned first, ccs_aarch64_mask_match *match)
{
    *match = (ccs_aarch64_mask_match){.first = first};
    if (pattern->kind != REV && pattern->kind != DUP)
        match->second = pattern->single ? first : !first;
    if (pattern->kind == EXT || pattern->kind == DUP)
        match->from_lane = pattern->variant;
    else
        match->which_result = pattern->variant;
}

static bool find(struct pattern pattern, const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    if (ccs_mask_check(mask, NULL) != CCS_OK)
        return false;
    const unsigned variants = variant_count(&pattern, mask->lane_count);
    for (unsigned first = 0; first < 2; first++) {
        for (pattern.variant = 0; pattern.variant < variants; pattern.variant++) {
            if (!performs(&pattern, mask, first))
                continue;
            if (match)
                describe(&pattern, first, match);
            return true;
        }
    }
    return false;
}

bool ccs_aarch64_mask_is_zip(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = ZIP}, mask, match);
}

bool ccs_aarch64_mask_is_uzp(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = UZP}, mask, match);
}

bool ccs_aarch64_mask_is_trn(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = TRN}, mask, match);
}

bool ccs_aarch64_mask_is_ext(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = EXT}, mask, match);
}

bool ccs_aarch64_mask_is_zip_single(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = ZIP, .single = true}, mask, match);
}

bool ccs_aarch64_mask_is_uzp_single(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = UZP, .single = true}, mask, match);
}

bool ccs_aarch64_mask_is_trn_single(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = TRN, .single = true}, mask, match);
}

bool ccs_aarch64_mask_is_ext_single(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = EXT, .single = true}, mask, match);
}

bool ccs_aarch64_mask_is_concat(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    return find((struct pattern){.kind = CONCAT}, mask, match);
}

/* The lanes in a block of `size` bytes, or 0 if the vector has no such block. */
static unsigned lanes_in(const ccs_mask *mask, unsigned size)
{
    if (!mask || !has_valid_shape(mask) || !is_power_of_two(size))
        return 0;
    const unsigned group = size / mask->lane_size;
    return group <= mask->lane_count ? group : 0;
}

bool ccs_aarch64_mask_is_rev(const ccs_mask *mask, unsigned block_size,
                             ccs_aarch64_mask_match *match)
{
    const unsigned group = lanes_in(mask, block_size);
    return group > 1 && find((struct pattern){.kind = REV, .group = group}, mask, match);
}

bool ccs_aarch64_mask_is_dup(const ccs_mask *mask, unsigned group_size,
                             ccs_aarch64_mask_match *match)
{
    const unsigned group = lanes_in(mask, group_size);
    return group > 0 && find((struct pattern){.kind = DUP, .group = group}, mask, match);
}

bool ccs_aarch64_mask_is_ins(const ccs_mask *mask, ccs_aarch64_mask_match *match)
{
    if (ccs_mask_check(mask, NULL) != CCS_OK)
        return false;
    const unsigned count = mask->lane_count;
    for (unsigned first = 0; first < 2; first++) {
        unsigned replaced = 0, to_lane = 0;
        for (unsigned lane = 0; lane < count; lane++) {
            const int element = mask->lanes[lane];
            if (element != CCS_LANE_UNDEFINED && element != (int)(first * count + lane)) {
                replaced++;
                to_lane = lane;
            }
        }
        if (replaced != 1 || mask->lanes[to_lane] == CCS_LANE_ZERO)
            continue;
        const unsigned element = (unsigned)mask->lanes[to_lane];
        if (match)
            *match = (ccs_aarch64_mask_match){.first = first,
                                              .second = element / count,
                                              .from_lane = element % count,
                                              .to_lane = to_lane};
        return true;
    }
    return false;
}
