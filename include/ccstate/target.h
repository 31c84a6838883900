/* Targets: one ABI, as one compiler implements it. */
#ifndef CCSTATE_TARGET_H
#define CCSTATE_TARGET_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Immutable once made; threads share it freely. */
typedef struct ccs_target ccs_target;

/* Whose behaviour to follow where compilers differ. */
typedef enum ccs_compiler {
    CCS_COMPILER_DEFAULT = 0, /* GCC on Linux, MinGW and bare metal; Clang elsewhere */
    CCS_COMPILER_GCC,
    CCS_COMPILER_CLANG
} ccs_compiler;

typedef struct ccs_target_options {
    ccs_compiler compiler;
    /* Major: GCC 11 to 15, or Clang 14 to 22. 0 always means GCC 12 or Clang 22. A newer version
     * is taken as the newest known, and an older one is CCS_ERR_UNMODELLED_ABI. */
    uint32_t compiler_version;
    const char *const *compiler_flags; /* such as "-msoft-float"; the last of a kind wins */
    size_t compiler_flag_count;
    const ccs_allocator *allocator; /* copied */
    uint64_t reserved[4];
} ccs_target_options;

/* Makes the target that a compiler would use for `triple` and the flags. `options` may be NULL,
 * and is not kept. On failure `*target` is NULL. */
CCS_API ccs_status ccs_target_new(const char *triple, const ccs_target_options *options,
                                  ccs_target **target);

/* The same for the target that the library was compiled for, with the flags that chose its ABI.
 * The flags in `options` follow those. CCS_ERR_UNMODELLED_ABI on a machine that no family knows. */
CCS_API ccs_status ccs_target_new_host(const ccs_target_options *options, ccs_target **target);

/* Free the target's types first. NULL is allowed. */
CCS_API void ccs_target_free(ccs_target *target);

typedef enum ccs_platform {
    CCS_PLATFORM_BARE = 0,
    CCS_PLATFORM_LINUX,
    CCS_PLATFORM_ANDROID,
    CCS_PLATFORM_BSD,
    CCS_PLATFORM_APPLE,
    CCS_PLATFORM_WINDOWS,
    CCS_PLATFORM_FUCHSIA,
    CCS_PLATFORM_OPENHARMONY
} ccs_platform;

/* What the triple and the flags ask of generated code. */
enum {
    CCS_CODE_LANDING_PADS = 1 << 0,           /* Arm's BTI, Intel's IBT */
    CCS_CODE_SIGNED_RETURNS = 1 << 1,         /* a return address is signed before it is stored */
    CCS_CODE_B_KEY = 1 << 2,                  /* with key B, not key A */
    CCS_CODE_SHADOW_STACK = 1 << 3,           /* Arm's GCS, Intel's SHSTK */
    CCS_CODE_SIGNED_POINTERS = 1 << 4,        /* function pointers are signed, as on arm64e */
    CCS_CODE_EXECUTE_ONLY = 1 << 5,           /* code cannot be read as data */
    CCS_CODE_STACK_PROBES = 1 << 6,           /* a large frame touches each page in turn */
    CCS_CODE_STRICT_ALIGN = 1 << 7,           /* a flag forbids unaligned accesses */
    CCS_CODE_GENERAL_REGISTERS_ONLY = 1 << 8, /* no float or vector register may be used */
    CCS_CODE_MIPS16 = 1 << 9,
    CCS_CODE_MICROMIPS = 1 << 10,
    CCS_CODE_HIDDEN_SYMBOLS = 1 << 11,
    CCS_CODE_PROTECTED_SYMBOLS = 1 << 12,
    CCS_CODE_FUNCTION_SECTIONS = 1 << 13,
    CCS_CODE_OTHER_DEMANDS = 1 << 14 /* such as those of -mharden-sls and -fsanitize=kcfi */
};

typedef struct ccs_target_info {
    const char *family; /* "aarch64", "arm", "mips" */
    const char *abi; /* "aapcs64", "darwin", "win64", "aapcs", "aapcs-vfp", "o32", "n32", "n64" */
    const char *triple; /* the plain name of this ABI, with byte order and -mabi folded in */
    ccs_platform platform;
    ccs_compiler compiler;     /* never CCS_COMPILER_DEFAULT */
    uint32_t compiler_version; /* the one that is followed; never 0 */
    uint32_t pointer_size;     /* in bytes, as are all sizes */
    uint32_t register_size;    /* of a general register */
    uint32_t float_size;       /* of the widest scalar in one float register; 0 without an FPU */
    uint32_t vector_size;      /* of a SIMD register; 0 without any */
    uint32_t scalable_size;    /* of a scalable vector, where flags fix it; otherwise 0 */
    bool big_endian;
    bool hard_float; /* the default convention passes floats in float registers */
    bool char_is_signed;
    bool short_enums;
    uint64_t code_flags;      /* CCS_CODE_LANDING_PADS and the rest */
    uint64_t fixed_registers; /* bit N: a flag such as -ffixed-r9 sets general register N aside */
    uint64_t reserved[2];
} ccs_target_info;

/* Facts about the target, which live as long as it does. */
CCS_API const ccs_target_info *ccs_target_describe(const ccs_target *target);

/* The plain triples that the library knows, from index 0; NULL past the last. */
CCS_API const char *ccs_known_triple(size_t index);

#ifdef __cplusplus
}
#endif

#endif
