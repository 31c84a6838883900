#include "outline/analysis/roles.h"

#include "outline/analysis/calls.h"

#include <string.h>

/* Any of r0 to r11 may matter to a callee, or to a caller: GCC keeps values in the scratch
 * registers across a call to a function that it has seen to leave them alone. */
enum { SHARED_REGISTERS = 0xfff | CCS_ARM_SET_SP };

struct context {
    const struct program *program;
    const struct function *function;
    bool ip_pending; /* r12 has been written and not yet read, as a static chain would be */
    bool exclusive;  /* between an exclusive load and its store */
};

/* For a call or a jump to another function. Returns whether it may move. */
static bool describe_transfer(const struct context *context, const struct decoded *decoded,
                              const struct callee *callee, ccs_arm_instruction *instruction)
{
    instruction->uses |= callee->is_unconventional ? CCS_ARM_SET_ALL : SHARED_REGISTERS;
    /* GCC adds a number to the name of a nested function. */
    if (context->ip_pending || (context->program->has_static_chains && decoded->symbol &&
                                memchr(decoded->symbol, '.', decoded->symbol_length)))
        instruction->uses |= CCS_ARM_SET_IP;
    /* The linker makes a branch to a missing weak function fall through, out of a body. A
     * conditional Thumb branch reaches only 1 MiB. */
    return !callee->is_unconventional && !callee->may_be_missing && !decoded->conditional;
}

static ccs_arm_role describe_call(const struct context *context, const struct decoded *decoded,
                                  ccs_arm_instruction *instruction)
{
    const struct callee callee = callee_of(context->program, decoded);
    instruction->defs = CCS_ARM_SET_LR | CCS_ARM_SET_IP | CCS_ARM_SET_FLAGS;
    if (!describe_transfer(context, decoded, &callee, instruction) ||
        callee.return_address == READS_IT)
        return CCS_ARM_ROLE_FIXED;
    if (callee.return_address == MAY_READ_IT)
        instruction->flags |= CCS_ARM_INSTRUCTION_READS_RETURN_ADDRESS;
    else if (callee.takes_no_stack)
        instruction->flags |= CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS;
    return decoded->symbol ? CCS_ARM_ROLE_CALL : CCS_ARM_ROLE_CALL_REGISTER;
}

static ccs_arm_role describe_jump(const struct context *context, const struct decoded *decoded,
                                  ccs_arm_instruction *instruction)
{
    const struct callee callee = callee_of(context->program, decoded);
    instruction->uses |= CCS_ARM_SET_LR;
    return describe_transfer(context, decoded, &callee, instruction) ? CCS_ARM_ROLE_EXIT
                                                                     : CCS_ARM_ROLE_FIXED;
}

/* A short jump suits a callee that is sure to be there. lld's --wrap can still replace a global
 * one, and then fails to link, so only a core without a long jump takes that risk. */
static struct function *nearby_callee(const struct context *context, const struct decoded *call)
{
    const enum instruction_set set = instruction_set_of(context->function);
    const struct callee callee = callee_of(context->program, call);
    const bool is_global =
        find_symbol(context->program, call->symbol, call->symbol_length)->is_global;
    return callee.is_certain && set != SET_ARM &&
                   (!is_global || set == SET_THUMB1 || set == SET_V6M)
               ? callee.function
               : NULL;
}

static ccs_arm_role describe_flow(const struct context *context, const struct node *node,
                                  ccs_arm_instruction *instruction)
{
    const struct decoded *decoded = &node->decoded;
    if (node->kind != NODE_INSTRUCTION || node->stays_inside)
        return CCS_ARM_ROLE_FIXED;
    switch (decoded->flow) {
    case FLOW_NEXT:
        return decoded->uses & CCS_ARM_SET_PC ? CCS_ARM_ROLE_FIXED : CCS_ARM_ROLE_PLAIN;
    case FLOW_CALL:
    case FLOW_CALL_REGISTER:
        return describe_call(context, decoded, instruction);
    case FLOW_RETURN:
        instruction->uses |= SHARED_REGISTERS & ~decoded->defs;
        return CCS_ARM_ROLE_EXIT;
    case FLOW_BRANCH:
    case FLOW_JUMP:
        return describe_jump(context, decoded, instruction);
    default:
        return CCS_ARM_ROLE_FIXED;
    }
}

/* Whether the text would mean something else in another file. */
static bool names_local_symbol(const struct program *program, const char *operands)
{
    for (size_t length; (length = next_word(&operands)); operands += length) {
        const struct symbol *symbol = find_symbol(program, operands, length);
        if (starts_with(operands, ".L") || symbol->alias ||
            (symbol->is_defined && !symbol->is_global))
            return true;
    }
    return false;
}

/* The architecture promises progress only to a short loop without calls. */
static void follow_exclusives(struct context *context, const struct node *node)
{
    const char *name = node->statement->name;
    if (starts_with(name, "ldrex") || starts_with(name, "ldaex"))
        context->exclusive = true;
    else if (starts_with(name, "strex") || starts_with(name, "stlex") || is_call(node) ||
             node->decoded.flow == FLOW_RETURN)
        context->exclusive = false;
}

static void describe_node(struct context *context, size_t index)
{
    struct node *node = &context->function->nodes[index];
    const struct decoded *decoded = &node->decoded;
    const struct statement *statement = node->statement;
    ccs_arm_instruction *instruction = &context->function->instructions[index];
    instruction->uses = decoded->uses;
    instruction->defs = decoded->defs;
    /* The assembler shortens a tail call only by chance. */
    instruction->size = decoded->flow == FLOW_BRANCH ? node->most : node->least;
    instruction->stack_form = decoded->stack_form;
    instruction->stack_offset = decoded->stack_offset;
    instruction->callee_register = decoded->callee_register;
    if (decoded->conditional)
        instruction->flags |= CCS_ARM_INSTRUCTION_CONDITIONAL;
    if (index + 1 < context->function->node_count && node[1].frame != node->frame &&
        decoded->flow == FLOW_NEXT)
        instruction->flags |= CCS_ARM_INSTRUCTION_CHANGES_FRAME;
    if (node->no_push)
        instruction->flags |= CCS_ARM_INSTRUCTION_NO_PUSH;
    instruction->role = describe_flow(context, node, instruction);
    follow_exclusives(context, node);
    if (statement->inline_assembly)
        instruction->uses |= CCS_ARM_SET_ALL & ~(uint32_t)CCS_ARM_SET_PC;
    if (statement->inline_assembly || node->pinned || context->exclusive)
        instruction->role = CCS_ARM_ROLE_FIXED;
    if (instruction->role == CCS_ARM_ROLE_CALL)
        node->callee = nearby_callee(context, decoded);
    if (instruction->role != CCS_ARM_ROLE_FIXED) {
        instruction->text = intern(context->program, "%s%s%s", statement->name,
                                   *statement->operands ? " " : "", statement->operands);
        node->is_local = names_local_symbol(context->program, statement->operands);
    }
    context->ip_pending = decoded->defs & CCS_ARM_SET_IP ||
                          (context->ip_pending && !(instruction->uses & CCS_ARM_SET_IP));
}

/* An IT block moves whole or not at all. */
static void fix_split_it_blocks(const struct function *function)
{
    for (size_t first = 0, last; first < function->node_count; first = last + 1) {
        bool whole = true;
        for (last = first; function->instructions[last].flags & CCS_ARM_INSTRUCTION_JOINED; last++)
            whole &= !function->nodes[last + 1].starts_block &&
                     function->instructions[last + 1].role != CCS_ARM_ROLE_FIXED;
        for (size_t i = first; i <= last && !whole; i++)
            function->instructions[i].role = CCS_ARM_ROLE_FIXED;
    }
}

void assign_roles(struct function *function)
{
    struct context context = {.program = function->program, .function = function};
    for (size_t i = 0; i < function->node_count; i++)
        describe_node(&context, i);
    fix_split_it_blocks(function);
}
