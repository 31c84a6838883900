/* A GCC or Clang command that compiles one source, and the commands that do so in steps. */
#ifndef CLI_OUTLINE_COMPILE_COMMAND_H
#define CLI_OUTLINE_COMPILE_COMMAND_H

#include "options/words.h"
#include <glib.h>

struct compile_command {
    struct word_list words; /* with response files expanded */
    GArray *roles;          /* of each word */
    const char *source;
    char *object;
    bool is_clang;
    bool function_sections, position_independent;
};

/* NULL, or why the command is not the compiling of one C or C++ source into an object. Release the
 * command either way. */
const char *read_compile_command(char *const *words, struct compile_command *command);
void compile_command_release(struct compile_command *command);

/* The caller releases these lists. A path must differ from the object's only in its suffix, so that
 * the compiler gives its other outputs their usual names. */
struct word_list command_to_preprocess(const struct compile_command *command, const char *output);
struct word_list command_to_compile(const struct compile_command *command, const char *assembly);
struct word_list command_to_assemble(const struct compile_command *command, const char *assembly,
                                     const char *object);

#endif
