/* The triple and the flags that the library was compiled with, from predefined macros. */
#include "base/compiler.h"
#include "base/memory.h"

#include <ccstate/target.h>

#include <limits.h>
#include <stdlib.h> /* for __GLIBC__ */

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define HOST_ENDIAN(little, big) big
#else
#define HOST_ENDIAN(little, big) little
#endif

/* Each branch names the architecture, and may give a suffix for the environment, and flags. */
#if defined(__arm64ec__) || defined(_M_ARM64EC) ||                                                 \
    (defined(__ILP32__) && (defined(__x86_64__) || defined(__aarch64__)))
#elif defined(__x86_64__) || defined(_M_X64)
#define HOST_ARCHITECTURE "x86_64"
#if defined(__AVX512F__)
#define HOST_FLAGS "-mavx512f",
#elif defined(__AVX__)
#define HOST_FLAGS "-mavx",
#endif
#elif defined(__arm64e__)
#define HOST_ARCHITECTURE "arm64e"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HOST_ARCHITECTURE HOST_ENDIAN("aarch64", "aarch64_be")
#elif defined(__ARM_EABI__)
#if __ARM_ARCH_PROFILE == 'M'
#define HOST_ARCHITECTURE HOST_ENDIAN("thumb", "thumbeb") HOST_ARM_VERSION
#if __ARM_ARCH_ISA_THUMB == 1
#define HOST_ARM_VERSION "v6m"
#else
#define HOST_ARM_VERSION "v7em"
#endif
#else
#define HOST_ARCHITECTURE HOST_ENDIAN("arm", "armeb") HOST_ARM_VERSION
#if __ARM_ARCH >= 7
#define HOST_ARM_VERSION "v7a"
#elif __ARM_ARCH == 6
#define HOST_ARM_VERSION "v6"
#elif __ARM_ARCH == 5
#define HOST_ARM_VERSION "v5te"
#else
#define HOST_ARM_VERSION "v4t"
#endif
#endif
#define HOST_ABI "eabi"
#if defined(__ARM_PCS_VFP)
#define HOST_FLOAT_ABI "-mfloat-abi=hard"
#elif defined(__ARM_FP)
#define HOST_FLOAT_ABI "-mfloat-abi=softfp"
#else
#define HOST_FLOAT_ABI "-mfloat-abi=soft"
#endif
#if defined(__ARM_NEON)
#define HOST_FLAGS HOST_FLOAT_ABI, "-mfpu=neon",
#elif defined(__ARM_FP) && __ARM_FP & 8
#define HOST_FLAGS HOST_FLOAT_ABI, "-mfpu=vfpv3-d16",
#elif defined(__ARM_FP)
#define HOST_FLAGS HOST_FLOAT_ABI, "-mfpu=vfpv3xd",
#else
#define HOST_FLAGS HOST_FLOAT_ABI,
#endif
#elif defined(__mips__) && defined(_MIPS_SIM)
#if defined(__mips_isa_rev) && __mips_isa_rev >= 6
#define HOST_ARCHITECTURE HOST_ENDIAN("mips64r6el", "mips64r6")
#else
#define HOST_ARCHITECTURE HOST_ENDIAN("mips64el", "mips64")
#endif
#if defined(__mips_soft_float)
#define HOST_FLOAT_ABI "-msoft-float"
#elif defined(__mips_single_float)
#define HOST_FLOAT_ABI "-mhard-float", "-msingle-float"
#elif __mips_fpr == 64
#define HOST_FLOAT_ABI "-mhard-float", "-mfp64"
#elif __mips_fpr == 32
#define HOST_FLOAT_ABI "-mhard-float", "-mfp32"
#else
#define HOST_FLOAT_ABI "-mhard-float"
#endif
#if _MIPS_SIM == 1
#define HOST_FLAGS "-mabi=32", HOST_FLOAT_ABI,
#elif _MIPS_SIM == 2
#define HOST_FLAGS "-mabi=n32", HOST_FLOAT_ABI,
#elif _MIPS_SIM == 3
#define HOST_FLAGS "-mabi=64", HOST_FLOAT_ABI,
#else
#define HOST_FLAGS "-mabi=o64",
#endif
#elif defined(__riscv) && !defined(__riscv_abi_rve)
#if __riscv_xlen == 64
#define HOST_ARCHITECTURE "riscv64"
#define HOST_BASE_ISA "-march=rv64i"
#define HOST_INTEGER_ABI "-mabi=lp64"
#else
#define HOST_ARCHITECTURE "riscv32"
#define HOST_BASE_ISA "-march=rv32i"
#define HOST_INTEGER_ABI "-mabi=ilp32"
#endif
#if __riscv_flen >= 64
#define HOST_FLOAT_ISA "fd"
#elif __riscv_flen == 32
#define HOST_FLOAT_ISA "f"
#else
#define HOST_FLOAT_ISA ""
#endif
#if defined(__riscv_float_abi_double)
#define HOST_FLAGS HOST_BASE_ISA HOST_FLOAT_ISA, HOST_INTEGER_ABI "d",
#elif defined(__riscv_float_abi_single)
#define HOST_FLAGS HOST_BASE_ISA HOST_FLOAT_ISA, HOST_INTEGER_ABI "f",
#else
#define HOST_FLAGS HOST_BASE_ISA HOST_FLOAT_ISA, HOST_INTEGER_ABI,
#endif
#endif

#ifndef HOST_ABI
#define HOST_ABI ""
#define HOST_ENVIRONMENT ""
#else
#define HOST_ENVIRONMENT "-" HOST_ABI
#endif

#if defined(__APPLE__)
#define HOST_SYSTEM "-apple-darwin"
#elif defined(__MINGW32__)
#define HOST_SYSTEM "-windows-gnu"
#elif defined(_WIN32)
#define HOST_SYSTEM "-windows-msvc"
#elif defined(__ANDROID__)
#define HOST_SYSTEM "-linux-android" HOST_ABI
#elif defined(__OHOS__)
#define HOST_SYSTEM "-linux-ohos"
#elif defined(__linux__) && defined(__GLIBC__)
#define HOST_SYSTEM "-linux-gnu" HOST_ABI
#elif defined(__linux__)
#define HOST_SYSTEM "-linux-musl" HOST_ABI
#elif defined(__FreeBSD__)
#define HOST_SYSTEM "-freebsd" HOST_ENVIRONMENT
#elif defined(__NetBSD__)
#define HOST_SYSTEM "-netbsd" HOST_ENVIRONMENT
#elif defined(__OpenBSD__)
#define HOST_SYSTEM "-openbsd" HOST_ENVIRONMENT
#elif defined(__DragonFly__)
#define HOST_SYSTEM "-dragonfly"
#elif defined(__Fuchsia__)
#define HOST_SYSTEM "-fuchsia"
#elif defined(__ELF__) && !defined(__unix__)
#define HOST_SYSTEM "-none" HOST_ENVIRONMENT
#endif

#if defined(HOST_ARCHITECTURE) && defined(HOST_SYSTEM)
static const char host_triple[] = HOST_ARCHITECTURE HOST_SYSTEM;
#else
static const char host_triple[] = "";
#endif

enum host_enum { HOST_ENUMERATOR };

static const char *const host_flags[] = {
#ifdef HOST_FLAGS
    HOST_FLAGS
#endif
#if defined(__ARM_FEATURE_BTI_DEFAULT) && defined(__ARM_FEATURE_PAC_DEFAULT)
    "-mbranch-protection=bti+pac-ret",
#elif defined(__ARM_FEATURE_BTI_DEFAULT)
    "-mbranch-protection=bti",
#elif defined(__ARM_FEATURE_PAC_DEFAULT)
    "-mbranch-protection=pac-ret",
#elif defined(__CET__) && defined(__x86_64__)
    __CET__ == 1   ? "-fcf-protection=branch"
    : __CET__ == 2 ? "-fcf-protection=return"
                   : "-fcf-protection=full",
#endif
    sizeof(enum host_enum) < sizeof(int) ? "-fshort-enums" : "-fno-short-enums",
    CHAR_MIN < 0 ? "-fsigned-char" : "-funsigned-char",
};

ccs_status ccs_target_new_host(const ccs_target_options *options, ccs_target **target)
{
    ccs_target_options chosen = options ? *options : (ccs_target_options){0};
    const size_t own_count = chosen.compiler_flag_count;
    ccs_allocator allocator;
    if (!target)
        return CCS_ERR_INVALID;
    *target = NULL;
    if ((own_count && !chosen.compiler_flags) || own_count > SIZE_MAX / 2 ||
        ccs__allocator_init(&allocator, chosen.allocator) != CCS_OK)
        return CCS_ERR_INVALID;
    const size_t host_count = COUNT_OF(host_flags), count = host_count + own_count;
    const char **flags = ccs__allocate(&allocator, count, sizeof *flags);
    if (!flags)
        return CCS_ERR_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        flags[i] = i < host_count ? host_flags[i] : chosen.compiler_flags[i - host_count];
    chosen.compiler_flags = flags;
    chosen.compiler_flag_count = count;
    const ccs_status status = ccs_target_new(host_triple, &chosen, target);
    ccs__release(&allocator, flags, count, sizeof *flags);
    return status == CCS_ERR_UNKNOWN_TRIPLE ? CCS_ERR_UNMODELLED_ABI : status;
}
