/* Cuts a function into basic blocks, and finds the registers that are live out of each. */
#ifndef CLI_OUTLINE_BLOCKS_H
#define CLI_OUTLINE_BLOCKS_H

#include "outline/program.h"

/* After assign_roles. It leaves `group` and `section` to be numbered. */
void find_blocks(struct function *function);

#endif
