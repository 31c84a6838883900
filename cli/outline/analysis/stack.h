/* Follows SP, the registers derived from it and the return address through a function. */
#ifndef CLI_OUTLINE_STACK_H
#define CLI_OUTLINE_STACK_H

#include "outline/analysis/graph.h"
#include "outline/program.h"

/* Sets `no_push` on each access that may lie below SP, and the function's `takes_no_stack`,
 * `jumps_away` and `return_address`, as far as its own code decides them. */
void analyze_stack(struct function *function, const struct graph *flow);

#endif
