#include <ccstate/arm_flags.h>

#include "targets/arm/encode.h"

static ccs_status check_copy(const ccs_arm_subtarget *subtarget, unsigned reg, const ccs_code *code)
{
    if (ccs__arm_check_subtarget(subtarget) != CCS_OK || !code_is_valid(code) ||
        !arm_is_data_register(reg))
        return CCS_ERR_INVALID;
    return arm_has_flag_copies(subtarget) ? CCS_OK : CCS_ERR_NO_INSTRUCTION;
}

ccs_status ccs_arm_emit_read_flags(const ccs_arm_subtarget *subtarget, unsigned destination,
                                   ccs_code *code)
{
    const ccs_status status = check_copy(subtarget, destination, code);
    if (status != CCS_OK)
        return status;
    const uint32_t bits =
        arm_is_thumb(subtarget) ? 0xf3ef8000 | destination << 8 : 0xe10f0000 | destination << 12;
    ccs__arm_emit32(code, subtarget, bits, "mrs %s, apsr",
                    ccs__arm_core_register_name(destination));
    return ccs__code_finish(code);
}

ccs_status ccs_arm_emit_write_flags(const ccs_arm_subtarget *subtarget, unsigned source,
                                    ccs_code *code)
{
    const ccs_status status = check_copy(subtarget, source, code);
    if (status != CCS_OK)
        return status;
    /* The A and R profiles read 0x800 as a field mask, and the M profile as a mask and a system
     * register number. Both mean the flags alone. */
    const uint32_t bits = arm_is_thumb(subtarget) ? 0xf3808800 | source << 16 : 0xe128f000 | source;
    ccs__arm_emit32(code, subtarget, bits, "msr apsr_nzcvq, %s",
                    ccs__arm_core_register_name(source));
    return ccs__code_finish(code);
}
