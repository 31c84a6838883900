/* A type from DWARF, and what converting one needs. */
#ifndef CLI_INPUT_DWARF_TYPE_H
#define CLI_INPUT_DWARF_TYPE_H

#include "index.h"
#include "input/declarations.h"
#include "layouts.h"

struct dwarf_type {
    struct c_type *model;
    struct readings readings; /* none for void, a function, or with an `error` */
    const char *doubt;        /* why there are several, as "'struct s' is packed"; or NULL */
    const char *error;        /* why no value can have this type */
    bool is_nontrivial;       /* for the purposes of calls */
    bool is_empty_class;
    bool has_vector;
};

/* A pointer, a function or a class whose `target`, `function` or `virtuals` is yet to be filled in.
 */
struct unfinished_type {
    struct c_type *model;
    Dwarf_Die die;
};

struct dwarf_converter {
    const struct dwarf_index *index;
    const ccs_target *target;
    struct declarations *storage; /* of that target */
    GHashTable *done;             /* from the `addr` of an entry to its struct dwarf_type */
    GArray *unfinished;
    int depth;
};

/* The nth reading, or if there are fewer, one of them. */
static inline const ccs_type *reading_of(const struct dwarf_type *type, size_t number)
{
    return type->readings.types[number % type->readings.count];
}

#endif
