/* The options that choose a target: -t, --compiler and compiler flags such as -msoft-float. */
#ifndef CLI_TARGET_OPTIONS_H
#define CLI_TARGET_OPTIONS_H

#include <ccstate/target.h>

/* Zero it first. The strings are borrowed from argv. */
struct target_options {
    const char *command; /* the subcommand, for usage errors */
    const char *triple;
    ccs_compiler compiler;
    const char **flags;
    size_t flag_count;
    size_t flag_capacity;
};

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

/* Returns an exit status, having said what is wrong: the flag at fault, or the nearest triples. */
int open_target(const struct target_options *options, ccs_target **target);

void target_options_release(struct target_options *options);

/* "gcc" or "clang". */
const char *compiler_name(ccs_compiler compiler);

/* The lines of --help that describe these options. */
extern const char target_options_help[];

#endif
