/* The units of one file may come from several compilers, or from one with several sets of flags. */
#ifndef CLI_INPUT_DWARF_COMPILERS_H
#define CLI_INPUT_DWARF_COMPILERS_H

#include "binary.h"
#include "convert.h"
#include "options/target.h"

/* Completes the options from the file: its triple, flags and compiler, where they name none. */
void adopt_binary_options(const struct binary *binary, struct target_options *options);

/* Whether the library lacks the version of the compiler that made most of the file. */
bool is_producer_too_old(const struct binary *binary);

/* False, having said why, if the file is not for the target. */
bool check_binary_target(const struct binary *binary, const struct target_options *options,
                         const ccs_target *target);

/* A target for which a unit may have been compiled. */
struct unit_target {
    char *options; /* that select it, as the user would write them */
    char *error;   /* why the library lacks it; if so, the members below mean nothing */
    struct dwarf_converter converter;

    ccs_target *own_target; /* NULL in that of the report */
    struct declarations own_storage;
};

struct unit_targets {
    const struct binary *binary;
    const struct target_options *options;
    struct unit_target *reported;
    GHashTable *by_options;
    GHashTable *by_producer;
};

struct unit_targets new_unit_targets(const struct binary *binary,
                                     const struct target_options *options, const ccs_target *target,
                                     struct declarations *declarations);
void unit_targets_release(struct unit_targets *targets);

/* An array of struct unit_target pointers, of which all but the first add a flag that
 * the unit may have had without recording it. */
const GPtrArray *targets_of_unit(struct unit_targets *targets, const struct unit *unit);

#endif
