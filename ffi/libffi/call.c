/* ffi_call: the plan's stub, and libffi's two rules about results. */
#include "plan.h"

#include <alloca.h>

static void call_and_discard(const ffi_cif *cif, void (*fn)(void), void *const *args)
{
    const size_t align = cif->rtype->alignment ? cif->rtype->alignment : 1;
    unsigned char *room = alloca(cif->rtype->size + align);
    plan_of(cif)->caller(fn, room + (-(uintptr_t)room & (align - 1)), args);
}

static void call_and_widen(const struct plan *plan, void (*fn)(void), void *result,
                           void *const *args)
{
    union {
        uint8_t u8;
        int8_t s8;
        uint16_t u16;
        int16_t s16;
        uint32_t u32;
        int32_t s32;
    } narrow;
    plan->caller(fn, &narrow, args);
    ffi_arg wide;
    if (plan->narrow_size == sizeof narrow.u32)
        wide = plan->narrow_is_signed ? (ffi_arg)narrow.s32 : narrow.u32;
    else if (plan->narrow_size == sizeof narrow.u16)
        wide = plan->narrow_is_signed ? (ffi_arg)narrow.s16 : narrow.u16;
    else
        wide = plan->narrow_is_signed ? (ffi_arg)narrow.s8 : narrow.u8;
    memcpy(result, &wide, sizeof wide);
}

void ffi_call(ffi_cif *cif, void (*fn)(void), void *rvalue, void **avalue)
{
    const struct plan *plan = plan_of(cif);
    if (!rvalue)
        call_and_discard(cif, fn, avalue);
    else if (plan->narrow_size)
        call_and_widen(plan, fn, rvalue, avalue);
    else
        plan->caller(fn, rvalue, avalue);
}
