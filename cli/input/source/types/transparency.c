#include "transparency.h"

#include "input/text.h"

#include <string.h>

/* It stays where it is written, and stands for transparent_union in a second parse. */
#define MARKER "may_alias"

GHashTable *list_dropped_transparency(const struct unit *unit)
{
    GHashTable *locations = g_hash_table_new(NULL, NULL);
    CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit->tree);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
        const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
        g_autofree char *message = take_string(clang_getDiagnosticSpelling(diagnostic));
        if (strstr(message, "transparent_union attribute ignored"))
            g_hash_table_add(locations, location_key(location));
    }
    return locations;
}

static size_t count_markers(CXCursor declaration)
{
    if (!clang_Cursor_hasAttrs(declaration))
        return 0;
    g_autofree char *text = print_declaration(declaration);
    return count_word(text, MARKER);
}

GHashTable *find_transparent_declarations(struct unit *unit)
{
    struct word_list flags = {0};
    add_list(&flags, "-Dtransparent_union=" MARKER " -D__transparent_union__=" MARKER);
    CXTranslationUnit tree = parse_variant(unit, &flags, 0);
    word_list_release(&flags);
    GHashTable *found = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) declarations = list_type_declarations(unit->tree);
    g_autoptr(GArray) twins = list_type_declarations(tree);
    for (unsigned i = 0; i < declarations->len && i < twins->len; i++)
        if (count_markers(CURSOR_AT(twins, i)) > count_markers(CURSOR_AT(declarations, i)))
            g_hash_table_add(found, cursor_key(CURSOR_AT(declarations, i)));
    clang_disposeTranslationUnit(tree);
    return found;
}
