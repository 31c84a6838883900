/* The errors in the C, put into words. */
#ifndef CLI_INPUT_SOURCE_DIAGNOSTICS_H
#define CLI_INPUT_SOURCE_DIAGNOSTICS_H

#include "unit.h"

/* False, having printed the errors. After one, a function can look valid and have the wrong type,
 * so each is fatal. */
bool check_diagnostics(const struct unit *unit);

/* False, having said so, if the declaration has more parameters than libclang can count. */
bool check_parameter_count(const struct unit *unit, CXCursor declaration);

#endif
