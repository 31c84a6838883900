/* Shorthands for reading debugging information entries. */
#ifndef CLI_INPUT_DWARF_DIE_H
#define CLI_INPUT_DWARF_DIE_H

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdbool.h>

/* Bounds every walk along references, which a damaged file may close into a circle. */
enum { DIE_DEPTH_LIMIT = 1000 };

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (Dwarf_Die child, *more = dwarf_child((parent), &(child)) == 0 ? &(child) : NULL; more;    \
         more = dwarf_siblingof(&(child), &(child)) == 0 ? more : NULL)

/* These look through DW_AT_abstract_origin and DW_AT_specification. */
const char *die_string(Dwarf_Die *die, unsigned attribute); /* NULL if it is absent */
uint64_t die_number(Dwarf_Die *die, unsigned attribute, uint64_t otherwise);
bool die_flag(Dwarf_Die *die, unsigned attribute);

/* The entry that the attribute refers to. Its `addr` is NULL if the attribute is absent, which for
 * a type means void. If the reference is broken, its tag is DW_TAG_invalid. */
Dwarf_Die die_reference(Dwarf_Die *die, unsigned attribute);

/* The type under any typedefs and qualifiers. */
Dwarf_Die bare_type_die(Dwarf_Die type);

bool is_record_die(Dwarf_Die *die);

/* The linkage name, or else the name; NULL if it has neither. */
const char *die_link_name(Dwarf_Die *die);

/* Where it is declared; NULL if that is not known. */
const char *die_file(Dwarf_Die *die);

#endif
