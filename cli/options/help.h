/* What is printed from a subcommand's tables of options. */
#ifndef CLI_OPTIONS_HELP_H
#define CLI_OPTIONS_HELP_H

#include "options/table.h"

void print_command_help(const struct command_syntax *syntax);

/* For shell completion: a line for each documented name, with what its value is called. */
void print_option_names(const struct command_syntax *syntax);

#endif
