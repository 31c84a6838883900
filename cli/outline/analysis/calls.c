#include "outline/analysis/calls.h"

#include "outline/analysis/graph.h"
#include "outline/read/sections.h"

#include <string.h>

/* These find their caller's LR on the stack, or call back into their caller. */
#define PROFILING_CALLEES "__gnu_mcount_nc mcount _mcount __mcount __fentry__"
#define STACK_CALLEES "__morestack __chkstk"

/* Compilers count on what these do, as on the run-time ABI's helpers, even without a C library. */
#define MEMORY_CALLEES "memcpy memmove memset memcmp"

#define FINAL_CALLEES "abort longjmp _longjmp __assert_fail __assert_func __stack_chk_fail"

enum { LONGEST_ALIAS_CHAIN = 8 };

static bool may_be_replaced(const struct program *program, const struct symbol *symbol)
{
    return symbol->is_weak ||
           (symbol->is_global && !symbol->is_hidden && program->is_position_independent) ||
           (symbol->is_global && symbol->function && is_in_group(symbol->function->section));
}

static struct callee defined_callee(const struct program *program, const struct symbol *symbol)
{
    const bool is_certain = !may_be_replaced(program, symbol);
    for (unsigned i = 0; i < LONGEST_ALIAS_CHAIN && symbol->alias; i++)
        symbol = find_symbol(program, symbol->alias, strlen(symbol->alias));
    if (!symbol->is_entry)
        return (struct callee){.return_address = READS_IT};
    struct function *function = symbol->function;
    return (struct callee){
        .function = function,
        .is_certain = is_certain,
        .takes_no_stack = is_certain && function->takes_no_stack,
        .return_address = MAX(function->return_address, is_certain ? RETURNS_TO_IT : MAY_READ_IT),
    };
}

struct callee callee_of(const struct program *program, const struct decoded *call)
{
    const char *name = call->symbol;
    const size_t length = call->symbol_length;
    if (!name)
        return (struct callee){.return_address = MAY_READ_IT};
    if (starts_with(name, BODY_PREFIX) ||
        is_among(name, length, PROFILING_CALLEES " " STACK_CALLEES))
        return (struct callee){.is_unconventional = true, .return_address = READS_IT};
    const struct symbol *symbol = find_symbol(program, name, length);
    if (symbol->is_defined && !symbol->is_indirect)
        return defined_callee(program, symbol);
    if (!symbol->is_weak && !symbol->is_defined &&
        ((starts_with(name, "__aeabi_") && !starts_with(name, "__aeabi_assert")) ||
         is_among(name, length, MEMORY_CALLEES)))
        return (struct callee){.never_calls_back = true, .takes_no_stack = true};
    return (struct callee){.never_calls_back = is_among(name, length, FINAL_CALLEES),
                           .may_be_missing = symbol->is_weak,
                           .return_address = MAY_READ_IT};
}

static bool is_tail_call(const struct node *node)
{
    return node->decoded.flow == FLOW_BRANCH && !node->stays_inside;
}

/* A tail call hands on the return address, and so does a call of a profiler. */
static void follow_tail_calls(const struct program *program)
{
    struct graph callers = graph_new(program->functions->len);
    GQueue changed = G_QUEUE_INIT;
    for (size_t i = 0; i < program->functions->len; i++) {
        struct function *function = function_at(program, i);
        if (function->jumps_away)
            function->return_address = MAX(function->return_address, MAY_READ_IT);
        for (size_t j = 0; j < function->node_count; j++) {
            const struct node *node = &function->nodes[j];
            if (!is_tail_call(node) && !is_call(node))
                continue;
            const struct callee callee = callee_of(program, &node->decoded);
            if (is_tail_call(node) || callee.is_unconventional)
                function->return_address = MAX(function->return_address, callee.return_address);
            if (is_tail_call(node) && callee.function)
                add_edge(&callers, callee.function->number, i);
        }
        g_queue_push_tail(&changed, function);
    }
    for (const struct function *callee; (callee = g_queue_pop_head(&changed));)
        for (const struct edge *edge = first_edge(&callers, callee->number); edge;
             edge = next_edge(&callers, edge)) {
            struct function *caller = function_at(program, edge->to);
            if (caller->return_address < callee->return_address) {
                caller->return_address = callee->return_address;
                g_queue_push_tail(&changed, caller);
            }
        }
    graph_release(&callers);
}

/* The last vertex stands for all other code, which may call whatever it is given, and whatever it
 * can name but main. */
static struct graph call_graph(const struct program *program)
{
    const size_t outside = program->functions->len;
    struct graph calls = graph_new(outside + 1);
    GHashTableIter symbols;
    g_hash_table_iter_init(&symbols, program->symbols);
    for (void *value; g_hash_table_iter_next(&symbols, NULL, &value);) {
        const struct symbol *symbol = value;
        const bool is_exported = symbol->is_global && strcmp(symbol->name, "main") != 0;
        if (symbol->is_entry && (is_exported || symbol->is_address_taken))
            add_edge(&calls, outside, symbol->function->number);
    }
    for (size_t i = 0; i < outside; i++) {
        const struct function *function = function_at(program, i);
        if (function->jumps_away || function->is_opaque)
            add_edge(&calls, i, outside);
        for (size_t j = 0; j < function->node_count; j++) {
            if (!is_call(&function->nodes[j]) && !is_tail_call(&function->nodes[j]))
                continue;
            const struct callee callee = callee_of(program, &function->nodes[j].decoded);
            if (callee.function)
                add_edge(&calls, i, callee.function->number);
            if (!callee.is_certain && !callee.never_calls_back)
                add_edge(&calls, i, outside);
        }
    }
    return calls;
}

/* A push around a recursive call would be paid at every level. */
static void mark_recursive_calls(const struct program *program)
{
    struct graph calls = call_graph(program);
    g_autofree size_t *components = find_components(&calls);
    graph_release(&calls);
    for (size_t i = 0; i < program->functions->len; i++) {
        const struct function *function = function_at(program, i);
        for (struct node *node = function->nodes; node < function->nodes + function->node_count;
             node++) {
            const struct function *callee =
                is_call(node) ? callee_of(program, &node->decoded).function : NULL;
            node->no_push |= callee && components[callee->number] == components[i];
        }
    }
}

void analyze_calls(const struct program *program)
{
    follow_tail_calls(program);
    mark_recursive_calls(program);
}
