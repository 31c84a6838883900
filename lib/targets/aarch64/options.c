/* The AArch64 triples and flags. */
#include "base/compiler.h"
#include "targets/aarch64/config.h"
#include "targets/options/triple.h"

/* x9 to x15 and x18 to x28: the others carry arguments, or belong to veneers and the frame. */
enum { FIXABLE_REGISTERS = 0x1ffcfe00 };

static const char harmless[] =
    "-mabi=lp64 -moutline-atomics -mno-outline-atomics -moutline -mno-outline"
    " -mfix-cortex-* -mno-fix-cortex-* -mno-stack-arg-probe -momit-leaf-frame-pointer"
    " -mno-omit-leaf-frame-pointer -mtls-* -mtp=*";

static ccs_status take_vector_bits(ccs_target *target, const char *bits)
{
    static const char *const lengths[] = {"128", "256", "512", "1024", "2048"};
    target->info.scalable_size = 0;
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        if (same_text(bits, lengths[i]))
            target->info.scalable_size = 16U << i;
    return target->info.scalable_size || same_text(bits, "scalable") ? CCS_OK
                                                                     : CCS_ERR_UNKNOWN_FLAG;
}

static bool removes_float_registers(const char *flag)
{
    for (const char *rest = flag; (rest = strstr(rest, "+no")) != NULL; rest++)
        if (ccs__matches("+nofp +nofp+* +nosimd +nosimd+*", rest))
            return true;
    return false;
}

static ccs_status take_flag(void *context, const char *flag)
{
    ccs_target *target = context;
    ccs_target_info *info = &target->info;
    const char *bits = after_prefix(flag, "-msve-vector-bits=");
    const char *protection = after_prefix(flag, "-mbranch-protection=");
    const char *fixed = after_prefix(flag, "-ffixed-x");
    if (bits)
        return take_vector_bits(target, bits);
    if (protection)
        return ccs__take_branch_protection(info, protection);
    if (fixed)
        return ccs__fix_register(info, fixed, FIXABLE_REGISTERS);
    if (ccs__matches("-mabi=ilp32 -mabi=aapcs-soft -mabi=pauthtest", flag))
        return CCS_ERR_UNMODELLED_ABI;
    if (ccs__matches("-march=armv8* -march=armv9* -mcpu=*", flag))
        return removes_float_registers(flag) ? CCS_ERR_UNMODELLED_ABI : CCS_OK;
    if (same_text(flag, "-mgeneral-regs-only")) {
        info->code_flags |= CCS_CODE_GENERAL_REGISTERS_ONLY;
        info->float_size = info->vector_size = 0;
    } else if (ccs__matches("-msign-return-address=all -msign-return-address=non-leaf", flag)) {
        set_code_flags(info, CCS_CODE_SIGNED_RETURNS, true);
    } else if (same_text(flag, "-msign-return-address=none")) {
        set_code_flags(info, CCS_CODE_SIGNED_RETURNS, false);
    } else if (!ccs__matches(harmless, flag)) {
        return CCS_ERR_UNKNOWN_FLAG;
    }
    return CCS_OK;
}

ccs_status ccs__aarch64_read_options(ccs_target *target, const struct triple *triple,
                                     const ccs_target_options *options)
{
    if (ccs__matches("arm64_32 aarch64_32 arm64ec", triple->architecture))
        return CCS_ERR_UNMODELLED_ABI;
    if (!ccs__matches("aarch64 aarch64_be arm64 arm64e", triple->architecture) ||
        (*triple->abi && !same_text(triple->abi, "elf")))
        return CCS_ERR_UNKNOWN_TRIPLE;
    if (is_windows(target) && same_text(triple->libc, "gnu"))
        return CCS_ERR_UNMODELLED_ABI;
    const bool is_standard = !is_apple(target) && !is_windows(target);
    ccs_target_info *info = &target->info;
    info->family = "aarch64";
    info->abi = is_apple(target) ? "darwin" : is_windows(target) ? "win64" : "aapcs64";
    info->pointer_size = info->register_size = 8;
    info->float_size = info->vector_size = 16;
    info->big_endian = same_text(triple->architecture, "aarch64_be");
    info->hard_float = true;
    info->char_is_signed = !is_standard;
    if (same_text(triple->system, "unknown-openbsd"))
        info->code_flags |= CCS_CODE_LANDING_PADS | CCS_CODE_SIGNED_RETURNS | CCS_CODE_EXECUTE_ONLY;
    const ccs_status status = ccs__apply_flags(target, options, take_flag, target);
    if (status != CCS_OK)
        return status;
    if (same_text(triple->architecture, "arm64e"))
        info->code_flags |= CCS_CODE_SIGNED_POINTERS | CCS_CODE_SIGNED_RETURNS | CCS_CODE_B_KEY;
    if (is_windows(target) && info->code_flags & CCS_CODE_SIGNED_RETURNS)
        info->code_flags |= CCS_CODE_B_KEY;
    if (!is_standard && info->big_endian)
        return CCS_ERR_FLAG_CONFLICT;
    if (!is_standard && follows_gcc(target))
        return CCS_ERR_UNSUPPORTED;
    const char *little = is_apple(target) ? "arm64" : "aarch64";
    ccs__name_target(target, triple, info->big_endian ? "aarch64_be" : little,
                     triple->platform == CCS_PLATFORM_BARE ? "elf" : "");
    return CCS_OK;
}

const char *const ccs__aarch64_triples[] = {"aarch64-linux-gnu",     "aarch64_be-linux-gnu",
                                            "arm64-apple-darwin",    "aarch64-windows-msvc",
                                            "aarch64-linux-android", "aarch64-unknown-freebsd",
                                            "aarch64-none-elf",      NULL};
