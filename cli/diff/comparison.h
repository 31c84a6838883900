/* All that differs in one function between two sides. */
#ifndef CLI_DIFF_COMPARISON_H
#define CLI_DIFF_COMPARISON_H

#include "pointers.h"

struct value_difference {
    struct placed_value values[2];
    struct difference own;
    struct distant_difference distant;
};

struct comparison {
    const struct placement *sides[2]; /* NULL where the function is not declared */

    /* False if a side lacks the function, cannot analyse it or gives it more arguments. */
    bool comparable;
    struct difference whole;
    GArray *values; /* of struct value_difference */
};

struct comparison compare_placements(struct comparer *comparer, struct type_graph *graph,
                                     const struct placement *left, const struct placement *right);

bool has_differences(const struct comparison *comparison);

void comparison_release(struct comparison *comparison);

#endif
