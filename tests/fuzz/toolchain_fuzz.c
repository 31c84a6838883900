/* What comes from a build or a compiler: compile_commands.json, a command line, macros, and the
 * words after `outline --`. The first byte chooses which. */
#include "outline/launcher/compile_command.h"
#include "toolchain/command_line.h"
#include "toolchain/compile_commands.h"
#include "toolchain/macros.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *read_database(const char *text, struct target_options *options)
{
    char path[] = "/tmp/compile_commands-XXXXXX";
    const int descriptor = mkstemp(path);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        abort();
    options->build_directory = intern_word(path);
    word_list_add(&options->files, "api.h");
    char *error = read_compile_commands(options);
    unlink(path);
    return error;
}

static char *read_line(const char *text, struct target_options *options)
{
    struct word_list words = {0};
    struct compiler_command command = {0};
    char *error = split_command(text, &words);
    if (!error)
        error = read_compiler_command(&words, "/absent", &command);
    if (!error) {
        read_compiler_name(&command, "/absent");
        inherit_options(options, &command.options);
    }
    /* A build must not be able to name a program for us to run. */
    if (command.options.cc || command.options.build_directory)
        abort();
    compiler_command_release(&command);
    word_list_release(&words);
    return error;
}

static void read_launched(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, "\n", 0);
    struct compile_command command = {0};
    if (*words && !read_compile_command(words, &command)) {
        struct word_list steps[] = {command_to_compile(&command, "a.s"),
                                    command_to_assemble(&command, "a.s", "a.o")};
        word_list_release(&steps[0]);
        word_list_release(&steps[1]);
    }
    compile_command_release(&command);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    g_autofree char *text = g_strndup((const char *)data + 1, size - 1);
    if (data[0] % 4 == 3) {
        read_launched(text);
        return 0;
    }
    struct target_options options = {.command = "fuzz"};
    g_autofree char *error = data[0] % 4 == 0   ? read_database(text, &options)
                             : data[0] % 4 == 1 ? read_line(text, &options)
                                                : read_macros(text, NULL, &options);
    ccs_target *target = NULL;
    if (!error && open_target(&options, &target) == 0)
        g_free(describe_target(&options, target));
    ccs_target_free(target);
    target_options_release(&options);
    return 0;
}
