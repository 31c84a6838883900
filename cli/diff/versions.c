#include "versions.h"

#include <glib/gstdio.h>
#include <string.h>

/* What a header looks like, without preprocessing it. */
struct outline {
    const char *name;
    GStatBuf status;
    char *base_name;
    char *guard;           /* or NULL */
    GHashTable *functions; /* the names that stand between a type and a parenthesis */
};

static void clear_outline(void *data)
{
    struct outline *outline = data;
    g_free(outline->base_name);
    g_free(outline->guard);
    g_hash_table_unref(outline->functions);
}

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
}

static void read_outline(const char *text, struct outline *outline)
{
    g_autoptr(GRegex) comments = compile("/\\*.*?(?:\\*/|\\z)|//[^\\n]*");
    g_autoptr(GRegex) guard = compile("\\A[^#]*+#\\s*(?:ifndef\\s+|if\\s*!\\s*defined[\\s(]*)"
                                      "(\\w+)[\\s)]*#\\s*define\\s+\\1(?:[ \\t]+1)?[ \\t\\r]*\\n");
    g_autoptr(GRegex) function = compile("(?<=[\\w*&)])[\\s*&]++"
                                         "((?:[A-Z][A-Z\\d_]*+)?[a-z]\\w*+)\\s*+\\((?!\\s*\\*)");
    g_autofree char *code = g_regex_replace_literal(comments, text, -1, 0, " ", 0, NULL);
    g_autoptr(GMatchInfo) guarded = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (!code)
        return;
    if (g_regex_match(guard, code, 0, &guarded))
        outline->guard = g_match_info_fetch(guarded, 1);
    for (g_regex_match(function, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(outline->functions, g_match_info_fetch(match, 1));
    static const char *const keywords[] = {"if",     "elif",   "defined", "while",   "for",
                                           "switch", "return", "sizeof",  "alignas", "noexcept"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        g_hash_table_remove(outline->functions, keywords[i]);
}

static guint count_shared(GHashTable *first, GHashTable *second)
{
    guint count = 0;
    GHashTableIter next;
    g_hash_table_iter_init(&next, first);
    for (void *name; g_hash_table_iter_next(&next, &name, NULL);)
        count += g_hash_table_contains(second, name) ? 1 : 0;
    return count;
}

static bool are_versions(const struct outline *first, const struct outline *second, bool alone)
{
    if (first->status.st_dev == second->status.st_dev &&
        first->status.st_ino == second->status.st_ino)
        return false;
    if (first->guard && g_strcmp0(first->guard, second->guard) == 0)
        return true;
    if (g_str_equal(first->base_name, second->base_name))
        return count_shared(first->functions, second->functions) > 0;
    /* A header and its source file share their functions too. */
    return alone &&
           g_strcmp0(strrchr(first->base_name, '.'), strrchr(second->base_name, '.')) == 0 &&
           4 * count_shared(first->functions, second->functions) >=
               MAX(g_hash_table_size(first->functions) + g_hash_table_size(second->functions), 1);
}

bool find_versions(const struct input_options *input, const char *names[2])
{
    g_autoptr(GArray) outlines = g_array_new(false, false, sizeof(struct outline));
    g_array_set_clear_func(outlines, clear_outline);
    for (size_t i = 0; i < input->file_count && input->file_count > 1; i++) {
        struct outline outline = {.name = input->files[i].argument};
        g_autofree char *text = NULL;
        if (input->files[i].kind != INPUT_FILE || g_stat(outline.name, &outline.status) != 0 ||
            !S_ISREG(outline.status.st_mode) ||
            !g_file_get_contents(outline.name, &text, NULL, NULL))
            continue;
        outline.base_name = g_path_get_basename(outline.name);
        outline.functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        read_outline(text, &outline);
        g_array_append_val(outlines, outline);
        for (guint j = 0; j + 1 < outlines->len; j++) {
            const struct outline *earlier = &g_array_index(outlines, struct outline, j);
            if (are_versions(earlier, &outline, input->file_count == 2)) {
                names[0] = earlier->name;
                names[1] = outline.name;
                return true;
            }
        }
    }
    return false;
}
