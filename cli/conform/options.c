#include "options.h"

#include "message.h"

enum { MAX_COUNT = 100000, MAX_JOBS = 256 };

void append_word(GString *line, const char *word)
{
    const bool is_plain =
        *word && !word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+=.,/:")];
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(line, " %s", is_plain ? word : quoted);
}

static char *take_features(void *field, const struct option_use *use)
{
    g_auto(GStrv) names = g_strsplit(use->value, ",", -1);
    for (char **name = names; *name; name++) {
        size_t feature = 0;
        while (feature < FEATURE_COUNT && strcmp(feature_names[feature], *name) != 0)
            feature++;
        if (feature < FEATURE_COUNT)
            *(feature_set *)field |= FEATURE_BIT(feature);
        else if (**name)
            return g_strdup_printf(
                "--without takes the features that ccstate-conform(1) lists, not '%s'", *name);
    }
    return NULL;
}

static char *take_format(void *field, const struct option_use *use)
{
    *(enum format *)field = strcmp(use->name, "--tap") == 0 ? FORMAT_TAP : FORMAT_JSON;
    return NULL;
}

/* A blank command is none. */
static char *take_command(void *field, const struct option_use *use)
{
    *(const char **)field = use->value[strspn(use->value, " \t\n")] ? use->value : NULL;
    return NULL;
}

#define FIELD(function, member) INTO(function, struct options, member)

static const struct cli_option testing_options[] = {
    {"--cc", "COMMAND", "the compiler to test, with its flags; without -t it gives the target",
     FIELD(take_command, cc)},
    {"--run", "COMMAND", "what to put before a program to run it, such as qemu-arm",
     FIELD(take_command, runner)},
    {"--linker", "COMMAND", "the compiler that builds and links the harness (default: --cc)",
     FIELD(take_command, linker)},
    {"--without", "NAME,...", "features to leave out, such as vector,bit-field",
     FIELD(take_features, without)},
    {"--strict", NULL, "count the chosen compiler's known faults as failures too",
     FIELD(set_true, strict)},
    {"--no-shrink", NULL, "report failures as they were generated", FIELD(set_true, no_shrink)},
    {"--timeout", "SECONDS", "for one case, and as much again for each 100 (default 15)",
     FIELD(set_number, seconds), .least = 1, .greatest = 86400},
    {"--memory", "MEBIBYTES", "for the compiler; 0 for no limit (default 2048)",
     FIELD(set_number, megabytes), .greatest = 1 << 24},
    {0}};

/* The command that reproduces a failure leaves these out. */
static const struct cli_option selection_options[] = {
    {"--seed", "N", "which cases to generate (default 1)", FIELD(set_number, seed),
     .greatest = INT64_MAX},
    {"--count", "N", "how many (default 500)", FIELD(set_number, count), .greatest = MAX_COUNT},
    {"--first", "N", "the number of the first (default 0)", FIELD(set_number, first),
     .greatest = INT32_MAX},
    {"--expect", "FILE", "failures to expect: one pattern a line, for a case or a kind",
     FIELD(set_text, expected)},
    {"--list", NULL, "print the cases, and do not run them", FIELD(set_true, list)},
    {"--tap --json", NULL, "write TAP or JSON", FIELD(take_format, format)},
    {"-j --jobs", "N", "compilers to run at once (default: one for each processor)",
     FIELD(set_number, jobs), .least = 1, .greatest = MAX_JOBS},
    {0}};

static void remember_words(void *settings, const struct option_use *use)
{
    for (const struct cli_option *option = selection_options; option->names; option++)
        if (option == use->option)
            return;
    for (size_t i = 0; i < use->word_count; i++)
        append_word(((struct options *)settings)->repeat, use->words[i]);
}

static const struct command_syntax syntax = {
    .name = "conform",
    .usage = "Usage: ccstate conform [-t TRIPLE] --cc COMMAND [--run COMMAND] [OPTION]... [INPUT]\n"
             "Tests a C compiler's calling convention against the library, by running its code on\n"
             "generated prototypes, or on the functions that INPUT declares.\n",
    .groups = {{"Testing", testing_options, 0},
               {"Cases and reports", selection_options, 0},
               {"Target", target_option_table, offsetof(struct options, target)},
               {"Input", input_option_table, offsetof(struct options, input)},
               {NULL, source_option_table, offsetof(struct options, target)}},
    .footer =
        "Exit status: 0 agreement, 1 disagreement, 2 wrong usage, 3 no case could be run.\n\n"
        "Examples:\n"
        "  ccstate conform --cc 'gcc -O2'\n"
        "  ccstate conform -t arm-linux-gnueabihf --cc arm-linux-gnueabihf-gcc --run qemu-arm\n",
    .observe = remember_words};

bool read_options(int argc, char **argv, struct options *options, int *status)
{
    *options = (struct options){.target.command = syntax.name,
                                .input.command = syntax.name,
                                .seed = 1,
                                .count = UINT64_MAX,
                                .jobs = MIN(g_get_num_processors(), MAX_JOBS),
                                .seconds = 15,
                                .megabytes = 2048,
                                .repeat = g_string_new("")};
    if (!parse_command_line(&syntax, options, argc, argv, status))
        return false;
    if (!options->cc)
        *status = usage_error(syntax.name, "name the compiler to test with --cc");
    if (!options->target.triple)
        options->target.cc = options->cc;
    return options->cc != NULL;
}

void options_release(struct options *options)
{
    target_options_release(&options->target);
    input_options_release(&options->input);
    g_string_free(options->repeat, true);
}
