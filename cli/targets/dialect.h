/* What it takes to make libclang read source as a family's compilers do. */
#ifndef CLI_TARGETS_DIALECT_H
#define CLI_TARGETS_DIALECT_H

#include "options/target.h"

/* Lists are of words with blanks between them, and any member may be left out. */
struct source_dialect {
    /* Patterns for the user's target flags on which macros and headers depend, such as those that
     * choose an instruction set. libclang gets those that it knows. */
    const char *machine_flags;

    /* Adds the flags that tell libclang of the ABI, and of the defaults that `chosen`, the user's
     * machine flags, leave open. It has been told of enums and plain char. */
    void (*add_flags)(struct word_list *flags, const struct word_list *chosen,
                      const struct target_options *options, const ccs_target *target);

    const char *clang_only_macros; /* patterns for what libclang predefines and GCC does not */
    const char *gcc_macros;        /* directives that correct libclang's macros to GCC's */
    const char *clang_macros;      /* the same for Clang, whose __clang_major__ they may test */
    const char *feature_macros;    /* patterns for those that `#pragma GCC target` may change */
    const char *gcc_attributes;    /* those that GCC has for this family alone */
    const char *clang_headers;     /* libclang's own headers that test macros which GCC lacks */

    const char *glibc_triples; /* any of these installed trees serves every ABI of the family */
    const char *glibc_stubs;   /* each NAME of <gnu/stubs-NAME.h>, which a tree may lack */
    const char *bare_triple;   /* under which the C library for bare metal is installed */

    /* What a bare `aligned` means to GCC, where that is not what it means to Clang. */
    uint32_t (*gcc_biggest_alignment)(const ccs_target_info *target);

    bool unprototyped_is_variadic;   /* how a function with no prototype is called */
    bool clang_counts_empty_members; /* even those with [[no_unique_address]] */

    /* Whether C++ constructors and destructors return `this`, under the Itanium ABI. */
    bool (*structors_return_this)(const ccs_target_info *target);
};

#endif
