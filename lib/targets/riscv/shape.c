#include "targets/riscv/family.h"

static void add_member(struct riscv_shape *shape, struct flat_member member)
{
    if (shape->count < MEMBER_LIMIT)
        shape->members[shape->count] = member;
    shape->count = (uint8_t)lesser(shape->count + 1U, NOT_FLAT);
}

static void add_scalar(struct riscv_shape *shape, const ccs_type *type, uint64_t offset,
                       uint64_t size, bool is_in_complex)
{
    const ccs_target *target = type->target;
    const bool is_integral = is_integer(type) && (size <= xlen(target) || is_in_complex);
    if (!is_integral && !(is_float(type) && size <= abi_flen(target)))
        shape->count = NOT_FLAT;
    else
        add_member(shape, (struct flat_member){type, offset, (uint8_t)size, is_in_complex});
}

static void add_nested(struct riscv_shape *shape, const ccs_type *type, uint64_t offset)
{
    const struct riscv_shape *nested = riscv_shape(type);
    if (nested->past_zero_width)
        shape->past_zero_width = (uint8_t)(shape->count + nested->past_zero_width);
    shape->cannot_lead |= nested->cannot_lead && !shape->count;
    if (nested->count == NOT_FLAT)
        shape->count = NOT_FLAT;
    for (unsigned i = 0; i < nested->count && shape->count != NOT_FLAT; i++) {
        struct flat_member member = nested->members[i];
        member.offset += offset;
        add_member(shape, member);
    }
}

/* Zero-length arrays and arrays of empty records are ignored, but in C++ the latter have a size. */
static void flatten_array(const ccs_type *type, struct riscv_shape *shape)
{
    const ccs_target *target = type->target;
    const ccs_type *element = type->info.element;
    const struct riscv_shape *each = riscv_shape(element);
    const uint64_t count = type->info.count;
    const bool has_empty_classes = count && each->is_empty && element->traits.is_class &&
                                   !has_quirk(target, QUIRK_FLATTENS_CLASSES_AS_C);
    const bool is_refused =
        has_quirk(target, QUIRK_EMPTY_ARRAYS_COUNT) && (!each->count || each->count == NOT_FLAT);
    if (count == CCS_FLEXIBLE || has_empty_classes || is_refused) {
        shape->count = NOT_FLAT;
        return;
    }
    shape->is_empty = !count || each->is_empty;
    for (uint64_t i = 0; i < count && i < NOT_FLAT; i++)
        add_nested(shape, element, i * element->info.size);
}

static bool is_empty_record(const ccs_type *type)
{
    if (has_quirk(type->target, QUIRK_FLATTENS_CLASSES_AS_C))
        return type->traits.is_empty;
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        if (!(field->flags & CCS_FIELD_UNNAMED) && !riscv_shape(field->type)->is_empty)
            return false;
    }
    return true;
}

static bool is_counted_empty_array(const ccs_type *record, const ccs_field *field)
{
    const ccs_type_info *member = &field->type->bare->info;
    return member->kind == CCS_ARRAY && !member->count && !record->traits.is_class &&
           has_quirk(record->target, QUIRK_EMPTY_ARRAYS_COUNT);
}

/* Zero-length bit-fields are ignored, and any other is an integer. */
static void flatten_struct(const ccs_type *type, struct riscv_shape *shape)
{
    bool has_zero_width = false;
    for (uint64_t i = 0; i < type->info.count && shape->count != NOT_FLAT; i++) {
        const ccs_field *field = &type->info.fields[i];
        if (is_zero_width(field)) {
            has_zero_width = true;
            continue;
        }
        if (field->flags & CCS_FIELD_BITS)
            add_scalar(shape, field->type->bare, field->bit_offset / 8,
                       (field->bit_offset % 8 + field->bit_width + 7) / 8, false);
        else if (is_counted_empty_array(type, field))
            shape->count = NOT_FLAT;
        else
            add_nested(shape, field->type, field->bit_offset / 8);
        if (has_zero_width)
            shape->past_zero_width = shape->count;
    }
    shape->cannot_lead |= !shape->count && has_quirk(type->target, QUIRK_FLATTENS_CLASSES_AS_C);
}

/* Unions are never flattened. */
static void flatten_record(const ccs_type *type, struct riscv_shape *shape)
{
    shape->is_empty = is_empty_record(type);
    if (shape->is_empty && has_quirk(type->target, QUIRK_IGNORES_PADDING))
        return;
    if (type->info.kind == CCS_UNION)
        shape->count = NOT_FLAT;
    else
        flatten_struct(type, shape);
}

/* A mode needs its alignment, at every level. */
static bool has_float_mode(const ccs_type *type)
{
    const ccs_type *filler = type->traits.filler;
    if (!filler || filler == type)
        return is_float(type) || is_complex_float(type);
    if (type->info.align < filler->info.align)
        return false;
    if (type->info.kind == CCS_ARRAY)
        return riscv_shape(type->info.element)->has_float_mode;
    const ccs_field *field = type->info.fields;
    while (field->type->traits.filler != filler)
        field++;
    return riscv_shape(field->type)->has_float_mode;
}

/* A base class is given as a field, and looks like any other of its type. */
static void note_bases(const ccs_type *type, struct riscv_shape *shape)
{
    const ccs_type_info *info = &type->info;
    const bool is_struct = info->kind == CCS_STRUCT;
    const uint64_t count = is_struct ? info->count : info->kind == CCS_ARRAY;
    shape->holds_real = is_float(type) || info->kind == CCS_COMPLEX;
    shape->may_inherit = is_struct && count && type->traits.is_class &&
                         info->fields->type->bare->info.kind == CCS_STRUCT;
    for (uint64_t i = 0; i < count; i++) {
        const struct riscv_shape *inner =
            riscv_shape(is_struct ? info->fields[i].type : info->element);
        shape->holds_real |= inner->holds_real;
        shape->may_inherit |= inner->may_inherit;
    }
}

const void *ccs__riscv_shape(const ccs_type *type, struct arena *arena)
{
    struct riscv_shape *shape = ccs__arena_take(arena, 1, sizeof *shape);
    if (!shape)
        return NULL;
    if (is_record(type)) {
        flatten_record(type, shape);
    } else if (type->info.kind == CCS_ARRAY) {
        flatten_array(type, shape);
    } else if (type->info.kind == CCS_COMPLEX) {
        const ccs_type *real = type->info.element->bare;
        add_scalar(shape, real, 0, real->info.size, true);
        add_scalar(shape, real, real->info.size, real->info.size, true);
    } else {
        add_scalar(shape, type, 0, type->info.size, false);
    }
    shape->has_float_mode = has_float_mode(type);
    if (has_quirk(type->target, QUIRK_SKIPS_BASES))
        note_bases(type, shape);
    return shape;
}
