/* From type entries to the library's types and the model's. */
#ifndef CLI_INPUT_DWARF_CONVERT_H
#define CLI_INPUT_DWARF_CONVERT_H

#include "type.h"

struct dwarf_converter new_dwarf_converter(const struct dwarf_index *index,
                                           const ccs_target *target, struct declarations *storage);
void dwarf_converter_release(struct dwarf_converter *converter);

/* Converts each entry once. The result lives as long as the converter, and its model as long as the
 * storage. An entry with no `addr` is void. */
const struct dwarf_type *convert_die(struct dwarf_converter *converter, Dwarf_Die die);

#endif
