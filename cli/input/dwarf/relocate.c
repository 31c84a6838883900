#include "relocate.h"

#include "message.h"

#include <limits.h>
#include <string.h>

/* Address 0 marks code that a linker has discarded. */
enum { SECTION_SPACING = 16 };

bool open_symbol_table(const struct elf_file *file, Elf_Scn *section, struct symbol_table *table)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) ||
        (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
        return false;
    const int indices = elf_scnshndx(section);
    *table = (struct symbol_table){
        .file = file,
        .symbols = elf_getdata(section, NULL),
        .section_indices =
            indices > 0 ? elf_getdata(elf_getscn(file->elf, (size_t)indices), NULL) : NULL,
        .names = header.sh_link};
    return table->symbols != NULL;
}

bool read_symbol(const struct symbol_table *table, size_t index, GElf_Sym *symbol)
{
    GElf_Word section = 0;
    if (index > INT_MAX ||
        !gelf_getsymshndx(table->symbols, table->section_indices, (int)index, symbol, &section))
        return false;
    if (symbol->st_shndx < SHN_LORESERVE)
        section = symbol->st_shndx;
    GElf_Shdr header;
    if (table->file->header.e_type == ET_REL && section &&
        gelf_getshdr(elf_getscn(table->file->elf, section), &header))
        symbol->st_value += header.sh_addr;
    return true;
}

/* The bytes that a relocation changes. Each holds `digit_bits` of the value. */
struct field {
    uint8_t *bytes;
    size_t size;
    unsigned digit_bits;
    bool big_endian;
};

static uint8_t *digit_at(const struct field *field, size_t index)
{
    return &field->bytes[field->big_endian ? field->size - 1 - index : index];
}

static uint64_t load(const struct field *field)
{
    uint64_t value = 0;
    for (size_t i = field->size; i--;)
        value =
            value << field->digit_bits | (*digit_at(field, i) & ((1U << field->digit_bits) - 1));
    return value;
}

static void store(const struct field *field, uint64_t value)
{
    const unsigned mask = (1U << field->digit_bits) - 1;
    for (size_t i = 0; i < field->size; i++, value >>= field->digit_bits)
        *digit_at(field, i) = (uint8_t)((*digit_at(field, i) & ~mask) | (value & mask));
}

static bool find_field(const Elf_Data *data, uint64_t offset, unsigned bits, struct field *field)
{
    if (offset >= data->d_size)
        return false;
    const size_t room = data->d_size - offset;
    field->bytes = (uint8_t *)data->d_buf + offset;
    field->size = (bits + 7) / 8;
    field->digit_bits = MIN(bits, 8);
    if (bits == RELOCATE_ULEB128) {
        field->digit_bits = 7;
        field->big_endian = false;
        for (field->size = 1; field->size <= room && field->bytes[field->size - 1] & 0x80;)
            field->size++;
    }
    return field->size <= room;
}

struct relocator {
    const struct elf_family *family;
    struct symbol_table symbols;
    const Elf_Data *data; /* of the section that is relocated */
    uint64_t address;     /* likewise */
};

static bool apply(const struct relocator *relocator, const GElf_Rela *entry, bool has_addend)
{
    const unsigned char *identity = relocator->symbols.file->header.e_ident;
    struct field field = {.big_endian = identity[EI_DATA] == ELFDATA2MSB};
    uint64_t type = GELF_R_TYPE(entry->r_info), index = GELF_R_SYM(entry->r_info);
    if (relocator->family->has_three_types && identity[EI_CLASS] == ELFCLASS64) {
        index = field.big_endian ? index : type;
        type = field.big_endian ? type & 0xff : entry->r_info >> 56;
    }
    const struct elf_relocation *kind = relocator->family->relocations;
    while (kind->type && kind->type != type)
        kind++;
    if (!kind->type)
        return true; /* such as the offset of a thread's variable, which says nothing of calls */
    GElf_Sym symbol;
    if (!read_symbol(&relocator->symbols, index, &symbol) ||
        !find_field(relocator->data, entry->r_offset, kind->bits, &field))
        return false;
    const uint64_t held = load(&field);
    const uint64_t value = symbol.st_value + (has_addend ? (uint64_t)entry->r_addend : held);
    const uint64_t results[] = {
        [RELOCATE_ABSOLUTE] = value,
        [RELOCATE_PC_RELATIVE] = value - relocator->address - entry->r_offset,
        [RELOCATE_ADD] = held + value,
        [RELOCATE_SUBTRACT] = held - value,
    };
    store(&field, results[kind->action]);
    return true;
}

static bool apply_section(const struct elf_file *file, const struct elf_family *family,
                          Elf_Scn *section, const GElf_Shdr *header)
{
    Elf_Scn *subject = elf_getscn(file->elf, header->sh_info);
    const char *name = section_name(file, subject);
    if (!strstr(name, "debug_") && strcmp(name, ".eh_frame") != 0)
        return true;
    struct relocator relocator = {.family = family, .data = elf_getdata(subject, NULL)};
    GElf_Shdr subject_header;
    Elf_Data *entries = elf_getdata(section, NULL);
    if (!entries || !relocator.data || !relocator.data->d_buf ||
        !gelf_getshdr(subject, &subject_header) ||
        !open_symbol_table(file, elf_getscn(file->elf, header->sh_link), &relocator.symbols))
        return false;
    relocator.address = subject_header.sh_addr;
    GElf_Rela with_addend;
    GElf_Rel plain;
    bool sound = true;
    for (int i = 0; sound && gelf_getrela(entries, i, &with_addend); i++)
        sound = apply(&relocator, &with_addend, true);
    for (int i = 0; sound && gelf_getrel(entries, i, &plain); i++)
        sound = apply(&relocator, &(GElf_Rela){plain.r_offset, plain.r_info, 0}, false);
    return sound;
}

bool relocate_object(const struct elf_file *file, const struct elf_family *family)
{
    GElf_Shdr header;
    uint64_t address = SECTION_SPACING;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (gelf_getshdr(section, &header) && header.sh_flags & SHF_EXECINSTR) {
            header.sh_addr = address;
            address += (header.sh_size / SECTION_SPACING + 1) * SECTION_SPACING;
            gelf_update_shdr(section, &header);
        }
    }
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (gelf_getshdr(section, &header) &&
            (header.sh_type == SHT_REL || header.sh_type == SHT_RELA) &&
            !apply_section(file, family, section, &header)) {
            complain("%s: the relocations in %s are damaged", file->path,
                     section_name(file, section));
            return false;
        }
    }
    return true;
}
