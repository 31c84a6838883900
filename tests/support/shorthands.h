/* Shorthands for the library's unit tests. */
#ifndef TESTS_SUPPORT_SHORTHANDS_H
#define TESTS_SUPPORT_SHORTHANDS_H

#include <ccstate/ccstate.h>

#include "support/suite.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define GENERAL(number) ((ccs_reg){CCS_REG_GENERAL, number})
#define FLOAT(number) ((ccs_reg){CCS_REG_FLOAT, number})
#define DOUBLE(number) ((ccs_reg){CCS_REG_DOUBLE, number})
#define VECTOR(number) ((ccs_reg){CCS_REG_VECTOR, number})
#define SCALABLE(number) ((ccs_reg){CCS_REG_SCALABLE, number})
#define PREDICATE(number) ((ccs_reg){CCS_REG_PREDICATE, number})

#define ck_assert_reg(got, wanted)                                                                 \
    ck_assert_int_eq((got).reg_class * 100 + (got).number,                                         \
                     (wanted).reg_class * 100 + (wanted).number)

/* `flag` may be NULL. */
static inline ccs_target *make_target(const char *triple, const char *flag)
{
    const ccs_target_options options = {.compiler_flags = &flag, .compiler_flag_count = !!flag};
    ccs_target *target;
    ck_assert_ok(ccs_target_new(triple, &options, &target));
    return target;
}

#endif
