#include "die.h"

const char *die_string(Dwarf_Die *die, unsigned attribute)
{
    Dwarf_Attribute found;
    return die->addr ? dwarf_formstring(dwarf_attr_integrate(die, attribute, &found)) : NULL;
}

uint64_t die_number(Dwarf_Die *die, unsigned attribute, uint64_t otherwise)
{
    Dwarf_Attribute found;
    Dwarf_Word number = 0;
    return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), &number) == 0 ? number
                                                                                       : otherwise;
}

bool die_flag(Dwarf_Die *die, unsigned attribute)
{
    Dwarf_Attribute found;
    bool flag = false;
    return dwarf_formflag(dwarf_attr_integrate(die, attribute, &found), &flag) == 0 && flag;
}

Dwarf_Die die_reference(Dwarf_Die *die, unsigned attribute)
{
    Dwarf_Attribute found;
    Dwarf_Die other = {0};
    if (die->addr && dwarf_attr_integrate(die, attribute, &found) &&
        !dwarf_formref_die(&found, &other))
        return (Dwarf_Die){.addr = found.valp, .cu = die->cu, .abbrev = DWARF_END_ABBREV};
    /* A type unit holds the definition. */
    if (other.addr && dwarf_attr(&other, DW_AT_signature, &found))
        dwarf_formref_die(&found, &other);
    return other;
}

Dwarf_Die bare_type_die(Dwarf_Die type)
{
    for (int depth = 0; type.addr && depth < DIE_DEPTH_LIMIT; depth++) {
        const int tag = dwarf_tag(&type);
        if (tag != DW_TAG_typedef && tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
            tag != DW_TAG_restrict_type)
            break;
        type = die_reference(&type, DW_AT_type);
    }
    return type;
}

bool is_record_die(Dwarf_Die *die)
{
    const int tag = die->addr ? dwarf_tag(die) : DW_TAG_invalid;
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

const char *die_link_name(Dwarf_Die *die)
{
    const char *name = die_string(die, DW_AT_linkage_name);
    name = name ? name : die_string(die, DW_AT_MIPS_linkage_name);
    return name ? name : die_string(die, DW_AT_name);
}

/* dwarf_decl_file takes file 0 for none, but in DWARF 5 it is the unit's own. */
const char *die_file(Dwarf_Die *die)
{
    Dwarf_Attribute found;
    Dwarf_Word index = 0;
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    if (dwarf_formudata(dwarf_attr_integrate(die, DW_AT_decl_file, &found), &index) != 0 ||
        !dwarf_cu_die(found.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) ||
        dwarf_getsrcfiles(&unit, &files, NULL) != 0)
        return NULL;
    return dwarf_filesrc(files, index, NULL, NULL);
}
