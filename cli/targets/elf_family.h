/* What a family tells the reader of ELF files. */
#ifndef CLI_TARGETS_ELF_FAMILY_H
#define CLI_TARGETS_ELF_FAMILY_H

#include <elf.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { ELF_ATTRIBUTE_LIMIT = 64 };

/* What an ELF file says of its ABI. */
struct elf_facts {
    bool is_64_bit;
    bool big_endian;
    uint32_t flags;     /* e_flags */
    const char *system; /* "linux-gnu", "linux-android", "freebsd", "netbsd" or "openbsd" */
    uint64_t attributes[ELF_ATTRIBUTE_LIMIT]; /* numeric build attributes, by tag; 0 if absent */
    const uint8_t *abi_section;               /* or NULL */
    size_t abi_section_size;
};

enum relocation_action {
    RELOCATE_ABSOLUTE,
    RELOCATE_PC_RELATIVE,
    RELOCATE_ADD,     /* to what the field holds */
    RELOCATE_SUBTRACT /* from what the field holds */
};

enum { RELOCATE_ULEB128 = 0 };

struct elf_relocation {
    uint32_t type; /* 0 ends the list */
    enum relocation_action action;
    unsigned bits; /* of the field, or RELOCATE_ULEB128 */
};

struct elf_family {
    uint16_t machine; /* e_machine */

    /* Returns the triple, for g_free, and adds the static compiler flags that refine it. */
    char *(*describe)(const struct elf_facts *facts, GPtrArray *flags);

    const struct elf_relocation *relocations; /* those of debug information and .eh_frame */
    const char *attribute_section;            /* each of these two may be NULL */
    const char *abi_section;
    bool has_mode_bit;          /* bit 0 of a function's address selects the instruction set */
    bool has_three_types;       /* a 64-bit r_info is a symbol and four bytes, in memory order */
    uint8_t variant_convention; /* the bit of st_other that marks another convention */

    /* Flags that move vectors and leave no mark in the file. Ends with NULL; may be NULL. */
    const char *const *unrecorded_flags;
};

#endif
