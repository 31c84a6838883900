#include "index.h"

#include <stdio.h>
#include <string.h>

#define DAMAGED "its debug information is damaged"

/* From DWARF 6; the dwarf.h of elfutils 0.188 lacks them. */
enum { LANGUAGE_CXX_17 = 0x2a, LANGUAGE_CXX_20 = 0x2b, LANGUAGE_C_17 = 0x2c };

struct walker {
    struct dwarf_index *index;
    uint64_t address_mask;
    GHashTable *walked; /* the Dwarf_CU of each unit */
    GHashTable *counts; /* from a producer to the number of its functions */
    guint highest_count;
    struct unit *unit;
    const char *error;
};

static void *keep(struct dwarf_index *index, const void *object, size_t size)
{
    void *copy = g_memdup2(object, size);
    g_ptr_array_add(index->blocks, copy);
    return copy;
}

const struct unit *unit_of(const struct dwarf_index *index, const Dwarf_Die *die)
{
    return g_hash_table_lookup(index->units, die->cu);
}

char *qualified_name(const struct dwarf_index *index, Dwarf_Die *die)
{
    const char *name = die_string(die, DW_AT_name), *scope = NULL;
    Dwarf_Die declared = *die;
    for (int depth = 0; name && declared.addr && depth < DIE_DEPTH_LIMIT; depth++) {
        scope = g_hash_table_lookup(index->scopes, declared.addr);
        declared = die_reference(&declared, dwarf_hasattr(&declared, DW_AT_abstract_origin)
                                                ? DW_AT_abstract_origin
                                                : DW_AT_specification);
    }
    return scope ? g_strconcat(scope, "::", name, NULL) : g_strdup(name);
}

/* The cold part of a function is a later range. */
static uint64_t find_entry(Dwarf_Die *die)
{
    Dwarf_Addr entry = 0, base = 0, end = 0;
    if (dwarf_entrypc(die, &entry) != 0 && dwarf_ranges(die, 0, &base, &entry, &end) <= 0)
        return 0;
    return entry;
}

static void count_function(struct walker *walker)
{
    char *producer = (char *)walker->unit->producer;
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(walker->counts, producer)) + 1;
    g_hash_table_insert(walker->counts, producer, GUINT_TO_POINTER(count));
    if (count > walker->highest_count) {
        walker->highest_count = count;
        walker->index->main_producer = producer;
    }
}

static void note_subprogram(struct walker *walker, Dwarf_Die *die, bool is_method)
{
    struct dwarf_index *index = walker->index;
    const bool is_declaration = dwarf_hasattr(die, DW_AT_declaration);
    const bool has_prototype = die_flag(die, DW_AT_prototyped);
    walker->unit->has_types |= has_prototype;
    if (!die_string(die, DW_AT_name) || (is_declaration && is_method))
        return;
    const struct subprogram found = {*die, is_declaration ? 0 : find_entry(die), NULL};
    if (found.entry) {
        struct subprogram *subprogram = keep(index, &found, sizeof found);
        const uint64_t address = found.entry & walker->address_mask;
        subprogram->next = g_hash_table_lookup(index->by_address, &address);
        g_hash_table_insert(index->by_address, keep(index, &address, sizeof address), subprogram);
        count_function(walker);
        return;
    }
    GHashTable *table = is_declaration ? index->declarations : index->definitions;
    const char *name = die_link_name(die);
    if (die_flag(die, DW_AT_external) &&
        (!is_declaration || has_prototype || walker->unit->is_cxx) &&
        !g_hash_table_contains(table, name))
        g_hash_table_insert(table, (char *)name, keep(index, &found, sizeof found));
}

static void walk_children(struct walker *walker, Dwarf_Die *parent, const char *scope, int depth);

static void note_scope(struct walker *walker, Dwarf_Die *die, int depth)
{
    struct dwarf_index *index = walker->index;
    g_autofree char *name = qualified_name(index, die);
    const char *outer = g_hash_table_lookup(index->scopes, die->addr);
    if (!name)
        name = g_strconcat(outer ? outer : "", outer ? "::" : "", "(anonymous)", NULL);
    char *scope = g_string_chunk_insert_const(index->strings, name);
    if (is_record_die(die) && !dwarf_hasattr(die, DW_AT_declaration) &&
        !strstr(scope, "(anonymous") && !g_hash_table_contains(index->classes, scope))
        g_hash_table_insert(index->classes, scope, keep(index, die, sizeof *die));
    walk_children(walker, die, scope, depth + 1);
}

static void note_entry(struct walker *walker, Dwarf_Die *die, Dwarf_Die *parent, int depth)
{
    const int tag = dwarf_tag(die);
    const bool is_record = is_record_die(die);
    walker->unit->has_types |= is_record || dwarf_hasattr(die, DW_AT_type) ||
                               tag == DW_TAG_base_type || tag == DW_TAG_pointer_type;
    if (tag == DW_TAG_typedef || (is_record && dwarf_hasattr(die, DW_AT_name)))
        g_array_append_val(walker->index->named_types, *die);
    if (tag == DW_TAG_subprogram) {
        note_subprogram(walker, die, is_record_die(parent));
    } else if (tag == DW_TAG_namespace || (is_record && walker->unit->is_cxx)) {
        note_scope(walker, die, depth);
    } else if (tag == DW_TAG_imported_unit) {
        Dwarf_Die imported = die_reference(die, DW_AT_import);
        if (!imported.addr || dwarf_tag(&imported) == DW_TAG_invalid)
            walker->error = "the file that its .gnu_debugaltlink names is missing";
        else if (dwarf_tag(&imported) == DW_TAG_partial_unit &&
                 g_hash_table_add(walker->walked, imported.cu))
            walk_children(walker, &imported, NULL, depth + 1);
    } else if (tag == DW_TAG_invalid) {
        walker->error = DAMAGED;
    }
}

static void walk_children(struct walker *walker, Dwarf_Die *parent, const char *scope, int depth)
{
    Dwarf_Die child;
    int status = depth < DIE_DEPTH_LIMIT ? dwarf_child(parent, &child) : -1;
    for (; status == 0 && !walker->error; status = dwarf_siblingof(&child, &child)) {
        if (scope && dwarf_tag(&child) != DW_TAG_member)
            g_hash_table_insert(walker->index->scopes, child.addr, (char *)scope);
        note_entry(walker, &child, parent, depth);
    }
    if (status < 0)
        walker->error = DAMAGED;
}

static void walk_unit(struct walker *walker, Dwarf_Die *die)
{
    const int language = dwarf_srclang(die);
    const char *producer = die_string(die, DW_AT_producer);
    const struct unit unit = {
        .producer = producer ? producer : "",
        .is_cxx = language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_03 ||
                  language == DW_LANG_C_plus_plus_11 || language == DW_LANG_C_plus_plus_14 ||
                  language == LANGUAGE_CXX_17 || language == LANGUAGE_CXX_20};
    if (dwarf_tag(die) == DW_TAG_invalid)
        walker->error = DAMAGED;
    if (!unit.is_cxx && language != DW_LANG_C89 && language != DW_LANG_C &&
        language != DW_LANG_C99 && language != DW_LANG_C11 && language != LANGUAGE_C_17)
        return;
    walker->unit = keep(walker->index, &unit, sizeof unit);
    walker->index->has_cxx |= unit.is_cxx;
    if (!*walker->index->main_producer)
        walker->index->main_producer = unit.producer;
    g_hash_table_insert(walker->index->units, die->cu, walker->unit);
    walk_children(walker, die, NULL, 0);
}

const char *build_index(Dwarf *dwarf, uint64_t address_mask, struct dwarf_index *index)
{
    *index = (struct dwarf_index){.units = g_hash_table_new(NULL, NULL),
                                  .by_address = g_hash_table_new(g_int64_hash, g_int64_equal),
                                  .definitions = g_hash_table_new(g_str_hash, g_str_equal),
                                  .declarations = g_hash_table_new(g_str_hash, g_str_equal),
                                  .scopes = g_hash_table_new(NULL, NULL),
                                  .classes = g_hash_table_new(g_str_hash, g_str_equal),
                                  .named_types = g_array_new(false, false, sizeof(Dwarf_Die)),
                                  .blocks = g_ptr_array_new_with_free_func(g_free),
                                  .strings = g_string_chunk_new(BUFSIZ),
                                  .main_producer = ""};
    g_autoptr(GHashTable) walked = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    struct walker walker = {index, address_mask, walked, .counts = counts};
    Dwarf_Die die, split;
    uint8_t type = 0;
    int status = 0;
    for (Dwarf_CU *unit = NULL;
         !walker.error &&
         (status = dwarf_get_units(dwarf, unit, &unit, NULL, &type, &die, &split)) == 0;) {
        if (!die.addr)
            walker.error = "its debug information is damaged, or is of a version after DWARF 5";
        else if (type == DW_UT_skeleton && !split.addr)
            walker.error = "a .dwo file that holds its debug information is missing";
        else
            walk_unit(&walker, type == DW_UT_skeleton ? &split : &die);
    }
    return status < 0 ? DAMAGED : walker.error;
}

void index_release(struct dwarf_index *index)
{
    if (!index->units)
        return;
    GHashTable *tables[] = {index->units,        index->by_address, index->definitions,
                            index->declarations, index->scopes,     index->classes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_array_unref(index->named_types);
    g_ptr_array_unref(index->blocks);
    g_string_chunk_free(index->strings);
}
