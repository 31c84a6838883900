/* Call frame information, which says where a function's frame lies. */
#ifndef CLI_INPUT_DWARF_UNWIND_H
#define CLI_INPUT_DWARF_UNWIND_H

#include "elf_file.h"

#include <elfutils/libdw.h>

/* MIPS compilers name the register of the CFA without ever giving its offset of 0, and libdw
 * refuses that. This writes it out, in memory, before libdw reads the file. */
void complete_unwind_tables(const struct elf_file *file);

/* How far below the call's stack pointer the prologue at `address` leaves the register `base`; 0 if
 * that is not known. Registers go by their DWARF numbers. */
uint64_t find_frame_depth(Dwarf_CFI *table, Dwarf_Addr address, Dwarf_Addr end, uint64_t base,
                          uint64_t stack_pointer);

#endif
