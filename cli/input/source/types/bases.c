#include "bases.h"

#include <string.h>

char *name_class(struct converter *converter, CXType class)
{
    g_autoptr(GString) name = g_string_new(spell_type(converter, class));
    g_string_replace(name, "(anonymous namespace)::", "", 0);
    if (spells_unnamed(name->str))
        return NULL;
    /* A function may hide a tag, but no keyword may precede a typedef that names a class. */
    const CXCursor declaration = clang_getTypeDeclaration(class);
    g_autofree char *printed = print_declaration(declaration);
    g_autofree char *own = take_string(clang_getCursorSpelling(declaration));
    const bool has_tag = strstr(printed, own) && !g_str_has_suffix(printed, "struct {}") &&
                         !g_str_has_suffix(printed, "union {}") &&
                         !g_str_has_suffix(printed, "class {}");
    return g_strconcat(!has_tag                                 ? ""
                       : declaration.kind == CXCursor_UnionDecl ? "union "
                                                                : "struct ",
                       name->str, NULL);
}

/* The first `mark` that no brackets enclose, or NULL. */
static const char *find_unenclosed(const char *text, const char *mark)
{
    for (long round = 0, angle = 0; *text; text++) {
        if (!round && !angle && g_str_has_prefix(text, mark))
            return text;
        round += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
        if (!round)
            angle += (*text == '<') - (*text == '>');
    }
    return NULL;
}

static bool skip_word(const char **text, const char *word)
{
    const bool found = g_str_has_prefix(*text, word);
    *text += found ? strlen(word) : 0;
    return found;
}

/* Clang prints the bases of an instance with the template's arguments filled in. */
static void add_printed_bases(struct converter *converter, CXCursor declaration, GArray *bases)
{
    g_autofree char *printed = print_declaration(declaration);
    const char *end = find_unenclosed(printed, " : ");
    while (end && end[1] != '{') {
        const char *start = end + strspn(end, " ,") + (end[1] == ':' ? 2 : 0);
        struct base base = {.is_virtual = skip_word(&start, "virtual ")};
        (void)(skip_word(&start, "public ") || skip_word(&start, "protected ") ||
               skip_word(&start, "private "));
        end = find_unenclosed(start, ", ");
        if (!end)
            end = find_unenclosed(start, " {");
        g_autoptr(GString) text = g_string_new_len(start, end ? end - start : 0);
        g_string_replace(text, "(anonymous namespace)::", "", 0);
        if (!ask_type(converter->questions, declaration, text->str, &base.type) ||
            base.type.kind != CXType_Record)
            base.type = (CXType){.kind = CXType_Invalid};
        g_array_append_val(bases, base);
    }
}

GArray *list_bases(struct converter *converter, CXType class)
{
    GArray *bases = g_array_new(false, false, sizeof(struct base));
    const CXCursor declaration = clang_getCursorDefinition(clang_getTypeDeclaration(class));
    g_autoptr(GArray) children = list_children(declaration);
    for (unsigned i = 0; i < children->len; i++) {
        const CXCursor child = CURSOR_AT(children, i);
        if (child.kind != CXCursor_CXXBaseSpecifier)
            continue;
        const struct base base = {bare_type(clang_getCursorType(child)),
                                  clang_isVirtualBase(child)};
        g_array_append_val(bases, base);
    }
    if (!bases->len && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(declaration)))
        add_printed_bases(converter, declaration, bases);
    return bases;
}

bool find_base_offset(struct converter *converter, CXType class, CXType base, long long *offset)
{
    g_autofree char *derived_name = name_class(converter, class);
    g_autofree char *base_name = name_class(converter, base);
    if (!derived_name || !base_name)
        return false;
    g_autofree char *question =
        g_strdup_printf("__is_base_of(%s, %s) ? (long long)(%s *)(%s *)4096 - 4096 : -1", base_name,
                        derived_name, base_name, derived_name);
    return ask_number(converter->questions, question, offset) && *offset >= 0;
}

bool may_have_virtual_base(struct converter *converter, CXType class)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) waiting = list_bases(converter, class);
    for (unsigned i = 0; i < waiting->len; i++) {
        const struct base base = g_array_index(waiting, struct base, i);
        if (base.is_virtual || base.type.kind == CXType_Invalid)
            return true;
        if (!g_hash_table_add(seen, type_key(base.type)))
            continue;
        g_autoptr(GArray) bases = list_bases(converter, base.type);
        g_array_append_vals(waiting, bases->data, bases->len);
    }
    return false;
}
