#include "functions.h"

#include "records.h"
#include "signature.h"

#include <string.h>

struct lister {
    struct unit_targets *targets;
    const struct dwarf_index *index;
    struct declarations *declarations;
    struct selection selection;
    GHashTable *identifiers;
    GHashTable *names;          /* of all the symbols */
    GHashTable *hidden_aliases; /* from an address to the prototype of a local symbol there */
    GHashTable *callbacks;      /* the names of those that have been seen */
};

static void set_identity(const struct lister *lister, struct c_function *function, Dwarf_Die *die)
{
    const char *file = die ? die_file(die) : NULL;
    function->file = file ? file : lister->targets->binary->file->path;
    function->line = file ? (unsigned)die_number(die, DW_AT_decl_line, 0) : 0;
    g_autofree char *stem =
        g_strcanon(g_strdup(function->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    const char *key = declarations_intern(lister->declarations, stem);
    const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(lister->identifiers, key)) + 1;
    g_hash_table_insert(lister->identifiers, (char *)key, GUINT_TO_POINTER(number));
    function->identifier =
        number == 1 ? key : declarations_format(lister->declarations, "%s__%u", key, number);
}

/* What the type of the entry is, or points to, if that is a function. Otherwise `addr` is NULL. */
static Dwarf_Die function_type_of(Dwarf_Die *die)
{
    Dwarf_Die type = bare_type_die(die_reference(die, DW_AT_type));
    if (type.addr && dwarf_tag(&type) == DW_TAG_pointer_type)
        type = bare_type_die(die_reference(&type, DW_AT_type));
    return type.addr && dwarf_tag(&type) == DW_TAG_subroutine_type ? type : (Dwarf_Die){0};
}

static bool has_name(struct subprogram *subprogram, const char *name)
{
    return g_strcmp0(die_link_name(&subprogram->die), name) == 0 ||
           g_strcmp0(die_string(&subprogram->die, DW_AT_name), name) == 0;
}

/* Names come first, as a compiler or a linker may give functions of other types the same code. */
static struct subprogram *find_subprogram(const struct dwarf_index *index,
                                          const struct symbol *symbol)
{
    struct subprogram *here =
        symbol->is_resolver ? NULL : g_hash_table_lookup(index->by_address, &symbol->address);
    for (struct subprogram *next = here; next; next = next->next)
        if (has_name(next, symbol->name))
            return next;
    if (!symbol->is_global || symbol->is_superseded)
        return here;
    struct subprogram *folded = g_hash_table_lookup(index->definitions, symbol->name);
    if (folded && !symbol->is_resolver)
        return folded;
    return here ? here : g_hash_table_lookup(index->declarations, symbol->name);
}

/* The function type that an IFUNC's resolver returns a pointer to; its `addr` may be NULL. */
static Dwarf_Die find_resolved_type(const struct dwarf_index *index, const struct symbol *symbol)
{
    struct subprogram *resolver =
        symbol->is_resolver ? g_hash_table_lookup(index->by_address, &symbol->address) : NULL;
    Dwarf_Die type = resolver ? function_type_of(&resolver->die) : (Dwarf_Die){0};
    /* `void (*)(void)` stands for any function. */
    Dwarf_Die first;
    return type.addr && (dwarf_hasattr(&type, DW_AT_type) || dwarf_child(&type, &first) == 0) &&
                   (index->has_cxx || die_flag(&type, DW_AT_prototyped))
               ? type
               : (Dwarf_Die){0};
}

/* An alias in C goes by its own name. */
static const char *name_function(const struct lister *lister, const struct symbol *symbol,
                                 struct subprogram *subprogram, bool has_namesake)
{
    const bool is_declared_name =
        subprogram && (g_str_has_prefix(symbol->name, "_Z") || strchr(symbol->name, '.') ||
                       (has_name(subprogram, symbol->name) && !has_namesake));
    g_autofree char *declared =
        is_declared_name ? qualified_name(lister->index, &subprogram->die) : NULL;
    return declarations_format(lister->declarations, "%s%s%s", declared ? declared : symbol->name,
                               symbol->is_superseded ? "@" : "",
                               symbol->is_superseded ? symbol->version : "");
}

/* The C library's start-up code, and the parts of a function that nothing calls. */
static bool is_no_function(const char *name)
{
    return g_str_equal(name, "_init") || g_str_equal(name, "_fini") ||
           g_str_equal(name, "_start") || strstr(name, ".cold") ||
           g_str_has_suffix(name, ".localalias");
}

/* Returns whether the symbol is selected and DWARF does not describe it. */
static bool list_symbol(struct lister *lister, const struct symbol *symbol, bool keeps_undescribed)
{
    struct subprogram *subprogram = find_subprogram(lister->index, symbol);
    if (!subprogram && !symbol->is_resolver)
        subprogram = g_hash_table_lookup(lister->hidden_aliases, &symbol->address);
    const Dwarf_Die type = subprogram ? subprogram->die : find_resolved_type(lister->index, symbol);
    const char *own_name = subprogram ? die_string(&subprogram->die, DW_AT_name) : NULL;
    const bool is_clone = strchr(symbol->name, '.');
    g_autofree char *original = g_strndup(symbol->name, strcspn(symbol->name, "."));
    if (is_no_function(symbol->name) ||
        (is_clone && g_hash_table_contains(lister->names, original)))
        return false;
    struct c_function function = {
        .name = name_function(lister, symbol, subprogram,
                              own_name && !g_str_equal(own_name, symbol->name) &&
                                  g_hash_table_contains(lister->names, own_name)),
        .link_name = declarations_intern(lister->declarations, symbol->name),
        .symbol_version = symbol->version,
        .file = "",
        .is_static = !symbol->is_global,
        .is_undescribed = !type.addr};
    if (!is_selected(&lister->selection, &function, symbol->is_global))
        return false;
    if (!type.addr && !keeps_undescribed && !lister->selection.patterns.count)
        return true;
    set_identity(lister, &function, subprogram ? &subprogram->die : NULL);
    if (!type.addr)
        function.error = symbol->is_resolver
                             ? "it is chosen at run time, and DWARF has no prototype of it"
                             : "DWARF does not describe it in C or C++";
    else if (is_clone && !strstr(symbol->name, ".lto_priv.") && !strstr(symbol->name, ".llvm."))
        function.error = declarations_format(
            lister->declarations, "the compiler made it the clone %s, with a private convention",
            symbol->name);
    else if (symbol->has_own_convention)
        function.error = "its symbol is marked as having a variant calling convention";
    else
        read_dwarf_signature(lister->targets, type, subprogram ? subprogram->entry : 0, &function);
    declarations_append(lister->declarations, &function);
    return !type.addr && keeps_undescribed;
}

/* Takes over `name`. */
static void list_callback(struct lister *lister, Dwarf_Die *die, enum c_function_kind kind,
                          char *name)
{
    const Dwarf_Die type = function_type_of(die);
    struct c_function function = {.kind = kind, .name = name, .file = ""};
    if (type.addr && !g_hash_table_contains(lister->callbacks, name) &&
        is_selected(&lister->selection, &function, true)) {
        function.name = declarations_intern(lister->declarations, name);
        g_hash_table_add(lister->callbacks, (char *)function.name);
        set_identity(lister, &function, die);
        read_dwarf_signature(lister->targets, type, 0, &function);
        declarations_append(lister->declarations, &function);
    }
    g_free(name);
}

static void list_callbacks(struct lister *lister, Dwarf_Die *named)
{
    g_autofree char *name = qualified_name(lister->index, named);
    Dwarf_Die record = bare_type_die(*named);
    if (name && dwarf_tag(named) == DW_TAG_typedef)
        list_callback(lister, named, C_TYPEDEF, g_strdup(name));
    /* A record goes by its tag, if it has one. */
    if (!name || !is_record_die(&record) ||
        (record.addr != named->addr && die_string(&record, DW_AT_name)))
        return;
    FOR_EACH_CHILD (member, &record) {
        if (is_data_member(&member) && die_string(&member, DW_AT_name))
            list_callback(lister, &member, C_MEMBER,
                          g_strconcat(name, ".", die_string(&member, DW_AT_name), NULL));
    }
}

/* A library calls a function in assembly by a name of its own, which then has the prototype. */
static void note_symbol(struct lister *lister, struct symbol *symbol)
{
    g_hash_table_add(lister->names, (char *)symbol->name);
    struct subprogram *declared = g_hash_table_lookup(lister->index->declarations, symbol->name);
    if (declared && !symbol->is_global && !symbol->is_resolver)
        g_hash_table_insert(lister->hidden_aliases, &symbol->address, declared);
}

size_t list_dwarf_functions(struct unit_targets *targets, const struct selection *selection,
                            bool keeps_undescribed)
{
    const GArray *symbols = targets->binary->symbols;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) identifiers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) callbacks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) hidden_aliases = g_hash_table_new(g_int64_hash, g_int64_equal);
    struct lister lister = {targets,
                            &targets->binary->index,
                            targets->reported->converter.storage,
                            *selection,
                            identifiers,
                            names,
                            hidden_aliases,
                            callbacks};
    lister.selection.folders = (struct word_list){0}; /* functions are defined outside headers */
    for (guint i = 0; i < symbols->len; i++)
        note_symbol(&lister, &g_array_index(symbols, struct symbol, i));
    size_t undescribed = 0;
    for (guint i = 0; i < symbols->len; i++)
        undescribed +=
            list_symbol(&lister, &g_array_index(symbols, struct symbol, i), keeps_undescribed);
    const GArray *types = lister.index->named_types;
    for (guint i = 0; i < types->len && (selection->callbacks || selection->patterns.count); i++)
        list_callbacks(&lister, &g_array_index(types, Dwarf_Die, i));
    return undescribed;
}
