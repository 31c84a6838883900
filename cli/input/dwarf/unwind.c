#include "unwind.h"

#include <dwarf.h>
#include <glib.h>
#include <stdlib.h>

enum { PROLOGUE_ROWS = 32 };

void prepare_unwinding(const struct elf_file *file)
{
    GElf_Ehdr header = file->header;
    if (header.e_machine == EM_MIPS) {
        header.e_machine = EM_RISCV;
        gelf_update_ehdr(file->elf, &header);
    }
}

int64_t find_frame_depth(Dwarf_CFI *table, Dwarf_Addr address, Dwarf_Addr end, uint64_t base,
                         uint64_t stack_pointer)
{
    int64_t depth = -1;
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
        depth = is_base ? MAX(depth, (int64_t)rule->number2) : depth;
        free(frame);
        if (is_lost)
            return -1;
    }
    return depth;
}
