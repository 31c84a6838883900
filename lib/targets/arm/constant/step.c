#include "targets/arm/constant/step.h"

#include <inttypes.h>

enum form {
    FORM_LOAD,   /* rd, #immediate */
    FORM_HALF,   /* rd, #halfword */
    FORM_BINARY, /* rd, rd, operand */
    FORM_SHIFT,  /* rd, rd, #count */
    FORM_UNARY   /* rd, rd */
};

/* The encodings have every operand field clear; 0 where no sequence uses one. */
static const struct opcode {
    char name[6];
    char narrow_name[6];
    uint8_t form;
    uint16_t narrow;
    uint32_t thumb;
    uint32_t arm;
} opcodes[] = {
    [STEP_MOV] = {"mov", "movs", FORM_LOAD, 0x2000, 0xf04f0000, 0xe3a00000},
    [STEP_MVN_IMMEDIATE] = {"mvn", "", FORM_LOAD, 0, 0xf06f0000, 0xe3e00000},
    [STEP_MOVW] = {"movw", "", FORM_HALF, 0, 0xf2400000, 0xe3000000},
    [STEP_MOVT] = {"movt", "", FORM_HALF, 0, 0xf2c00000, 0xe3400000},
    [STEP_ADD] = {"add", "adds", FORM_BINARY, 0x3000, 0, 0xe0800000},
    [STEP_SUB] = {"sub", "subs", FORM_BINARY, 0x3800, 0xf1a00000, 0xe0400000},
    [STEP_RSB] = {"rsb", "", FORM_BINARY, 0, 0, 0xe0600000},
    [STEP_EOR] = {"eor", "", FORM_BINARY, 0, 0, 0xe0200000},
    [STEP_LSL] = {"lsl", "lsls", FORM_SHIFT, 0x0000, 0, 0xe1a00000},
    [STEP_LSR] = {"lsr", "lsrs", FORM_SHIFT, 0x0800, 0, 0xe1a00020},
    [STEP_ASR] = {"asr", "asrs", FORM_SHIFT, 0x1000, 0, 0},
    [STEP_ROR] = {"ror", "", FORM_SHIFT, 0, 0, 0xe1a00060},
    [STEP_MVN] = {"mvn", "mvns", FORM_UNARY, 0x43c0, 0, 0},
    [STEP_NEG] = {"neg", "negs", FORM_UNARY, 0x4240, 0, 0},
    [STEP_REV] = {"rev", "rev", FORM_UNARY, 0xba00, 0, 0},
    [STEP_REV16] = {"rev16", "rev16", FORM_UNARY, 0xba40, 0, 0},
    [STEP_REVSH] = {"revsh", "revsh", FORM_UNARY, 0xbac0, 0, 0},
};

static uint32_t narrow_bits(const struct step *step, unsigned reg)
{
    const struct opcode *opcode = &opcodes[step->op];
    if (opcode->form == FORM_SHIFT || opcode->form == FORM_UNARY)
        return opcode->narrow | step->number << 6 | reg << 3 | reg;
    return opcode->narrow | reg << 8 | step->number;
}

static uint32_t thumb_bits(const ccs_arm_subtarget *subtarget, const struct step *step,
                           unsigned reg)
{
    const struct opcode *opcode = &opcodes[step->op];
    const uint32_t bits = opcode->thumb | reg << 8;
    if (opcode->form == FORM_HALF)
        return bits | arm_imm16_bits(subtarget, step->number);
    uint32_t immediate = 0;
    (void)ccs__thumb_immediate(step->number, &immediate);
    return bits | immediate | (opcode->form == FORM_BINARY ? reg << 16 : 0);
}

static uint32_t arm_bits(const ccs_arm_subtarget *subtarget, const struct step *step, unsigned reg)
{
    const struct opcode *opcode = &opcodes[step->op];
    const uint32_t bits = opcode->arm | reg << 12 | (opcode->form == FORM_BINARY ? reg << 16 : 0);
    if (opcode->form == FORM_HALF)
        return bits | arm_imm16_bits(subtarget, step->number);
    if (opcode->form == FORM_SHIFT || step->operand != OPERAND_IMMEDIATE)
        return bits | step->number << 7 | (step->operand == OPERAND_SELF_LSR ? 0x20 : 0) | reg;
    uint32_t immediate = 0;
    (void)ccs__arm_immediate(step->number, &immediate);
    return bits | 1U << 25 | immediate;
}

static void print_step(ccs_code *code, bool thumb, const struct step *step, const char *reg)
{
    const struct opcode *opcode = &opcodes[step->op];
    const bool has_narrow_twin = thumb && step->wide && opcode->narrow_name[0];
    ccs__code_print(code, "%s%s %s", step->wide ? opcode->name : opcode->narrow_name,
                    has_narrow_twin ? ".w" : "", reg);
    if (opcode->form == FORM_SHIFT || opcode->form == FORM_UNARY ||
        (opcode->form == FORM_BINARY && step->wide))
        ccs__code_print(code, ", %s", reg);

    if (opcode->form == FORM_UNARY)
        ccs__code_print(code, "\n");
    else if (step->operand != OPERAND_IMMEDIATE)
        ccs__code_print(code, ", %s, %s #%" PRIu32 "\n", reg,
                        step->operand == OPERAND_SELF_LSL ? "lsl" : "lsr", step->number);
    else if (step->number <= 0xff)
        ccs__code_print(code, ", #%" PRIu32 "\n", step->number);
    else
        ccs__code_print(code, ", #0x%" PRIx32 "\n", step->number);
}

void ccs__arm_emit_step(ccs_code *code, const ccs_arm_subtarget *subtarget, const struct step *step,
                        unsigned reg)
{
    const bool thumb = arm_is_thumb(subtarget);
    if (!step->wide)
        ccs__arm_put(code, subtarget, narrow_bits(step, reg), 2);
    else
        ccs__arm_put(code, subtarget, (thumb ? thumb_bits : arm_bits)(subtarget, step, reg), 4);
    print_step(code, thumb, step, ccs__arm_core_register_name(reg));
}
