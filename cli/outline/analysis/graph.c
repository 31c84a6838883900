#include "outline/analysis/graph.h"

struct graph graph_new(size_t vertex_count)
{
    return (struct graph){vertex_count, g_new0(size_t, vertex_count),
                          g_array_new(false, false, sizeof(struct edge))};
}

void graph_release(struct graph *graph)
{
    g_free(graph->first);
    g_array_unref(graph->edges);
}

void add_edge(struct graph *graph, size_t from, size_t to)
{
    const struct edge edge = {to, graph->first[from]};
    g_array_append_val(graph->edges, edge);
    graph->first[from] = graph->edges->len;
}

static const struct edge *edge_at(const struct graph *graph, size_t number)
{
    return number ? &g_array_index(graph->edges, struct edge, number - 1) : NULL;
}

const struct edge *first_edge(const struct graph *graph, size_t vertex)
{
    return edge_at(graph, graph->first[vertex]);
}

const struct edge *next_edge(const struct graph *graph, const struct edge *edge)
{
    return edge_at(graph, edge->next);
}

/* Tarjan's algorithm, with the path in the vertices in place of recursion. */
struct visit {
    size_t order, lowest;       /* from 1 */
    const struct edge *pending; /* the next to follow */
    struct visit *parent;
    struct visit *below; /* on the stack of vertices that have no component yet */
};

struct search {
    const struct graph *graph;
    struct visit *visits, *top;
    size_t *components;
    size_t visited;
};

static struct visit *enter_vertex(struct search *search, size_t vertex, struct visit *parent)
{
    const size_t order = ++search->visited;
    search->visits[vertex] =
        (struct visit){order, order, first_edge(search->graph, vertex), parent, search->top};
    return search->top = &search->visits[vertex];
}

static struct visit *leave_vertex(struct search *search, const struct visit *visit)
{
    if (visit->lowest == visit->order)
        for (; search->top != visit->below; search->top = search->top->below)
            search->components[search->top - search->visits] = visit->order;
    if (visit->parent)
        visit->parent->lowest = MIN(visit->parent->lowest, visit->lowest);
    return visit->parent;
}

static struct visit *follow_edge(struct search *search, struct visit *visit)
{
    const size_t to = visit->pending->to;
    visit->pending = next_edge(search->graph, visit->pending);
    if (!search->visits[to].order)
        return enter_vertex(search, to, visit);
    if (!search->components[to])
        visit->lowest = MIN(visit->lowest, search->visits[to].order);
    return visit;
}

size_t *find_components(const struct graph *graph)
{
    struct search search = {.graph = graph,
                            .visits = g_new0(struct visit, graph->vertex_count),
                            .components = g_new0(size_t, graph->vertex_count)};
    for (size_t root = 0; root < graph->vertex_count; root++) {
        struct visit *visit = search.visits[root].order ? NULL : enter_vertex(&search, root, NULL);
        while (visit)
            visit = visit->pending ? follow_edge(&search, visit) : leave_vertex(&search, visit);
    }
    g_free(search.visits);
    return search.components;
}
