/* x86-64's registers: the psABI's sections 3.2.1 and 3.2.2, and Microsoft's x64 convention. */
#include "cc/frame.h"

#include "targets/x86_64/family.h"

enum {
    ALWAYS_SAVED = 1 << RBX | 1 << RBP | 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15,
    ALWAYS_ARGUMENTS = 1 << RCX | 1 << RDX | 1 << R8 | 1 << R9,
    RSI_AND_RDI = 1 << RSI | 1 << RDI
};

static void describe_vector_registers(const ccs_target *target, bool is_sysv,
                                      struct frame_facts *facts)
{
    ccs_frame *frame = &facts->frame;
    add_registers(target, &frame->arguments, CCS_REG_FLOAT, 0, is_sysv ? 7 : 3);
    add_registers(target, &frame->results, CCS_REG_FLOAT, 0,
                  has_quirk(target, QUIRK_LEGALISES_VECTORS) ? 3 : is_sysv);
    add_registers(target, &frame->scratch, CCS_REG_FLOAT, 0,
                  target->info.vector_size == 64 ? 31 : 15);
    if (is_sysv)
        return;
    add_registers(target, &frame->callee_saved, CCS_REG_FLOAT, 6, 15);
    facts->preserved[CCS_REG_FLOAT] = facts->preserved[CCS_REG_VECTOR] =
        facts->preserved[CCS_REG_WIDE_VECTOR] = 16;
}

void ccs__x86_64_frame(const ccs_target *target, ccs_convention convention,
                       struct frame_facts *facts)
{
    const struct x86_64_config *config = x86_64_config(target);
    const bool is_sysv = convention == CCS_CONV_X86_64_SYSV;
    ccs_frame *frame = &facts->frame;
    frame->arguments.words[BANK_GENERAL] =
        ALWAYS_ARGUMENTS | (is_sysv ? RSI_AND_RDI | 1 << RAX : 0);
    frame->results.words[BANK_GENERAL] = 1 << RAX | (is_sysv ? 1 << RDX : 0);
    frame->callee_saved.words[BANK_GENERAL] = ALWAYS_SAVED | (is_sysv ? 0 : RSI_AND_RDI);
    add_registers(target, &frame->scratch, CCS_REG_GENERAL, RAX, R15);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, RSP, RSP);
    add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, R11, R11);
    facts->preserved[CCS_REG_GENERAL] = 8;
    if (target->info.vector_size)
        describe_vector_registers(target, is_sysv, facts);
    if (config->has_x87)
        add_registers(target, &frame->scratch, CCS_REG_X87, 0, 7);
    if (config->has_x87 && (is_sysv || (target->info.platform != CCS_PLATFORM_WINDOWS &&
                                        has_quirk(target, QUIRK_ALL_FLOATS_IN_XMM))))
        add_registers(target, &frame->results, CCS_REG_X87, 0, is_sysv);

    frame->stack_align = 16;
    frame->red_zone = is_sysv && config->has_red_zone ? 128 : 0;
    frame->entry_offset = 8;
    frame->stack_pointer = general_register(RSP);
    frame->frame_pointer = general_register(RBP);
    frame->static_chain = general_register(R10);
}
