/* The flags that record what a value was before it was cut. */
#ifndef CCS_CC_PREANALYSIS_H
#define CCS_CC_PREANALYSIS_H

#include <ccstate/part.h>

static inline uint16_t origin_flags(ccs_origin origin, bool is_result, bool is_unnamed)
{
    static const struct {
        uint8_t argument, result;
    } flags[CCS_ORIGIN_UNKNOWN_128 + 1] = {
        [CCS_ORIGIN_FLOAT] = {CCS_WAS_FLOAT, CCS_WAS_FLOAT},
        [CCS_ORIGIN_F128] = {CCS_WAS_F128 | CCS_WAS_FLOAT, CCS_WAS_F128 | CCS_WAS_FLOAT},
        [CCS_ORIGIN_F128_STRUCT] = {CCS_WAS_F128, CCS_WAS_F128},
        [CCS_ORIGIN_INTEGER_VECTOR] = {CCS_WAS_FLOAT_VECTOR, 0},
        [CCS_ORIGIN_FLOAT_VECTOR] = {CCS_WAS_FLOAT_VECTOR, CCS_RET_WAS_FLOAT_VECTOR}};
    return is_result ? flags[origin].result
                     : flags[origin].argument | (is_unnamed ? 0 : CCS_IS_FIXED);
}

enum {
    PREANALYSIS_FLAGS = CCS_WAS_F128 | CCS_WAS_FLOAT | CCS_WAS_FLOAT_VECTOR |
                        CCS_RET_WAS_FLOAT_VECTOR | CCS_IS_FIXED
};

#endif
