/* Building structs and unions, and checking what the caller says of them. */
#include "base/compiler.h"
#include "type/type.h"

#include <string.h>

enum {
    KNOWN_FIELD_FLAGS = CCS_FIELD_BITS | CCS_FIELD_UNNAMED | CCS_FIELD_PACKED,
    KNOWN_RECORD_FLAGS = CCS_RECORD_UNION | CCS_RECORD_PACKED | CCS_RECORD_TRANSPARENT |
                         CCS_RECORD_LAID_OUT | CLASS_FLAGS | CCS_RECORD_MS_STRUCT |
                         CCS_RECORD_GCC_STRUCT
};

static bool is_optional_alignment(uint32_t align)
{
    return !align || (is_power_of_two(align) && align <= TYPE_ALIGN_LIMIT);
}

static uint64_t value_bits(const ccs_type *integer)
{
    if (integer->info.kind == CCS_BITINT)
        return integer->info.count;
    return integer->info.kind == CCS_BOOL ? 1 : 8 * integer->info.size;
}

static ccs_status check_field(const ccs_types *types, const ccs_field *field, bool may_be_flexible)
{
    const ccs_status status = ccs__check_member(types, field->type);
    if (status != CCS_OK)
        return status;
    if ((field->flags & ~(uint32_t)KNOWN_FIELD_FLAGS) || USES_RESERVED(field))
        return CCS_ERR_INVALID;
    if (!is_optional_alignment(field->align))
        return CCS_ERR_BAD_LAYOUT;
    if (is_flexible_array(field->type) && !may_be_flexible)
        return CCS_ERR_BAD_TYPE;
    if (!(field->flags & CCS_FIELD_BITS))
        return field->bit_width || (field->flags & CCS_FIELD_UNNAMED) ? CCS_ERR_INVALID : CCS_OK;
    const ccs_type *declared = field->type->bare;
    return is_integer(declared) && field->bit_width <= value_bits(declared) ? CCS_OK
                                                                            : CCS_ERR_BAD_TYPE;
}

/* What the fields would give the record, had we laid it out. */
static uint32_t derive_natural_align(const ccs_target *target, const ccs_record *record,
                                     ccs_field *fields)
{
    ccs_type_info own = {.natural_align = record->align};
    if (record->field_count)
        (void)ccs__lay_out(target, record, fields, &own);
    for (size_t i = 0; i < record->field_count; i++)
        fields[i].bit_offset = record->fields[i].bit_offset;
    return lesser(own.natural_align, record->align);
}

static ccs_status take_layout(const ccs_target *target, const ccs_record *record, ccs_field *fields,
                              ccs_type_info *info)
{
    if (record->size >= TYPE_SIZE_LIMIT)
        return CCS_ERR_TOO_LARGE;
    if (!record->align || !is_optional_alignment(record->natural_align) ||
        record->natural_align > record->align)
        return CCS_ERR_BAD_LAYOUT;
    /* It could mean opaque bytes, which travel, or an empty class, which may not. */
    if (record->size && !record->field_count && !(record->flags & CLASS_FLAGS))
        return CCS_ERR_BAD_LAYOUT;
    for (size_t i = 0; i < record->field_count; i++) {
        const ccs_field *field = &info->fields[i];
        const bool is_bits = field->flags & CCS_FIELD_BITS;
        const uint64_t bits = is_bits ? field->bit_width : 8 * field->type->info.size;
        if ((!is_bits && field->bit_offset % 8) || field->bit_offset > 8 * record->size ||
            bits > 8 * record->size - field->bit_offset ||
            (info->kind == CCS_UNION && field->bit_offset))
            return CCS_ERR_BAD_LAYOUT;
    }
    info->size = record->size;
    info->align = record->align;
    info->natural_align = record->natural_align ? record->natural_align
                                                : derive_natural_align(target, record, fields);
    return CCS_OK;
}

/* Both compilers ignore the attribute unless the first member can stand for the whole union. */
static bool can_be_transparent(const ccs_type_info *info)
{
    if (info->kind != CCS_UNION || !info->count)
        return false;
    const ccs_type *first = unqualified(info->fields[0].type);
    return first->info.size == info->size && !is_float(first) && !is_complex_float(first) &&
           first->info.kind != CCS_VECTOR && first->info.kind != CCS_SCALABLE;
}

ccs_status ccs__build_record(ccs_types *types, const ccs_record *record, ccs_field *fields,
                             const ccs_type **type)
{
    const bool is_union = record->flags & CCS_RECORD_UNION;
    for (size_t i = 0; i < record->field_count; i++) {
        const ccs_status status =
            check_field(types, &fields[i], is_union || i + 1 == record->field_count);
        if (status != CCS_OK)
            return status;
        if (is_zero_width(&fields[i]))
            fields[i].flags |= CCS_FIELD_UNNAMED;
    }
    ccs_type_info info = {.kind = is_union ? CCS_UNION : CCS_STRUCT,
                          .count = record->field_count,
                          .fields = fields,
                          .record_flags = record->flags};
    const bool is_laid_out = record->flags & CCS_RECORD_LAID_OUT;
    const ccs_status status = is_laid_out ? take_layout(types->target, record, fields, &info)
                                          : ccs__lay_out(types->target, record, fields, &info);
    if (status != CCS_OK)
        return status;
    if ((record->flags & CCS_RECORD_TRANSPARENT) && !can_be_transparent(&info))
        return CCS_ERR_BAD_TYPE;
    const bool has_attribute = is_laid_out ? info.natural_align < record->align : record->align;
    return ccs__type_finish(types, &info, has_attribute ? info.align : 0, type);
}

ccs_status ccs_type_record(ccs_types *types, const ccs_record *record, const ccs_type **type)
{
    if (type)
        *type = NULL;
    if (!types || !record || !type || (record->field_count && !record->fields) ||
        (record->flags & ~(uint32_t)KNOWN_RECORD_FLAGS) || USES_RESERVED(record))
        return CCS_ERR_INVALID;
    if ((record->flags & CCS_RECORD_GCC_STRUCT) && (record->flags & CCS_RECORD_MS_STRUCT))
        return CCS_ERR_INVALID;
    if ((record->flags & CCS_RECORD_GCC_STRUCT) && types->target->model.microsoft_layout)
        return CCS_ERR_UNSUPPORTED;
    if (!is_optional_alignment(record->align) || !is_optional_alignment(record->pack))
        return CCS_ERR_BAD_LAYOUT;
    ccs_field *fields = ccs__arena_take(&types->arena, record->field_count, sizeof *fields);
    if (!fields)
        return CCS_ERR_NO_MEMORY;
    if (record->field_count)
        memcpy(fields, record->fields, record->field_count * sizeof *fields);
    return ccs__build_record(types, record, fields, type);
}

ccs_status ccs_type_struct(ccs_types *types, const ccs_type *const *members, size_t count,
                           const ccs_type **type)
{
    if (!type)
        return CCS_ERR_INVALID;
    const bool is_valid = types && (members || !count);
    ccs_field *fields = is_valid ? ccs__arena_take(&types->arena, count, sizeof *fields) : NULL;
    for (size_t i = 0; fields && i < count; i++)
        fields[i].type = members[i];
    *type = NULL; /* only now, as it may be one of the members */
    if (!fields)
        return is_valid ? CCS_ERR_NO_MEMORY : CCS_ERR_INVALID;
    return ccs__build_record(types, &(ccs_record){.field_count = count}, fields, type);
}

ccs_status ccs_type_opaque(ccs_types *types, uint64_t size, uint32_t align, const ccs_type **type)
{
    if (type)
        *type = NULL;
    if (!types || !type)
        return CCS_ERR_INVALID;
    if (!size || !is_power_of_two(align) || size % align)
        return CCS_ERR_BAD_LAYOUT;
    if (size >= TYPE_SIZE_LIMIT)
        return CCS_ERR_TOO_LARGE;
    ccs_field bytes = {.align = align};
    const ccs_status status =
        ccs_type_array(types, types->target->scalars[CCS_UCHAR], size, &bytes.type);
    const ccs_record record = {.fields = &bytes, .field_count = 1};
    return status == CCS_OK ? ccs_type_record(types, &record, type) : status;
}
