/* Pragmas and attributes that GCC reads otherwise than libclang does. */
#ifndef CLI_INPUT_SOURCE_PARSE_PRAGMAS_H
#define CLI_INPUT_SOURCE_PARSE_PRAGMAS_H

#include "unit.h"

/* The text as libclang must see it to do what GCC does, line for line, for g_free; or NULL if it
 * needs no change. */
char *respell_for_gcc(const char *text);

/* Does that to each file of the tree, in memory. Returns whether any changed. */
bool respell_files_for_gcc(struct unit *unit);

#endif
