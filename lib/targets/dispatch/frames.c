/* Register facts, from the target's family. */
#include <ccstate/state.h>

#include "base/compiler.h"
#include "cc/frame.h"
#include "cc/state.h"
#include "targets/families.h"
#include "type/target.h"

#define DECLARE(name) frame_fn ccs__##name##_frame;
#define LIST(name) ccs__##name##_frame,
CCS_FAMILIES(DECLARE)
static frame_fn *const families[] = {CCS_FAMILIES(LIST)};

static ccs_status gather_facts(const ccs_target *target, ccs_convention convention,
                               struct frame_facts *facts)
{
    const ccs_state_options options = {.convention = convention};
    ccs_state state;
    ccs_summary empty_call;
    ccs_status status = ccs_state_init(&state, target, &options);
    if (status == CCS_OK)
        status = ccs_state_summary(&state, &empty_call);
    if (status != CCS_OK)
        return status;

    *facts = (struct frame_facts){0};
    families[target->family_index](target, empty_call.convention, facts);

    ccs_frame *frame = &facts->frame;
    frame->home_size = empty_call.stack_size;
    frame->callee_address = empty_call.callee_address;
    frame->off_limits.words[BANK_GENERAL] |= target->info.fixed_registers;
    frame->callee_saved.words[BANK_GENERAL] &= ~target->info.fixed_registers;
    for (size_t i = 0; i < COUNT_OF(frame->scratch.words); i++)
        frame->scratch.words[i] &= ~(frame->callee_saved.words[i] | frame->off_limits.words[i]);
    return CCS_OK;
}

ccs_status ccs_frame_describe(const ccs_target *target, ccs_convention convention, ccs_frame *frame)
{
    struct frame_facts facts;
    const ccs_status status = frame ? gather_facts(target, convention, &facts) : CCS_ERR_INVALID;
    if (status == CCS_OK)
        *frame = facts.frame;
    return status;
}

ccs_status ccs_preserved_size(const ccs_target *target, ccs_convention convention, ccs_reg reg,
                              uint32_t *size)
{
    struct frame_facts facts;
    ccs_reg_info info;
    ccs_status status = size ? gather_facts(target, convention, &facts) : CCS_ERR_INVALID;
    if (status == CCS_OK)
        status = ccs_reg_describe(target, reg, &info);
    if (status != CCS_OK)
        return status;

    const uint32_t kept = ccs_regset_overlaps(target, &facts.frame.callee_saved, reg)
                              ? facts.preserved[reg.reg_class]
                              : 0;
    *size = kept < info.size ? kept : info.size;
    return CCS_OK;
}
