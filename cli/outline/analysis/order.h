/* Puts the instructions that set up each call in one order, so that more of them repeat. */
#ifndef CLI_OUTLINE_ORDER_H
#define CLI_OUTLINE_ORDER_H

#include "outline/program.h"

/* After the analysis of stacks and loops, and before roles are assigned. */
void order_arguments(const GPtrArray *programs);

#endif
