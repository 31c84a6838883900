/* Putting a 32-bit value in an ARM register: what it costs, and the code. See
 * ccs_arm_emit_constant(3). Nothing here allocates or keeps a pointer. */
#ifndef CCSTATE_ARM_CONSTANT_H
#define CCSTATE_ARM_CONSTANT_H

#include "arm.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CCS_ARM_CONSTANT_FOR_SIZE = 1 << 0,    /* fewest bytes, then fastest; else the other way */
    CCS_ARM_CONSTANT_FLAGS_LIVE = 1 << 1,  /* N, Z, C and V must survive */
    CCS_ARM_CONSTANT_EXECUTE_ONLY = 1 << 2 /* no literal pool */
};

/* NULL or all zeros asks for the fastest way into r0, with the flags dead and a pool allowed. */
typedef struct ccs_arm_constant_options {
    uint32_t flags;
    uint32_t destination; /* 0 to 12, or 14 for lr */
    /* Bit N says that rN may be overwritten. Only Thumb-1 without movw ever takes one: r0 to r7 to
     * reach a high destination, or any to hold live flags in execute-only code. */
    uint32_t scratch;
    /* Where the literal would lie, in bytes after the start of the code, at an address that is a
     * multiple of 4. With 0 the code starts at such an address too, and the literal is in the first
     * word that leaves room for a `bx lr` after it. */
    int32_t pool_offset;
    const char *pool_label; /* names the literal in the text; NULL for an offset from the PC */
    uint64_t reserved[4];
} ccs_arm_constant_options;

typedef struct ccs_arm_cost {
    uint32_t speed;        /* 1 for each instruction, but 3 for a literal load */
    uint32_t size;         /* bytes of code and pool */
    uint32_t instructions; /* a literal load is one */
    uint32_t pool_size;    /* 4 if there is a literal, or 0 */
    int32_t pool_offset;   /* where ccs_arm_emit_constant expects the literal; otherwise 0 */
    uint32_t reserved[3];
} ccs_arm_cost;

/* The cost of the code that ccs_arm_emit_constant gives for the same arguments.
 *
 * Only Thumb-1 without movw can lack a way: CCS_ERR_NO_REGISTER if it needs a scratch register,
 * and CCS_ERR_NO_INSTRUCTION for live flags in execute-only code outside the M profile. */
CCS_API ccs_status ccs_arm_constant_cost(const ccs_arm_subtarget *subtarget,
                                         const ccs_arm_constant_options *options, uint32_t value,
                                         ccs_arm_cost *cost);

/* Sets `*order` to -1 if `first` is cheaper, 1 if `second` is, and 0 if they cost the same: by the
 * measure that the options choose, and on a tie by the other. */
CCS_API ccs_status ccs_arm_compare_constants(const ccs_arm_subtarget *subtarget,
                                             const ccs_arm_constant_options *options,
                                             uint32_t first, uint32_t second, int *order);

/* Appends the code, which must not be put in an IT block. If `cost->pool_size` is not 0 afterwards,
 * put a literal at `cost->pool_offset`. `cost` may be NULL for execute-only code.
 * CCS_ERR_OUT_OF_RANGE if a literal is the best way and the load cannot reach it. */
CCS_API ccs_status ccs_arm_emit_constant(const ccs_arm_subtarget *subtarget,
                                         const ccs_arm_constant_options *options, uint32_t value,
                                         ccs_arm_cost *cost, ccs_code *code);

/* Appends a word of a literal pool, in the byte order of data. The caller aligns it. */
CCS_API ccs_status ccs_arm_emit_literal(const ccs_arm_subtarget *subtarget, uint32_t value,
                                        ccs_code *code);

#ifdef __cplusplus
}
#endif

#endif
