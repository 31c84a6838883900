/* The functions that an ELF file defines. */
#ifndef CLI_INPUT_DWARF_SYMBOLS_H
#define CLI_INPUT_DWARF_SYMBOLS_H

#include "elf_file.h"
#include "targets/elf_family.h"

struct symbol {
    const char *name;
    const char *version; /* or NULL */
    uint64_t address;
    bool is_global;
    bool is_superseded;      /* NAME@VERSION, which only programs linked earlier call */
    bool is_resolver;        /* an IFUNC: the address is that of code that picks the function */
    bool has_own_convention; /* st_other says so */
};

/* An array of struct symbol, each once, in order of address. `debug` may be `file`. Strings live as
 * long as the files. */
GArray *list_function_symbols(const struct elf_file *file, const struct elf_file *debug,
                              const struct elf_family *family);

#endif
