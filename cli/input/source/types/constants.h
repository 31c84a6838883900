/* libclang evaluates every constant, with its own layouts. Where GCC's differ, so may an array's
 * bound, a bit-field's width, an enum's range or an alignment. */
#ifndef CLI_INPUT_SOURCE_TYPES_CONSTANTS_H
#define CLI_INPUT_SOURCE_TYPES_CONSTANTS_H

#include "converter.h"

/* Fills in the converter's `misjudged`. Call it before converting any type. */
void find_misjudged_declarations(struct converter *converter);

#endif
