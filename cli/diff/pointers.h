/* Differences that lie behind pointers: in what they point to, and in the calls of callbacks. */
#ifndef CLI_DIFF_POINTERS_H
#define CLI_DIFF_POINTERS_H

#include "calls.h"

/* The pairs of types that have been reached. Each is compared once, cycles or not. */
struct type_graph;

struct type_graph *new_type_graph(struct comparer *comparer);
void free_type_graph(struct type_graph *graph);

struct distant_difference {
    unsigned kind; /* DIFFERS_IN_POINTEE or DIFFERS_IN_CALLBACK; 0 if there is no difference */
    char *path;    /* from the value, such as "->ops->read(size)", for g_free */
    const char *spelling; /* of the type at its end */
    const struct difference *difference;
};

/* One of the nearest differences that the pointers in a value lead to. */
struct distant_difference follow_pointers(struct type_graph *graph, const struct c_type *left,
                                          const struct c_type *right);

#endif
