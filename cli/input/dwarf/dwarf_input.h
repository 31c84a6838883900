/* The reader of ELF files with DWARF. */
#ifndef CLI_INPUT_DWARF_DWARF_INPUT_H
#define CLI_INPUT_DWARF_DWARF_INPUT_H

#include "input/options.h"
#include "options/target.h"

/* How many of the files start as an ELF file or an archive does. */
size_t count_binaries(const struct input_options *input);

/* Completes the options from the first file. Returns an exit status, having printed any error. */
int choose_binary_target(struct input_options *input, struct target_options *options);

/* As read_declarations does, for options that choose_binary_target has completed. */
int read_binaries(struct input_options *input, const struct target_options *options,
                  const ccs_target *target, struct declarations *declarations);

#endif
