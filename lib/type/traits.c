/* A type's traits, from those of its members. */
#include "base/compiler.h"
#include "type/type.h"

static bool has_integer_size(const ccs_type *type)
{
    return is_power_of_two(type->info.size) && type->info.size <= 16;
}

static void add_member_traits(struct traits *traits, const ccs_field *field)
{
    const ccs_type *member = field->type;
    const struct traits *own = &member->traits;
    if (field->flags & CCS_FIELD_BITS) {
        traits->bitfield_align = greater(traits->bitfield_align, member->info.align);
        traits->is_empty &= (field->flags & CCS_FIELD_UNNAMED) != 0;
        return;
    }
    traits->is_empty &= own->is_empty && !own->is_class;
    traits->is_flexible |= own->is_flexible;
    traits->is_nontrivial |= own->is_nontrivial;
    traits->has_destructor |= own->has_destructor;
    traits->has_no_mode |= is_flexible_array(member) || (member->info.size && own->has_no_mode);
    traits->required_align =
        greater(traits->required_align, greater(field->align, own->required_align));
}

static void find_record_traits(ccs_type *type)
{
    const ccs_type_info *info = &type->info;
    struct traits traits = {.required_align = type->traits.required_align,
                            .is_empty = true,
                            .is_class = info->record_flags & CLASS_FLAGS,
                            .is_nontrivial = info->record_flags & CCS_RECORD_NONTRIVIAL,
                            .has_destructor = info->record_flags & CCS_RECORD_DESTRUCTOR};
    for (const ccs_field *field = info->fields; field != info->fields + info->count; field++) {
        add_member_traits(&traits, field);
        if (field->type->info.size == info->size && info->kind == CCS_STRUCT &&
            !(field->flags & CCS_FIELD_BITS))
            traits.filler = field->type->traits.filler;
    }
    if (traits.has_destructor && info->size > type->target->model.destructible_size_limit)
        traits.is_nontrivial = true;
    if (traits.has_no_mode)
        traits.filler = NULL;
    traits.has_no_mode |= !traits.filler && !has_integer_size(type);
    type->traits = traits;
}

static void find_array_traits(ccs_type *type)
{
    const struct traits *each = &type->info.element->traits;
    const uint64_t count = type->info.count;
    /* An array of one has its element's mode, and ARM gives none to an aggregate aligned to less
     * than its size. */
    const ccs_type_info *element = &type->info.element->bare->info;
    const bool lacks_mode =
        count == 1 ? !each->filler && element->align < element->size : !has_integer_size(type);
    type->traits = (struct traits){
        .filler = count == 1 ? each->filler : NULL,
        .required_align = each->required_align,
        .has_no_mode = each->has_no_mode || lacks_mode,
        .is_empty = count != CCS_FLEXIBLE && (!count || each->is_empty),
        .is_flexible = count == CCS_FLEXIBLE,
        .is_class = count && each->is_class,
        .is_nontrivial = each->is_nontrivial,
        .has_destructor = each->has_destructor,
    };
}

void ccs__find_traits(ccs_type *type)
{
    switch (type->info.kind) {
    case CCS_ALIGNED:
        type->traits = type->info.element->traits;
        type->traits.required_align = greater(type->info.align, type->bare->traits.required_align);
        break;
    case CCS_ATOMIC:
        if (!has_quirk(type->target, QUIRK_ATOMIC_IS_DISTINCT))
            type->traits = type->info.element->traits;
        break;
    case CCS_STRUCT:
    case CCS_UNION:
        find_record_traits(type);
        break;
    case CCS_ARRAY:
        find_array_traits(type);
        break;
    default:
        type->traits.filler = type;
        break;
    }
}
