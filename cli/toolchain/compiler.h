/* --cc: what a compiler says of itself. The functions print nothing, and return NULL or a message
 * for g_free. */
#ifndef CLI_TOOLCHAIN_COMPILER_H
#define CLI_TOOLCHAIN_COMPILER_H

#include "options/target.h"

/* Runs the compiler that `options->cc` names, with its flags and those of the options, and
 * completes the options from its answer. A triple among them must be the compiler's. */
char *read_compiler(struct target_options *options);

/* The same for a command alone. Zero `options` first, and release them either way. */
char *ask_compiler(const char *cc, struct target_options *options);

#endif
