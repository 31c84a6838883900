/* The NEON sequence of last resort. */
#ifndef CCS_AARCH64_SHUFFLE_NEON_LANES_H
#define CCS_AARCH64_SHUFFLE_NEON_LANES_H

#include "targets/aarch64/shuffle/lowering.h"

/* One INS for each lane that moves. It needs no scratch, unless every lane of the destination is
 * needed in it afterwards. */
bool ccs__neon_move_lanes(const struct lowering *lowering, const ccs_mask *mask);

#endif
