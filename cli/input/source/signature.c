#include "signature.h"

#include "call_attributes.h"
#include "calls.h"
#include "parameter_limit.h"
#include "types/attributes.h"
#include "types/bases.h"
#include "types/types.h"

#include <string.h>

struct reading {
    struct converter *converter;
    const struct prototype *prototype;
    const struct operands *operands;
    struct c_function *function;
    GArray *sources;
};

static const char *code_for(struct converter *converter, CXType type, const ccs_type *converted)
{
    if (ccs_type_describe(converted)->kind == CCS_POINTER)
        return "void *";
    const CXType bare = bare_type(type);
    /* In C++ a name as it was written may mean nothing at file scope. That of a typedef keeps its
     * attributes. */
    const CXCursor alias = clang_getTypeDeclaration(type);
    if (converter->invocation->is_cxx && is_typedef_declaration(alias) &&
        (bare.kind == CXType_Vector || ccs_type_describe(converted)->kind == CCS_ALIGNED))
        return spell_type(converter, clang_getCursorType(alias));
    const char *spelling = spell_type(converter, converter->invocation->is_cxx ? bare : type);
    if (spells_unnamed(spelling)) {
        if (bare.kind != CXType_Enum)
            return NULL;
        return spell_type(converter, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(bare)));
    }
    if (converter->invocation->is_cxx || clang_equalTypes(bare, clang_getCanonicalType(type)))
        return spelling;
    if (bare.kind != CXType_Record && bare.kind != CXType_Enum)
        return spell_type(converter, clang_getUnqualifiedType(type));
    /* The qualifier may be part of the only name that the type has. A comma drops it. */
    return declarations_format(converter->storage, "__typeof__(((void)0, *(%s *)0))", spelling);
}

/* These return the error, if there is one. */

static const char *read_value(const struct reading *reading, struct parameter parameter,
                              const ccs_type **type, struct c_value *value)
{
    struct converter *converter = reading->converter;
    const struct converted *converted = convert_type(converter, parameter.type);
    if (converted->error)
        return converted->error;
    if (converted->passing_unknown)
        return refuse_type(converter, parameter.type,
                           "libclang cannot say whether the compiler takes it as trivial for the "
                           "purposes of calls")
            .error;
    g_array_append_val(reading->sources, parameter);
    *type = converted->type;
    *value = (struct c_value){.name = "",
                              .spelling = parameter.spelling,
                              .code = code_for(converter, parameter.type, converted->type)};
    return NULL;
}

static const char *read_parameter(const struct reading *reading, size_t index,
                                  const ccs_type **type, struct c_value *value)
{
    struct converter *converter = reading->converter;
    const struct parameter parameter = parameter_at(converter, reading->prototype, index);
    if (has_written_attribute(parameter.declaration, "pass_object_size") ||
        has_written_attribute(parameter.declaration, "pass_dynamic_object_size"))
        return "pass_object_size adds a hidden argument, which is not modelled";
    const char *error = find_misreading(converter->unit, parameter.declaration);
    if (!error)
        error = read_value(reading, parameter, type, value);
    g_autofree char *name = parameter_name(reading->prototype, index);
    value->name = declarations_intern(converter->storage, name);
    return error;
}

static const char *read_operand(const struct reading *reading, size_t index, const ccs_type **type,
                                struct c_value *value)
{
    struct converter *converter = reading->converter;
    struct parameter operand = parameter_at(converter, &reading->operands->prototype, index);
    const CXType bare = bare_type(operand.type);
    if (bare.kind == CXType_LValueReference || bare.kind == CXType_RValueReference) {
        operand.type = clang_getPointeeType(bare);
        operand.spelling = spell_type(converter, operand.type);
    }
    const char *error = read_value(reading, operand, type, value);
    if (error)
        return error;
    if (ccs_type_describe(*type)->record_flags & (CCS_RECORD_NONTRIVIAL | CCS_RECORD_DESTRUCTOR))
        return "a class that is non-trivial for the purposes of calls cannot match '...'";
    if (bare.kind == CXType_Float && converter->invocation->for_gcc &&
        is_float32_operand(converter->unit, reading->operands->index, index)) {
        *type = ccs_type_scalar(converter->invocation->target, CCS_FLOAT32);
        value->code = "_Float32";
        value->spelling = operand.type.kind == CXType_Float ? value->code : value->spelling;
        return NULL;
    }
    const ccs_type *promoted = ccs_type_promoted(*type);
    if (promoted == *type)
        return NULL;
    *type = promoted;
    const ccs_kind kind = ccs_type_describe(promoted)->kind;
    if (kind == CCS_INT || kind == CCS_DOUBLE) {
        value->spelling = value->code = kind == CCS_INT ? "int" : "double";
    } else if (bare.kind == CXType_Atomic) {
        value->spelling = spell_type(converter, clang_Type_getValueType(bare));
        value->code = code_for(converter, clang_Type_getValueType(bare), promoted);
    }
    return NULL;
}

static const char *read_this(const struct reading *reading, const ccs_type **type,
                             struct c_value *value)
{
    struct converter *converter = reading->converter;
    const struct prototype *prototype = reading->prototype;
    const CXType class = bare_type(clang_getCursorType(prototype->owner));
    const struct parameter source = {class, NULL, clang_getNullCursor()};
    g_array_append_val(reading->sources, source);
    *type = ccs_type_scalar(converter->invocation->target, CCS_POINTER);
    *value = (struct c_value){.name = "this",
                              .spelling = declarations_format(
                                  converter->storage, "%s%s *",
                                  clang_CXXMethod_isConst(prototype->declaration) ? "const " : "",
                                  spell_type(converter, class)),
                              .code = "void *"};
    if (prototype->declaration.kind == CXCursor_Constructor &&
        is_microsoft(converter->invocation) && may_have_virtual_base(converter, class))
        return "the constructor of a class with a virtual base has a hidden argument, which is not "
               "modelled";
    return NULL;
}

/* Arm's C++ ABI and Apple's for arm64 have both do so, and Microsoft's has constructors. */
static bool returns_this(const struct invocation *invocation, CXCursor declaration)
{
    if (declaration.kind != CXCursor_Constructor && declaration.kind != CXCursor_Destructor)
        return false;
    if (is_microsoft(invocation))
        return declaration.kind == CXCursor_Constructor;
    return invocation->info->platform == CCS_PLATFORM_FUCHSIA ||
           (invocation->dialect->structors_return_this &&
            invocation->dialect->structors_return_this(invocation->info));
}

static const char *read_result(const struct reading *reading)
{
    const struct prototype *prototype = reading->prototype;
    struct c_function *function = reading->function;
    if (returns_this(reading->converter->invocation, prototype->declaration)) {
        const char *error = read_this(reading, &function->signature.result, &function->result);
        function->result.name = "";
        return error;
    }
    return read_value(reading, result_of(reading->converter, prototype),
                      &function->signature.result, &function->result);
}

/* It reads on after an error, so that one more parse answers the questions of all values. */
static void read_values(const struct reading *reading, size_t hidden)
{
    struct declarations *storage = reading->converter->storage;
    struct c_function *function = reading->function;
    ccs_signature *signature = &function->signature;
    const char *error = read_result(reading);
    if (error)
        function->error = declarations_format(storage, "result: %s", error);

    const ccs_type **types =
        declarations_allocate(storage, signature->arg_count, sizeof(ccs_type *));
    struct c_value *values = declarations_allocate(storage, signature->arg_count, sizeof *values);
    signature->args = types;
    function->args = values;
    for (size_t i = 0; i < signature->arg_count; i++) {
        if (i < hidden)
            error = read_this(reading, &types[i], &values[i]);
        else if (i < signature->named_count || !reading->operands)
            error = read_parameter(reading, i - hidden, &types[i], &values[i]);
        else
            error = read_operand(reading, i - hidden, &types[i], &values[i]);
        if (error && !function->error)
            function->error = declarations_format(storage, "argument %zu: %s", i + 1, error);
    }
}

void read_signature(struct converter *converter, const struct prototype *prototype,
                    const struct operands *operands, struct c_function *function, GArray *sources)
{
    const CXType type = clang_getCanonicalType(prototype->type);
    const size_t hidden = !clang_Cursor_isNull(prototype->owner);
    ccs_signature *signature = &function->signature;
    function->no_prototype = type.kind == CXType_FunctionNoProto;
    if (function->no_prototype ? converter->invocation->dialect->unprototyped_is_variadic
                               : clang_isFunctionTypeVariadic(type))
        signature->flags |= CCS_VARIADIC;
    if (hidden)
        signature->flags |= CCS_METHOD;
    signature->named_count = hidden + count_parameters(prototype);
    signature->arg_count = hidden + count_parameters(operands ? &operands->prototype : prototype);

    function->error = read_convention(converter, prototype, &signature->convention);
    if (!function->error)
        function->error = check_parameter_count(converter, prototype);
    if (!function->error && operands)
        function->error = check_call(converter, prototype, &operands->prototype);
    if (!function->error)
        read_values(&(struct reading){converter, prototype, operands, function, sources}, hidden);
    if (!function->error)
        function->error = find_misreading(converter->unit, prototype->declaration);
    read_type_attributes(converter, prototype, function);
}
