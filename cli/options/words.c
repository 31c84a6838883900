#include "options/words.h"

#include <glib.h>
#include <string.h>

/* Counted over one @FILE and all that it names, which ends a file that names itself. */
enum { RESPONSE_FILE_LIMIT = 200 };

/* Not g_intern_string, which abandons its table each time that it grows. */
const char *intern_word(const char *word)
{
    static GStringChunk *words;
    if (!words)
        words = g_string_chunk_new(1 << 12);
    return g_string_chunk_insert_const(words, word);
}

void word_list_add(struct word_list *list, const char *word)
{
    if (list->count + 2 > list->capacity) {
        list->capacity = 2 * (list->count + 2);
        list->items = g_renew(const char *, list->items, list->capacity);
    }
    list->items[list->count++] = intern_word(word);
    list->items[list->count] = NULL;
}

void word_list_extend(struct word_list *list, const struct word_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        word_list_add(list, more->items[i]);
}

void word_list_release(struct word_list *list)
{
    g_free(list->items);
    *list = (struct word_list){0};
}

char *split_command(const char *text, struct word_list *list)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *unix_text = g_strdelimit(g_strdup(text), "\r", ' ');
    if (!g_shell_parse_argv(unix_text, NULL, &words, &error))
        return error->code == G_SHELL_ERROR_EMPTY_STRING
                   ? NULL
                   : g_strdup("a quotation is not closed, or a backslash ends the text");
    for (char **word = words; *word; word++)
        word_list_add(list, *word);
    return NULL;
}

static char *read_response_file(const char *path, struct word_list *words)
{
    static const char bom[] = "\xef\xbb\xbf";
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, &error))
        return g_strdup(error->message);
    if (strlen(text) != length)
        return g_strdup("a NUL byte; if this is UTF-16, save it as UTF-8");
    return split_command(text + (g_str_has_prefix(text, bom) ? strlen(bom) : 0), words);
}

static char *expand(const char *word, const char *directory, struct word_list *list,
                    unsigned *files)
{
    if (word[0] != '@' || !word[1]) {
        word_list_add(list, word);
        return NULL;
    }
    if (++*files > RESPONSE_FILE_LIMIT)
        return g_strdup_printf("%s: more than %d response files; does one name itself?", word,
                               RESPONSE_FILE_LIMIT);
    g_autofree char *path = g_canonicalize_filename(word + 1, directory);
    /* A name from someone else's build must not leave us reading a device for ever. */
    if (directory && g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_strdup_printf("%s: not a regular file", word);
    struct word_list words = {0};
    g_autofree char *fault = read_response_file(path, &words);
    char *error = fault ? g_strdup_printf("%s: %s", word, fault) : NULL;
    for (size_t i = 0; !error && i < words.count; i++)
        error = expand(words.items[i], directory, list, files);
    word_list_release(&words);
    return error;
}

char *expand_response_file(const char *word, const char *directory, struct word_list *list)
{
    unsigned files = 0;
    return expand(word, directory, list, &files);
}
