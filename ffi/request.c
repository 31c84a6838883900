#include "request.h"

#include <stdlib.h>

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

ccs_status ccs__ffi_request_open(struct request *request, const ccs_signature *signature)
{
    if (!signature)
        return CCS_ERR_INVALID;
    const size_t count = signature->arg_count;
    request->args = calloc(count ? count : 1, sizeof *request->args);
    if (!request->args)
        return CCS_ERR_NO_MEMORY;
    ccs_call *call = &request->call;
    ccs_status status = ccs_analyze(request->target, signature, call, request->args, NULL, 0);
    if (status != CCS_OK && status != CCS_ERR_NO_ROOM)
        return status;

    const uint64_t size = sizeof(struct key_head) + (count + 1ULL) * sizeof(struct key_value) +
                          (uint64_t)call->piece_count * sizeof(ccs_piece);
    struct key_head *head = size == (size_t)size ? calloc(1, (size_t)size) : NULL;
    if (!head)
        return CCS_ERR_NO_MEMORY;
    request->key = (struct key){(size_t)size, head};
    struct key_value *values = (struct key_value *)(head + 1);
    ccs_piece *pieces = (ccs_piece *)(values + count + 1);
    status =
        ccs_analyze(request->target, signature, call, request->args, pieces, call->piece_count);
    if (status != CCS_OK)
        return status;

    const ccs_target_info *target = ccs_target_describe(request->target);
    *head = (struct key_head){.handler = (uintptr_t)request->handler,
                              .arg_count = count,
                              .convention = call->summary.convention,
                              .flags = call->summary.flags,
                              .stack_size = call->summary.stack_size,
                              .code_flags = target->code_flags,
                              .fixed_registers = target->fixed_registers};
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
    free((void *)request->key.bytes);
}
