#include "cursors.h"

#include <string.h>

char *take_string(CXString string)
{
    const char *text = clang_getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang_disposeString(string);
    return copy;
}

void *cursor_key(CXCursor cursor)
{
    return (void *)cursor.data[0];
}

void *type_key(CXType type)
{
    return type.data[0];
}

void *location_key(CXSourceLocation location)
{
    return GUINT_TO_POINTER(location.int_data);
}

GArray *new_cursors(void)
{
    return g_array_new(false, false, sizeof(CXCursor));
}

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData cursors)
{
    (void)parent;
    g_array_append_val(cursors, cursor);
    return CXChildVisit_Continue;
}

GArray *list_children(CXCursor parent)
{
    GArray *children = new_cursors();
    if (!clang_Cursor_isNull(parent))
        clang_visitChildren(parent, add_child, children);
    return children;
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData fields)
{
    g_array_append_val(fields, field);
    return CXVisit_Continue;
}

GArray *list_fields(CXType record)
{
    GArray *fields = new_cursors();
    clang_Type_visitFields(record, add_field, fields);
    return fields;
}

bool is_function_declaration(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction;
}

bool is_record_declaration(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl ||
           cursor.kind == CXCursor_ClassDecl;
}

bool is_typedef_declaration(CXCursor cursor)
{
    return cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
}

bool is_plain_scope(CXCursor cursor)
{
    return cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec;
}

/* A nested record is also a child of the field that it declares; entering fields would visit it
 * twice at each level. */
static enum CXChildVisitResult add_type_declaration(CXCursor cursor, CXCursor parent,
                                                    CXClientData declarations)
{
    (void)parent;
    const bool is_record = is_record_declaration(cursor);
    if (is_typedef_declaration(cursor) ||
        ((is_record || cursor.kind == CXCursor_EnumDecl) && clang_isCursorDefinition(cursor)))
        g_array_append_val(declarations, cursor);
    return is_record || is_plain_scope(cursor) ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

GArray *list_type_declarations(CXTranslationUnit tree)
{
    GArray *declarations = new_cursors();
    clang_visitChildren(clang_getTranslationUnitCursor(tree), add_type_declaration, declarations);
    return declarations;
}

CXCursor written_class(CXCursor record)
{
    for (;;) {
        const CXCursor definition = clang_getCursorDefinition(record);
        const CXCursor pattern = clang_getSpecializedCursorTemplate(record);
        if (clang_Cursor_isNull(pattern))
            return definition;
        g_autoptr(GArray) children = list_children(definition);
        for (unsigned i = 0; i < children->len; i++) {
            const enum CXCursorKind kind = CURSOR_AT(children, i).kind;
            if (kind == CXCursor_FieldDecl || is_function_declaration(CURSOR_AT(children, i)))
                return definition;
        }
        record = pattern;
    }
}

CXType bare_type(CXType type)
{
    return clang_getUnqualifiedType(clang_getCanonicalType(type));
}

char *print_declaration(CXCursor declaration)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
    char *text = take_string(clang_getCursorPrettyPrinted(declaration, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

bool spells_unnamed(const char *spelling)
{
    return strstr(spelling, "(unnamed") || strstr(spelling, "(anonymous") ||
           strstr(spelling, "(lambda");
}

unsigned expansion_offset(CXSourceLocation location, CXFile *file)
{
    unsigned offset = 0;
    clang_getExpansionLocation(location, file, NULL, NULL, &offset);
    return offset;
}

GPtrArray *list_tokens(CXTranslationUnit tree, CXFile file, unsigned start, unsigned end)
{
    GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
    if (!file || end <= start)
        return spellings;
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(tree,
                   clang_getRange(clang_getLocationForOffset(tree, file, start),
                                  clang_getLocationForOffset(tree, file, end)),
                   &tokens, &count);
    for (unsigned i = 0; i < count; i++)
        if (clang_getTokenKind(tokens[i]) != CXToken_Comment &&
            expansion_offset(clang_getTokenLocation(tree, tokens[i]), NULL) < end)
            g_ptr_array_add(spellings, take_string(clang_getTokenSpelling(tree, tokens[i])));
    clang_disposeTokens(tree, tokens, count);
    return spellings;
}
