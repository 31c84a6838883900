#include "source.h"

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

static char *read_file(struct source *source)
{
    FILE *stream = fopen(source->argument, "rb");
    if (!stream) {
        const char *cause = strerror(errno);
        complain("%s: %s%s", source->name, cause,
                 strpbrk(source->name, "(;#") ? " (C on the command line follows -e)" : "");
        return NULL;
    }
    char *text = read_text(stream, source->name);
    if (text)
        source->path = includable_path(stream, source->argument);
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

bool load_source(struct source *source)
{
    if (source->path || source->text)
        return true;
    char *text = NULL;
    switch (source->kind) {
    case SOURCE_FILE:
        source->name = source->argument;
        text = read_file(source);
        break;
    case SOURCE_STDIN:
        source->name = "<stdin>";
        text = read_text(stdin, source->name);
        break;
    case SOURCE_TEXT:
        source->name = "-e";
        text = must_have(strdup(source->argument));
        break;
    }
    if (!text)
        return false;
    source->line_count = count_lines(text);
    if (!source->path)
        source->text = under_line_directive(text, source->name);
    free(text);
    return true;
}

void source_release(struct source *source)
{
    free(source->path);
    free(source->text);
}
