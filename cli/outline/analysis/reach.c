/* Outlining only shortens code, yet a distance can grow: padding returns, a PC rounds down, or
 * the assembler widens an instruction. A reference is safe if the most that its distance can be is
 * in reach, or if the bytes saved along it outweigh all that can grow there. */
#include "outline/analysis/reach.h"

enum { NARROW_CONDITIONAL_REACH = 254, NARROW_REACH = 2046 };

/* Sums over the nodes before one. */
struct total {
    int64_t most;   /* bytes */
    int64_t saved;  /* at least */
    int64_t growth; /* at most, apart from that */
};

struct layout {
    const struct function *function;
    const struct node *nodes;
    struct total *totals;
    bool *is_narrow; /* a branch that is sure to take 2 bytes */
};

static struct total share_of(const struct node *node, bool is_narrow)
{
    if (is_narrow)
        return (struct total){.most = 2};
    if (is_kept(node)) {
        const bool may_grow =
            node->kind == NODE_ALIGN || node->decoded.symbol || node->decoded.flow == FLOW_UNKNOWN;
        return (struct total){.most = node->most,
                              .growth = may_grow ? node->most - node->least : 0};
    }
    int64_t size = 0;
    for (size_t i = 0; i < node->step_count; i++)
        size += node->steps[i].size;
    return (struct total){.most = size, .saved = node->least - size};
}

static void add_up(const struct layout *layout)
{
    const struct function *function = layout->function;
    for (size_t i = 0; i < function->node_count; i++) {
        const struct total sum = layout->totals[i];
        const struct total share = share_of(&layout->nodes[i], layout->is_narrow[i]);
        layout->totals[i + 1] = (struct total){sum.most + share.most, sum.saved + share.saved,
                                               sum.growth + share.growth};
    }
}

static struct total between(const struct layout *layout, size_t a, size_t b)
{
    const struct total from = layout->totals[MIN(a, b)];
    const struct total to = layout->totals[MAX(a, b)];
    return (struct total){to.most - from.most, to.saved - from.saved, to.growth - from.growth};
}

/* A Thumb literal counts from the PC rounded down to a word. */
static int64_t rounding(const struct layout *layout, const struct node *node)
{
    return layout->function->mode.thumb && node->decoded.flow == FLOW_LITERAL ? 2 : 0;
}

/* The most that the offset in an instruction can be, forwards or backwards. */
static int64_t farthest(const struct layout *layout, size_t index)
{
    const struct node *node = &layout->nodes[index];
    const int64_t ahead = layout->function->mode.thumb ? 4 : 8;
    const int64_t span = between(layout, index, node->target).most;
    if (node->target > index)
        return span + ABS(node->decoded.addend) - ahead + rounding(layout, node);
    return span + ahead + (node->decoded.addend < 0 ? -node->decoded.addend : 0);
}

static void find_narrow_branches(const struct layout *layout, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct node *node = &layout->nodes[i];
        if (node->decoded.flow == FLOW_BRANCH && node->stays_inside && node->least < node->most)
            layout->is_narrow[i] =
                farthest(layout, i) <=
                (node->decoded.conditional ? NARROW_CONDITIONAL_REACH : NARROW_REACH);
    }
}

static bool reaches(const struct layout *layout, size_t index)
{
    const struct node *node = &layout->nodes[index];
    const struct reach reach = node->decoded.reach;
    if (!node->stays_inside || !reach.bytes)
        return true;
    const bool in_table = node->kind == NODE_DATA;
    const struct total span = between(layout, in_table ? node->origin : index, node->target);
    if ((in_table ? span.most : farthest(layout, index)) <= reach.bytes)
        return true;
    if (reach.gaps)
        return !span.saved && !span.growth;
    return span.saved >= span.growth + rounding(layout, node);
}

bool stays_in_reach(const struct function *function)
{
    const size_t count = function->node_count;
    const struct node *nodes = function->nodes;
    bool changed = false;
    for (size_t i = 0; i < count; i++)
        changed |= !is_kept(&nodes[i]);
    if (!changed)
        return true;

    const struct layout layout = {function, nodes, g_new0(struct total, count + 1),
                                  g_new0(bool, count)};
    add_up(&layout);
    find_narrow_branches(&layout, count);
    add_up(&layout);
    bool all_reach = true;
    for (size_t i = 0; i < count; i++)
        all_reach &= reaches(&layout, i);
    g_free(layout.totals);
    g_free(layout.is_narrow);
    return all_reach;
}
