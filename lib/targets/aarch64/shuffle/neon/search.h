/* Short NEON sequences without a constant. */
#ifndef CCS_AARCH64_SHUFFLE_NEON_SEARCH_H
#define CCS_AARCH64_SHUFFLE_NEON_SEARCH_H

#include "targets/aarch64/shuffle/neon/goal.h"

/* Looks for `length` instructions, 1 to 3, that move whole lanes of `lane_size` bytes or more and
 * need no constant. It may return fewer, and leaves the shuffle empty if it finds none.
 * It takes its work from `*budget`, and gives up when that is spent. */
bool ccs__neon_search(const struct lowering *lowering, const union goal *goal, unsigned lane_size,
                      unsigned length, int *budget);

#endif
