/* Reads the statements of a function into nodes. */
#ifndef CLI_OUTLINE_FUNCTION_H
#define CLI_OUTLINE_FUNCTION_H

#include "outline/program.h"

void read_function(struct function *function);

#endif
