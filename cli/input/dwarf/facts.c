#include "facts.h"

#include <string.h>

/* "Addenda to, and Errata in, the ABI for the Arm Architecture", Build Attributes. */
enum { TAG_FILE = 1, TAG_CPU_RAW_NAME = 4, TAG_CPU_NAME = 5, TAG_COMPATIBILITY = 32 };

struct cursor {
    const uint8_t *next, *end;
};

static uint64_t take_number(struct cursor *cursor)
{
    uint64_t number = 0;
    for (unsigned shift = 0; cursor->next < cursor->end && shift < 64; shift += 7) {
        number |= (uint64_t)(*cursor->next & 0x7f) << shift;
        if (!(*cursor->next++ & 0x80))
            break;
    }
    return number;
}

static const char *take_string(struct cursor *cursor)
{
    const char *text = (const char *)cursor->next;
    const uint8_t *end = memchr(text, '\0', (size_t)(cursor->end - cursor->next));
    cursor->next = end ? end + 1 : cursor->end;
    return end ? text : "";
}

/* A block has `lead` bytes, then a length that counts all of it. False if it is cut short. */
static bool take_block(struct cursor *cursor, size_t lead, bool big_endian, struct cursor *block)
{
    uint32_t length = 0;
    const size_t room = (size_t)(cursor->end - cursor->next), head = lead + sizeof length;
    if (room < head)
        return false;
    memcpy(&length, cursor->next + lead, sizeof length);
    length = big_endian ? GUINT32_FROM_BE(length) : GUINT32_FROM_LE(length);
    if (length < head || length > room)
        return false;
    *block = (struct cursor){cursor->next + head, cursor->next + length};
    cursor->next += length;
    return true;
}

static void read_tags(struct cursor *tags, bool is_aeabi, struct elf_facts *facts)
{
    while (tags->next < tags->end) {
        const uint64_t tag = take_number(tags);
        const bool is_string = is_aeabi && tag < TAG_COMPATIBILITY
                                   ? tag == TAG_CPU_RAW_NAME || tag == TAG_CPU_NAME
                                   : tag % 2;
        const uint64_t number = is_string ? 0 : take_number(tags);
        if (is_string || tag == TAG_COMPATIBILITY)
            take_string(tags);
        if (tag < ELF_ATTRIBUTE_LIMIT)
            facts->attributes[tag] = number;
    }
}

static void read_attributes(const Elf_Data *data, struct elf_facts *facts)
{
    const uint8_t *bytes = data->d_buf;
    if (!data->d_size || bytes[0] != 'A')
        return;
    struct cursor section = {bytes + 1, bytes + data->d_size}, vendor, tags;
    if (!take_block(&section, 0, facts->big_endian, &vendor))
        return;
    const bool is_aeabi = strcmp(take_string(&vendor), "aeabi") == 0;
    if (vendor.next < vendor.end && *vendor.next == TAG_FILE &&
        take_block(&vendor, 1, facts->big_endian, &tags))
        read_tags(&tags, is_aeabi, facts);
}

static const char *find_system(const struct elf_file *file)
{
    if (file->header.e_ident[EI_OSABI] == ELFOSABI_FREEBSD)
        return "freebsd";
    if (section_data(file, ".note.netbsd.ident"))
        return "netbsd";
    if (section_data(file, ".note.openbsd.ident"))
        return "openbsd";
    return section_data(file, ".note.android.ident") ? "linux-android" : "linux-gnu";
}

struct elf_facts read_elf_facts(const struct elf_file *file, const struct elf_family *family)
{
    struct elf_facts facts = {.is_64_bit = file->header.e_ident[EI_CLASS] == ELFCLASS64,
                              .big_endian = file->header.e_ident[EI_DATA] == ELFDATA2MSB,
                              .flags = file->header.e_flags,
                              .system = find_system(file)};
    const Elf_Data *data =
        family->attribute_section ? section_data(file, family->attribute_section) : NULL;
    if (data)
        read_attributes(data, &facts);
    data = family->abi_section ? section_data(file, family->abi_section) : NULL;
    if (data) {
        facts.abi_section = data->d_buf;
        facts.abi_section_size = data->d_size;
    }
    return facts;
}
