#include "symbols.h"

#include "options/words.h"
#include "relocate.h"

#include <inttypes.h>
#include <string.h>

enum { VERSION_HIDDEN = 0x8000 };

struct lister {
    const struct elf_family *family;
    GArray *symbols;
    GHashTable *seen; /* "NAME ADDRESS" */
};

static Elf_Scn *find_section(const struct elf_file *file, GElf_Word type)
{
    GElf_Shdr header;
    Elf_Scn *section = NULL;
    while ((section = elf_nextscn(file->elf, section)))
        if (gelf_getshdr(section, &header) && header.sh_type == type)
            break;
    return section;
}

/* From the index of each version that the file defines to its name. */
static GHashTable *read_versions(const struct elf_file *file, size_t names)
{
    GHashTable *versions = g_hash_table_new(NULL, NULL);
    Elf_Data *data = elf_getdata(find_section(file, SHT_GNU_verdef), NULL);
    GElf_Verdef definition = {.vd_next = 1};
    GElf_Verdaux name;
    for (uint64_t offset = 0; definition.vd_next && offset <= INT32_MAX &&
                              gelf_getverdef(data, (int)offset, &definition);
         offset += definition.vd_next)
        if (!(definition.vd_flags & VER_FLG_BASE) && offset + definition.vd_aux <= INT32_MAX &&
            gelf_getverdaux(data, (int)(offset + definition.vd_aux), &name))
            g_hash_table_insert(versions, GUINT_TO_POINTER(definition.vd_ndx),
                                elf_strptr(file->elf, names, name.vda_name));
    return versions;
}

/* Outside the dynamic table, a version is written into the name. */
static void split_version(struct symbol *symbol)
{
    const char *at = strchr(symbol->name, '@');
    if (!at)
        return;
    symbol->is_superseded = at[1] != '@';
    symbol->version = at + (symbol->is_superseded ? 1 : 2);
    g_autofree char *name = g_strndup(symbol->name, (size_t)(at - symbol->name));
    symbol->name = intern_word(name);
}

static void list_table(struct lister *lister, const struct elf_file *file, GElf_Word type)
{
    struct symbol_table table;
    if (!open_symbol_table(file, find_section(file, type), &table))
        return;
    g_autoptr(GHashTable) versions = read_versions(file, table.names);
    Elf_Data *indices =
        type == SHT_DYNSYM ? elf_getdata(find_section(file, SHT_GNU_versym), NULL) : NULL;
    GElf_Sym entry;
    for (size_t i = 0; read_symbol(&table, i, &entry); i++) {
        struct symbol symbol = {.name = elf_strptr(file->elf, table.names, entry.st_name),
                                .address = entry.st_value & ~(uint64_t)lister->family->has_mode_bit,
                                .is_global = GELF_ST_BIND(entry.st_info) != STB_LOCAL,
                                .is_resolver = GELF_ST_TYPE(entry.st_info) == STT_GNU_IFUNC,
                                .has_own_convention =
                                    entry.st_other & lister->family->variant_convention};
        if (!symbol.name || entry.st_shndx == SHN_UNDEF ||
            (GELF_ST_TYPE(entry.st_info) != STT_FUNC && !symbol.is_resolver))
            continue;
        GElf_Versym index = 0;
        if (gelf_getversym(indices, (int)i, &index)) {
            symbol.version =
                g_hash_table_lookup(versions, GUINT_TO_POINTER(index % VERSION_HIDDEN));
            symbol.is_superseded = symbol.version && index & VERSION_HIDDEN;
        }
        split_version(&symbol);
        /* A library may export two versions of one function. */
        if (g_hash_table_add(lister->seen,
                             g_strdup_printf("%s %" PRIx64, symbol.name, symbol.address)) ||
            type == SHT_DYNSYM)
            g_array_append_val(lister->symbols, symbol);
    }
}

static int compare_symbols(const void *left, const void *right)
{
    const struct symbol *first = left, *second = right;
    if (first->address != second->address)
        return first->address < second->address ? -1 : 1;
    return strcmp(first->name, second->name);
}

GArray *list_function_symbols(const struct elf_file *file, const struct elf_file *debug,
                              const struct elf_family *family)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct lister lister = {family, g_array_new(false, false, sizeof(struct symbol)), seen};
    list_table(&lister, file, SHT_DYNSYM);
    list_table(&lister, debug, SHT_SYMTAB);
    g_array_sort(lister.symbols, compare_symbols);
    return lister.symbols;
}
