/* What the parts of the SVE lowering share. A register may be longer than `min_size`, so no part
 * counts lanes from a register's end unless its length is known. */
#ifndef CCS_AARCH64_SHUFFLE_SVE_CONTEXT_H
#define CCS_AARCH64_SHUFFLE_SVE_CONTEXT_H

#include "targets/aarch64/shuffle/lowering.h"

struct sve {
    const struct lowering *lowering;
    unsigned min_size, max_size;
    bool length_known;
    bool has_sve2, has_sve2p1;
    unsigned lane_size;          /* of the mask */
    unsigned predicate, general; /* one scratch register of each kind, or NO_REGISTER */
};

enum { DUP_REACH = 64 }; /* DUP can name a lane only within this many bytes */

/* Points the general scratch register at new bytes in the pool. */
static inline bool point_at_pool(const struct sve *sve, const uint8_t *bytes, unsigned size)
{
    if (sve->general == NO_REGISTER)
        return false;
    append(sve->lowering, CCS_SVE_ADR, 1, sve->general, 0, 0)->i =
        ccs__shuffle_pool(sve->lowering, bytes, size);
    return true;
}

/* A predicate has a bit for each byte of a vector. */
struct predicate {
    uint8_t bits[CCS_MASK_MAX_SIZE / 8];
};

static inline void activate(struct predicate *predicate, unsigned byte)
{
    predicate->bits[byte / 8] |= (uint8_t)(1u << byte % 8);
}

static inline bool load_predicate(const struct sve *sve, const struct predicate *predicate)
{
    if (sve->predicate == NO_REGISTER || !point_at_pool(sve, predicate->bits, sve->max_size / 8))
        return false;
    append(sve->lowering, CCS_SVE_LDR_PREDICATE, 1, sve->predicate, sve->general, 0);
    return true;
}

/* `lanes` is 0 for all of them. */
static inline bool set_first_lanes(const struct sve *sve, unsigned lane_size, unsigned lanes)
{
    if (sve->predicate == NO_REGISTER)
        return false;
    append(sve->lowering, CCS_SVE_PTRUE, lane_size, sve->predicate, 0, 0)->i = (int16_t)lanes;
    return true;
}

#endif
