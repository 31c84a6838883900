#include "aliases.h"

#include "input/text.h"

enum { LONG_CHAIN = 64 };

struct chain_end {
    CXCursor last;
    unsigned distance;
};

/* The typedef that its first child names, attributes apart; or a null cursor. */
static CXCursor first_typedef(CXCursor declaration)
{
    g_autoptr(GArray) children = list_children(declaration);
    unsigned first = 0;
    while (first < children->len && clang_isAttribute(CURSOR_AT(children, first).kind))
        first++;
    if (first == children->len || CURSOR_AT(children, first).kind != CXCursor_TypeRef)
        return clang_getNullCursor();
    const CXCursor named = clang_getCursorReferenced(CURSOR_AT(children, first));
    return is_typedef_declaration(named) ? named : clang_getNullCursor();
}

/* The typedef that this one only renames, or a null cursor. */
static CXCursor renamed_typedef(CXCursor declaration)
{
    const CXCursor renamed = first_typedef(declaration);
    if (clang_Cursor_isNull(renamed) || cursor_key(renamed) == cursor_key(declaration))
        return clang_getNullCursor();
    g_autofree char *printed = print_declaration(declaration);
    const GRegex *plain = compiled("^(?!.*_Atomic)[\\w =]+(?: __attribute__\\(\\("
                                   "(?:unused|may_alias|deprecated\\([^)]*\\))\\)\\))*$");
    const bool inherits = clang_Cursor_hasAttrs(declaration) &&
                          !clang_equalCursors(clang_getCanonicalCursor(declaration), declaration);
    return !inherits && g_regex_match(plain, printed, 0, NULL) ? renamed : clang_getNullCursor();
}

static struct chain_end follow_chain(struct converter *converter, CXCursor declaration)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    const struct chain_end *known = NULL;
    while (!(known = g_hash_table_lookup(converter->aliases, cursor_key(declaration)))) {
        g_ptr_array_add(chain, cursor_key(declaration));
        const CXCursor renamed = renamed_typedef(declaration);
        if (clang_Cursor_isNull(renamed))
            break;
        declaration = renamed;
    }
    struct chain_end end = known ? *known : (struct chain_end){declaration, 0};
    for (unsigned i = chain->len; i-- > 0;) {
        end.distance++;
        g_hash_table_insert(converter->aliases, chain->pdata[i], g_memdup2(&end, sizeof end));
    }
    converter->has_long_chain |= end.distance > LONG_CHAIN;
    return end;
}

CXCursor resolve_alias(struct converter *converter, CXCursor declaration)
{
    return follow_chain(converter, declaration).last;
}

CXType underlying_type(struct converter *converter, CXCursor declaration)
{
    const CXCursor last = resolve_alias(converter, declaration);
    return cursor_key(last) == cursor_key(declaration) ? clang_getTypedefDeclUnderlyingType(last)
                                                       : clang_getCursorType(last);
}

CXCursor find_distant_alias(struct converter *converter, CXCursor declaration, CXType canonical)
{
    const CXCursor alias =
        converter->has_long_chain ? first_typedef(declaration) : clang_getNullCursor();
    if (clang_Cursor_isNull(alias))
        return alias;
    const struct chain_end end = follow_chain(converter, alias);
    return end.distance > LONG_CHAIN &&
                   clang_equalTypes(bare_type(clang_getCursorType(end.last)), bare_type(canonical))
               ? alias
               : clang_getNullCursor();
}
