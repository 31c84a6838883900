/* Describes each node to the library, and so says which may move. */
#ifndef CLI_OUTLINE_ROLES_H
#define CLI_OUTLINE_ROLES_H

#include "outline/program.h"

void assign_roles(struct function *function);

#endif
