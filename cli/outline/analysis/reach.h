/* Whether everything still reaches its label once a function's steps are in place. */
#ifndef CLI_OUTLINE_REACH_H
#define CLI_OUTLINE_REACH_H

#include "outline/program.h"

bool stays_in_reach(const struct function *function);

#endif
