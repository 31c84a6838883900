#include "scalars.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { ENCODING_COMPLEX_INTEGER = DW_ATE_lo_user }; /* in GCC and Clang */

/* The first of the kinds, which end with CCS_VOID, that has the size. */
static const ccs_type *first_of_size(const ccs_target *target, uint64_t size, const ccs_kind *kinds)
{
    for (; *kinds != CCS_VOID; kinds++) {
        const ccs_type *type = ccs_type_scalar(target, *kinds);
        if (type && ccs_type_describe(type)->size == size)
            return type;
    }
    return NULL;
}

const ccs_type *integer_of_size(const ccs_target *target, uint64_t size, bool is_signed)
{
    static const ccs_kind kinds[][6] = {{CCS_UCHAR, CCS_USHORT, CCS_UINT, CCS_ULLONG, CCS_UINT128},
                                        {CCS_SCHAR, CCS_SHORT, CCS_INT, CCS_LLONG, CCS_INT128}};
    return first_of_size(target, size, kinds[is_signed]);
}

static const ccs_type *float_of_size(const ccs_target *target, uint64_t size, const char *name)
{
    const ccs_kind named = strstr(name, "bf16")   ? CCS_BF16
                           : strstr(name, "fp16") ? CCS_FP16
                           : strstr(name, "128")  ? CCS_FLOAT128
                                                  : CCS_FLOAT;
    const ccs_kind kinds[] = {named, CCS_FLOAT16, CCS_FLOAT, CCS_DOUBLE, CCS_LONG_DOUBLE, CCS_VOID};
    return first_of_size(target, size, kinds);
}

/* Clang before 22 leaves the width out. */
static const ccs_type *read_bitint(ccs_types *types, Dwarf_Die *die, const char *name,
                                   bool is_signed)
{
    const char *width = strchr(name, '(');
    const uint64_t bits = die_number(die, DW_AT_bit_size, width ? strtoul(width + 1, NULL, 10) : 0);
    const ccs_type *type = NULL;
    ccs_type_bitint(types, (uint32_t)bits, is_signed, &type);
    return type;
}

static bool is_signed_enum(Dwarf_Die *die)
{
    Dwarf_Die base = bare_type_die(die_reference(die, DW_AT_type));
    const uint64_t encoding = die_number(base.addr ? &base : die, DW_AT_encoding, 0);
    bool is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    FOR_EACH_CHILD (enumerator, die) {
        if (encoding || is_signed)
            break;
        is_signed = die_number(&enumerator, DW_AT_const_value, 0) > INT64_MAX;
    }
    return is_signed;
}

const ccs_type *read_scalar(const ccs_target *target, ccs_types *types, Dwarf_Die *die)
{
    const uint64_t size = die_number(die, DW_AT_byte_size, 0);
    if (dwarf_tag(die) == DW_TAG_enumeration_type)
        return integer_of_size(target, size, is_signed_enum(die));
    const char *name = die_string(die, DW_AT_name) ? die_string(die, DW_AT_name) : "";
    const uint64_t encoding = die_number(die, DW_AT_encoding, 0);
    const ccs_type *type = NULL;
    switch (encoding) {
    case DW_ATE_boolean:
        return first_of_size(target, size, (const ccs_kind[]){CCS_BOOL, CCS_VOID});
    case DW_ATE_signed:
    case DW_ATE_unsigned:
        return strstr(name, "_BitInt") ? read_bitint(types, die, name, encoding == DW_ATE_signed)
                                       : integer_of_size(target, size, encoding == DW_ATE_signed);
    case DW_ATE_signed_char:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF:
        return integer_of_size(target, size, encoding == DW_ATE_signed_char);
    case DW_ATE_float:
        return float_of_size(target, size, name);
    case DW_ATE_complex_float:
        ccs_type_complex(types, float_of_size(target, size / 2, name), &type);
        return type;
    case ENCODING_COMPLEX_INTEGER:
        ccs_type_complex(types, integer_of_size(target, size / 2, true), &type);
        return type;
    default:
        return NULL;
    }
}
