/* What differs in one function between two sides, and how that is printed. */
#ifndef CLI_DIFF_COMPARISON_H
#define CLI_DIFF_COMPARISON_H

#include "layout.h"

#include <jansson.h>

enum difference_kind {
    DIFFERS_IN_PLACE = 1 << 0,
    DIFFERS_IN_EXTENSION = 1 << 1, /* only of a value that is in the same place */
    DIFFERS_IN_LAYOUT = 1 << 2,    /* its size, or a member's size or offset */
    DIFFERS_IN_ALIGNMENT = 1 << 3
};

enum { DIFFERENCE_KIND_COUNT = 4 };

/* In the order of their bits. */
extern const char *const difference_kind_names[DIFFERENCE_KIND_COUNT];

struct difference {
    struct placed_value values[2];
    unsigned kinds;
    struct member_difference member;
};

/* Set `sides`, and zero the rest. */
struct comparison {
    const struct placement *sides[2]; /* NULL where the function is not declared */

    /* False if a side lacks the function, cannot analyse it or gives it more arguments. */
    bool comparable;
    struct difference *differences;
    size_t count;
    size_t capacity;
};

/* Returns whether there is anything to report. `ignored` is a set of kinds. */
bool compare_function(struct comparison *comparison, struct layout_memo *memo, unsigned ignored);

void comparison_release(struct comparison *comparison);

void print_comparison(const struct comparison *comparison, char *const titles[2]);
json_t *comparison_json(const struct comparison *comparison);

#endif
