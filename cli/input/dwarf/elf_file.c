#include "elf_file.h"

#include "message.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEBUG_ROOT "/usr/lib/debug"

static bool is_whole(const struct elf_file *file)
{
    size_t size = 0, count = 0;
    if (!elf_rawfile(file->elf, &size) || elf_getshdrnum(file->elf, &count) != 0 ||
        (file->header.e_shoff && !count))
        return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header))
            return false;
        if (header.sh_type != SHT_NOBITS &&
            (header.sh_offset > size || header.sh_size > size - header.sh_offset))
            return false;
    }
    return true;
}

struct elf_file *open_elf_file(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        complain("%s: %s", path, g_strerror(errno));
        return NULL;
    }
    elf_version(EV_CURRENT);
    struct elf_file *file = g_new0(struct elf_file, 1);
    file->path = g_strdup(path);
    file->descriptor = descriptor;
    file->elf = elf_begin(descriptor, ELF_C_READ_MMAP_PRIVATE, NULL);
    if (elf_kind(file->elf) == ELF_K_AR)
        complain("%s: an archive is not read; extract its objects with 'ar x'", path);
    else if (!gelf_getehdr(file->elf, &file->header) || !is_whole(file))
        complain("%s: the ELF file is truncated or damaged", path);
    else
        return file;
    close_elf_file(file);
    return NULL;
}

void close_elf_file(struct elf_file *file)
{
    if (!file)
        return;
    elf_end(file->elf);
    close(file->descriptor);
    g_free(file->path);
    g_free(file);
}

const char *section_name(const struct elf_file *file, Elf_Scn *section)
{
    size_t names = 0;
    GElf_Shdr header;
    const char *name = elf_getshdrstrndx(file->elf, &names) == 0 && gelf_getshdr(section, &header)
                           ? elf_strptr(file->elf, names, header.sh_name)
                           : NULL;
    return name ? name : "";
}

const Elf_Data *section_data(const struct elf_file *file, const char *name)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (strcmp(section_name(file, section), name) == 0) {
            const Elf_Data *data = elf_getdata(section, NULL);
            return data && data->d_buf ? data : NULL;
        }
    }
    return NULL;
}

bool has_debug_info(const struct elf_file *file)
{
    return section_data(file, ".debug_info") || section_data(file, ".zdebug_info");
}

/* In hexadecimal; "" if the file has none. */
static char *build_id(const struct elf_file *file)
{
    const void *bytes = NULL;
    const ssize_t size = dwelf_elf_gnu_build_id(file->elf, &bytes);
    GString *text = g_string_new(NULL);
    for (ssize_t i = 0; i < size; i++)
        g_string_append_printf(text, "%02x", ((const uint8_t *)bytes)[i]);
    return g_string_free(text, false);
}

/* The CRC-32 that .gnu_debuglink holds. */
static uint32_t checksum(const struct elf_file *file)
{
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)elf_rawfile(file->elf, &size);
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

/* The places that GDB searches. */
static GPtrArray *list_debug_paths(const char *path, const char *id, const char *link)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    if (strlen(id) > 2)
        g_ptr_array_add(paths, g_strdup_printf(DEBUG_ROOT "/.build-id/%.2s/%s.debug", id, id + 2));
    char *real = link ? realpath(path, NULL) : NULL;
    if (real) {
        g_autofree char *folder = g_path_get_dirname(real);
        g_ptr_array_add(paths, g_build_filename(folder, link, NULL));
        g_ptr_array_add(paths, g_build_filename(folder, ".debug", link, NULL));
        g_ptr_array_add(paths, g_build_filename(DEBUG_ROOT, folder, link, NULL));
    }
    free(real);
    return paths;
}

struct elf_file *open_debug_file(const struct elf_file *stripped)
{
    GElf_Word crc = 0;
    const char *link = dwelf_elf_gnu_debuglink(stripped->elf, &crc);
    g_autofree char *id = build_id(stripped);
    g_autoptr(GPtrArray) paths = list_debug_paths(stripped->path, id, link);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        struct elf_file *file =
            g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open_elf_file(path) : NULL;
        if (file && has_debug_info(file)) {
            g_autofree char *own_id = build_id(file);
            if (*id ? strcmp(id, own_id) == 0 : checksum(file) == crc)
                return file;
            complain("%s: it belongs to another build of %s", path, stripped->path);
        }
        close_elf_file(file);
    }
    complain("%s: no DWARF debug information is in it or in a separate debug file; compile it "
             "with -g and do not strip it, or install its debug package",
             stripped->path);
    return NULL;
}

bool decompress_debug_sections(const struct elf_file *file)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        GElf_Shdr header;
        const char *name = section_name(file, section);
        const bool compressed = gelf_getshdr(section, &header) && header.sh_flags & SHF_COMPRESSED;
        if (compressed ? elf_compress(section, 0, 0) < 0
                       : g_str_has_prefix(name, ".zdebug") && elf_compress_gnu(section, 0, 0) < 0) {
            complain("%s: %s cannot be decompressed: %s", file->path, name, elf_errmsg(-1));
            return false;
        }
    }
    return true;
}
