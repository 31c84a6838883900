/* Preprocessed, this gives strings that spell out a compiler's facts in the words of facts.c. */
#ifdef __arm__
#if __ARM_ARCH >= 8
#define ARCH "v8"
#else
#define ARCH "v" TEXT(__ARM_ARCH)
#endif
#if __ARM_ARCH_PROFILE == 'M'
#define CORE ARCH " M "
#elif __ARM_ARCH_PROFILE == 'R'
#define CORE ARCH " R "
#else
#define CORE ARCH " A "
#endif
#elif __riscv_xlen == 64
#define CORE "lp64" ABI_SUFFIX " "
#elif __riscv_xlen == 32
#define CORE "ilp32" ABI_SUFFIX " "
#else
#define CORE ""
#endif

#if defined __riscv_float_abi_double
#define ABI_SUFFIX "d"
#elif defined __riscv_float_abi_single
#define ABI_SUFFIX "f"
#elif defined __riscv_abi_rve
#define ABI_SUFFIX "e"
#else
#define ABI_SUFFIX ""
#endif

#if (defined __arm__ && !defined __ARM_PCS_VFP) || defined __mips_soft_float ||                    \
    defined __riscv_float_abi_soft
#define FLOAT_ABI "soft"
#else
#define FLOAT_ABI "hard"
#endif

#if defined __aarch64__ || defined __SSE2__ || __riscv_flen == 128
#define FLOAT "16"
#elif __riscv_flen == 64
#define FLOAT "8"
#elif __ARM_FP & 8 || (defined __mips_hard_float && !defined __mips_single_float)
#define FLOAT "8"
#elif __ARM_FP & 4 || __ARM_FEATURE_MVE || defined __mips_hard_float || __riscv_flen == 32
#define FLOAT "4"
#else
#define FLOAT "0"
#endif

#if defined __AVX512F__
#define VECTOR "64"
#elif defined __AVX__
#define VECTOR "32"
#elif defined __ARM_NEON || __ARM_FEATURE_MVE || defined __mips_msa || defined __SSE2__
#define VECTOR "16"
#else
#define VECTOR "0"
#endif

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define ENDIAN "big"
#else
#define ENDIAN "little"
#endif

#ifdef __CHAR_UNSIGNED__
#define CHAR "unsigned"
#else
#define CHAR "signed"
#endif

#if __ARM_SIZEOF_MINIMAL_ENUM == 1
#define ENUM "short"
#else
#define ENUM "int"
#endif

#define QUOTE(x) #x
#define TEXT(x) QUOTE(x)

CORE FLOAT_ABI
    " float" FLOAT " vector" VECTOR
    " pointer" TEXT(__SIZEOF_POINTER__) " long_double" TEXT(__SIZEOF_LONG_DOUBLE__) " " ENDIAN
                                                                                    " " CHAR
                                                                                    " " ENUM
