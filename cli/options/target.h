/* The options that say which compiler to answer for: its target, its flags and its headers. */
#ifndef CLI_OPTIONS_TARGET_H
#define CLI_OPTIONS_TARGET_H

#include "options/table.h"

#include <ccstate/target.h>

/* Zero it, then set `command`. The strings last as long as the process. */
struct target_options {
    const char *command; /* the subcommand, for usage errors */
    const char *triple;
    ccs_compiler compiler;
    uint32_t compiler_version; /* as asked for, which may be newer than any known; or 0 */
    const char **flags;        /* for the library */
    size_t flag_count;
    size_t flag_capacity;

    /* From `source_option_table`. */
    struct word_list preprocessor; /* -I, -D, -std=, -O2, --sysroot and so on, for reading source */
    const char *language;          /* from -x: "c", "c++" or NULL */
    const char *cc;                /* --cc */
    const char *build_directory;   /* -p */
    struct word_list files;        /* the operands, which -p looks up */

    /* What open_target learnt from the compiler that --cc names; otherwise NULL and empty. */
    const char *macros;               /* its predefined macros, as lines of #define */
    struct word_list system_includes; /* its own search path for <...>, in order */
};

/* Both fill a struct target_options. The first has -t, --compiler and machine flags. The second is
 * for subcommands that read source: preprocessor flags, and flags that change no answer. */
extern const struct cli_option target_option_table[];
extern const struct cli_option source_option_table[];

void add_target_flag(struct target_options *options, const char *flag);

/* Reads the text of --against into `other`, which also gets the preprocessor flags of `first` and,
 * unless the text names a target, its target. Call it before opening either. NULL stands for no
 * options. Returns an exit status. */
int read_other_side(const struct target_options *first, const char *text,
                    struct target_options *other);

/* Completes the options and makes their target. Returns an exit status, having said what is wrong:
 * the flag at fault, or the nearest triples. */
int open_target(struct target_options *options, ccs_target **target);

/* The flag that brings one of these CCS_CODE_ flags to a target, or the triple if none does. */
const char *cause_of_code_flag(const struct target_options *options, uint64_t code_flags);

void target_options_release(struct target_options *options);

/* "gcc" or "clang". */
const char *compiler_name(ccs_compiler compiler);

#endif
