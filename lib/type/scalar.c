/* The types that a target owns, enums, and the default promotions. */
#include "base/compiler.h"
#include "type/type.h"

static uint8_t scalar_size(const ccs_target *target, ccs_kind kind)
{
    switch (kind) {
    case CCS_BOOL:
    case CCS_CHAR:
    case CCS_SCHAR:
    case CCS_UCHAR:
        return 1;
    case CCS_SHORT:
    case CCS_USHORT:
        return 2;
    case CCS_INT:
    case CCS_UINT:
    case CCS_FLOAT:
    case CCS_FLOAT32:
        return 4;
    case CCS_LLONG:
    case CCS_ULLONG:
    case CCS_DOUBLE:
        return 8;
    case CCS_LONG:
    case CCS_ULONG:
        return target->model.long_size;
    case CCS_INT128:
    case CCS_UINT128:
        return target->model.int128_size;
    case CCS_POINTER:
        return (uint8_t)target->info.pointer_size;
    case CCS_FP16:
        return target->model.lacks_fp16 ? 0 : target->model.half_size;
    case CCS_FLOAT16:
    case CCS_BF16:
        return target->model.half_size;
    case CCS_LONG_DOUBLE:
        return target->model.long_double_size;
    case CCS_FLOAT128:
        return target->model.float128_size;
    default:
        return 0;
    }
}

static bool scalar_is_signed(const ccs_target *target, ccs_kind kind)
{
    return kind == CCS_SCHAR || kind == CCS_SHORT || kind == CCS_INT || kind == CCS_LONG ||
           kind == CCS_LLONG || kind == CCS_INT128 ||
           (kind == CCS_CHAR && target->info.char_is_signed);
}

static ccs_status make_scalar(ccs_target *target, ccs_types *types, ccs_kind kind)
{
    const uint8_t size = scalar_size(target, kind);
    if (target->scalars[kind] || (!size && kind != CCS_VOID))
        return CCS_OK;
    const ccs_type_info info = {.kind = kind,
                                .size = size,
                                .align = size ? size : 1,
                                .is_signed = scalar_is_signed(target, kind)};
    return ccs__type_finish(types, &info, 0, &target->scalars[kind]);
}

ccs_status ccs__make_scalars(ccs_target *target)
{
    ccs_types types = {.target = target, .arena = target->arena};
    /* First the pointer, as other scalars may travel by address. */
    ccs_status status = make_scalar(target, &types, CCS_POINTER);
    for (unsigned kind = 0; kind < SCALAR_KIND_COUNT && status == CCS_OK; kind++)
        status = make_scalar(target, &types, (ccs_kind)kind);
    target->arena = types.arena;
    return status;
}

const ccs_type *ccs_type_scalar(const ccs_target *target, ccs_kind kind)
{
    return target && (unsigned)kind < SCALAR_KIND_COUNT ? target->scalars[kind] : NULL;
}

const ccs_type *ccs_type_enum(const ccs_target *target, int64_t least, uint64_t greatest,
                              bool packed)
{
    if (!target)
        return NULL;
    if (target->model.microsoft_layout)
        return target->scalars[CCS_INT];
    const bool is_long = target->model.long_size == 8;
    const ccs_kind kinds[][2] = {
        {CCS_UCHAR, CCS_SCHAR},
        {CCS_USHORT, CCS_SHORT},
        {CCS_UINT, CCS_INT},
        {is_long ? CCS_ULONG : CCS_ULLONG, is_long ? CCS_LONG : CCS_LLONG}};
    const bool is_signed = least < 0;
    /* A negative value needs the bits of its complement, and a sign. */
    const uint64_t magnitude = is_signed ? greatest | ~(uint64_t)least : greatest;
    for (unsigned i = packed || target->info.short_enums ? 0 : 2; i < 4; i++)
        if (magnitude <= UINT64_MAX >> (64 - (8U << i) + is_signed))
            return target->scalars[kinds[i][is_signed]];
    return NULL;
}

const ccs_type *ccs_type_promoted(const ccs_type *type)
{
    if (!type)
        return NULL;
    const ccs_type *value = unqualified(type);
    const ccs_kind kind = value->info.kind;
    if (kind >= CCS_BOOL && kind <= CCS_USHORT)
        return type->target->scalars[CCS_INT];
    if (kind == CCS_FLOAT || kind == CCS_FP16)
        return type->target->scalars[CCS_DOUBLE];
    return type->bare->info.kind == CCS_ATOMIC ? type->bare->info.element : type;
}
