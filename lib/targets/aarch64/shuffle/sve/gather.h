/* SVE sequences of DUP and ZIP1. */
#ifndef CCS_AARCH64_SHUFFLE_SVE_GATHER_H
#define CCS_AARCH64_SHUFFLE_SVE_GATHER_H

#include "targets/aarch64/shuffle/sve/context.h"

/* Builds the result from its lanes, if they all lie in its low 16 bytes and few are distinct. The
 * mask has no zero lane. */
bool ccs__sve_gather(const struct sve *sve, const ccs_mask *mask);

#endif
