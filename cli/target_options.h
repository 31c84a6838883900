/* The options that choose a target: -t, --compiler and compiler flags such as -msoft-float. */
#ifndef CLI_TARGET_OPTIONS_H
#define CLI_TARGET_OPTIONS_H

#include "options/target.h"

enum option_result {
    OPTION_OTHER, /* not this option */
    OPTION_TAKEN, /* `*index` is on the last word that was used */
    OPTION_BAD    /* a usage error has been printed */
};

/* Matches argv[*index] against `NAME VALUE`, `--NAME=VALUE` and `-NVALUE`. */
enum option_result take_value_option(const char *command, const char *name, int argc,
                                     char *const *argv, int *index, const char **value);

/* Takes -t, --target, --compiler, -EB, -EL and every -m or -f flag, so try your own first. */
enum option_result take_target_option(struct target_options *options, int argc, char *const *argv,
                                      int *index);

/* The lines of --help that describe these options. */
extern const char target_options_help[];

#endif
