/* Which random prototypes a freestanding test program can hold. */
#ifndef TESTS_SUPPORT_FEATURES_H
#define TESTS_SUPPORT_FEATURES_H

#include "conform/cases/feature.h"

#include <string.h>

/* All but what has no prototype, what needs libgcc, and what the target or its compiler lacks. */
static inline feature_set usable_features(struct arena *arena)
{
    const ccs_target_info *info = ccs_target_describe(arena->target);
    feature_set lacking = FEATURE_BIT(FEATURE_UNPROTOTYPED) | FEATURE_BIT(FEATURE_ATOMIC) |
                          FEATURE_BIT(FEATURE_BF16) | FEATURE_BIT(FEATURE_VARIADIC_BF16);
    if (info->compiler == CCS_COMPILER_GCC)
        lacking |= FEATURE_BIT(FEATURE_BITINT) | FEATURE_BIT(FEATURE_WIDE_BITINT);
    if (!info->scalable_size)
        lacking |= FEATURE_BIT(FEATURE_SVE) | FEATURE_BIT(FEATURE_FIXED_SVE) |
                   FEATURE_BIT(FEATURE_SVE_PCS);
    if (info->compiler == CCS_COMPILER_GCC && strcmp(info->family, "riscv") == 0)
        lacking |= FEATURE_BIT(FEATURE_FLOAT16);
    /* Clang 22 crashes on a half in a variadic call there. */
    if (info->platform == CCS_PLATFORM_WINDOWS)
        lacking |= FEATURE_BIT(FEATURE_FLOAT16) | FEATURE_BIT(FEATURE_FP16);
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        if (!feature_sample(arena, (enum feature)feature))
            lacking |= FEATURE_BIT(feature);
    return ALL_FEATURES & ~lacking;
}

#endif
