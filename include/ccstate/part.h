/* Values cut into parts, and the pre-analysis that records what the cutting would lose. */
#ifndef CCSTATE_PART_H
#define CCSTATE_PART_H

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Beside the pre-analysis flags of call.h, in a part's `flags`. */
enum {
    CCS_PART_JOINED = 1 << 8,        /* the next part is of the same group */
    CCS_PART_MEMBER = 1 << 9,        /* one member of an aggregate, as in an HFA or a complex */
    CCS_PART_ADDRESS = 1 << 10,      /* the address of the value, in place of the value */
    CCS_PART_HIDDEN_RESULT = 1 << 11 /* the address of the result's buffer */
};

/* A scalar or vector that fits one register, or a by-value block (CCS_MT_BYTES) of any size.
 * A group of parts takes consecutive places, and goes all in registers or all on the stack
 * wherever the convention demands that of one C value. */
typedef struct ccs_part {
    uint32_t offset; /* these six pass into the pieces */
    uint32_t size;
    uint8_t machine_type;
    uint8_t extend;
    uint8_t extend_to;
    bool scalable;
    ccs_reg pinned;   /* a register that the part must take, outside the convention; or none */
    uint16_t padding; /* 0 */
    uint32_t flags;
    uint32_t align; /* of the original value, as the convention counts it. May be 0 in a result, and
                       in a single part that fits a general register */
    uint32_t target_flags; /* ccs_split notes compilers' quirks here; otherwise 0 */
    uint32_t reserved;
} ccs_part;

/* What a value was before it was cut. */
typedef enum ccs_origin {
    CCS_ORIGIN_OTHER = 0, /* an integer, a pointer or an aggregate */
    CCS_ORIGIN_FLOAT,     /* a real floating type of up to 80 bits */
    CCS_ORIGIN_F128,
    CCS_ORIGIN_F128_STRUCT, /* a struct whose only member is an f128 */
    CCS_ORIGIN_INTEGER_VECTOR,
    CCS_ORIGIN_FLOAT_VECTOR,
    CCS_ORIGIN_UNKNOWN_128 /* an i128 that may be a softened f128: the callee's name decides */
} ccs_origin;

enum {
    CCS_UNNAMED = 1 << 15 /* an operand that matches `...` */
};

typedef struct ccs_lowered {
    ccs_part *parts; /* the caller's */
    size_t part_count;
    ccs_origin origin;
    uint32_t flags; /* CCS_UNNAMED */

    /* Of the whole value. They pass into its ccs_value, and `size`, unless it is 0, tells RISC-V
     * and x86-64 how much padding it has. */
    uint64_t size;
    uint32_t align;
    uint8_t copy;
    bool scalable;
    ccs_rule warning;
    uint64_t reserved[2];
} ccs_lowered;

typedef enum ccs_form {
    CCS_FORMAL_ARGUMENTS = 0,
    CCS_CALL_OPERANDS,
    CCS_RETURN,
    CCS_CALL_RESULT
} ccs_form;

/* Replaces the pre-analysis flags on every part. `libcall` is the callee's name if the compiler
 * made the call up, as it does for "__addtf3"; otherwise NULL. A hidden result pointer gets no
 * flags. */
CCS_API ccs_status ccs_preanalyze(ccs_form form, ccs_lowered *values, size_t count,
                                  const char *libcall);
CCS_API ccs_status ccs_preanalyze_value(ccs_form form, ccs_lowered *value, const char *libcall);

CCS_API bool ccs_original_arg_was_f128(const ccs_part *part);
CCS_API bool ccs_original_arg_was_float(const ccs_part *part);
CCS_API bool ccs_original_arg_was_float_vector(const ccs_part *part);
CCS_API bool ccs_original_ret_was_float_vector(const ccs_part *part);
CCS_API bool ccs_call_operand_is_fixed(const ccs_part *part);

#ifdef __cplusplus
}
#endif

#endif
