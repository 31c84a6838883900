#include "process.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(ccs_target *) host;

void ccs__ffi_lock(void)
{
    pthread_mutex_lock(&lock);
}

void ccs__ffi_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

/* A child must not inherit the lock from a thread that it does not inherit. */
__attribute__((constructor)) static void hold_lock_across_fork(void)
{
    pthread_atfork(ccs__ffi_lock, ccs__ffi_unlock, ccs__ffi_unlock);
}

const ccs_target *ccs_ffi_target(void)
{
    ccs_target *target = host;
    ccs_target *made;
    if (target || ccs_target_new_host(NULL, &made) != CCS_OK)
        return target;
    if (atomic_compare_exchange_strong(&host, &target, made))
        return made;
    ccs_target_free(made);
    return target;
}

const ccs_type *ccs_ffi_scalar(ccs_kind kind)
{
    return ccs_type_scalar(ccs_ffi_target(), kind);
}

ccs_status ccs__ffi_choose_target(const ccs_target **target)
{
    const ccs_target *ours = ccs_ffi_target();
    if (!ours)
        return CCS_ERR_NO_MEMORY;
    if (!*target)
        *target = ours;
    if (*target == ours)
        return CCS_OK;
    /* A flag such as -mabi=ms would change how the caller and the handler are themselves called. */
    const ccs_target_info *given = ccs_target_describe(*target), *own = ccs_target_describe(ours);
    return strcmp(given->triple, own->triple) == 0 && strcmp(given->abi, own->abi) == 0
               ? CCS_OK
               : CCS_ERR_WRONG_TARGET;
}
