#include "outline/read/structure.h"

#include "outline/read/function.h"
#include "outline/read/links.h"
#include "outline/read/mode.h"
#include "outline/read/sections.h"
#include "outline/read/symbols.h"

#include <string.h>

/* At twice the size of an instruction each, this keeps a section within the 4 MiB of the oldest
 * Thumb bl. */
enum { MOST_STATEMENTS_IN_REACH = 1 << 19 };

struct walker {
    struct program *program;
    struct mode mode;
    struct section_stack sections;
    size_t macro_depth, condition_depth;
    bool in_cfi, in_table;
    struct function *function; /* the one that is open */
    bool has_code, has_size;
};

static bool same_mode(const struct mode *a, const struct mode *b)
{
    return a->architecture == b->architecture && a->fpu == b->fpu && a->thumb == b->thumb &&
           a->unified == b->unified;
}

static void check_mode(struct function *function)
{
    const struct mode *mode = &function->mode;
    if (!mode->processor.known)
        freeze(function, "its processor is not known; name one with -march");
    else if (mode->thumb && !mode->unified)
        freeze(function, "it is not in unified syntax");
}

static void close_function(struct walker *walker, size_t end)
{
    struct function *function = walker->function;
    function->end_statement = end;
    check_mode(function);
    if (!walker->has_size || walker->in_cfi || walker->in_table)
        freeze(function, "it has no clear end");
    if (!same_mode(&function->mode, &walker->mode))
        freeze(function, "it changes the assembler's mode");
    if (walker->condition_depth)
        freeze(function, "it is assembled conditionally or repeatedly");
    walker->function = NULL;
}

static void open_function(struct walker *walker, size_t index, const struct symbol *symbol)
{
    struct program *program = walker->program;
    const bool interrupts = walker->function;
    if (interrupts)
        close_function(walker, index);
    struct function *function = walker->function = g_new(struct function, 1);
    *function = (struct function){.program = program,
                                  .symbol = symbol,
                                  .section = walker->sections.current,
                                  .mode = walker->mode,
                                  .number = program->functions->len,
                                  .first_statement = index,
                                  .table = ""};
    g_ptr_array_add(program->functions, function);
    walker->has_code = walker->has_size = false;
    if (interrupts || walker->in_cfi || walker->in_table)
        freeze(function, "it has no clear start");
    if (walker->condition_depth)
        freeze(function, "it is assembled conditionally or repeatedly");
    if (starts_with(symbol->name, BODY_PREFIX))
        freeze(function, "it has been outlined already");
    if (!program->settings->hot && is_text_of_kind(function->section, "hot"))
        freeze(function, "it is marked hot");
}

static void walk_label(struct walker *walker, size_t index, const char *name)
{
    struct symbol *symbol = add_symbol(walker->program, name, strlen(name));
    if (symbol->is_function && (!walker->function || walker->has_code))
        open_function(walker, index, symbol);
    if (walker->function && walker->function->section == walker->sections.current) {
        symbol->function = walker->function;
        symbol->is_entry = symbol->is_function;
    }
}

static void walk_instruction(struct walker *walker, const struct statement *instruction)
{
    struct program *program = walker->program;
    if (is_one_of(instruction->name, "bti pacbti"))
        program->protection |= CCS_ARM_BLOCK_BTI;
    if (is_one_of(instruction->name, "pac pacbti"))
        program->protection |= CCS_ARM_BLOCK_SIGN;
    /* The assembler puts the literal of `ldr r0, =x` at the end of the section. */
    if (strchr(instruction->operands, '='))
        walker->sections.current->full = true;
    struct function *function = walker->function;
    if (!function || function->section != walker->sections.current)
        return;
    if (!walker->has_code && !instruction->inline_assembly)
        function->mode = walker->mode;
    walker->has_code = true;
    if (!instruction->inline_assembly && !same_mode(&function->mode, &walker->mode))
        freeze(function, "it changes the assembler's mode");
    if (walker->has_size)
        freeze(function, "it has no clear end");
}

static void walk_directive(struct walker *walker, const struct statement *directive)
{
    struct program *program = walker->program;
    const char *name = directive->name, *operands = directive->operands;
    if (is_one_of(name, ".fnstart .fnend"))
        walker->in_table = strcmp(name, ".fnstart") == 0;
    if (follow_section(program, &walker->sections, directive))
        return;
    follow_mode(program, &walker->mode, directive);
    if (is_one_of(name, ".cfi_startproc .cfi_endproc"))
        walker->in_cfi = strcmp(name, ".cfi_startproc") == 0;
    else if (starts_with(name, ".if") || is_one_of(name, ".rept .irp .irpc"))
        walker->condition_depth++;
    else if (is_one_of(name, ".endif .endr") && walker->condition_depth)
        walker->condition_depth--;
    else if (is_one_of(name, ".size") && walker->function)
        walker->has_size |=
            find_symbol(program, operands, word_length(operands)) == walker->function->symbol;
    if (is_one_of(name, ".space .skip .zero .fill .org .incbin .include .rept"))
        walker->sections.current->full = true;
}

/* Debug information may point between any two instructions, and does not make them a target. */
static void mark_uses(const struct walker *walker, const struct statement *statement)
{
    const char *section = walker->sections.current->name;
    if (starts_with(section, ".debug_") ||
        is_one_of(statement->name, ".loc .size .type .global .globl"))
        return;
    const bool branches = statement->kind == STATEMENT_INSTRUCTION &&
                          (starts_with(statement->name, "b") || starts_with(statement->name, "cb"));
    size_t length;
    for (const char *word = statement->operands; (length = next_word(&word)); word += length) {
        struct symbol *symbol = lookup_symbol(walker->program, word, length);
        if (symbol) {
            symbol->is_used = true;
            symbol->is_address_taken |= !branches;
        }
    }
}

/* What a macro holds happens where it is used, not where it is defined. */
static bool is_in_macro(struct walker *walker, const struct statement *statement)
{
    const bool directive = statement->kind == STATEMENT_DIRECTIVE;
    walker->macro_depth += directive && strcmp(statement->name, ".macro") == 0;
    const bool inside = walker->macro_depth;
    walker->macro_depth -= inside && directive && strcmp(statement->name, ".endm") == 0;
    if (inside && strchr(statement->operands, '='))
        walker->sections.current->full = true;
    return inside;
}

static void walk(struct walker *walker, size_t index)
{
    struct program *program = walker->program;
    const struct statement *statement = &program->source.statements[index];
    program->statement_sections[index] = walker->sections.current;
    if (statement->kind == STATEMENT_REMARK)
        return;
    mark_uses(walker, statement);
    if (is_in_macro(walker, statement))
        return;
    struct section *section = walker->sections.current;
    if (statement->kind != STATEMENT_LABEL && !is_one_of(statement->name, ".loc"))
        section->full |= ++section->statement_count > MOST_STATEMENTS_IN_REACH;
    if (statement->kind == STATEMENT_LABEL)
        walk_label(walker, index, statement->name);
    else if (statement->kind == STATEMENT_INSTRUCTION)
        walk_instruction(walker, statement);
    else
        walk_directive(walker, statement);
    if (walker->function && walker->has_size && !walker->in_cfi && !walker->in_table)
        close_function(walker, index + 1);
}

/* A line table that the compiler wrote itself would give bodies the line of the function before. */
static bool has_own_line_table(const struct program *program)
{
    const struct section *lines = g_hash_table_lookup(program->sections, ".debug_line,");
    return lines && lines->statement_count > 4;
}

void read_program(struct program *program)
{
    read_symbols(program);
    const char *none = intern(program, "%s", "");
    struct walker walker = {
        .program = program,
        .mode = {.processor = program->settings->assumed, .architecture = none, .fpu = none},
        .sections = first_section(program)};
    for (size_t i = 0; i < program->source.count; i++)
        walk(&walker, i);
    if (walker.function)
        close_function(&walker, program->source.count);
    g_ptr_array_unref(walker.sections.pushed);

    find_sharing_sections(program);
    for (size_t i = 0; i < program->functions->len; i++)
        read_function(function_at(program, i));
    for (size_t i = 0; i < program->functions->len; i++) {
        link_function(function_at(program, i));
        function_at(program, i)->section->full |= has_own_line_table(program);
    }
}
