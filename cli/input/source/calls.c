#include "calls.h"

#include "input/text.h"
#include "types/scalars.h"
#include "types/types.h"

#include <string.h>

static CXType value_type(CXType type)
{
    type = bare_type(type);
    if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference)
        type = bare_type(clang_getPointeeType(type));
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
        return from.kind == CXType_Pointer || from.kind == CXType_NullPtr;
    return converted && is_transparent_type(converted);
}

const char *check_call(struct converter *converter, const struct prototype *prototype,
                       const struct prototype *operands)
{
    const size_t given = count_parameters(operands), named = count_parameters(prototype);
    /* libclang calls a function with no prototype variadic too. */
    const bool open_ended = clang_isFunctionTypeVariadic(clang_getCanonicalType(prototype->type));
    if (operands->type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(operands->type))
        return "give the type of each operand in place of '...'";
    if (given < named || (given > named && !open_ended))
        return declarations_format(
            converter->storage, "the function takes %s%zu operand%s, not %zu",
            open_ended ? "at least " : "", named, named == 1 ? "" : "s", given);
    for (size_t i = 0; i < named; i++) {
        const struct parameter from = parameter_at(converter, operands, i),
                               to = parameter_at(converter, prototype, i);
        if (!converts_to(converter, from.type, to.type))
            return declarations_format(converter->storage,
                                       "operand %zu is '%s', but the parameter is '%s'", i + 1,
                                       from.spelling, to.spelling);
    }
    return NULL;
}

/* In a second parse _Float32 is another type, which reaches through typedefs and macros. */
bool is_float32_operand(struct unit *unit, size_t index, size_t operand)
{
    if (!unit_mentions(unit, "_Float32"))
        return false;
    struct word_list flags = {0};
    word_list_add(&flags, "-DCCSTATE_FLOAT32=double");
    CXTranslationUnit tree = parse_variant(unit, &flags, 0);
    word_list_release(&flags);
    g_autofree char *wanted = g_strdup_printf(CALL_PREFIX "%zu", index);
    g_autoptr(GArray) declarations = list_children(clang_getTranslationUnitCursor(tree));
    bool differs = false;
    for (unsigned i = 0; i < declarations->len; i++) {
        const CXCursor call = CURSOR_AT(declarations, i);
        g_autofree char *name = take_string(clang_getCursorSpelling(call));
        if (strcmp(name, wanted) == 0)
            differs =
                value_type(clang_getArgType(clang_getCursorType(call), (unsigned)operand)).kind !=
                CXType_Float;
    }
    clang_disposeTranslationUnit(tree);
    return differs;
}
