/* Seeded prototypes that lean on the edges of a calling convention. */
#ifndef CLI_CONFORM_CASES_GENERATE_H
#define CLI_CONFORM_CASES_GENERATE_H

#include "feature.h"

enum { MAX_GENERATED_ARGS = 32 };

/* Case `number` of `seed`, which depends on nothing but these and the arena's target. It is never
 * NULL, but ccs_analyze may refuse it. */
const struct prototype *generate_prototype(struct arena *arena, feature_set features, uint64_t seed,
                                           uint64_t number);

#endif
