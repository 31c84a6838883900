#include "outline/job.h"

#include "message.h"
#include "outline/analysis/analyze.h"
#include "outline/bodies.h"
#include "outline/print.h"
#include "outline/read/structure.h"

struct job job_new(const struct settings *settings)
{
    return (struct job){.settings = settings,
                        .texts = g_string_chunk_new(1 << 16),
                        .programs = g_ptr_array_new(),
                        .outputs = g_ptr_array_new()};
}

void job_release(struct job *job)
{
    for (unsigned set = 0; set < SET_COUNT; set++)
        release_outlining(&job->plans[set]);
    for (size_t i = 0; i < job->programs->len; i++)
        program_free(g_ptr_array_index(job->programs, i));
    for (size_t i = 0; i < job->outputs->len; i++)
        g_string_free(g_ptr_array_index(job->outputs, i), true);
    g_ptr_array_unref(job->programs);
    g_ptr_array_unref(job->outputs);
    g_string_chunk_free(job->texts);
}

bool add_input(struct job *job, const char *file, const GString *text)
{
    struct source source;
    if (!read_statements(file, text->str, text->len, &source)) {
        release_statements(&source);
        return false;
    }
    struct program *program = program_new(file, &source, job->settings, job->texts);
    g_ptr_array_add(job->programs, program);
    read_program(program);
    return true;
}

bool run_job(struct job *job)
{
    analyze_programs(job->programs);
    for (unsigned set = 0; set < SET_COUNT; set++) {
        const ccs_status status = plan_outlining(job->programs, set, &job->plans[set]);
        if (status != CCS_OK) {
            complain("cannot outline: %s", ccs_status_message(status));
            return false;
        }
    }
    name_bodies(job->plans, job->programs);
    for (size_t i = 0; i < job->programs->len; i++)
        g_ptr_array_add(job->outputs,
                        print_program(g_ptr_array_index(job->programs, i), job->plans));
    return true;
}

static void explain_program(const struct program *program, bool verbose)
{
    size_t frozen = 0;
    for (size_t i = 0; i < program->functions->len; i++) {
        const struct function *function = function_at(program, i);
        frozen += function->frozen != NULL;
        if (function->frozen && verbose)
            complain("%s: left %s alone: %s", program->file, function->symbol->name,
                     function->frozen);
    }
    if (frozen && frozen == program->functions->len && !verbose)
        complain("%s: left every function alone; %s because %s", program->file,
                 function_at(program, 0)->symbol->name, function_at(program, 0)->frozen);
}

void explain_frozen(const struct job *job, bool verbose)
{
    for (size_t i = 0; i < job->programs->len; i++) {
        const struct program *program = g_ptr_array_index(job->programs, i);
        if (!program->functions->len && job->programs->len == 1)
            complain("%s: no function found: each needs `.type NAME, %%function` and `.size`",
                     program->file);
        explain_program(program, verbose);
    }
}

struct summary {
    size_t size;
    uint32_t stack; /* the most that a function has gained */
    const char *deepest;
};

static void add_to_summary(const struct job *job, const struct function *function,
                           struct summary *summary)
{
    const struct plan *plan = &job->plans[instruction_set_of(function)];
    for (size_t i = 0; i < function->node_count; i++) {
        const struct node *node = &function->nodes[i];
        const uint32_t stack = function->frozen || !node->step_count
                                   ? 0
                                   : stack_of_steps(plan, node->steps, node->step_count);
        summary->size += node->least;
        if (stack > summary->stack) {
            summary->stack = stack;
            summary->deepest = function->symbol->name;
        }
    }
}

void print_summary(const struct job *job, FILE *stream)
{
    struct summary summary = {0};
    const char *file = "";
    for (size_t i = 0; i < job->programs->len; i++) {
        const struct program *program = g_ptr_array_index(job->programs, i);
        file = program->file;
        for (size_t j = 0; j < program->functions->len; j++)
            add_to_summary(job, function_at(program, j), &summary);
    }
    size_t saved = 0, bodies = 0;
    for (unsigned set = 0; set < SET_COUNT; set++) {
        saved += ccs_arm_outlining_saved(job->plans[set].outlining);
        bodies += job->plans[set].body_count;
    }
    if (job->programs->len == 1)
        fputs(file, stream);
    else
        fprintf(stream, "%u files", job->programs->len);
    fprintf(stream, ": saved %zu bytes of about %zu (%.1f%%) with %zu outlined function%s; ", saved,
            summary.size, summary.size ? 100.0 * (double)saved / (double)summary.size : 0, bodies,
            bodies == 1 ? "" : "s");
    if (summary.stack)
        fprintf(stream, "a function needs at most %u more bytes of stack (%s)\n", summary.stack,
                summary.deepest);
    else
        fputs("no function needs more stack\n", stream);
}
