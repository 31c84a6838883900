/* Text that GCC reads otherwise than libclang does is rewritten, in memory and line for line. */
#ifndef CLI_INPUT_SOURCE_PARSE_RESPELL_H
#define CLI_INPUT_SOURCE_PARSE_RESPELL_H

#include "unit.h"

/* The text as libclang must see it to do what GCC does, for g_free; or NULL if it needs no change,
 * as the result never does. `labels` is the set of those that `#pragma pack` pushes, or NULL. */
char *respell_for_gcc(const char *text, GHashTable *labels);

/* Does that to each file of the tree. Returns whether any changed. */
bool respell_files_for_gcc(struct unit *unit);

#endif
