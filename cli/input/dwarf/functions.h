/* The functions of an ELF file, as declarations. */
#ifndef CLI_INPUT_DWARF_FUNCTIONS_H
#define CLI_INPUT_DWARF_FUNCTIONS_H

#include "compilers.h"
#include "input/selection.h"

/* Appends those that are selected, with any typedefs and members. Returns how many were left out
 * because DWARF does not describe them, which `keeps_undescribed` or a pattern prevents. */
size_t list_dwarf_functions(struct unit_targets *targets, const struct selection *selection,
                            bool keeps_undescribed);

#endif
