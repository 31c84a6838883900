/* -p: the flags of a build, from its compile_commands.json. */
#ifndef CLI_TOOLCHAIN_COMPILE_COMMANDS_H
#define CLI_TOOLCHAIN_COMPILE_COMMANDS_H

#include "options/target.h"

/* Puts before the options those with which the build compiles their files, or sources near them.
 * It runs nothing. Returns NULL or a message for g_free. */
char *read_compile_commands(struct target_options *options);

#endif
