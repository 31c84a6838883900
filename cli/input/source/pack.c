/* The value of #pragma pack. In a second parse, `struct` and `union` are macros that give each
 * record an annotation, which holds a probe: a struct whose alignment the pragma caps. That also
 * reaches records and pragmas that come from macros. */
#include "attributes.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

#define PROBE_FIELD "ccstate_pack_probe"

enum { UNCAPPED = 32 }; /* above any #pragma pack */

static bool is_probe(CXCursor record)
{
    struct cursors fields = {0};
    list_fields(clang_getCursorType(record), &fields);
    char *name = fields.count == 1 ? take_string(clang_getCursorSpelling(fields.items[0])) : NULL;
    const bool found = name && strcmp(name, PROBE_FIELD) == 0;
    free(name);
    free(fields.items);
    return found;
}

/* The user's records, which come in the same order in both parses. */
static void list_records(CXTranslationUnit tree, struct cursors *records)
{
    list_type_declarations(tree, records);
    size_t kept = 0;
    for (size_t i = 0; i < records->count; i++) {
        const CXCursor cursor = records->items[i];
        if (cursor.kind != CXCursor_TypedefDecl && cursor.kind != CXCursor_EnumDecl &&
            !is_probe(cursor))
            records->items[kept++] = cursor;
    }
    records->count = kept;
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

static char *probe_macro(const char *keyword, const ccs_target_info *target)
{
    /* Microsoft's layout caps only the alignment that a type has by nature. */
    const char *attribute =
        target->platform == CCS_PLATFORM_WINDOWS ? "__vector_size__(16)" : "__aligned__(32)";
    return must_format("-D%s=%s __attribute__((__annotate__(\"\", "
                       "sizeof(%s { char " PROBE_FIELD " __attribute__((%s)); }))))",
                       keyword, keyword, keyword, attribute);
}

static void read_all_packs(struct attribute_reader *reader)
{
    reader->packs_read = true;
    const ccs_target_info *target = reader->unit->target;
    const char *const flags[] = {"-w", "-ferror-limit=0",
                                 pool_keep(&reader->pool, probe_macro("struct", target)),
                                 pool_keep(&reader->pool, probe_macro("union", target))};
    CXTranslationUnit tree = parse_variant(reader->unit, flags, sizeof flags / sizeof *flags, "");
    if (!tree)
        return;
    struct cursors records = {0}, twins = {0};
    list_records(reader->unit->tree, &records);
    list_records(tree, &twins);
    uint32_t *packs = pool_allocate(&reader->pool, records.count, sizeof *packs);
    for (size_t i = 0; i < records.count && records.count == twins.count; i++) {
        long long align = 0;
        clang_visitChildren(twins.items[i], visit_probe, &align);
        packs[i] = align < UNCAPPED ? (uint32_t)align : 0;
        if (align > 0)
            table_put(&reader->packs, records.items[i].data[0], &packs[i]);
    }
    free(records.items);
    free(twins.items);
    clang_disposeTranslationUnit(tree);
}

bool read_pack(struct attribute_reader *reader, CXCursor record, uint32_t *pack)
{
    if (!reader->packs_read)
        read_all_packs(reader);
    const uint32_t *found = table_get(&reader->packs, record.data[0]);
    *pack = found ? *found : 0;
    return found;
}

static bool is_token(CXTranslationUnit tree, CXToken token, const char *text)
{
    CXString spelling = clang_getTokenSpelling(tree, token);
    const bool same = strcmp(clang_getCString(spelling), text) == 0;
    clang_disposeString(spelling);
    return same;
}

/* NULL if it has no pragma. libclang searches every macro expansion to find a file's text. */
static const char *text_with_pragma(struct attribute_reader *reader, CXFile file)
{
    const char **text = table_get(&reader->file_texts, file);
    if (!text) {
        text = pool_allocate(&reader->pool, 1, sizeof *text);
        const char *contents = clang_getFileContents(reader->unit->tree, file, NULL);
        *text = contents && strstr(contents, "pragma") ? contents : NULL;
        table_put(&reader->file_texts, file, text);
    }
    return *text;
}

/* Whether a directive lies within the record's text, which `range` is then set to. */
static bool holds_directive(struct attribute_reader *reader, CXCursor record, CXSourceRange *range)
{
    const CXSourceRange extent = clang_getCursorExtent(record);
    CXFile file = NULL, last_file = NULL;
    unsigned start = 0, end = 0;
    clang_getFileLocation(clang_getRangeStart(extent), &file, NULL, NULL, &start);
    clang_getFileLocation(clang_getRangeEnd(extent), &last_file, NULL, NULL, &end);
    const char *text = file && file == last_file ? text_with_pragma(reader, file) : NULL;
    if (!text || end < start || !memchr(text + start, '#', end - start))
        return false;
    CXTranslationUnit tree = reader->unit->tree;
    *range = clang_getRange(clang_getLocationForOffset(tree, file, start),
                            clang_getLocationForOffset(tree, file, end));
    return true;
}

bool changes_pack_inside(struct attribute_reader *reader, CXCursor record)
{
    CXSourceRange range;
    if (!holds_directive(reader, record, &range))
        return false;
    CXTranslationUnit tree = reader->unit->tree;
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(tree, range, &tokens, &count);
    long pushes = 0;
    bool changed = false;
    for (unsigned i = 0; i + 3 < count && !changed; i++) {
        if (!is_token(tree, tokens[i], "pragma") || !is_token(tree, tokens[i + 1], "pack"))
            continue;
        if (is_token(tree, tokens[i + 3], "push"))
            pushes++;
        else if (pushes == 0)
            changed = true;
        else if (is_token(tree, tokens[i + 3], "pop"))
            pushes--;
    }
    clang_disposeTokens(tree, tokens, count);
    return changed || pushes;
}
