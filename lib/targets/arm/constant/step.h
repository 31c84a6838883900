/* The instructions that constants are built from. Each works on one register alone. */
#ifndef CCS_ARM_CONSTANT_STEP_H
#define CCS_ARM_CONSTANT_STEP_H

#include "targets/arm/encode.h"

enum step_op {
    /* These start a sequence. */
    STEP_MOV,
    STEP_MVN_IMMEDIATE,
    STEP_MOVW,
    /* These change the register. */
    STEP_MOVT,
    STEP_ADD,
    STEP_SUB,
    STEP_RSB,
    STEP_EOR,
    STEP_LSL,
    STEP_LSR,
    STEP_ASR,
    STEP_ROR,
    STEP_MVN,
    STEP_NEG,
    STEP_REV,
    STEP_REV16,
    STEP_REVSH
};

/* What ADD, SUB, RSB and EOR take as their second operand. */
enum step_operand { OPERAND_IMMEDIATE, OPERAND_SELF_LSL, OPERAND_SELF_LSR };

struct step {
    uint32_t number; /* the immediate or the shift count */
    uint8_t op;      /* an enum step_op */
    uint8_t operand; /* an enum step_operand */
    bool wide;       /* 4 bytes, leaving the flags alone */
};

/* Thumb-1 can need a movs, then three times lsls and adds. */
enum { MAX_STEPS = 7 };

struct sequence {
    unsigned length;
    struct step steps[MAX_STEPS];
};

void ccs__arm_emit_step(ccs_code *code, const ccs_arm_subtarget *subtarget, const struct step *step,
                        unsigned reg);

#endif
