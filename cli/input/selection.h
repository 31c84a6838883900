/* Which of the declarations in the input are reported. */
#ifndef CLI_INPUT_SELECTION_H
#define CLI_INPUT_SELECTION_H

#include "declarations.h"
#include "options/words.h"

struct selection {
    struct word_list patterns; /* --function */
    struct word_list folders;  /* --under */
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
