#include "constants.h"

#include "alignment.h"
#include "input/call_text.h"
#include "input/text.h"
#include "records.h"
#include "types.h"

#include <string.h>

#define FLOAT_COMPARISON "(?:_Generic|types_compatible_p)[^;\\n]*\\b_Float(?:32|64|128)"

struct search {
    struct converter *converter;
    bool has_atomics;
    bool compares_floats;
    GHashTable *finished; /* the declarations that have been judged */
    GHashTable *by_name;  /* from the name of each of those to its CXCursor */
    bool found;
};

static bool is_finished(const struct search *search, CXCursor declaration)
{
    const CXCursor definition = clang_getCursorDefinition(declaration);
    return g_hash_table_contains(search->finished, cursor_key(definition));
}

static bool gcc_differs(const struct search *search, CXType type)
{
    const struct converted *converted = convert_type(search->converter, type);
    if (converted->error)
        return strstr(converted->error, "GCC") != NULL;
    const ccs_type_info *info = ccs_type_describe(converted->type);
    const long long size = clang_Type_getSizeOf(type);
    return size >= 0 && !converted->is_class && !info->scalable &&
           ((uint64_t)size != info->size || clang_Type_getAlignOf(type) != info->align);
}

/* Clang rounds the size of a small atomic record up to a power of two, and GCC does not. */
static bool atomic_differs(const struct search *search, CXType type)
{
    const long long size = clang_Type_getSizeOf(type);
    return search->has_atomics && bare_type(type).kind == CXType_Record && size >= 0 &&
           size <= 16 &&
           (size == 0 || size & (size - 1) ||
            size > 2LL * search->converter->invocation->info->pointer_size);
}

/* GCC's _Alignof and _Alignas stop at the widest vector register, and its __alignof__ does not. */
static bool is_wide_vector(const struct search *search, CXType type)
{
    return bare_type(type).kind == CXType_Vector &&
           clang_Type_getAlignOf(type) > MAX(16, search->converter->invocation->info->vector_size);
}

static bool spells_standard_alignof(const struct search *search, CXCursor measure)
{
    g_autofree char *line = line_at(search->converter->unit, clang_getCursorLocation(measure));
    return count_word(line, "_Alignof") || count_word(line, "alignof");
}

static bool measures_itself(CXCursor measure, CXType type)
{
    CXEvalResult result = clang_Cursor_Evaluate(measure);
    const bool same =
        result && clang_EvalResult_getAsLongLong(result) == clang_Type_getSizeOf(type);
    if (result)
        clang_EvalResult_dispose(result);
    return same;
}

/* GCC drops a typedef's alignment in a cast, and tells _Float32 and its kin from float. */
static bool has_other_type(const struct search *search, CXCursor expression)
{
    if (expression.kind == CXCursor_CStyleCastExpr) {
        const CXType type = clang_getCursorType(expression);
        return clang_Type_getAlignOf(type) != clang_Type_getAlignOf(bare_type(type));
    }
    if (!search->compares_floats || (expression.kind != CXCursor_GenericSelectionExpr &&
                                     expression.kind != CXCursor_UnexposedExpr))
        return false;
    g_autofree char *line = line_at(search->converter->unit, clang_getCursorLocation(expression));
    return g_regex_match(compiled(FLOAT_COMPARISON), line, 0, NULL);
}

/* Within an expression, a type or an object is named only to be measured. */
static enum CXChildVisitResult visit_part(CXCursor cursor, CXCursor parent, CXClientData data)
{
    struct search *search = data;
    if ((clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_FieldDecl &&
         cursor.kind != CXCursor_EnumConstantDecl))
        return CXChildVisit_Continue;
    if (!clang_isExpression(parent.kind) && !clang_isExpression(cursor.kind))
        return CXChildVisit_Recurse;
    const CXCursor named = clang_getCursorReferenced(cursor);
    if (cursor.kind == CXCursor_TypeRef && is_finished(search, named)) {
        const CXType type = clang_getCursorType(named);
        search->found = gcc_differs(search, type) ||
                        (parent.kind == CXCursor_UnaryExpr && atomic_differs(search, type) &&
                         !measures_itself(parent, type)) ||
                        (is_wide_vector(search, type) && spells_standard_alignof(search, parent));
    } else if (cursor.kind == CXCursor_DeclRefExpr && named.kind == CXCursor_EnumConstantDecl) {
        search->found = g_hash_table_contains(search->converter->misjudged,
                                              cursor_key(clang_getCursorSemanticParent(named)));
    } else if (cursor.kind == CXCursor_DeclRefExpr && named.kind == CXCursor_VarDecl) {
        search->found = g_hash_table_contains(search->converter->misjudged, cursor_key(named)) ||
                        gcc_differs(search, clang_getCursorType(named));
    }
    search->found |= has_other_type(search, cursor);
    return search->found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

/* libclang shows the operand of an alignment only as text. */
static bool has_misjudged_alignment(const struct search *search, CXCursor declaration)
{
    if (!attribute_marks(declaration).aligned)
        return false;
    g_autofree char *operands = list_alignment_operands(declaration);
    const bool is_atomic = strstr(operands, "_Atomic");
    const bool is_standard = !strstr(operands, "sizeof") && !strstr(operands, "__alignof");
    for (const char *word = operands; *word; word++) {
        size_t length = 0;
        while (is_identifier_byte(word[length]))
            length++;
        g_autofree char *name = g_strndup(word, length);
        const CXCursor *named = g_hash_table_lookup(search->by_name, name);
        if (named && (gcc_differs(search, clang_getCursorType(*named)) ||
                      (is_standard && is_wide_vector(search, clang_getCursorType(*named))) ||
                      (is_atomic && atomic_differs(search, clang_getCursorType(*named)))))
            return true;
        word += length ? length - 1 : 0;
    }
    return false;
}

/* GCC lets a typedef lower the alignment of a record only once that is complete. */
static bool lowers_incomplete_record(const struct search *search, CXCursor declaration)
{
    if (!is_typedef_declaration(declaration) || !attribute_marks(declaration).aligned)
        return false;
    const CXType type = clang_getCursorType(declaration), bare = bare_type(type);
    return bare.kind == CXType_Record && !is_finished(search, clang_getTypeDeclaration(bare)) &&
           clang_Type_getAlignOf(type) < clang_Type_getAlignOf(bare);
}

static void judge(struct search *search, CXCursor declaration)
{
    search->found = has_misjudged_alignment(search, declaration) ||
                    lowers_incomplete_record(search, declaration);
    if (is_record_declaration(declaration)) {
        g_autoptr(GArray) fields = list_fields(clang_getCursorType(declaration));
        for (unsigned i = 0; i < fields->len && !search->found; i++)
            search->found = has_misjudged_alignment(search, CURSOR_AT(fields, i));
    }
    if (!search->found)
        clang_visitChildren(declaration, visit_part, search);
    if (search->found)
        g_hash_table_add(search->converter->misjudged, cursor_key(declaration));
    if (declaration.kind == CXCursor_VarDecl)
        return;
    g_hash_table_add(search->finished, cursor_key(declaration));
    g_hash_table_insert(search->by_name, take_string(clang_getCursorSpelling(declaration)),
                        g_memdup2(&declaration, sizeof declaration));
}

/* In the order in which they are completed, so that each is judged before it is converted. */
static enum CXChildVisitResult visit_declaration(CXCursor cursor, CXCursor parent,
                                                 CXClientData search)
{
    (void)parent;
    if (is_record_declaration(cursor))
        clang_visitChildren(cursor, visit_declaration, search);
    const bool is_tag = is_record_declaration(cursor) || cursor.kind == CXCursor_EnumDecl;
    if (is_typedef_declaration(cursor) || (is_tag && clang_isCursorDefinition(cursor)) ||
        (cursor.kind == CXCursor_VarDecl &&
         clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(cursor))))
        judge(search, cursor);
    return CXChildVisit_Continue;
}

void find_misjudged_declarations(struct converter *converter)
{
    if (!converter->invocation->for_gcc || converter->invocation->is_cxx)
        return;
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct search search = {converter,
                            unit_mentions(converter->unit, "_Atomic"),
                            unit_matches(converter->unit, FLOAT_COMPARISON),
                            finished,
                            by_name,
                            false};
    clang_visitChildren(clang_getTranslationUnitCursor(converter->unit->tree), visit_declaration,
                        &search);
}
