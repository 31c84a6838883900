#include "selection.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* A name such as `operator[]` also stands for itself. */
bool matches_pattern(const char *pattern, const char *name)
{
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0;
}

static bool has_folder(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || length == 1);
}

/* By the path as it is written, or with symbolic links resolved. */
static bool is_under(const char *file, const char *folder)
{
    g_autofree char *written_file = g_canonicalize_filename(file, NULL);
    g_autofree char *written_folder = g_canonicalize_filename(folder, NULL);
    if (has_folder(written_file, written_folder))
        return true;
    g_autofree char *real_file = realpath(file, NULL);
    g_autofree char *real_folder = realpath(folder, NULL);
    return real_file && real_folder && has_folder(real_file, real_folder);
}

bool is_selected(const struct selection *selection, const struct c_function *function,
                 bool in_input)
{
    const bool kind_wanted = function->kind == C_FUNCTION || selection->callbacks;
    bool wanted = !selection->patterns.count && kind_wanted &&
                  (in_input || selection->all || selection->folders.count);
    for (size_t i = 0; i < selection->patterns.count && !wanted; i++)
        wanted = matches_pattern(selection->patterns.items[i], function->name);
    if (!wanted || !selection->folders.count)
        return wanted;
    for (size_t i = 0; i < selection->folders.count; i++)
        if (is_under(function->file, selection->folders.items[i]))
            return true;
    return false;
}
