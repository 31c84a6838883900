/* Compilers set up the same arguments in many orders. Here what most often comes before a call of
 * some function goes last, as far as dependences allow. The flags are dead, as the call follows. */
#include "outline/analysis/order.h"

#include "outline/analysis/calls.h"

#include <string.h>

enum {
    LONGEST_RUN = 8,
    FREE_REGISTERS = 0xfff,
    LITERAL_MARGIN = 4 * LONGEST_RUN + 12 /* the run, and how far the PC is ahead */
};

/* The instructions before a call that may change places. */
struct run {
    struct node *first, *call;
};

static uint32_t *offsets_of(const struct function *function)
{
    uint32_t *offsets = g_new0(uint32_t, function->node_count + 1);
    for (size_t i = 0; i < function->node_count; i++)
        offsets[i + 1] = offsets[i] + function->nodes[i].most;
    return offsets;
}

/* So near that it is in reach from anywhere in the run. */
static bool is_near_literal(const struct node *node, size_t index, const uint32_t *offsets)
{
    const struct decoded *decoded = &node->decoded;
    return decoded->flow == FLOW_LITERAL && node->stays_inside && node->target > index &&
           is_one_of(node->statement->name, "ldr") && decoded->addend >= 0 &&
           offsets[node->target] - offsets[index] + decoded->addend + LITERAL_MARGIN <=
               decoded->reach.bytes;
}

static bool may_change_place(const struct function *function, size_t index, const uint32_t *offsets)
{
    const struct node *node = &function->nodes[index];
    const struct decoded *decoded = &node->decoded;
    /* An access may throw, to a handler that counts on the registers. */
    if (function->unwind & CCS_ARM_BLOCK_EHABI && decoded->access.address & FREE_REGISTERS)
        return false;
    return node->kind == NODE_INSTRUCTION && !node->pinned && !node->statement->inline_assembly &&
           (decoded->flow == FLOW_NEXT || is_near_literal(node, index, offsets)) &&
           *node->statement->name != 'v' && /* vector registers are not followed */
           !(decoded->uses & ~(uint32_t)(FREE_REGISTERS | CCS_ARM_SET_SP)) &&
           !(decoded->defs & ~(uint32_t)(FREE_REGISTERS | CCS_ARM_SET_FLAGS)) &&
           !node[1].starts_block && node[1].frame == node->frame;
}

static void find_runs(const struct function *function, GArray *runs)
{
    g_autofree uint32_t *offsets = offsets_of(function);
    for (size_t i = 0; i < function->node_count; i++) {
        struct node *call = &function->nodes[i];
        if (!is_call(call) || call->decoded.conditional || call->pinned ||
            call->statement->inline_assembly ||
            callee_of(function->program, &call->decoded).is_unconventional)
            continue;
        size_t first = i;
        while (first && i - first < LONGEST_RUN && may_change_place(function, first - 1, offsets))
            first--;
        const struct run run = {&function->nodes[first], call};
        g_array_append_val(runs, run);
    }
}

static bool is_in_frame(const struct access *access)
{
    return access->address == CCS_ARM_SET_SP && !access->indexed;
}

/* Accesses that could be of a device keep their order. */
static bool accesses_commute(const struct access *a, const struct access *b)
{
    if (!a->address || !b->address)
        return true;
    if (!a->stores && !b->stores)
        return is_in_frame(a) || is_in_frame(b);
    return is_in_frame(a) && is_in_frame(b) &&
           (a->offset + MAX(a->size, 4) <= b->offset || b->offset + MAX(b->size, 4) <= a->offset);
}

static bool commute(const struct decoded *a, const struct decoded *b)
{
    return !(FREE_REGISTERS & ((a->defs & (b->uses | b->defs)) | (b->defs & a->uses))) &&
           accesses_commute(&a->access, &b->access);
}

static char *key_of(const struct node *node, const struct node *call)
{
    return g_strjoin(" ", node->statement->name, node->statement->operands,
                     call->statement->operands, NULL);
}

/* A literal load never moves to a body, and so goes first. */
static unsigned count_of(GHashTable *counts, const struct node *node, const char *key)
{
    return node->decoded.flow == FLOW_LITERAL ? 0
                                              : GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

static bool goes_later(GHashTable *counts, const struct node *a, const struct node *b,
                       const struct node *call)
{
    g_autofree char *key_a = key_of(a, call), *key_b = key_of(b, call);
    const unsigned count_a = count_of(counts, a, key_a), count_b = count_of(counts, b, key_b);
    return count_a != count_b ? count_a > count_b : count_a > 1 && strcmp(key_a, key_b) > 0;
}

/* Labels and lines belong to the place, and stay. */
static void swap_with_next(struct node *node)
{
    const struct node before[] = {node[0], node[1]};
    for (unsigned i = 0; i < 2; i++) {
        node[i] = before[!i];
        node[i].place = before[i].place;
        node[i].labelled = before[i].labelled;
        node[i].address_taken = before[i].address_taken;
        node[i].starts_block = before[i].starts_block;
    }
}

static void order_run(GHashTable *counts, const struct run *run)
{
    for (struct node *end = run->call; end - run->first > 1; end--) {
        struct node *best = end - 1;
        for (struct node *node = end - 1; node-- > run->first;) {
            bool may_go_last = true;
            for (const struct node *later = node + 1; later < end; later++)
                may_go_last &= commute(&node->decoded, &later->decoded);
            if (may_go_last && goes_later(counts, node, best, run->call))
                best = node;
        }
        for (; best < end - 1; best++)
            swap_with_next(best);
    }
    run->first->run_length = (uint32_t)(run->call - run->first);
}

void order_arguments(const GPtrArray *programs)
{
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(struct run));
    for (size_t i = 0; i < programs->len; i++) {
        const struct program *program = g_ptr_array_index(programs, i);
        for (size_t j = 0; j < program->functions->len; j++)
            if (!function_at(program, j)->frozen)
                find_runs(function_at(program, j), runs);
    }
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < runs->len; i++) {
        const struct run *run = &g_array_index(runs, struct run, i);
        for (const struct node *node = run->first; node < run->call; node++) {
            char *key = key_of(node, run->call);
            g_hash_table_insert(counts, key, GUINT_TO_POINTER(count_of(counts, node, key) + 1));
        }
    }
    for (size_t i = 0; i < runs->len; i++)
        order_run(counts, &g_array_index(runs, struct run, i));
}
