/* The INPUT options. */
#include "options.h"

#include "call_text.h"
#include "idle_flags.h"
#include "message.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const char input_options_help[] =
    "  FILE..., -            C files or standard input, read as one translation unit\n"
    "  -e 'C DECLARATIONS'   C on the command line\n"
    "  --all                 add the functions of the files that they include\n"
    "  --function NAME       only this function, wherever it is declared; repeatable\n"
    "  --call 'NAME(TYPE, ...)'\n"
    "                        add a call with these operands, fixed ones included; repeatable\n"
    "  -I DIR, -D NAME, -U NAME, -include FILE, -std=..., --sysroot DIR, ..., -- FLAG...\n"
    "                        preprocessor flags, as a compiler takes them\n";

void add_input_file(struct input_options *options, enum input_kind kind, const char *argument)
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

/* Such as -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3. */
static bool wraps_only_macros(const char *flag)
{
    if (strncmp(flag, "-Wp,", strlen("-Wp,")) != 0)
        return false;
    for (const char *comma = flag; (comma = strchr(comma + 1, ','));)
        if (fnmatch(",-[DU][!,]*", comma, 0) != 0)
            return false;
    return true;
}

/* How many words the flag takes up, or 0 if it is not allowed. A flag that changed a type or the
 * convention here would be seen by libclang and not by the library. */
static int preprocessor_flag_length(const char *flag)
{
    static const char *const with_value[] = {"-I",         "-D",        "-U",       "-F",
                                             "-include",   "-imacros",  "-isystem", "-iquote",
                                             "-idirafter", "-isysroot", "--sysroot"};
    static const char *const alone[] = {"-nostdinc",      "-pthread",        "-ansi",
                                        "-ffreestanding", "-fms-extensions", "-fdeclspec",
                                        "-fblocks",       "-fshort-wchar",   "-fno-short-wchar"};
    for (size_t i = 0; i < sizeof with_value / sizeof *with_value; i++) {
        const size_t length = strlen(with_value[i]);
        if (strncmp(flag, with_value[i], length) == 0)
            return flag[length] ? 1 : 2;
    }
    for (size_t i = 0; i < sizeof alone / sizeof *alone; i++)
        if (strcmp(flag, alone[i]) == 0)
            return 1;
    return strncmp(flag, "-std=", strlen("-std=")) == 0 || strncmp(flag, "-O", 2) == 0 ||
           wraps_only_macros(flag);
}

static enum option_result take_preprocessor_flag(struct input_options *options, int argc,
                                                 char *const *argv, int *index)
{
    const char *flag = argv[*index];
    const int idle_length = idle_flag_length(flag);
    const int length = idle_length ? idle_length : preprocessor_flag_length(flag);
    if (length == 0)
        return OPTION_OTHER;
    if (*index + length > argc) {
        usage_error(options->command, "%s needs a value", flag);
        return OPTION_BAD;
    }
    for (int i = 0; i < length && !idle_length; i++)
        word_list_add(&options->preprocessor, argv[*index + i]);
    *index += length - 1;
    return OPTION_TAKEN;
}

static enum option_result take_remaining_flags(struct input_options *options, int argc,
                                               char *const *argv, int *index)
{
    enum option_result result = OPTION_TAKEN;
    while (result == OPTION_TAKEN && *index + 1 < argc) {
        ++*index;
        result = take_preprocessor_flag(options, argc, argv, index);
    }
    if (result != OPTION_OTHER)
        return result;
    usage_error(options->command,
                "'%s' is not a preprocessor flag; files and target flags go before '--'",
                argv[*index]);
    return OPTION_BAD;
}

static enum option_result add_call(struct input_options *options, const char *text)
{
    struct call_text call;
    const char *fault = split_call_text(text, &call);
    if (fault) {
        usage_error(options->command, "--call '%s': %s", text, fault);
        return OPTION_BAD;
    }
    word_list_add(&options->calls, text);
    return OPTION_TAKEN;
}

enum option_result take_input_option(struct input_options *options, int argc, char *const *argv,
                                     int *index)
{
    const char *word = argv[*index];
    if (word[0] != '-' || !word[1]) {
        add_input_file(options, word[0] == '-' ? INPUT_STDIN : INPUT_FILE, word);
        return OPTION_TAKEN;
    }
    if (strcmp(word, "--") == 0)
        return take_remaining_flags(options, argc, argv, index);
    if (strcmp(word, "--all") == 0) {
        options->selection.all = true;
        return OPTION_TAKEN;
    }

    const char *value = NULL;
    enum option_result result =
        take_value_option(options->command, "-e", argc, argv, index, &value);
    if (result == OPTION_TAKEN)
        add_input_file(options, INPUT_TEXT, value);
    if (result != OPTION_OTHER)
        return result;
    result = take_value_option(options->command, "--function", argc, argv, index, &value);
    if (result == OPTION_TAKEN)
        word_list_add(&options->selection.patterns, value);
    if (result != OPTION_OTHER)
        return result;
    result = take_value_option(options->command, "--call", argc, argv, index, &value);
    if (result != OPTION_OTHER)
        return result == OPTION_TAKEN ? add_call(options, value) : result;
    return take_preprocessor_flag(options, argc, argv, index);
}

bool has_input(const struct input_options *options)
{
    return options->file_count || options->calls.count || options->selection.patterns.count ||
           options->preprocessor.count || options->selection.all || options->selection.callbacks ||
           options->selection.folders.count;
}

void input_options_release(struct input_options *options)
{
    for (size_t i = 0; i < options->file_count; i++)
        input_file_release(&options->files[i]);
    free(options->files);
    word_list_release(&options->calls);
    word_list_release(&options->selection.patterns);
    word_list_release(&options->selection.folders);
    word_list_release(&options->preprocessor);
    *options = (struct input_options){0};
}
