/* In a second parse, `struct` and `union` are macros that give each
 * record an annotation, which holds a probe: a struct whose alignment the pragma caps. That also
 * reaches records and pragmas that come from macros. */
#include "pack.h"

#include "input/text.h"

#include <string.h>

#define PROBE_FIELD "ccstate_pack_probe"

enum { UNCAPPED = 32 }; /* above any #pragma pack */

static bool is_probe(CXCursor record)
{
    g_autoptr(GArray) fields = list_fields(clang_getCursorType(record));
    if (fields->len != 1)
        return false;
    g_autofree char *name = take_string(clang_getCursorSpelling(CURSOR_AT(fields, 0)));
    return strcmp(name, PROBE_FIELD) == 0;
}

/* The user's records, which come in the same order in both parses. */
static GArray *list_records(CXTranslationUnit tree)
{
    g_autoptr(GArray) declarations = list_type_declarations(tree);
    GArray *records = new_cursors();
    for (unsigned i = 0; i < declarations->len; i++)
        if (is_record_declaration(CURSOR_AT(declarations, i)) &&
            !is_probe(CURSOR_AT(declarations, i)))
            g_array_append_val(records, CURSOR_AT(declarations, i));
    return records;
}

/* An annotation inherited from an earlier mention of the record comes first, so the last counts. */
static enum CXChildVisitResult visit_probe(CXCursor cursor, CXCursor parent, CXClientData align)
{
    if (cursor.kind == CXCursor_AnnotateAttr || cursor.kind == CXCursor_UnaryExpr)
        return CXChildVisit_Recurse;
    if (parent.kind == CXCursor_UnaryExpr && is_probe(cursor))
        *(long long *)align = clang_Type_getAlignOf(clang_getCursorType(cursor));
    return CXChildVisit_Continue;
}

static void add_probe_macro(struct word_list *flags, const char *keyword, const struct unit *unit)
{
    /* Microsoft's layout caps only the alignment that a type has by nature. */
    add_formatted(flags,
                  "-D%s=%s __attribute__((__annotate__(\"\", "
                  "sizeof(%s { char " PROBE_FIELD " __attribute__((%s)); }))))",
                  keyword, keyword, keyword,
                  is_microsoft(&unit->invocation) ? "__vector_size__(16)" : "__aligned__(32)");
}

GHashTable *read_packs(struct unit *unit)
{
    GHashTable *packs = g_hash_table_new(NULL, NULL);
    struct word_list flags = {0};
    add_probe_macro(&flags, "struct", unit);
    add_probe_macro(&flags, "union", unit);
    CXTranslationUnit tree = parse_variant(unit, &flags, 0);
    word_list_release(&flags);
    g_autoptr(GArray) records = list_records(unit->tree);
    g_autoptr(GArray) twins = list_records(tree);
    for (unsigned i = 0; i < records->len && records->len == twins->len; i++) {
        long long align = 0;
        clang_visitChildren(CURSOR_AT(twins, i), visit_probe, &align);
        if (align > 0)
            g_hash_table_insert(packs, cursor_key(CURSOR_AT(records, i)),
                                GUINT_TO_POINTER(align < UNCAPPED ? (unsigned)align : 0));
    }
    clang_disposeTranslationUnit(tree);
    return packs;
}

bool changes_pack_inside(const struct unit *unit, CXCursor record)
{
    const CXSourceRange extent = clang_getCursorExtent(record);
    CXFile file = NULL, last_file = NULL;
    unsigned start = 0, end = 0;
    clang_getFileLocation(clang_getRangeStart(extent), &file, NULL, NULL, &start);
    clang_getFileLocation(clang_getRangeEnd(extent), &last_file, NULL, NULL, &end);
    if (!file || file != last_file || end < start || !*file_text(unit, file) ||
        !g_strstr_len(file_text(unit, file) + start, end - start, "ragma"))
        return false;
    g_autoptr(GPtrArray) tokens = list_tokens(unit->tree, file, start, end);
    long pushes = 0;
    for (unsigned i = 0; i + 3 < tokens->len; i++) {
        char *const *next = (char *const *)&tokens->pdata[i];
        if (strcmp(next[0], "_Pragma") == 0 && strstr(next[2], "pack"))
            return true;
        if (strcmp(next[0], "pragma") != 0 || strcmp(next[1], "pack") != 0)
            continue;
        if (strcmp(next[3], "push") == 0)
            pushes++;
        else if (pushes == 0)
            return true;
        else if (strcmp(next[3], "pop") == 0)
            pushes--;
    }
    return pushes != 0;
}
