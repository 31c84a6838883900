/* Reads inputs that hold one request a line: values, masks, expected failures. */
#ifndef CLI_LINES_H
#define CLI_LINES_H

#include <stdbool.h>
#include <stdio.h>

/* Set `stream` and `name`, and zero the rest. */
struct line_reader {
    FILE *stream;
    const char *name; /* for messages */
    size_t number;    /* of the line last returned, from 1 */
    bool failed;      /* a read error, a NUL byte or a lone CR, already reported */
    char *buffer;
    size_t capacity;
};

/* The next line that says something, without BOM, line ending, outer blanks or `#` comment. It
 * may be modified, and lasts until the next call. NULL at the end and on failure. */
char *next_line(struct line_reader *reader);

void line_reader_release(struct line_reader *reader);

#endif
