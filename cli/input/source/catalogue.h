/* Everything in a tree that can be called: functions, and the typedefs and members that are
 * functions or point to them. */
#ifndef CLI_INPUT_SOURCE_CATALOGUE_H
#define CLI_INPUT_SOURCE_CATALOGUE_H

#include "types/converter.h"

/* One of them, however often it is declared. */
struct entry {
    enum c_function_kind kind;
    const char *name;
    const char *identifier;
    GArray *declarations;      /* of CXCursor, in order */
    CXCursor typed;            /* the first with a prototype */
    CXCursor named;            /* the first that names most parameters */
    CXSourceLocation location; /* in a file that the user named, if it is declared in one */
    bool in_input;

    /* Of a member: its outermost record, and what follows the name of that. */
    CXCursor record;
    const char *path;
};

struct catalogue {
    struct converter *converter;
    GPtrArray *entries;         /* in order of declaration */
    GHashTable *by_declaration; /* from a canonical declaration to its entry */
    GHashTable *record_aliases; /* from a record to a GPtrArray of the names of its typedefs */
    GArray *calls;              /* the function that stands for each --call */
};

void catalogue_init(struct catalogue *catalogue, struct converter *converter);
void catalogue_release(struct catalogue *catalogue);

/* A member also goes by each typedef of its record. Returns its name number `index`, from 0, or
 * NULL past the last. */
const char *entry_name(const struct catalogue *catalogue, const struct entry *entry, size_t index);

#endif
