/* Tail calls, judged from two analysed calls and their register facts: no rule is a family's. */
#include <ccstate/frame.h>
#include <ccstate/tail_call.h>

#include "cc/family.h"

struct side {
    const ccs_call *call;
    ccs_frame frame;
};

static bool is_same_register(ccs_reg first, ccs_reg second)
{
    return first.reg_class == second.reg_class && first.number == second.number;
}

static bool is_same_place(const ccs_piece *first, const ccs_piece *second)
{
    return first->offset == second->offset && first->size == second->size &&
           first->shift == second->shift && first->stack_offset == second->stack_offset &&
           is_same_register(first->reg, second->reg);
}

static ccs_tail_obstacle compare_result_pieces(const ccs_value *owed, const ccs_value *given)
{
    if (owed->pass != given->pass || owed->piece_count != given->piece_count)
        return CCS_TAIL_RESULT_PLACE;
    for (uint32_t i = 0; i < owed->piece_count; i++)
        if (!is_same_place(&owed->pieces[i], &given->pieces[i]))
            return CCS_TAIL_RESULT_PLACE;
    for (uint32_t i = 0; i < owed->piece_count; i++) {
        const ccs_piece *want = &owed->pieces[i], *have = &given->pieces[i];
        if (want->extend && (have->extend != want->extend || have->extend_to < want->extend_to))
            return CCS_TAIL_RESULT_EXTENSION;
    }
    return CCS_TAIL_ALLOWED;
}

static ccs_tail_obstacle check_result(const ccs_call *caller, const ccs_call *callee)
{
    const ccs_value *owed = &caller->result, *given = &callee->result;
    /* Only a caller that expects a result pops the x87 stack. */
    if (owed->pass == CCS_PASS_IGNORE && given->piece_count &&
        given->pieces->reg.reg_class == CCS_REG_X87)
        return CCS_TAIL_RESULT_PLACE;
    if (given->pass != CCS_PASS_INDIRECT)
        return owed->pass == CCS_PASS_IGNORE ? CCS_TAIL_ALLOWED
                                             : compare_result_pieces(owed, given);

    /* The caller hands on its own buffer, and leaves the callee to give the address back. */
    if (owed->pass != CCS_PASS_INDIRECT || owed->size != given->size || owed->align < given->align)
        return CCS_TAIL_RESULT_BUFFER;
    const ccs_reg address = caller->summary.returned_address;
    if (address.reg_class && !is_same_register(address, callee->summary.returned_address))
        return CCS_TAIL_RESULT_PLACE;
    return CCS_TAIL_ALLOWED;
}

static ccs_tail_obstacle check_stack(const ccs_summary *caller, const ccs_summary *callee)
{
    /* A variadic function cannot count on having been given any operand. */
    const uint32_t owned =
        caller->flags & CCS_VARIADIC ? caller->named_stack_size : caller->stack_size;
    return callee->stack_size > owned || callee->stack_align > caller->stack_align
               ? CCS_TAIL_STACK
               : CCS_TAIL_ALLOWED;
}

static ccs_tail_obstacle check_copies(const ccs_call *callee, ccs_tail_verdict *verdict)
{
    for (size_t i = 0; i < callee->arg_count; i++) {
        if (callee->args[i].pass == CCS_PASS_INDIRECT) {
            verdict->argument = i;
            return CCS_TAIL_ARGUMENT_COPY;
        }
    }
    return CCS_TAIL_ALLOWED;
}

/* Only a pinned register or a private convention brings this about. */
static ccs_tail_obstacle check_saved_arguments(const ccs_target *target, const struct side *caller,
                                               const ccs_summary *callee, ccs_tail_verdict *verdict)
{
    ccs_regset clash;
    uint64_t any = 0;
    for (size_t i = 0; i < COUNT_OF(clash.words); i++) {
        const uint64_t owed = caller->call->summary.result_registers.words[i];
        clash.words[i] = (callee->argument_registers.words[i] | callee->result_registers.words[i]) &
                         caller->frame.callee_saved.words[i] & ~owed;
        any |= clash.words[i];
    }
    if (!any)
        return CCS_TAIL_ALLOWED;
    while (ccs_reg_next(target, &verdict->reg) &&
           !ccs_regset_overlaps(target, &clash, verdict->reg))
        continue;
    return CCS_TAIL_SAVED_ARGUMENT;
}

static uint32_t preserved_size(const ccs_target *target, const struct side *side, ccs_reg reg)
{
    uint32_t size = 0;
    (void)ccs_preserved_size(target, side->call->summary.convention, reg, &size);
    return size;
}

static ccs_tail_obstacle check_clobbers(const ccs_target *target, const struct side *caller,
                                        const struct side *callee, ccs_tail_verdict *verdict)
{
    if (caller->call->summary.convention == callee->call->summary.convention)
        return CCS_TAIL_ALLOWED;
    for (ccs_reg reg = {0}; ccs_reg_next(target, &reg);) {
        if (ccs_regset_overlaps(target, &caller->frame.callee_saved, reg) &&
            preserved_size(target, callee, reg) < preserved_size(target, caller, reg)) {
            verdict->reg = reg;
            return CCS_TAIL_CLOBBER;
        }
    }
    return CCS_TAIL_ALLOWED;
}

/* The linker's registers come first: AArch64's branch target checks accept a jump to a function
 * only through those. */
static ccs_reg jump_register(const ccs_target *target, const struct side *caller,
                             const ccs_summary *callee)
{
    if (callee->callee_address.reg_class)
        return callee->callee_address;
    const ccs_frame *frame = &caller->frame;
    const ccs_regset *const choices[] = {&frame->linker_scratch, &frame->scratch};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        for (ccs_reg reg = {0}; ccs_reg_next(target, &reg) && reg.reg_class == CCS_REG_GENERAL;)
            if (ccs_regset_overlaps(target, choices[i], reg) &&
                !ccs_regset_overlaps(target, &callee->argument_registers, reg) &&
                !is_same_register(reg, frame->link_register) &&
                !is_same_register(reg, target->family->alternate_link))
                return reg;
    }
    return (ccs_reg){0};
}

static bool is_whole(const ccs_call *call)
{
    return call && (call->args || !call->arg_count) &&
           (call->result.pieces || !call->result.piece_count);
}

ccs_status ccs_check_tail_call(const ccs_target *target, const ccs_call *caller,
                               const ccs_call *callee, uint32_t flags, ccs_tail_verdict *verdict)
{
    if (!is_whole(caller) || !is_whole(callee) || !verdict ||
        flags & ~(uint32_t)CCS_TAIL_COPIES_OUTLIVE)
        return CCS_ERR_INVALID;
    struct side from = {.call = caller}, to = {.call = callee};
    ccs_status status = ccs_frame_describe(target, caller->summary.convention, &from.frame);
    if (status == CCS_OK)
        status = ccs_frame_describe(target, callee->summary.convention, &to.frame);
    if (status != CCS_OK)
        return status;

    *verdict = (ccs_tail_verdict){0};
    ccs_tail_obstacle obstacle = check_result(caller, callee);
    if (!obstacle)
        obstacle = check_stack(&caller->summary, &callee->summary);
    if (!obstacle && !(flags & CCS_TAIL_COPIES_OUTLIVE))
        obstacle = check_copies(callee, verdict);
    if (!obstacle)
        obstacle = check_saved_arguments(target, &from, &callee->summary, verdict);
    if (!obstacle)
        obstacle = check_clobbers(target, &from, &to, verdict);
    if (!obstacle)
        verdict->reg = jump_register(target, &from, &callee->summary);
    verdict->obstacle = obstacle;
    return CCS_OK;
}

const char *ccs_tail_obstacle_message(ccs_tail_obstacle obstacle)
{
    switch (obstacle) {
    case CCS_TAIL_ALLOWED:
        return "the caller may jump to the callee";
    case CCS_TAIL_RESULT_BUFFER:
        return "the callee needs a result buffer that the caller was not given";
    case CCS_TAIL_RESULT_PLACE:
        return "the callee's result is not where the caller's must be";
    case CCS_TAIL_RESULT_EXTENSION:
        return "the callee's result is not widened as the caller's must be";
    case CCS_TAIL_STACK:
        return "the callee needs more argument stack than the caller was given";
    case CCS_TAIL_ARGUMENT_COPY:
        return "an argument is the address of a copy in the caller's frame";
    case CCS_TAIL_SAVED_ARGUMENT:
        return "the call passes a value in a register that the caller must preserve";
    case CCS_TAIL_CLOBBER:
        return "the callee may change a register that the caller must preserve";
    }
    return "unknown obstacle";
}
