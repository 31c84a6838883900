#include "outline/analysis/blocks.h"

#include "outline/analysis/flow.h"
#include "outline/read/sections.h"

enum { CALLEE_SAVED = 0xff0, LEFT_TO_A_JUMP = 0xfff | CCS_ARM_SET_IP | CCS_ARM_SET_SP };

/* Liveness takes a pass for each level of backward jumps. Past this many, all is live. */
enum { MOST_PASSES = 64 };

struct liveness {
    const struct function *function;
    uint32_t *before;   /* each node, and the end of the function */
    uint32_t at_labels; /* any that a computed jump may go to */
};

static uint32_t live_after(const struct liveness *liveness, size_t index)
{
    const struct node *node = &liveness->function->nodes[index];
    const enum flow flow = node->decoded.flow;
    uint32_t live =
        !ends_block(node) || node->decoded.conditional ? liveness->before[index + 1] : 0;
    if (flow == FLOW_BRANCH && node->stays_inside)
        live |= liveness->before[node->target];
    if (flow == FLOW_JUMP || flow == FLOW_TABLE)
        live |= liveness->at_labels;
    if (flow == FLOW_TABLE && !has_table(liveness->function, index))
        live |= LEFT_TO_A_JUMP | CCS_ARM_SET_LR;
    return live;
}

/* Labels of data, and of the padding before it, are no targets. */
static bool may_be_jumped_to(const struct liveness *liveness, size_t index)
{
    const struct node *nodes = liveness->function->nodes;
    if (!nodes[index].labelled)
        return false;
    const size_t end = liveness->function->node_count;
    const size_t next = index + (nodes[index].kind == NODE_ALIGN);
    return next < end && nodes[next].kind != NODE_DATA;
}

/* Returns whether anything became live. */
static bool spread_backwards(struct liveness *liveness)
{
    const struct function *function = liveness->function;
    bool changed = false;
    for (size_t i = function->node_count; i--;) {
        const ccs_arm_instruction *instruction = &liveness->function->instructions[i];
        const bool conditional = instruction->flags & CCS_ARM_INSTRUCTION_CONDITIONAL;
        const uint32_t live =
            instruction->uses | (live_after(liveness, i) & ~(conditional ? 0 : instruction->defs));
        changed |= live != liveness->before[i];
        liveness->before[i] = live;
        if (may_be_jumped_to(liveness, i))
            liveness->at_labels |= live;
    }
    return changed;
}

static bool find_liveness(struct liveness *liveness)
{
    liveness->before[liveness->function->node_count] = CCS_ARM_SET_ALL;
    for (unsigned pass = 0; pass < MOST_PASSES; pass++)
        if (!spread_backwards(liveness))
            return true;
    return false;
}

struct register_use {
    uint32_t written, pushed;
    uint32_t computed; /* written by something other than a pop */
};

static struct register_use register_use_of(const struct function *function)
{
    struct register_use use = {0};
    for (size_t i = 0; i < function->node_count; i++) {
        const struct node *node = &function->nodes[i];
        use.written |= function->instructions[i].defs;
        if (!node->decoded.moves_sp_only)
            use.computed |= node->decoded.defs;
        else if (node->decoded.access.stores && !node->statement->inline_assembly)
            use.pushed |= node->decoded.access.data;
    }
    return use;
}

/* A tail's body takes its unwind directives from one site, so the sites must agree on them. */
static void identify_instructions(const struct function *function, size_t first, size_t end)
{
    const struct program *program = function->program;
    const char *history = function->unwind & CCS_ARM_BLOCK_EHABI ? function->table : NULL;
    for (size_t i = first; i < end; i++) {
        const struct node *node = &function->nodes[i];
        ccs_arm_instruction *instruction = &function->instructions[i];
        if (node->frame && (i == first || node->frame != node[-1].frame))
            history = intern(program, "%p %p", (const void *)history, (const void *)node->frame);
        const void *identity = instruction->role == CCS_ARM_ROLE_EXIT ? history : NULL;
        if (node->is_local)
            identity = intern(program, "%p in %p", identity, (const void *)program);
        instruction->identity = (uintptr_t)identity;
    }
}

/* Functions share bodies only if the assembler reads them alike, and the linker treats them so. */
static const char *group_of(const struct function *function)
{
    const struct mode *mode = &function->mode;
    const struct section *section = function->section;
    return intern(function->program, "%s %s %d %d %s %s %p", mode->architecture, mode->fpu,
                  instruction_set_of(function), mode->unified, section->flags,
                  function->program->cfi_sections, section->shares ? NULL : (const void *)section);
}

static ccs_arm_outline_block common_to_blocks(const struct function *function)
{
    const struct program *program = function->program;
    const struct register_use use = register_use_of(function);
    ccs_arm_outline_block block = {
        .flags = function->unwind,
        /* Even where nothing reads them again: a debugger wants LR, and -ffixed-r9 may hold. */
        .live_out = (CALLEE_SAVED | (~use.pushed & CCS_ARM_SET_LR)) & ~use.written,
        /* A function saves no global register variable for the sake of using its register. */
        .preserved = CALLEE_SAVED & use.pushed & use.computed,
    };
    if (instruction_set_of(function) == SET_THUMB2)
        block.flags |= program->protection;
    if (!function->section->shares)
        block.flags |= CCS_ARM_BLOCK_SAME_SECTION;
    /* A store between an exclusive load and store could keep the pair from ever succeeding. */
    if (function->is_opaque)
        block.flags |= CCS_ARM_BLOCK_NO_STACK_SAVE;
    if (program->is_position_independent || is_execute_only(function->section))
        block.flags |= CCS_ARM_BLOCK_NO_LITERALS;
    return block;
}

void find_blocks(struct function *function)
{
    g_autofree uint32_t *before = g_new0(uint32_t, function->node_count + 1);
    struct liveness liveness = {function, before, 0};
    ccs_arm_outline_block common = common_to_blocks(function);
    if (!find_liveness(&liveness))
        common.live_out = CCS_ARM_SET_ALL;
    function->group = group_of(function);
    function->blocks = g_array_new(false, false, sizeof common);
    for (size_t first = 0, end; first < function->node_count; first = end) {
        end = first + 1;
        while (end < function->node_count && !function->nodes[end].starts_block &&
               !ends_block(&function->nodes[end - 1]))
            end++;
        identify_instructions(function, first, end);
        ccs_arm_outline_block block = common;
        block.instructions = &function->instructions[first];
        block.count = end - first;
        block.live_out |= live_after(&liveness, end - 1);
        g_array_append_val(function->blocks, block);
    }
}
