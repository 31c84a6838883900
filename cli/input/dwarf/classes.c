#include "classes.h"

#include <string.h>

/* DW_TAG_reference_type or DW_TAG_rvalue_reference_type if the function's first parameter is a
 * reference to its own class, and others follow or not as `has_more` says; otherwise 0. */
static int own_reference_taken(Dwarf_Die *function, Dwarf_Die *record, bool has_more)
{
    int found = 0, count = 0;
    FOR_EACH_CHILD (child, function) {
        if (dwarf_tag(&child) == DW_TAG_template_type_parameter)
            return 0;
        if (dwarf_tag(&child) != DW_TAG_formal_parameter || die_flag(&child, DW_AT_artificial))
            continue;
        Dwarf_Die type = bare_type_die(die_reference(&child, DW_AT_type));
        const int tag = type.addr ? dwarf_tag(&type) : 0;
        if (count++ == 0 && (tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type) &&
            bare_type_die(die_reference(&type, DW_AT_type)).addr == record->addr)
            found = tag;
    }
    return (count > 1) == has_more ? found : 0;
}

static bool is_defaulted(Dwarf_Die *function)
{
    return die_number(function, DW_AT_defaulted, DW_DEFAULTED_no) == DW_DEFAULTED_in_class;
}

bool is_constructor_name(const char *name, Dwarf_Die *record)
{
    const char *own = die_string(record, DW_AT_name);
    const size_t length = strcspn(name, "<");
    return own && length == strcspn(own, "<") && strncmp(name, own, length) == 0;
}

/* The reference that a copy or move constructor takes; 0 for any other function. */
static int reference_copied(Dwarf_Die *function, const char *name, Dwarf_Die *record)
{
    return !strchr(name, '<') && is_constructor_name(name, record)
               ? own_reference_taken(function, record, false)
               : 0;
}

bool is_nontrivial_class(Dwarf_Die *record)
{
    if (dwarf_hasattr(record, DW_AT_calling_convention))
        return die_number(record, DW_AT_calling_convention, 0) == DW_CC_pass_by_reference;
    bool can_be_copied = false, lacks_implicit_copy = false;
    FOR_EACH_CHILD (child, record) {
        if (die_number(&child, DW_AT_virtuality, DW_VIRTUALITY_none) != DW_VIRTUALITY_none)
            return true;
        const char *name = die_string(&child, DW_AT_name);
        if (dwarf_tag(&child) != DW_TAG_subprogram || !name || die_flag(&child, DW_AT_artificial))
            continue;
        const bool is_deleted = die_flag(&child, DW_AT_deleted);
        const bool copies = reference_copied(&child, name, record);
        if ((copies || *name == '~') && !is_deleted && !is_defaulted(&child))
            return true;
        can_be_copied |= copies && !is_deleted;
        lacks_implicit_copy |=
            copies || (strcmp(name, "operator=") == 0 &&
                       own_reference_taken(&child, record, false) == DW_TAG_rvalue_reference_type);
    }
    return lacks_implicit_copy && !can_be_copied;
}

bool may_copy_by_default_arguments(Dwarf_Die *record)
{
    FOR_EACH_CHILD (child, record) {
        const char *name = die_string(&child, DW_AT_name);
        if (dwarf_tag(&child) == DW_TAG_subprogram && name && is_constructor_name(name, record) &&
            own_reference_taken(&child, record, true))
            return !dwarf_hasattr(record, DW_AT_calling_convention);
    }
    return false;
}

bool has_constrained_members(Dwarf_Die *record)
{
    enum { DESTROYS, COPIES, MOVES, KINDS };
    unsigned defaulted[KINDS] = {0}, provided[KINDS] = {0};
    FOR_EACH_CHILD (child, record) {
        const char *name = die_string(&child, DW_AT_name);
        if (dwarf_tag(&child) != DW_TAG_subprogram || !name || die_flag(&child, DW_AT_deleted))
            continue;
        const int reference = reference_copied(&child, name, record);
        if (!reference && *name != '~')
            continue;
        const int kind = !reference                           ? DESTROYS
                         : reference == DW_TAG_reference_type ? COPIES
                                                              : MOVES;
        (is_defaulted(&child) ? defaulted : provided)[kind]++;
        if (defaulted[kind] && provided[kind])
            return !dwarf_hasattr(record, DW_AT_calling_convention);
    }
    return false;
}
