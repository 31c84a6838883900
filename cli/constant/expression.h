/* Integer expressions, as a C compiler for 32-bit ARM evaluates them. */
#ifndef CLI_CONSTANT_EXPRESSION_H
#define CLI_CONSTANT_EXPRESSION_H

#include <stdint.h>

/* The value must lie from -2^31 to 2^32 - 1. Returns NULL, or why it refuses, as words to follow
 * the text. */
const char *parse_constant(const char *text, uint32_t *value);

#endif
