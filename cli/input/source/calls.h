/* The operands of --call. */
#ifndef CLI_INPUT_SOURCE_CALLS_H
#define CLI_INPUT_SOURCE_CALLS_H

#include "prototype.h"

/* Why they do not suit the function, or NULL. */
const char *check_call(struct converter *converter, const struct prototype *prototype,
                       const struct prototype *operands);

/* Whether this operand of the call at `index`, which libclang reads as float, is a _Float32. */
bool is_float32_operand(struct unit *unit, size_t index, size_t operand);

#endif
