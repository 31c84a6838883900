/* DWARF gives a record's offsets and size, but neither packing nor unnamed bit-fields, on which
 * calling conventions depend. This finds the declarations that would have that layout. */
#ifndef CLI_INPUT_DWARF_LAYOUTS_H
#define CLI_INPUT_DWARF_LAYOUTS_H

#include <ccstate/type.h>

enum { READING_LIMIT = 24 };

/* The types that some DWARF may stand for. There is one unless it shows a sign of hiding a fact. */
struct readings {
    const ccs_type *types[READING_LIMIT];
    size_t count;
    const char *sign; /* such as "is packed"; NULL if there is none */
};

struct observed_record {
    const ccs_target *target;
    ccs_types *types;
    ccs_record record; /* named fields with offsets, `size`, and any DW_AT_alignment */
    bool may_hide_alignment;
};

/* Each adds the declarations that have the observed layout. The first tries only the fields as they
 * stand; the second adds packing, or failing that, unnamed bit-fields. */
void add_plain_reading(const struct observed_record *observed, struct readings *readings);
void add_hidden_readings(const struct observed_record *observed, struct readings *readings);

#endif
