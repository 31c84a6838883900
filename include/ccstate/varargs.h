/* The callee's side of `...`, as data that a backend can emit or interpret. Nothing allocates. */
#ifndef CCSTATE_VARARGS_H
#define CCSTATE_VARARGS_H

#include "part.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ccs_va_field {
    const char *name;
    ccs_kind kind; /* CCS_POINTER or CCS_INT */
    uint32_t offset;
    uint32_t size;
    uint64_t reserved;
} ccs_va_field;

/* va_copy copies its bytes, and va_end does nothing. */
typedef struct ccs_va_list {
    /* CCS_STRUCT of the fields, or CCS_POINTER, which is its own one field. On System V x86-64
     * it is CCS_ARRAY of one such struct, which C hands on by address. */
    ccs_kind kind;
    uint32_t size;
    uint32_t align;
    const ccs_va_field *fields; /* static */
    size_t field_count;
    uint64_t reserved[2];
} ccs_va_list;

CCS_API ccs_status ccs_va_list_describe(const ccs_target *target, ccs_va_list *list);

/* On entry, store the whole register here, as one integer in the target's byte order. */
typedef struct ccs_va_save {
    ccs_reg reg;
    uint32_t size;
    uint32_t offset; /* in the save area */
    uint32_t reserved;
} ccs_va_save;

typedef struct ccs_va_area {
    uint32_t size; /* 0 if no operand can be in a register */
    uint32_t align;
    bool is_fixed;     /* it cannot lie just anywhere in the frame, but starts */
    int32_t offset;    /* this far from the stack pointer at entry */
    size_t save_count; /* written, or after CCS_ERR_NO_ROOM, needed */
    uint64_t reserved[2];
} ccs_va_area;

/* The register save area of a variadic function. `summary` is of its named arguments, with or
 * without operands: CCS_ERR_INVALID if it lacks CCS_VARIADIC, and CCS_ERR_UNSUPPORTED if they
 * leave a gap between the registers and the stack that the va_list cannot cross.
 * CCS_ERR_CONVENTION for ms_abi or sysv_abi where that is not the target's own. */
CCS_API ccs_status ccs_va_save_area(const ccs_target *target, const ccs_summary *summary,
                                    ccs_va_area *area, ccs_va_save *saves, size_t save_capacity);

typedef enum ccs_va_base {
    CCS_VA_ZERO = 0,
    CCS_VA_ENTRY_STACK, /* the stack pointer at entry */
    CCS_VA_SAVE_AREA    /* the start of the save area */
} ccs_va_base;

typedef struct ccs_va_value {
    ccs_va_base base;
    int32_t offset; /* added to it */
    uint64_t reserved;
} ccs_va_value;

/* What va_start stores in each field. CCS_ERR_NO_ROOM if `values` has no room for one a field. */
CCS_API ccs_status ccs_va_start(const ccs_target *target, const ccs_summary *summary,
                                ccs_va_value *values, size_t value_capacity);

/* For an interpreter, va_arg is a short program with one variable, `at`, which is as wide as a
 * pointer. */
typedef enum ccs_va_op {
    CCS_VA_DONE = 0, /* stop */
    CCS_VA_LOAD,     /* at = field, an int being sign-extended */
    CCS_VA_ADD,      /* at += field */
    CCS_VA_ALIGN,    /* round `at` up to a multiple of `amount`, a power of two */
    CCS_VA_STORE,    /* field = at + amount */
    CCS_VA_BRANCH,   /* if at > amount, as signed numbers, go on from step `next`, a later one */
    CCS_VA_FOLLOW,   /* at = the pointer that is stored at address at + amount */
    CCS_VA_COPY      /* `size` bytes at address at + amount are those at `offset` of the value */
} ccs_va_op;

typedef struct ccs_va_step {
    ccs_va_op op;
    uint32_t field; /* an index into the va_list's fields */
    uint32_t next;
    int32_t amount;
    uint64_t offset;
    uint64_t size;
    uint64_t reserved;
} ccs_va_step;

typedef struct ccs_va_plan {
    size_t step_count; /* written, or after CCS_ERR_NO_ROOM, needed */
    ccs_rule warning;  /* set where the compiler's own callers and va_arg contradict each other */
    bool scalable;     /* the size that is copied is that at 128 bits, and grows with the length */
    uint64_t reserved[2];
} ccs_va_plan;

/* The steps of va_arg(ap, type), for an operand that is placed as ccs_analyze places it. Every
 * path ends in CCS_VA_DONE, and bytes that it does not copy are padding. It refuses what analysis
 * refuses as an operand, and with CCS_ERR_TOO_LARGE a vector that travels in over 64 pieces. */
CCS_API ccs_status ccs_va_arg(const ccs_target *target, const ccs_type *type, ccs_va_plan *plan,
                              ccs_va_step *steps, size_t step_capacity);

/* For a compiler, va_arg is instructions in SSA form that yield the operand's address. Each value
 * is as wide as a pointer, and is named by the index of the instruction that gives it.
 *
 * There are one or two paths, each ending in CCS_VA_SSA_RESULT. Every branch leads from the first
 * to the second, which uses no value of the first but the list and the temporary. */
typedef enum ccs_va_opcode {
    CCS_VA_SSA_LIST = 0,  /* gives the address of the va_list; always instruction 0 */
    CCS_VA_SSA_TEMPORARY, /* gives `size` bytes of the frame, aligned to `constant`; only ever 1 */
    CCS_VA_SSA_CONSTANT,  /* gives `constant` */
    CCS_VA_SSA_ADD,       /* gives left + right */
    CCS_VA_SSA_AND,       /* gives left & right */
    CCS_VA_SSA_LOAD,      /* gives the `size` bytes at left, sign-extended */
    CCS_VA_SSA_STORE,     /* stores right at left, in `size` bytes */
    CCS_VA_SSA_COPY,      /* copies `size` bytes from right to left */
    CCS_VA_SSA_BRANCH,    /* if left > right, as signed numbers, goes to the second path */
    CCS_VA_SSA_RESULT     /* the operand is at left */
} ccs_va_opcode;

typedef struct ccs_va_instruction {
    ccs_va_opcode opcode;
    uint32_t left; /* earlier instructions; 0 where the opcode has no such operand */
    uint32_t right;
    bool is_address; /* what it gives is a pointer. In a sum, that one is on the left */
    int64_t constant;
    uint64_t size;
    uint64_t reserved;
} ccs_va_instruction;

/* As ccs_va_arg, with `plan->step_count` counting instructions. The address is aligned as the type
 * asks, and its bytes are only to be read. It is the temporary's only where the operand lies in
 * pieces or misaligned. */
CCS_API ccs_status ccs_va_fetch(const ccs_target *target, const ccs_type *type, ccs_va_plan *plan,
                                ccs_va_instruction *instructions, size_t capacity);

/* The same for an operand that a backend has split, which needs no pre-analysis and no flag. The
 * address is aligned to `operand->align`. CCS_ERR_UNSUPPORTED if it is several groups that do not
 * always lie together: fetch each in turn. */
CCS_API ccs_status ccs_va_fetch_lowered(const ccs_target *target, const ccs_lowered *operand,
                                        ccs_va_plan *plan, ccs_va_instruction *instructions,
                                        size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
