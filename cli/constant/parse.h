/* The words that `ccstate constant` reads. Each function returns NULL, or why it refuses. */
#ifndef CLI_CONSTANT_PARSE_H
#define CLI_CONSTANT_PARSE_H

#include <stdint.h>

/* A C integer constant, with an optional sign, from -2^31 to 2^32 - 1. */
const char *parse_constant(const char *text, uint32_t *value);

/* Register names between commas. Bit N of the set is rN. */
const char *parse_arm_registers(const char *text, uint32_t *set);

#endif
