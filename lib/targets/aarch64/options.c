/* The AArch64 triples and flags. */
#include "base/compiler.h"
#include "targets/aarch64/config.h"
#include "targets/options/triple.h"

static const char harmless[] =
    "-mabi=lp64 -mstrict-align -mno-strict-align -moutline-atomics -mno-outline-atomics"
    " -mbranch-protection=* -mfix-cortex-* -mno-fix-cortex-* -mno-stack-arg-probe"
    " -momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer -mtls-*";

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

static ccs_status take_flag(void *target, const char *flag)
{
    const char *bits = after_prefix(flag, "-msve-vector-bits=");
    if (bits)
        return take_vector_bits(target, bits);
    if (ccs__matches("-mabi=ilp32 -mabi=aapcs-soft -mgeneral-regs-only", flag))
        return CCS_ERR_UNMODELLED_ABI;
    if (ccs__matches("-march=armv8* -march=armv9* -mcpu=*", flag))
        return removes_float_registers(flag) ? CCS_ERR_UNMODELLED_ABI : CCS_OK;
    return ccs__matches(harmless, flag) ? CCS_OK : CCS_ERR_UNKNOWN_FLAG;
}

ccs_status ccs__aarch64_read_options(ccs_target *target, const struct triple *triple,
                                     const ccs_target_options *options)
{
    if (ccs__matches("arm64_32 aarch64_32 arm64ec", triple->architecture))
        return CCS_ERR_UNMODELLED_ABI;
    if (!ccs__matches("aarch64 aarch64_be arm64 arm64e", triple->architecture) ||
        (*triple->abi && !same_text(triple->abi, "elf")))
        return CCS_ERR_UNKNOWN_TRIPLE;
    const bool is_standard = !is_apple(target) && !is_windows(target);
    ccs_target_info *info = &target->info;
    info->family = "aarch64";
    info->abi = is_apple(target) ? "darwin" : is_windows(target) ? "win64" : "aapcs64";
    info->pointer_size = info->register_size = 8;
    info->float_size = info->vector_size = 16;
    info->big_endian = same_text(triple->architecture, "aarch64_be");
    info->hard_float = true;
    info->char_is_signed = !is_standard;
    const ccs_status status = ccs__apply_flags(target, options, take_flag, target);
    if (status != CCS_OK)
        return status;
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
