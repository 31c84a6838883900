/* Call frame information, which says where a function's frame lies. */
#ifndef CLI_INPUT_DWARF_UNWIND_H
#define CLI_INPUT_DWARF_UNWIND_H

#include "elf_file.h"

#include <elfutils/libdw.h>

/* Call it before libdw reads the file. That of elfutils 0.188 runs no call frame information for
 * MIPS, so it is shown another machine whose frames start with the CFA at an offset of 0. */
void prepare_unwinding(const struct elf_file *file);

/* How far below the call's stack pointer the prologue at `address` leaves the register `base`; -1
 * if that is not known. Registers go by their DWARF numbers. */
int64_t find_frame_depth(Dwarf_CFI *table, Dwarf_Addr address, Dwarf_Addr end, uint64_t base,
                         uint64_t stack_pointer);

#endif
