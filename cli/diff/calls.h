/* What differs between two sides' placements of one function, pointers not followed. */
#ifndef CLI_DIFF_CALLS_H
#define CLI_DIFF_CALLS_H

#include "layout.h"

enum difference_kind {
    DIFFERS_IN_PLACE = 1 << 0,
    DIFFERS_IN_EXTENSION = 1 << 1, /* only of a value that is in the same place */
    DIFFERS_IN_LAYOUT = 1 << 2,    /* its size, or a member's size or offset */
    DIFFERS_IN_ALIGNMENT = 1 << 3,
    DIFFERS_IN_TYPE = 1 << 4, /* the same bytes mean something else */
    DIFFERS_IN_POINTEE = 1 << 5,
    DIFFERS_IN_CALLBACK = 1 << 6,
    DIFFERS_IN_LINK_NAME = 1 << 7, /* these two are of the function, not of a value */
    DIFFERS_IN_CONVENTION = 1 << 8
};

enum { DIFFERENCE_KIND_COUNT = 9 };

/* In the order of their bits, then NULL. */
extern const char *const difference_kind_names[DIFFERENCE_KIND_COUNT + 1];

/* A difference, with its description in lines that stand side by side. */
struct difference {
    unsigned kinds;
    struct member_difference member;
    GPtrArray *lines[2];
};

struct difference new_difference(void);
void difference_release(struct difference *difference);

/* Takes over the texts. */
void add_lines(struct difference *difference, char *left, char *right);

struct comparer {
    const ccs_target *targets[2];
    unsigned ignored; /* a set of kinds */
    struct layout_memo layouts;
};

/* Each adds to `difference` what it finds and is not to ignore. */

/* Size, alignment, members and the kind of type. Both types have a layout. */
void compare_objects(struct comparer *comparer, const struct c_type *left,
                     const struct c_type *right, struct difference *difference);

/* That, and the places. */
void compare_values(struct comparer *comparer, const struct placed_value *left,
                    const struct placed_value *right, struct difference *difference);

/* Link name and convention. A side that is NULL is not declared. Returns whether the values can be
 * compared one by one; if not, lines say why. */
bool compare_functions(const struct comparer *comparer, const struct placement *left,
                       const struct placement *right, struct difference *difference);

#endif
