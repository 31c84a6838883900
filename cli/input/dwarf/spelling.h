/* A type as source would write it. */
#ifndef CLI_INPUT_DWARF_SPELLING_H
#define CLI_INPUT_DWARF_SPELLING_H

#include "index.h"

/* For g_free. A very long one is cut short with "...". */
char *spell_die(const struct dwarf_index *index, Dwarf_Die type);

/* How many elements a DW_TAG_subrange_type has: UINT64_MAX if it has no bound. False if that is
 * known only at run time. */
bool count_elements(Dwarf_Die *subrange, uint64_t *count);

#endif
