/* Where control can go within a function. */
#ifndef CLI_OUTLINE_FLOW_H
#define CLI_OUTLINE_FLOW_H

#include "outline/analysis/graph.h"
#include "outline/program.h"

/* A vertex for each node, and one more through which computed jumps go. */
struct graph flow_graph(const struct function *function);

/* Whether control may go elsewhere in the function, or never go on. */
bool ends_block(const struct node *node);

/* Whether a FLOW_TABLE node is a switch, and so no tail call. */
bool has_table(const struct function *function, size_t index);

/* Pins the nodes that can lead back to themselves. */
void pin_loops(struct function *function, const struct graph *flow);

#endif
