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

char *next_line(struct line_reader *reader)
{
    ssize_t length;
    while ((length = getline(&reader->buffer, &reader->capacity, reader->stream)) >= 0) {
        reader->number++;
        if (strlen(reader->buffer) != (size_t)length) {
            complain("%s:%zu: a NUL byte; if this is UTF-16, save it as UTF-8", reader->name,
                     reader->number);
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
