/* The INPUT options. */
#include "options.h"

#include "call_text.h"

#include <string.h>

static void add_input_file(struct input_options *options, enum input_kind kind,
                           const char *argument)
{
    options->files = g_renew(struct input_file, options->files, options->file_count + 1);
    options->files[options->file_count++] = (struct input_file){.kind = kind, .argument = argument};
}

static char *take_file(void *options, const struct option_use *use)
{
    add_input_file(options, strcmp(use->value, "-") == 0 ? INPUT_STDIN : INPUT_FILE, use->value);
    return NULL;
}

static char *take_text(void *options, const struct option_use *use)
{
    add_input_file(options, INPUT_TEXT, use->value);
    return NULL;
}

static char *take_call(void *calls, const struct option_use *use)
{
    struct call_text call;
    const char *fault = split_call_text(use->value, &call);
    return fault ? g_strdup_printf("--call '%s': %s", use->value, fault) : add_text(calls, use);
}

const struct cli_option input_option_table[] = {
    {OPERAND, "FILE..., -", "source files or standard input, read as one translation unit",
     .take = take_file},
    {"-e", "'DECLARATIONS'", "source on the command line", .take = take_text},
    {"--all", NULL, "add the functions of the files that they include",
     INTO(set_true, struct input_options, selection.all)},
    {"--under", "DIR", "only what is declared in the files under this folder; repeatable",
     INTO(add_text, struct input_options, selection.folders)},
    {"--function", "PATTERN",
     "only the functions, typedefs and members that match, wherever they are declared; repeatable",
     INTO(add_text, struct input_options, selection.patterns)},
    {"--callbacks", NULL, "add the typedefs and members that are functions or point to them",
     INTO(set_true, struct input_options, selection.callbacks)},
    {"--call", "'NAME(TYPE, ...)'",
     "add a call with these operands, fixed ones included; repeatable",
     INTO(take_call, struct input_options, calls)},
    {0},
};

bool has_input(const struct input_options *options)
{
    return options->file_count || options->calls.count || options->selection.patterns.count ||
           options->selection.all || options->selection.callbacks ||
           options->selection.folders.count;
}

void input_options_release(struct input_options *options)
{
    for (size_t i = 0; i < options->file_count; i++)
        input_file_release(&options->files[i]);
    g_free(options->files);
    word_list_release(&options->calls);
    word_list_release(&options->selection.patterns);
    word_list_release(&options->selection.folders);
    *options = (struct input_options){0};
}
