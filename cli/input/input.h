/* From the INPUT options of a subcommand to declarations for one target. */
#ifndef CLI_INPUT_INPUT_H
#define CLI_INPUT_INPUT_H

#include "declarations.h"
#include "options.h"

/* As open_target, but an ELF input supplies the target, the compiler and the flags. */
int open_input_target(struct input_options *input, struct target_options *options,
                      ccs_target **target);

/* Reads the input for `target`, which open_target made from `target_options` and which must
 * outlive the result. It may be called again for another target. Returns an exit status, having
 * printed the cause of any other than EXIT_OK: no input, an unreadable file or an error in it.
 * An empty list is EXIT_OK, and is remarked on standard error. Release the result either way. */
int read_declarations(struct input_options *input, const struct target_options *target_options,
                      const ccs_target *target, struct declarations *declarations);

#endif
