#include "virtuals.h"

#include "convert.h"

enum { SLOT_LIMIT = 1 << 16, DESTRUCTOR_SLOTS = 2 };

/* SLOT_LIMIT if it has none. */
static guint slot_of(Dwarf_Die *method)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    if (dwarf_getlocation(dwarf_attr(method, DW_AT_vtable_elem_location, &attribute), &operations,
                          &count) != 0 ||
        count != 1 || operations->atom != DW_OP_constu)
        return SLOT_LIMIT;
    return (guint)MIN(operations->number, SLOT_LIMIT);
}

static void put_method(struct dwarf_converter *converter, GArray *slots, Dwarf_Die *method)
{
    const guint slot = slot_of(method);
    if (slot == SLOT_LIMIT)
        return;
    const struct unfinished_type unfinished = {
        declarations_allocate(converter->storage, 1, sizeof(struct c_type)), *method};
    unfinished.model->spelling = die_string(method, DW_AT_name);
    g_array_append_val(converter->unfinished, unfinished);
    g_array_set_size(slots, MAX(slots->len, slot + 1));
    g_array_index(slots, struct c_member, slot) =
        (struct c_member){unfinished.model->spelling, unfinished.model};
}

void read_virtual_table(struct dwarf_converter *converter, Dwarf_Die *record, struct c_type *model)
{
    GArray *slots = g_array_new(false, true, sizeof(struct c_member));
    bool lacks_destructor = false;
    FOR_EACH_CHILD (child, record) {
        const bool is_virtual = die_number(&child, DW_AT_virtuality, 0) != DW_VIRTUALITY_none;
        const char *name = die_string(&child, DW_AT_name);
        if (dwarf_tag(&child) == DW_TAG_inheritance && !is_virtual && !slots->len) {
            const struct c_type *base =
                convert_die(converter, die_reference(&child, DW_AT_type))->model;
            g_array_append_vals(slots, base->virtuals, (guint)base->virtual_count);
        } else if (is_virtual && name && *name == '~') {
            lacks_destructor = true;
        } else if (is_virtual && name) {
            put_method(converter, slots, &child);
        }
    }
    /* GCC gives a destructor no slot, so it has those that are left. */
    for (guint i = 0; i < slots->len; i++)
        lacks_destructor &= g_array_index(slots, struct c_member, i).type != NULL;
    g_array_set_size(slots, slots->len + (lacks_destructor ? DESTRUCTOR_SLOTS : 0));
    model->virtual_count = slots->len;
    model->virtuals = declarations_keep(converter->storage, g_array_free(slots, false));
}
