#include "signature.h"

#include "../stubs.h"

#include <stdlib.h>

bool ccs__ffi_convention_of(ffi_abi abi, ccs_convention *convention)
{
    *convention = CCS_CONV_DEFAULT;
    if (abi == FFI_DEFAULT_ABI)
        return true;
#if defined(__x86_64__)
    *convention = CCS_CONV_X86_64_MS;
    return abi == FFI_WIN64 || abi == FFI_GNUW64;
#elif defined(__arm__)
    *convention = abi == FFI_VFP ? CCS_CONV_AAPCS_VFP : CCS_CONV_AAPCS;
    return abi == FFI_VFP || abi == FFI_SYSV;
#else
    return false;
#endif
}

static const ccs_kind scalar_kinds[FFI_TYPE_COMPLEX + 1] = {
    [FFI_TYPE_INT] = CCS_INT,
    [FFI_TYPE_FLOAT] = CCS_FLOAT,
    [FFI_TYPE_DOUBLE] = CCS_DOUBLE,
    [FFI_TYPE_UINT8] = CCS_UCHAR,
    [FFI_TYPE_SINT8] = CCS_SCHAR,
    [FFI_TYPE_UINT16] = CCS_USHORT,
    [FFI_TYPE_SINT16] = CCS_SHORT,
    [FFI_TYPE_UINT32] = CCS_UINT,
    [FFI_TYPE_SINT32] = CCS_INT,
    [FFI_TYPE_UINT64] = CCS_ULLONG,
    [FFI_TYPE_SINT64] = CCS_LLONG,
    [FFI_TYPE_POINTER] = CCS_POINTER,
#if FFI_TYPE_LONGDOUBLE != FFI_TYPE_DOUBLE
    [FFI_TYPE_LONGDOUBLE] = CCS_LONG_DOUBLE,
#endif
};

static ccs_status convert(ccs_types *types, const ffi_type *type, const ccs_type **converted);

/* libffi has only structs, so clients such as ctypes describe a packed struct, a union or
 * bit-fields by setting the size and alignment themselves. No member is then aligned more than the
 * whole, and one that does not fit after the others shares their bytes. */
static size_t offset_of(const ffi_type *member, size_t after, const ffi_type *whole)
{
    const size_t align =
        member->alignment < whole->alignment ? member->alignment : whole->alignment;
    const size_t next = (after + align - 1) & ~(align - 1);
    const size_t last = (whole->size - member->size) & ~(align - 1);
    return next < last ? next : last;
}

/* NOLINTBEGIN(misc-no-recursion): the depth has been checked */
static ccs_status convert_struct(ccs_types *types, const ffi_type *type, const ccs_type **converted)
{
    size_t count = 0;
    while (type->elements[count])
        count++;
    ccs_field *fields = calloc(count + 1, sizeof *fields);
    if (!fields)
        return CCS_ERR_NO_MEMORY;

    ccs_status status = CCS_OK;
    size_t end = 0;
    for (size_t i = 0; status == CCS_OK && i < count; i++) {
        const ffi_type *member = type->elements[i];
        if (member->size > type->size)
            status = CCS_ERR_BAD_LAYOUT;
        else if (i && member == type->elements[i - 1])
            fields[i].type = fields[i - 1].type;
        else
            status = convert(types, member, &fields[i].type);
        const size_t offset = offset_of(member, end, type);
        fields[i].bit_offset = 8 * (uint64_t)offset;
        end = offset + member->size;
    }
    if (!count) /* only its size is known */
        status =
            ccs_type_array(types, ccs_ffi_scalar(CCS_UCHAR), type->size, &fields[count++].type);

    const ccs_record record = {.fields = fields,
                               .field_count = count,
                               .flags = CCS_RECORD_LAID_OUT,
                               .align = type->alignment,
                               .natural_align = type->alignment,
                               .size = type->size};
    if (status == CCS_OK)
        status = ccs_type_record(types, &record, converted);
    free(fields);
    return status;
}

static ccs_status convert(ccs_types *types, const ffi_type *type, const ccs_type **converted)
{
    switch (type->type) {
    case FFI_TYPE_STRUCT:
        return convert_struct(types, type, converted);
    case FFI_TYPE_COMPLEX:
        if (!type->elements[0])
            return CCS_ERR_BAD_TYPE;
        return ccs_type_complex(types, ccs_ffi_scalar(scalar_kinds[type->elements[0]->type]),
                                converted);
    case FFI_TYPE_VOID: /* clients list it as the one parameter of f(void) */
        return ccs_type_struct(types, NULL, 0, converted);
    default:
        *converted = ccs_ffi_scalar(scalar_kinds[type->type]);
        return CCS_OK;
    }
}
/* NOLINTEND(misc-no-recursion) */

/* libffi sets al for every System V call, and clients call printf without saying that it is
 * variadic. Named arguments have the same places either way. */
static bool is_always_variadic(const ffi_cif *cif)
{
#ifdef __x86_64__
    return cif->abi == FFI_UNIX64;
#else
    (void)cif;
    return false;
#endif
}

static ccs_status describe(const ffi_cif *cif, size_t named_count, ccs_types *types,
                           const ccs_type **args, ccs_signature *signature)
{
    *signature =
        (ccs_signature){.result = ccs_ffi_scalar(CCS_VOID), .args = args, .arg_count = cif->nargs};
    ccs__ffi_convention_of(cif->abi, &signature->convention);
    if (named_count != NOT_VARIADIC || is_always_variadic(cif)) {
        signature->flags = CCS_VARIADIC;
        signature->named_count = named_count < cif->nargs ? named_count : cif->nargs;
    }
    ccs_status status = CCS_OK;
    if (cif->rtype->type != FFI_TYPE_VOID)
        status = convert(types, cif->rtype, &signature->result);
    for (size_t i = 0; status == CCS_OK && i < cif->nargs; i++)
        status = convert(types, cif->arg_types[i], &args[i]);
    return status;
}

ffi_status ccs__ffi_stub_for(const ffi_cif *cif, size_t named_count, ccs_stub_handler *handler,
                             ccs_ffi_function **entry)
{
    ccs_types *types = NULL;
    ccs_signature signature;
    const ccs_target *target = ccs_ffi_target();
    const ccs_type **args = (const ccs_type **)calloc(cif->nargs ? cif->nargs : 1, sizeof *args);
    ccs_status status = target && args ? ccs_types_new(target, NULL, &types) : CCS_ERR_NO_MEMORY;
    if (status == CCS_OK)
        status = describe(cif, named_count, types, args, &signature);
    if (status == CCS_OK)
        status = ccs__ffi_stub_get(target, &signature, handler, entry);
    ccs_types_free(types);
    free((void *)args);

    switch (status) {
    case CCS_OK:
        return FFI_OK;
    case CCS_ERR_NO_MEMORY: /* libffi has no code for these two */
    case CCS_ERR_NOT_EXECUTABLE:
    case CCS_ERR_CONVENTION:
        return FFI_BAD_ABI;
    default:
        return FFI_BAD_TYPEDEF;
    }
}
