/* Directed graphs, for the flow within a function and the calls between functions. */
#ifndef CLI_OUTLINE_GRAPH_H
#define CLI_OUTLINE_GRAPH_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

struct edge {
    size_t to;
    size_t next; /* from the same vertex; numbered from 1 */
};

struct graph {
    size_t vertex_count;
    size_t *first; /* edge of each vertex */
    GArray *edges;
};

struct graph graph_new(size_t vertex_count);
void graph_release(struct graph *graph);
void add_edge(struct graph *graph, size_t from, size_t to);

/* These two go through the edges from a vertex, and end in NULL. */
const struct edge *first_edge(const struct graph *graph, size_t vertex);
const struct edge *next_edge(const struct graph *graph, const struct edge *edge);

/* Numbers the strongly connected components: two vertices get the same number if each leads to the
 * other. The caller frees the array. */
size_t *find_components(const struct graph *graph);

#endif
