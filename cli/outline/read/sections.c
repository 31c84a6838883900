#include "outline/read/sections.h"

#include <string.h>

/* As LLVM and as GCC spell it. */
#define EXECUTE_ONLY_FLAGS "\"axy\" \"0x20000006\""

/* Moves `*text` past the next field and its comma. */
static const char *take_field(const struct program *program, const char **text)
{
    const char *field = *text + strspn(*text, " ");
    const size_t length = strcspn(field, ",");
    *text = field + length + (field[length] == ',');
    return intern(program, "%.*s", (int)length - (length && field[length - 1] == ' '), field);
}

/* For `NAME, "FLAGS", %TYPE, MORE`. The name and what more there is tell sections apart. */
static struct section *find_section(struct program *program, const char *operands)
{
    const char *name = take_field(program, &operands);
    const char *flags = take_field(program, &operands);
    const char *type = take_field(program, &operands);
    const char *key = intern(program, "%s,%s", name, operands);
    struct section *section = g_hash_table_lookup(program->sections, key);
    if (!section) {
        section = g_new(struct section, 1);
        *section = (struct section){.name = name,
                                    .flags = "\"ax\"",
                                    .type = "%progbits",
                                    .more = intern(program, "%s", operands)};
        g_hash_table_insert(program->sections, (void *)key, section);
    }
    if (*flags) {
        section->flags = flags;
        section->full |= *flags != '"'; /* a subsection */
    }
    if (*type)
        section->type = type;
    return section;
}

static void enter(struct section_stack *stack, struct section *section)
{
    stack->previous = stack->current;
    stack->current = section;
}

/* Nothing is known of it, so it takes no bodies and shares none. */
static struct section *unknown_section(struct program *program)
{
    struct section *section = find_section(program, "?");
    section->full = true;
    return section;
}

struct section_stack first_section(struct program *program)
{
    struct section *text = find_section(program, ".text");
    return (struct section_stack){text, text, NULL, g_ptr_array_new()};
}

bool follow_section(struct program *program, struct section_stack *stack,
                    const struct statement *directive)
{
    const char *name = directive->name, *operands = directive->operands;
    GPtrArray *pushed = stack->pushed;
    if (is_one_of(name, ".text .data .bss") && !*operands) {
        enter(stack, find_section(program, name));
    } else if (is_one_of(name, ".section")) {
        enter(stack, find_section(program, operands));
    } else if (is_one_of(name, ".pushsection")) {
        g_ptr_array_add(pushed, stack->previous);
        g_ptr_array_add(pushed, stack->current);
        enter(stack, find_section(program, operands));
    } else if (is_one_of(name, ".popsection") && pushed->len) {
        stack->current = g_ptr_array_steal_index(pushed, pushed->len - 1);
        stack->previous = g_ptr_array_steal_index(pushed, pushed->len - 1);
    } else if (is_one_of(name, ".previous")) {
        enter(stack, stack->previous);
    } else if (is_one_of(name, ".handlerdata")) {
        stack->before_handler_data = stack->current;
        enter(stack, find_section(program, ".ARM.extab"));
    } else if (is_one_of(name, ".fnend") && stack->before_handler_data) {
        enter(stack, stack->before_handler_data);
        stack->before_handler_data = NULL;
    } else if (is_one_of(name, ".text .data .bss .subsection .popsection")) {
        enter(stack, unknown_section(program));
    } else {
        return false;
    }
    return true;
}

bool is_text_of_kind(const struct section *section, const char *kind)
{
    if (!starts_with(section->name, ".text."))
        return false;
    const char *rest = section->name + strlen(".text.");
    return is_among(rest, strcspn(rest, "."), kind);
}

bool is_execute_only(const struct section *section)
{
    return is_one_of(section->flags, EXECUTE_ONLY_FLAGS);
}

bool is_in_group(const struct section *section)
{
    return strchr(section->flags, 'G');
}

/* The names that compilers choose without -ffunction-sections, and that programmers do not. */
static bool is_in_common_text(const struct function *function)
{
    const char *section = function->section->name;
    return is_one_of(section, ".text .text.unlikely .text.hot") ||
           is_one_of(section, ".text.unlikely. .text.hot. .text.startup. .text.exit.") ||
           (is_one_of(section, ".text.startup") && is_one_of(function->symbol->name, "main"));
}

static bool is_in_own_text(const struct function *function)
{
    const struct section *section = function->section;
    if (!starts_with(section->name, ".text."))
        return false;
    const char *rest = section->name + strlen(".text."), *dot = strchr(rest, '.');
    return !strcmp(rest, function->symbol->name) ||
           (dot && is_text_of_kind(section, "unlikely hot startup exit") &&
            !strcmp(dot + 1, function->symbol->name));
}

/* A name that the programmer chose, such as .ramfunc or .text.boot, is there for a reason. For a
 * function `boot`, -ffunction-sections would choose the latter, but then leaves .text empty. */
void find_sharing_sections(const struct program *program)
{
    GHashTable *named = program->settings->named_sections;
    bool function_sections = !program->settings->no_function_sections;
    for (size_t i = 0; i < program->functions->len; i++) {
        const struct function *function = function_at(program, i);
        struct section *section = function->section;
        function_sections &= !is_in_common_text(function);
        section->shares = !program->settings->same_section && !*section->more &&
                          is_one_of(section->flags, "\"ax\" " EXECUTE_ONLY_FLAGS) &&
                          !(named && g_hash_table_contains(named, section->name));
    }
    for (size_t i = 0; i < program->functions->len; i++) {
        const struct function *function = function_at(program, i);
        function->section->shares &=
            is_in_common_text(function) || (function_sections && is_in_own_text(function));
    }
}
