/* Structs and unions. The library lays them out, as the chosen compiler does. */
#ifndef CLI_INPUT_SOURCE_TYPES_RECORDS_H
#define CLI_INPUT_SOURCE_TYPES_RECORDS_H

#include "converter.h"

/* Of a record or an enum. */
bool is_defined(CXType type);

/* An array of CXType. They must be converted before the functions below are called. */
GArray *list_field_types(CXType record);

struct converted convert_record(struct converter *converter, CXType type);

/* For GCC: a transparent copy of the union if this typedef of it asks for one, or else `inner`. */
struct converted convert_union_alias(struct converter *converter, CXType alias,
                                     const struct converted *inner);

/* A record that is being put together. */
struct draft {
    struct converter *converter;
    CXType type;
    CXCursor declaration;
    GArray *fields;  /* of ccs_field */
    GArray *members; /* of struct member */
    ccs_record record;
    struct converted facts; /* what its members make of it, and the first error */
};

void draft_init(struct draft *draft, struct converter *converter, CXType type);

/* The first cause stands. NULL is none. */
void refuse_draft(struct draft *draft, const char *cause);

void add_field(struct draft *draft, CXCursor cursor);

/* Builds the record and releases the draft. One that is laid out gets libclang's offsets and size.
 */
struct converted finish_draft(struct draft *draft);

#endif
