/* The flags that record what a value was before it was cut. */
#ifndef CCS_CC_PREANALYSIS_H
#define CCS_CC_PREANALYSIS_H

#include <ccstate/part.h>

static inline uint16_t origin_flags(ccs_origin origin, bool is_result, bool is_unnamed)
{
    const bool is_vector = origin == CCS_ORIGIN_INTEGER_VECTOR || origin == CCS_ORIGIN_FLOAT_VECTOR;
    uint16_t flags = 0;
    if (origin == CCS_ORIGIN_F128 || origin == CCS_ORIGIN_F128_STRUCT)
        flags |= CCS_WAS_F128;
    if (origin == CCS_ORIGIN_F128 || origin == CCS_ORIGIN_FLOAT)
        flags |= CCS_WAS_FLOAT;
    if (is_vector && !is_result)
        flags |= CCS_WAS_FLOAT_VECTOR;
    if (origin == CCS_ORIGIN_FLOAT_VECTOR && is_result)
        flags |= CCS_RET_WAS_FLOAT_VECTOR;
    if (!is_result && !is_unnamed)
        flags |= CCS_IS_FIXED;
    return flags;
}

enum {
    PREANALYSIS_FLAGS = CCS_WAS_F128 | CCS_WAS_FLOAT | CCS_WAS_FLOAT_VECTOR |
                        CCS_RET_WAS_FLOAT_VECTOR | CCS_IS_FIXED
};

#endif
