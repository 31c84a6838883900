/* ARM's registers: AAPCS32, "Machine Registers". */
#include "cc/frame.h"

#include "targets/arm/config.h"

enum { THUMB_FP = 7, ARM_FP = 11, IP = 12, SP = 13, LR = 14, PC = 15 };

/* d8 to d15 are kept under the base standard too, wherever code may use them. */
static void describe_float_registers(const ccs_target *target, ccs_convention convention,
                                     struct frame_facts *facts)
{
    ccs_frame *frame = &facts->frame;
    const bool has_d32 = arm_config(target)->has_d32;
    add_registers(target, &frame->scratch, CCS_REG_DOUBLE, 0, has_d32 ? 31 : 15);
    add_registers(target, &frame->callee_saved, CCS_REG_DOUBLE, 8, 15);
    facts->preserved[CCS_REG_FLOAT] = 4;
    facts->preserved[CCS_REG_DOUBLE] = 8;
    facts->preserved[CCS_REG_VECTOR] = 16;
    if (convention == CCS_CONV_AAPCS_VFP) {
        add_registers(target, &frame->arguments, CCS_REG_DOUBLE, 0, 7);
        add_registers(target, &frame->results, CCS_REG_DOUBLE, 0, 7);
    }
}

void ccs__arm_frame(const ccs_target *target, ccs_convention convention, struct frame_facts *facts)
{
    const struct arm_config *config = arm_config(target);
    ccs_frame *frame = &facts->frame;
    add_registers(target, &frame->arguments, CCS_REG_GENERAL, 0, 3);
    add_registers(target, &frame->results, CCS_REG_GENERAL, 0, 3);
    add_registers(target, &frame->scratch, CCS_REG_GENERAL, 0, LR);
    add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, IP, IP);
    add_registers(target, &frame->callee_saved, CCS_REG_GENERAL, 4, 11);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, SP, SP);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, PC, PC);
    facts->preserved[CCS_REG_GENERAL] = 4;
    if (config->has_vfp)
        describe_float_registers(target, convention, facts);

    frame->stack_align = 8;
    frame->stack_pointer = general_register(SP);
    frame->frame_pointer = general_register(config->isa == CCS_ARM_ISA_ARM ? ARM_FP : THUMB_FP);
    frame->link_register = general_register(LR);

    /* Under the VFP variant, Clang 22 passes the chain as an ordinary first argument. */
    if (follows_gcc(target) || convention != CCS_CONV_AAPCS_VFP)
        frame->static_chain = general_register(IP);
}
