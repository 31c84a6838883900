#include "outline/analysis/flow.h"

bool ends_block(const struct node *node)
{
    const enum flow flow = node->decoded.flow;
    return flow == FLOW_BRANCH || flow == FLOW_JUMP || flow == FLOW_TABLE ||
           (flow == FLOW_RETURN && !node->decoded.conditional);
}

/* A switch has a base and an index, and is followed by its table, of data or of branches. */
bool has_table(const struct function *function, size_t index)
{
    const struct node *next = &function->nodes[index + 1];
    const uint32_t sources = next[-1].decoded.uses & (ADDRESS_REGISTERS | CCS_ARM_SET_PC);
    return sources & (sources - 1) && index + 1 < function->node_count &&
           (next->kind != NODE_INSTRUCTION || next->decoded.flow == FLOW_BRANCH);
}

static bool falls_through(const struct node *node)
{
    if (node->kind == NODE_DATA)
        return node->statement->inline_assembly || starts_with(node->statement->name, ".inst");
    return !ends_block(node) || node->decoded.conditional;
}

/* Returns whether the table names all the targets. */
static bool add_table_edges(struct graph *flow, const struct function *function, size_t index)
{
    bool complete = false;
    size_t next = index + 1;
    for (; next < function->node_count && function->nodes[next].kind != NODE_INSTRUCTION; next++) {
        const struct node *entry = &function->nodes[next];
        if (entry->stays_inside && entry->target < function->node_count)
            add_edge(flow, index, entry->target);
        complete |= entry->stays_inside;
    }
    for (; !complete && next < function->node_count; next++) {
        if (function->nodes[next].decoded.flow != FLOW_BRANCH)
            break;
        add_edge(flow, index, next);
    }
    return complete;
}

struct graph flow_graph(const struct function *function)
{
    const size_t count = function->node_count, computed = count;
    struct graph flow = graph_new(count + 1);
    for (size_t i = 0; i < count; i++) {
        const struct node *node = &function->nodes[i];
        const enum flow kind = node->decoded.flow;
        if (kind == FLOW_BRANCH && node->stays_inside && node->target < count)
            add_edge(&flow, i, node->target);
        if (kind == FLOW_BRANCH && node->decoded.symbol && !node->stays_inside &&
            find_symbol(function->program, node->decoded.symbol, node->decoded.symbol_length)
                    ->function == function)
            add_edge(&flow, i, 0);
        if (kind == FLOW_JUMP || (kind == FLOW_TABLE && !add_table_edges(&flow, function, i)))
            add_edge(&flow, i, computed);
        if (i + 1 < count && falls_through(node))
            add_edge(&flow, i, i + 1);
        if (node->address_taken)
            add_edge(&flow, computed, i);
    }
    return flow;
}

void pin_loops(struct function *function, const struct graph *flow)
{
    g_autofree size_t *components = find_components(flow);
    for (size_t i = 0; i < function->node_count; i++)
        for (const struct edge *edge = first_edge(flow, i); edge; edge = next_edge(flow, edge))
            function->nodes[i].pinned |= components[edge->to] == components[i];
}
