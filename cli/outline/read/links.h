/* Links each node to its label, and freezes a function that counts on other distances. */
#ifndef CLI_OUTLINE_LINKS_H
#define CLI_OUTLINE_LINKS_H

#include "outline/program.h"

/* Every function of the program must have been read. */
void link_function(struct function *function);

#endif
