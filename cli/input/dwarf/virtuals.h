/* The order of a class's virtual functions. */
#ifndef CLI_INPUT_DWARF_VIRTUALS_H
#define CLI_INPUT_DWARF_VIRTUALS_H

#include "type.h"

/* Fills in the `virtuals` of a class whose bases have theirs. The functions are left unfinished. */
void read_virtual_table(struct dwarf_converter *converter, Dwarf_Die *record, struct c_type *model);

#endif
