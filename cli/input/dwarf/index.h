/* One pass over the debug information, to find entries by name and by address. */
#ifndef CLI_INPUT_DWARF_INDEX_H
#define CLI_INPUT_DWARF_INDEX_H

#include "die.h"

#include <glib.h>

/* A compilation unit in C or C++. */
struct unit {
    const char *producer; /* "" if it has none */
    bool is_cxx;
    bool has_types; /* false after -g1 and -gline-tables-only */
};

struct subprogram {
    Dwarf_Die die;
    uint64_t entry;          /* the address of its code; 0 if it has none */
    struct subprogram *next; /* at the same address */
};

struct dwarf_index {
    GHashTable *units;        /* from a Dwarf_CU to its struct unit */
    GHashTable *by_address;   /* from an address to the subprograms there */
    GHashTable *definitions;  /* from a link name to an external subprogram that has no code */
    GHashTable *declarations; /* from a link name to a prototype */
    GHashTable *scopes;       /* from the `addr` of a C++ entry to the name of what holds it */
    GHashTable *classes;      /* from a qualified name to the Dwarf_Die that defines it */
    GArray *named_types;      /* the Dwarf_Die of each typedef and named record */
    GPtrArray *blocks;
    GStringChunk *strings;
    const char *main_producer; /* that of the most functions; "" if there is none */
    bool has_cxx;
};

/* Returns NULL, or why the information cannot be read. Release the index either way. */
const char *build_index(Dwarf *dwarf, uint64_t address_mask, struct dwarf_index *index);

void index_release(struct dwarf_index *index);

/* NULL for another language, and for a partial unit, which several units share. */
const struct unit *unit_of(const struct dwarf_index *index, const Dwarf_Die *die);

/* With the namespaces and classes that hold it, for g_free; NULL if it has no name. */
char *qualified_name(const struct dwarf_index *index, Dwarf_Die *die);

#endif
