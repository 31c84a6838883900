/* SVE sequences of up to three permutes. */
#ifndef CCS_AARCH64_SHUFFLE_SVE_SEARCH_H
#define CCS_AARCH64_SHUFFLE_SVE_SEARCH_H

#include "targets/aarch64/shuffle/sve/steps.h"

/* Enters the sequences of one step on the inputs, or of none. */
void ccs__sve_enter_steps(const struct sve *sve, const struct routes *routes,
                          struct contest *contest);

/* Enters sequences of one step, each of whose operands is an input, zeros or a step on inputs. What
 * is in the contest already spares it some work. */
void ccs__sve_enter_trees(const struct sve *sve, const struct routes *routes,
                          struct contest *contest);

#endif
