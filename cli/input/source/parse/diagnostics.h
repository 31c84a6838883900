/* The errors in the source, put into words. */
#ifndef CLI_INPUT_SOURCE_PARSE_DIAGNOSTICS_H
#define CLI_INPUT_SOURCE_PARSE_DIAGNOSTICS_H

#include "unit.h"

/* False, having printed the errors. After one, a function can look valid and have the wrong type,
 * so each is fatal. So is what GCC obeys and libclang passes over, if it may change a layout. */
bool check_diagnostics(const struct unit *unit);

/* Whether libclang reported any. */
bool has_errors(const struct unit *unit);

#endif
