/* Where transparent_union was written. Clang moves it from a typedef to the union, and drops it if
 * the members differ in size. GCC does neither. */
#include "attributes.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

/* It stays where it is written, and stands for transparent_union in a second parse. */
#define MARKER "may_alias"

static void read_warnings(struct attribute_reader *reader)
{
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(reader->unit->tree);
    const unsigned count = clang_getNumDiagnosticsInSet(diagnostics);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        char *message = take_string(clang_getDiagnosticSpelling(diagnostic));
        if (strstr(message, "transparent_union attribute ignored")) {
            reader->opaque_fields = must_grow(reader->opaque_fields, &reader->opaque_capacity,
                                              reader->opaque_count, sizeof(CXSourceLocation));
            reader->opaque_fields[reader->opaque_count++] = clang_getDiagnosticLocation(diagnostic);
        }
        free(message);
    }
    reader->warnings_read = true;
}

bool lost_transparency(struct attribute_reader *reader, const struct cursors *fields)
{
    if (!reader->warnings_read)
        read_warnings(reader);
    for (size_t i = 0; i < reader->opaque_count; i++)
        for (size_t k = 0; k < fields->count; k++)
            if (clang_equalLocations(reader->opaque_fields[i],
                                     clang_getCursorLocation(fields->items[k])))
                return true;
    return false;
}

static size_t count_markers(CXCursor declaration)
{
    if (!clang_Cursor_hasAttrs(declaration))
        return 0;
    char *text = print_declaration(declaration);
    size_t count = 0;
    for (const char *next = text; (next = strstr(next, MARKER)); next++)
        count++;
    free(text);
    return count;
}

static void read_bearers(struct attribute_reader *reader)
{
    static const char *const flags[] = {"-w", "-ferror-limit=0", "-Dtransparent_union=" MARKER,
                                        "-D__transparent_union__=" MARKER};
    reader->bearers_read = true;
    CXTranslationUnit tree =
        must_have(parse_variant(reader->unit, flags, sizeof flags / sizeof *flags, ""));
    struct cursors declarations = {0}, twins = {0};
    list_type_declarations(reader->unit->tree, &declarations);
    list_type_declarations(tree, &twins);
    for (size_t i = 0; i < declarations.count && i < twins.count; i++)
        if (count_markers(twins.items[i]) > count_markers(declarations.items[i]))
            table_put(&reader->bearers, declarations.items[i].data[0], reader);
    free(declarations.items);
    free(twins.items);
    clang_disposeTranslationUnit(tree);
}

bool bears_transparency(struct attribute_reader *reader, CXCursor declaration)
{
    if (!reader->bearers_read)
        read_bearers(reader);
    return table_get(&reader->bearers, declaration.data[0]);
}
