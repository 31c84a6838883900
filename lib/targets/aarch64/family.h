/* What AArch64's files share. */
#ifndef CCS_AARCH64_FAMILY_H
#define CCS_AARCH64_FAMILY_H

#include "targets/aarch64/config.h"
#include "targets/aarch64/quirks.h"
#include "targets/aarch64/rules.h"
#include "targets/aarch64/shape.h"

enum { WORD = 8, PAIR = 16 };
enum { BANK_PREDICATE = FIRST_FAMILY_BANK };

/* The indices of conventions. */
enum { STANDARD, WINDOWS_VARIADIC_FUNCTION };

static inline bool is_windows_operand(const struct split *split)
{
    return is_unnamed(split) && is_windows(split->type->target);
}

/* Windows gives no v register to the floats of a variadic function, named or not. */
static inline bool takes_floats_as_integers(const struct split *split)
{
    return is_windows_operand(split) ||
           (split->convention == WINDOWS_VARIADIC_FUNCTION && !is_result(split));
}

void ccs__aarch64_split(const ccs_type *type, struct split *split);
unsigned ccs__aarch64_classify(const ccs_target *target, unsigned convention, bool is_result,
                               const struct group *group);
extern const struct abi ccs__aarch64_abi;

#endif
