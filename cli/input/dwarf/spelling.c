#include "spelling.h"

#include <inttypes.h>
#include <string.h>

enum { ENTRY_LIMIT = 200 }; /* in one spelling */

struct speller {
    const struct dwarf_index *index;
    int entries;
};

bool count_elements(Dwarf_Die *subrange, uint64_t *count)
{
    Dwarf_Attribute bound;
    const bool has_count = dwarf_attr(subrange, DW_AT_count, &bound);
    Dwarf_Word number = 0;
    *count = UINT64_MAX;
    if (!has_count && !dwarf_attr(subrange, DW_AT_upper_bound, &bound))
        return true;
    if (dwarf_formudata(&bound, &number) != 0)
        return false;
    /* g++ gives an array of no elements the bound -1, in the width of an address. */
    *count = has_count ? number : number == UINT32_MAX ? 0 : number + 1;
    return true;
}

static void spell(struct speller *speller, Dwarf_Die type, GString *declarator);

static void prepend_word(GString *declarator, const char *word)
{
    if (declarator->len && *declarator->str != '[')
        g_string_prepend_c(declarator, ' ');
    g_string_prepend(declarator, word);
}

static void append_parameters(struct speller *speller, Dwarf_Die *function, GString *declarator)
{
    const char *separator = "";
    g_string_append_c(declarator, '(');
    FOR_EACH_CHILD (child, function) {
        if (die_flag(&child, DW_AT_artificial) || speller->entries > ENTRY_LIMIT)
            continue;
        g_autoptr(GString) parameter = g_string_new(NULL);
        if (dwarf_tag(&child) == DW_TAG_formal_parameter)
            spell(speller, die_reference(&child, DW_AT_type), parameter);
        g_string_append_printf(declarator, "%s%s", separator,
                               parameter->len ? parameter->str : "...");
        separator = ", ";
    }
    g_string_append(declarator,
                    !*separator && die_flag(function, DW_AT_prototyped) ? "void)" : ")");
}

static void append_bounds(Dwarf_Die *array, GString *declarator)
{
    FOR_EACH_CHILD (child, array) {
        uint64_t count = 0;
        if (!count_elements(&child, &count) || count == UINT64_MAX)
            g_string_append(declarator, "[]");
        else if (die_flag(array, DW_AT_GNU_vector))
            g_string_append_printf(declarator, "vector(%" PRIu64 ")", count);
        else
            g_string_append_printf(declarator, "[%" PRIu64 "]", count);
    }
}

static void prepend_name(const struct speller *speller, Dwarf_Die *type, GString *declarator)
{
    g_autofree char *name = qualified_name(speller->index, type);
    const struct unit *unit = unit_of(speller->index, type);
    const int tag = dwarf_tag(type);
    prepend_word(declarator, name ? name : "(unnamed)");
    if (name && (unit ? unit->is_cxx : speller->index->has_cxx))
        return;
    if (is_record_die(type) || tag == DW_TAG_enumeration_type)
        prepend_word(declarator, tag == DW_TAG_enumeration_type ? "enum"
                                 : tag == DW_TAG_union_type     ? "union"
                                                                : "struct");
}

static const char *mark_of(int tag)
{
    switch (tag) {
    case DW_TAG_pointer_type:
        return "*";
    case DW_TAG_reference_type:
        return "&";
    case DW_TAG_rvalue_reference_type:
        return "&&";
    case DW_TAG_ptr_to_member_type:
        return "::*";
    case DW_TAG_const_type:
        return "const";
    case DW_TAG_volatile_type:
        return "volatile";
    case DW_TAG_restrict_type:
        return "restrict";
    case DW_TAG_atomic_type:
        return "_Atomic";
    default:
        return NULL;
    }
}

static void spell(struct speller *speller, Dwarf_Die type, GString *declarator)
{
    if (!type.addr || ++speller->entries > ENTRY_LIMIT) {
        prepend_word(declarator, type.addr ? "..." : "void");
        return;
    }
    const int tag = dwarf_tag(&type);
    const char *mark = mark_of(tag);
    Dwarf_Die inner = die_reference(&type, DW_AT_type);
    const int inner_tag = inner.addr ? dwarf_tag(&inner) : DW_TAG_invalid;
    const bool is_qualifier = mark && !strchr("*&:", *mark);
    if (is_qualifier && inner_tag != DW_TAG_pointer_type) {
        spell(speller, inner, declarator);
        prepend_word(declarator, mark);
        return;
    }
    if (mark) {
        Dwarf_Die owner = die_reference(&type, DW_AT_containing_type);
        g_string_prepend(declarator, mark);
        if (die_string(&owner, DW_AT_name))
            g_string_prepend(declarator, die_string(&owner, DW_AT_name));
        if (inner_tag == DW_TAG_array_type || inner_tag == DW_TAG_subroutine_type)
            g_string_append_c(g_string_prepend_c(declarator, '('), ')');
    } else if (tag == DW_TAG_array_type) {
        append_bounds(&type, declarator);
    } else if (tag == DW_TAG_subroutine_type) {
        append_parameters(speller, &type, declarator);
    } else {
        prepend_name(speller, &type, declarator);
        return;
    }
    spell(speller, inner, declarator);
}

char *spell_die(const struct dwarf_index *index, Dwarf_Die type)
{
    GString *text = g_string_new(NULL);
    spell(&(struct speller){index, 0}, type, text);
    return g_string_free(text, false);
}
