/* GCC applies the attributes of a typedef one by one, so that the last alignment holds, and a later
 * `vector_size` or `mode` makes a new type without it. Clang keeps the largest. */
#ifndef CLI_INPUT_SOURCE_TYPES_ATTRIBUTE_ORDER_H
#define CLI_INPUT_SOURCE_TYPES_ATTRIBUTE_ORDER_H

#include "converter.h"

/* Of the `aligned` attributes that are written on the declaration, the number of the one that is
 * applied last, from 0. */
unsigned find_last_alignment(CXCursor declaration);

/* Whether the typedef's `aligned` comes to nothing. It may take another parse. */
bool loses_alignment(struct converter *converter, CXCursor declaration);

#endif
