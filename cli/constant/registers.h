/* Names of ARM core registers. */
#ifndef CLI_CONSTANT_REGISTERS_H
#define CLI_CONSTANT_REGISTERS_H

#include <stdint.h>

/* Reads names between commas. Bit N of the set is rN. Returns NULL, or why it refuses. */
const char *parse_arm_registers(const char *text, uint32_t *set);

#endif
