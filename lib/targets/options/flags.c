/* The compiler flags that mean the same to every family. */
#include "targets/options/triple.h"

/* They move no argument and change no layout. */
static const char harmless[] =
    "-fPIC -fpic -fPIE -fpie -fno-pic -fno-PIC -fno-pie -fno-PIE -ffreestanding -fhosted"
    " -ffunction-sections -fdata-sections -fomit-frame-pointer -fno-omit-frame-pointer"
    " -fstack-protector* -fno-stack-protector -fno-builtin* -fcommon -fno-common -ffast-math"
    " -fno-strict-aliasing -fwrapv -fexceptions -fno-exceptions -funwind-tables"
    " -fno-unwind-tables -fasynchronous-unwind-tables -fno-asynchronous-unwind-tables"
    " -fvisibility=* -mtune=* -mcmodel=* -mlong-calls -mno-long-calls"
    " -O* -g* -W* -std=* -pipe -pthread";

static const char unmodelled[] = "-fpack-struct* -fpcc-struct-return -mms-bitfields -ffixed-*"
                                 " -fcall-saved-* -fcall-used-* -mlong-double-*";

static ccs_status take_common_flag(ccs_target_info *info, const char *flag)
{
    if (ccs__matches("-EB -mbig-endian -meb", flag))
        info->big_endian = true;
    else if (ccs__matches("-EL -mlittle-endian -mel", flag))
        info->big_endian = false;
    else if (ccs__matches("-fshort-enums -fno-short-enums", flag))
        info->short_enums = same_text(flag, "-fshort-enums");
    else if (ccs__matches("-fsigned-char -fno-unsigned-char", flag))
        info->char_is_signed = true;
    else if (ccs__matches("-funsigned-char -fno-signed-char", flag))
        info->char_is_signed = false;
    else if (ccs__matches(unmodelled, flag))
        return CCS_ERR_UNMODELLED_ABI;
    else if (!ccs__matches(harmless, flag))
        return CCS_ERR_UNKNOWN_FLAG;
    return CCS_OK;
}

ccs_status ccs__apply_flags(ccs_target *target, const ccs_target_options *options,
                            flag_fn *take_flag, void *choices)
{
    for (size_t i = 0; i < options->compiler_flag_count; i++) {
        const char *flag = options->compiler_flags[i];
        ccs_status status = flag ? take_flag(choices, flag) : CCS_ERR_INVALID;
        if (status == CCS_ERR_UNKNOWN_FLAG)
            status = take_common_flag(&target->info, flag);
        if (status != CCS_OK)
            return status;
    }
    return CCS_OK;
}
