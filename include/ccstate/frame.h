/* What a convention asks of each register, and of the stack. */
#ifndef CCSTATE_FRAME_H
#define CCSTATE_FRAME_H

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ccs_frame {
    ccs_regset arguments; /* that some call passes a value or the hidden result pointer in */
    ccs_regset results;

    /* Each register that the target's flags let code use is in just one of these three. */
    ccs_regset scratch;      /* a call may change it; so it does the link register */
    ccs_regset callee_saved; /* a call keeps the part that ccs_preserved_size gives */
    ccs_regset off_limits;   /* reserved: sp, pc, zero, and those of the platform or the kernel */

    ccs_regset linker_scratch; /* a veneer or PLT entry may change it on the way to the callee */

    uint32_t stack_align; /* of the stack pointer at a call */
    uint32_t red_zone;    /* bytes below the stack pointer that only a call disturbs */
    uint32_t home_size;   /* bytes that every caller provides for the callee to store registers */

    /* What a callee adds to a piece's stack offset to have it from the stack pointer at entry: the
     * size of a return address where a call pushes one, and otherwise 0. */
    uint32_t entry_offset;

    /* Each is of class CCS_REG_NONE if the convention has none. */
    ccs_reg stack_pointer;
    ccs_reg frame_pointer;
    ccs_reg link_register;
    ccs_reg static_chain;   /* of the chosen compiler: no ABI document names one */
    ccs_reg callee_address; /* must hold the callee's address, as MIPS t9 does */

    /* MIPS gp. If it is in `scratch` the caller restores it after each call; if in `callee_saved`
     * the callee does; if in `off_limits` it never changes. */
    ccs_reg global_pointer;

    bool needs_frame_chain; /* the frame pointer must always address a valid frame record */
    uint64_t reserved[8];
} ccs_frame;

/* For a call, pass the convention of its summary, which a variadic call or an SVE value may have
 * changed. CCS_ERR_CONVENTION if the target lacks it. */
CCS_API ccs_status ccs_frame_describe(const ccs_target *target, ccs_convention convention,
                                      ccs_frame *frame);

/* How many of the register's low bytes a callee must give back: 0 unless it is callee-saved. A
 * scalable register is kept whole, with its size as at 128 bits, or else not at all, though the
 * register that it extends may be. CCS_ERR_INVALID if the family has no such register. */
CCS_API ccs_status ccs_preserved_size(const ccs_target *target, ccs_convention convention,
                                      ccs_reg reg, uint32_t *size);

#ifdef __cplusplus
}
#endif

#endif
