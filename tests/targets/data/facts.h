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
#else
#define CORE ""
#endif

#if (defined __arm__ && !defined __ARM_PCS_VFP) || defined __mips_soft_float
#define FLOAT_ABI "soft"
#else
#define FLOAT_ABI "hard"
#endif

#if defined __aarch64__
#define FLOAT "16"
#elif __ARM_FP & 8 || (defined __mips_hard_float && !defined __mips_single_float)
#define FLOAT "8"
#elif __ARM_FP & 4 || __ARM_FEATURE_MVE || defined __mips_hard_float
#define FLOAT "4"
#else
#define FLOAT "0"
#endif

#if defined __ARM_NEON || __ARM_FEATURE_MVE || defined __mips_msa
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

CORE FLOAT_ABI " float" FLOAT " vector" VECTOR " pointer" TEXT(__SIZEOF_POINTER__)
" long_double" TEXT(__SIZEOF_LONG_DOUBLE__) " " ENDIAN " " CHAR " " ENUM
