/* Text that GCC reads otherwise than libclang does is rewritten, in memory and line for line. */
#ifndef CLI_INPUT_SOURCE_PARSE_RESPELL_H
#define CLI_INPUT_SOURCE_PARSE_RESPELL_H

#include "unit.h"

/* The text as libclang must see it to do what GCC does, for g_free; or NULL if it needs no change,
 * as the result never does. */
char *respell_for_gcc(const struct unit *unit, const char *text);

/* Does that to each file of the tree. Returns whether any changed. */
bool respell_files_for_gcc(struct unit *unit);

#endif
