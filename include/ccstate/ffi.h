/* Calls and callbacks in this process. These functions are in libccstate-ffi, for Linux.
 *
 * Threads may call them all at once. No page is ever both writable and executable. Exceptions,
 * pthread_exit, backtraces and GDB pass through what they make. */
#ifndef CCSTATE_FFI_H
#define CCSTATE_FFI_H

#include "stub.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A function of any type: cast to it and from it. */
typedef void ccs_ffi_function(void);

/* The target of this process, which is never freed. NULL if there is no memory for it. */
CCS_API const ccs_target *ccs_ffi_target(void);

/* Short for ccs_type_scalar(ccs_ffi_target(), kind). */
CCS_API const ccs_type *ccs_ffi_scalar(ccs_kind kind);

/* Below, `target` owns the signature's types. NULL means ccs_ffi_target(); pass another target for
 * this machine to follow code that was compiled with other flags, such as -mavx. Neither it nor the
 * signature is kept. On failure the result is NULL, and the status is one of ccs_analyze or
 * ccs_stub_call, CCS_ERR_NO_MEMORY, CCS_ERR_NOT_EXECUTABLE, or CCS_ERR_WRONG_TARGET for a target
 * of another machine. */

/* Makes a function that calls any C function of this signature. */
CCS_API ccs_status ccs_ffi_caller_new(const ccs_target *target, const ccs_signature *signature,
                                      ccs_stub_caller **caller);

/* Once for each ccs_ffi_caller_new, when no call through it is under way. NULL is allowed. */
CCS_API void ccs_ffi_caller_free(ccs_stub_caller *caller);

/* Makes a C function of this signature, which calls `handler` with `user`. */
CCS_API ccs_status ccs_ffi_callback_new(const ccs_target *target, const ccs_signature *signature,
                                        ccs_stub_handler *handler, void *user,
                                        ccs_ffi_function **callback);

/* Calls that have reached the handler run on, so it may free its own callback. NULL is allowed. */
CCS_API void ccs_ffi_callback_free(ccs_ffi_function *callback);

#ifdef __cplusplus
}
#endif

#endif
