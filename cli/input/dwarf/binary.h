/* An ELF file with its debug information, read as far as no target is needed. */
#ifndef CLI_INPUT_DWARF_BINARY_H
#define CLI_INPUT_DWARF_BINARY_H

#include "index.h"
#include "symbols.h"

struct binary {
    struct elf_file *file;
    struct elf_file *debug; /* may be `file` */
    const struct elf_family *family;
    const char *triple;
    GPtrArray *flags; /* that the header and the build attributes give */
    Dwarf *dwarf;
    Dwarf_CFI *unwind_table; /* .eh_frame, or NULL */
    struct dwarf_index index;
    GArray *symbols;
};

/* NULL, having said why, if it is damaged, has no debug information or is for another processor. */
struct binary *open_binary(const char *path);

void close_binary(struct binary *binary);

#endif
