/* Base types and enumerations. */
#ifndef CLI_INPUT_DWARF_SCALARS_H
#define CLI_INPUT_DWARF_SCALARS_H

#include "die.h"

#include <ccstate/type.h>

/* NULL if the target has no integer of that size. */
const ccs_type *integer_of_size(const ccs_target *target, uint64_t size, bool is_signed);

/* NULL if it is not modelled. */
const ccs_type *read_scalar(const ccs_target *target, ccs_types *types, Dwarf_Die *die);

#endif
