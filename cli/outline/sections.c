#include "outline/program.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

/* Executable, and perhaps execute-only as LLVM and as GCC spell it. */
#define TEXT_FLAGS "\"ax\" \"axy\" \"0x20000006\""

/* Moves `*text` past the next field and its comma. */
static size_t take_field(const char **text, const char **field)
{
    *field = *text + strspn(*text, " ");
    size_t length = strcspn(*field, ",");
    *text = *field + length + ((*field)[length] == ',');
    return length - (length && (*field)[length - 1] == ' ');
}

/* For `NAME, "FLAGS", %TYPE, MORE`. The name and what more there is tell sections apart. */
static uint32_t find_section(struct program *program, const char *operands)
{
    const char *more = operands, *name, *flags, *type;
    const size_t name_length = take_field(&more, &name);
    const size_t flags_length = take_field(&more, &flags);
    take_field(&more, &type);
    const size_t known = program->section_names.count;
    const uint32_t number =
        adopt_name(&program->section_names,
                   must_format("%.*s%s%s", (int)name_length, name, *more ? "," : "", more));
    if (number > known) {
        program->sections = must_grow(program->sections, &program->section_capacity, number,
                                      sizeof *program->sections);
        program->sections[number] = (struct section){
            .name = name_text(&program->section_names, number),
            .directive = operands,
            .flags = add_name(&program->texts, "\"ax\"", 4),
            .ordinary = !*more,
        };
    }
    struct section *section = &program->sections[number];
    if (flags_length) {
        section->flags = add_name(&program->texts, flags, flags_length);
        section->ordinary &= is_among(flags, flags_length, TEXT_FLAGS);
        section->full |= *flags != '"'; /* a subsection */
    }
    return number;
}

static void enter(struct section_stack *stack, uint32_t section)
{
    stack->previous = stack->current;
    stack->current = section;
}

/* Nothing is known of it, so it takes no bodies and shares none. */
static uint32_t unknown_section(struct program *program)
{
    const uint32_t number = find_section(program, "?");
    program->sections[number].full = true;
    return number;
}

void enter_first_section(struct program *program, struct section_stack *stack)
{
    stack->current = stack->previous = find_section(program, ".text");
}

static void push(struct section_stack *stack, uint32_t section)
{
    stack->pushed = must_grow(stack->pushed, &stack->capacity, stack->count, sizeof section);
    stack->pushed[stack->count++] = section;
}

bool follow_section(struct program *program, struct section_stack *stack,
                    const struct statement *directive)
{
    const char *name = directive->name, *operands = directive->operands;
    if (is_one_of(name, ".text .data .bss") && !*operands) {
        enter(stack, find_section(program, name));
    } else if (is_one_of(name, ".section")) {
        enter(stack, find_section(program, operands));
    } else if (is_one_of(name, ".pushsection")) {
        push(stack, stack->previous);
        push(stack, stack->current);
        enter(stack, find_section(program, operands));
    } else if (is_one_of(name, ".popsection") && stack->count) {
        stack->current = stack->pushed[--stack->count];
        stack->previous = stack->pushed[--stack->count];
    } else if (is_one_of(name, ".previous")) {
        enter(stack, stack->previous);
    } else if (is_one_of(name, ".handlerdata")) {
        stack->before_handler_data = stack->current;
        enter(stack, find_section(program, ".ARM.extab"));
    } else if (is_one_of(name, ".fnend") && stack->before_handler_data) {
        enter(stack, stack->before_handler_data);
        stack->before_handler_data = 0;
    } else if (is_one_of(name, ".text .data .bss .subsection .popsection")) {
        enter(stack, unknown_section(program));
    } else {
        return false;
    }
    return true;
}

/* A name that the programmer chose, such as .ramfunc or .text.boot, is there for a reason. */
bool is_in_ordinary_text(const struct program *program, const struct function *function)
{
    const struct section *section = &program->sections[function->section];
    if (!section->ordinary || !starts_with(section->name, ".text"))
        return false;
    const char *name = name_text(&program->symbol_names, function->symbol);
    const char *rest = section->name + strlen(".text");
    if (*rest == '.' && strcmp(rest + 1, name) == 0)
        return true;
    const size_t kind = *rest ? 1 + strcspn(rest + 1, ".") : 0;
    if (is_among(rest, kind, ".unlikely .startup .hot .exit"))
        rest += kind;
    return !*rest || (*rest == '.' && (!rest[1] || strcmp(rest + 1, name) == 0));
}
