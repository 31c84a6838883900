#include "prototype.h"

#include "classes.h"

/* Clang's values of DW_AT_calling_convention. */
enum { CC_WIN64 = 0xc1, CC_X86_64_SYSV = 0xc2, CC_AAPCS = 0xc3, CC_AAPCS_VFP = 0xc4 };

static void read_convention(struct dwarf_prototype *prototype)
{
    switch (die_number(&prototype->die, DW_AT_calling_convention, DW_CC_normal)) {
    case DW_CC_normal:
        break;
    case CC_WIN64:
        prototype->convention = CCS_CONV_X86_64_MS;
        break;
    case CC_X86_64_SYSV:
        prototype->convention = CCS_CONV_X86_64_SYSV;
        break;
    case CC_AAPCS:
        prototype->convention = CCS_CONV_AAPCS;
        break;
    case CC_AAPCS_VFP:
        prototype->convention = CCS_CONV_AAPCS_VFP;
        break;
    case DW_CC_nocall:
        prototype->error = "the compiler gave it a private convention";
        break;
    default:
        prototype->error = "its calling convention attribute is not modelled";
    }
}

static void list_parameters(Dwarf_Die *owner, GArray *list, uint32_t *flags, bool is_pack)
{
    FOR_EACH_CHILD (child, owner) {
        const int tag = dwarf_tag(&child);
        if (tag == DW_TAG_formal_parameter)
            g_array_append_val(list, child);
        else if (tag == DW_TAG_unspecified_parameters)
            *flags |= CCS_VARIADIC;
        else if (tag == DW_TAG_GNU_formal_parameter_pack && !is_pack)
            list_parameters(&child, list, flags, true);
    }
}

static Dwarf_Die find_origin(Dwarf_Die die)
{
    for (int depth = 0; depth < DIE_DEPTH_LIMIT && dwarf_hasattr(&die, DW_AT_abstract_origin);
         depth++)
        die = die_reference(&die, DW_AT_abstract_origin);
    return die;
}

/* g++ declares these for all the variants of a constructor or destructor, and few take them. */
static bool is_optional(Dwarf_Die *parameter)
{
    const char *name = die_string(parameter, DW_AT_name);
    return die_flag(parameter, DW_AT_artificial) &&
           (!name || g_str_equal(name, "__in_chrg") || g_str_equal(name, "__vtt_parm"));
}

/* The entry of some code may list its parameters in any order, and leave some out. */
static void read_parameters(struct dwarf_prototype *prototype, Dwarf_Die *origin)
{
    g_autoptr(GArray) declared = g_array_new(false, false, sizeof(Dwarf_Die));
    g_autoptr(GArray) placed = g_array_new(false, false, sizeof(Dwarf_Die));
    list_parameters(origin, declared, &prototype->flags, false);
    list_parameters(&prototype->die, placed, &prototype->flags, false);
    g_autoptr(GHashTable) by_origin = g_hash_table_new(NULL, NULL);
    for (guint i = placed->len; i--;) {
        Dwarf_Die *die = &g_array_index(placed, Dwarf_Die, i);
        g_hash_table_insert(by_origin, find_origin(*die).addr, die);
    }
    for (guint i = 0; i < declared->len; i++) {
        struct dwarf_parameter parameter = {.declared = g_array_index(declared, Dwarf_Die, i)};
        const Dwarf_Die *found = g_hash_table_lookup(by_origin, parameter.declared.addr);
        if (found)
            parameter.placed = *found;
        if (found || i == 0 || !is_optional(&parameter.declared))
            g_array_append_val(prototype->parameters, parameter);
        if (i == 0 && die_flag(&parameter.declared, DW_AT_artificial))
            prototype->flags |= CCS_METHOD;
    }
}

static bool is_structor(struct dwarf_prototype *prototype)
{
    const char *name = die_string(&prototype->die, DW_AT_name);
    if (!(prototype->flags & CCS_METHOD) || !name || !prototype->parameters->len)
        return false;
    Dwarf_Die this = g_array_index(prototype->parameters, struct dwarf_parameter, 0).declared;
    Dwarf_Die pointer = bare_type_die(die_reference(&this, DW_AT_type));
    Dwarf_Die record = bare_type_die(die_reference(&pointer, DW_AT_type));
    return *name == '~' ? !g_str_has_suffix(die_link_name(&prototype->die), "D0Ev")
                        : is_constructor_name(name, &record);
}

struct dwarf_prototype read_dwarf_prototype(const struct dwarf_index *index, Dwarf_Die die)
{
    Dwarf_Die origin = find_origin(die);
    const struct unit *unit =
        unit_of(index, &origin) ? unit_of(index, &origin) : unit_of(index, &die);
    struct dwarf_prototype prototype = {
        .die = die,
        .result = die,
        .unit = unit,
        .parameters = g_array_new(false, false, sizeof(struct dwarf_parameter)),
        .is_old_style =
            !(unit ? unit->is_cxx : index->has_cxx) && !die_flag(&die, DW_AT_prototyped)};
    read_convention(&prototype);
    read_parameters(&prototype, &origin);
    prototype.is_structor = is_structor(&prototype);
    if (prototype.is_old_style)
        prototype.flags = 0;
    if (dwarf_tag(&origin) == DW_TAG_invalid)
        prototype.error = "its debug information is damaged or missing";
    else if (unit && !unit->has_types)
        prototype.error = "its debug information has no types; compile it with -g, not -g1";
    return prototype;
}

void dwarf_prototype_release(struct dwarf_prototype *prototype)
{
    g_array_unref(prototype->parameters);
}
