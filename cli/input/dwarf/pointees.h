/* What the pointers of the model point to. */
#ifndef CLI_INPUT_DWARF_POINTEES_H
#define CLI_INPUT_DWARF_POINTEES_H

#include "compilers.h"

/* Fills in every pointer and function type that has been converted, and all that those reach. A
 * record that is private to the library stays opaque: one that is defined outside `header_folders`,
 * if there are any, or else in a source file behind a typedef of a header. */
void follow_dwarf_pointers(struct unit_targets *targets, const struct word_list *header_folders);

#endif
