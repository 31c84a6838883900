/* A whole signature in, the place of every byte out. Analysis never allocates. */
#ifndef CCSTATE_CALL_H
#define CCSTATE_CALL_H

#include "register.h"
#include "type.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ccs_convention {
    CCS_CONV_DEFAULT = 0,
    CCS_CONV_AAPCS,          /* ARM pcs("aapcs"): the base standard, as runtime helpers use */
    CCS_CONV_AAPCS_VFP,      /* ARM pcs("aapcs-vfp") */
    CCS_CONV_AARCH64_VECTOR, /* aarch64_vector_pcs */
    CCS_CONV_AARCH64_SVE,    /* aarch64_sve_pcs; implied by a value in a z or p register */
    CCS_CONV_X86_64_SYSV,    /* sysv_abi */
    CCS_CONV_X86_64_MS       /* ms_abi */
} ccs_convention;

enum {
    CCS_VARIADIC = 1 << 0, /* the prototype ends in `...`, whether or not operands follow */
    CCS_METHOD = 1 << 1    /* a C++ member function, whose first argument is `this` */
};

/* A call with no prototype is a fixed one of promoted arguments; on x86-64 it is a variadic one
 * with none named. */
typedef struct ccs_signature {
    const ccs_type *result;
    const ccs_type *const *args; /* named ones, then variadic operands after their promotions */
    size_t arg_count;
    size_t named_count; /* read only with CCS_VARIADIC */
    uint32_t flags;
    ccs_convention convention;
    uint64_t reserved[2]; /* not checked, for speed: only a new flag will have it read */
} ccs_signature;

typedef enum ccs_machine_type {
    CCS_MT_BYTES = 0, /* bytes of an aggregate, as they lie in memory */
    CCS_MT_INTEGER,   /* also a pointer, a softened float, and a word of a float or vector */
    CCS_MT_FLOAT,     /* of any width */
    CCS_MT_VECTOR,
    CCS_MT_SCALABLE,
    CCS_MT_PREDICATE,
    CCS_MT_X87 /* the 10 bytes of an 80-bit float */
} ccs_machine_type;

typedef enum ccs_extend {
    CCS_EXTEND_NONE = 0,
    CCS_EXTEND_SIGN,
    CCS_EXTEND_ZERO,
    CCS_EXTEND_NAN_BOX /* with ones: a RISC-V float in a wider float register */
} ccs_extend;

enum {
    /* It repeats the bytes of the piece before it. The producer writes both, and the consumer reads
     * the first: a Windows x64 variadic function gets a float in two registers. */
    CCS_PIECE_ALSO = 1 << 0
};

/* Some bytes of a value, and their place. Bytes that no piece carries are padding. */
typedef struct ccs_piece {
    uint32_t offset; /* in the value's memory image */
    uint32_t size;
    uint8_t machine_type; /* a ccs_machine_type, of `size` bytes */
    uint8_t extend;       /* a ccs_extend: how the producer always widens this scalar, */
    uint8_t extend_to;    /* and to how many bytes. On a big-endian stack it grows downward */
    bool scalable;        /* `offset` and `size` are those at 128 bits, and grow with the length */
    ccs_reg reg;          /* class CCS_REG_NONE: the piece is on the stack */

    /* Read the bytes as one integer in the target's byte order: this is the register's bit that
     * holds its lowest. An ARM q register is two d registers in memory order. */
    uint16_t shift;

    /* From the stack pointer at the call; all 0 for a piece in a register. */
    uint32_t stack_offset; /* of the first byte */
    uint32_t slot_offset;  /* of the slot that holds the piece, its extension and its padding */
    uint32_t slot_size;

    uint16_t flags; /* CCS_PIECE_ALSO */
    uint16_t reserved;
} ccs_piece;

typedef enum ccs_pass {
    CCS_PASS_IGNORE = 0, /* nothing travels */
    CCS_PASS_DIRECT,     /* the pieces hold the value */
    CCS_PASS_INDIRECT    /* the one piece holds its address */
} ccs_pass;

typedef enum ccs_copy {
    CCS_COPY_NONE = 0, /* the address is that of the object itself, or of the result's buffer */
    CCS_COPY_CALLER    /* the caller makes a copy, which the callee may change */
} ccs_copy;

/* What pre-analysis records, on a value and on each of its parts. */
enum {
    CCS_WAS_F128 = 1 << 0,
    CCS_WAS_FLOAT = 1 << 1,
    CCS_WAS_FLOAT_VECTOR = 1 << 2,     /* an argument that was a vector of any kind */
    CCS_RET_WAS_FLOAT_VECTOR = 1 << 3, /* a result that was a vector of floats */
    CCS_IS_FIXED = 1 << 4              /* an argument that does not match `...` */
};

/* A rule of the target's family: see reason.h. 0 is none. Store its name, not this number. */
typedef uint16_t ccs_rule;

typedef struct ccs_value {
    const ccs_piece *pieces; /* in the caller's array, in order of offset */
    uint32_t piece_count;
    uint32_t align; /* of the value, and so of an indirect one's copy or buffer */
    uint64_t size;
    uint8_t pass;  /* a ccs_pass */
    uint8_t copy;  /* a ccs_copy, for an indirect value */
    bool scalable; /* `size` is that at 128 bits */
    uint16_t flags;
    ccs_rule warning; /* set where the compiler's caller and callee contradict each other */
    uint64_t reserved;
} ccs_value;

typedef struct ccs_summary {
    uint32_t stack_size;           /* home slots included, before the stack pointer is rounded up */
    uint32_t named_stack_size;     /* as `stack_size` was after the last named argument */
    ccs_convention convention;     /* the one in force, which decides what the callee preserves */
    uint32_t flags;                /* the signature's */
    ccs_reg hidden_result;         /* takes the address of the result's buffer, if there is one */
    ccs_reg returned_address;      /* in which the callee gives that address back, if it does */
    ccs_reg callee_address;        /* must hold the callee's address, as MIPS t9 does */
    ccs_regset argument_registers; /* that carry something, the hidden pointer included */
    ccs_regset result_registers;
    ccs_regset named_registers; /* that the named arguments used, skipped or shadowed */

    /* The caller must put `vector_count` in the low byte of this register, if there is one: al in a
     * variadic call on System V x86-64. It is among the `argument_registers`. */
    ccs_reg vector_count_register;
    uint16_t vector_count;

    /* 0, or the alignment that an argument needs of the stack pointer beyond the usual one. */
    uint32_t stack_align;
    uint64_t reserved[3];
} ccs_summary;

typedef struct ccs_call {
    ccs_value result;
    const ccs_value *args; /* the caller's array */
    size_t arg_count;
    size_t piece_count; /* written, or after CCS_ERR_NO_ROOM, needed */
    ccs_summary summary;
} ccs_call;

/* Places a call. `args` has room for the signature's `arg_count` values. When `pieces` is too
 * small the status is CCS_ERR_NO_ROOM and only `call->piece_count` is valid, so a capacity of 0
 * asks how many are needed. A call's stack area stays below 2 GiB. */
CCS_API ccs_status ccs_analyze(const ccs_target *target, const ccs_signature *signature,
                               ccs_call *call, ccs_value *args, ccs_piece *pieces,
                               size_t piece_capacity);

#ifdef __cplusplus
}
#endif

#endif
