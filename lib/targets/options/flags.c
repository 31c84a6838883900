/* The compiler flags that mean the same to every family. */
#include "base/compiler.h"
#include "targets/options/triple.h"

/* They move no argument, change no layout and ask nothing of generated code. */
static const char harmless[] =
    "-fPIC -fpic -fPIE -fpie -fno-pic -fno-PIC -fno-pie -fno-PIE -ffreestanding -fhosted"
    " -fdata-sections -fomit-frame-pointer -fno-omit-frame-pointer"
    " -fstack-protector* -fno-stack-protector -fno-builtin* -fcommon -fno-common -ffast-math"
    " -fno-strict-aliasing -fwrapv -fexceptions -fno-exceptions -funwind-tables"
    " -fno-unwind-tables -fasynchronous-unwind-tables -fno-asynchronous-unwind-tables"
    " -fcf-protection=none -fsanitize=* -fzero-call-used-regs=skip -mharden-sls=none"
    " -fpatchable-function-entry=0 -mindirect-branch=keep -mfunction-return=keep"
    " -mtune=* -mcmodel=* -mlong-calls -mno-long-calls -O* -g* -W* -std=* -pipe -pthread";

static const char other_demands[] =
    "-mharden-sls=* -mindirect-branch=* -mfunction-return=* -mretpoline* -mguard=cf*"
    " -fzero-call-used-regs=* -fsplit-stack -fpatchable-function-entry=* -fhardened"
    " -mtrack-speculation -msingle-pic-base -mpic-register=*";

enum { VISIBILITY = CCS_CODE_HIDDEN_SYMBOLS | CCS_CODE_PROTECTED_SYMBOLS };

static const struct {
    const char *spellings;
    uint32_t cleared, set;
} code_flags[] = {
    {"-fstack-clash-protection -fstack-check -fstack-check=specific", 0, CCS_CODE_STACK_PROBES},
    {"-fno-stack-clash-protection", CCS_CODE_STACK_PROBES, 0},
    {"-mstrict-align -mno-unaligned-access", 0, CCS_CODE_STRICT_ALIGN},
    {"-mno-strict-align -munaligned-access", CCS_CODE_STRICT_ALIGN, 0},
    {"-mexecute-only -mpure-code", 0, CCS_CODE_EXECUTE_ONLY},
    {"-mno-execute-only -mno-pure-code", CCS_CODE_EXECUTE_ONLY, 0},
    {"-ffunction-sections", 0, CCS_CODE_FUNCTION_SECTIONS},
    {"-fno-function-sections", CCS_CODE_FUNCTION_SECTIONS, 0},
    {"-fvisibility=hidden -fvisibility=internal", VISIBILITY, CCS_CODE_HIDDEN_SYMBOLS},
    {"-fvisibility=protected", VISIBILITY, CCS_CODE_PROTECTED_SYMBOLS},
    {"-fvisibility=default", VISIBILITY, 0},
};

static const char unmodelled[] = "-fpack-struct* -fpcc-struct-return -mms-bitfields -ffixed-*"
                                 " -fcall-saved-* -fcall-used-* -mlong-double-*";

static ccs_status take_code_flag(ccs_target_info *info, const char *flag)
{
    for (size_t i = 0; i < COUNT_OF(code_flags); i++) {
        if (ccs__matches(code_flags[i].spellings, flag)) {
            set_code_flags(info, code_flags[i].cleared, false);
            set_code_flags(info, code_flags[i].set, true);
            return CCS_OK;
        }
    }
    const bool is_harmless = ccs__matches(harmless, flag);
    const bool guards_calls = after_prefix(flag, "-fsanitize=") &&
                              (strstr(flag, "cfi") || strstr(flag, "shadow-call-stack"));
    if (guards_calls || (!is_harmless && ccs__matches(other_demands, flag)))
        info->code_flags |= CCS_CODE_OTHER_DEMANDS;
    else if (!is_harmless)
        return CCS_ERR_UNKNOWN_FLAG;
    return CCS_OK;
}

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
    else
        return take_code_flag(info, flag);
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

ccs_status ccs__take_branch_protection(ccs_target_info *info, const char *value)
{
    const uint64_t standard = CCS_CODE_LANDING_PADS | CCS_CODE_SIGNED_RETURNS;
    set_code_flags(info, standard | CCS_CODE_B_KEY | CCS_CODE_SHADOW_STACK, false);
    if (same_text(value, "none"))
        return CCS_OK;
    if (same_text(value, "standard")) {
        /* The guarded control stack joined the standard set in GCC 15 and Clang 18. */
        const uint32_t since = info->compiler == CCS_COMPILER_GCC ? 15 : 18;
        set_code_flags(info, standard, true);
        set_code_flags(info, CCS_CODE_SHADOW_STACK,
                       info->pointer_size == 8 && info->compiler_version >= since);
        return CCS_OK;
    }
    do {
        char word[TRIPLE_WORD_SIZE];
        value = ccs__take_word(value, word);
        if (!value)
            return CCS_ERR_UNKNOWN_FLAG;
        const bool signs = info->code_flags & CCS_CODE_SIGNED_RETURNS;
        if (same_text(word, "bti"))
            info->code_flags |= CCS_CODE_LANDING_PADS;
        else if (same_text(word, "pac-ret"))
            info->code_flags |= CCS_CODE_SIGNED_RETURNS;
        else if (same_text(word, "gcs"))
            info->code_flags |= CCS_CODE_SHADOW_STACK;
        else if (signs && same_text(word, "b-key"))
            info->code_flags |= CCS_CODE_B_KEY;
        else if (signs && same_text(word, "pc"))
            info->code_flags |= CCS_CODE_OTHER_DEMANDS;
        else if (!signs || !same_text(word, "leaf"))
            return CCS_ERR_UNKNOWN_FLAG;
    } while (*value++);
    return CCS_OK;
}

ccs_status ccs__take_cf_protection(ccs_target_info *info, const char *flag)
{
    const char *value =
        same_text(flag, "-fcf-protection") ? "full" : after_prefix(flag, "-fcf-protection=");
    if (!value || !ccs__matches("full branch return none", value))
        return CCS_ERR_UNKNOWN_FLAG;
    set_code_flags(info, CCS_CODE_LANDING_PADS, ccs__matches("full branch", value));
    set_code_flags(info, CCS_CODE_SHADOW_STACK, ccs__matches("full return", value));
    return CCS_OK;
}

ccs_status ccs__fix_register(ccs_target_info *info, const char *number, uint64_t allowed)
{
    const size_t length = strspn(number, "0123456789");
    if (!length || length > 2 || number[length])
        return CCS_ERR_UNMODELLED_ABI;
    const int index = (length == 2 ? 10 * (number[0] - '0') : 0) + number[length - 1] - '0';
    if (index >= 64 || !(allowed >> index & 1))
        return CCS_ERR_UNMODELLED_ABI;
    info->fixed_registers |= UINT64_C(1) << index;
    return CCS_OK;
}
