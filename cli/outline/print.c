/* Copies the source, with calls in place of the outlined sequences. The bodies of a group of
 * functions follow its last function, where the assembler is in their mode. */
#include "outline/program.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

struct printer {
    const struct program *program;
    const struct plan *plans;
    FILE *stream;
    size_t copied; /* of the source */
    size_t first_number;
    ccs_code code;
    ccs_status status;
};

/* Where a body is printed. */
struct placement {
    size_t function; /* after this one */
    size_t body;
};

static void copy_until(struct printer *printer, size_t offset)
{
    fwrite(printer->program->source->text + printer->copied, 1, offset - printer->copied,
           printer->stream);
    printer->copied = offset;
}

/* Indents each line, and puts a tab after its first word, as compilers do. */
static void print_lines(const struct printer *printer, const char *lines)
{
    while (*lines) {
        const size_t word = strcspn(lines, " \n"), length = strcspn(lines, "\n");
        fprintf(printer->stream, "\t%.*s", (int)word, lines);
        if (word < length)
            fprintf(printer->stream, "\t%.*s", (int)(length - word - 1), lines + word + 1);
        fputc('\n', printer->stream);
        lines += length + (lines[length] == '\n');
    }
}

static char *body_name(const struct printer *printer, const struct plan *plan, size_t body)
{
    const size_t earlier = plan == printer->plans ? 0 : printer->plans->body_count;
    return must_format(BODY_PREFIX "%zu", printer->first_number + earlier + body);
}

static const struct node *node_of(const struct printer *printer, const ccs_arm_outline_step *step)
{
    return &printer->program->nodes[step->instruction - printer->program->instructions];
}

static void print_step(struct printer *printer, const struct plan *plan,
                       const ccs_arm_outline_step *step)
{
    char *name = body_name(printer, plan, step->body);
    const char *label = name;
    if (step->op == CCS_ARM_STEP_CALL_AS_JUMP)
        label = printer->program->source->statements[node_of(printer, step)->statement].operands;
    ccs_code *code = &printer->code;
    ccs_status status;
    do {
        code->text = must_grow(code->text, &code->text_capacity, code->text_size, 1);
        code->text_size = 0;
        status = ccs_arm_outline_emit(&plan->subtarget, step, label, 0, code);
    } while (status == CCS_ERR_NO_ROOM);
    if (status == CCS_OK)
        print_lines(printer, code->text);
    else
        printer->status = status;
    free(name);
}

static void start_line(const struct printer *printer)
{
    if (printer->copied && printer->program->source->text[printer->copied - 1] != '\n')
        fputc('\n', printer->stream);
}

static void print_function(struct printer *printer, const struct function *function)
{
    const struct program *program = printer->program;
    for (size_t i = function->first_node; i < function->end_node; i++) {
        const struct node *node = &program->nodes[i];
        if (node->step_count && node->steps->op == CCS_ARM_STEP_KEEP)
            continue;
        const struct statement *statement = &program->source->statements[node->statement];
        copy_until(printer, statement->start);
        if (node->step_count)
            start_line(printer);
        for (size_t j = 0; j < node->step_count; j++)
            print_step(printer, &printer->plans[function->mode.thumb], &node->steps[j]);
        printer->copied = statement->end;
    }
}

/* A tail runs in the frame of the function that jumped to it, and describes that frame. */
static void print_tail(struct printer *printer, const struct plan *plan,
                       const ccs_arm_outline_body *body, const struct function *function)
{
    const struct names *texts = &printer->program->texts;
    uint32_t frame = 0;
    for (size_t i = 0; i < body->count; i++) {
        const ccs_arm_outline_step *step = &body->steps[i];
        if (step->instruction && node_of(printer, step)->frame != frame) {
            print_lines(printer, frame ? ".cfi_restore_state\n" : "");
            print_lines(printer, ".cfi_remember_state\n");
            frame = node_of(printer, step)->frame;
            print_lines(printer, name_text(texts, frame));
        }
        print_step(printer, plan, step);
        if (step->op == CCS_ARM_STEP_BEGIN && function->unwind & CCS_ARM_BLOCK_EHABI)
            print_lines(printer, name_text(texts, function->table));
    }
}

static void print_body(struct printer *printer, const struct plan *plan, size_t index)
{
    const struct program *program = printer->program;
    const ccs_arm_outline_body *body = ccs_arm_outlining_body(plan->outlining, index);
    const struct function *function = &program->functions[plan->functions[body->block]];
    FILE *stream = printer->stream;
    char *name = body_name(printer, plan, index);
    /* In a section of its own, the linker keeps a body only for a caller that it keeps. */
    if (body->section)
        fprintf(stream, "\t.pushsection\t%s\n", program->sections[body->section].directive);
    else
        fprintf(stream, "\t.pushsection\t.text.%s,%s,%%progbits\n", name,
                name_text(&program->texts, program->sections[function->section].flags));
    fprintf(stream, "\t.p2align\t%d\n\t.type\t%s, %%function\n%s%s:\n",
            function->mode.thumb ? 1 : 2, name, function->mode.thumb ? "\t.thumb_func\n" : "",
            name);
    if (function->line && body->section) /* line 0: it is no part of the function before it */
        fprintf(stream, "\t.loc\t%.*s 0\n", (int)word_length(function->line), function->line);
    if (body->variant == CCS_ARM_OUTLINE_TAIL_CALL)
        print_tail(printer, plan, body, function);
    else
        for (size_t i = 0; i < body->count; i++)
            print_step(printer, plan, &body->steps[i]);
    fprintf(stream, "\t.size\t%s, .-%s\n\t.popsection\n", name, name);
    free(name);
}

static int compare_placements(const void *left, const void *right)
{
    const struct placement *a = left, *b = right;
    if (a->function != b->function)
        return a->function < b->function ? -1 : 1;
    return (a->body > b->body) - (a->body < b->body);
}

static struct placement *place_bodies(const struct printer *printer, size_t count)
{
    const struct program *program = printer->program;
    size_t *last_in_group = must_allocate(program->texts.count + 1, sizeof *last_in_group);
    for (size_t i = 0; i < program->function_count; i++)
        if (!program->functions[i].frozen)
            last_in_group[program->functions[i].group] = i;
    struct placement *placements = must_allocate(count, sizeof *placements), *next = placements;
    for (const struct plan *plan = printer->plans; plan < printer->plans + PLAN_COUNT; plan++)
        for (size_t i = 0; i < plan->body_count; i++) {
            const size_t user = plan->functions[ccs_arm_outlining_body(plan->outlining, i)->block];
            *next++ = (struct placement){last_in_group[program->functions[user].group], i};
        }
    free(last_in_group);
    qsort(placements, count, sizeof *placements, compare_placements);
    return placements;
}

/* The file may have bodies from an earlier run, or from Clang. */
static size_t first_free_number(const struct names *symbols)
{
    size_t first = 0;
    for (uint32_t i = 1; i <= symbols->count; i++) {
        const char *name = name_text(symbols, i);
        if (!starts_with(name, BODY_PREFIX))
            continue;
        const unsigned long long number = strtoull(name + strlen(BODY_PREFIX), NULL, 10);
        if (number >= first && number < SIZE_MAX / 2)
            first = (size_t)number + 1;
    }
    return first;
}

ccs_status print_program(const struct program *program, const struct plan plans[PLAN_COUNT],
                         FILE *stream)
{
    struct printer printer = {.program = program,
                              .plans = plans,
                              .stream = stream,
                              .first_number = first_free_number(&program->symbol_names)};
    const size_t count = plans[0].body_count + plans[1].body_count;
    struct placement *placements = place_bodies(&printer, count);
    for (size_t i = 0, next = 0; i < program->function_count; i++) {
        const struct function *function = &program->functions[i];
        if (function->frozen)
            continue;
        print_function(&printer, function);
        if (next == count || placements[next].function != i)
            continue;
        copy_until(&printer, program->source->statements[function->end_statement - 1].end);
        start_line(&printer);
        for (; next < count && placements[next].function == i; next++)
            print_body(&printer, &plans[function->mode.thumb], placements[next].body);
    }
    copy_until(&printer, program->source->size);
    free(placements);
    free(printer.code.text);
    return printer.status;
}
