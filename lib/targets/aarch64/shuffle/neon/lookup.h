/* NEON sequences with a constant. */
#ifndef CCS_AARCH64_SHUFFLE_NEON_LOOKUP_H
#define CCS_AARCH64_SHUFFLE_NEON_LOOKUP_H

#include "targets/aarch64/shuffle/neon/goal.h"

/* Enters the sequences that are steered by a constant: TBL, TBX and the bitwise selects. */
void ccs__neon_enter_lookups(const struct lowering *lowering, const union goal *goal,
                             struct contest *contest);

#endif
