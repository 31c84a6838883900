/* Thunks that jump short follow their callee. The other bodies of a group of functions follow its
 * last function, where the assembler is in their mode. */
#include "outline/print.h"

#include "outline/bodies.h"

#include <string.h>

struct printer {
    struct program *program;
    const struct plan *plans;
    GHashTable *last_in_group;
    GPtrArray **bodies; /* that follow each function, or NULL */
    GString *text;
    size_t copied;    /* of the source */
    size_t statement; /* the next to look at */
    const char *line; /* the operands of some .loc */
    bool has_named_line_file;
};

static void collect_bodies(const struct printer *printer, const struct function *user,
                           const ccs_arm_outline_step *steps, size_t count)
{
    const struct plan *plan = &printer->plans[instruction_set_of(user)];
    for (size_t i = 0; i < count; i++) {
        struct body *body = goes_to_body(&steps[i]) ? &plan->bodies[steps[i].body] : NULL;
        while (body && body->printed_for != printer->program) {
            const struct function *before =
                body->callee ? body->callee
                             : g_hash_table_lookup(printer->last_in_group, user->group);
            if (!printer->bodies[before->number])
                printer->bodies[before->number] = g_ptr_array_new();
            g_ptr_array_add(printer->bodies[before->number], body);
            body->printed_for = printer->program;
            collect_bodies(printer, user, body->code->steps, body->code->count);
            body = body->code->falls_through ? body + 1 : NULL;
        }
    }
}

static void place_bodies(const struct printer *printer)
{
    const struct program *program = printer->program;
    for (size_t i = 0; i < program->functions->len; i++) {
        struct function *function = function_at(program, i);
        if (!function->frozen)
            g_hash_table_insert(printer->last_in_group, (void *)function->group, function);
    }
    for (size_t i = 0; i < program->functions->len; i++) {
        const struct function *function = function_at(program, i);
        for (size_t j = 0; j < function->node_count && !function->frozen; j++)
            collect_bodies(printer, function, function->nodes[j].steps,
                           function->nodes[j].step_count);
    }
}

static void copy_text(struct printer *printer, size_t end)
{
    if (end > printer->copied)
        g_string_append_len(printer->text, printer->program->source.text + printer->copied,
                            (gssize)(end - printer->copied));
    printer->copied = MAX(printer->copied, end);
}

static bool follows_moved_code(const struct symbol *label)
{
    return label->function && !label->function->frozen && label->node &&
           !label->function->nodes[label->node - 1].step_count;
}

/* GCC ends a variable's range inside a call, at `LABEL-1`. Without the call that would lie before
 * the range's start. */
static void mend_ranges(struct printer *printer, const struct statement *statement)
{
    const char *text = printer->program->source.text, *word = text + statement->start;
    if (!strstr(statement->operands, "-1"))
        return;
    for (size_t length; (length = next_word(&word)) && word < text + statement->end; word += length)
        if (starts_with(word + length, "-1") && !word_length(word + length + 2) &&
            follows_moved_code(find_symbol(printer->program, word, length))) {
            copy_text(printer, (size_t)(word - text) + length);
            printer->copied += 2;
        }
}

static void copy_statements(struct printer *printer, size_t end)
{
    const struct program *program = printer->program;
    for (; printer->statement < end; printer->statement++)
        if (starts_with(program->statement_sections[printer->statement]->name, ".debug_"))
            mend_ranges(printer, &program->source.statements[printer->statement]);
}

static void start_line(const struct printer *printer)
{
    if (printer->text->len && printer->text->str[printer->text->len - 1] != '\n')
        g_string_append_c(printer->text, '\n');
}

/* A run in which nothing is outlined keeps the compiler's order. */
static bool is_run_kept(const struct node *first)
{
    for (size_t i = 0; i < first->run_length; i++)
        if (!is_kept(&first[i]))
            return false;
    return first->run_length;
}

static void print_function(struct printer *printer, const struct function *function)
{
    const struct plan *plan = &printer->plans[instruction_set_of(function)];
    for (size_t i = 0; i < function->node_count; i++) {
        const struct node *node = &function->nodes[i];
        if (is_run_kept(node)) {
            i += node->run_length - 1;
            continue;
        }
        if (is_kept(node) && node->place == node->statement)
            continue;
        copy_statements(printer, (size_t)(node->place - printer->program->source.statements));
        copy_text(printer, node->place->start);
        if (node->step_count)
            start_line(printer);
        if (is_kept(node))
            g_string_append_printf(printer->text, "\t%s\t%s\n", node->statement->name,
                                   node->statement->operands);
        else
            for (size_t j = 0; j < node->step_count; j++)
                print_step(printer->text, plan, function, &node->steps[j]);
        printer->copied = node->place->end;
    }
}

/* The line table gives each address of a section the last line before it, and neither GNU as nor
 * GDB keeps a line 0. So a body that follows other code gets a line of a file that is no source.
 */
static void enter_section_of_code(struct printer *printer, const struct section *section)
{
    const struct program *program = printer->program;
    g_string_append_printf(printer->text, "\t.pushsection\t%s,%s,%s%s%s\n", section->name,
                           section->flags, section->type, *section->more ? "," : "", section->more);
    if (!printer->line)
        return;
    if (!printer->has_named_line_file) /* the digest is an empty file's: GNU as refuses zero */
        g_string_append_printf(
            printer->text, "\t.file\t%lu \"<outlined>\"%s\n", program->last_line_file + 1,
            program->has_file_digests ? " md5 0xd41d8cd98f00b204e9800998ecf8427e" : "");
    printer->has_named_line_file = true;
    g_string_append_printf(printer->text, "\t.loc\t%lu 1\n", program->last_line_file + 1);
}

/* In a section of its own, the linker keeps a body only for a caller that it keeps. */
static void enter_own_section(const struct printer *printer, const struct body *body)
{
    const char *name = body->name, *flags = body->function->section->flags;
    if (!body->is_folded) {
        g_string_append_printf(printer->text, "\t.pushsection\t.text.%s,%s,%%progbits\n", name,
                               flags);
        return;
    }
    /* GCC gives the flags of execute-only code as a number, in which 0x200 stands for G. */
    g_autofree char *grouped = flags[1] == '0'
                                   ? g_strdup("\"0x20000206\"")
                                   : g_strdup_printf("%.*sG\"", (int)strlen(flags) - 1, flags);
    g_string_append_printf(printer->text,
                           "\t.pushsection\t.text.%s,%s,%%progbits,%s,comdat\n"
                           "\t.weak\t%s\n\t.hidden\t%s\n",
                           name, grouped, name, name, name);
}

static void print_body(struct printer *printer, const struct plan *plan, const struct body *body)
{
    const char *name = body->name;
    const bool thumb = body->function->mode.thumb;
    const bool has_literal = body->code->steps[1].op == CCS_ARM_STEP_LOAD_CALLEE;
    struct symbol *symbol = add_symbol(printer->program, name, strlen(name));
    if (symbol->is_defined) /* it is folded, and the file has it already */
        return;
    symbol->is_defined = true;
    if (body->code->section)
        enter_section_of_code(printer, (body->callee ? body->callee : body->function)->section);
    else
        enter_own_section(printer, body);
    g_string_append_printf(printer->text, "\t.p2align\t%d\n\t.type\t%s, %%function\n%s%s:\n",
                           thumb && !has_literal ? 1 : 2, name, thumb ? "\t.thumb_func\n" : "",
                           name);
    print_steps_of_body(printer->text, plan, body);
    g_string_append_printf(printer->text, "\t.size\t%s, .-%s\n\t.popsection\n", name, name);
}

static int compare_bodies(const void *left, const void *right)
{
    const struct body *a = *(const struct body *const *)left,
                      *b = *(const struct body *const *)right;
    if (!a->callee != !b->callee)
        return a->callee ? -1 : 1;
    return (a > b) - (a < b);
}

static void print_bodies(struct printer *printer, const struct function *last, GPtrArray *bodies)
{
    copy_statements(printer, last->end_statement);
    copy_text(printer, printer->program->source.statements[last->end_statement - 1].end);
    start_line(printer);
    /* GNU as would give a .loc that has lost its instruction to the next one, in any section. */
    if (printer->line)
        g_string_append_printf(printer->text, "\t.loc\t%.*s 0\n", (int)word_length(printer->line),
                               printer->line);
    g_ptr_array_sort(bodies, compare_bodies);
    for (size_t i = 0; i < bodies->len; i++)
        print_body(printer, &printer->plans[instruction_set_of(last)],
                   g_ptr_array_index(bodies, i));
}

GString *print_program(struct program *program, const struct plan plans[SET_COUNT])
{
    struct printer printer = {.program = program,
                              .plans = plans,
                              .last_in_group = g_hash_table_new(NULL, NULL),
                              .bodies = g_new0(GPtrArray *, program->functions->len),
                              .text = g_string_sized_new(program->source.size)};
    place_bodies(&printer);
    for (size_t i = 0; i < program->functions->len; i++) {
        const struct function *function = function_at(program, i);
        if (function->line)
            printer.line = function->line;
        if (function->frozen)
            continue;
        print_function(&printer, function);
        g_autoptr(GPtrArray) bodies = printer.bodies[i];
        if (bodies)
            print_bodies(&printer, function, bodies);
    }
    copy_statements(&printer, program->source.count);
    copy_text(&printer, program->source.size);
    g_hash_table_unref(printer.last_in_group);
    g_free((void *)printer.bodies);
    return printer.text;
}
