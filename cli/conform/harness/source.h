/* The C that the compiler under test is given. Case N defines a callee that stores its arguments,
 * a caller that stores its result, and the facts of its layout; all their names, and the file name
 * in its diagnostics, start with `ccsN_`. */
#ifndef CLI_CONFORM_HARNESS_SOURCE_H
#define CLI_CONFORM_HARNESS_SOURCE_H

#include "plan.h"

/* ccs_functions holds ccs_leave, then each case's callee and caller. ccs_objects holds for each
 * case an array of one `unsigned` for each fact, then the image of each FACT_BITS. */
enum { FUNCTION_LEAVE = 0 };

void write_source(FILE *out, const char *prelude, const struct plan *const *plans, size_t count);

/* Sets the entry of each case that the text names. */
void find_named_cases(const char *text, bool *named, size_t count);

#endif
