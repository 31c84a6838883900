/* From the catalogue to the functions that the options ask for. */
#ifndef CLI_INPUT_SOURCE_FUNCTIONS_H
#define CLI_INPUT_SOURCE_FUNCTIONS_H

#include "catalogue.h"

/* Appends them to the converter's storage. False, having said why, if a --call is unusable. */
bool list_functions(const struct catalogue *catalogue);

/* Says why the list is empty, and what would fill it. */
void remark_empty(const struct catalogue *catalogue);

#endif
