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
    CCS_COMPILER_DEFAULT = 0, /* GCC on Linux and bare metal; Clang elsewhere */
    CCS_COMPILER_GCC,
    CCS_COMPILER_CLANG
} ccs_compiler;

typedef struct ccs_target_options {
    ccs_compiler compiler;
    uint32_t compiler_version; /* major. 0 always means GCC 12 or Clang 22, the only ones so far */
    const char *const *compiler_flags; /* such as "-msoft-float"; the last of a kind wins */
    size_t compiler_flag_count;
    const ccs_allocator *allocator; /* copied */
    uint64_t reserved[4];
} ccs_target_options;

/* Makes the target that a compiler would use for `triple` and the flags. `options` may be NULL,
 * and is not kept. On failure `*target` is NULL. */
CCS_API ccs_status ccs_target_new(const char *triple, const ccs_target_options *options,
                                  ccs_target **target);

/* Free the target's types first. NULL is allowed. */
CCS_API void ccs_target_free(ccs_target *target);

typedef enum ccs_platform {
    CCS_PLATFORM_BARE = 0,
    CCS_PLATFORM_LINUX,
    CCS_PLATFORM_ANDROID,
    CCS_PLATFORM_BSD,
    CCS_PLATFORM_APPLE,
    CCS_PLATFORM_WINDOWS
} ccs_platform;

typedef struct ccs_target_info {
    const char *family; /* "aarch64", "arm", "mips" */
    const char *abi; /* "aapcs64", "darwin", "win64", "aapcs", "aapcs-vfp", "o32", "n32", "n64" */
    const char *triple; /* the plain name of this ABI, with byte order and -mabi folded in */
    ccs_platform platform;
    ccs_compiler compiler;     /* never CCS_COMPILER_DEFAULT */
    uint32_t compiler_version; /* never 0 */
    uint32_t pointer_size;     /* in bytes, as are all sizes */
    uint32_t register_size;    /* of a general register */
    uint32_t float_size;       /* of the widest scalar in one float register; 0 without an FPU */
    uint32_t vector_size;      /* of a SIMD register; 0 without any */
    uint32_t scalable_size;    /* of a scalable vector, where flags fix it; otherwise 0 */
    bool big_endian;
    bool hard_float; /* the default convention passes floats in float registers */
    bool char_is_signed;
    bool short_enums;
    uint64_t reserved[4];
} ccs_target_info;

/* Facts about the target, which live as long as it does. */
CCS_API const ccs_target_info *ccs_target_describe(const ccs_target *target);

/* The plain triples that the library knows, from index 0; NULL past the last. */
CCS_API const char *ccs_known_triple(size_t index);

#ifdef __cplusplus
}
#endif

#endif
