#include "prototype.h"

#include "types/aliases.h"
#include "types/scalars.h"

bool is_function_type(CXType type)
{
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

/* What a pointer or an array leads to; otherwise invalid. */
static CXType step_inward(CXType type)
{
    return is_pointer_like(type) || type.kind == CXType_MemberPointer
               ? clang_getPointeeType(type)
               : clang_getArrayElementType(type);
}

bool leads_to_function(CXType type)
{
    type = clang_getCanonicalType(type);
    while (type.kind != CXType_Invalid && !is_function_type(type))
        type = step_inward(type);
    return is_function_type(type);
}

CXType strip_sugar(struct converter *converter, CXType type, CXCursor *declaration)
{
    for (;;) {
        if (type.kind == CXType_Elaborated) {
            type = clang_Type_getNamedType(type);
        } else if (type.kind == CXType_Atomic) {
            type = clang_Type_getValueType(type);
        } else if (type.kind == CXType_Typedef) {
            *declaration = resolve_alias(converter, clang_getTypeDeclaration(type));
            type = clang_getTypedefDeclUnderlyingType(*declaration);
        } else if (type.kind != clang_getCanonicalType(type).kind || type.kind == CXType_Record) {
            const CXType bare = bare_type(type);
            if (clang_equalTypes(bare, type))
                return type;
            *declaration = clang_getNullCursor();
            type = bare;
        } else {
            return type;
        }
    }
}

size_t count_parameters(const struct prototype *prototype)
{
    const int count = clang_getNumArgTypes(clang_getCanonicalType(prototype->type));
    return count > 0 ? (size_t)count : 0;
}

/* Those of a result that is itself a pointer to a function come first among the children. */
static GArray *list_last_parameters(CXCursor declaration, size_t count)
{
    GArray *parameters = new_cursors();
    if (clang_Cursor_isNull(declaration))
        return parameters;
    g_autoptr(GArray) children = list_children(declaration);
    for (unsigned i = 0; i < children->len; i++)
        if (CURSOR_AT(children, i).kind == CXCursor_ParmDecl)
            g_array_append_val(parameters, CURSOR_AT(children, i));
    if (parameters->len != count)
        g_array_remove_range(parameters, 0,
                             parameters->len - (parameters->len > count ? (unsigned)count : 0));
    return parameters;
}

struct prototype prototype_of_type(struct converter *converter, CXType type, CXCursor declaration)
{
    struct prototype prototype = {.declaration = declaration, .owner = clang_getNullCursor()};
    while (!is_function_type(type = strip_sugar(converter, type, &declaration))) {
        prototype.owner = type.kind == CXType_MemberPointer
                              ? clang_getTypeDeclaration(bare_type(clang_Type_getClassType(type)))
                              : clang_getNullCursor();
        type = step_inward(type);
    }
    prototype.type = type;
    prototype.typed = list_last_parameters(declaration, count_parameters(&prototype));
    prototype.named = g_array_ref(prototype.typed);
    return prototype;
}

static GArray *list_arguments(CXCursor function)
{
    GArray *parameters = new_cursors();
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        const CXCursor parameter = clang_Cursor_getArgument(function, (unsigned)i);
        g_array_append_val(parameters, parameter);
    }
    return parameters;
}

/* As in C++23's `void f(this S self)`. */
static bool names_its_object(const struct prototype *prototype)
{
    g_autofree char *first =
        prototype->typed->len ? print_declaration(CURSOR_AT(prototype->typed, 0)) : NULL;
    return first && g_str_has_prefix(first, "this ");
}

struct prototype prototype_of_function(struct converter *converter, CXCursor typed, CXCursor named)
{
    struct prototype prototype = {clang_getCursorType(typed), typed,
                                  .owner = clang_getNullCursor()};
    if (is_function_type(prototype.type)) {
        prototype.typed = list_arguments(typed);
        prototype.named = list_arguments(named);
    } else { /* declared through a typedef */
        prototype = prototype_of_type(converter, prototype.type, typed);
    }
    if (typed.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(typed) &&
        !names_its_object(&prototype))
        prototype.owner = clang_getCursorSemanticParent(typed);
    return prototype;
}

void prototype_release(struct prototype *prototype)
{
    g_array_unref(prototype->typed);
    g_array_unref(prototype->named);
}

static struct parameter through_alias(struct converter *converter, CXCursor alias, CXCursor cursor)
{
    return (struct parameter){
        clang_getCursorType(resolve_alias(converter, alias)),
        declarations_keep(converter->storage, take_string(clang_getCursorSpelling(alias))), cursor};
}

struct parameter parameter_at(struct converter *converter, const struct prototype *prototype,
                              size_t index)
{
    const CXType passed =
        clang_getArgType(clang_getCanonicalType(prototype->type), (unsigned)index);
    const bool is_declared = index < prototype->typed->len;
    const CXCursor cursor =
        is_declared ? CURSOR_AT(prototype->typed, index) : clang_getNullCursor();
    const CXCursor alias = find_distant_alias(converter, cursor, passed);
    if (!clang_Cursor_isNull(alias))
        return through_alias(converter, alias, cursor);
    const CXType written = is_declared ? clang_getCursorType(cursor)
                                       : clang_getArgType(prototype->type, (unsigned)index);
    if (written.kind != CXType_Invalid && clang_equalTypes(bare_type(written), bare_type(passed)))
        return (struct parameter){written, spell_type(converter, written), cursor};
    const bool is_named = written.kind == CXType_Typedef || written.kind == CXType_Elaborated;
    return (struct parameter){
        passed, spell_type(converter, passed.kind == CXType_Pointer && is_named ? written : passed),
        cursor};
}

struct parameter result_of(struct converter *converter, const struct prototype *prototype)
{
    const CXCursor alias =
        find_distant_alias(converter, prototype->declaration,
                           clang_getResultType(clang_getCanonicalType(prototype->type)));
    if (!clang_Cursor_isNull(alias))
        return through_alias(converter, alias, clang_getNullCursor());
    const CXType result = clang_getResultType(prototype->type);
    return (struct parameter){result, spell_type(converter, result), clang_getNullCursor()};
}

char *parameter_name(const struct prototype *prototype, size_t index)
{
    return index < prototype->named->len
               ? take_string(clang_getCursorSpelling(CURSOR_AT(prototype->named, index)))
               : g_strdup("");
}
