/* Makes the debug information of a relocatable object readable. The libdwfl of elfutils 0.188
 * knows the relocations of neither MIPS nor current RISC-V compilers. */
#ifndef CLI_INPUT_DWARF_RELOCATE_H
#define CLI_INPUT_DWARF_RELOCATE_H

#include "elf_file.h"
#include "targets/elf_family.h"

/* Gives each section an address of its own, and applies the relocations of the debug sections and
 * of .eh_frame, all in memory. False, having said so, if one is damaged. */
bool relocate_object(const struct elf_file *file, const struct elf_family *family);

struct symbol_table {
    const struct elf_file *file;
    Elf_Data *symbols;
    Elf_Data *section_indices; /* of an object with very many sections; or NULL */
    size_t names;              /* the section that holds them */
};

/* False if `section` is no table of symbols. */
bool open_symbol_table(const struct elf_file *file, Elf_Scn *section, struct symbol_table *table);

/* Sets `st_value` to the symbol's address. False past the last. */
bool read_symbol(const struct symbol_table *table, size_t index, GElf_Sym *symbol);

#endif
