/* Closures. One from ffi_closure_alloc is plain data, with a trampoline elsewhere. One in memory
 * that the client mapped has its trampoline inside, and costs us nothing that we would never free.
 */
#include "../process.h"
#include "../trampoline.h"
#include "plan.h"
#include "signature.h"

#include <stdlib.h>

struct allocation {
    struct key key; /* the bytes of `address` */
    void *address;
    struct binding *binding;
    max_align_t closure[];
};

static void *allocations;

/* A mapped closure's trampoline finds its entry stub in the last word of `tramp`. */
enum { ENTRY_OFFSET = FFI_TRAMPOLINE_SIZE - sizeof(ccs_ffi_function *) };

static void run_closure(void *result, void *const *args, void *user)
{
    const ffi_closure *closure = user;
    const size_t size = plan_of(closure->cif)->narrow_size; /* the handler may free the closure */
    if (!size && closure->cif->rtype->type != FFI_TYPE_VOID) {
        closure->fun(closure->cif, result, (void **)args, closure->user_data);
        return;
    }
    /* Some handlers store a word even for a void result. */
    ffi_arg wide = 0;
    closure->fun(closure->cif, &wide, (void **)args, closure->user_data);
    if (size == sizeof(uint32_t))
        *(uint32_t *)result = (uint32_t)wide;
    else if (size == sizeof(uint16_t))
        *(uint16_t *)result = (uint16_t)wide;
    else if (size)
        *(uint8_t *)result = (uint8_t)wide;
}

static void run_mapped_closure(void *result, void *const *args, void *entry_word)
{
    run_closure(result, args, (char *)entry_word - ENTRY_OFFSET);
}

void *ffi_closure_alloc(size_t size, void **code)
{
    if (!code || size > SIZE_MAX - sizeof(struct allocation) || !ccs_ffi_target())
        return NULL;
    struct allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation)
        return NULL;
    allocation->address = allocation->closure;
    allocation->key = (struct key){sizeof(void *), (const void *)&allocation->address};

    ccs__ffi_lock();
    bool is_made = ccs__ffi_binding_new(&allocation->binding) == CCS_OK;
    if (is_made && !tsearch(allocation, &allocations, compare_keys)) {
        ccs__ffi_binding_free(allocation->binding);
        is_made = false;
    }
    ccs__ffi_unlock();
    if (!is_made) {
        free(allocation);
        return NULL;
    }
    *code = (void *)(uintptr_t)ccs__ffi_trampoline_of(allocation->binding);
    return allocation->closure;
}

static struct allocation *allocation_of(void *closure)
{
    return find_entry(&allocations, (struct key){sizeof closure, (const void *)&closure});
}

void ffi_closure_free(void *closure)
{
    ccs__ffi_lock();
    struct allocation *allocation = allocation_of(closure);
    if (allocation) {
        tdelete(allocation, &allocations, compare_keys);
        ccs__ffi_binding_free(allocation->binding);
    }
    ccs__ffi_unlock();
    free(allocation);
}

static ffi_status entry_stub(const ffi_cif *cif, enum closure_kind kind, ccs_ffi_function **entry)
{
    struct plan *plan = plan_of(cif);
    ccs_convention convention;
    if (!plan || !ccs__ffi_convention_of(cif->abi, &convention))
        return FFI_BAD_ABI;
    *entry = plan->entries[kind];
    if (*entry)
        return FFI_OK;
    ccs_stub_handler *handler = kind == MAPPED_CLOSURE ? run_mapped_closure : ccs__ffi_run_binding;
    const ffi_status status = ccs__ffi_stub_for(cif, plan->named_count, handler, entry);
    if (status == FFI_OK)
        plan->entries[kind] = *entry;
    return status;
}

static ffi_status write_trampoline(ffi_closure *closure, char *codeloc, ccs_ffi_function *entry)
{
    ccs_code code = {.bytes = (unsigned char *)closure->tramp, .bytes_capacity = ENTRY_OFFSET};
    size_t start;
    if (ccs_stub_trampoline(ccs_ffi_target(), ENTRY_OFFSET, NULL, &code, &start) != CCS_OK || start)
        return FFI_BAD_ABI;
    memcpy(closure->tramp + ENTRY_OFFSET, (const void *)&entry, sizeof entry);
    __builtin___clear_cache(closure->tramp, closure->tramp + ENTRY_OFFSET);
    if (codeloc)
        __builtin___clear_cache(codeloc, codeloc + ENTRY_OFFSET);
    return FFI_OK;
}

ffi_status ffi_prep_closure_loc(ffi_closure *closure, ffi_cif *cif,
                                void (*fun)(ffi_cif *, void *, void **, void *), void *user_data,
                                void *codeloc)
{
    ccs__ffi_lock();
    const struct allocation *allocation = allocation_of(closure);
    ccs__ffi_unlock();

    ccs_ffi_function *entry;
    const ffi_status status =
        entry_stub(cif, allocation ? ALLOCATED_CLOSURE : MAPPED_CLOSURE, &entry);
    if (status != FFI_OK)
        return status;
    closure->cif = cif;
    closure->fun = fun;
    closure->user_data = user_data;
    if (!allocation)
        return write_trampoline(closure, codeloc, entry);
    struct binding *binding = allocation->binding;
    *binding = (struct binding){entry, run_closure, closure, binding->block};
    return FFI_OK;
}

ffi_status ffi_prep_closure(ffi_closure *closure, ffi_cif *cif,
                            void (*fun)(ffi_cif *, void *, void **, void *), void *user_data)
{
    return ffi_prep_closure_loc(closure, cif, fun, user_data, closure);
}
