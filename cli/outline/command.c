/* ccstate outline: its options, inputs and outputs. */
#include "commands.h"
#include "message.h"
#include "options/target.h"
#include "outline/files.h"
#include "outline/job.h"
#include "outline/launcher/launcher.h"
#include "outline/read/mode.h"

#include <string.h>

struct options {
    struct target_options target;
    struct word_list inputs;
    const char *output;
    bool in_place, quiet, verbose;
    struct settings settings;
};

static const struct cli_option own_options[] = {
    {OPERAND, "IN.s...", "the assembly; - is standard input",
     INTO(add_text, struct options, inputs)},
    {"-o", "FILE", "where to write; - is standard output. For several inputs, a directory",
     INTO(set_text, struct options, output)},
    {"--in-place", NULL, "write each input's result over it",
     INTO(set_true, struct options, in_place)},
    {"--fold", NULL, "let the linker keep one copy of the bodies that files have in common",
     INTO(set_true, struct options, settings.fold)},
    {"--hot", NULL, "outline loops and hot functions too, which makes them slower",
     INTO(set_true, struct options, settings.hot)},
    {"--same-section", NULL, "never move code out of its section",
     INTO(set_true, struct options, settings.same_section)},
    {"-q --quiet", NULL, "report nothing", INTO(set_true, struct options, quiet)},
    {"-v --verbose", NULL, "also name what was left alone, and say why",
     INTO(set_true, struct options, verbose)},
    {0},
};

static const struct command_syntax syntax = {
    .name = "outline",
    .usage =
        "Usage: ccstate outline [OPTION]... -- COMPILER ARGUMENT...\n"
        "       ccstate outline -t TRIPLE [-march=ARCH] [OPTION]... IN.s -o OUT.s\n"
        "       ccstate outline -t TRIPLE [OPTION]... IN.s... (-o DIRECTORY | --in-place)\n"
        "\n"
        "Shrinks the ARM and Thumb code of GCC and Clang, by moving repeated sequences of\n"
        "instructions into shared functions. What it cannot prove safe stays where it is. The\n"
        "first form is a compiler launcher. The last outlines the files of one program together.\n",
    .groups = {{"Options", own_options, 0},
               {"Target", target_option_table, offsetof(struct options, target)}},
    .footer = "The file's .arch and .cpu directives take precedence over -march and -mcpu.\n"
              "\n"
              "Examples:\n"
              "  make CC='ccstate outline -- arm-none-eabi-gcc'\n"
              "  cmake -DCMAKE_C_COMPILER_LAUNCHER='ccstate;outline;--' ...\n"
              "  ccstate outline -t arm-none-eabi main.s -o small.s\n",
};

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
        return usage_error("outline", "%s is not a 32-bit ARM target: name one with -t",
                           options->target.triple ? options->target.triple : "this machine");
    options->settings.assumed = processor_of(&subtarget);
    for (size_t i = 0; i < options->target.flag_count; i++)
        if (starts_with(options->target.flags[i], "-march=") ||
            starts_with(options->target.flags[i], "-mcpu="))
            options->settings.fallback = options->settings.assumed;
    return EXIT_OK;
}

static char *output_for(const struct options *options, const char *input)
{
    if (options->in_place || options->inputs.count == 1)
        return g_strdup(options->in_place ? input : options->output);
    g_autofree char *name = g_path_get_basename(input);
    return g_build_filename(options->output, name, NULL);
}

static int choose_outputs(const struct options *options, GPtrArray *outputs)
{
    const struct word_list *inputs = &options->inputs;
    if (!inputs->count)
        return usage_error("outline", "no input: name an assembly file, or - for standard input");
    if (!options->output && !options->in_place)
        return usage_error("outline", "no output: add -o OUT.s, or -o - for standard output");
    if (options->output && options->in_place)
        return usage_error("outline", "give -o or --in-place, not both");
    if (inputs->count > 1 && options->output && !g_file_test(options->output, G_FILE_TEST_IS_DIR))
        return usage_error("outline", "'%s' is a second input, so -o must name a directory",
                           inputs->items[1]);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < inputs->count; i++) {
        char *output = output_for(options, inputs->items[i]);
        g_ptr_array_add(outputs, output);
        if (!g_hash_table_add(taken, output))
            return usage_error("outline", "two inputs would both be written to %s", output);
    }
    return EXIT_OK;
}

static bool outline_files(const struct options *options, const GPtrArray *outputs, struct job *job)
{
    for (size_t i = 0; i < options->inputs.count; i++) {
        g_autoptr(GString) text = read_whole_file(options->inputs.items[i], LARGEST_SOURCE);
        if (!text || !add_input(job, options->inputs.items[i], text))
            return false;
    }
    if (!run_job(job))
        return false;
    FILE *report = stdout;
    for (size_t i = 0; i < outputs->len; i++) {
        if (!write_whole_file(g_ptr_array_index(outputs, i), g_ptr_array_index(job->outputs, i)))
            return false;
        if (is_standard_output(g_ptr_array_index(outputs, i)))
            report = stderr;
    }
    if (!options->quiet) {
        explain_frozen(job, options->verbose);
        print_summary(job, report);
    }
    return true;
}

static int run_on_files(struct options *options)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(g_free);
    int status = choose_outputs(options, outputs);
    if (status == EXIT_OK)
        status = choose_processor(options);
    if (status != EXIT_OK)
        return status;
    options->settings.fold |= options->inputs.count > 1;
    struct job job = job_new(&options->settings);
    const bool done = outline_files(options, outputs, &job);
    job_release(&job);
    return done ? EXIT_OK : EXIT_REFUSED;
}

static int run_as_launcher(struct options *options, char *const *words)
{
    if (options->inputs.count || options->output || options->in_place)
        return usage_error("outline", "the command after -- names the input and the output");
    if (!*words)
        return usage_error("outline", "no compiler after --");
    const int status = options->target.triple ? choose_processor(options) : EXIT_OK;
    return status == EXIT_OK ? launch_compiler(words, options->settings, options->verbose) : status;
}

int command_outline(int argc, char **argv)
{
    int own = 1;
    while (own < argc && strcmp(argv[own], "--") != 0)
        own++;
    struct options options = {.target.command = "outline"};
    int status;
    if (parse_command_line(&syntax, &options, own, argv, &status))
        status = own < argc ? run_as_launcher(&options, argv + own + 1) : run_on_files(&options);
    word_list_release(&options.inputs);
    target_options_release(&options.target);
    return status;
}
