/* Signatures with the c_type of each value. */
#ifndef CLI_INPUT_SOURCE_TYPE_GRAPH_H
#define CLI_INPUT_SOURCE_TYPE_GRAPH_H

#include "signature.h"

struct type_graph {
    struct converter *converter;
    GHashTable *nodes; /* the set of struct node */
    GQueue waiting;    /* the nodes that are still to be filled in */
};

void type_graph_init(struct type_graph *graph, struct converter *converter);
void type_graph_release(struct type_graph *graph);

/* As read_signature, and fills in every type that the values lead to. */
void describe_function(struct type_graph *graph, const struct prototype *prototype,
                       const struct operands *operands, struct c_function *function);

#endif
