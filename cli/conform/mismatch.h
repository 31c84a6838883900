/* Where the compiler under test is plainly not set up for the target. */
#ifndef CLI_CONFORM_MISMATCH_H
#define CLI_CONFORM_MISMATCH_H

#include "options/target.h"

/* Warns of each fact in which the predefined macros of `cc` contradict the target, and names the
 * option that would settle it. Says nothing of a compiler that does not tell. */
void warn_of_mismatches(const char *cc, const struct target_options *options,
                        const ccs_target *target);

#endif
