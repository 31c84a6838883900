/* ccstate outline -- COMPILER ARGUMENT...: compiles to assembly, outlines that and assembles it. */
#ifndef CLI_OUTLINE_LAUNCHER_H
#define CLI_OUTLINE_LAUNCHER_H

#include "outline/program.h"

/* `words` ends in NULL. Returns the exit status, unless this process becomes the compiler. */
int launch_compiler(char *const *words, struct settings settings, bool verbose);

#endif
