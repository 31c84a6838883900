#include "attributes.h"

#include "input/text.h"

#include <string.h>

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

bool prints_attribute(const char *printed, const char *name)
{
    static const char *const openers[] = {
        "__attribute__((", "[[", "[[gnu::", "[[clang::", "[[msvc::", "annotate(\""};
    for (const char *at = printed; (at = strstr(at, name)); at++) {
        for (size_t i = 0; i < G_N_ELEMENTS(openers); i++) {
            const size_t length = strlen(openers[i]);
            if ((size_t)(at - printed) >= length && strncmp(at - length, openers[i], length) == 0)
                return true;
        }
    }
    return false;
}

bool has_written_attribute(CXCursor declaration, const char *name)
{
    if (!clang_Cursor_hasAttrs(declaration))
        return false;
    g_autofree char *printed = print_declaration(declaration);
    return prints_attribute(printed, name);
}

bool ignores_gnu_attributes(const struct invocation *invocation, CXCursor declaration)
{
    return invocation->for_gcc && declaration.kind == CXCursor_FieldDecl &&
           clang_Cursor_isAnonymousRecordDecl(
               clang_getTypeDeclaration(clang_getCursorType(declaration)));
}

/* As in `using T = int __attribute__((aligned(16)))`, of which libclang says nothing. */
static bool drops_alias_attribute(const struct unit *unit, CXCursor declaration)
{
    if (declaration.kind != CXCursor_TypeAliasDecl || clang_Cursor_hasAttrs(declaration))
        return false;
    g_autofree char *line = line_at(unit, clang_getCursorLocation(declaration));
    return g_regex_match(compiled("=[^;]*__attribute__[^;]*\\b(?:__)?(?:aligned|mode)"), line, 0,
                         NULL);
}

const char *find_misreading(const struct unit *unit, CXCursor declaration)
{
    const struct invocation *invocation = &unit->invocation;
    if (invocation->for_gcc && drops_alias_attribute(unit, declaration))
        return "libclang passes over an attribute that GCC obeys; write it before the `=`";
    const ccs_target_info *info = invocation->info;
    if (invocation->for_gcc && info->register_size != info->pointer_size &&
        has_written_attribute(declaration, "mode(word)"))
        return "libclang misreads mode(word) for GCC on this ABI; write mode(__word__)";
    if (!clang_isDeclaration(declaration.kind) ||
        (info->platform != CCS_PLATFORM_WINDOWS &&
         !any_matches("-fms-extensions", &invocation->options->preprocessor)))
        return NULL;
    g_autofree char *printed = print_declaration(declaration);
    return count_word(printed, "__ptr32") ? "__ptr32 is not modelled" : NULL;
}
