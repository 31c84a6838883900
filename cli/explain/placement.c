#include "placement.h"

#include "message.h"
#include "words.h"

#include <stdlib.h>

static ccs_status analyze(struct placement *placement, const ccs_signature *signature)
{
    /* Enough for nearly every call. The library says how many it needs if not. */
    size_t capacity = 2 * signature->arg_count + 16;
    for (;;) {
        free(placement->pieces);
        placement->pieces = must_allocate(capacity, sizeof *placement->pieces);
        const ccs_status status = ccs_analyze(placement->target, signature, &placement->call,
                                              placement->args, placement->pieces, capacity);
        if (status != CCS_ERR_NO_ROOM)
            return status;
        capacity = placement->call.piece_count;
    }
}

static bool accepts_prefix(struct placement *placement, ccs_signature signature, size_t count)
{
    signature.arg_count = count;
    if (signature.named_count > count)
        signature.named_count = count;
    return analyze(placement, &signature) == CCS_OK;
}

/* A status does not say which value is at fault. The shortest call that fails does. */
static char *blame(struct placement *placement, ccs_status status)
{
    const struct c_function *function = placement->function;
    const char *cause = ccs_status_message(status);
    if (!accepts_prefix(placement, function->signature, 0)) {
        ccs_signature bare = function->signature;
        bare.result = ccs_type_scalar(placement->target, CCS_VOID);
        return accepts_prefix(placement, bare, 0)
                   ? must_format("result: '%s': %s", function->result.spelling, cause)
                   : must_format("%s%s: %s", convention_name(bare.convention),
                                 bare.flags & CCS_VARIADIC ? ", variadic" : "", cause);
    }
    size_t accepted = 0, refused = function->signature.arg_count;
    while (refused - accepted > 1) {
        const size_t middle = accepted + (refused - accepted) / 2;
        if (accepts_prefix(placement, function->signature, middle))
            accepted = middle;
        else
            refused = middle;
    }
    return must_format("argument %zu: '%s': %s", refused, function->args[accepted].spelling, cause);
}

void place_function(struct placement *placement, const ccs_target *target,
                    const struct declarations *declarations, const struct c_function *function,
                    bool with_reasons)
{
    *placement =
        (struct placement){.target = target, .declarations = declarations, .function = function};
    if (function->error) {
        placement->error = must_format("%s", function->error);
        return;
    }
    const ccs_signature *signature = &function->signature;
    placement->args = must_allocate(signature->arg_count, sizeof *placement->args);
    ccs_status status = analyze(placement, signature);
    if (status != CCS_OK) {
        placement->error = blame(placement, status);
    } else if (with_reasons) {
        ccs_reason *reasons = must_allocate(signature->arg_count + 1, sizeof *reasons);
        placement->reasons = reasons;
        status = ccs_explain(target, signature, &reasons[signature->arg_count], reasons);
        if (status != CCS_OK)
            placement->error = must_format("%s", ccs_status_message(status));
    }
}

void placement_release(struct placement *placement)
{
    free(placement->error);
    free(placement->args);
    free(placement->pieces);
    free(placement->reasons);
}

size_t count_values(const struct placement *placement)
{
    return placement->call.arg_count + 1;
}

struct placed_value value_at(const struct placement *placement, size_t index)
{
    const struct c_function *function = placement->function;
    const bool is_result = index == placement->call.arg_count;
    return (struct placed_value){
        .placement = placement,
        .index = index,
        .is_result = is_result,
        .source = is_result ? &function->result : &function->args[index],
        .type = is_result ? function->signature.result : function->signature.args[index],
        .value = is_result ? &placement->call.result : &placement->call.args[index],
        .reason = placement->reasons ? &placement->reasons[index] : NULL,
    };
}

const ccs_type *plain_type(const ccs_type *type)
{
    for (;;) {
        const ccs_type_info *info = ccs_type_describe(type);
        if (info->kind != CCS_ALIGNED && info->kind != CCS_ATOMIC)
            return type;
        type = info->element;
    }
}
