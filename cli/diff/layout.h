/* Whether two sides lay a type's members out alike. */
#ifndef CLI_DIFF_LAYOUT_H
#define CLI_DIFF_LAYOUT_H

#include "explain/placement.h"

/* For hash tables whose keys start with two pointers to a c_type. */
guint hash_type_pair(const void *pair);
gboolean equal_type_pairs(const void *first, const void *second);

/* A field of a record, or the first element of an array. */
struct member {
    const char *name;          /* NULL for an element */
    const struct c_type *type; /* NULL on a side that lacks the member */
    uint64_t bit_offset, bit_size;
    bool is_alternative; /* of a union */
};

struct member_pair {
    struct member sides[2];
};

/* An array of struct member_pair. Members go together by name; one that was renamed, by position.
 * Unnamed bit-fields are padding, and are left out. */
GArray *pair_members(const struct c_type *left, const struct c_type *right);

/* ".name", "[0]" or ".(anonymous)". */
char *member_step(const struct member_pair *pair);

/* Whether the same bits would be read differently, as those of an int and a float are. */
bool meanings_differ(const ccs_type *left, const ccs_type *right);

/* Where one of the types is a record and the other is not, puts in its place the member that fills
 * it, if there is one. Returns whether it did. Both have a layout. */
bool unwrap_types(const struct c_type *types[2]);

/* Remembers the types that have been compared. */
struct layout_memo {
    GHashTable *verdicts;
    bool ignores_extents, ignores_meanings;
};

struct layout_memo new_layout_memo(bool ignores_extents, bool ignores_meanings);
void layout_memo_release(struct layout_memo *memo);

/* The first member, at any depth, that has another offset, size or meaning. */
struct member_difference {
    char *path;             /* such as ".header.flags", for g_free; NULL if there is none */
    uint64_t bit_offset[2]; /* in the whole value, on the left and on the right */
    uint64_t bit_size[2];
    const char *spellings[2]; /* of its types, if only its meaning differs; otherwise NULL */
};

struct member_difference find_member_difference(struct layout_memo *memo, const struct c_type *left,
                                                const struct c_type *right);

#endif
