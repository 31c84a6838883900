/* RISC-V's registers: the psABI's "Register Convention". */
#include "cc/frame.h"

#include "targets/riscv/family.h"

static void add_roles(const ccs_target *target, ccs_reg_class reg_class, ccs_frame *frame)
{
    add_registers(target, &frame->arguments, reg_class, A0, A7);
    add_registers(target, &frame->results, reg_class, A0, A1);
    add_registers(target, &frame->callee_saved, reg_class, S0, S1);
    add_registers(target, &frame->callee_saved, reg_class, S2, S11);
}

void ccs__riscv_frame(const ccs_target *target, ccs_convention convention,
                      struct frame_facts *facts)
{
    (void)convention;
    ccs_frame *frame = &facts->frame;
    add_roles(target, CCS_REG_GENERAL, frame);
    add_registers(target, &frame->scratch, CCS_REG_GENERAL, RA, T6);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, ZERO, ZERO);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, SP, TP);
    add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, T0, T2);
    add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, T3, T3);
    facts->preserved[CCS_REG_GENERAL] = (uint8_t)xlen(target);

    /* A float register is kept only as far as ABI_FLEN, so under the integer ABIs none is. */
    if (target->info.float_size)
        add_registers(target, &frame->scratch, CCS_REG_FLOAT, 0, 31);
    if (abi_flen(target))
        add_roles(target, CCS_REG_FLOAT, frame);
    facts->preserved[CCS_REG_FLOAT] = (uint8_t)abi_flen(target);

    frame->stack_align = STACK_ALIGN;
    frame->stack_pointer = general_register(SP);
    frame->frame_pointer = general_register(S0);
    frame->link_register = general_register(RA);
    frame->global_pointer = general_register(GP);
    frame->static_chain = general_register(riscv_config(target)->checks_labels ? T3 : T2);
}
