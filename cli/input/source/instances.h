/* The methods of an instance of a class template, of which libclang shows no child. */
#ifndef CLI_INPUT_SOURCE_INSTANCES_H
#define CLI_INPUT_SOURCE_INSTANCES_H

#include "types/converter.h"

/* An array of CXCursor, which is empty until the questions have been answered. */
GArray *list_instance_methods(struct converter *converter, CXCursor instance);

#endif
