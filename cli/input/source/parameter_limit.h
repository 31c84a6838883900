/* libclang 19 keeps the number of parameters in 16 bits, and drops the rest without a word. */
#ifndef CLI_INPUT_SOURCE_PARAMETER_LIMIT_H
#define CLI_INPUT_SOURCE_PARAMETER_LIMIT_H

#include "prototype.h"

/* Why the prototype cannot be trusted, or NULL. */
const char *check_parameter_count(struct converter *converter, const struct prototype *prototype);

#endif
