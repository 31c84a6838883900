/* The instructions of an SVE step. */
#ifndef CCS_AARCH64_SHUFFLE_SVE_BUILD_H
#define CCS_AARCH64_SHUFFLE_SVE_BUILD_H

#include "targets/aarch64/shuffle/sve/steps.h"

/* Appends a step and returns the register of its result, which is among `free`, or NO_REGISTER.
 * `second` is NO_REGISTER if it does not matter. The `last` step prefers the destination even where
 * that takes a copy. */
unsigned ccs__sve_build(const struct sve *sve, const struct step *step, unsigned first,
                        unsigned second, uint32_t free, bool last);

/* What the step costs with its predicate or indices, if it needs no copy. */
unsigned ccs__sve_least_cost(const struct step *step);

/* Clears the zero lanes of the destination, which holds the other lanes already. */
bool ccs__sve_clear(const struct sve *sve, const struct routes *routes);

#endif
