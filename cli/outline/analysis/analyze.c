#include "outline/analysis/analyze.h"

#include "outline/analysis/blocks.h"
#include "outline/analysis/calls.h"
#include "outline/analysis/flow.h"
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
    if (!program->is_for_size && !is_text_of_kind(function->section, "unlikely"))
        pin_loops(function, &flow);
    graph_release(&flow);
}

void analyze_program(const struct program *program)
{
    for (size_t i = 0; i < program->functions->len; i++)
        analyze_function(function_at(program, i));
    analyze_calls(program);
    for (size_t i = 0; i < program->functions->len; i++) {
        struct function *function = function_at(program, i);
        if (!function->frozen) {
            assign_roles(function);
            find_blocks(function);
        }
    }
}
