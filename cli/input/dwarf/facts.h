/* What the header, the notes and the build attributes of an ELF file say of its ABI. */
#ifndef CLI_INPUT_DWARF_FACTS_H
#define CLI_INPUT_DWARF_FACTS_H

#include "elf_file.h"
#include "targets/elf_family.h"

/* The result points into the file. */
struct elf_facts read_elf_facts(const struct elf_file *file, const struct elf_family *family);

#endif
