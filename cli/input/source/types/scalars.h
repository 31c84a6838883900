/* The types that are made of no other. */
#ifndef CLI_INPUT_SOURCE_TYPES_SCALARS_H
#define CLI_INPUT_SOURCE_TYPES_SCALARS_H

#include "converter.h"

/* `type` is canonical. */
struct converted convert_scalar(struct converter *converter, CXType type);

/* Whether it is a pointer, a block pointer or a reference. */
bool is_pointer_like(CXType type);

#endif
