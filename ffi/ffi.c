/* Callers and callbacks, from shared stubs and trampolines. */
#include "process.h"
#include "stubs.h"
#include "trampoline.h"

ccs_status ccs_ffi_caller_new(const ccs_target *target, const ccs_signature *signature,
                              ccs_stub_caller **caller)
{
    if (!caller)
        return CCS_ERR_INVALID;
    ccs_ffi_function *stub = NULL;
    const ccs_status status = ccs__ffi_stub_get(target, signature, NULL, &stub);
    *caller = (ccs_stub_caller *)stub;
    return status;
}

void ccs_ffi_caller_free(ccs_stub_caller *caller)
{
    if (caller)
        ccs__ffi_stub_release((ccs_ffi_function *)caller);
}

ccs_status ccs_ffi_callback_new(const ccs_target *target, const ccs_signature *signature,
                                ccs_stub_handler *handler, void *user, ccs_ffi_function **callback)
{
    if (callback)
        *callback = NULL;
    if (!callback || !handler)
        return CCS_ERR_INVALID;
    ccs_ffi_function *entry;
    ccs_status status = ccs__ffi_stub_get(target, signature, ccs__ffi_run_binding, &entry);
    if (status != CCS_OK)
        return status;

    struct binding *binding;
    ccs__ffi_lock();
    status = ccs__ffi_binding_new(&binding);
    if (status == CCS_OK) {
        *binding = (struct binding){entry, handler, user, binding->block};
        *callback = ccs__ffi_trampoline_of(binding);
    }
    ccs__ffi_unlock();
    if (status != CCS_OK)
        ccs__ffi_stub_release(entry);
    return status;
}

void ccs_ffi_callback_free(ccs_ffi_function *callback)
{
    if (!callback)
        return;
    ccs__ffi_lock();
    ccs__ffi_binding_free(ccs__ffi_binding_of(callback));
    ccs__ffi_unlock();
}
