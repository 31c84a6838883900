/* Preparing a signature: a look-up, unless it is new. */
#include "content.h"
#include "plan.h"
#include "signature.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Plans are only ever added, at the head of a chain, so finding one takes no lock. */
typedef struct plan *_Atomic plan_chain;
enum { CHAIN_BITS = 12 };
static plan_chain chains[1 << CHAIN_BITS];

static plan_chain *chain_of(struct key key)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < key.size; i++)
        hash = (hash + ((const unsigned char *)key.bytes)[i]) * UINT32_C(0x9e3779b1);
    return &chains[hash >> (32 - CHAIN_BITS)];
}

static bool add_signature(struct content *content, const ffi_cif *cif, size_t named_count)
{
    ccs__ffi_add_number(content, (size_t)cif->abi);
    ccs__ffi_add_number(content, named_count + 1);
    return ccs__ffi_add_types(content, &cif->rtype, 1) &&
           ccs__ffi_add_types(content, cif->arg_types, cif->nargs);
}

static void note_narrow_result(struct plan *plan, const ffi_type *result)
{
    switch (result->type) {
    case FFI_TYPE_INT:
    case FFI_TYPE_SINT8:
    case FFI_TYPE_SINT16:
    case FFI_TYPE_SINT32:
    case FFI_TYPE_POINTER:
        plan->narrow_is_signed = true;
        /* fall through */
    case FFI_TYPE_UINT8:
    case FFI_TYPE_UINT16:
    case FFI_TYPE_UINT32:
        plan->narrow_size = result->size < sizeof(ffi_arg) ? (unsigned char)result->size : 0;
        break;
    default:
        break;
    }
}

/* Threads that race may each add an equal plan, which does no harm. */
static ffi_status add_plan(ffi_cif *cif, size_t named_count, struct key key, plan_chain *chain)
{
    ccs_ffi_function *caller;
    const ffi_status status = ccs__ffi_stub_for(cif, named_count, NULL, &caller);
    if (status != FFI_OK)
        return status;
    struct plan *plan = calloc(1, sizeof *plan + key.size);
    if (!plan) {
        ccs_ffi_caller_free((ccs_stub_caller *)caller);
        return FFI_BAD_ABI;
    }
    plan->key = (struct key){key.size, memcpy(plan->content, key.bytes, key.size)};
    plan->caller = (ccs_stub_caller *)caller;
    plan->named_count = named_count;
    note_narrow_result(plan, cif->rtype);
    while (!atomic_compare_exchange_weak(chain, &plan->next, plan))
        continue;
    set_plan(cif, plan);
    return FFI_OK;
}

static ffi_status find_plan(ffi_cif *cif, size_t named_count, const struct content *content)
{
    const struct key key = {content->size, content->bytes};
    plan_chain *chain = chain_of(key);
    struct plan *plan = *chain;
    while (plan && compare_keys(&plan->key, &key) != 0)
        plan = plan->next;
    set_plan(cif, plan);
    return plan ? FFI_OK : add_plan(cif, named_count, key, chain);
}

static ffi_status prepare(ffi_cif *cif, size_t named_count)
{
    ccs_convention convention;
    if (!ccs__ffi_convention_of(cif->abi, &convention))
        return FFI_BAD_ABI;
    unsigned char usual[256];
    struct content content = {usual, sizeof usual, 0};
    if ((cif->nargs && !cif->arg_types) || !add_signature(&content, cif, named_count))
        return FFI_BAD_TYPEDEF;
    if (content.size <= content.capacity)
        return find_plan(cif, named_count, &content);

    content = (struct content){malloc(content.size), content.size, 0};
    if (!content.bytes)
        return FFI_BAD_ABI;
    add_signature(&content, cif, named_count);
    const ffi_status status = find_plan(cif, named_count, &content);
    free(content.bytes);
    return status;
}

ffi_status ffi_prep_cif(ffi_cif *cif, ffi_abi abi, unsigned nargs, ffi_type *rtype,
                        ffi_type **atypes)
{
    *cif = (ffi_cif){.abi = abi, .nargs = nargs, .arg_types = atypes, .rtype = rtype};
    return prepare(cif, NOT_VARIADIC);
}

static bool needs_promotion(const ffi_type *type)
{
    return type->type == FFI_TYPE_FLOAT ||
           (type->type >= FFI_TYPE_UINT8 && type->type <= FFI_TYPE_SINT16);
}

ffi_status ffi_prep_cif_var(ffi_cif *cif, ffi_abi abi, unsigned nfixedargs, unsigned ntotalargs,
                            ffi_type *rtype, ffi_type **atypes)
{
    *cif = (ffi_cif){.abi = abi, .nargs = ntotalargs, .arg_types = atypes, .rtype = rtype};
    if (nfixedargs > ntotalargs)
        return FFI_BAD_ARGTYPE;
    for (unsigned i = nfixedargs; atypes && i < ntotalargs; i++)
        if (atypes[i] && needs_promotion(atypes[i]))
            return FFI_BAD_ARGTYPE;
    return prepare(cif, nfixedargs);
}

ffi_status ffi_get_struct_offsets(ffi_abi abi, ffi_type *struct_type, size_t *offsets)
{
    ccs_convention convention;
    if (!ccs__ffi_convention_of(abi, &convention))
        return FFI_BAD_ABI;
    struct content unused = {0};
    return struct_type && struct_type->type == FFI_TYPE_STRUCT &&
                   ccs__ffi_add_types(&unused, &struct_type, 1) &&
                   ccs__ffi_lay_out(struct_type, offsets)
               ? FFI_OK
               : FFI_BAD_TYPEDEF;
}

/* The raw interface keeps each argument in whole words, and a struct by its address. */
size_t ffi_raw_size(ffi_cif *cif)
{
    size_t words = 0;
    for (unsigned i = 0; i < cif->nargs; i++) {
        const ffi_type *type = cif->arg_types[i];
        const size_t size = type->type == FFI_TYPE_STRUCT ? sizeof(void *) : type->size;
        words += (size + FFI_SIZEOF_ARG - 1) / FFI_SIZEOF_ARG;
    }
    return words * FFI_SIZEOF_ARG;
}
