/* The data that the parts of the outliner share.
 *
 * The blocks become one array of items (input.c). Each round finds the repeats in it and
 * takes the most profitable first (select.c), by the rules of what may move
 * (rules.c). A call to a body is an item like any other, so the next round can outline it
 * too. At the end, bodies that end alike share their ends (chain.c). */
#ifndef CCS_ARM_OUTLINE_MODEL_H
#define CCS_ARM_OUTLINE_MODEL_H

#include <ccstate/arm_outline.h>

#include "targets/arm/encode.h"

enum {
    LONGEST_SEQUENCE = 128, /* items; this keeps the search linear */
    SAVE_AREA = 8,          /* LR takes this much stack, to keep SP aligned */
    VENEER_CLOBBERS = CCS_ARM_SET_IP | CCS_ARM_SET_FLAGS,
    UNWOUND_BLOCK = CCS_ARM_BLOCK_CFI | CCS_ARM_BLOCK_EHABI,
    PROTECTED_BLOCK = CCS_ARM_BLOCK_BTI | CCS_ARM_BLOCK_SIGN,
    SHARED_BLOCK_FLAGS = UNWOUND_BLOCK | CCS_ARM_BLOCK_CANTUNWIND | PROTECTED_BLOCK,
    ALL_BLOCK_FLAGS = 2 * CCS_ARM_BLOCK_NO_LITERALS - 1,
    /* These describe the place of an instruction, not the instruction. */
    CFI_STATE_FLAGS = CCS_ARM_INSTRUCTION_LR_SPILLED | CCS_ARM_INSTRUCTION_FRAME_POINTER,
    PLACE_FLAGS = CFI_STATE_FLAGS | CCS_ARM_INSTRUCTION_NO_PUSH,
    ALL_INSTRUCTION_FLAGS = 2 * CCS_ARM_INSTRUCTION_NO_PUSH - 1
};

static inline bool is_thumb1(const ccs_arm_subtarget *subtarget)
{
    return subtarget->isa == CCS_ARM_ISA_THUMB1;
}

/* Whether a jump reaches as far as a call. */
static inline bool has_long_jump(const ccs_arm_subtarget *subtarget)
{
    return !arm_is_thumb(subtarget) || arm_has_thumb2_branches(subtarget);
}

/* v6-M jumps far by adding a literal to the PC. That cannot change state, so older cores do not. */
static inline bool jumps_by_literal(const ccs_arm_subtarget *subtarget)
{
    return !has_long_jump(subtarget) && subtarget->profile == CCS_ARM_PROFILE_M;
}

/* What code does to registers. */
struct effect {
    uint32_t uses;   /* read before they are written */
    uint32_t kills;  /* certainly written */
    uint32_t writes; /* perhaps written */
};

static inline uint32_t live_before(const struct effect *effect, uint32_t live_after)
{
    return effect->uses | (live_after & ~effect->kills);
}

/* A step of a block. Each block ends in an item of no size that cannot move. */
struct item {
    ccs_arm_outline_step step;
    ccs_arm_role role; /* both kinds of call are CCS_ARM_ROLE_CALL */
    uint32_t token;    /* equal for items that are the same */
    uint32_t block;
    struct effect effect;
    uint32_t live_after;
    uint32_t pushable; /* how many items from here on may run under a push */
    uint32_t callee_section;
    bool joined;
    bool reads_return_address;
    bool no_push;
    bool shiftable; /* it can do the same with SP lower by SAVE_AREA */
};

/* What a sequence of items is like, wherever it occurs. */
struct shape {
    uint32_t length;
    uint32_t size;
    struct effect effect;
    uint32_t head_writes; /* by all but its last item */
    uint32_t calls;
    bool reads_return_address;
    bool tail_only;      /* it holds an exit, or needs LR or the frame of its function */
    bool shiftable;      /* all of it is */
    bool head_shiftable; /* all but its last item is */
};

/* How a sequence becomes a body. */
struct frame {
    ccs_arm_outline_variant variant; /* one of the first three */
    uint32_t block_flags;
    bool saves_lr;           /* the body pushes LR, because it makes calls */
    bool shifted;            /* its SP offsets gain SAVE_AREA */
    uint32_t partner;        /* the register that makes the push a 16-bit one, or 0 */
    uint32_t callee_section; /* of a thunk that is put there, and jumps by a 16-bit b */
    bool loads_callee;       /* a thunk that jumps by a literal */
    uint32_t scratch;        /* the register that it loads */
};

struct site {
    uint32_t position;
    ccs_arm_outline_variant variant;
    uint32_t reg; /* of a register save */
};

struct body {
    ccs_arm_outline_body view;
    ccs_arm_outline_step *steps;
    uint32_t *tokens; /* of its sequence */
    struct shape shape;
    struct frame frame;
    uint32_t live_after; /* at any of its sites */
};

/* The steps that a frame adds to a sequence. */
enum { MOST_FRAME_STEPS = 5 };

struct outliner {
    ccs_allocator allocator;
    ccs_arm_subtarget subtarget;
    const ccs_arm_outline_block *blocks;
    size_t block_count;
    struct item *items;
    uint32_t item_count;
    uint32_t item_capacity;
    uint32_t first_body_token;
    struct body *bodies;
    uint32_t body_count;
    uint32_t body_capacity;
};

#endif
