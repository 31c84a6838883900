/* The address of each callback: a few instructions that pass their binding to a shared entry stub.
 * The caller holds the lock. */
#ifndef CCSTATE_FFI_TRAMPOLINE_H
#define CCSTATE_FFI_TRAMPOLINE_H

#include <ccstate/ffi.h>

struct binding {
    ccs_ffi_function *entry; /* first, where the trampoline looks for it */
    ccs_stub_handler *handler;
    void *user; /* while it is free: the next free binding */
    struct block *block;
};

ccs_status ccs__ffi_binding_new(struct binding **binding);
void ccs__ffi_binding_free(struct binding *binding);

ccs_ffi_function *ccs__ffi_trampoline_of(const struct binding *binding);
struct binding *ccs__ffi_binding_of(ccs_ffi_function *trampoline);

/* The handler of every entry stub that a trampoline reaches. */
void ccs__ffi_run_binding(void *result, void *const *args, void *binding);

#endif
