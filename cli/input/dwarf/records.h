/* Structs, unions and classes. */
#ifndef CLI_INPUT_DWARF_RECORDS_H
#define CLI_INPUT_DWARF_RECORDS_H

#include "type.h"

/* A data member or a base class. */
struct dwarf_member {
    Dwarf_Die die;
    const struct dwarf_type *type;
};

bool is_data_member(Dwarf_Die *child);

/* Fills in `type` from the record's members, of which it may remove some. Returns NULL, or why the
 * record has no layout. */
const char *build_dwarf_record(struct dwarf_converter *converter, Dwarf_Die *record,
                               GArray *members, struct dwarf_type *type);

#endif
