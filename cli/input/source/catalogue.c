#include "catalogue.h"

#include "input/call_text.h"
#include "input/text.h"
#include "instances.h"
#include "prototype.h"
#include "types/aliases.h"
#include "types/scalars.h"

#include <string.h>

/* With its namespaces and classes in C++. NULL within a template. */
static const char *qualified_name(const struct catalogue *catalogue, CXCursor cursor)
{
    struct converter *converter = catalogue->converter;
    g_autofree char *own = take_string(clang_getCursorSpelling(cursor));
    g_autoptr(GString) name = g_string_new(own);
    if (converter->invocation->is_cxx && is_record_declaration(cursor))
        return spell_type(converter, bare_type(clang_getCursorType(cursor)));
    for (CXCursor scope = clang_getCursorSemanticParent(cursor);
         converter->invocation->is_cxx && clang_isDeclaration(scope.kind);
         scope = clang_getCursorSemanticParent(scope)) {
        if (scope.kind == CXCursor_ClassTemplate ||
            scope.kind == CXCursor_ClassTemplatePartialSpecialization)
            return NULL;
        g_autofree char *part = take_string(clang_getCursorDisplayName(scope));
        if (*part && scope.kind != CXCursor_LinkageSpec && !clang_Cursor_isInlineNamespace(scope))
            g_string_prepend(g_string_prepend(name, "::"),
                             spells_unnamed(part) ? "(unnamed)" : part);
    }
    return declarations_intern(converter->storage, name->str);
}

static bool has_prototype(CXCursor function)
{
    return clang_getCanonicalType(clang_getCursorType(function)).kind == CXType_FunctionProto;
}

static size_t count_names(CXCursor function)
{
    size_t count = 0;
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        g_autofree char *name =
            take_string(clang_getCursorSpelling(clang_Cursor_getArgument(function, (unsigned)i)));
        count += *name != '\0';
    }
    return count;
}

static struct entry *note_entry(struct catalogue *catalogue, enum c_function_kind kind,
                                const char *name, CXCursor cursor)
{
    void *key = cursor_key(clang_getCanonicalCursor(cursor));
    struct entry *entry = g_hash_table_lookup(catalogue->by_declaration, key);
    const CXSourceLocation location = clang_getCursorLocation(cursor);
    if (!entry) {
        entry = g_new(struct entry, 1);
        *entry = (struct entry){kind,
                                name,
                                .declarations = new_cursors(),
                                .typed = cursor,
                                .named = cursor,
                                .location = location};
        g_hash_table_insert(catalogue->by_declaration, key, entry);
        g_ptr_array_add(catalogue->entries, entry);
    } else if (kind == C_FUNCTION && !has_prototype(entry->typed)) {
        entry->typed = entry->named = cursor;
    } else if (count_names(cursor) > count_names(entry->named)) {
        entry->named = cursor;
    }
    g_array_append_val(entry->declarations, cursor);
    if (!entry->in_input && is_in_input(catalogue->converter->unit, location)) {
        entry->in_input = true;
        entry->location = location;
    }
    return entry;
}

/* NULL if it is not listed. */
static struct entry *note_function(struct catalogue *catalogue, CXCursor function)
{
    const CXSourceLocation location = clang_getCursorLocation(function);
    if (clang_Location_isFromMainFile(location)) {
        if (expansion_offset(location, NULL) >= catalogue->converter->unit->calls_offset)
            g_array_append_val(catalogue->calls, function);
        return NULL;
    }
    const char *name = qualified_name(catalogue, function);
    const bool is_deleted = catalogue->converter->invocation->is_cxx &&
                            clang_getCursorAvailability(function) == CXAvailability_NotAvailable;
    return name && !is_deleted ? note_entry(catalogue, C_FUNCTION, name, function) : NULL;
}

/* What lies behind the arrays of a type and one pointer. */
static CXType behind_pointer(CXType type)
{
    type = clang_getCanonicalType(type);
    while (clang_getArrayElementType(type).kind != CXType_Invalid)
        type = clang_getArrayElementType(type);
    return (is_pointer_like(type) && type.kind != CXType_BlockPointer) ||
                   type.kind == CXType_MemberPointer
               ? clang_getPointeeType(type)
               : type;
}

static CXCursor unnamed_record_of(CXType type)
{
    const CXCursor record = clang_getTypeDeclaration(behind_pointer(type));
    return is_record_declaration(record) && clang_Cursor_isAnonymous(record)
               ? record
               : clang_getNullCursor();
}

struct table_name {
    CXCursor record; /* the outermost */
    const char *name;
};

/* A record with no name is reached through the member or the variable that has it. It recurses no
 * deeper than braces nest. */
static void note_members(struct catalogue *catalogue, CXCursor record, struct table_name table,
                         const char *path)
{
    if (g_hash_table_contains(catalogue->by_declaration, cursor_key(record)))
        return;
    g_hash_table_insert(catalogue->by_declaration, cursor_key(record), NULL);
    struct declarations *storage = catalogue->converter->storage;
    g_autoptr(GArray) fields = list_fields(clang_getCursorType(record));
    for (unsigned i = 0; i < fields->len; i++) {
        const CXCursor field = CURSOR_AT(fields, i);
        const CXType type = clang_getCursorType(field);
        const CXCursor inner = unnamed_record_of(type);
        if (clang_Cursor_isNull(inner) && !is_function_type(behind_pointer(type)))
            continue;
        g_autofree char *name = take_string(clang_getCursorSpelling(field));
        const char *longer = *name && !spells_unnamed(name)
                                 ? declarations_format(storage, "%s.%s", path, name)
                                 : path;
        if (!clang_Cursor_isNull(inner)) {
            note_members(catalogue, inner, table, longer);
            continue;
        }
        struct entry *entry = note_entry(
            catalogue, C_MEMBER, declarations_format(storage, "%s%s", table.name, longer), field);
        entry->record = table.record;
        entry->path = longer;
    }
}

static void note_table(struct catalogue *catalogue, CXCursor record, CXCursor namesake)
{
    const char *name = clang_Cursor_isNull(record) ? NULL : qualified_name(catalogue, namesake);
    if (name)
        note_members(catalogue, record, (struct table_name){record, name}, "");
}

static void note_typedef(struct catalogue *catalogue, CXCursor declaration)
{
    const CXType type = bare_type(
        clang_getTypedefDeclUnderlyingType(resolve_alias(catalogue->converter, declaration)));
    const CXType behind = behind_pointer(type);
    if (!is_function_type(behind) && behind.kind != CXType_Record)
        return;
    const char *name = qualified_name(catalogue, declaration);
    if (name && is_function_type(behind))
        note_entry(catalogue, C_TYPEDEF, name, declaration);
    note_table(catalogue, unnamed_record_of(type), declaration);
    if (!name || type.kind != CXType_Record)
        return;
    GPtrArray *aliases = g_hash_table_lookup(catalogue->record_aliases, type_key(type));
    if (!aliases)
        g_hash_table_insert(catalogue->record_aliases, type_key(type), aliases = g_ptr_array_new());
    g_ptr_array_add(aliases, (char *)name);
}

/* Of `template class Box<int>;`. To find them takes another parse, so it must be wanted. */
static void note_instance_methods(struct catalogue *catalogue, CXCursor record)
{
    const struct unit *unit = catalogue->converter->unit;
    const struct selection *selection = &unit->input->selection;
    if (clang_Cursor_isNull(clang_getSpecializedCursorTemplate(record)))
        return;
    const CXSourceLocation location = clang_getCursorLocation(record);
    const bool in_input = is_in_input(unit, location);
    struct c_function place = {.name = ""};
    g_autofree char *file = locate(unit, location, &place.line, NULL);
    place.file = file;
    if (!in_input && !is_selected(selection, &place, false) &&
        !any_matches("*<*", &selection->patterns))
        return;
    g_autoptr(GArray) methods = list_instance_methods(catalogue->converter, record);
    for (unsigned i = 0; i < methods->len; i++) {
        struct entry *entry = note_function(catalogue, CURSOR_AT(methods, i));
        if (entry) {
            entry->location = location;
            entry->in_input = in_input;
        }
    }
}

static enum CXChildVisitResult visit_declaration(CXCursor cursor, CXCursor parent,
                                                 CXClientData data)
{
    struct catalogue *catalogue = data;
    if (is_function_declaration(cursor))
        note_function(catalogue, cursor);
    else if (clang_Location_isFromMainFile(clang_getCursorLocation(cursor)) ||
             (parent.kind == CXCursor_FriendDecl))
        return CXChildVisit_Continue;
    else if (is_typedef_declaration(cursor))
        note_typedef(catalogue, cursor);
    else if (cursor.kind == CXCursor_VarDecl)
        note_table(catalogue, unnamed_record_of(clang_getCursorType(cursor)), cursor);
    else if (is_record_declaration(cursor) && clang_isCursorDefinition(cursor) &&
             !clang_Cursor_isAnonymous(cursor))
        note_table(catalogue, cursor, cursor);
    if (is_record_declaration(cursor))
        note_instance_methods(catalogue, cursor);
    return is_record_declaration(cursor) || is_plain_scope(cursor) ||
                   cursor.kind == CXCursor_FriendDecl
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

/* A number at the end would be taken for that of a --call. `taken` counts the uses of each. */
static const char *make_identifier(struct declarations *storage, GHashTable *taken,
                                   const char *name)
{
    g_autoptr(GString) text = g_string_new(name);
    g_string_replace(text, "::", "_", 0);
    for (char *next = text->str; *next; next++)
        if (!is_identifier_byte(*next))
            *next = '_';
    const char *stem = declarations_intern(storage, text->str), *identifier = stem;
    unsigned uses = GPOINTER_TO_UINT(g_hash_table_lookup(taken, stem));
    while (g_hash_table_contains(taken, identifier))
        identifier = declarations_format(storage, "%s_overload%u", stem, ++uses);
    g_hash_table_insert(taken, (char *)identifier, GUINT_TO_POINTER(1));
    g_hash_table_insert(taken, (char *)stem, GUINT_TO_POINTER(MAX(uses, 1)));
    return identifier;
}

/* Functions come first, and so keep their names. */
static void give_identifiers(struct catalogue *catalogue)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned kind = C_FUNCTION; kind <= C_MEMBER; kind++) {
        for (unsigned i = 0; i < catalogue->entries->len; i++) {
            struct entry *entry = catalogue->entries->pdata[i];
            if (entry->kind == kind)
                entry->identifier =
                    make_identifier(catalogue->converter->storage, taken, entry->name);
        }
    }
}

static void free_entry(void *item)
{
    struct entry *entry = item;
    g_array_unref(entry->declarations);
    g_free(entry);
}

static void free_aliases(void *aliases)
{
    g_ptr_array_unref(aliases);
}

void catalogue_init(struct catalogue *catalogue, struct converter *converter)
{
    *catalogue = (struct catalogue){
        .converter = converter,
        .entries = g_ptr_array_new_with_free_func(free_entry),
        .by_declaration = g_hash_table_new(NULL, NULL),
        .record_aliases = g_hash_table_new_full(NULL, NULL, NULL, free_aliases),
        .calls = new_cursors(),
    };
    clang_visitChildren(clang_getTranslationUnitCursor(converter->unit->tree), visit_declaration,
                        catalogue);
    give_identifiers(catalogue);
}

void catalogue_release(struct catalogue *catalogue)
{
    g_ptr_array_unref(catalogue->entries);
    g_hash_table_unref(catalogue->by_declaration);
    g_hash_table_unref(catalogue->record_aliases);
    g_array_unref(catalogue->calls);
}

const char *entry_name(const struct catalogue *catalogue, const struct entry *entry, size_t index)
{
    if (index == 0)
        return entry->name;
    if (entry->kind != C_MEMBER)
        return NULL;
    const GPtrArray *aliases = g_hash_table_lookup(
        catalogue->record_aliases, type_key(bare_type(clang_getCursorType(entry->record))));
    if (!aliases || index > aliases->len)
        return NULL;
    return declarations_format(catalogue->converter->storage, "%s%s",
                               (char *)aliases->pdata[index - 1], entry->path);
}
