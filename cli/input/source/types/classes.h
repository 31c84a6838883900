/* C++ classes. One that C could declare is a record like any other. The rest keep libclang's
 * layout, and its judgement of what is trivial for the purposes of calls. */
#ifndef CLI_INPUT_SOURCE_TYPES_CLASSES_H
#define CLI_INPUT_SOURCE_TYPES_CLASSES_H

#include "converter.h"

/* An array of the CXType of what must be converted before the class is. */
GArray *list_class_parts(struct converter *converter, CXType type);

struct converted convert_class(struct converter *converter, CXType type);

#endif
