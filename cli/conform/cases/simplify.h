/* The prototypes that are one step simpler than a given one. */
#ifndef CLI_CONFORM_CASES_SIMPLIFY_H
#define CLI_CONFORM_CASES_SIMPLIFY_H

#include "ctype.h"

struct candidates {
    const struct prototype **items; /* the caller frees the array */
    size_t count;
    size_t capacity;
};

/* The boldest steps come first. `suspect` is the value at fault, or SIZE_MAX. */
struct candidates simplify(struct arena *arena, const struct prototype *prototype, size_t suspect);

/* Every step makes this smaller. */
uint64_t prototype_weight(const struct prototype *prototype);

#endif
