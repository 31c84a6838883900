#include "convert.h"

#include "records.h"
#include "scalars.h"
#include "spelling.h"

#include <string.h>

struct dwarf_converter new_dwarf_converter(const struct dwarf_index *index,
                                           const ccs_target *target, struct declarations *storage)
{
    return (struct dwarf_converter){.index = index,
                                    .target = target,
                                    .storage = storage,
                                    .done = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                    .unfinished =
                                        g_array_new(false, false, sizeof(struct unfinished_type))};
}

void dwarf_converter_release(struct dwarf_converter *converter)
{
    g_hash_table_unref(converter->done);
    g_array_unref(converter->unfinished);
}

/* Each of these fills in `type`, and returns NULL or why it cannot. */

static const char *set_layout(struct dwarf_type *type, const ccs_type *layout)
{
    type->readings = (struct readings){{layout}, layout ? 1 : 0, NULL};
    return layout ? NULL : "this type is not modelled";
}

/* Takes on all that is known of the type that the entry names, but its model. */
static const struct dwarf_type *inherit(struct dwarf_converter *converter, Dwarf_Die *die,
                                        struct dwarf_type *type)
{
    const struct dwarf_type *inner = convert_die(converter, die_reference(die, DW_AT_type));
    struct c_type *model = type->model;
    *type = *inner;
    type->model = model;
    return inner;
}

static const char *convert_alias(struct dwarf_converter *converter, Dwarf_Die *die,
                                 struct dwarf_type *type)
{
    const char *spelling = type->model->spelling;
    type->model = inherit(converter, die, type)->model;
    if (dwarf_tag(die) == DW_TAG_typedef && g_str_has_suffix(type->model->spelling, "(unnamed)"))
        type->model->spelling = spelling;
    ccs_status status = CCS_OK;
    for (size_t i = 0; i < type->readings.count && dwarf_tag(die) == DW_TAG_atomic_type; i++)
        status |= ccs_type_atomic(converter->storage->types, reading_of(type, i),
                                  &type->readings.types[i]);
    return status == CCS_OK ? NULL : "this atomic type is not modelled";
}

static const char *convert_array(struct dwarf_converter *converter, Dwarf_Die *die,
                                 struct dwarf_type *type)
{
    g_autoptr(GArray) counts = g_array_new(false, false, sizeof(uint64_t));
    FOR_EACH_CHILD (subrange, die) {
        uint64_t count = 0;
        if (!count_elements(&subrange, &count))
            return "its size is known only at run time";
        g_array_append_val(counts, count);
    }
    struct c_type *element = inherit(converter, die, type)->model;
    const bool is_vector = die_flag(die, DW_AT_GNU_vector);
    type->has_vector |= is_vector;
    type->is_empty_class = false;
    if (type->error || !counts->len)
        return type->error ? NULL : "its bounds are missing";
    for (guint dimension = counts->len; dimension--;) {
        const uint64_t count = g_array_index(counts, uint64_t, dimension);
        for (size_t i = 0; i < type->readings.count; i++) {
            const ccs_type **layout = &type->readings.types[i];
            const ccs_status status =
                is_vector
                    ? ccs_type_vector(converter->storage->types, *layout, (uint32_t)count, layout)
                    : ccs_type_array(converter->storage->types, *layout, count, layout);
            if (status != CCS_OK)
                return ccs_status_message(status);
        }
        struct c_type *row =
            dimension ? declarations_allocate(converter->storage, 1, sizeof *row) : type->model;
        *row = (struct c_type){type->model->spelling, type->readings.types[0],
                               .target = is_vector ? NULL : element};
        element = row;
    }
    return NULL;
}

/* Itanium C++ ABI 2.3: an offset, or for a function a pair of words. */
static const char *convert_member_pointer(struct dwarf_converter *converter, Dwarf_Die *die,
                                          struct dwarf_type *type)
{
    const ccs_type *word = ccs_type_scalar(converter->target, CCS_POINTER);
    Dwarf_Die member = bare_type_die(die_reference(die, DW_AT_type));
    if (member.addr && dwarf_tag(&member) == DW_TAG_subroutine_type)
        ccs_type_struct(converter->storage->types, (const ccs_type *[]){word, word}, 2, &word);
    return set_layout(type, word);
}

static const char *convert_record(struct dwarf_converter *converter, Dwarf_Die *die,
                                  struct dwarf_type *type)
{
    if (dwarf_hasattr(die, DW_AT_declaration)) {
        /* A compiler describes a class in just one of the units that use it. */
        g_autofree char *name = qualified_name(converter->index, die);
        const Dwarf_Die *definition =
            name ? g_hash_table_lookup(converter->index->classes, name) : NULL;
        if (definition)
            *type = *convert_die(converter, *definition);
        else
            type->error = declarations_format(
                converter->storage, "'%s': incomplete type%s", type->model->spelling,
                converter->index->has_cxx
                    ? "; -fstandalone-debug or -femit-class-debug-always describes every class"
                    : "");
        return NULL;
    }
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(struct dwarf_member));
    FOR_EACH_CHILD (child, die) {
        if (!is_data_member(&child))
            continue;
        const struct dwarf_member member = {
            child, convert_die(converter, die_reference(&child, DW_AT_type))};
        if (!member.type->readings.count && !member.type->error)
            return "a member has no type";
        g_array_append_val(members, member);
    }
    const char *cause = build_dwarf_record(converter, die, members, type);
    type->model->error = type->error;
    const struct unfinished_type unfinished = {type->model, *die};
    if (type->is_nontrivial)
        g_array_append_val(converter->unfinished, unfinished);
    return cause;
}

static const char *convert_by_tag(struct dwarf_converter *converter, Dwarf_Die *die,
                                  struct dwarf_type *type)
{
    const struct unfinished_type unfinished = {type->model, *die};
    switch (dwarf_tag(die)) {
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        return set_layout(type, read_scalar(converter->target, converter->storage->types, die));
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        g_array_append_val(converter->unfinished, unfinished);
        return set_layout(type, ccs_type_scalar(converter->target, CCS_POINTER));
    case DW_TAG_unspecified_type:
        return set_layout(type, strstr(type->model->spelling, "nullptr")
                                    ? ccs_type_scalar(converter->target, CCS_POINTER)
                                    : NULL);
    case DW_TAG_subroutine_type:
        g_array_append_val(converter->unfinished, unfinished);
        return NULL;
    case DW_TAG_typedef:
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type:
        return convert_alias(converter, die, type);
    case DW_TAG_array_type:
        return convert_array(converter, die, type);
    case DW_TAG_ptr_to_member_type:
        return convert_member_pointer(converter, die, type);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        return convert_record(converter, die, type);
    case DW_TAG_invalid:
        return "its debug information is damaged or missing";
    default:
        return set_layout(type, NULL);
    }
}

static const char *impose_alignment(struct dwarf_converter *converter, Dwarf_Die *die,
                                    struct dwarf_type *type)
{
    const uint32_t align = is_record_die(die) ? 0 : (uint32_t)die_number(die, DW_AT_alignment, 0);
    for (size_t i = 0; align && i < type->readings.count; i++) {
        const ccs_type **layout = &type->readings.types[i];
        if (ccs_type_describe(*layout)->align != align &&
            ccs_type_aligned(converter->storage->types, *layout, align, layout) != CCS_OK)
            return "its alignment is impossible";
    }
    return NULL;
}

const struct dwarf_type *convert_die(struct dwarf_converter *converter, Dwarf_Die die)
{
    struct dwarf_type *known = g_hash_table_lookup(converter->done, die.addr);
    if (known)
        return known;
    g_autofree char *spelling = spell_die(converter->index, die);
    struct c_type *model = declarations_allocate(converter->storage, 1, sizeof *model);
    model->spelling = declarations_intern(converter->storage, spelling);
    known = g_new(struct dwarf_type, 1);
    *known = (struct dwarf_type){model, .error = die.addr ? "a type contains itself" : NULL};
    g_hash_table_insert(converter->done, die.addr, known);
    if (!die.addr)
        return known;

    struct dwarf_type type = {.model = model};
    const char *cause = ++converter->depth > DIE_DEPTH_LIMIT
                            ? "types nest more than 1000 deep"
                            : convert_by_tag(converter, &die, &type);
    converter->depth--;
    cause = cause ? cause : impose_alignment(converter, &die, &type);
    if (cause) {
        type.model = model;
        type.error = model->error =
            declarations_format(converter->storage, "'%s': %s", spelling, cause);
    }
    if (type.error)
        type.readings.count = 0;
    model->layout = type.readings.count ? type.readings.types[0] : NULL;
    *known = type;
    return known;
}
