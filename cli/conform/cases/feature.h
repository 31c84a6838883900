/* The types, attributes and kinds of call that a compiler or a target may lack. */
#ifndef CLI_CONFORM_CASES_FEATURE_H
#define CLI_CONFORM_CASES_FEATURE_H

#include "ctype.h"

/* Users store the names of cases. So that each name keeps its case, a new feature goes last,
 * belongs to new targets only, and rolls no dice where it is absent. */
enum feature {
    FEATURE_VARIADIC,
    FEATURE_UNPROTOTYPED,
    FEATURE_LONG_DOUBLE,
    FEATURE_INT128,
    FEATURE_FP16,
    FEATURE_FLOAT16,
    FEATURE_BF16,
    FEATURE_VARIADIC_BF16,
    FEATURE_BITINT,
    FEATURE_WIDE_BITINT,
    FEATURE_WIDE_ENUM,
    FEATURE_COMPLEX,
    FEATURE_COMPLEX_INT,
    FEATURE_VECTOR,
    FEATURE_ODD_VECTOR,
    FEATURE_ATOMIC,
    FEATURE_BIT_FIELD,
    FEATURE_PACKED,
    FEATURE_PRAGMA_PACK,
    FEATURE_ALIGNAS,
    FEATURE_ALIGNED,
    FEATURE_ALIGNED_TYPEDEF,
    FEATURE_EMPTY,
    FEATURE_ZERO_ARRAY,
    FEATURE_FLEXIBLE_ARRAY,
    FEATURE_TRANSPARENT_UNION,
    FEATURE_SVE,
    FEATURE_FIXED_SVE,
    FEATURE_VARIADIC_SVE,
    FEATURE_PCS_AAPCS, /* these six are in the order of ccs_convention */
    FEATURE_PCS_AAPCS_VFP,
    FEATURE_VECTOR_PCS,
    FEATURE_SVE_PCS,
    FEATURE_SYSV_ABI,
    FEATURE_MS_ABI,
    FEATURE_VARIADIC_SYSV_ABI,
    FEATURE_VARIADIC_MS_ABI,
    FEATURE_FLOAT128,
    FEATURE_COUNT
};

typedef uint64_t feature_set;

#define FEATURE_BIT(feature) ((feature_set)1 << (feature))
#define ALL_FEATURES (FEATURE_BIT(FEATURE_COUNT) - 1)
#define SVE_FEATURES                                                                               \
    (FEATURE_BIT(FEATURE_SVE) | FEATURE_BIT(FEATURE_FIXED_SVE) |                                   \
     FEATURE_BIT(FEATURE_VARIADIC_SVE) | FEATURE_BIT(FEATURE_SVE_PCS))

extern const char *const feature_names[FEATURE_COUNT];

/* The convention that a feature stands for, or CCS_CONV_DEFAULT. */
ccs_convention feature_convention(enum feature feature);

/* A small prototype that needs the feature; NULL if the library says that the target lacks it. */
const struct prototype *feature_sample(struct arena *arena, enum feature feature);

#endif
