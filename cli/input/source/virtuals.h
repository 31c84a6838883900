/* The order of a class's virtual functions: Itanium C++ ABI 2.5.2. */
#ifndef CLI_INPUT_SOURCE_VIRTUALS_H
#define CLI_INPUT_SOURCE_VIRTUALS_H

#include "cursors.h"

/* The cursor of the function in each slot of the primary virtual table, for g_array_unref. */
GArray *list_virtual_slots(CXType record);

#endif
