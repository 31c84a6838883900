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
    const char *architecture;     /* Apple's -arch */
    struct word_list unknown;     /* flags that no table knows */
    struct word_list passed_over; /* the patterns of --ignore-flag */

    /* From `source_option_table`. */
    struct word_list preprocessor; /* -I, -D, -std=, -O2, --sysroot and so on, for reading source */
    const char *language;          /* from -x: "c", "c++" or NULL */
    const char *cc;                /* --cc */
    const char *build_directory;   /* -p */
    struct word_list files;        /* the operands, which -p looks up */

    struct word_list driver; /* such as -specs=, which matter only to the compiler of --cc */

    bool borrows_build; /* of the flags of -p, only those for the preprocessor apply */
    bool is_complete;   /* open_target has consulted --cc, -p and the host */
    bool is_host;

    /* What open_target learnt from the compiler that --cc names; otherwise NULL and empty. */
    const char *macros;               /* its predefined macros, as lines of #define */
    struct word_list system_includes; /* its own search path for <...>, in order */
};

/* Both fill a struct target_options. The first has -t, --compiler and machine flags. The second is
 * for subcommands that read source: preprocessor flags, and flags that change no answer. */
extern const struct cli_option target_option_table[];
extern const struct cli_option source_option_table[];

void add_target_flag(struct target_options *options, const char *flag);

/* Takes out of `flags` each one that matches the shell pattern. */
void drop_target_flags(struct target_options *options, const char *pattern);

/* The option, such as "-I", with which a word of `preprocessor` starts if it has a value; or NULL.
 * If that is the whole word, the value is the next. */
const char *option_with_value(const char *flag);

/* Adds the flags and choices of `earlier` in such a way that those of `options` win. */
void inherit_options(struct target_options *options, const struct target_options *earlier);

/* Reads the text of --against into `other`, which also gets the preprocessor flags of `first` and,
 * unless the text names a target, its target. Call it before opening either. NULL stands for no
 * options. Returns an exit status. */
int read_other_side(const struct target_options *first, const char *text,
                    struct target_options *other);

/* Completes the options from -p, --cc or this machine, and makes their target. Returns an exit
 * status, having said what is wrong: the flag at fault, or the nearest triples. */
int open_target(struct target_options *options, ccs_target **target);

/* Makes the target of the options as they stand, but for the flags from `flag_count` on. */
ccs_status try_target(const struct target_options *options, size_t flag_count, ccs_target **target);

/* One line each, for free or g_free. The first is a report's heading, which ends in the second:
 * the float ABI, the FPU and the size of an enum. */
char *describe_target(const struct target_options *options, const ccs_target *target);
char *target_assumptions(const struct target_options *options, const ccs_target *target);

/* The flag that brings one of these CCS_CODE_ flags to a target, or the triple if none does. */
const char *cause_of_code_flag(const struct target_options *options, uint64_t code_flags);

void target_options_release(struct target_options *options);

/* "gcc" or "clang". */
const char *compiler_name(ccs_compiler compiler);

#endif
