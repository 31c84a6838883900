#include "scalars.h"

#include <stdlib.h>
#include <string.h>

static struct converted convert_kind(struct converter *converter, CXType type, ccs_kind kind)
{
    const ccs_type *scalar = ccs_type_scalar(converter->invocation->target, kind);
    if (!scalar)
        return refuse_type(converter, type, "the target lacks this type");
    if (kind == CCS_VOID)
        return (struct converted){.type = scalar};
    return accept_type(converter, type, CCS_OK, scalar);
}

static bool find_scalar_kind(enum CXTypeKind clang_kind, ccs_kind *kind)
{
    static const struct {
        enum CXTypeKind clang_kind;
        ccs_kind kind;
    } scalars[] = {
        {CXType_Void, CCS_VOID},
        {CXType_Bool, CCS_BOOL},
        {CXType_Char_U, CCS_CHAR},
        {CXType_Char_S, CCS_CHAR},
        {CXType_SChar, CCS_SCHAR},
        {CXType_UChar, CCS_UCHAR},
        {CXType_Short, CCS_SHORT},
        {CXType_UShort, CCS_USHORT},
        {CXType_Int, CCS_INT},
        {CXType_UInt, CCS_UINT},
        {CXType_Long, CCS_LONG},
        {CXType_ULong, CCS_ULONG},
        {CXType_LongLong, CCS_LLONG},
        {CXType_ULongLong, CCS_ULLONG},
        {CXType_Int128, CCS_INT128},
        {CXType_UInt128, CCS_UINT128},
        {CXType_Pointer, CCS_POINTER},
        {CXType_BlockPointer, CCS_POINTER},
        {CXType_NullPtr, CCS_POINTER},
        {CXType_Half, CCS_FP16},
        {CXType_Float16, CCS_FLOAT16},
        {CXType_BFloat16, CCS_BF16},
        {CXType_Float, CCS_FLOAT},
        {CXType_Double, CCS_DOUBLE},
        {CXType_LongDouble, CCS_LONG_DOUBLE},
        {CXType_Float128, CCS_FLOAT128},
        {CXType_Char16, CCS_USHORT},
        {CXType_Char32, CCS_UINT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scalars); i++) {
        if (scalars[i].clang_kind == clang_kind) {
            *kind = scalars[i].kind;
            return true;
        }
    }
    return false;
}

/* Moves past `prefix`, in either case, if the text starts with it. */
static bool skip(const char **text, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (g_ascii_strncasecmp(*text, prefix, length) != 0)
        return false;
    *text += length;
    return true;
}

/* `name` is what follows the prefix of "__SVFloat32_t" or "__clang_svint8x3_t". */
static struct converted convert_sizeless(struct converter *converter, CXType type, const char *name)
{
    static const struct {
        const char *name;
        ccs_kind kind;
    } elements[] = {
        {"bool", CCS_BOOL},     {"count", CCS_BOOL},     {"int8", CCS_SCHAR},
        {"uint8", CCS_UCHAR},   {"int16", CCS_SHORT},    {"uint16", CCS_USHORT},
        {"int32", CCS_INT},     {"uint32", CCS_UINT},    {"int64", CCS_LLONG},
        {"uint64", CCS_ULLONG}, {"float16", CCS_FP16},   {"bfloat16", CCS_BF16},
        {"float32", CCS_FLOAT}, {"float64", CCS_DOUBLE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(elements); i++) {
        if (!skip(&name, elements[i].name))
            continue;
        const uint32_t count = *name == 'x' ? (uint32_t)strtoul(name + 1, NULL, 10) : 1;
        const ccs_type *element = ccs_type_scalar(converter->invocation->target, elements[i].kind);
        const ccs_type *built = NULL;
        const ccs_status status =
            ccs_type_scalable(converter->storage->types, element, count, 0, &built);
        return accept_type(converter, type, status, built);
    }
    return refuse_type(converter, type, "this scalable type is not modelled");
}

/* The types for which libclang has no kind. */
static struct converted convert_by_spelling(struct converter *converter, CXType type)
{
    const char *name = spell_type(converter, type);
    if (strcmp(name, "__bf16") == 0)
        return convert_kind(converter, type, CCS_BF16);
    if (strcmp(name, "char8_t") == 0)
        return convert_kind(converter, type, CCS_UCHAR);
    if (skip(&name, "__SV") || skip(&name, "__clang_sv"))
        return convert_sizeless(converter, type, name);
    const bool is_signed = !skip(&name, "unsigned ");
    if (!skip(&name, "_BitInt("))
        return refuse_type(converter, type, "this type is not modelled");
    const ccs_type *built = NULL;
    const ccs_status status = ccs_type_bitint(converter->storage->types,
                                              (uint32_t)strtoul(name, NULL, 10), is_signed, &built);
    return accept_type(converter, type, status, built);
}

/* Under the Itanium ABI one is an offset that travels as a pointer does, and one to a function is a
 * pointer and an offset. Microsoft's has as many ints as the class needs, after the pointer to a
 * function. */
static struct converted convert_member_pointer(struct converter *converter, CXType type)
{
    const ccs_target *target = converter->invocation->target;
    const bool is_function = bare_type(clang_getPointeeType(type)).kind == CXType_FunctionProto;
    const ccs_type *members[] = {ccs_type_scalar(target, CCS_POINTER),
                                 ccs_type_scalar(target, CCS_LONG)};
    const long long pointer_size = converter->invocation->info->pointer_size;
    if (ccs_type_describe(members[1])->size != (uint64_t)pointer_size)
        members[1] = ccs_type_scalar(target, CCS_LLONG);
    const ccs_type *built = members[0];
    ccs_status status = CCS_OK;
    if (is_microsoft(converter->invocation)) {
        /* The class gets its model of inheritance when a size is first needed. */
        g_autofree char *question = g_strdup_printf("sizeof(%s)", spell_type(converter, type));
        long long size = 0;
        if (!ask_number(converter->questions, question, &size))
            return refuse_type(converter, type, "its size cannot be found");
        if (size == (is_function ? pointer_size : 4))
            return convert_kind(converter, type, is_function ? CCS_POINTER : CCS_INT);
        if (!is_function)
            return refuse_type(
                converter, type,
                "a pointer to a member of a class that may have virtual bases is not modelled");
        status = ccs_type_opaque(converter->storage->types, (uint64_t)size, (uint32_t)pointer_size,
                                 &built);
    } else if (is_function) {
        status = ccs_type_struct(converter->storage->types, members, 2, &built);
    }
    return accept_type(converter, type, status, built);
}

static struct converted convert_wchar(struct converter *converter, CXType type)
{
    long long is_signed = 0;
    if (!ask_number(converter->questions, "(wchar_t)-1 < 0", &is_signed))
        return refuse_type(converter, type, "its sign cannot be found");
    if (clang_Type_getSizeOf(type) == 2)
        return convert_kind(converter, type, is_signed ? CCS_SHORT : CCS_USHORT);
    return convert_kind(converter, type, is_signed ? CCS_INT : CCS_UINT);
}

struct converted convert_scalar(struct converter *converter, CXType type)
{
    ccs_kind kind = CCS_VOID;
    /* The size of a reference is that of what it refers to. */
    if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference)
        return (struct converted){
            .type = ccs_type_scalar(converter->invocation->target, CCS_POINTER), .is_class = true};
    if (type.kind == CXType_MemberPointer)
        return convert_member_pointer(converter, type);
    if (type.kind == CXType_WChar)
        return convert_wchar(converter, type);
    if (find_scalar_kind(type.kind, &kind))
        return convert_kind(converter, type, kind);
    return convert_by_spelling(converter, type);
}

bool is_pointer_like(CXType type)
{
    return type.kind == CXType_Pointer || type.kind == CXType_BlockPointer ||
           type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}
