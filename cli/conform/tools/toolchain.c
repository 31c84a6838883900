#include "toolchain.h"

#include "conform/harness/runtime.h"
#include "conform/harness/source.h"
#include "message.h"
#include "respell.h"
#include "scratch.h"

#include <signal.h>

enum { CASES_PER_TIMEOUT = 100, LOG_LINES = 12 };

static unsigned seconds_for(const struct toolchain *tools, size_t cases)
{
    return tools->seconds + (unsigned)(tools->seconds * cases / CASES_PER_TIMEOUT);
}

static bool is_elf(const struct machine *machine)
{
    const ccs_platform platform = machine->info->platform;
    return platform != CCS_PLATFORM_APPLE && platform != CCS_PLATFORM_WINDOWS;
}

/* Text that is written with stdio, on its way to a scratch file. */
struct draft {
    char *text;
    size_t size;
    FILE *out;
};

static FILE *begin_draft(struct draft *draft)
{
    return draft->out = allocated(open_memstream(&draft->text, &draft->size));
}

static char *save_draft(struct draft *draft, const char *suffix)
{
    char *text = allocated(fclose(draft->out) == 0 ? draft->text : NULL);
    char *path = scratch_write(suffix, text, draft->size);
    free(text);
    return path;
}

static bool reports_crash(const char *log)
{
    static const char *const signs[] = {
        "internal compiler error", "sorry, unimplemented", "error in backend",  "PLEASE submit",
        "out of memory",           "memory exhausted",     "Assembler messages"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strstr(log, signs[i]))
            return true;
    return false;
}

/* Runs a step that makes `output`. Returns that, or discards it and returns NULL. */
static char *run_step(struct command step, char *output, struct build_failure *failure)
{
    char *log = scratch_name(".log");
    step.errors = log;
    const struct ending ending = run_command(&step);
    if (ending.status) {
        failure->log = scratch_read(log, NULL);
        failure->cause = ending.timed_out                               ? BUILD_TIMED_OUT
                         : ending.signal || reports_crash(failure->log) ? BUILD_CRASHED
                                                                        : BUILD_REFUSED;
        scratch_discard(output);
    }
    scratch_discard(log);
    return ending.status ? NULL : output;
}

/* None of these flags changes the convention. The source is discarded. */
static char *compile(const struct toolchain *tools, const char *line, char *source,
                     bool to_assembly, size_t cases, struct build_failure *failure)
{
    char *output = scratch_name(to_assembly ? ".s" : ".o");
    const char *args[] = {"-w",
                          "-ffreestanding",
                          "-fno-stack-protector",
                          to_assembly ? "-S" : "-c",
                          "-o",
                          output,
                          source,
                          NULL};
    output = run_step((struct command){.line = line,
                                       .args = args,
                                       .seconds = seconds_for(tools, cases),
                                       .megabytes = tools->megabytes},
                      output, failure);
    scratch_discard(source);
    return output;
}

static char *respell_file(char *native, const struct machine *machine)
{
    g_autofree char *text = scratch_read(native, NULL);
    scratch_discard(native);
    struct draft draft;
    fputs(machine->harness->elf_directives, begin_draft(&draft));
    respell(text, draft.out, machine->info->platform == CCS_PLATFORM_APPLE);
    return save_draft(&draft, ".s");
}

/* Gives an ELF object, or assembly for one. */
static char *compile_cases(const struct toolchain *tools, const struct machine *machine,
                           const struct plan *const *plans, size_t count,
                           struct build_failure *failure)
{
    struct draft draft;
    write_source(begin_draft(&draft), tools->prelude ? tools->prelude : "", plans, count);
    char *output = compile(tools, tools->cc, save_draft(&draft, tools->is_cxx ? ".cpp" : ".c"),
                           !is_elf(machine), count, failure);
    if (!output || is_elf(machine))
        return output;
    return respell_file(output, machine);
}

static char *link_program(const struct toolchain *tools, const char *object, size_t cases,
                          struct build_failure *failure)
{
    char *program = scratch_name("");
    const char *args[] = {"-w",   "-nostdlib",       "-static",         "-o", program,
                          object, tools->harness[0], tools->harness[1], NULL};
    return run_step((struct command){.line = tools->link_line,
                                     .args = args,
                                     .seconds = seconds_for(tools, cases)},
                    program, failure);
}

char *build_program(const struct toolchain *tools, const struct machine *machine,
                    const struct plan *const *plans, size_t count, struct build_failure *failure)
{
    char *object = compile_cases(tools, machine, plans, count, failure);
    if (!object || !tools->link_line)
        return object;
    char *program = link_program(tools, object, count, failure);
    scratch_discard(object);
    return program;
}

static const char *describe_ending(struct ending ending)
{
    if (ending.timed_out)
        return "that it ran out of time";
    if (ending.signal == SIGSEGV || ending.signal == SIGBUS)
        return "that it died of a bad address";
    return ending.signal == SIGILL ? "that it died of an illegal instruction" : "that it died";
}

/* Runs the trials in one process, and returns how many finished. */
static size_t run_once(const struct toolchain *tools, const char *program, struct trial *trials,
                       size_t count, const char *errors)
{
    struct draft draft;
    begin_draft(&draft);
    for (size_t i = 0; i < count; i++)
        fwrite(trials[i].script->data, 1, trials[i].script->len, draft.out);
    char *script = save_draft(&draft, ".in"), *transcript = scratch_name(".out");
    const char *args[] = {program, NULL};
    const struct ending ending =
        run_command(&(struct command){.line = tools->runner ? tools->runner : "",
                                      .args = args,
                                      .input = script,
                                      .output = transcript,
                                      .errors = errors,
                                      .seconds = seconds_for(tools, count / TRIAL_COUNT)});
    FILE *in = fopen(transcript, "rb");
    struct trial *trial = trials;
    for (; trial < trials + count; trial++) {
        trial->ending = describe_ending(ending);
        trial->received = in ? fread(trial->transcript, 1, trial->transcript_size, in) : 0;
        trial->timed_out = ending.timed_out && trial->received < trial->transcript_size;
        if (trial->received < trial->transcript_size)
            break;
    }
    if (in)
        fclose(in);
    scratch_discard(script);
    scratch_discard(transcript);
    return (size_t)(trial - trials);
}

void run_trials(const struct toolchain *tools, const char *program, struct trial *trials,
                size_t count)
{
    for (size_t done = 0; done < count;) {
        /* A trial takes the blame only if nothing ran before it in the same process. */
        const size_t finished = run_once(tools, program, trials + done, count - done, "/dev/null");
        done += finished ? finished : 1;
    }
}

static bool complain_with_log(const char *problem, const char *command,
                              struct build_failure failure)
{
    complain("%s '%s'%s", problem, command,
             failure.cause == BUILD_TIMED_OUT ? ": it ran out of time" : "");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(failure.log), "\n", LOG_LINES + 1);
    for (size_t i = 0; i < LOG_LINES && lines[i]; i++)
        fprintf(stderr, "    %s\n", lines[i]);
    g_free(failure.log);
    return false;
}

bool check_compiler(const struct toolchain *tools, const struct machine *machine)
{
    struct build_failure failure = {.log = NULL};
    char *object = compile_cases(tools, machine, NULL, 0, &failure);
    if (!object)
        return complain_with_log("cannot compile with", tools->cc, failure);
    scratch_discard(object);
    return true;
}

static bool build_harness(struct toolchain *tools, const struct machine *machine)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools->harness); i++) {
        struct draft draft;
        (i ? write_runtime : write_switch)(begin_draft(&draft), machine);
        char *source = save_draft(&draft, i ? ".c" : ".s");
        struct build_failure failure = {.log = NULL};
        tools->harness[i] = compile(tools, tools->link_line, source, false, 0, &failure);
        if (tools->harness[i])
            continue;
        complain_with_log("cannot build the harness for this target with", tools->link_line,
                          failure);
        if (!tools->linker)
            complain("--linker names another compiler for the harness, such as GCC");
        return false;
    }
    return true;
}

static char *link_idle_program(struct toolchain *tools, const struct machine *machine)
{
    struct build_failure failure = {.log = NULL}, with_lld = {.log = NULL};
    char *program = build_program(tools, machine, NULL, 0, &failure);
    if (program)
        return program;
    /* Clang looks for a linker named after its triple, which half of these ABIs lack. */
    char *plain = tools->link_line;
    tools->link_line = g_strdup_printf("%s -fuse-ld=lld", plain);
    program = build_program(tools, machine, NULL, 0, &with_lld);
    if (program) {
        g_free(failure.log);
    } else {
        g_free(with_lld.log);
        complain_with_log("cannot link, even with -fuse-ld=lld, with", plain, failure);
    }
    g_free(plain);
    return program;
}

static bool check_runner(const struct toolchain *tools, const struct machine *machine,
                         const char *program)
{
    struct arena arena = arena_open(machine->target);
    struct trial trial;
    make_idle_trial(&arena, machine, &trial);
    char *errors = scratch_name(".log");
    const bool ran = run_once(tools, program, &trial, 1, errors) == 1 && idle_trial_passed(&trial);
    if (!ran)
        complain_with_log(tools->runner ? "cannot run a program with"
                                        : "cannot run a program without --run, for",
                          tools->runner ? tools->runner : machine->info->triple,
                          (struct build_failure){.log = scratch_read(errors, NULL)});
    scratch_discard(errors);
    g_byte_array_unref(trial.script);
    arena_release(&arena);
    return ran;
}

/* Apple's and Windows' code is linked for Linux, which Clang can do and MinGW's GCC cannot. */
static char *choose_linker(const struct toolchain *tools, const struct machine *machine)
{
    if (tools->linker || is_elf(machine))
        return g_strdup(tools->linker ? tools->linker : tools->cc);
    const char *triple = machine->harness->linux_triple;
    return machine->info->compiler == CCS_COMPILER_GCC
               ? g_strdup_printf("%s-gcc", triple)
               : g_strdup_printf("%s --target=%s", tools->cc, triple);
}

bool toolchain_open(struct toolchain *tools, const struct machine *machine)
{
    tools->link_line = choose_linker(tools, machine);
    char *program = build_harness(tools, machine) ? link_idle_program(tools, machine) : NULL;
    const bool works = program && check_runner(tools, machine, program);
    scratch_discard(program);
    return works;
}

void toolchain_release(struct toolchain *tools)
{
    g_free(tools->prelude);
    g_free(tools->link_line);
    for (size_t i = 0; i < G_N_ELEMENTS(tools->harness); i++)
        scratch_discard(tools->harness[i]);
}
