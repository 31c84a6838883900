#include "request.h"

#include <stdlib.h>

enum { USUAL_EXTRA_PIECES = 4 }; /* beyond one for each argument */

/* A key is one `key_head`, a `key_value` for the result and each argument, and then the pieces. */
struct key_head {
    uint64_t handler, arg_count;
    uint32_t convention, flags;
    uint64_t stack_size;
    uint64_t code_flags, fixed_registers;
};

struct key_value {
    uint64_t size;
    uint32_t align, piece_count;
    uint16_t pass, copy;
    uint32_t scalable;
};

static struct key_value key_of(const ccs_value *value)
{
    return (struct key_value){value->size, value->align, value->piece_count,
                              value->pass, value->copy,  value->scalable};
}

/* As libffi does, stubs widen every integer to a whole register, whether or not the convention asks
 * for it. Programs count on that: ctypes passes an undeclared `long` or pointer as an `int`. */
static void widen(const ccs_target_info *target, const ccs_type *type, const ccs_value *value)
{
    const ccs_type_info *info = ccs_type_describe(type);
    if (info->kind == CCS_VOID || info->kind > CCS_ULLONG || info->size >= target->register_size)
        return;
    ccs_piece *piece = (ccs_piece *)value->pieces; /* the request's own */
    if (piece->extend == CCS_EXTEND_NONE)
        piece->extend = info->is_signed ? CCS_EXTEND_SIGN : CCS_EXTEND_ZERO;
    piece->extend_to = (uint8_t)target->register_size;
}

/* One block has the call's values and then the key, into which the pieces go. */
static ccs_status analyze(struct request *request, const ccs_signature *signature, size_t capacity)
{
    const size_t count = signature->arg_count;
    const uint64_t values_size = (uint64_t)count * sizeof(ccs_value);
    const uint64_t fixed_size = sizeof(struct key_head) + (count + 1ULL) * sizeof(struct key_value);
    const uint64_t size = values_size + fixed_size + (uint64_t)capacity * sizeof(ccs_piece);
    free(request->args);
    request->args = count < UINT32_MAX && size == (size_t)size ? calloc(1, (size_t)size) : NULL;
    if (!request->args)
        return CCS_ERR_NO_MEMORY;
    char *key = (char *)(request->args + count);
    const ccs_status status = ccs_analyze(request->target, signature, &request->call, request->args,
                                          (ccs_piece *)(key + fixed_size), capacity);
    if (status == CCS_OK)
        request->key =
            (struct key){(size_t)fixed_size + request->call.piece_count * sizeof(ccs_piece), key};
    return status;
}

ccs_status ccs__ffi_request_open(struct request *request, const ccs_signature *signature)
{
    if (!signature)
        return CCS_ERR_INVALID;
    const size_t count = signature->arg_count;
    const ccs_call *call = &request->call;
    ccs_status status = analyze(request, signature, count + USUAL_EXTRA_PIECES);
    if (status == CCS_ERR_NO_ROOM)
        status = analyze(request, signature, call->piece_count);
    if (status != CCS_OK)
        return status;

    const ccs_target_info *target = ccs_target_describe(request->target);
    struct key_head *head = (struct key_head *)(request->args + count);
    *head = (struct key_head){.handler = (uintptr_t)request->handler,
                              .arg_count = count,
                              .convention = call->summary.convention,
                              .flags = call->summary.flags,
                              .stack_size = call->summary.stack_size,
                              .code_flags = target->code_flags,
                              .fixed_registers = target->fixed_registers};
    struct key_value *values = (struct key_value *)(head + 1);
    values[0] = key_of(&call->result);
    widen(target, signature->result, &call->result);
    for (size_t i = 0; i < count; i++) {
        values[i + 1] = key_of(&call->args[i]);
        widen(target, signature->args[i], &call->args[i]);
    }
    return CCS_OK;
}

void ccs__ffi_request_close(struct request *request)
{
    free(request->args);
}
