#include "binary.h"

#include "facts.h"
#include "message.h"
#include "options/words.h"
#include "relocate.h"
#include "targets/family.h"
#include "unwind.h"

#include <elfutils/libdwelf.h>

static bool find_family(struct binary *binary)
{
    const GElf_Half machine = binary->file->header.e_machine;
    for (size_t i = 0; family_at(i); i++)
        if (family_at(i)->elf && family_at(i)->elf->machine == machine)
            binary->family = family_at(i)->elf;
    if (!binary->family) {
        const char *name = dwelf_elf_e_machine_string(machine);
        complain("%s: its processor, %s, is not modelled", binary->file->path,
                 name ? name : "which is unknown");
        return false;
    }
    const struct elf_facts facts = read_elf_facts(binary->file, binary->family);
    g_autofree char *triple = binary->family->describe(&facts, binary->flags);
    binary->triple = intern_word(triple);
    return true;
}

static bool read_debug_info(struct binary *binary)
{
    const struct elf_file *debug = binary->debug =
        has_debug_info(binary->file) ? binary->file : open_debug_file(binary->file);
    if (!debug || !decompress_debug_sections(debug) ||
        (debug->header.e_type == ET_REL && !relocate_object(debug, binary->family)))
        return false;
    prepare_unwinding(binary->file);
    prepare_unwinding(debug);
    binary->dwarf = dwarf_begin_elf(debug->elf, DWARF_C_READ, NULL);
    const char *error =
        binary->dwarf
            ? build_index(binary->dwarf, ~(uint64_t)binary->family->has_mode_bit, &binary->index)
            : dwarf_errmsg(-1);
    if (error) {
        complain("%s: %s", debug->path, error);
        return false;
    }
    binary->unwind_table = dwarf_getcfi_elf(binary->file->elf);
    binary->symbols = list_function_symbols(binary->file, debug, binary->family);
    return true;
}

struct binary *open_binary(const char *path)
{
    struct binary *binary = g_new0(struct binary, 1);
    binary->flags = g_ptr_array_new();
    binary->file = open_elf_file(path);
    if (binary->file && find_family(binary) && read_debug_info(binary))
        return binary;
    close_binary(binary);
    return NULL;
}

void close_binary(struct binary *binary)
{
    if (!binary)
        return;
    g_clear_pointer(&binary->symbols, g_array_unref);
    index_release(&binary->index);
    dwarf_cfi_end(binary->unwind_table);
    dwarf_end(binary->dwarf);
    if (binary->debug != binary->file)
        close_elf_file(binary->debug);
    close_elf_file(binary->file);
    g_ptr_array_unref(binary->flags);
    g_free(binary);
}
