#include "text.h"

#include "call_text.h"

#include <fnmatch.h>
#include <string.h>

size_t count_word(const char *text, const char *word)
{
    size_t count = 0;
    for (const char *at = text; (at = find_word(text, at, word)); at++)
        count++;
    return count;
}

GStrv split_list(const char *list)
{
    return g_strsplit(list ? list : "", " ", -1);
}

bool list_matches(const char *patterns, const char *word)
{
    g_auto(GStrv) list = split_list(patterns);
    for (char **pattern = list; *pattern; pattern++)
        if (fnmatch(*pattern, word, 0) == 0)
            return true;
    return false;
}

bool any_matches(const char *patterns, const struct word_list *words)
{
    for (size_t i = 0; i < words->count; i++)
        if (list_matches(patterns, words->items[i]))
            return true;
    return false;
}

void add_list(struct word_list *words, const char *list)
{
    g_auto(GStrv) items = split_list(list);
    for (char **item = items; *item; item++)
        word_list_add(words, *item);
}

void add_formatted(struct word_list *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *word = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    word_list_add(words, word);
}

const GRegex *compiled(const char *pattern)
{
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(known, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_hash_table_insert(known, g_strdup(pattern), regex);
    }
    return regex;
}

void append_line_directive(GString *text, size_t line, const char *name)
{
    g_autofree char *escaped = g_strescape(name, NULL);
    g_autoptr(GString) quoted = g_string_new(escaped);
    g_string_replace(quoted, "?", "\\?", 0); /* no trigraphs */
    g_string_append_printf(text, "#line %zu \"%s\"\n", line, quoted->str);
}
