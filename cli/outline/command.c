/* ccstate outline: its options and its report. */
#include "commands.h"
#include "message.h"
#include "outline/files.h"
#include "outline/program.h"
#include "target_options.h"

#include <stdlib.h>
#include <string.h>

struct options {
    struct target_options target;
    const char *input, *output;
    bool same_section, quiet, verbose, help;
    struct processor assumed, fallback;
};

static void print_help(void)
{
    printf("Usage: ccstate outline -t TRIPLE [-march=ARCH] [OPTION]... IN.s -o OUT.s\n"
           "\n"
           "Shrinks the ARM and Thumb-2 assembly that GCC and Clang print, by moving repeated\n"
           "sequences of instructions into shared functions. What it does not understand stays\n"
           "where it is. It reports the bytes saved.\n"
           "\n"
           "  -o FILE           where to write; - is standard output, as it is input for IN.s\n"
           "  --same-section    never move code out of its section\n"
           "  -q, --quiet       report nothing\n"
           "  -v, --verbose     also name each function that was left alone, and say why\n"
           "%s"
           "\n"
           "The file's .arch and .cpu directives take precedence over -march and -mcpu.\n"
           "\n"
           "Example:\n"
           "  arm-none-eabi-gcc -mcpu=cortex-m4 -Os -S main.c\n"
           "  ccstate outline -t arm-none-eabi main.s -o small.s\n"
           "  arm-none-eabi-gcc -mcpu=cortex-m4 -c small.s -o main.o\n",
           target_options_help);
}

static int take_word(struct options *options, const char *word)
{
    if (is_one_of(word, "-h --help"))
        options->help = true;
    else if (is_one_of(word, "-q --quiet"))
        options->quiet = true;
    else if (is_one_of(word, "-v --verbose"))
        options->verbose = true;
    else if (is_one_of(word, "--same-section"))
        options->same_section = true;
    else if (word[0] == '-' && word[1])
        return usage_error("outline", "unknown option '%s'", word);
    else if (options->input)
        return usage_error("outline", "one input at a time: '%s' is a second", word);
    else
        options->input = word;
    return EXIT_OK;
}

static int read_options(struct options *options, int argc, char **argv)
{
    for (int i = 1; i < argc && !options->help; i++) {
        enum option_result result =
            take_value_option("outline", "-o", argc, argv, &i, &options->output);
        if (result == OPTION_OTHER)
            result = take_target_option(&options->target, argc, argv, &i);
        if (result == OPTION_BAD || (result == OPTION_OTHER && take_word(options, argv[i])))
            return EXIT_USAGE;
    }
    return EXIT_OK;
}

static int choose_processor(struct options *options)
{
    ccs_target *target;
    const int status = open_target(&options->target, &target);
    if (status != EXIT_OK)
        return status;
    ccs_arm_subtarget subtarget;
    const bool is_arm = ccs_arm_subtarget_of(target, &subtarget) == CCS_OK;
    ccs_target_free(target);
    if (!is_arm)
        return usage_error("outline", "%s is not a 32-bit ARM target", options->target.triple);
    options->assumed = processor_of(&subtarget);
    for (size_t i = 0; i < options->target.flag_count; i++)
        if (starts_with(options->target.flags[i], "-march=") ||
            starts_with(options->target.flags[i], "-mcpu="))
            options->fallback = options->assumed;
    return EXIT_OK;
}

/* Says why nothing could be done, or with -v why not more. */
static void explain_frozen(const struct options *options, const struct program *program)
{
    size_t frozen = 0;
    for (size_t i = 0; i < program->function_count; i++)
        frozen += program->functions[i].frozen != NULL;
    if (!program->function_count)
        complain("%s: no function found: each needs `.type NAME, %%function` and `.size`",
                 options->input);
    for (size_t i = 0; i < program->function_count; i++) {
        const struct function *function = &program->functions[i];
        const char *name = name_text(&program->symbol_names, function->symbol);
        if (function->frozen && options->verbose)
            complain("%s: left %s alone: %s", options->input, name, function->frozen);
        else if (frozen == program->function_count && !i)
            complain("%s: left every function alone; %s because %s", options->input, name,
                     function->frozen);
    }
}

static void report(const struct options *options, const struct program *program,
                   const struct plan plans[PLAN_COUNT])
{
    size_t size = 0, saved = 0, bodies = 0;
    for (size_t i = 0; i < program->node_count; i++)
        size += program->nodes[i].least;
    for (unsigned i = 0; i < PLAN_COUNT; i++) {
        saved += ccs_arm_outlining_saved(plans[i].outlining);
        bodies += plans[i].body_count;
    }
    explain_frozen(options, program);
    fprintf(strcmp(options->output, "-") == 0 ? stderr : stdout,
            "%s: saved %zu bytes of about %zu (%.1f%%) with %zu outlined function%s\n",
            options->input, saved, size, size ? 100.0 * (double)saved / (double)size : 0, bodies,
            bodies == 1 ? "" : "s");
}

static bool outline_source(const struct options *options, const struct source *source)
{
    struct program program;
    struct plan plans[PLAN_COUNT];
    char *text = NULL;
    size_t size = 0;
    FILE *stream = must_have(open_memstream(&text, &size));
    read_program(source, options->assumed, options->fallback, &program);
    ccs_status status = make_plans(&program, options->same_section, plans);
    if (status == CCS_OK)
        status = print_program(&program, plans, stream);
    const bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed)
        status = CCS_ERR_NO_MEMORY;
    if (status != CCS_OK)
        complain("%s: %s", options->input, ccs_status_message(status));
    const bool done = status == CCS_OK && write_whole_file(options->output, text, size);
    if (done && !options->quiet)
        report(options, &program, plans);
    free(text);
    plans_release(plans);
    program_release(&program);
    return done;
}

static int outline_file(struct options *options)
{
    if (!options->input)
        return usage_error("outline", "no input: name an assembly file, or - for standard input");
    if (!options->output)
        return usage_error("outline", "no output: add -o OUT.s, or -o - for standard output");
    const int status = choose_processor(options);
    if (status != EXIT_OK)
        return status;

    char *bytes;
    size_t size;
    struct source source = {0};
    const bool readable = read_whole_file(options->input, LARGEST_SOURCE, &bytes, &size) &&
                          read_statements(options->input, bytes, size, &source);
    free(bytes);
    const bool done = readable && outline_source(options, &source);
    release_statements(&source);
    return done ? EXIT_OK : EXIT_REFUSED;
}

int command_outline(int argc, char **argv)
{
    struct options options = {.target.command = "outline"};
    int status = read_options(&options, argc, argv);
    if (status == EXIT_OK && options.help)
        print_help();
    else if (status == EXIT_OK)
        status = outline_file(&options);
    target_options_release(&options.target);
    return status;
}
