#include "pointers.h"

#include "explain/words.h"
#include "message.h"

enum { PATH_LIMIT = 32 }; /* steps shown */

#define POINTEE_STEP "*"

struct edge {
    struct node *from, *to;
    char *step; /* ".member", "[0]", "(parameter)" or POINTEE_STEP */
};

struct node {
    const struct c_type *types[2];
    GSList *entries; /* the edges that lead here */

    /* A pointer whose pointees differ, or a function whose calls do, has these. */
    struct difference *difference;
    char *last_step;

    const struct node *culprit; /* a node with a difference that this one leads to; or NULL */
    const struct edge *way;     /* the first edge toward it */
    bool passes_callback;
};

struct type_graph {
    struct comparer *comparer;
    GHashTable *nodes;
    GHashTable *remarks;
    GQueue unvisited;
    GQueue spreading; /* nodes with a culprit, whose entries are yet to learn of it */
};

static void free_edge(void *data)
{
    struct edge *edge = data;
    g_free(edge->step);
    g_free(edge);
}

static void free_node(void *data)
{
    struct node *node = data;
    if (node->difference)
        difference_release(node->difference);
    g_slist_free_full(node->entries, free_edge);
    g_free(node->difference);
    g_free(node->last_step);
    g_free(node);
}

struct type_graph *new_type_graph(struct comparer *comparer)
{
    struct type_graph *graph = g_new0(struct type_graph, 1);
    graph->comparer = comparer;
    graph->nodes = g_hash_table_new_full(hash_type_pair, equal_type_pairs, free_node, NULL);
    graph->remarks = g_hash_table_new(g_str_hash, g_str_equal);
    return graph;
}

void free_type_graph(struct type_graph *graph)
{
    g_hash_table_unref(graph->nodes);
    g_hash_table_unref(graph->remarks);
    g_free(graph);
}

static struct node *reach(struct type_graph *graph, const struct c_type *left,
                          const struct c_type *right)
{
    struct node *node = g_hash_table_lookup(graph->nodes, (const struct c_type *[]){left, right});
    if (!node) {
        node = g_new(struct node, 1);
        *node = (struct node){.types = {left, right}};
        g_hash_table_add(graph->nodes, node);
        g_queue_push_tail(&graph->unvisited, node);
    }
    return node;
}

static void spread_along(struct type_graph *graph, const struct edge *edge)
{
    struct node *node = edge->from;
    if (node->culprit || !edge->to->culprit)
        return;
    node->culprit = edge->to->culprit;
    node->way = edge;
    node->passes_callback = edge->to->passes_callback || node->types[0]->function;
    g_queue_push_tail(&graph->spreading, node);
}

/* Takes over `step`. */
static void add_edge(struct type_graph *graph, struct node *from, const struct c_type *left,
                     const struct c_type *right, char *step)
{
    if (!left || !right ||
        !(left->target || left->member_count || left->function || left->virtual_count)) {
        g_free(step);
        return;
    }
    struct edge *edge = g_new(struct edge, 1);
    *edge = (struct edge){from, reach(graph, left, right), step};
    edge->to->entries = g_slist_prepend(edge->to->entries, edge);
    spread_along(graph, edge);
}

/* Keeps the difference if it is one and is the node's first, and otherwise releases it. */
static void blame(struct type_graph *graph, struct node *node, struct difference *difference,
                  const char *step)
{
    if (!difference->lines[0]->len || node->difference) {
        difference_release(difference);
        return;
    }
    node->difference = g_memdup2(difference, sizeof *difference);
    node->last_step = g_strdup(step);
    node->culprit = node;
    node->way = NULL;
    node->passes_callback = node->types[0]->function || node->types[0]->virtual_count;
    g_queue_push_tail(&graph->spreading, node);
}

static void remark_not_compared(struct type_graph *graph, const struct c_type *type,
                                const char *error)
{
    if (g_hash_table_add(graph->remarks, (char *)type->spelling))
        complain("note: '%s', behind a pointer, is not compared: %s", type->spelling, error);
}

static void visit_function(struct type_graph *graph, struct node *node)
{
    struct placement sides[2];
    for (size_t i = 0; i < 2; i++)
        place_function(&sides[i], graph->comparer->targets[i], NULL, node->types[i]->function,
                       false);
    struct difference difference = new_difference();
    bool comparable = false;
    if (sides[0].error && sides[1].error)
        remark_not_compared(graph, node->types[0], sides[0].error);
    else
        comparable = compare_functions(graph->comparer, &sides[0], &sides[1], &difference);
    blame(graph, node, &difference, "()");
    /* `this` is the object that led here, as the class of whichever function overrides. */
    const size_t first = comparable && sides[0].call.summary.flags & CCS_METHOD;
    for (size_t i = first; comparable && i < count_values(&sides[0]); i++) {
        const struct placed_value left = value_at(&sides[0], i), right = value_at(&sides[1], i);
        g_autofree char *label = value_label(&left);
        char *step = g_strconcat("(", label, ")", NULL);
        difference = new_difference();
        compare_values(graph->comparer, &left, &right, &difference);
        blame(graph, node, &difference, step);
        add_edge(graph, node, left.source->type, right.source->type, step);
    }
    placement_release(&sides[0]);
    placement_release(&sides[1]);
}

static void visit_pointer(struct type_graph *graph, struct node *node)
{
    const struct c_type *left = node->types[0]->target, *right = node->types[1]->target;
    if (graph->comparer->ignored & (left->function ? DIFFERS_IN_CALLBACK : DIFFERS_IN_POINTEE))
        return;
    struct difference difference = new_difference();
    if (left->layout && right->layout)
        compare_objects(graph->comparer, left, right, &difference);
    else if (left->error || right->error)
        remark_not_compared(graph, left, left->error ? left->error : right->error);
    blame(graph, node, &difference, POINTEE_STEP);
    add_edge(graph, node, left, right, g_strdup(POINTEE_STEP));
}

static char *describe_slot(const struct c_type *record, size_t slot)
{
    if (slot >= record->virtual_count)
        return g_strdup("no more virtual functions");
    const char *name = record->virtuals[slot].name;
    return g_strconcat("virtual ", name ? name : "destructor", NULL);
}

/* A function that is only renamed is still called through its slot. */
static bool has_moved(const struct c_type *left, const struct c_type *right, size_t slot)
{
    if (slot >= MIN(left->virtual_count, right->virtual_count))
        return true;
    const char *name = left->virtuals[slot].name;
    if (g_strcmp0(name, right->virtuals[slot].name) == 0)
        return false;
    bool is_elsewhere = left->virtual_count != right->virtual_count;
    for (size_t i = 0; i < right->virtual_count && !is_elsewhere; i++)
        is_elsewhere = g_strcmp0(name, right->virtuals[i].name) == 0;
    return is_elsewhere;
}

static void visit_virtuals(struct type_graph *graph, struct node *node)
{
    const struct c_type *left = node->types[0], *right = node->types[1];
    for (size_t slot = 0; slot < MAX(left->virtual_count, right->virtual_count); slot++) {
        if (has_moved(left, right, slot)) {
            struct difference difference = new_difference();
            difference.kinds = DIFFERS_IN_LAYOUT;
            add_lines(&difference, describe_slot(left, slot), describe_slot(right, slot));
            blame(graph, node, &difference, ".(virtual table)");
            return;
        }
        const struct c_member *method = &left->virtuals[slot];
        add_edge(graph, node, method->type, right->virtuals[slot].type,
                 g_strconcat(".", method->name, NULL));
    }
}

static bool is_pointer(const struct c_type *type)
{
    return type->target && ccs_type_describe(plain_type(type->layout))->kind == CCS_POINTER;
}

static void visit(struct type_graph *graph, struct node *node)
{
    const struct c_type *left = node->types[0], *right = node->types[1];
    if (left->function && right->function)
        visit_function(graph, node);
    if (!left->layout || !right->layout)
        return;
    if (left->virtual_count && right->virtual_count &&
        !(graph->comparer->ignored & DIFFERS_IN_CALLBACK))
        visit_virtuals(graph, node);
    if (is_pointer(left) && is_pointer(right)) {
        visit_pointer(graph, node);
        return;
    }
    const struct c_type *inner[] = {left, right};
    if (unwrap_types(inner)) {
        add_edge(graph, node, inner[0], inner[1], g_strdup(""));
        return;
    }
    g_autoptr(GArray) pairs = pair_members(left, right);
    for (guint i = 0; i < pairs->len; i++) {
        const struct member_pair *pair = &g_array_index(pairs, struct member_pair, i);
        add_edge(graph, node, pair->sides[0].type, pair->sides[1].type, member_step(pair));
    }
}

/* Spells the steps as C would. */
static char *write_path(const struct node *node)
{
    GString *path = g_string_new(NULL);
    bool is_behind_pointer = false;
    for (size_t count = 0; node; node = node->way ? node->way->to : NULL) {
        if (count++ == PATH_LIMIT) {
            g_string_append(path, "...");
            node = node->culprit;
        }
        const char *step = node->way ? node->way->step : node->last_step;
        if (!*step)
            continue;
        if (is_behind_pointer && *step == '.') {
            g_string_append(path, "->");
            step++;
        } else if (is_behind_pointer && *step != '(') {
            g_string_append(path, "[0]");
        }
        is_behind_pointer = g_str_equal(step, POINTEE_STEP);
        g_string_append(path, is_behind_pointer ? "" : step);
    }
    return g_string_free(g_string_append(path, is_behind_pointer ? "[0]" : ""), false);
}

struct distant_difference follow_pointers(struct type_graph *graph, const struct c_type *left,
                                          const struct c_type *right)
{
    const struct node *root = reach(graph, left, right);
    for (struct node *node; (node = g_queue_pop_head(&graph->unvisited));)
        visit(graph, node);
    for (const struct node *node; (node = g_queue_pop_head(&graph->spreading));)
        for (const GSList *entry = node->entries; entry; entry = entry->next)
            spread_along(graph, entry->data);
    if (!root->culprit)
        return (struct distant_difference){0};
    const struct c_type *type = root->culprit->types[0];
    return (struct distant_difference){
        root->passes_callback ? DIFFERS_IN_CALLBACK : DIFFERS_IN_POINTEE, write_path(root),
        (type->target ? type->target : type)->spelling, root->culprit->difference};
}
