/* What is kept for each signature that was ever prepared. An ffi_cif is copied and never freed, so
 * it holds only a pointer to its plan, in the two members that libffi keeps for itself. */
#ifndef CCSTATE_FFI_PLAN_H
#define CCSTATE_FFI_PLAN_H

#include "../key.h"
#include "libffi.h"

#include <ccstate/ffi.h>

#include <stddef.h>

enum closure_kind { ALLOCATED_CLOSURE, MAPPED_CLOSURE, CLOSURE_KINDS };

struct plan {
    struct key key;
    struct plan *next;
    ccs_stub_caller *caller;
    ccs_ffi_function *_Atomic entries[CLOSURE_KINDS]; /* made when a closure first needs one */
    size_t named_count;

    /* Of an integer result that is narrower than the ffi_arg that clients see; otherwise 0. */
    unsigned char narrow_size;
    bool narrow_is_signed;

    unsigned char content[];
};

_Static_assert(offsetof(ffi_cif, flags) + sizeof(unsigned) - offsetof(ffi_cif, bytes) >=
                   sizeof(struct plan *),
               "a pointer fits in `bytes` and `flags`");

static inline struct plan *plan_of(const ffi_cif *cif)
{
    struct plan *plan;
    memcpy((void *)&plan, (const char *)cif + offsetof(ffi_cif, bytes), sizeof(struct plan *));
    return plan;
}

static inline void set_plan(ffi_cif *cif, struct plan *plan)
{
    memcpy((char *)cif + offsetof(ffi_cif, bytes), (void *)&plan, sizeof(struct plan *));
}

#endif
