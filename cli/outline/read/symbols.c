#include "outline/read/symbols.h"

#include <stdlib.h>
#include <string.h>

/* For `NAME, EXPRESSION`. */
static void read_alias(struct program *program, const char *operands)
{
    const size_t length = word_length(operands);
    struct symbol *symbol = add_symbol(program, operands, length);
    symbol->is_defined = true;
    symbol->alias = operands + length + strspn(operands + length, " ,=");
}

static void read_bindings(struct program *program, const char *directive, const char *names)
{
    for (size_t length; (length = next_word(&names)); names += length) {
        struct symbol *symbol = add_symbol(program, names, length);
        symbol->is_weak |= starts_with(directive, ".weak");
        if (is_one_of(directive, ".hidden .internal .protected"))
            symbol->is_hidden = true;
        else
            symbol->is_global = true;
    }
}

static void read_directive(struct program *program, const struct statement *directive)
{
    const char *name = directive->name, *operands = directive->operands;
    const size_t length = word_length(operands);
    program->has_macros |= is_one_of(name, ".macro .include");
    if (*operands == '=') {
        const char *text = program->source.text + directive->start;
        read_alias(program, intern(program, "%.*s%s", (int)strlen(name), text + strspn(text, " \t"),
                                   operands));
    } else if (is_one_of(name, ".set .thumb_set .equ .equiv .eqv")) {
        read_alias(program, operands);
    } else if (is_one_of(name, ".type")) {
        struct symbol *symbol = add_symbol(program, operands, length);
        symbol->is_indirect = strstr(operands + length, "gnu_indirect_function");
        symbol->is_function =
            strstr(operands + length, "%function") || strstr(operands + length, "#function") ||
            strstr(operands + length, "\"function\"") || strstr(operands + length, "STT_FUNC");
    } else if (is_one_of(name, ".file")) {
        program->last_line_file = MAX(program->last_line_file, strtoul(operands, NULL, 10));
        program->has_file_digests |= strstr(operands, "\" md5 0x") != NULL;
    } else if (is_one_of(name, ".macro")) {
        add_symbol(program, operands, length)->is_macro = true;
    } else if (is_one_of(name, ".lcomm .local .symver")) {
        /* The name means something of this file's own. */
        add_symbol(program, operands, length)->is_defined = true;
    } else if (is_one_of(name, ".weakref")) {
        struct symbol *symbol = add_symbol(program, operands, length);
        symbol->is_weak = true;
        symbol->alias = "";
    } else if (is_one_of(name, ".global .globl .weak .hidden .internal .protected")) {
        read_bindings(program, name, operands);
    }
}

void read_symbols(struct program *program)
{
    for (size_t i = 0; i < program->source.count; i++) {
        const struct statement *statement = &program->source.statements[i];
        if (statement->kind == STATEMENT_LABEL)
            add_symbol(program, statement->name, strlen(statement->name))->is_defined = true;
        else if (statement->kind == STATEMENT_DIRECTIVE)
            read_directive(program, statement);
        else if (statement->kind == STATEMENT_REMARK)
            program->has_static_chains |= starts_with(statement->operands, "Nested: function");
        if (statement->kind != STATEMENT_REMARK)
            program->is_position_independent |=
                strstr(statement->operands, "(PLT)") || strstr(statement->operands, "(GOT");
    }
}
