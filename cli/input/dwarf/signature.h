/* From a function's entry to its signature, or to the reason why DWARF leaves that open. */
#ifndef CLI_INPUT_DWARF_SIGNATURE_H
#define CLI_INPUT_DWARF_SIGNATURE_H

#include "compilers.h"

/* Fills in the signature and the values of `function`, or its error. `die` is a subprogram or a
 * function type. `entry` is the address of its code, or 0. */
void read_dwarf_signature(struct unit_targets *targets, Dwarf_Die die, uint64_t entry,
                          struct c_function *function);

#endif
