/* The branch that ends an ARM or Thumb block, and the layout of a function's blocks. See
 * ccs_arm_insert_branch(3) and ccs_arm_relax_branches(3). Nothing here keeps a pointer.
 *
 * Every offset counts bytes from the start of the function, which is also the start of the
 * ccs_code that it is written to. */
#ifndef CCSTATE_ARM_BRANCH_H
#define CCSTATE_ARM_BRANCH_H

#include "arm.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Up to LE, the values are those of an instruction's condition field. */
typedef enum ccs_arm_condition {
    CCS_ARM_EQ = 0,
    CCS_ARM_NE,
    CCS_ARM_CS,
    CCS_ARM_CC,
    CCS_ARM_MI,
    CCS_ARM_PL,
    CCS_ARM_VS,
    CCS_ARM_VC,
    CCS_ARM_HI,
    CCS_ARM_LS,
    CCS_ARM_GE,
    CCS_ARM_LT,
    CCS_ARM_GT,
    CCS_ARM_LE,
    /* cbz and cbnz, in Thumb-2 and v8-M Baseline. The flags survive at any distance. */
    CCS_ARM_REGISTER_ZERO = 16,
    CCS_ARM_REGISTER_NONZERO
} ccs_arm_condition;

typedef enum ccs_arm_branch_kind {
    CCS_ARM_BRANCH_NONE = 0,    /* falls through */
    CCS_ARM_BRANCH_JUMP,        /* b taken */
    CCS_ARM_BRANCH_CONDITIONAL, /* bcc taken, or fall through */
    CCS_ARM_BRANCH_TWO_WAY,     /* bcc taken; b otherwise */
    CCS_ARM_BRANCH_OTHER        /* a return, a jump table or the like: part of the block's body */
} ccs_arm_branch_kind;

enum {
    /* The function has saved LR, so Thumb-1 may use bl for a jump of over 2 KiB. */
    CCS_ARM_BRANCH_LR_SAVED = 1 << 0
};

typedef struct ccs_arm_destination {
    int64_t offset;
    size_t block;      /* an index, from which ccs_arm_relax_branches works out `offset` */
    const char *label; /* for the text; NULL for a distance from the instruction */
} ccs_arm_destination;

typedef struct ccs_arm_branch {
    ccs_arm_branch_kind kind;
    ccs_arm_condition condition;
    uint32_t tested; /* the register of cbz or cbnz: 0 to 7 */
    uint32_t flags;
    ccs_arm_destination taken;
    ccs_arm_destination otherwise;
    uint32_t size; /* bytes. Insertion gives no fewer, so leave it 0 for the shortest form */
    uint32_t instructions; /* output only */
    uint64_t reserved[2];
} ccs_arm_branch;

/* Appends the shortest form that reaches, and sets the branch's `size` and `instructions`.
 * CCS_ERR_OUT_OF_RANGE if none does, CCS_ERR_NO_REGISTER if one would with LR saved, and
 * CCS_ERR_NO_INSTRUCTION if the subtarget lacks cbz. */
CCS_API ccs_status ccs_arm_insert_branch(const ccs_arm_subtarget *subtarget, ccs_arm_branch *branch,
                                         ccs_code *code);

/* Decodes the block from `function[start]` up to `function[end]`, which holds no data, and says how
 * it ends. For a conditional branch, `otherwise.offset` is `end`. A Thumb-1 bl is a jump if it
 * lands after the function's first byte and before `function_size`, and otherwise a call.
 * CCS_ERR_INVALID if the block stops within an instruction, or after a `function_size` that is not
 * 0, which stands for a size that is not known. */
CCS_API ccs_status ccs_arm_analyze_branch(const ccs_arm_subtarget *subtarget,
                                          const unsigned char *function, size_t function_size,
                                          size_t start, size_t end, ccs_arm_branch *branch);

/* Analyses the block from `start` to the end of the code, and drops its branch from the bytes and
 * the text. `removed` may be NULL. */
CCS_API ccs_status ccs_arm_remove_branch(const ccs_arm_subtarget *subtarget, size_t function_size,
                                         size_t start, ccs_arm_branch *removed, ccs_code *code);

/* Inverts the condition and exchanges the destinations. A conditional branch then means the same
 * once its old `taken` comes next. Clears `size` and `instructions`. CCS_ERR_INVALID for a branch
 * without a condition. */
CCS_API ccs_status ccs_arm_reverse_branch(ccs_arm_branch *branch);

typedef struct ccs_arm_block {
    uint32_t body_size; /* bytes before the branch. A literal pool is a block with no branch */
    uint32_t align;     /* 0, or a power of two. The function starts at a multiple of each */
    uint32_t offset;    /* output only */
    uint32_t reserved[3];
    ccs_arm_branch branch;
} ccs_arm_block;

/* Lays the blocks out in order, and widens only the branches that do not reach, until all do. Sets
 * each block's `offset`, and its branch's `size`, `instructions` and destination offsets, ready for
 * ccs_arm_insert_branch; after a failure those mean nothing. Takes O(n log n) time.
 *
 * Fails as insertion does, or with CCS_ERR_TOO_LARGE past 2^24 blocks or 2 GiB. It allocates only
 * if widening sets off a long chain of further widening, and keeps nothing. */
CCS_API ccs_status ccs_arm_relax_branches(const ccs_arm_subtarget *subtarget,
                                          const ccs_allocator *allocator, ccs_arm_block *blocks,
                                          size_t count, size_t *function_size);

#ifdef __cplusplus
}
#endif

#endif
