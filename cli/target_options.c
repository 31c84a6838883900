#include "target_options.h"

#include "message.h"

#include <string.h>

const char target_options_help[] =
    "  -t, --target TRIPLE   the target; 'ccstate targets' lists them\n"
    "  --compiler gcc|clang  whose behaviour to follow (default: the platform's own)\n"
    "  -m..., -f..., -EB, -EL\n"
    "                        the compiler's target flags, such as -msoft-float or -mabi=n32\n";

enum option_result take_value_option(const char *command, const char *name, int argc,
                                     char *const *argv, int *index, const char **value)
{
    const size_t length = strlen(name);
    const char *word = argv[*index];
    if (strncmp(word, name, length) != 0)
        return OPTION_OTHER;
    const bool is_long = name[1] == '-';
    if (word[length]) {
        if (is_long && word[length] != '=')
            return OPTION_OTHER;
        *value = word + length + is_long;
        return OPTION_TAKEN;
    }
    if (*index + 1 == argc) {
        usage_error(command, "%s needs a value", name);
        return OPTION_BAD;
    }
    *value = argv[++*index];
    return OPTION_TAKEN;
}

static enum option_result take_compiler(struct target_options *options, const char *name)
{
    if (strcmp(name, "gcc") != 0 && strcmp(name, "clang") != 0) {
        usage_error(options->command, "--compiler is gcc or clang, not '%s'", name);
        return OPTION_BAD;
    }
    options->compiler = strcmp(name, "gcc") == 0 ? CCS_COMPILER_GCC : CCS_COMPILER_CLANG;
    return OPTION_TAKEN;
}

enum option_result take_target_option(struct target_options *options, int argc, char *const *argv,
                                      int *index)
{
    const char *command = options->command;
    const char *word = argv[*index];
    if (strncmp(word, "-m", 2) == 0 || strncmp(word, "-f", 2) == 0 || strcmp(word, "-EB") == 0 ||
        strcmp(word, "-EL") == 0) {
        options->flags = must_grow(options->flags, &options->flag_capacity, options->flag_count,
                                   sizeof *options->flags);
        options->flags[options->flag_count++] = word;
        return OPTION_TAKEN;
    }
    const char *compiler;
    enum option_result result =
        take_value_option(command, "--compiler", argc, argv, index, &compiler);
    if (result == OPTION_TAKEN)
        return take_compiler(options, compiler);
    if (result == OPTION_OTHER)
        result = take_value_option(command, "--target", argc, argv, index, &options->triple);
    if (result == OPTION_OTHER)
        result = take_value_option(command, "-t", argc, argv, index, &options->triple);
    return result;
}
