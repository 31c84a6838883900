#include "lines.h"

#include "message.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char *trim(char *line)
{
    static const char bom[] = "\xef\xbb\xbf";
    if (strncmp(line, bom, strlen(bom)) == 0)
        line += strlen(bom);
    char *end = line + strcspn(line, "#");
    while (end > line && isspace((unsigned char)end[-1]))
        end--;
    *end = '\0';
    return line + strspn(line, " \t");
}

/* NULL if nothing is wrong with it. */
static const char *fault_of(const char *line, size_t length)
{
    if (strlen(line) != length)
        return "a NUL byte; if this is UTF-16, save it as UTF-8";
    const char *ending = line + strcspn(line, "\r");
    return ending[strspn(ending, "\r\n \t")] ? "a lone CR; end lines with LF or CRLF" : NULL;
}

char *next_line(struct line_reader *reader)
{
    ssize_t length;
    while ((length = getline(&reader->buffer, &reader->capacity, reader->stream)) >= 0) {
        reader->number++;
        const char *fault = fault_of(reader->buffer, (size_t)length);
        if (fault) {
            complain("%s:%zu: %s", reader->name, reader->number, fault);
            reader->failed = true;
            return NULL;
        }
        char *line = trim(reader->buffer);
        if (*line)
            return line;
    }
    if (!feof(reader->stream)) {
        complain("%s: %s", reader->name, strerror(errno));
        reader->failed = true;
    }
    return NULL;
}

void line_reader_release(struct line_reader *reader)
{
    free(reader->buffer);
    reader->buffer = NULL;
}
