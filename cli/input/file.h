/* One FILE, - or -e. */
#ifndef CLI_INPUT_FILE_H
#define CLI_INPUT_FILE_H

#include <stdbool.h>
#include <stddef.h>

#define NUL_BYTE_MESSAGE "a NUL byte: this is UTF-16 or binary, and C must be UTF-8"

enum input_kind { INPUT_FILE, INPUT_STDIN, INPUT_TEXT };

struct input_file {
    enum input_kind kind;
    const char *argument; /* the path, or the text of -e */

    /* Set by load_input_file. */
    const char *name; /* for messages */
    char *path;       /* absolute; NULL if #include cannot read it, as with a pipe */
    char *text;       /* if there is no `path` */
    size_t line_count;

    /* What the reader of binaries keeps open. */
    void *contents;
    void (*release_contents)(void *contents);
};

/* Reads it as source, the first time only. False, having said why, if it is unreadable or is not
 * text. */
bool load_input_file(struct input_file *file);

void input_file_release(struct input_file *file);

#endif
