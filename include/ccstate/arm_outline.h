/* The ARM and Thumb outliner: moves repeated sequences of instructions into shared bodies.
 *
 * Describe the code after register allocation, as basic blocks. The result lists the steps that
 * now make up each block and each body, and ccs_arm_outline_emit gives a step's code. */
#ifndef CCSTATE_ARM_OUTLINE_H
#define CCSTATE_ARM_OUTLINE_H

#include "arm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In a set of registers, bit N is rN and the condition flags follow. */
enum {
    CCS_ARM_SET_IP = 1 << 12,
    CCS_ARM_SET_SP = 1 << 13,
    CCS_ARM_SET_LR = 1 << 14,
    CCS_ARM_SET_PC = 1 << 15,
    CCS_ARM_SET_NZ = 1 << 16,
    CCS_ARM_SET_C = 1 << 17,
    CCS_ARM_SET_V = 1 << 18,
    CCS_ARM_SET_FLAGS = CCS_ARM_SET_NZ | CCS_ARM_SET_C | CCS_ARM_SET_V,
    CCS_ARM_SET_ALL = (1 << 19) - 1
};

typedef enum ccs_arm_role {
    CCS_ARM_ROLE_FIXED = 0,     /* stays where it is: a local branch, a literal load, a guess */
    CCS_ARM_ROLE_PLAIN,         /* does the same at any address */
    CCS_ARM_ROLE_CALL,          /* bl, to a function that b can reach as well */
    CCS_ARM_ROLE_CALL_REGISTER, /* blx */
    CCS_ARM_ROLE_EXIT           /* a return or a tail call */
} ccs_arm_role;

/* Where an instruction that only adds an offset of 0 or more to SP keeps that offset. */
typedef enum ccs_arm_stack_form {
    CCS_ARM_STACK_NONE = 0, /* it has none that may be changed */
    CCS_ARM_STACK_BYTES12,  /* to 4095: ARM words and bytes, 32-bit Thumb single transfers */
    CCS_ARM_STACK_SPLIT8,   /* to 255: ARM halfwords, signed bytes and pairs */
    CCS_ARM_STACK_BYTES8,   /* to 255: ARM add, without a rotation */
    CCS_ARM_STACK_WORDS8    /* to 1020: 16-bit Thumb ldr, str and add; Thumb pairs; VFP */
} ccs_arm_stack_form;

enum {
    /* It may not run, so its `defs` may keep their values. Its `uses` has the flags it tests. */
    CCS_ARM_INSTRUCTION_CONDITIONAL = 1 << 0,
    /* It moves only with the next instruction: `it`, and all of its block but the last. */
    CCS_ARM_INSTRUCTION_JOINED = 1 << 1,
    /* A call that returns once, and whose callee reads nothing at or above SP but by pointer. */
    CCS_ARM_INSTRUCTION_NO_STACK_ARGUMENTS = 1 << 2,
    /* The call frame information changes after it. */
    CCS_ARM_INSTRUCTION_CHANGES_FRAME = 1 << 3,
    /* Before it, the call frame information has LR in memory; counts the CFA from another
     * register than SP. */
    CCS_ARM_INSTRUCTION_LR_SPILLED = 1 << 4,
    CCS_ARM_INSTRUCTION_FRAME_POINTER = 1 << 5,
    /* A call whose callee may read its return address, which must stay in the calling function. */
    CCS_ARM_INSTRUCTION_READS_RETURN_ADDRESS = 1 << 6,
    /* It must not run under a push of LR: a probe below SP, or a recursive call. */
    CCS_ARM_INSTRUCTION_NO_PUSH = 1 << 7
};

/* Two instructions are the same if their members are, but for the flags LR_SPILLED, FRAME_POINTER
 * and NO_PUSH. So a backend may give `encoding`, `text` or both. */
typedef struct ccs_arm_instruction {
    ccs_arm_role role;
    uint32_t flags;
    uint32_t uses;     /* on a call or an exit, also what the code that runs next may read */
    uint32_t defs;     /* on a call, only what nobody can expect to survive it */
    uint32_t size;     /* 2 or 4; any for a fixed instruction */
    uint32_t encoding; /* a 32-bit Thumb instruction has its first halfword on top */
    const char *text;  /* unified syntax, without a newline; may be NULL */
    /* Whatever else tells it apart: the symbol of its relocation, and on an exit from a function
     * with unwind information, the frame that it leaves. */
    uint64_t identity;
    ccs_arm_stack_form stack_form;
    uint32_t stack_offset;
    uint32_t callee_register; /* of CCS_ARM_ROLE_CALL_REGISTER */
    /* Of CCS_ARM_ROLE_CALL in Thumb. Any number but 0 names a section for the call's thunks, which
     * no block is in, and which a 16-bit b spans together with the callee. */
    uint32_t callee_section;
    uint32_t reserved[4];
} ccs_arm_instruction;

enum {
    CCS_ARM_BLOCK_CFI = 1 << 0,           /* the function has .cfi directives */
    CCS_ARM_BLOCK_EHABI = 1 << 1,         /* it has .fnstart, and can be unwound */
    CCS_ARM_BLOCK_CANTUNWIND = 1 << 2,    /* it has .fnstart and .cantunwind */
    CCS_ARM_BLOCK_BTI = 1 << 3,           /* branch targets are enforced (M profile) */
    CCS_ARM_BLOCK_SIGN = 1 << 4,          /* return addresses are signed (M profile) */
    CCS_ARM_BLOCK_SAME_SECTION = 1 << 5,  /* its code must not leave its section */
    CCS_ARM_BLOCK_NO_STACK_SAVE = 1 << 6, /* LR must not be pushed at a call site */
    CCS_ARM_BLOCK_NO_LITERALS = 1 << 7    /* its v6-M bodies must not find a callee by a literal */
};

/* Instructions that are entered only at the first. Blocks share a body only if they have the same
 * `group` and agree on the first five flags above. */
typedef struct ccs_arm_outline_block {
    const ccs_arm_instruction *instructions;
    size_t count;
    uint32_t live_out; /* with the registers that the function must never write */
    uint32_t flags;
    uint32_t group;
    /* Any number but 0 names a section that takes bodies, and that bl spans without a veneer. */
    uint32_t section;
    /* Those of r4 to r7 that every callee is known to preserve. A body may pad a push with one. */
    uint32_t preserved;
    uint32_t reserved[3];
} ccs_arm_outline_block;

typedef enum ccs_arm_outline_variant {
    CCS_ARM_OUTLINE_TAIL_CALL = 0, /* b; the body ends in the exit */
    CCS_ARM_OUTLINE_THUNK,         /* bl; the body ends in its last call, made a jump */
    CCS_ARM_OUTLINE_NO_LR_SAVE,    /* bl; the body returns */
    CCS_ARM_OUTLINE_REGISTER_SAVE, /* the same, with LR in a free register around the bl */
    CCS_ARM_OUTLINE_STACK_SAVE     /* the same, with LR on the stack around the bl */
} ccs_arm_outline_variant;

typedef enum ccs_arm_outline_op {
    CCS_ARM_STEP_KEEP = 0,     /* `instruction`, with `shift` added to its SP offset */
    CCS_ARM_STEP_CALL,         /* bl to `body` */
    CCS_ARM_STEP_JUMP,         /* b to `body`; bl on a core without b.w, where LR is dead */
    CCS_ARM_STEP_CALL_AS_JUMP, /* a jump to the callee of `instruction` */
    CCS_ARM_STEP_COPY_LR,      /* from LR to `reg` */
    CCS_ARM_STEP_RESTORE_LR,   /* from `reg` to LR */
    CCS_ARM_STEP_PUSH_LR,      /* into 8 bytes of stack; with `reg`, unless that is 0 */
    CCS_ARM_STEP_POP_LR,
    CCS_ARM_STEP_POP_RETURN,
    CCS_ARM_STEP_RETURN,
    CCS_ARM_STEP_BEGIN, /* what follows a body's label: .fnstart, .cfi_startproc, bti */
    CCS_ARM_STEP_END,
    /* On v6-M: from the literal that ends the body, through `reg`, to r12. Its address must be a
     * multiple of 4. */
    CCS_ARM_STEP_LOAD_CALLEE
} ccs_arm_outline_op;

typedef struct ccs_arm_outline_step {
    ccs_arm_outline_op op;
    ccs_arm_outline_variant variant; /* of a call or a jump to a body */
    /* Where the step belongs in the input. For a call to a body that is the first call that it
     * replaces, or else the first instruction. */
    const ccs_arm_instruction *instruction;
    size_t body;
    uint32_t size;  /* of its machine code */
    uint32_t shift; /* on v6-M also the offset of a callee's literal, and the padding before it */
    uint32_t reg;
    uint32_t block_flags; /* these two choose the unwind directives and the signing */
    uint32_t instruction_flags;
    uint32_t is_short; /* 1 for a jump in a `callee_section`, which takes 16 bits */
    uint32_t reserved[2];
} ccs_arm_outline_step;

typedef struct ccs_arm_outline_body {
    const ccs_arm_outline_step *steps;
    size_t count;
    size_t block;                    /* the one that its instructions are taken from */
    ccs_arm_outline_variant variant; /* one of the first three */
    uint32_t section;                /* where it must be put; 0 for anywhere */
    bool falls_through;              /* the next body must follow it without a gap */
} ccs_arm_outline_body;

typedef struct ccs_arm_outlining ccs_arm_outlining;

/* Outlines the blocks, which are not changed. Their instructions must outlive the result, which
 * the caller frees. `flags` must be 0. CCS_ERR_TOO_LARGE past 2^28 instructions and blocks. */
CCS_API ccs_status ccs_arm_outline(const ccs_arm_subtarget *subtarget,
                                   const ccs_arm_outline_block *blocks, size_t count,
                                   uint32_t flags, const ccs_allocator *allocator,
                                   ccs_arm_outlining **outlining);

/* NULL is allowed. */
CCS_API void ccs_arm_outlining_free(ccs_arm_outlining *outlining);

/* What these two return belongs to `outlining`, and is NULL for an index past the last. */
CCS_API const ccs_arm_outline_step *ccs_arm_outlining_steps(const ccs_arm_outlining *outlining,
                                                            size_t block, size_t *count);
CCS_API const ccs_arm_outline_body *ccs_arm_outlining_body(const ccs_arm_outlining *outlining,
                                                           size_t index);

/* The bytes of the input less those of all the steps. */
CCS_API size_t ccs_arm_outlining_saved(const ccs_arm_outlining *outlining);

/* Appends a step and its unwind directives. A step that branches to a body or to a direct callee
 * goes to `label` in the text, and `distance` bytes from its own address in the machine code;
 * CCS_ERR_OUT_OF_RANGE if it cannot. A kept instruction is copied, and the caller relocates it.
 * CCS_ERR_INVALID if text is wanted and the label or the instruction's text is NULL. */
CCS_API ccs_status ccs_arm_outline_emit(const ccs_arm_subtarget *subtarget,
                                        const ccs_arm_outline_step *step, const char *label,
                                        int32_t distance, ccs_code *code);

/* The bytes that a variant takes at each site, and adds to its body at most. `inner_call` is for
 * a sequence with a call before its last instruction, around which no site saves LR.
 * CCS_ERR_NO_INSTRUCTION for a variant that Thumb-1 lacks. */
CCS_API ccs_status ccs_arm_outline_cost(const ccs_arm_subtarget *subtarget,
                                        ccs_arm_outline_variant variant, uint32_t block_flags,
                                        bool inner_call, uint32_t *call_bytes,
                                        uint32_t *frame_bytes);

#ifdef __cplusplus
}
#endif

#endif
