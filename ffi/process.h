/* What the whole process shares. */
#ifndef CCSTATE_FFI_PROCESS_H
#define CCSTATE_FFI_PROCESS_H

#include <ccstate/ffi.h>

/* One lock guards every table and page. No call or callback takes it. */
void ccs__ffi_lock(void);
void ccs__ffi_unlock(void);

/* Replaces NULL with this process's target, and refuses one whose code would not run here. */
ccs_status ccs__ffi_choose_target(const ccs_target **target);

#endif
