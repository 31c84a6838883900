#include "type/target.h"

ccs_status ccs_analyze(const ccs_target *target, const ccs_signature *signature, ccs_call *call,
                       ccs_value *args, ccs_piece *pieces, size_t piece_capacity)
{
    if (!target || !signature || !call)
        return CCS_ERR_INVALID;
    return target->analyze(target, signature, call, args, pieces, piece_capacity);
}
