#include "attributes.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

void add_cursor(struct cursors *cursors, CXCursor cursor)
{
    cursors->items = must_grow(cursors->items, &cursors->capacity, cursors->count, sizeof cursor);
    cursors->items[cursors->count++] = cursor;
}

static enum CXVisitorResult visit_field(CXCursor field, CXClientData fields)
{
    add_cursor(fields, field);
    return CXVisit_Continue;
}

void list_fields(CXType record, struct cursors *fields)
{
    clang_Type_visitFields(record, visit_field, fields);
}

/* A nested record is also a child of the field that it declares; entering fields would visit it
 * twice at each level. */
static enum CXChildVisitResult visit_type_declaration(CXCursor cursor, CXCursor parent,
                                                      CXClientData declarations)
{
    (void)parent;
    const bool is_record = cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl;
    if (cursor.kind == CXCursor_TypedefDecl ||
        ((is_record || cursor.kind == CXCursor_EnumDecl) && clang_isCursorDefinition(cursor)))
        add_cursor(declarations, cursor);
    return is_record ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

void list_type_declarations(CXTranslationUnit tree, struct cursors *declarations)
{
    clang_visitChildren(clang_getTranslationUnitCursor(tree), visit_type_declaration, declarations);
}

static bool is_implicit(CXCursor cursor)
{
    return clang_equalLocations(clang_getCursorLocation(cursor), clang_getNullLocation());
}

static enum CXChildVisitResult visit_attribute(CXCursor cursor, CXCursor parent, CXClientData data)
{
    struct attribute_marks *marks = data;
    if (!clang_isAttribute(cursor.kind))
        return CXChildVisit_Break; /* attributes come first */
    if (cursor.kind == CXCursor_AlignedAttr)
        marks->aligned = true;
    else if (cursor.kind == CXCursor_PackedAttr)
        marks->packed = true;
    else if (is_implicit(cursor) && !is_implicit(parent)) /* as va_list's record is */
        marks->from_pragma = true;
    else
        marks->other = true;
    return CXChildVisit_Continue;
}

struct attribute_marks attribute_marks(CXCursor declaration)
{
    struct attribute_marks marks = {0};
    if (clang_Cursor_hasAttrs(declaration))
        clang_visitChildren(declaration, visit_attribute, &marks);
    return marks;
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

bool has_written_attribute(CXCursor declaration, const char *name)
{
    if (!clang_Cursor_hasAttrs(declaration))
        return false;
    char *text = print_declaration(declaration);
    char *gnu = must_format("__attribute__((%s", name);
    char *standard = must_format("::%s", name);
    const bool found = strstr(text, gnu) || strstr(text, standard);
    free(text);
    free(gnu);
    free(standard);
    return found;
}

bool ignores_gnu_attributes(const struct attribute_reader *reader, CXCursor declaration)
{
    return reader->unit->target->compiler == CCS_COMPILER_GCC &&
           declaration.kind == CXCursor_FieldDecl &&
           clang_Cursor_isAnonymousRecordDecl(
               clang_getTypeDeclaration(clang_getCursorType(declaration)));
}

bool has_misread_mode(const struct attribute_reader *reader, CXCursor declaration)
{
    const ccs_target_info *target = reader->unit->target;
    return target->compiler == CCS_COMPILER_GCC && target->register_size != target->pointer_size &&
           has_written_attribute(declaration, "mode(word)");
}

void attribute_reader_release(struct attribute_reader *reader)
{
    table_release(&reader->alignments);
    table_release(&reader->packs);
    table_release(&reader->bearers);
    table_release(&reader->file_texts);
    pool_release(&reader->pool);
    free(reader->opaque_fields);
}
