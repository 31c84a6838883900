/* MIPS registers, as GCC 12 and Clang 22 save and use them. */
#include "cc/frame.h"

#include "targets/mips/config.h"

enum { V0 = 2, V1, A0, A1, T6 = 14, T7, S0, S7 = 23, T8, T9, K0, K1, GP, SP, FP, RA };

static void describe_general_registers(const ccs_target *target, ccs_frame *frame)
{
    const struct mips_config *config = mips_config(target);
    const bool is_o32 = config->abi == MIPS_O32;
    add_registers(target, &frame->arguments, CCS_REG_GENERAL, A0, A0 + (is_o32 ? 3 : 7));
    add_registers(target, &frame->results, CCS_REG_GENERAL, V0,
                  is_o32                    ? A1
                  : target->info.hard_float ? V1
                                            : A0);
    add_registers(target, &frame->scratch, CCS_REG_GENERAL, 1, RA);
    add_registers(target, &frame->callee_saved, CCS_REG_GENERAL, S0, S7);
    add_registers(target, &frame->callee_saved, CCS_REG_GENERAL, FP, FP);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, 0, 0);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, K0, K1);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, SP, SP);

    /* Without abicalls gp addresses small data for the whole program. With them each function
     * computes its own: an o32 caller then reloads it, and an n32 or n64 callee restores it. */
    if (!config->abicalls)
        add_registers(target, &frame->off_limits, CCS_REG_GENERAL, GP, GP);
    else if (!is_o32)
        add_registers(target, &frame->callee_saved, CCS_REG_GENERAL, GP, GP);

    /* The first entry of a PLT needs one register more: gp on o32, and $14 elsewhere. */
    add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, is_o32 ? T7 : T6, T7);
    add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, T8, T9);
    if (is_o32 && config->abicalls)
        add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, GP, GP);
}

/* The set that a float register joins, besides `scratch`; NULL for none. */
static ccs_regset *role_of_float_register(const struct mips_config *config, unsigned number,
                                          ccs_frame *frame)
{
    if (config->abi == MIPS_N64)
        return number >= 24 ? &frame->callee_saved : NULL;

    /* An odd o32 register is the high half of an even one in FP32, and one of its own in FP64.
     * FPXX code runs in either mode, so it cannot tell. */
    const bool is_odd = number % 2 != 0;
    if (is_odd && config->abi == MIPS_O32 && config->fp_mode == MIPS_FPXX)
        return &frame->off_limits;
    const bool is_paired = config->abi == MIPS_O32 && config->fp_mode == MIPS_FP32;
    return number >= 20 && (!is_odd || is_paired) ? &frame->callee_saved : NULL;
}

static void describe_float_registers(const ccs_target *target, ccs_frame *frame)
{
    const struct mips_config *config = mips_config(target);
    add_registers(target, &frame->scratch, CCS_REG_FLOAT, 0, 31);
    for (unsigned number = 0; number < 32; number++) {
        ccs_regset *role = role_of_float_register(config, number, frame);
        if (role)
            add_registers(target, role, CCS_REG_FLOAT, number, number);
    }

    if (config->abi != MIPS_O32) {
        add_registers(target, &frame->arguments, CCS_REG_FLOAT, 12, 19);
        add_registers(target, &frame->results, CCS_REG_FLOAT, 0, 2);
        return;
    }
    const unsigned odd_half = config->fp_mode == MIPS_FP32;
    for (unsigned even = 0; even <= 2; even += 2) {
        add_registers(target, &frame->arguments, CCS_REG_FLOAT, 12 + even, 12 + even + odd_half);
        add_registers(target, &frame->results, CCS_REG_FLOAT, even, even + odd_half);
    }
}

void ccs__mips_frame(const ccs_target *target, ccs_convention convention, struct frame_facts *facts)
{
    (void)convention;
    ccs_frame *frame = &facts->frame;
    describe_general_registers(target, frame);
    if (target->info.hard_float)
        describe_float_registers(target, frame);

    /* An MSA register keeps only the float register that is its low half. */
    facts->preserved[CCS_REG_GENERAL] = (uint8_t)target->info.register_size;
    facts->preserved[CCS_REG_FLOAT] = facts->preserved[CCS_REG_VECTOR] = 8;

    frame->stack_align = 2 * target->info.register_size;
    frame->stack_pointer = general_register(SP);
    frame->frame_pointer = general_register(FP);
    frame->link_register = general_register(RA);
    frame->global_pointer = general_register(GP);

    /* Clang 22 passes the chain as an ordinary first argument. */
    if (follows_gcc(target))
        frame->static_chain = general_register(T7);
}
