/* From libffi's description of a call to a stub. */
#ifndef CCSTATE_FFI_SIGNATURE_H
#define CCSTATE_FFI_SIGNATURE_H

#include "libffi.h"

#include <ccstate/ffi.h>

#define NOT_VARIADIC SIZE_MAX

bool ccs__ffi_convention_of(ffi_abi abi, ccs_convention *convention);

/* As ccs__ffi_stub_get, for a `cif` whose types ccs__ffi_add_types has accepted. */
ffi_status ccs__ffi_stub_for(const ffi_cif *cif, size_t named_count, ccs_stub_handler *handler,
                             ccs_ffi_function **entry);

#endif
