/* The prototypes that are one step simpler than a given one. */
#ifndef CLI_CONFORM_SHRINK_SIMPLIFY_H
#define CLI_CONFORM_SHRINK_SIMPLIFY_H

#include "conform/cases/ctype.h"

#include <glib.h>

/* Prototypes in the arena, the largest steps first. `suspect` is the value at fault, or SIZE_MAX.
 */
GPtrArray *simplify(struct arena *arena, const struct prototype *prototype, size_t suspect);

/* Every step makes this smaller. */
uint64_t prototype_weight(const struct prototype *prototype);

#endif
