/* The reader of source, through libclang. */
#ifndef CLI_INPUT_SOURCE_SOURCE_H
#define CLI_INPUT_SOURCE_SOURCE_H

#include "input/options.h"

/* Adds to the declarations. Returns an exit status, having printed the cause of a failure. */
int read_source(const struct input_options *input, const struct target_options *target_options,
                const ccs_target *target, struct declarations *declarations);

#endif
