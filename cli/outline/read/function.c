#include "outline/read/function.h"

#include "outline/syntax/cfi.h"
#include "outline/syntax/mnemonic.h"

#include <stdlib.h>
#include <string.h>

#define PLACELESS_DIRECTIVES                                                                       \
    ".file .syntax .thumb .thumb_func .arm .code .type .size .global .globl .weak .hidden .local " \
    ".fnend .personality .personalityindex .handlerdata .text .data .bss .section .pushsection "   \
    ".popsection .previous .eabi_attribute .arch .arch_extension .cpu .fpu"
#define TABLE_DIRECTIVES ".save .vsave .pad .setfp .movsp .unwind_raw"

enum { LARGEST_ALIGNMENT = 12, LONGEST_TABLE = 4096 };

struct reader {
    struct program *program;
    struct function *function;
    struct cfi cfi;
    const char *frame;
    bool frame_changed;
    bool labelled, address_taken, starts_block; /* of the next node */
    unsigned it_left;
    bool no_arguments, not_variadic; /* as GCC remarks */
};

static struct node *add_node(struct reader *reader, enum node_kind kind,
                             const struct statement *statement)
{
    struct function *function = reader->function;
    if (reader->frame_changed) {
        g_autofree char *frame = describe_frame(&reader->cfi.frame);
        reader->frame = intern(reader->program, "%s", frame);
    }
    function->instructions[function->node_count].flags = frame_flags(&reader->cfi.frame);
    struct node *node = &function->nodes[function->node_count++];
    *node = (struct node){.kind = kind,
                          .statement = statement,
                          .place = statement,
                          .labelled = reader->labelled,
                          .address_taken = reader->address_taken,
                          .starts_block = reader->labelled || reader->starts_block,
                          .frame = reader->frame};
    reader->labelled = reader->address_taken = reader->starts_block = reader->frame_changed = false;
    return node;
}

static void read_label(struct reader *reader, const char *name)
{
    struct symbol *symbol = add_symbol(reader->program, name, strlen(name));
    symbol->node = reader->function->node_count;
    if (symbol->is_entry)
        return;
    reader->labelled |= symbol->is_used || !starts_with(name, ".L");
    reader->address_taken |= symbol->is_address_taken || !starts_with(name, ".L");
}

/* For a directive that has no size. */
static void read_marker(struct reader *reader, const struct statement *directive)
{
    struct function *function = reader->function;
    const char *name = directive->name, *operands = directive->operands;
    if (is_one_of(name, ".loc")) {
        function->line = operands;
        /* This asserts that the address has advanced since the last .loc. */
        if (strstr(operands, "view 0"))
            freeze(function, "its line table depends on where its instructions are");
    } else if (starts_with(name, ".cfi_")) {
        function->unwind |= CCS_ARM_BLOCK_CFI;
        reader->frame_changed = true;
        if (!follow_cfi(&reader->cfi, directive))
            freeze(function, "it has a .cfi directive that is not understood");
    } else if (is_one_of(name, ".fnstart")) {
        function->unwind = (function->unwind & CCS_ARM_BLOCK_CFI) | CCS_ARM_BLOCK_EHABI;
    } else if (is_one_of(name, ".cantunwind")) {
        function->unwind = (function->unwind & CCS_ARM_BLOCK_CFI) | CCS_ARM_BLOCK_CANTUNWIND;
    } else if (is_one_of(name, TABLE_DIRECTIVES) && strlen(function->table) < LONGEST_TABLE) {
        function->table = intern(reader->program, "%s%s %s\n", function->table, name, operands);
    } else if (!is_one_of(name, PLACELESS_DIRECTIVES)) {
        freeze(function, "it has a directive that is not understood");
    }
}

/* At most; 0 if it is not data. */
static uint32_t data_size(const struct statement *directive)
{
    static const char *const widths[] = {".byte", ".short .2byte .hword .inst.n",
                                         ".word .long .4byte .int .float .inst .inst.w",
                                         ".quad .8byte .double"};
    if (is_one_of(directive->name, ".ascii .asciz .string"))
        return (uint32_t)(directive->end - directive->start);
    uint32_t count = 1;
    for (const char *next = directive->operands; *next; next++)
        count += *next == ',';
    for (unsigned i = 0; i < sizeof widths / sizeof *widths; i++)
        if (is_one_of(directive->name, widths[i]))
            return count << i;
    return 0;
}

/* 0 if it is no alignment that is understood. */
static uint32_t alignment_of(const struct statement *directive)
{
    if (!is_one_of(directive->name, ".align .p2align .balign"))
        return 0;
    char *end;
    const unsigned long value = strtoul(directive->operands, &end, 0);
    if (end == directive->operands || (*end && *end != ','))
        return 0;
    if (is_one_of(directive->name, ".balign"))
        return value <= 1 << LARGEST_ALIGNMENT ? (uint32_t)value : 0;
    /* To GNU as, `.align 0` means 4 bytes. */
    return value > LARGEST_ALIGNMENT ? 0 : value ? UINT32_C(1) << value : 4;
}

static void read_directive(struct reader *reader, const struct statement *directive)
{
    const struct function *function = reader->function;
    const uint32_t size = data_size(directive), alignment = alignment_of(directive);
    if (!size && !alignment) {
        read_marker(reader, directive);
        return;
    }
    if (reader->it_left)
        freeze(reader->function, "it has data in an IT block");
    const bool after_data =
        function->node_count && function->nodes[function->node_count - 1].kind != NODE_INSTRUCTION;
    const uint32_t unit = after_data ? 1 : reader->function->mode.thumb ? 2 : 4;
    struct node *node = add_node(reader, size ? NODE_DATA : NODE_ALIGN, directive);
    node->starts_block = reader->starts_block = true;
    if (size) {
        node->least = node->most = size;
        node->decoded.uses = CCS_ARM_SET_ALL;
    } else {
        node->most = alignment > unit ? alignment - unit : 0;
        node->decoded.flow = FLOW_NEXT;
    }
}

static void follow_it_block(struct reader *reader, const char *name)
{
    const size_t index = reader->function->node_count - 1;
    if (reader->it_left)
        reader->it_left--;
    if (reader->function->mode.thumb && it_length(name))
        reader->it_left = it_length(name);
    if (reader->it_left)
        reader->function->instructions[index].flags |= CCS_ARM_INSTRUCTION_JOINED;
}

/* Thumb-1 uses bl for what is no call: a far jump within the function, and a switch. */
static void reinterpret_call(const struct source *source, struct node *node)
{
    struct decoded *decoded = &node->decoded;
    const char *line = source->text + node->statement->start;
    const gssize length = (gssize)(node->statement->end - node->statement->start);
    if (starts_with(decoded->symbol, ".LBB") || g_strstr_len(line, length, "far jump")) {
        decoded->flow = FLOW_BRANCH;
        decoded->defs = CCS_ARM_SET_LR;
    } else if (starts_with(decoded->symbol, "__gnu_thumb1_case_")) {
        *decoded = (struct decoded){.flow = FLOW_TABLE,
                                    .uses = 1 | CCS_ARM_SET_SP | CCS_ARM_SET_PC,
                                    .defs = CCS_ARM_SET_LR,
                                    .sizes = WIDE};
    }
}

static bool is_speculation_barrier(const struct function *function, const struct node *node)
{
    return is_one_of(node->statement->name, "dsb sb") && node > function->nodes &&
           !node->labelled && !node[-1].decoded.conditional &&
           (node[-1].decoded.flow == FLOW_RETURN || node[-1].decoded.flow == FLOW_JUMP);
}

static void read_instruction(struct reader *reader, const struct statement *statement)
{
    struct function *function = reader->function;
    struct program *program = reader->program;
    struct node *node = add_node(reader, NODE_INSTRUCTION, statement);
    const struct dialect dialect = {instruction_set_of(function), reader->it_left > 0,
                                    function->mode.processor.microcontroller};
    node->decoded = decode(statement->name, statement->operands, dialect);
    if (node->decoded.flow == FLOW_CALL && dialect.set >= SET_THUMB1)
        reinterpret_call(&program->source, node);
    node->least = node->decoded.sizes & NARROW ? 2 : 4;
    node->most = node->decoded.sizes & WIDE ? 4 : 2;
    follow_it_block(reader, statement->name);
    program->has_speculation_barriers |= is_speculation_barrier(function, node);

    const bool opaque = statement->inline_assembly || node->decoded.flow == FLOW_UNKNOWN;
    function->is_opaque |= opaque;
    if (program->has_macros &&
        (opaque || find_symbol(program, statement->name, strlen(statement->name))->is_macro))
        freeze(function, "it may use a macro");
}

static void read_remark(struct reader *reader, const char *text)
{
    reader->no_arguments |= starts_with(text, "args = 0, pretend = 0,");
    reader->not_variadic |=
        starts_with(text, "frame_needed = ") && strstr(text, "uses_anonymous_args = 0");
    reader->function->has_frame_pointer |= starts_with(text, "frame_needed = 1");
}

void read_function(struct function *function)
{
    struct program *program = function->program;
    struct reader reader = {.program = program, .function = function, .cfi = cfi_on_entry()};
    /* Most statements never become nodes, and their share of these pages is never touched. */
    const size_t most = function->end_statement - function->first_statement + 1;
    function->nodes = g_new0(struct node, most);
    function->instructions = g_new0(ccs_arm_instruction, most);
    for (size_t i = function->first_statement; i < function->end_statement; i++) {
        const struct statement *statement = &program->source.statements[i];
        if (statement->kind == STATEMENT_REMARK)
            read_remark(&reader, statement->operands);
        else if (program->statement_sections[i] != function->section)
            continue;
        else if (statement->kind == STATEMENT_LABEL)
            read_label(&reader, statement->name);
        else if (statement->kind == STATEMENT_DIRECTIVE)
            read_directive(&reader, statement);
        else
            read_instruction(&reader, statement);
    }
    g_array_unref(reader.cfi.remembered);
    if (reader.it_left)
        freeze(function, "it ends in an IT block");
    function->declares_no_stack = reader.no_arguments && reader.not_variadic;
}
