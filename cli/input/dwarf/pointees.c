#include "pointees.h"

#include "signature.h"
#include "virtuals.h"

#include <string.h>

static bool is_source_file(const char *path)
{
    static const char *const suffixes[] = {".c", ".cc", ".cpp", ".cxx", ".C"};
    for (size_t i = 0; path && i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(path, suffixes[i]))
            return true;
    return false;
}

/* DWARF has the paths of the build, so any tail of one may name the header. */
static bool is_among_headers(const char *path, const struct word_list *folders)
{
    for (const char *tail = path; tail; tail = strchr(tail + 1, '/')) {
        for (size_t i = 0; i < folders->count; i++) {
            g_autofree char *candidate = g_build_filename(folders->items[i], tail, NULL);
            if (g_file_test(candidate, G_FILE_TEST_IS_REGULAR))
                return !is_source_file(path);
        }
    }
    return g_str_has_prefix(path, "/usr/");
}

static bool is_private(Dwarf_Die pointee, const struct word_list *header_folders)
{
    Dwarf_Die record = bare_type_die(pointee);
    const char *path = is_record_die(&record) ? die_file(&record) : NULL;
    if (!path || !*path || header_folders->count)
        return path && *path && !is_among_headers(path, header_folders);
    for (; pointee.addr != record.addr; pointee = die_reference(&pointee, DW_AT_type))
        if (dwarf_tag(&pointee) == DW_TAG_typedef && !is_source_file(die_file(&pointee)))
            return is_source_file(path);
    return false;
}

void follow_dwarf_pointers(struct unit_targets *targets, const struct word_list *header_folders)
{
    struct dwarf_converter *converter = &targets->reported->converter;
    for (guint i = 0; i < converter->unfinished->len; i++) {
        struct unfinished_type next =
            g_array_index(converter->unfinished, struct unfinished_type, i);
        const int tag = dwarf_tag(&next.die);
        if (is_record_die(&next.die)) {
            read_virtual_table(converter, &next.die, next.model);
            continue;
        }
        if (tag == DW_TAG_subroutine_type || tag == DW_TAG_subprogram) {
            struct c_function *function =
                declarations_allocate(converter->storage, 1, sizeof *function);
            *function =
                (struct c_function){.kind = C_TYPEDEF, .name = "", .identifier = "", .file = ""};
            read_dwarf_signature(targets, next.die, 0, function);
            next.model->function = function;
            continue;
        }
        const Dwarf_Die pointee = die_reference(&next.die, DW_AT_type);
        next.model->target =
            convert_die(converter, is_private(pointee, header_folders) ? (Dwarf_Die){0} : pointee)
                ->model;
    }
}
