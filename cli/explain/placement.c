#include "placement.h"

const char *convention_name(ccs_convention convention)
{
    switch (convention) {
    case CCS_CONV_AAPCS:
        return "aapcs";
    case CCS_CONV_AAPCS_VFP:
        return "aapcs-vfp";
    case CCS_CONV_AARCH64_VECTOR:
        return "aarch64_vector_pcs";
    case CCS_CONV_AARCH64_SVE:
        return "aarch64_sve_pcs";
    case CCS_CONV_X86_64_SYSV:
        return "sysv_abi";
    case CCS_CONV_X86_64_MS:
        return "ms_abi";
    default:
        return "default";
    }
}

static ccs_status analyze(struct placement *placement, const ccs_signature *signature)
{
    /* Enough for nearly every call. The library says how many it needs if not. */
    size_t capacity = 2 * signature->arg_count + 16;
    for (;;) {
        g_free(placement->pieces);
        placement->pieces = g_new(ccs_piece, capacity);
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
                   ? g_strdup_printf("result: '%s': %s", function->result.spelling, cause)
                   : g_strdup_printf("%s%s: %s", convention_name(bare.convention),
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
    return g_strdup_printf("argument %zu: '%s': %s", refused, function->args[accepted].spelling,
                           cause);
}

void place_function(struct placement *placement, const ccs_target *target,
                    const struct declarations *declarations, const struct c_function *function,
                    bool with_reasons)
{
    *placement =
        (struct placement){.target = target, .declarations = declarations, .function = function};
    if (function->error) {
        placement->error = g_strdup(function->error);
        return;
    }
    const ccs_signature *signature = &function->signature;
    placement->args = g_new(ccs_value, signature->arg_count);
    ccs_status status = analyze(placement, signature);
    if (status != CCS_OK) {
        placement->error = blame(placement, status);
    } else if (with_reasons) {
        ccs_reason *reasons = g_new(ccs_reason, signature->arg_count + 1);
        placement->reasons = reasons;
        status = ccs_explain(target, signature, &reasons[signature->arg_count], reasons);
        if (status != CCS_OK)
            placement->error = g_strdup(ccs_status_message(status));
    }
}

void placement_release(struct placement *placement)
{
    g_free(placement->error);
    g_free(placement->args);
    g_free(placement->pieces);
    g_free(placement->reasons);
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

uint64_t field_bits(const ccs_field *field)
{
    return field->flags & CCS_FIELD_BITS ? field->bit_width
                                         : 8 * ccs_type_describe(field->type)->size;
}
