/* What a compiler's predefined macros say of it and of its target. */
#ifndef CLI_TOOLCHAIN_MACROS_H
#define CLI_TOOLCHAIN_MACROS_H

#include "options/target.h"

/* `text` has lines of #define, and `stated_triple` is the one that the compiler calls its own, or
 * NULL. Sets the triple, the compiler and its version, and adds the flags without which the library
 * would assume something else. Returns NULL or a message for g_free. */
char *read_macros(const char *text, const char *stated_triple, struct target_options *options);

#endif
