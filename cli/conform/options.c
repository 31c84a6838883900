#include "options.h"

#include "cases/dice.h"
#include "message.h"
#include "tools/process.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_COUNT = 100000 };

static const char command[] = "conform";

void print_conform_help(void)
{
    printf("Usage: ccstate conform -t TRIPLE --cc COMMAND [--run COMMAND] [OPTION]... [INPUT]\n"
           "Tests a C compiler's calling convention against the library, by running its code on\n"
           "generated prototypes, or on the functions that INPUT declares.\n\n"
           "  --cc COMMAND        the compiler to test, with its flags\n"
           "  --run COMMAND       what to put before a program to run it, such as qemu-arm\n"
           "  --linker COMMAND    the compiler that builds and links the harness (default: --cc)\n"
           "  --seed N            which cases to generate (default 1)\n"
           "  --count N           how many (default 500)\n"
           "  --first N           the number of the first (default 0)\n"
           "  --without NAME,...  features to leave out, such as vector,bit-field\n"
           "  --expect FILE       failures to expect: one pattern a line, for a case or a kind\n"
           "  --strict            count the chosen compiler's known faults as failures too\n"
           "  --no-shrink         report failures as they were generated\n"
           "  --list              print the cases, and do not run them\n"
           "  --tap, --json       write TAP or JSON\n"
           "  -j, --jobs N        compilers to run at once (default: one for each processor)\n"
           "  --timeout SECONDS   for one case, and as much again for each 100 (default 15)\n"
           "  --memory MEBIBYTES  for the compiler; 0 for no limit (default 2048)\n\n%s\n%s\n"
           "Exit status: 0 agreement, 1 disagreement, 2 wrong usage, 3 no case could be run.\n\n"
           "Example:\n"
           "  ccstate conform -t arm-linux-gnueabihf --cc 'arm-linux-gnueabihf-gcc -O2' "
           "--run qemu-arm\n",
           target_options_help, input_options_help);
}

void append_word(char **line, const char *word)
{
    static const char safe[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,/:";
    const char *quote = *word && !word[strspn(word, safe)] ? "" : "'";
    char *longer = NULL;
    size_t length = 0;
    FILE *out = must_have(open_memstream(&longer, &length));
    fprintf(out, "%s %s", *line, quote);
    for (; *word; word++)
        *word == '\'' ? fputs("'\\''", out) : fputc(*word, out);
    fputs(quote, out);
    free(*line);
    *line = must_have(fclose(out) == 0 ? longer : NULL);
}

static enum option_result refuse_value(const char *name, const char *value, const char *wanted)
{
    usage_error(command, "%s takes %s, not '%s'", name, wanted, value);
    return OPTION_BAD;
}

struct number_option {
    const char *name;
    uint64_t *number;
    uint64_t least, greatest;
};

static enum option_result take_number(struct number_option option, int argc, char **argv,
                                      int *index)
{
    const char *value;
    const enum option_result result =
        take_value_option(command, option.name, argc, argv, index, &value);
    if (result != OPTION_TAKEN)
        return result;
    char *end, wanted[80];
    errno = 0;
    *option.number = strtoull(value, &end, 10);
    if (*value >= '0' && *value <= '9' && !*end && !errno && *option.number >= option.least &&
        *option.number <= option.greatest)
        return OPTION_TAKEN;
    snprintf(wanted, sizeof wanted, "a number from %" PRIu64 " to %" PRIu64, option.least,
             option.greatest);
    return refuse_value(option.name, value, wanted);
}

static enum option_result take_without(struct options *options, int argc, char **argv, int *index)
{
    const char *list;
    const enum option_result result =
        take_value_option(command, "--without", argc, argv, index, &list);
    for (const char *name = result == OPTION_TAKEN ? list : ""; *name;) {
        const size_t length = strcspn(name, ",");
        size_t feature = 0;
        while (feature < FEATURE_COUNT && (strlen(feature_names[feature]) != length ||
                                           strncmp(feature_names[feature], name, length) != 0))
            feature++;
        if (feature == FEATURE_COUNT)
            return refuse_value("--without", list, "the features that ccstate-conform(1) lists");
        options->without |= FEATURE_BIT(feature);
        name += length + (name[length] == ',');
    }
    return result;
}

/* The options that say which cases to run, and how to report them. */
static enum option_result take_selection(struct options *options, int argc, char **argv, int *index)
{
    const struct number_option numbers[] = {
        {"--seed", &options->seed, 0, INT64_MAX},   {"--first", &options->first, 0, INT32_MAX},
        {"--count", &options->count, 0, MAX_COUNT}, {"--jobs", &options->jobs, 1, MAX_JOBS},
        {"-j", &options->jobs, 1, MAX_JOBS},
    };
    const char *word = argv[*index];
    if (strcmp(word, "--tap") == 0 || strcmp(word, "--json") == 0) {
        options->format = strcmp(word, "--tap") == 0 ? FORMAT_TAP : FORMAT_JSON;
        return OPTION_TAKEN;
    }
    enum option_result result =
        take_value_option(command, "--expect", argc, argv, index, &options->expected);
    for (size_t i = 0; result == OPTION_OTHER && i < COUNT_OF(numbers); i++)
        result = take_number(numbers[i], argc, argv, index);
    return result;
}

static enum option_result take_setting(struct options *options, int argc, char **argv, int *index)
{
    const struct {
        const char *name;
        bool *flag;
    } flags[] = {{"--help", &options->help},
                 {"-h", &options->help},
                 {"--strict", &options->no_excuses},
                 {"--no-shrink", &options->no_shrink},
                 {"--list", &options->list}};
    const struct {
        const char *name;
        const char **value;
    } texts[] = {
        {"--cc", &options->cc}, {"--run", &options->runner}, {"--linker", &options->linker}};
    const struct number_option numbers[] = {{"--timeout", &options->seconds, 1, 86400},
                                            {"--memory", &options->megabytes, 0, 1 << 24}};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (strcmp(argv[*index], flags[i].name) == 0) {
            *flags[i].flag = true;
            return OPTION_TAKEN;
        }
    }
    enum option_result result = take_without(options, argc, argv, index);
    for (size_t i = 0; result == OPTION_OTHER && i < COUNT_OF(texts); i++)
        result = take_value_option(command, texts[i].name, argc, argv, index, texts[i].value);
    for (size_t i = 0; result == OPTION_OTHER && i < COUNT_OF(numbers); i++)
        result = take_number(numbers[i], argc, argv, index);
    if (result == OPTION_OTHER)
        result = take_input_option(&options->input, argc, argv, index);
    return result == OPTION_OTHER ? take_target_option(&options->target, argc, argv, index)
                                  : result;
}

static bool is_blank(const char *text)
{
    return !text || !text[strspn(text, " \t\n")];
}

int read_options(int argc, char **argv, struct options *options)
{
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    *options = (struct options){.target.command = command,
                                .input.command = command,
                                .seed = 1,
                                .count = UINT64_MAX,
                                .jobs = processors < 1          ? 1
                                        : processors > MAX_JOBS ? MAX_JOBS
                                                                : (uint64_t)processors,
                                .seconds = 15,
                                .megabytes = 2048,
                                .repeat = must_format("%s", "")};
    for (int index = 1; index < argc && !options->help; index++) {
        int start = index;
        enum option_result result = take_selection(options, argc, argv, &index);
        if (result == OPTION_OTHER) {
            result = take_setting(options, argc, argv, &index);
            while (result == OPTION_TAKEN && start <= index)
                append_word(&options->repeat, argv[start++]);
        }
        if (result == OPTION_BAD)
            return EXIT_USAGE;
        if (result == OPTION_OTHER)
            return usage_error(command, "unknown option '%s'", argv[index]);
    }
    options->runner = is_blank(options->runner) ? NULL : options->runner;
    options->linker = is_blank(options->linker) ? NULL : options->linker;
    if (!options->help && is_blank(options->cc))
        return usage_error(command, "name the compiler to test with --cc");
    return EXIT_OK;
}

void options_release(struct options *options)
{
    target_options_release(&options->target);
    input_options_release(&options->input);
    free(options->repeat);
}
