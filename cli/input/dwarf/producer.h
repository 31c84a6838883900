/* The compiler that DW_AT_producer names. */
#ifndef CLI_INPUT_DWARF_PRODUCER_H
#define CLI_INPUT_DWARF_PRODUCER_H

#include <ccstate/target.h>

#include <glib.h>

struct producer {
    ccs_compiler compiler; /* CCS_COMPILER_DEFAULT if it is neither GCC nor Clang */
    uint32_t version;      /* major; 0 if it is not known */
    bool records_flags;
    bool is_unoptimised; /* as its flags show */
};

struct producer read_producer(const char *text);

/* Makes the target for the flags, and for those recorded in `text` that the library knows, which it
 * adds to them. If one of those selects an ABI that is not modelled, it is the last of `flags`. */
ccs_status make_producer_target(const char *triple, const char *text, GPtrArray *flags,
                                ccs_target **target);

#endif
