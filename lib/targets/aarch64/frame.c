/* AArch64's registers: AAPCS64 6.1, with what Apple, Windows and Android choose for themselves. */
#include "cc/frame.h"

#include "type/target.h"

enum { PLATFORM_REGISTER = 18, FP = 29, LR = 30, SP = 31 };

static void describe_general_registers(const ccs_target *target, struct frame_facts *facts)
{
    ccs_frame *frame = &facts->frame;
    add_registers(target, &frame->arguments, CCS_REG_GENERAL, 0, 8);
    add_registers(target, &frame->results, CCS_REG_GENERAL, 0, 7);
    add_registers(target, &frame->scratch, CCS_REG_GENERAL, 0, LR);
    add_registers(target, &frame->linker_scratch, CCS_REG_GENERAL, 16, 17);
    add_registers(target, &frame->callee_saved, CCS_REG_GENERAL, 19, FP);
    add_registers(target, &frame->off_limits, CCS_REG_GENERAL, SP, SP);
    facts->preserved[CCS_REG_GENERAL] = 8;

    frame->stack_pointer = general_register(SP);
    frame->frame_pointer = general_register(FP);
    frame->link_register = general_register(LR);

    /* Clang 22 uses x15 on every platform; Clang 19 used x18, as GCC does. */
    frame->static_chain = general_register(follows_gcc(target) ? PLATFORM_REGISTER : 15);
}

/* The base standard keeps the low halves of v8 to v15; the variants keep 16 registers whole. */
static void describe_vector_registers(const ccs_target *target, ccs_convention convention,
                                      struct frame_facts *facts)
{
    ccs_frame *frame = &facts->frame;
    const bool is_sve = convention == CCS_CONV_AARCH64_SVE;
    const bool is_variant = is_sve || convention == CCS_CONV_AARCH64_VECTOR;
    add_registers(target, &frame->arguments, CCS_REG_FLOAT, 0, 7);
    add_registers(target, &frame->results, CCS_REG_FLOAT, 0, 7);
    add_registers(target, &frame->scratch, CCS_REG_FLOAT, 0, 31);
    add_registers(target, &frame->callee_saved, CCS_REG_FLOAT, 8, is_variant ? 23 : 15);
    facts->preserved[CCS_REG_FLOAT] = is_variant ? 16 : 8;

    if (target->model.has_scalable_vectors)
        add_registers(target, &frame->scratch, CCS_REG_PREDICATE, 0, 15);
    if (is_sve) {
        add_registers(target, &frame->arguments, CCS_REG_PREDICATE, 0, 3);
        add_registers(target, &frame->results, CCS_REG_PREDICATE, 0, 3);
        add_registers(target, &frame->callee_saved, CCS_REG_PREDICATE, 4, 15);
        facts->preserved[CCS_REG_SCALABLE] = 16;
        facts->preserved[CCS_REG_PREDICATE] = 2;
    }
}

void ccs__aarch64_frame(const ccs_target *target, ccs_convention convention,
                        struct frame_facts *facts)
{
    describe_general_registers(target, facts);
    if (target->info.float_size)
        describe_vector_registers(target, convention, facts);

    ccs_frame *frame = &facts->frame;
    const ccs_platform platform = target->info.platform;
    frame->stack_align = 16;
    frame->needs_frame_chain = platform == CCS_PLATFORM_APPLE || platform == CCS_PLATFORM_WINDOWS;
    if (frame->needs_frame_chain || platform == CCS_PLATFORM_ANDROID ||
        platform == CCS_PLATFORM_FUCHSIA || platform == CCS_PLATFORM_OPENHARMONY)
        add_registers(target, &frame->off_limits, CCS_REG_GENERAL, PLATFORM_REGISTER,
                      PLATFORM_REGISTER);

    /* The 16 bytes that Windows calls a red zone belong to tools that patch the code. */
    frame->red_zone = platform == CCS_PLATFORM_APPLE ? 128 : 0;
}
