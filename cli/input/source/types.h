/* From libclang's types to the library's. The library lays records out, as the chosen compiler
 * does; where that is Clang, the result must agree with libclang's. */
#ifndef CLI_INPUT_SOURCE_TYPES_H
#define CLI_INPUT_SOURCE_TYPES_H

#include "attributes.h"

struct converted {
    const ccs_type *type; /* NULL if there is an `error` */
    const char *error;    /* names the innermost type at fault */
    size_t weight;        /* how many fields libclang walks to find an offset in it; capped */
};

/* Set the first three members, and zero the rest. */
struct converter {
    const ccs_target *target;
    struct declarations *storage;
    struct attribute_reader attributes;
    struct table done;      /* from a CXType to a struct converted */
    struct table spellings; /* from a CXType to a string */
};

/* Each type is converted once, without recursion. The answer lives in the storage. */
const struct converted *convert_type(struct converter *converter, CXType type);

/* For people: an unnamed record's position is left out. It lives in the storage. */
const char *spell_type(struct converter *converter, CXType type);

/* Whether the spelling mentions a record or enum that has no name, and so is not C. */
bool spells_unnamed(const char *spelling);

/* Canonical and unqualified. */
CXType bare_type(CXType type);

bool is_transparent_type(const ccs_type *type);

void converter_release(struct converter *converter);

/* Shared by types.c and records.c. */

struct converted refuse_type(struct converter *converter, CXType type, const char *cause);

/* The outcome of one of the library's builders, checked against libclang's size and alignment. */
struct converted accept_type(struct converter *converter, CXType type, ccs_status status,
                             const ccs_type *built);

/* The types of its fields have been converted. */
struct converted convert_record(struct converter *converter, CXType type);

/* For GCC: a transparent copy of the union if this typedef of it asks for one, or else `inner`. */
struct converted convert_union_alias(struct converter *converter, CXType alias,
                                     const struct converted *inner);

#endif
