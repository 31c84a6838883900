/* An ELF file, and the separate file that holds its debug information. */
#ifndef CLI_INPUT_DWARF_ELF_FILE_H
#define CLI_INPUT_DWARF_ELF_FILE_H

#include <gelf.h>
#include <stdbool.h>

struct elf_file {
    char *path;
    int descriptor;
    Elf *elf; /* a private mapping, which may be written to */
    GElf_Ehdr header;
};

/* NULL, having said why, if the file is unreadable or truncated. */
struct elf_file *open_elf_file(const char *path);

void close_elf_file(struct elf_file *file);

/* "" if it has none. */
const char *section_name(const struct elf_file *file, Elf_Scn *section);

/* The contents of the first section of that name; NULL if there are none. */
const Elf_Data *section_data(const struct elf_file *file, const char *name);

bool has_debug_info(const struct elf_file *file);

/* Searches this machine by build ID and by .gnu_debuglink. NULL, having said so, if in vain. */
struct elf_file *open_debug_file(const struct elf_file *stripped);

/* False, having said why, if a debug section cannot be decompressed. */
bool decompress_debug_sections(const struct elf_file *file);

#endif
