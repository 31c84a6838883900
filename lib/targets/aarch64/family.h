/* What AArch64's split, assign and target files share. */
#ifndef CCS_AARCH64_FAMILY_H
#define CCS_AARCH64_FAMILY_H

#include "cc/split.h"
#include "targets/aarch64/config.h"
#include "targets/aarch64/rules.h"

enum { BANK_PREDICATE = 2 };

/* In a part's `target_flags`. */
enum {
    QUIRK_NO_REGISTER = 1 << 0,   /* GCC 12: a small vector of floats */
    QUIRK_IN_WORD = 1 << 1,       /* Clang 22: it travels inside an int */
    QUIRK_ADDRESS_FIRST = 1 << 2, /* Windows: the buffer of a C++ result that is not trivial */
    QUIRK_VA_ARG_AT_END = 1 << 3  /* GCC 12: va_arg looks at the wrong end of the slot */
};

/* What target.c gathers into the family. */
void ccs__aarch64_split(const ccs_type *type, enum role role, struct split *split);
ccs_status ccs__aarch64_begin(struct state *state);
route ccs__aarch64_route(const ccs_target *target, enum role role, const ccs_part *group,
                         size_t count);
assign_fn ccs__aarch64_assign_argument;
assign_fn ccs__aarch64_assign_result;
analyze_fn ccs__aarch64_analyze;

#endif
