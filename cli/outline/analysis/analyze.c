#include "outline/analysis/analyze.h"

#include "outline/analysis/blocks.h"
#include "outline/analysis/calls.h"
#include "outline/analysis/flow.h"
#include "outline/analysis/order.h"
#include "outline/analysis/roles.h"
#include "outline/analysis/stack.h"
#include "outline/read/sections.h"

static void analyze_function(struct function *function)
{
    const struct program *program = function->program;
    if (program->has_speculation_barriers)
        freeze(function, "its file has a speculation barrier after each return");
    struct graph flow = flow_graph(function);
    analyze_stack(function, &flow);
    if (!program->settings->hot && !program->is_for_size &&
        !is_text_of_kind(function->section, "unlikely"))
        pin_loops(function, &flow);
    graph_release(&flow);
    for (size_t i = 0; i < function->node_count; i++)
        function->size += function->nodes[i].most;
}

static void describe_program(const struct program *program)
{
    for (size_t i = 0; i < program->functions->len; i++) {
        struct function *function = function_at(program, i);
        if (!function->frozen) {
            assign_roles(function);
            find_blocks(function);
        }
    }
}

void analyze_programs(const GPtrArray *programs)
{
    for (size_t i = 0; i < programs->len; i++) {
        const struct program *program = g_ptr_array_index(programs, i);
        for (size_t j = 0; j < program->functions->len; j++)
            analyze_function(function_at(program, j));
        analyze_calls(program);
    }
    order_arguments(programs);
    for (size_t i = 0; i < programs->len; i++)
        describe_program(g_ptr_array_index(programs, i));
}
