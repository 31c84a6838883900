/* Loaded stubs: one for all signatures that are placed alike, and many to a page. */
#ifndef CCSTATE_FFI_STUBS_H
#define CCSTATE_FFI_STUBS_H

#include <ccstate/ffi.h>

/* A call stub if `handler` is NULL, and otherwise an entry stub for trampolines. These take the
 * lock. An entry stub is never released, as a handler may yet return to it. */
ccs_status ccs__ffi_stub_get(const ccs_target *target, const ccs_signature *signature,
                             ccs_stub_handler *handler, ccs_ffi_function **entry);
void ccs__ffi_stub_release(ccs_ffi_function *entry);

#endif
