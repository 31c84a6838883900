#include "attribute_order.h"

#include "attributes.h"
#include "input/text.h"

#include <string.h>

/* libclang shows no vector_size. In a second parse, this annotation follows it and `mode`. */
#define MARK "ccstate_retyped"

static unsigned offset_of(CXCursor cursor)
{
    return expansion_offset(clang_getCursorLocation(cursor), NULL);
}

static bool has_specifier_between(CXCursor first, CXCursor second)
{
    CXFile file = NULL;
    const unsigned start = expansion_offset(clang_getCursorLocation(first), &file);
    g_autoptr(GPtrArray) tokens =
        list_tokens(clang_Cursor_getTranslationUnit(first), file, start, offset_of(second));
    for (unsigned i = 1; i < tokens->len; i++)
        if (list_matches("typedef char short int long float double *signed *_t",
                         tokens->pdata[i]) &&
            strcmp(tokens->pdata[i - 1], "(") != 0)
            return true;
    return false;
}

/* Those after the name come first. Then come the runs of those before it, from right to left.
 * `second` is written after `first`. */
static bool is_applied_later(CXCursor second, CXCursor first, CXCursor declaration)
{
    const unsigned name = offset_of(declaration);
    if (!is_typedef_declaration(declaration) || offset_of(first) >= name)
        return true;
    return offset_of(second) < name && !has_specifier_between(first, second);
}

static bool is_mark(CXCursor attribute)
{
    g_autofree char *text = take_string(clang_getCursorSpelling(attribute));
    return attribute.kind == CXCursor_AnnotateAttr && strcmp(text, MARK) == 0;
}

/* Of the alignments and marks; a null cursor if there is none. */
static CXCursor find_last(CXCursor declaration, unsigned *number)
{
    const unsigned start =
        expansion_offset(clang_getRangeStart(clang_getCursorExtent(declaration)), NULL);
    const bool inherits = !clang_equalCursors(clang_getCanonicalCursor(declaration), declaration);
    g_autoptr(GArray) children = list_children(declaration);
    CXCursor last = clang_getNullCursor();
    *number = 0;
    for (unsigned i = 0, count = 0; i < children->len; i++) {
        const CXCursor child = CURSOR_AT(children, i);
        if ((child.kind != CXCursor_AlignedAttr && !is_mark(child)) ||
            (inherits && offset_of(child) < start))
            continue;
        const bool is_in_order = offset_of(last) <= offset_of(child);
        if (!count || (is_in_order ? is_applied_later(child, last, declaration)
                                   : !is_applied_later(last, child, declaration))) {
            last = child;
            *number = count;
        }
        count++;
    }
    return last;
}

unsigned find_last_alignment(CXCursor declaration)
{
    unsigned number = 0;
    find_last(declaration, &number);
    return number;
}

/* What tells a declaration in both parses. */
static char *describe_place(CXCursor declaration)
{
    g_autofree char *name = take_string(clang_getCursorSpelling(declaration));
    return g_strdup_printf("%s %u", name, offset_of(declaration));
}

static GHashTable *find_retyped_typedefs(struct unit *unit)
{
    struct word_list flags = {0};
    g_auto(GStrv) names = split_list("vector_size __vector_size__ mode __mode__");
    for (char **name = names; *name; name++)
        add_formatted(&flags, "-D%s(x)=%s(x),__annotate__(\"" MARK "\")", *name, *name);
    CXTranslationUnit tree = parse_variant(unit, &flags, 0);
    word_list_release(&flags);
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) twins = list_type_declarations(tree);
    for (unsigned i = 0, number = 0; i < twins->len; i++)
        if (attribute_marks(CURSOR_AT(twins, i)).aligned &&
            is_mark(find_last(CURSOR_AT(twins, i), &number)))
            g_hash_table_add(found, describe_place(CURSOR_AT(twins, i)));
    clang_disposeTranslationUnit(tree);
    return found;
}

bool loses_alignment(struct converter *converter, CXCursor declaration)
{
    g_autofree char *printed = print_declaration(declaration);
    unsigned line = 0;
    g_autofree char *file =
        locate(converter->unit, clang_getCursorLocation(declaration), &line, NULL);
    /* libclang's own headers stand for GCC's, whose alignments hold. */
    if ((!strstr(printed, "__vector_size__") && !prints_attribute(printed, "mode(")) ||
        g_str_has_prefix(file, CLANG_RESOURCE_DIR))
        return false;
    if (!converter->retyped)
        converter->retyped = find_retyped_typedefs(converter->unit);
    g_autofree char *place = describe_place(declaration);
    return g_hash_table_contains(converter->retyped, place);
}
