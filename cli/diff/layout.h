/* Whether two sides lay a type's members out alike. */
#ifndef CLI_DIFF_LAYOUT_H
#define CLI_DIFF_LAYOUT_H

#include "explain/placement.h"

/* Remembers the types that have been compared. Zero it first. */
struct layout_memo {
    GHashTable *verdicts; /* from the left type to its latest verdict */
    GPtrArray *blocks;
};

/* The first member, at any depth, that has another offset or size. */
struct member_difference {
    char *path;             /* such as ".header.flags", from malloc; NULL if there is none */
    uint64_t bit_offset[2]; /* in the whole value, on the left and on the right */
    uint64_t bit_size[2];
};

struct member_difference find_member_difference(struct layout_memo *memo,
                                                const struct placed_value *left,
                                                const struct placed_value *right);

void layout_memo_release(struct layout_memo *memo);

#endif
