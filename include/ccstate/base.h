/* Status codes, allocators and the version: what every other header needs.
 *
 * Conventions of the whole library:
 * - A function that can fail returns a ccs_status. None prints, exits or aborts.
 * - There is no mutable global. Threads may share whatever they pass as const.
 * - Zero every struct that you fill in, then set its members. Members named `reserved` are for
 *   later releases. Anything in them is refused, as are unknown bits in a `flags` member.
 * - Enumerations may gain values. */
#ifndef CCSTATE_BASE_H
#define CCSTATE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CCS_VERSION "1.1.0"

/* Define CCS_API as nothing to keep a vendored copy's symbols private. */
#ifndef CCS_API
#if defined(__GNUC__) && !defined(_WIN32)
#define CCS_API __attribute__((visibility("default")))
#else
#define CCS_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ccs_status {
    CCS_OK = 0,
    CCS_ERR_INVALID,        /* a null pointer, or a number or flag bit that means nothing */
    CCS_ERR_NO_MEMORY,      /* the allocator failed */
    CCS_ERR_NO_ROOM,        /* the caller's buffer is too small */
    CCS_ERR_TOO_LARGE,      /* past a limit of size */
    CCS_ERR_UNSUPPORTED,    /* the target cannot do this */
    CCS_ERR_UNKNOWN_TRIPLE, /* no family knows the triple */
    CCS_ERR_UNMODELLED_ABI, /* a real ABI whose rules the library lacks */
    CCS_ERR_UNKNOWN_FLAG,   /* a compiler flag that the family does not know */
    CCS_ERR_FLAG_CONFLICT,  /* compiler flags that contradict the triple or each other */
    CCS_ERR_WRONG_TARGET,   /* the type belongs to another target */
    CCS_ERR_BAD_TYPE,       /* C has no such type, or does not allow it here */
    CCS_ERR_BAD_LAYOUT,     /* an impossible offset, size or alignment */
    CCS_ERR_NOT_PROMOTED,   /* a variadic operand lacks the default promotions */
    CCS_ERR_CONVERTED,      /* the value travels converted, not as its own bytes */
    CCS_ERR_CONVENTION,     /* the target or the call cannot use this convention */
    CCS_ERR_ORDER,          /* steps on a state came in the wrong order */
    CCS_ERR_NO_REGISTER,    /* no register is free for this */
    CCS_ERR_NO_INSTRUCTION, /* the subtarget has no such instruction */
    CCS_ERR_OUT_OF_RANGE,   /* an offset or immediate does not fit */
    CCS_ERR_BAD_MASK,       /* a shuffle mask has the wrong length or an index out of range */
    CCS_ERR_NOT_EXECUTABLE, /* the system denies this process new executable memory */
    CCS_ERR_NOT_CLANG       /* LLVM signatures need a target that follows Clang 22 */
} ccs_status;

/* A sentence fragment in English for any status. It is static and never NULL. */
CCS_API const char *ccs_status_message(ccs_status status);

/* The version of the library that is running, as CCS_VERSION spells it. */
CCS_API const char *ccs_version(void);

/* Wherever a function takes an allocator, NULL means malloc and free. `allocate` returns memory
 * aligned as malloc's is, or NULL. `release` is given the size that was asked for. */
typedef struct ccs_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} ccs_allocator;

#ifdef __cplusplus
}
#endif

#endif
