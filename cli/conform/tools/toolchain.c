#include "toolchain.h"

#include "conform/cases/dice.h"
#include "conform/harness/runtime.h"
#include "conform/harness/source.h"
#include "message.h"
#include "process.h"
#include "respell.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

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

static bool reports_crash(const char *log)
{
    static const char *const signs[] = {
        "internal compiler error", "sorry, unimplemented", "error in backend",  "PLEASE submit",
        "out of memory",           "memory exhausted",     "Assembler messages"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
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
        failure->log = scratch_read(log);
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
    char *path = scratch_name(".s");
    FILE *in = fopen(native, "r");
    FILE *out = scratch_create(path);
    if (in) {
        fputs(machine->harness->elf_directives, out);
        respell(in, out, machine->info->platform == CCS_PLATFORM_APPLE);
        fclose(in);
    }
    scratch_close(out);
    scratch_discard(native);
    return path;
}

/* Gives an ELF object, or assembly for one. */
static char *compile_cases(const struct toolchain *tools, const struct machine *machine,
                           const struct plan *const *plans, size_t count,
                           struct build_failure *failure)
{
    char *source = scratch_name(".c");
    FILE *out = scratch_create(source);
    write_source(out, tools->prelude, plans, count);
    scratch_close(out);
    char *output = compile(tools, tools->cc, source, !is_elf(machine), count, failure);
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
    char *script = scratch_name(".in"), *transcript = scratch_name(".out");
    FILE *out = scratch_create(script);
    for (size_t i = 0; i < count; i++)
        fwrite(trials[i].script, 1, trials[i].script_size, out);
    scratch_close(out);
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
    const char *line = failure.log;
    for (int i = 0; i < LOG_LINES && line && *line; i++) {
        const size_t length = strcspn(line, "\n");
        fprintf(stderr, "    %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
    free(failure.log);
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
    for (size_t i = 0; i < COUNT_OF(tools->harness); i++) {
        char *source = scratch_name(i ? ".c" : ".s");
        FILE *out = scratch_create(source);
        if (i)
            write_runtime(out);
        else
            write_switch(out, machine);
        scratch_close(out);
        struct build_failure failure = {.log = NULL};
        tools->harness[i] = compile(tools, tools->link_line, source, false, 0, &failure);
        if (!tools->harness[i])
            return complain_with_log("cannot build the harness for this target with",
                                     tools->link_line, failure);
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
    tools->link_line = must_format("%s -fuse-ld=lld", plain);
    program = build_program(tools, machine, NULL, 0, &with_lld);
    if (program) {
        free(failure.log);
    } else {
        free(with_lld.log);
        complain_with_log("cannot link, even with -fuse-ld=lld, with", plain, failure);
    }
    free(plain);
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
                          (struct build_failure){.log = scratch_read(errors)});
    scratch_discard(errors);
    arena_release(&arena);
    return ran;
}

bool toolchain_open(struct toolchain *tools, const struct machine *machine)
{
    tools->link_line = tools->linker || is_elf(machine)
                           ? must_format("%s", tools->linker ? tools->linker : tools->cc)
                           : must_format("%s --target=aarch64-linux-gnu", tools->cc);
    char *program = build_harness(tools, machine) ? link_idle_program(tools, machine) : NULL;
    const bool works = program && check_runner(tools, machine, program);
    scratch_discard(program);
    return works;
}

void toolchain_release(struct toolchain *tools)
{
    free(tools->link_line);
    for (size_t i = 0; i < COUNT_OF(tools->harness); i++)
        scratch_discard(tools->harness[i]);
}
