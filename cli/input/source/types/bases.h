/* The direct bases of a C++ class. libclang shows none for an instance of a template, and the
 * offset of none. */
#ifndef CLI_INPUT_SOURCE_TYPES_BASES_H
#define CLI_INPUT_SOURCE_TYPES_BASES_H

#include "converter.h"

struct base {
    CXType type; /* canonical; invalid if it is not known, or not yet */
    bool is_virtual;
};

/* An array of struct base. `class` is canonical and defined. */
GArray *list_bases(struct converter *converter, CXType class);

/* Of a base that is not virtual, in bytes. False if it is not known, or not yet. */
bool find_base_offset(struct converter *converter, CXType class, CXType base, long long *offset);

/* Whether it has one at any depth. True if that is not known. */
bool may_have_virtual_base(struct converter *converter, CXType class);

/* Source that names the class at file scope, for g_free; or NULL if it has no name. */
char *name_class(struct converter *converter, CXType class);

#endif
