/* Cuts GNU assembly for ARM into statements. */
#ifndef CLI_OUTLINE_SOURCE_H
#define CLI_OUTLINE_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

enum { LARGEST_SOURCE = 1 << 28 };

enum statement_kind {
    STATEMENT_LABEL,
    STATEMENT_DIRECTIVE,
    STATEMENT_INSTRUCTION,
    /* A comment on a line of its own, in `operands`. Compilers leave facts there. */
    STATEMENT_REMARK
};

struct statement {
    enum statement_kind kind;
    bool inline_assembly;
    const char *name;     /* in lower case, but for a label */
    const char *operands; /* with each run of blanks made one space */
    size_t start, end;    /* what to cut from the text to be rid of it */
};

struct source {
    char *text; /* without a BOM, with LF line ends, and ending in one */
    size_t size;
    char *strings;
    struct statement *statements;
    size_t count;
};

/* False, after a message, if the bytes cannot be assembly. Release the source either way. */
bool read_statements(const char *file, const char *bytes, size_t size, struct source *source);

void release_statements(struct source *source);

/* The length of the symbol, register or number that starts `text`. */
size_t word_length(const char *text);

/* Moves `*text` to the next word outside strings, and returns its length; 0 at the end. */
size_t next_word(const char **text);

/* Whether `length` bytes are one of the words in `list`, which single spaces separate. */
bool is_among(const char *word, size_t length, const char *list);
bool is_one_of(const char *word, const char *list);

bool starts_with(const char *text, const char *prefix);

#endif
