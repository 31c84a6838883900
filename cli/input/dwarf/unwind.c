#include "unwind.h"

#include <dwarf.h>
#include <glib.h>
#include <stdlib.h>

enum { PROLOGUE_ROWS = 32 };

static void complete_table(const struct elf_file *file, const char *name, bool is_eh_frame)
{
    Elf_Data *data = (Elf_Data *)section_data(file, name);
    Dwarf_CFI_Entry entry;
    for (Dwarf_Off offset = 0; data && dwarf_next_cfi(file->header.e_ident, data, is_eh_frame,
                                                      offset, &offset, &entry) == 0;) {
        if (!dwarf_cfi_cie_p(&entry))
            continue;
        /* The padding that follows the register becomes the offset. */
        uint8_t *code = (uint8_t *)entry.cie.initial_instructions;
        if (entry.cie.initial_instructions_end - code >= 3 && code[0] == DW_CFA_def_cfa_register &&
            code[2] == DW_CFA_nop)
            code[0] = DW_CFA_def_cfa;
    }
}

void complete_unwind_tables(const struct elf_file *file)
{
    complete_table(file, ".eh_frame", true);
    complete_table(file, ".debug_frame", false);
}

uint64_t find_frame_depth(Dwarf_CFI *table, Dwarf_Addr address, Dwarf_Addr end, uint64_t base,
                          uint64_t stack_pointer)
{
    uint64_t depth = 0;
    for (int row = 0; row < PROLOGUE_ROWS && address < end; row++) {
        Dwarf_Frame *frame = NULL;
        Dwarf_Op *rule = NULL;
        size_t count = 0;
        if (dwarf_cfi_addrframe(table, address, &frame) != 0)
            break;
        dwarf_frame_info(frame, NULL, &address, NULL);
        const bool is_plain =
            dwarf_frame_cfa(frame, &rule, &count) == 0 && count == 1 && rule->atom == DW_OP_bregx;
        const bool is_base = is_plain && rule->number == base;
        const bool is_lost = !is_plain || (!is_base && rule->number != stack_pointer);
        depth = is_base ? MAX(depth, rule->number2) : depth;
        free(frame);
        if (is_lost)
            return 0;
    }
    return depth;
}
