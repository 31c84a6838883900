#include "signature.h"

#include "input/call_text.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

static char *keep(struct converter *converter, char *text)
{
    return declarations_keep(converter->storage, text);
}

static size_t count_parameters(CXType function)
{
    const int count = clang_getNumArgTypes(function);
    return count > 0 ? (size_t)count : 0;
}

/* The type that travels, and how it was written. Only the canonical function type has decayed
 * arrays and the promotions of a K&R definition; only the written one has aligned typedefs. */
struct parameter {
    CXType type;
    CXType written;
};

static struct parameter parameter_at(CXCursor function, size_t index)
{
    const CXType function_type = clang_getCanonicalType(clang_getCursorType(function));
    const CXType passed = clang_getArgType(function_type, (unsigned)index);
    const CXType written = clang_getCursorType(clang_Cursor_getArgument(function, (unsigned)index));
    if (written.kind == CXType_Invalid)
        return (struct parameter){passed, passed};
    if (clang_equalTypes(bare_type(written), bare_type(passed)))
        return (struct parameter){written, written};
    const bool is_named = written.kind == CXType_Typedef || written.kind == CXType_Elaborated;
    return (struct parameter){passed, passed.kind == CXType_Pointer && is_named ? written : passed};
}

static const char *code_for(struct converter *converter, CXType type, const ccs_type *converted)
{
    if (ccs_type_describe(converted)->kind == CCS_POINTER)
        return "void *";
    const CXType bare = bare_type(type);
    const char *spelling = spell_type(converter, type);
    if (spells_unnamed(spelling)) {
        if (bare.kind != CXType_Enum)
            return NULL;
        return spell_type(converter, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(bare)));
    }
    if (clang_equalTypes(bare, clang_getCanonicalType(type)))
        return spelling;
    if (bare.kind != CXType_Record && bare.kind != CXType_Enum)
        return spell_type(converter, clang_getUnqualifiedType(type));
    /* The qualifier may be part of the only name that the type has. A comma drops it. */
    return keep(converter, must_format("__typeof__(((void)0, *(%s *)0))", spelling));
}

/* Returns the error, if there is one. */
static const char *read_value(struct converter *converter, struct parameter parameter,
                              const ccs_type **type, struct c_value *value)
{
    const struct converted *converted = convert_type(converter, parameter.type);
    if (converted->error)
        return converted->error;
    *type = converted->type;
    *value = (struct c_value){"", spell_type(converter, parameter.written),
                              code_for(converter, parameter.type, converted->type), NULL};
    return NULL;
}

static const char *read_parameter(struct converter *converter, const struct prototype *prototype,
                                  size_t index, const ccs_type **type, struct c_value *value)
{
    const CXCursor cursor = clang_Cursor_getArgument(prototype->typed, (unsigned)index);
    if (has_written_attribute(cursor, "pass_object_size") ||
        has_written_attribute(cursor, "pass_dynamic_object_size"))
        return "pass_object_size adds a hidden argument, which is not modelled";
    if (has_misread_mode(&converter->attributes, cursor))
        return MISREAD_MODE;
    const char *error = read_value(converter, parameter_at(prototype->typed, index), type, value);
    const CXCursor named = clang_Cursor_getArgument(prototype->named, (unsigned)index);
    value->name = keep(converter, take_string(clang_getCursorSpelling(named)));
    return error;
}

static const char *read_operand(struct converter *converter, CXCursor operands, size_t index,
                                const ccs_type **type, struct c_value *value)
{
    const struct parameter operand = parameter_at(operands, index);
    const char *error = read_value(converter, operand, type, value);
    if (error)
        return error;
    const ccs_type *promoted = ccs_type_promoted(*type);
    if (promoted == *type)
        return NULL;
    *type = promoted;
    const CXType bare = bare_type(operand.type);
    const ccs_kind kind = ccs_type_describe(promoted)->kind;
    if (kind == CCS_INT || kind == CCS_DOUBLE) {
        value->spelling = value->code = kind == CCS_INT ? "int" : "double";
    } else if (bare.kind == CXType_Atomic) {
        value->spelling = spell_type(converter, clang_Type_getValueType(bare));
        value->code = code_for(converter, clang_Type_getValueType(bare), promoted);
    }
    return NULL;
}

static CXType value_type(CXType type)
{
    type = bare_type(type);
    return type.kind == CXType_Atomic ? bare_type(clang_Type_getValueType(type)) : type;
}

static bool is_number(struct converter *converter, CXType type)
{
    const ccs_type *converted = convert_type(converter, type)->type;
    const ccs_kind kind = converted ? ccs_type_describe(converted)->kind : CCS_VOID;
    return kind != CCS_VOID && kind != CCS_POINTER && kind <= CCS_COMPLEX;
}

/* Catches a --call that leaves out its fixed operands. */
static bool converts_to(struct converter *converter, CXType from, CXType to)
{
    const ccs_type *converted = convert_type(converter, to)->type;
    while (converted && ccs_type_describe(converted)->kind == CCS_ALIGNED)
        converted = ccs_type_describe(converted)->element;
    from = value_type(from);
    to = value_type(to);
    if (clang_equalTypes(from, to) || (is_number(converter, from) && is_number(converter, to)))
        return true;
    if (to.kind == CXType_Pointer || to.kind == CXType_Bool)
        return from.kind == CXType_Pointer;
    return converted && is_transparent_type(converted);
}

static const char *check_call(struct converter *converter, const struct prototype *prototype,
                              CXCursor operands, const struct c_function *function)
{
    const CXType call_type = clang_getCursorType(operands);
    const size_t given = count_parameters(call_type), named = function->signature.named_count;
    const bool variadic = function->signature.flags & CCS_VARIADIC;
    if (call_type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(call_type))
        return "give the type of each operand in place of '...'";
    if (given < named || (given > named && !variadic && !function->no_prototype))
        return keep(converter,
                    must_format("the function takes %s%zu operand%s, not %zu",
                                variadic ? "at least " : "", named, named == 1 ? "" : "s", given));
    for (size_t i = 0; i < named; i++) {
        const struct parameter from = parameter_at(operands, i);
        const struct parameter to = parameter_at(prototype->typed, i);
        if (!converts_to(converter, from.type, to.type))
            return keep(converter, must_format("operand %zu is '%s', but the parameter is '%s'",
                                               i + 1, spell_type(converter, from.written),
                                               spell_type(converter, to.written)));
    }
    if (given > named && find_word(function->call, function->call, "_Float32"))
        return "_Float32 is not promoted, and libclang cannot tell it from float";
    return NULL;
}

static bool find_convention(CXType function, ccs_convention *convention)
{
    switch (clang_getFunctionTypeCallingConv(function)) {
    case CXCallingConv_C:
        *convention = CCS_CONV_DEFAULT;
        return true;
    case CXCallingConv_AAPCS:
        *convention = CCS_CONV_AAPCS;
        return true;
    case CXCallingConv_AAPCS_VFP:
        *convention = CCS_CONV_AAPCS_VFP;
        return true;
    case CXCallingConv_AArch64VectorCall:
        *convention = CCS_CONV_AARCH64_VECTOR;
        return true;
    case CXCallingConv_AArch64SVEPCS:
        *convention = CCS_CONV_AARCH64_SVE;
        return true;
    default:
        return false;
    }
}

static const char *read_values(struct converter *converter, const struct prototype *prototype,
                               CXCursor operands, struct c_function *function)
{
    ccs_signature *signature = &function->signature;
    const CXType result = clang_getCursorResultType(prototype->typed);
    const char *error = read_value(converter, (struct parameter){result, result},
                                   &signature->result, &function->result);
    if (error)
        return keep(converter, must_format("result: %s", error));

    const ccs_type **types =
        declarations_allocate(converter->storage, signature->arg_count, sizeof(ccs_type *));
    struct c_value *values =
        declarations_allocate(converter->storage, signature->arg_count, sizeof *values);
    signature->args = types;
    function->args = values;
    for (size_t i = 0; i < signature->arg_count; i++) {
        error = i < signature->named_count
                    ? read_parameter(converter, prototype, i, &types[i], &values[i])
                    : read_operand(converter, operands, i, &types[i], &values[i]);
        if (error)
            return keep(converter, must_format("argument %zu: %s", i + 1, error));
    }
    return NULL;
}

void read_signature(struct converter *converter, const struct prototype *prototype,
                    CXCursor operands, struct c_function *function)
{
    const CXType type = clang_getCanonicalType(clang_getCursorType(prototype->typed));
    ccs_signature *signature = &function->signature;
    /* libclang calls a function with no prototype variadic, but it is called as a fixed one. */
    function->no_prototype = type.kind == CXType_FunctionNoProto;
    if (!function->no_prototype && clang_isFunctionTypeVariadic(type))
        signature->flags = CCS_VARIADIC;
    signature->named_count = count_parameters(type);
    signature->arg_count = count_parameters(function->call ? clang_getCursorType(operands) : type);

    if (!find_convention(type, &signature->convention))
        function->error = "its calling convention is not modelled";
    if (!function->error && function->call)
        function->error = check_call(converter, prototype, operands, function);
    if (!function->error)
        function->error = read_values(converter, prototype, operands, function);
}
