#include "multiarch.h"

#include "input/text.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

/* The index of the folder that is named for an architecture, or 0. */
static size_t find_triple(char *const *names)
{
    for (size_t i = 1; names[i] && names[i + 1]; i++)
        if (list_matches("*-linux-gnu* *-linux-musl* *-w64-mingw32 *-none-eabi", names[i]) &&
            list_matches("usr include lib gcc gcc-cross", names[i - 1]))
            return i;
    return 0;
}

static uint64_t size_of_long(const ccs_target *target)
{
    return ccs_type_describe(ccs_type_scalar(target, CCS_LONG))->size;
}

/* The headers of a cross C library serve every ABI of their family. Others are made for one. */
static bool suits(const struct invocation *invocation, const char *triple, bool is_cross_libc)
{
    ccs_target *target = NULL;
    if (ccs_target_new(triple, NULL, &target) != CCS_OK)
        return false;
    const ccs_target_info *theirs = ccs_target_describe(target), *ours = invocation->info;
    const bool same_data = theirs->big_endian == ours->big_endian &&
                           theirs->register_size == ours->register_size &&
                           size_of_long(target) == size_of_long(invocation->target);
    const bool result = strcmp(theirs->family, ours->family) == 0 &&
                        (same_data || (is_cross_libc && theirs->platform == ours->platform));
    ccs_target_free(target);
    return result;
}

static bool is_in_system_folder(const struct invocation *invocation, const char *path)
{
    for (size_t i = 0; i < invocation->system_folders.count; i++) {
        const char *folder = invocation->system_folders.items[i];
        if (g_str_has_prefix(path, folder) && path[strlen(folder)] == '/' &&
            strcmp(folder, "/usr/include") != 0)
            return true;
    }
    return false;
}

/* The architecture's name, for g_free, if it is not the target's. */
static char *find_foreign_triple(const struct invocation *invocation, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (!real || is_in_system_folder(invocation, path))
        return NULL;
    g_auto(GStrv) names = g_strsplit(real, "/", -1);
    const size_t at = find_triple(names);
    return at && !suits(invocation, names[at], strcmp(names[at - 1], "usr") == 0)
               ? g_strdup(names[at])
               : NULL;
}

bool check_architecture(const struct unit *unit)
{
    for (unsigned i = 0; i < unit->included->len; i++) {
        g_autofree char *path = take_string(clang_getFileName(unit->included->pdata[i]));
        g_autofree char *triple = find_foreign_triple(&unit->invocation, path);
        if (triple) {
            complain("%s: this header is for %s, and may give types the wrong sizes on %s; use the "
                     "target's own copy, as its pkg-config or --sysroot names it",
                     path, triple, unit->invocation.options->triple);
            return false;
        }
    }
    return true;
}
