#include "parameter_limit.h"

#include <string.h>

enum { PARAMETER_LIMIT = 65535, LEAST_PARAMETER_BYTES = 64 /* of the tree */ };

/* Whether the text shows that the list ends after the last parameter that libclang has. */
static bool visibly_ends(const struct unit *unit, const struct prototype *prototype,
                         CXCursor declaration)
{
    CXFile file = NULL;
    if (!prototype->typed->len) {
        const unsigned end =
            expansion_offset(clang_getRangeEnd(clang_getCursorExtent(declaration)), &file);
        const char *text = file_text(unit, file);
        return *text && end >= 6 &&
               (strncmp(text + end - 6, "(void)", 6) == 0 || strncmp(text + end - 2, "()", 2) == 0);
    }
    const CXCursor last = CURSOR_AT(prototype->typed, prototype->typed->len - 1);
    const CXSourceLocation name = clang_getCursorLocation(last);
    unsigned spelt = 0;
    clang_getSpellingLocation(name, NULL, NULL, NULL, &spelt);
    const unsigned end = expansion_offset(clang_getRangeEnd(clang_getCursorExtent(last)), &file);
    const char *text = file_text(unit, file);
    return *text && spelt == expansion_offset(name, NULL) &&
           text[end + strspn(text + end, " \t\r\n")] == ')';
}

const char *check_parameter_count(struct converter *converter, const struct prototype *prototype)
{
    CXCursor declaration = prototype->declaration;
    if (converter->unit->tree_size / LEAST_PARAMETER_BYTES < PARAMETER_LIMIT ||
        clang_Cursor_isNull(declaration) || visibly_ends(converter->unit, prototype, declaration))
        return NULL;
    strip_sugar(converter, clang_getCursorType(declaration), &declaration);
    const CXSourceRange extent = clang_getCursorExtent(declaration);
    CXFile file = NULL;
    const unsigned start = expansion_offset(clang_getRangeStart(extent), &file);
    const unsigned end = expansion_offset(clang_getRangeEnd(extent), NULL);
    g_autoptr(GPtrArray) tokens = list_tokens(converter->unit->tree, file, start, end);
    g_autoptr(GString) text = g_string_new(NULL);
    long depth = 0;
    for (unsigned i = 0; i < tokens->len && strcmp(tokens->pdata[i], "{") != 0; i++) {
        g_string_append_c(g_string_append(text, tokens->pdata[i]), ' ');
        depth += (strcmp(tokens->pdata[i], "(") == 0) - (strcmp(tokens->pdata[i], ")") == 0);
    }
    size_t commas = 0;
    if (depth == 0 && ask_comma_count(converter->questions, text->str, &commas) &&
        commas >= PARAMETER_LIMIT)
        return "more than 65535 parameters, which is libclang's limit";
    return NULL;
}
