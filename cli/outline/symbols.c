#include "outline/program.h"

#include "message.h"

#include <string.h>

static struct symbol *add_symbol(struct program *program, const char *name, size_t length)
{
    const size_t known = program->symbol_names.count;
    const uint32_t number = add_name(&program->symbol_names, name, length);
    if (number > known) {
        program->symbols = must_grow(program->symbols, &program->symbol_capacity, number,
                                     sizeof *program->symbols);
        program->symbols[number] = (struct symbol){0};
    }
    return &program->symbols[number];
}

struct symbol *find_symbol(const struct program *program, const char *name, size_t length)
{
    return &program->symbols[find_name(&program->symbol_names, name, length)];
}

static void read_directive(struct program *program, const struct statement *directive)
{
    const char *name = directive->name, *operands = directive->operands;
    size_t length = word_length(operands);
    program->has_macros |= is_one_of(name, ".macro .include");
    if (is_one_of(name, ".type")) {
        add_symbol(program, operands, length)->is_function =
            strstr(operands + length, "%function") || strstr(operands + length, "#function") ||
            strstr(operands + length, "\"function\"") || strstr(operands + length, "STT_FUNC");
    } else if (is_one_of(name, ".macro")) {
        add_symbol(program, operands, length)->is_macro = true;
    } else if (is_one_of(name, ".global .globl .weak .weakref")) {
        for (; (length = next_word(&operands)); operands += length) {
            struct symbol *symbol = add_symbol(program, operands, length);
            symbol->is_global = true;
            symbol->is_weak |= starts_with(name, ".weak");
        }
    }
}

void read_symbols(struct program *program)
{
    const struct source *source = program->source;
    program->symbols = must_allocate(1, sizeof *program->symbols);
    for (size_t i = 0; i < source->count; i++) {
        const struct statement *statement = &source->statements[i];
        if (statement->kind == STATEMENT_LABEL)
            add_symbol(program, statement->name, strlen(statement->name))->is_defined = true;
        else if (statement->kind == STATEMENT_DIRECTIVE)
            read_directive(program, statement);
        else if (statement->kind == STATEMENT_REMARK)
            program->has_static_chains |= starts_with(statement->operands, "Nested: function");
    }
}
