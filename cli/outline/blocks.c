/* Cuts a function into basic blocks, and finds the registers that are live out of each. */
#include "outline/program.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

enum { CALLEE_SAVED = 0xff0, LEFT_TO_A_JUMP = 0xfff | CCS_ARM_SET_IP | CCS_ARM_SET_SP };

/* Liveness takes a pass for each level of backward jumps. Past this many, all is live. */
enum { MOST_PASSES = 64 };

struct liveness {
    const struct program *program;
    const struct function *function;
    uint32_t *before;   /* each node, and the end of the function */
    uint32_t at_labels; /* any that a computed jump may go to */
};

static uint32_t *live_before(const struct liveness *liveness, size_t index)
{
    return &liveness->before[index - liveness->function->first_node];
}

static bool ends_block(const struct node *node)
{
    const enum flow flow = node->decoded.flow;
    return flow == FLOW_BRANCH || flow == FLOW_JUMP || flow == FLOW_TABLE ||
           (flow == FLOW_RETURN && !node->decoded.conditional);
}

/* A switch has a base and an index, and is followed by its table, of data or of branches. */
static bool has_table(const struct liveness *liveness, size_t index)
{
    const struct node *next = &liveness->program->nodes[index + 1];
    const uint32_t sources = next[-1].decoded.uses & (ADDRESS_REGISTERS | CCS_ARM_SET_PC);
    return sources & (sources - 1) && index + 1 < liveness->function->end_node &&
           (next->kind != NODE_INSTRUCTION || next->decoded.flow == FLOW_BRANCH);
}

static uint32_t live_after(const struct liveness *liveness, size_t index)
{
    const struct node *node = &liveness->program->nodes[index];
    const enum flow flow = node->decoded.flow;
    uint32_t live =
        !ends_block(node) || node->decoded.conditional ? *live_before(liveness, index + 1) : 0;
    if (flow == FLOW_BRANCH && node->stays_inside)
        live |= *live_before(liveness, node->target);
    if (flow == FLOW_JUMP || flow == FLOW_TABLE)
        live |= liveness->at_labels;
    if (flow == FLOW_TABLE && !has_table(liveness, index))
        live |= LEFT_TO_A_JUMP | CCS_ARM_SET_LR;
    return live;
}

/* Labels of data, and of the padding before it, are no targets. */
static bool may_be_jumped_to(const struct liveness *liveness, size_t index)
{
    const struct node *nodes = liveness->program->nodes;
    if (!nodes[index].labelled)
        return false;
    const size_t end = liveness->function->end_node;
    const size_t next = index + (nodes[index].kind == NODE_ALIGN);
    return next < end && nodes[next].kind != NODE_DATA;
}

/* Returns whether anything became live. */
static bool spread_backwards(struct liveness *liveness)
{
    const struct function *function = liveness->function;
    bool changed = false;
    for (size_t i = function->end_node; i-- > function->first_node;) {
        const ccs_arm_instruction *instruction = &liveness->program->instructions[i];
        const bool conditional = instruction->flags & CCS_ARM_INSTRUCTION_CONDITIONAL;
        const uint32_t live =
            instruction->uses | (live_after(liveness, i) & ~(conditional ? 0 : instruction->defs));
        changed |= live != *live_before(liveness, i);
        *live_before(liveness, i) = live;
        if (may_be_jumped_to(liveness, i))
            liveness->at_labels |= live;
    }
    return changed;
}

static bool find_liveness(struct liveness *liveness)
{
    *live_before(liveness, liveness->function->end_node) = CCS_ARM_SET_ALL;
    for (unsigned pass = 0; pass < MOST_PASSES; pass++)
        if (!spread_backwards(liveness))
            return true;
    return false;
}

/* Even where nothing reads them again: a debugger wants LR, and -ffixed-r9 may be in force. */
static uint32_t untouched_registers(const struct program *program, const struct function *function)
{
    uint32_t untouched = CALLEE_SAVED | CCS_ARM_SET_LR;
    for (size_t i = function->first_node; i < function->end_node; i++)
        untouched &= ~program->instructions[i].defs;
    return untouched;
}

/* A tail's body takes its unwind directives from one site, so the sites must agree on them. */
static void identify_exits(struct program *program, const struct function *function, size_t first,
                           size_t end)
{
    uint32_t history = function->unwind & CCS_ARM_BLOCK_EHABI ? function->table : 0;
    for (size_t i = first; i < end; i++) {
        const struct node *node = &program->nodes[i];
        if (node->frame && (i == first || node->frame != node[-1].frame))
            history = adopt_name(&program->texts, must_format("%u %u", history, node->frame));
        if (program->instructions[i].role == CCS_ARM_ROLE_EXIT)
            program->instructions[i].identity = history;
    }
}

/* Functions share bodies only if the assembler reads them alike, and the linker treats them so. */
static ccs_arm_outline_block common_to_blocks(struct program *program, struct function *function,
                                              bool same_section)
{
    const struct section *section = &program->sections[function->section];
    const struct mode *mode = &function->mode;
    const bool shared = !same_section && is_in_ordinary_text(program, function);
    function->group =
        adopt_name(&program->texts,
                   must_format("%u %u %d %d %u %u", mode->architecture, mode->fpu, mode->thumb,
                               mode->unified, section->flags, shared ? 0 : function->section));
    return (ccs_arm_outline_block){
        /* A store between an exclusive load and store could keep the pair from ever succeeding. */
        .flags = function->unwind | (mode->thumb ? program->protection : 0) |
                 (shared ? 0 : CCS_ARM_BLOCK_SAME_SECTION) |
                 (function->is_opaque ? CCS_ARM_BLOCK_NO_STACK_SAVE : 0),
        .live_out = untouched_registers(program, function),
        .group = function->group,
        .section = section->full ? 0 : function->section,
    };
}

static void cut_blocks(struct program *program, const struct liveness *liveness,
                       ccs_arm_outline_block common)
{
    const struct function *function = liveness->function;
    for (size_t first = function->first_node, end; first < function->end_node; first = end) {
        end = first + 1;
        while (end < function->end_node && !program->nodes[end].starts_block &&
               !ends_block(&program->nodes[end - 1]))
            end++;
        identify_exits(program, function, first, end);
        program->blocks = must_grow(program->blocks, &program->block_capacity, program->block_count,
                                    sizeof *program->blocks);
        ccs_arm_outline_block *block = &program->blocks[program->block_count++];
        *block = common;
        block->instructions = &program->instructions[first];
        block->count = end - first;
        block->live_out |= live_after(liveness, end - 1);
    }
}

void add_blocks(struct program *program, struct function *function, bool same_section)
{
    const size_t count = function->end_node - function->first_node;
    struct liveness liveness = {program, function, must_allocate(count + 1, sizeof(uint32_t)), 0};
    ccs_arm_outline_block common = common_to_blocks(program, function, same_section);
    if (!find_liveness(&liveness))
        common.live_out = CCS_ARM_SET_ALL;
    function->first_block = program->block_count;
    cut_blocks(program, &liveness, common);
    function->end_block = program->block_count;
    free(liveness.before);
}
