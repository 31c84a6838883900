/* The ways of lowering a NEON shuffle. Each appends to the lowering's shuffle, which is empty. */
#ifndef CCS_AARCH64_SHUFFLE_NEON_H
#define CCS_AARCH64_SHUFFLE_NEON_H

#include "targets/aarch64/shuffle/lowering.h"
#include "targets/aarch64/shuffle/neon_goal.h"

/* Looks for `length` instructions, 1 to 3, that move whole lanes of `lane_size` bytes or more and
 * need no constant. It may return fewer, and leaves the shuffle empty if it finds none. */
bool ccs__neon_search(const struct lowering *lowering, const union goal *goal, unsigned lane_size,
                      unsigned length);

/* Enters the sequences that are steered by a constant: TBL, TBX and the bitwise selects. */
void ccs__neon_enter_lookups(const struct lowering *lowering, const union goal *goal,
                             struct contest *contest);

/* One INS for each lane that moves. It needs no scratch, unless every lane of the destination is
 * needed in it afterwards. */
bool ccs__neon_move_lanes(const struct lowering *lowering, const ccs_mask *mask);

#endif
