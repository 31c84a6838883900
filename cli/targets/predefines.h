/* How to tell a family's target from the macros that its compilers predefine, for --cc. */
#ifndef CLI_TARGETS_PREDEFINES_H
#define CLI_TARGETS_PREDEFINES_H

#include <ccstate/target.h>

/* A condition is a blank-separated list of NAME, which is defined, !NAME, NAME=NUMBER, and
 * NAME&BITS, which has all of those bits. A table ends with {0}, and gives the text of its first
 * row that holds. */
struct macro_rule {
    const char *condition;
    const char *text;
};

/* The last three members may be left out. */
struct predefines {
    const struct macro_rule *architectures; /* the first word of the triple */
    const struct macro_rule *const *flags;  /* tables that each give one flag; ends with NULL */
    const struct macro_rule *systems;       /* the rest of the triple, where it is not the usual */

    /* Whether the flag changes something that ccs_target_info does not show. */
    bool (*needs_flag)(const char *flag, const ccs_target *with, const ccs_target *without);

    bool has_width_in_triple; /* the architecture must say how wide a register is */
};

#endif
