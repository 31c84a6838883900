#include "instances.h"

struct gathering {
    CXCursor instance;
    GArray *methods;
};

static void add_method(const struct gathering *gathering, CXCursor method)
{
    /* A member template shows as a method too, but is none to libclang's name mangler. */
    g_autofree char *symbol =
        is_function_declaration(method) ? take_string(clang_Cursor_getMangling(method)) : NULL;
    const CXCursor owner = clang_getCursorSemanticParent(method);
    if (symbol && *symbol && !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(method)) &&
        clang_equalTypes(clang_getCursorType(owner), clang_getCursorType(gathering->instance)))
        g_array_append_val(gathering->methods, method);
}

static enum CXChildVisitResult visit_use(CXCursor cursor, CXCursor parent, CXClientData gathering)
{
    (void)parent;
    if (cursor.kind == CXCursor_MemberRefExpr || cursor.kind == CXCursor_CallExpr)
        add_method(gathering, clang_getCursorReferenced(cursor));
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(cursor); i++)
        add_method(gathering, clang_getOverloadedDecl(cursor, i));
    return CXChildVisit_Recurse;
}

/* Source that refers to every overload of the template's method, for g_free. */
static char *write_use(const char *class, CXCursor method)
{
    g_autofree char *name = take_string(clang_getCursorSpelling(method));
    if (method.kind == CXCursor_Destructor || clang_CXXConstructor_isDefaultConstructor(method))
        return g_strdup_printf("struct @ { typedef %s self; typedef decltype(%sself()) use; };",
                               class, method.kind == CXCursor_Destructor ? "((self *)0)->~" : "");
    return g_strdup_printf("struct @ : %s { typedef %s base; using base::%s; };", class, class,
                           method.kind == CXCursor_Constructor ? "base" : name);
}

GArray *list_instance_methods(struct converter *converter, CXCursor instance)
{
    struct gathering gathering = {instance, new_cursors()};
    const CXCursor written = written_class(instance);
    if (clang_equalCursors(written, clang_getCursorDefinition(instance)))
        return gathering.methods;
    const char *class = spell_type(converter, bare_type(clang_getCursorType(instance)));
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) children = list_children(written);
    for (unsigned i = 0; i < children->len; i++) {
        const CXCursor child = CURSOR_AT(children, i);
        if (!is_function_declaration(child))
            continue;
        char *use = write_use(class, child);
        const CXCursor answer = ask_declaration(converter->questions, use);
        if (g_hash_table_add(uses, use) && !clang_Cursor_isNull(answer))
            clang_visitChildren(answer, visit_use, &gathering);
    }
    return gathering.methods;
}
