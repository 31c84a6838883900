/* Links each node to its label, and describes it to the library. */
#include "outline/program.h"

#include "message.h"
#include "outline/operand.h"

#include <ctype.h>
#include <string.h>

/* Any of r0 to r11 may matter to a callee, or to a caller: GCC keeps values in the scratch
 * registers across a call to a function that it has seen to leave them alone. */
enum { SHARED_REGISTERS = 0xfff | CCS_ARM_SET_SP };

/* These find their caller's LR on the stack, or call back into their caller. */
#define UNCONVENTIONAL_CALLEES "__gnu_mcount_nc mcount _mcount __mcount __morestack __chkstk"

#define REGISTER_CALLEES "memcpy memmove memset memcmp strlen strcmp malloc realloc free"

struct context {
    struct program *program;
    struct function *function;
    bool ip_pending; /* r12 has been written and not yet read, as a static chain would be */
};

static bool lies_inside(const struct context *context, const struct symbol *symbol)
{
    return symbol->function == (size_t)(context->function - context->program->functions) + 1 &&
           !symbol->is_entry;
}

static const struct statement *statement_of(const struct context *context, const struct node *node)
{
    return &context->program->source->statements[node->statement];
}

/* Text that is not understood could depend on a distance that is about to change. */
static void check_unknown(const struct context *context, const struct statement *statement)
{
    size_t length;
    for (const char *word = statement->operands; (length = next_word(&word)); word += length) {
        const bool numbered_label = isdigit((unsigned char)*word) &&
                                    length == strspn(word, "0123456789") + 1 &&
                                    strchr("bf", word[length - 1]);
        if (core_register(word, length) == REGISTER_PC || is_among(word, length, ".") ||
            (numbered_label && !statement->inline_assembly) ||
            lies_inside(context, find_symbol(context->program, word, length)))
            freeze(context->function,
                   "an instruction that is not understood depends on its address");
    }
}

/* A table of bytes or halfwords holds distances, as in `.byte (.L5-.L2)/2`. */
static void link_data(const struct context *context, struct node *node)
{
    const struct statement *statement = statement_of(context, node);
    if (!is_one_of(statement->name, ".byte .short .2byte .hword"))
        return;
    size_t ends[2], count = 0, length;
    for (const char *word = statement->operands; (length = next_word(&word)); word += length) {
        const struct symbol *symbol = find_symbol(context->program, word, length);
        if (lies_inside(context, symbol) && count++ < 2)
            ends[count - 1] = symbol->node;
    }
    if (count == 2 && strstr(statement->operands, ")/2")) {
        node->stays_inside = true;
        node->target = ends[0];
        node->origin = ends[1];
        node->decoded.reach.bytes = node->most == 1 ? 2 * UINT8_MAX : 2 * UINT16_MAX;
    } else if (count) {
        freeze(context->function, "it has a table that is not understood");
    }
}

static void link_symbol(const struct context *context, struct node *node)
{
    const struct decoded *decoded = &node->decoded;
    const struct symbol *symbol =
        find_symbol(context->program, decoded->symbol, decoded->symbol_length);
    node->stays_inside = lies_inside(context, symbol);
    node->target = symbol->node;
    if (node->stays_inside) {
        if (decoded->flow == FLOW_CALL)
            freeze(context->function, "it calls one of its own labels");
    } else if (decoded->reach.bytes) {
        freeze(context->function, "it needs a label outside it to be near");
        context->program->sections[context->function->section].full = true;
    } else if (!symbol->is_function && (symbol->function || starts_with(decoded->symbol, ".L"))) {
        freeze(context->function, "it branches into other code");
    }
}

/* Position-independent code adds a distance in a register to the PC, at a label. */
static bool adds_pc_at_label(const struct context *context, const struct node *node)
{
    return node->labelled && node->decoded.uses & ADDRESS_REGISTERS &&
           !strchr(statement_of(context, node)->operands, '#');
}

static void link_node(const struct context *context, struct node *node)
{
    const struct decoded *decoded = &node->decoded;
    if (node->kind == NODE_DATA)
        link_data(context, node);
    else if (decoded->flow == FLOW_UNKNOWN)
        check_unknown(context, statement_of(context, node));
    else if (decoded->symbol)
        link_symbol(context, node);
    else if (decoded->uses & CCS_ARM_SET_PC && decoded->flow != FLOW_TABLE &&
             !adds_pc_at_label(context, node))
        freeze(context->function, "it reads the PC");
}

static bool takes_no_stack(const struct program *program, const struct decoded *call)
{
    const struct symbol *callee = find_symbol(program, call->symbol, call->symbol_length);
    if (callee->is_entry)
        return program->functions[callee->function - 1].takes_no_stack;
    return !callee->is_defined && (starts_with(call->symbol, "__aeabi_") ||
                                   is_among(call->symbol, call->symbol_length, REGISTER_CALLEES));
}

/* For a call or a jump to another function. Returns whether it may move. */
static bool describe_transfer(const struct context *context, const struct decoded *decoded,
                              ccs_arm_instruction *instruction)
{
    const struct program *program = context->program;
    instruction->uses |= SHARED_REGISTERS;
    /* GCC adds a number to the name of a nested function. */
    if (context->ip_pending || (program->has_static_chains && decoded->symbol &&
                                memchr(decoded->symbol, '.', decoded->symbol_length)))
        instruction->uses |= CCS_ARM_SET_IP;
    if (!decoded->symbol)
        return true;
    if (starts_with(decoded->symbol, BODY_PREFIX) ||
        is_among(decoded->symbol, decoded->symbol_length, UNCONVENTIONAL_CALLEES)) {
        instruction->uses = CCS_ARM_SET_ALL;
        return false;
    }
    /* The linker makes a branch to a missing weak function fall through, out of a body. */
    const struct symbol *symbol = find_symbol(program, decoded->symbol, decoded->symbol_length);
    return !symbol->is_weak || symbol->is_defined;
}

static ccs_arm_role describe_call(const struct context *context, const struct decoded *decoded,
                                  ccs_arm_instruction *instruction)
{
    instruction->defs = CCS_ARM_SET_LR | CCS_ARM_SET_IP | CCS_ARM_SET_FLAGS;
    if (!describe_transfer(context, decoded, instruction) || decoded->conditional)
        return CCS_ARM_ROLE_FIXED;
    if (!decoded->symbol)
        return CCS_ARM_ROLE_CALL_REGISTER;
    if (takes_no_stack(context->program, decoded))
        instruction->flags |= CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS;
    return CCS_ARM_ROLE_CALL;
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
        instruction->uses |= CCS_ARM_SET_LR;
        /* A conditional Thumb branch reaches only 1 MiB. */
        return describe_transfer(context, decoded, instruction) && !decoded->conditional
                   ? CCS_ARM_ROLE_EXIT
                   : CCS_ARM_ROLE_FIXED;
    default:
        return CCS_ARM_ROLE_FIXED;
    }
}

static const char *text_of(struct names *texts, const struct statement *statement)
{
    return name_text(texts, adopt_name(texts, must_format("%s%s%s", statement->name,
                                                          *statement->operands ? " " : "",
                                                          statement->operands)));
}

static void describe_node(struct context *context, size_t index)
{
    struct program *program = context->program;
    const struct node *node = &program->nodes[index];
    const struct decoded *decoded = &node->decoded;
    const struct statement *statement = statement_of(context, node);
    ccs_arm_instruction *instruction = &program->instructions[index];
    instruction->uses = decoded->uses;
    instruction->defs = decoded->defs;
    /* The assembler shortens a tail call only by chance. */
    instruction->size = decoded->flow == FLOW_BRANCH ? node->most : node->least;
    instruction->stack_form = decoded->stack_form;
    instruction->stack_offset = decoded->stack_offset;
    instruction->callee_register = decoded->callee_register;
    if (decoded->conditional)
        instruction->flags |= CCS_ARM_INSTRUCTION_CONDITIONAL;
    if (index + 1 < context->function->end_node && node[1].frame != node->frame &&
        decoded->flow == FLOW_NEXT)
        instruction->flags |= CCS_ARM_INSTRUCTION_CHANGES_FRAME;
    instruction->role = describe_flow(context, node, instruction);
    if (statement->inline_assembly)
        instruction->role = CCS_ARM_ROLE_FIXED;
    if (instruction->role != CCS_ARM_ROLE_FIXED)
        instruction->text = text_of(&program->texts, statement);
    context->ip_pending = decoded->defs & CCS_ARM_SET_IP ||
                          (context->ip_pending && !(instruction->uses & CCS_ARM_SET_IP));
}

/* An IT block moves whole or not at all. */
static void fix_split_it_blocks(struct program *program, const struct function *function)
{
    for (size_t first = function->first_node, last; first < function->end_node; first = last + 1) {
        bool whole = true;
        for (last = first; program->instructions[last].flags & CCS_ARM_INSTRUCTION_JOINED; last++)
            whole &= !program->nodes[last + 1].starts_block &&
                     program->instructions[last + 1].role != CCS_ARM_ROLE_FIXED;
        for (size_t i = first; i <= last && !whole; i++)
            program->instructions[i].role = CCS_ARM_ROLE_FIXED;
    }
}

void assign_roles(struct program *program, struct function *function)
{
    struct context context = {program, function, false};
    for (size_t i = function->first_node; i < function->end_node; i++)
        link_node(&context, &program->nodes[i]);
    if (function->frozen)
        return;
    for (size_t i = function->first_node; i < function->end_node; i++)
        describe_node(&context, i);
    fix_split_it_blocks(program, function);
}
