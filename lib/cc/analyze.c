#include "cc/place.h"

static CCS_NOINLINE ccs_status analyze_by_convention(const ccs_target *target,
                                                     const ccs_signature *signature, ccs_call *call,
                                                     ccs_value *args, ccs_piece *pieces,
                                                     size_t capacity)
{
    return abi_for(target, signature->convention)
        ->analyze(target, signature, call, args, pieces, capacity);
}

ccs_status ccs_analyze(const ccs_target *target, const ccs_signature *signature, ccs_call *call,
                       ccs_value *args, ccs_piece *pieces, size_t piece_capacity)
{
    const ccs_status status = check_signature(target, signature, args);
    if (CCS_UNLIKELY(status != CCS_OK) || CCS_UNLIKELY(!call))
        return call ? status : CCS_ERR_INVALID;
    if (CCS_UNLIKELY(signature->convention != CCS_CONV_DEFAULT))
        return analyze_by_convention(target, signature, call, args, pieces, piece_capacity);
    return target->abi->analyze(target, signature, call, args, pieces, piece_capacity);
}
