/* Records on each part what its value was before it was cut. */
#include "cc/preanalysis.h"

#include "base/compiler.h"
#include "cc/libcalls.h"

static bool is_valid(ccs_form form, const ccs_lowered *value)
{
    const uint32_t known_flags = form == CCS_CALL_OPERANDS ? CCS_UNNAMED : 0;
    return (value->parts || !value->part_count) && !(value->flags & ~known_flags) &&
           !USES_RESERVED(value) && (unsigned)value->origin <= CCS_ORIGIN_UNKNOWN_128;
}

static void record_flags(ccs_form form, const ccs_lowered *value, const char *libcall)
{
    const bool is_result = form == CCS_RETURN || form == CCS_CALL_RESULT;
    const bool is_call = form == CCS_CALL_OPERANDS || form == CCS_CALL_RESULT;
    ccs_origin origin = value->origin;
    if (origin == CCS_ORIGIN_UNKNOWN_128 && is_call && libcall &&
        ccs__libcall_has_f128(libcall, is_result))
        origin = CCS_ORIGIN_F128;
    const uint16_t flags = origin_flags(origin, is_result, value->flags & CCS_UNNAMED);
    for (size_t i = 0; i < value->part_count; i++) {
        ccs_part *part = &value->parts[i];
        part->flags &= ~(uint32_t)PREANALYSIS_FLAGS;
        if (!(part->flags & CCS_PART_HIDDEN_RESULT))
            part->flags |= flags;
    }
}

ccs_status ccs_preanalyze(ccs_form form, ccs_lowered *values, size_t count, const char *libcall)
{
    if ((unsigned)form > CCS_CALL_RESULT || (count && !values))
        return CCS_ERR_INVALID;
    for (size_t i = 0; i < count; i++)
        if (!is_valid(form, &values[i]))
            return CCS_ERR_INVALID;
    for (size_t i = 0; i < count; i++)
        record_flags(form, &values[i], libcall);
    return CCS_OK;
}

ccs_status ccs_preanalyze_value(ccs_form form, ccs_lowered *value, const char *libcall)
{
    return ccs_preanalyze(form, value, 1, libcall);
}

bool ccs_original_arg_was_f128(const ccs_part *part)
{
    return part && (part->flags & CCS_WAS_F128);
}

bool ccs_original_arg_was_float(const ccs_part *part)
{
    return part && (part->flags & CCS_WAS_FLOAT);
}

bool ccs_original_arg_was_float_vector(const ccs_part *part)
{
    return part && (part->flags & CCS_WAS_FLOAT_VECTOR);
}

bool ccs_original_ret_was_float_vector(const ccs_part *part)
{
    return part && (part->flags & CCS_RET_WAS_FLOAT_VECTOR);
}

bool ccs_call_operand_is_fixed(const ccs_part *part)
{
    return part && (part->flags & CCS_IS_FIXED);
}
