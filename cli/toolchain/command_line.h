/* A compiler's command line, from --cc or a build. */
#ifndef CLI_TOOLCHAIN_COMMAND_LINE_H
#define CLI_TOOLCHAIN_COMMAND_LINE_H

#include "options/target.h"

/* Zero it first. */
struct compiler_command {
    struct word_list program; /* the compiler, with any launcher such as ccache before it */
    struct target_options options;
};

/* Sorts the words into `command`, and runs nothing. Sources and outputs are dropped. If `directory`
 * is not NULL, relative paths start there and are made absolute. Returns NULL or a message for
 * g_free. Release the command either way. */
char *read_compiler_command(const struct word_list *words, const char *directory,
                            struct compiler_command *command);

/* Fills in what the program's name tells and the flags did not: the triple, the compiler and its
 * version, and where a cross GCC keeps its C library. Returns whether the target is then known, if
 * only as this machine. */
bool read_compiler_name(struct compiler_command *command, const char *directory);

/* Whether the library knows the triple, if only as one that is not modelled. */
bool is_triple(const char *text);

/* By its suffix. */
bool is_cxx_file(const char *path);

void compiler_command_release(struct compiler_command *command);

#endif
