/* What one instruction does, as far as its text tells. */
#ifndef CLI_OUTLINE_DECODE_H
#define CLI_OUTLINE_DECODE_H

#include <ccstate/arm_outline.h>

/* Thumb-1 comes as on the cores before v6T2, as on v6-M, and as on v8-M Baseline. */
enum instruction_set { SET_ARM, SET_THUMB2, SET_THUMB1, SET_V6M, SET_V8M_BASELINE, SET_COUNT };

enum flow {
    FLOW_UNKNOWN = 0, /* not understood: it may read anything and go anywhere */
    FLOW_NEXT,
    FLOW_LITERAL, /* goes on, and reads or takes the address of `symbol` */
    FLOW_BRANCH,  /* to `symbol` */
    FLOW_CALL,    /* of `symbol` */
    FLOW_CALL_REGISTER,
    FLOW_RETURN,
    FLOW_JUMP, /* to the address in a register: a tail call or a computed goto */
    FLOW_TABLE /* to an address that it computes or loads */
};

/* How far the symbol may be from the PC. */
struct reach {
    uint32_t bytes; /* 0 if the assembler or the linker sees to it */
    bool gaps;      /* some greater distances can be encoded too, so shorter is not safer */
};

/* A register that becomes another plus a constant. */
struct sum {
    bool exists;
    unsigned result, source;
    int64_t addend;
};

/* A load or a store through registers. */
struct access {
    uint32_t address; /* the registers that form it; 0 if there is no access */
    unsigned base;
    bool indexed;
    int64_t offset, size; /* of the bytes that it certainly touches, from the base */
    bool stores;
    uint32_t data; /* core registers */
};

struct decoded {
    enum flow flow;
    uint32_t uses, defs;
    bool conditional;
    unsigned sizes; /* NARROW, WIDE or both */
    const char *symbol;
    size_t symbol_length;
    int64_t addend;
    struct reach reach;
    ccs_arm_stack_form stack_form;
    uint32_t stack_offset;
    uint32_t callee_register;
    struct sum sum;
    struct access access;
    bool moves_sp_only; /* a push, a pop, or a constant added to SP */
};

struct dialect {
    enum instruction_set set;
    bool in_it;
    bool has_mve; /* instructions on Q registers may be predicated by earlier ones */
};

struct decoded decode(const char *name, const char *operands, struct dialect dialect);

#endif
