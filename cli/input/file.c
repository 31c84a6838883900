#include "file.h"

#include "message.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

enum { SIZE_LIMIT_MIB = 256 };

static size_t count_lines(const char *text)
{
    size_t count = 1;
    for (; *text; text++)
        count += text[0] == '\n' && text[1];
    return count;
}

/* In steps, because a pipe or a device may never end. libclang only warns of a NUL byte, and so
 * misreads UTF-16. */
static char *read_text(FILE *stream, const char *name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    char block[BUFSIZ];
    while (!feof(stream) && !ferror(stream)) {
        const size_t length = fread(block, 1, sizeof block, stream);
        g_string_append_len(text, block, (gssize)length);
        if (memchr(block, '\0', length)) {
            complain("%s:%zu: " NUL_BYTE_MESSAGE, name, count_lines(text->str));
            return NULL;
        }
        if (text->len > (size_t)SIZE_LIMIT_MIB << 20) {
            complain("%s: larger than the limit of %d MiB", name, SIZE_LIMIT_MIB);
            return NULL;
        }
    }
    if (ferror(stream)) {
        complain("%s: %s", name, g_strerror(errno));
        return NULL;
    }
    return g_strdup(text->str + (g_str_has_prefix(text->str, "\xef\xbb\xbf") ? 3 : 0));
}

/* Symbolic links stay, so that the file's own includes are found beside the name given. */
static char *includable_path(const char *name)
{
    g_autofree char *directory = g_get_current_dir();
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(directory, name, NULL);
    if (!g_file_test(name, G_FILE_TEST_IS_REGULAR) || strpbrk(path, "\"\\\n\r") ||
        strstr(path, "??"))
        return NULL;
    return g_steal_pointer(&path);
}

static char *read_file(const char *name)
{
    FILE *stream = fopen(name, "rb");
    if (!stream) {
        const char *cause = g_strerror(errno);
        complain("%s: %s%s", name, cause,
                 strpbrk(name, "(;#") ? " (C on the command line follows -e)" : "");
        return NULL;
    }
    char *text = read_text(stream, name);
    fclose(stream);
    return text;
}

bool load_input_file(struct input_file *file)
{
    if (file->path || file->text)
        return true;
    switch (file->kind) {
    case INPUT_FILE:
        file->name = file->argument;
        file->text = read_file(file->name);
        break;
    case INPUT_STDIN:
        file->name = "<stdin>";
        file->text = read_text(stdin, file->name);
        break;
    case INPUT_TEXT:
        file->name = "-e";
        file->text = g_strdup(file->argument);
        break;
    }
    if (!file->text)
        return false;
    file->line_count = count_lines(file->text);
    file->path = file->kind == INPUT_FILE ? includable_path(file->name) : NULL;
    if (file->path)
        g_clear_pointer(&file->text, g_free);
    return true;
}

void input_file_release(struct input_file *file)
{
    if (file->contents)
        file->release_contents(file->contents);
    g_free(file->path);
    g_free(file->text);
}
