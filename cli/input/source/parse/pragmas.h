/* Pragmas that GCC obeys and that libclang cannot be made to follow. */
#ifndef CLI_INPUT_SOURCE_PARSE_PRAGMAS_H
#define CLI_INPUT_SOURCE_PARSE_PRAGMAS_H

#include "unit.h"

/* If the warning is of one that may change an answer: why it is fatal, for g_free. Or NULL. */
char *find_pragma_fault(const struct unit *unit, CXDiagnostic diagnostic, const char *message);

/* False, having said so, if a macro makes a pragma that would have needed respelling. */
bool check_generated_pragmas(struct unit *unit);

/* The operands of every `#pragma GCC target` that is read, for g_free. */
char *list_target_pragmas(const struct unit *unit);

#endif
