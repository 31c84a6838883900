/* Which of the declarations in the input are reported. */
#ifndef CLI_INPUT_SELECTION_H
#define CLI_INPUT_SELECTION_H

#include "declarations.h"

/* Borrowed strings. */
struct words {
    const char **items;
    size_t count;
};

void add_word(struct words *words, const char *word);

struct selection {
    struct words patterns; /* --function */
    struct words folders;  /* --under */
    bool all;
    bool callbacks;
};

/* Whether a pattern of --function covers the name. */
bool matches_pattern(const char *pattern, const char *name);

/* It reads the `kind`, `name` and `file` of the function. `in_input`: it is declared in a file that
 * the user named, and not only in one included from there. */
bool is_selected(const struct selection *selection, const struct c_function *function,
                 bool in_input);

#endif
