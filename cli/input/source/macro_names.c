#include "macro_names.h"

#include <string.h>

/* From a name to the CXCursor of its last definition. */
static enum CXChildVisitResult note_macro(CXCursor cursor, CXCursor parent, CXClientData macros)
{
    (void)parent;
    if (cursor.kind == CXCursor_MacroDefinition)
        g_hash_table_insert(macros, take_string(clang_getCursorSpelling(cursor)),
                            g_memdup2(&cursor, sizeof cursor));
    return CXChildVisit_Continue;
}

/* The tokens after the name and the parameters, less those that are parameters. */
static void add_body(CXTranslationUnit tree, CXCursor macro, GPtrArray *words)
{
    const CXSourceRange extent = clang_getCursorExtent(macro);
    CXFile file = NULL;
    const unsigned start = expansion_offset(clang_getRangeStart(extent), &file);
    g_autoptr(GPtrArray) tokens =
        list_tokens(tree, file, start, expansion_offset(clang_getRangeEnd(extent), NULL));
    g_autoptr(GHashTable) parameters = g_hash_table_new(g_str_hash, g_str_equal);
    bool in_body = !clang_Cursor_isMacroFunctionLike(macro);
    for (unsigned i = 1; i < tokens->len; i++) {
        if (!in_body)
            g_hash_table_add(parameters, tokens->pdata[i]);
        else if (!g_hash_table_contains(parameters, tokens->pdata[i]))
            g_ptr_array_add(words, g_strdup(tokens->pdata[i]));
        in_body |= strcmp(tokens->pdata[i], ")") == 0;
    }
}

/* The first function that the macro names, or else that the macros in it do; or NULL. */
static const char *find_expansion(const struct catalogue *catalogue, CXTranslationUnit tree,
                                  GHashTable *macros, const char *name)
{
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < catalogue->entries->len; i++) {
        const struct entry *entry = catalogue->entries->pdata[i];
        if (entry->kind == C_FUNCTION)
            g_hash_table_add(functions, (char *)entry->name);
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup(name));
    for (unsigned i = 0; i < words->len; i++) {
        const char *function = g_hash_table_lookup(functions, words->pdata[i]);
        if (function)
            return function;
        const CXCursor *macro = g_hash_table_lookup(macros, words->pdata[i]);
        if (macro)
            add_body(tree, *macro, words);
        g_hash_table_remove(macros, words->pdata[i]);
    }
    return NULL;
}

/* The first C++ name that is this one with qualifiers before it, or NULL. */
static const char *find_qualified(const struct catalogue *catalogue, const char *name)
{
    g_autofree char *suffix = g_strconcat("::", name, NULL);
    for (unsigned i = 0; i < catalogue->entries->len; i++) {
        const struct entry *entry = catalogue->entries->pdata[i];
        if (g_str_has_suffix(entry->name, suffix))
            return entry->name;
    }
    return NULL;
}

const char *explain_missing_name(const struct catalogue *catalogue, const char *name)
{
    struct converter *converter = catalogue->converter;
    const char *cause = strpbrk(name, "*?[") ? "no function matches this pattern"
                                             : "no function of this name is declared";
    const char *qualified = find_qualified(catalogue, name);
    if (qualified)
        cause = declarations_format(converter->storage, "give the qualified name, such as %s",
                                    qualified);
    if (!unit_mentions(converter->unit, name))
        return cause;
    CXTranslationUnit tree =
        parse_variant(converter->unit, NULL, CXTranslationUnit_DetailedPreprocessingRecord);
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    clang_visitChildren(clang_getTranslationUnitCursor(tree), note_macro, macros);
    if (g_hash_table_contains(macros, name)) {
        const char *function = find_expansion(catalogue, tree, macros, name);
        cause = function ? declarations_format(converter->storage,
                                               "this is a macro, which expands to the function %s",
                                               function)
                         : "this is a macro, and no function";
    }
    clang_disposeTranslationUnit(tree);
    return cause;
}
