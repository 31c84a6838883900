#include "file.h"

#include "message.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIZE_LIMIT_MIB = 256, CHUNK = 1 << 16 };

void write_line_directive(FILE *stream, size_t line, const char *name)
{
    fprintf(stream, "#line %zu \"", line);
    for (const unsigned char *next = (const unsigned char *)name; *next; next++) {
        if (*next < ' ' || *next > '~' || strchr("\"\\?", *next))
            fprintf(stream, "\\%03o", *next);
        else
            fputc(*next, stream);
    }
    fputs("\"\n", stream);
}

static size_t count_lines(const char *text)
{
    size_t count = 1;
    for (; *text; text++)
        count += text[0] == '\n' && text[1];
    return count;
}

/* libclang only warns of a NUL byte, and so misreads UTF-16. */
static char *read_text(FILE *stream, const char *name)
{
    char *text = NULL;
    size_t capacity = 0;
    for (size_t length = 0;;) {
        text = must_grow(text, &capacity, length + CHUNK, 1);
        const size_t got = fread(text + length, 1, CHUNK, stream);
        length += got;
        text[length] = '\0';
        if (ferror(stream)) {
            complain("%s: %s", name, strerror(errno));
        } else if (memchr(text + length - got, '\0', got)) {
            complain("%s:%zu: " NUL_BYTE_MESSAGE, name, count_lines(text));
        } else if (length > (size_t)SIZE_LIMIT_MIB << 20) {
            complain("%s: larger than the limit of %d MiB", name, SIZE_LIMIT_MIB);
        } else if (got == CHUNK) {
            continue;
        } else {
            return text;
        }
        free(text);
        return NULL;
    }
}

/* Symbolic links stay, so that the file's own includes are found beside the name given. */
static char *includable_path(FILE *stream, const char *name)
{
    struct stat status;
    char directory[PATH_MAX] = "";
    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode) ||
        (name[0] != '/' && !getcwd(directory, sizeof directory)))
        return NULL;
    char *path = must_format("%s%s%s", directory, name[0] == '/' ? "" : "/", name);
    if (!strpbrk(path, "\"\\\n\r") && !strstr(path, "??"))
        return path;
    free(path);
    return NULL;
}

static char *read_file(struct input_file *file)
{
    FILE *stream = fopen(file->argument, "rb");
    if (!stream) {
        const char *cause = strerror(errno);
        complain("%s: %s%s", file->name, cause,
                 strpbrk(file->name, "(;#") ? " (C on the command line follows -e)" : "");
        return NULL;
    }
    char *text = read_text(stream, file->name);
    if (text)
        file->path = includable_path(stream, file->argument);
    fclose(stream);
    return text;
}

static char *under_line_directive(const char *text, const char *name)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);
    char *result = NULL;
    size_t length = 0;
    FILE *stream = must_have(open_memstream(&result, &length));
    write_line_directive(stream, 1, name);
    fputs(text, stream);
    return must_have(fclose(stream) == 0 ? result : NULL);
}

bool load_input_file(struct input_file *file)
{
    if (file->path || file->text)
        return true;
    char *text = NULL;
    switch (file->kind) {
    case INPUT_FILE:
        file->name = file->argument;
        text = read_file(file);
        break;
    case INPUT_STDIN:
        file->name = "<stdin>";
        text = read_text(stdin, file->name);
        break;
    case INPUT_TEXT:
        file->name = "-e";
        text = must_have(strdup(file->argument));
        break;
    }
    if (!text)
        return false;
    file->line_count = count_lines(text);
    if (!file->path)
        file->text = under_line_directive(text, file->name);
    free(text);
    return true;
}

void input_file_release(struct input_file *file)
{
    free(file->path);
    free(file->text);
}
