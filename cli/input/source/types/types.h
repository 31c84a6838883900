/* From libclang's types to the library's. */
#ifndef CLI_INPUT_SOURCE_TYPES_TYPES_H
#define CLI_INPUT_SOURCE_TYPES_TYPES_H

#include "converter.h"

/* Each type is converted once, without recursion. The answer lives as long as the converter. */
const struct converted *convert_type(struct converter *converter, CXType type);

/* The one type that this is made from or stands for; invalid for a scalar or a bare record. */
CXType type_beneath(struct converter *converter, CXType type);

#endif
