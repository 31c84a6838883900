/* When a branch grows, every branch that spans it loses slack. To charge them all in O(log n), each
 * instruction and direction has a tree over the blocks, whose leaves are the branches that use it.
 *
 * Growth is charged to one run of leaves: from the first branch that spans it, up to the growth
 * itself. That overcharges the branches that lie within that first one. But they have the same
 * reach and are shorter, so they seldom run out before it does, and one that does is only measured
 * again. */
#include "targets/arm/branch/cascade.h"

#include "base/memory.h"

enum { TREE_COUNT = 2 * LEG_RELAXABLE_COUNT };

/* A branch's strain is this less its slack, so that a zeroed leaf never falls due. */
enum { BREAKING_STRAIN = 1 << 30 };

/* A tree of backward branches numbers the blocks from the end, so all its branches go forward. */
struct node {
    int32_t strain; /* the most in the subtree, leaving out what was charged to nodes above */
    int32_t charge; /* to the whole subtree */
    uint32_t last;  /* the furthest block whose growth matters to a branch in the subtree */
};

struct cascade {
    const struct function *function;
    size_t leaves;      /* a power of two */
    struct node *nodes; /* each tree has 2 * leaves, with its root at 1 */
    int64_t *extents;   /* a Fenwick tree of the distances between neighbouring blocks */
};

static void extend(const struct cascade *cascade, size_t block, int64_t bytes)
{
    for (size_t i = block + 1; i <= cascade->function->count; i += i & -i)
        cascade->extents[i - 1] += bytes;
}

static int64_t block_start(const struct cascade *cascade, size_t block)
{
    int64_t offset = 0;
    for (size_t i = block; i > 0; i -= i & -i)
        offset += cascade->extents[i - 1];
    return offset;
}

static struct node *tree_at(const struct cascade *cascade, unsigned tree)
{
    return cascade->nodes + 2 * cascade->leaves * tree;
}

/* Between a block's index and its leaf, in either direction. */
static size_t renumber(const struct cascade *cascade, unsigned tree, size_t index)
{
    return tree % 2 ? cascade->function->count - 1 - index : index;
}

static void merge(struct node *node, const struct node *other)
{
    node->strain = node->strain > other->strain ? node->strain : other->strain;
    node->last = node->last > other->last ? node->last : other->last;
}

static void refresh(struct node *nodes, size_t at)
{
    nodes[at].strain = nodes[2 * at].strain;
    nodes[at].last = nodes[2 * at].last;
    merge(&nodes[at], &nodes[2 * at + 1]);
    nodes[at].strain += nodes[at].charge;
}

static void set_leaf(struct node *nodes, size_t at, struct node leaf)
{
    for (size_t above = at / 2; above > 0; above /= 2)
        leaf.strain -= nodes[above].charge;
    nodes[at] = leaf;
    for (size_t above = at / 2; above > 0; above /= 2)
        refresh(nodes, above);
}

struct growth {
    size_t leaf;
    int32_t bytes;
    bool spanned; /* the first branch that spans it has been passed */
};

static void charge(struct node *nodes, size_t at, size_t first, size_t count, struct growth *growth)
{
    if (first >= growth->leaf || (!growth->spanned && nodes[at].last < growth->leaf))
        return;
    if (count == 1 || (growth->spanned && first + count <= growth->leaf)) {
        growth->spanned = true;
        nodes[at].strain += growth->bytes;
        nodes[at].charge += growth->bytes;
        return;
    }
    charge(nodes, 2 * at, first, count / 2, growth);
    charge(nodes, 2 * at + 1, first + count / 2, count / 2, growth);
    refresh(nodes, at);
}

static void grow(const struct cascade *cascade, size_t block, uint32_t bytes)
{
    extend(cascade, block, bytes);
    for (unsigned tree = 0; tree < TREE_COUNT; tree++) {
        struct growth growth = {renumber(cascade, tree, block), (int32_t)bytes, false};
        charge(tree_at(cascade, tree), 1, 0, cascade->leaves, &growth);
    }
}

/* Replaces the block's leaves with those of its new form. */
static void watch(const struct cascade *cascade, size_t block, const struct branch_form *form)
{
    const ccs_arm_branch *branch = &cascade->function->blocks[block].branch;
    struct node leaves[TREE_COUNT] = {0};
    for (unsigned i = 0; i < form->count; i++) {
        const struct leg *leg = &form->legs[i];
        if (leg->way == WAY_OVER_NEXT || leg->op >= LEG_RELAXABLE_COUNT)
            continue;
        const size_t destination = branch_destination(branch, leg->way)->block;
        const bool backward = destination <= block;
        const unsigned tree = 2 * leg->op + backward;
        const size_t last = renumber(cascade, tree, backward ? destination : destination - 1);
        merge(&leaves[tree],
              &(struct node){.strain = BREAKING_STRAIN - ccs__arm_leg_slack(leg, backward),
                             .last = (uint32_t)last});
    }
    for (unsigned tree = 0; tree < TREE_COUNT; tree++) {
        struct node *nodes = tree_at(cascade, tree);
        const size_t at = cascade->leaves + renumber(cascade, tree, block);
        if (leaves[tree].strain || nodes[at].strain > BREAKING_STRAIN / 2)
            set_leaf(nodes, at, leaves[tree]);
    }
}

/* Measures a block's branch, and widens it if it does not reach. */
static void visit(const struct cascade *cascade, size_t block)
{
    ccs_arm_branch *branch = &cascade->function->blocks[block].branch;
    const int64_t start = block_start(cascade, block) + cascade->function->blocks[block].body_size;
    struct branch_span span = {0};
    for (unsigned way = 0; way < branch_ways(branch); way++) {
        const size_t destination = branch_destination(branch, way)->block;
        span.distance[way] = block_start(cascade, destination) - start;
        span.pushed[way] = destination > block;
    }
    const uint32_t old_size = branch->size;
    struct branch_form form;
    if (ccs__arm_choose_form(cascade->function->subtarget, branch, &span, &form) != CCS_OK)
        form.count = 0; /* whether it fails with the real padding is the caller's to find */
    if (branch->size > old_size)
        grow(cascade, block, branch->size - old_size);
    watch(cascade, block, &form);
}

/* Finds a block whose branch seems to be out of slack. */
static bool find_due(const struct cascade *cascade, size_t *block)
{
    for (unsigned tree = 0; tree < TREE_COUNT; tree++) {
        const struct node *nodes = tree_at(cascade, tree);
        if (nodes[1].strain <= BREAKING_STRAIN)
            continue;
        size_t at = 1;
        while (at < cascade->leaves)
            at = 2 * at + (nodes[2 * at + 1].strain > nodes[2 * at].strain);
        *block = renumber(cascade, tree, at - cascade->leaves);
        return true;
    }
    return false;
}

static void settle(const struct cascade *cascade, enum padding padding)
{
    const struct function *function = cascade->function;
    const unsigned unit = arm_instruction_align(function->subtarget);
    for (size_t i = 0; i + 1 < function->count; i++) {
        const ccs_arm_block *block = &function->blocks[i], *next = block + 1;
        if (padding == PADDING_AT_MOST && next->align > unit)
            extend(cascade, i, (int64_t)block->body_size + block->branch.size + next->align - unit);
        else
            extend(cascade, i, next->offset - block->offset);
    }
    for (size_t i = 0; i < function->count; i++)
        visit(cascade, i);
    for (size_t block; find_due(cascade, &block);)
        visit(cascade, block);
}

ccs_status ccs__arm_follow_cascade(const struct function *function, enum padding padding)
{
    struct cascade cascade = {.function = function, .leaves = 1};
    while (cascade.leaves < function->count)
        cascade.leaves *= 2;
    const ccs_allocator *allocator = &function->allocator;
    const size_t node_count = 2 * cascade.leaves * TREE_COUNT;
    cascade.nodes = ccs__allocate(allocator, node_count, sizeof *cascade.nodes);
    cascade.extents = ccs__allocate(allocator, function->count, sizeof *cascade.extents);
    const bool allocated = cascade.nodes && cascade.extents;
    if (allocated)
        settle(&cascade, padding);
    ccs__release(allocator, cascade.extents, function->count, sizeof *cascade.extents);
    ccs__release(allocator, cascade.nodes, node_count, sizeof *cascade.nodes);
    return allocated ? CCS_OK : CCS_ERR_NO_MEMORY;
}
