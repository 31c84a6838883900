/* A C signature as LLVM IR declares it, exactly as Clang 22 does. This needs nothing of LLVM.
 *
 * A front end keeps each argument, and the result, in a temporary. Each IR value is then the
 * temporary's address, or is loaded from it on one side of the call and stored to it on the other.
 */
#ifndef CCSTATE_LLVM_H
#define CCSTATE_LLVM_H

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ccs_llvm_kind {
    CCS_LLVM_VOID = 0,
    CCS_LLVM_INTEGER,
    CCS_LLVM_POINTER,
    CCS_LLVM_HALF,
    CCS_LLVM_BFLOAT,
    CCS_LLVM_FLOAT,
    CCS_LLVM_DOUBLE,
    CCS_LLVM_X86_FP80,
    CCS_LLVM_FP128,
    CCS_LLVM_VECTOR,
    CCS_LLVM_ARRAY,
    CCS_LLVM_STRUCT
} ccs_llvm_kind;

/* Only the library makes these structs. Later releases may add members to those that it hands out
 * one by one, through pointers. */

typedef struct ccs_llvm_type {
    ccs_llvm_kind kind;
    bool is_packed; /* a struct */
    uint64_t count; /* an integer's bits; lanes, elements or members */
    uint64_t size;  /* that a load reads */

    /* The members of a struct, or the one element type of a vector or an array. */
    const struct ccs_llvm_type *const *members;

    const char *text; /* such as "[2 x i64]" */

    /* Where Clang has a named struct, `text` is a name that depends only on the members, and this
     * is what follows `NAME = type`. Otherwise NULL. */
    const char *definition;
} ccs_llvm_type;

typedef enum ccs_llvm_role {
    CCS_LLVM_BYTES = 0, /* those of the temporary from `offset` */
    CCS_LLVM_ADDRESS,   /* of the temporary */
    CCS_LLVM_PADDING    /* pass poison, and do not read it */
} ccs_llvm_role;

enum {
    CCS_LLVM_SIGNEXT = 1 << 0,
    CCS_LLVM_ZEROEXT = 1 << 1,
    CCS_LLVM_INREG = 1 << 2,
    CCS_LLVM_BYVAL = 1 << 3,
    CCS_LLVM_SRET = 1 << 4
};

/* Memory for one C value, which lies at its start. It may be larger than the value, and aligned
 * more. Its size is 0 if nothing travels. */
typedef struct ccs_llvm_temporary {
    uint64_t size;
    uint32_t align;
    bool is_object; /* a C++ object that must be built here, and never copied as bytes */
    uint64_t reserved;
} ccs_llvm_temporary;

/* A parameter, or the result or a member of it. */
typedef struct ccs_llvm_value {
    const ccs_llvm_type *type;
    ccs_llvm_role role;
    size_t temporary; /* the index of the C argument, or the count of them for the result */

    uint64_t offset;
    uint64_t size; /* how many bytes of the C value lie there; `type` may be wider */

    /* Of the bytes, or of the address. With byval or sret it is also the `align` attribute, which
     * may be less than the C type's. */
    uint32_t align;

    /* What to load and store. If it is not `type`, both are integers, as for a _Bool: truncate
     * after loading, and before storing extend by `is_signed`. */
    const ccs_llvm_type *memory_type;
    bool is_signed;

    uint32_t attributes;
    uint32_t stack_align;         /* the `alignstack` attribute, or 0 */
    const ccs_llvm_type *pointee; /* of byval or sret; otherwise NULL */
    const char *text;             /* the type and the attributes of a parameter */
} ccs_llvm_value;

typedef struct ccs_llvm_signature {
    uint32_t convention; /* LLVM's number for it */
    bool is_variadic;

    const ccs_llvm_type *result_type;

    /* One is the whole result, and two or more are the members of `result_type`. */
    const ccs_llvm_value *const *results;
    size_t result_count;

    /* A call passes all of them, and the function's type has the first `named_count`. */
    const ccs_llvm_value *const *params;
    size_t param_count;
    size_t named_count;

    const ccs_llvm_temporary *temporaries; /* of each argument, and then of the result */
    size_t temporary_count;

    /* Each named struct that the types use, after those that it holds. */
    const ccs_llvm_type *const *named_types;
    size_t named_type_count;

    /* "declare HEAD @NAME PARAMETERS" declares it, and "call HEAD TYPES @NAME(...)" calls it. */
    const char *head;       /* such as "win64cc zeroext i8" */
    const char *parameters; /* such as "(i32 signext, ...)" */
    const char *types;      /* such as "(i32, ...)" */
} ccs_llvm_signature;

/* `allocator` may be NULL. What is made depends on neither the target nor the types afterwards. On
 * failure `*lowered` is NULL, and the status is one of ccs_analyze, or:
 *
 * CCS_ERR_NOT_CLANG:   the target was not made for Clang 22.
 * CCS_ERR_UNSUPPORTED: a value is or holds a scalable vector.
 * CCS_ERR_TOO_LARGE:   over 2^20 IR values or members, or IR types nested over 256 deep. */
CCS_API ccs_status ccs_llvm_signature_new(const ccs_target *target, const ccs_signature *signature,
                                          const ccs_allocator *allocator,
                                          ccs_llvm_signature **lowered);

/* NULL is allowed. */
CCS_API void ccs_llvm_signature_free(ccs_llvm_signature *lowered);

#ifdef __cplusplus
}
#endif

#endif
