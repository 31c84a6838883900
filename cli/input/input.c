/* Chooses the reader. */
#include "input.h"

#include "dwarf/dwarf_input.h"
#include "message.h"
#include "source/source.h"

int open_input_target(struct input_options *input, struct target_options *options,
                      ccs_target **target)
{
    const int status = count_binaries(input) ? choose_binary_target(input, options) : EXIT_OK;
    return status == EXIT_OK ? open_target(options, target) : status;
}

int read_declarations(struct input_options *input, const struct target_options *target_options,
                      const ccs_target *target, struct declarations *declarations)
{
    declarations_init(declarations, target);
    if (input->file_count == 0)
        return usage_error(input->command, "no input: give a FILE, - or -e 'C DECLARATIONS'");
    const int status = count_binaries(input)
                           ? read_binaries(input, target_options, target, declarations)
                           : read_source(input, target_options, target, declarations);
    input->was_read = true;
    return status;
}
