/* SVE table lookups. */
#ifndef CCS_AARCH64_SHUFFLE_SVE_LOOKUP_H
#define CCS_AARCH64_SHUFFLE_SVE_LOOKUP_H

#include "targets/aarch64/shuffle/sve/context.h"

/* Enters sequences with indices from the pool, which serve any mask without zero lanes, and any
 * other if some index is past the end of every register. */
void ccs__sve_enter_lookups(const struct sve *sve, const ccs_mask *mask, struct contest *contest);

#endif
