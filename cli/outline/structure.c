/* Finds the functions: each runs from a label of type %function to its .size. */
#include "outline/program.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

/* At 8 bytes a statement, this keeps a section within half the reach of a Thumb bl. */
enum { MOST_STATEMENTS_IN_REACH = 1 << 20 };

struct walker {
    struct program *program;
    struct processor fallback;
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
    else if (mode->thumb && !mode->processor.thumb2)
        freeze(function, "it is Thumb-1 code");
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
    program->functions = must_grow(program->functions, &program->function_capacity,
                                   program->function_count, sizeof *program->functions);
    struct function *function = walker->function = &program->functions[program->function_count++];
    *function = (struct function){.symbol = (uint32_t)(symbol - program->symbols),
                                  .section = walker->sections.current,
                                  .mode = walker->mode,
                                  .first_statement = index};
    walker->has_code = walker->has_size = false;
    if (interrupts || walker->in_cfi || walker->in_table)
        freeze(function, "it has no clear start");
    if (walker->condition_depth)
        freeze(function, "it is assembled conditionally or repeatedly");
    if (starts_with(name_text(&program->symbol_names, function->symbol), BODY_PREFIX))
        freeze(function, "it has been outlined already");
}

static void walk_label(struct walker *walker, size_t index, const char *name)
{
    struct program *program = walker->program;
    struct symbol *symbol = find_symbol(program, name, strlen(name));
    if (symbol->is_function && (!walker->function || walker->has_code))
        open_function(walker, index, symbol);
    if (walker->function && walker->function->section == walker->sections.current) {
        symbol->function = (uint32_t)program->function_count;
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
        program->sections[walker->sections.current].full = true;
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
    follow_mode(program, &walker->mode, walker->fallback, directive);
    if (is_one_of(name, ".cfi_startproc .cfi_endproc"))
        walker->in_cfi = strcmp(name, ".cfi_startproc") == 0;
    else if (starts_with(name, ".if") || is_one_of(name, ".rept .irp .irpc"))
        walker->condition_depth++;
    else if (is_one_of(name, ".endif .endr") && walker->condition_depth)
        walker->condition_depth--;
    else if (is_one_of(name, ".size") && walker->function)
        walker->has_size |= find_symbol(program, operands, word_length(operands)) ==
                            &program->symbols[walker->function->symbol];
    if (is_one_of(name, ".space .skip .zero .fill .org .incbin .include .rept"))
        program->sections[walker->sections.current].full = true;
}

/* Debug information may point between any two instructions, and does not make them a target. */
static void mark_uses(const struct walker *walker, const struct statement *statement)
{
    const struct program *program = walker->program;
    const char *section = program->sections[walker->sections.current].name;
    if (starts_with(section, ".debug_") || is_one_of(statement->name, ".loc .size .type"))
        return;
    size_t length;
    for (const char *word = statement->operands; (length = next_word(&word)); word += length)
        find_symbol(program, word, length)->is_used = true;
}

/* What a macro holds happens where it is used, not where it is defined. */
static bool is_in_macro(struct walker *walker, const struct statement *statement)
{
    const bool directive = statement->kind == STATEMENT_DIRECTIVE;
    walker->macro_depth += directive && strcmp(statement->name, ".macro") == 0;
    const bool inside = walker->macro_depth;
    walker->macro_depth -= inside && directive && strcmp(statement->name, ".endm") == 0;
    if (inside && strchr(statement->operands, '='))
        walker->program->sections[walker->sections.current].full = true;
    return inside;
}

static void walk(struct walker *walker, size_t index)
{
    struct program *program = walker->program;
    const struct statement *statement = &program->source->statements[index];
    program->statement_sections[index] = walker->sections.current;
    if (statement->kind == STATEMENT_REMARK)
        return;
    mark_uses(walker, statement);
    if (is_in_macro(walker, statement))
        return;
    struct section *section = &program->sections[walker->sections.current];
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

void read_program(const struct source *source, struct processor assumed, struct processor fallback,
                  struct program *program)
{
    *program = (struct program){
        .source = source,
        .statement_sections = must_allocate(source->count, sizeof *program->statement_sections),
    };
    read_symbols(program);
    struct walker walker = {.program = program, .fallback = fallback, .mode.processor = assumed};
    enter_first_section(program, &walker.sections);
    for (size_t i = 0; i < source->count; i++)
        walk(&walker, i);
    if (walker.function)
        close_function(&walker, source->count);
    free(walker.sections.pushed);

    /* Most statements never become nodes, and their share of these pages is never touched. */
    program->nodes = must_allocate(source->count, sizeof *program->nodes);
    program->instructions = must_allocate(source->count, sizeof *program->instructions);
    for (size_t i = 0; i < program->function_count; i++)
        read_function(program, &program->functions[i]);
    for (size_t i = 0; i < program->function_count; i++)
        assign_roles(program, &program->functions[i]);
}

void program_release(struct program *program)
{
    names_release(&program->texts);
    names_release(&program->section_names);
    names_release(&program->symbol_names);
    free(program->sections);
    free(program->symbols);
    free(program->statement_sections);
    free(program->functions);
    free(program->nodes);
    free(program->instructions);
    free(program->blocks);
}
