/* Where a record's members lie: by the System V rules, or by Microsoft's. */
#include "base/compiler.h"
#include "type/type.h"

enum { MICROSOFT_EMPTY_SIZE = 4 };

struct layout {
    const ccs_target *target;
    const ccs_record *record;
    uint64_t next; /* the first free bit; always 0 in a union */
    uint64_t end;  /* the bit after the last that is used */
    uint32_t align;
    bool is_ms_struct;

    /* Microsoft keeps a run of bit-fields in one unit while their types are of one size. */
    uint64_t unit_size;
    uint64_t unit_bits_left;
    uint32_t required_align;
};

static bool is_union(const struct layout *layout)
{
    return layout->record->flags & CCS_RECORD_UNION;
}

static bool is_packed(const struct layout *layout, const ccs_field *field)
{
    return (layout->record->flags & CCS_RECORD_PACKED) || (field->flags & CCS_FIELD_PACKED);
}

static uint32_t within_pack(const struct layout *layout, uint32_t align)
{
    return layout->record->pack ? lesser(align, layout->record->pack) : align;
}

static uint64_t next_aligned(const struct layout *layout, uint32_t align)
{
    return align_up(layout->next, UINT64_C(8) * align);
}

static void occupy(struct layout *layout, ccs_field *field, uint64_t offset, uint64_t bits)
{
    field->bit_offset = offset;
    if (offset + bits > layout->end)
        layout->end = offset + bits;
    if (!is_union(layout))
        layout->next = offset + bits;
}

static uint32_t member_align(const struct layout *layout, const ccs_type *type)
{
    const ccs_type *scalar = type->bare;
    if (!layout->is_ms_struct || !has_quirk(layout->target, QUIRK_MS_STRUCT_BY_SIZE))
        return type->info.align;
    while (scalar->info.kind == CCS_ARRAY)
        scalar = scalar->info.element->bare;
    const bool is_arithmetic = scalar->info.kind < CCS_BITINT && scalar->info.kind != CCS_POINTER;
    return greater(type->info.align, is_arithmetic ? (uint32_t)scalar->info.size : 1);
}

static void place_member(struct layout *layout, ccs_field *field)
{
    const uint32_t own = is_packed(layout, field) ? 1 : member_align(layout, field->type);
    layout->unit_size = 0;
    const uint32_t align = within_pack(layout, greater(own, field->align));
    occupy(layout, field, next_aligned(layout, align), 8 * field->type->info.size);
    layout->align = greater(layout->align, align);
}

/* GCC first aligns the field as it asks, then counts the aligned units that its bits would
 * touch. Clang first counts the bits past the last boundary. They differ only where an attribute
 * aligns the field or its type. */
static uint64_t find_bits(const struct layout *layout, const ccs_field *field)
{
    const bool aligns_first = has_quirk(layout->target, QUIRK_ALIGNS_BITS_FIRST);
    const uint32_t pack = layout->record->pack;
    const bool obeys = field->align && (aligns_first || !pack || field->align <= pack);
    const uint64_t asked =
        obeys ? next_aligned(layout, within_pack(layout, field->align)) : layout->next;
    if (pack || is_packed(layout, field))
        return asked;
    const uint64_t unit =
        UINT64_C(8) * greater(field->type->info.align, aligns_first ? 1 : field->align);
    const uint64_t size = 8 * field->type->info.size;
    const uint64_t reach = ((aligns_first ? asked : layout->next) & (unit - 1)) + field->bit_width;
    const bool straddles = aligns_first ? align_up(reach, unit) > size : reach > size;
    return straddles ? align_up(asked, unit) : asked;
}

static void place_bits(struct layout *layout, ccs_field *field)
{
    uint32_t align = greater(field->type->info.align, field->align);
    if (!field->bit_width) {
        /* Packing never weakens a zero-width bit-field. */
        layout->next = next_aligned(layout, align);
    } else {
        layout->next = find_bits(layout, field);
        align = is_packed(layout, field) && !layout->record->pack ? greater(1, field->align)
                                                                  : within_pack(layout, align);
    }
    occupy(layout, field, layout->next, field->bit_width);
    if (!(field->flags & CCS_FIELD_UNNAMED) || layout->target->model.unnamed_bitfields_align)
        layout->align = greater(layout->align, align);
}

/* Puts a bit-field in what is left of the current unit, if its type is of that size and it fits. */
static bool join_unit(struct layout *layout, ccs_field *field)
{
    if (!field->bit_width || is_union(layout) || field->type->info.size != layout->unit_size ||
        field->bit_width > layout->unit_bits_left)
        return false;
    field->bit_offset = layout->next - layout->unit_bits_left;
    layout->unit_bits_left -= field->bit_width;
    return true;
}

/* How a bit-field under ms_struct aligns its unit, and its record. */
struct unit_alignment {
    uint32_t unit, record;
};

static struct unit_alignment unit_alignment(const struct layout *layout, const ccs_field *field)
{
    const uint32_t size = (uint32_t)field->type->info.size;
    const bool is_ignored = !field->bit_width && (!layout->unit_size || is_union(layout));
    if (has_quirk(layout->target, QUIRK_MS_STRUCT_BY_SIZE)) {
        uint32_t align = greater(is_ignored ? 1 : size, field->align);
        align = is_union(layout) ? 1 : field->bit_width ? within_pack(layout, align) : align;
        return (struct unit_alignment){align, align};
    }
    const uint32_t own = within_pack(layout, greater(field->type->info.align, field->align));
    const uint32_t asked = within_pack(layout, greater(1, field->align));
    const bool is_loose = is_packed(layout, field);
    /* A unit that follows one of its own size needs no padding, wherever that one lies. */
    return (struct unit_alignment){is_ignored || is_loose || size == layout->unit_size ? asked
                                                                                       : own,
                                   is_ignored || (is_loose && field->bit_width) ? 1 : own};
}

/* GCC's and Clang's imitation of Microsoft's bit-fields, in a record that is otherwise System V's.
 */
static void place_ms_struct_bits(struct layout *layout, ccs_field *field)
{
    const uint64_t size = field->type->info.size;
    const bool is_by_size = has_quirk(layout->target, QUIRK_MS_STRUCT_BY_SIZE);
    const struct unit_alignment align = unit_alignment(layout, field);
    layout->align = greater(layout->align, align.record);
    if (join_unit(layout, field))
        return;
    uint64_t bits = field->bit_width ? 8 * size : 0;
    if (is_union(layout))
        bits = !is_by_size ? field->bit_width : bits ? bits : 8;
    else if (is_by_size && !bits && size == layout->unit_size)
        layout->end = layout->next -= layout->unit_bits_left;
    occupy(layout, field, next_aligned(layout, align.unit), bits);
    layout->unit_size = field->bit_width ? size : 0;
    layout->unit_bits_left = 8 * size - field->bit_width;
}

/* Packing lowers a member's own alignment, but never one that an attribute asked for. A
 * #pragma pack wider than a pointer does nothing. */
static uint32_t microsoft_align(const struct layout *layout, const ccs_field *field,
                                uint32_t required)
{
    uint32_t own = field->type->bare->info.align;
    if (is_packed(layout, field))
        own = 1;
    else if (layout->record->pack <= layout->target->info.pointer_size)
        own = within_pack(layout, own);
    return greater(own, required);
}

static void place_microsoft(struct layout *layout, ccs_field *field)
{
    const uint64_t size = field->type->info.size;
    const bool is_bits = field->flags & CCS_FIELD_BITS;
    if (is_zero_width(field) && !layout->unit_size) {
        field->bit_offset = layout->next;
        return;
    }
    if (join_unit(layout, field))
        return;
    const uint32_t required = greater(field->align, field->type->traits.required_align);
    const uint32_t align = microsoft_align(layout, field, required);
    const bool takes_room = !is_zero_width(field) || is_union(layout);
    occupy(layout, field, next_aligned(layout, align), takes_room ? 8 * size : 0);
    layout->unit_size = field->bit_width ? size : 0;
    layout->unit_bits_left = 8 * size - field->bit_width;
    if (!is_bits)
        layout->required_align = greater(layout->required_align, required);
    if (!is_bits || !is_union(layout))
        layout->align = greater(layout->align, align);
}

static bool has_member(const ccs_field *fields, size_t count)
{
    while (count && is_zero_width(&fields[count - 1]))
        count--;
    return count;
}

/* A unit cannot be aligned by a size that is no power of two, as a wide _BitInt's can be. */
static bool has_no_unit(const struct layout *layout, const ccs_field *field)
{
    return layout->is_ms_struct && (field->flags & CCS_FIELD_BITS) &&
           has_quirk(layout->target, QUIRK_MS_STRUCT_BY_SIZE) &&
           !is_power_of_two(field->type->info.size);
}

ccs_status ccs__lay_out(const ccs_target *target, const ccs_record *record, ccs_field *fields,
                        ccs_type_info *info)
{
    struct layout layout = {.target = target, .record = record, .align = 1};
    layout.is_ms_struct = is_ms_struct(target, record->flags);
    for (size_t i = 0; i < record->field_count; i++) {
        if (layout.next / 8 + fields[i].type->info.size >= TYPE_SIZE_LIMIT)
            return CCS_ERR_TOO_LARGE;
        if (has_no_unit(&layout, &fields[i]))
            return CCS_ERR_UNSUPPORTED;
        if (target->model.microsoft_layout)
            place_microsoft(&layout, &fields[i]);
        else if (layout.is_ms_struct && (fields[i].flags & CCS_FIELD_BITS))
            place_ms_struct_bits(&layout, &fields[i]);
        else if (fields[i].flags & CCS_FIELD_BITS)
            place_bits(&layout, &fields[i]);
        else
            place_member(&layout, &fields[i]);
    }
    info->natural_align = layout.align;
    info->align = greater(layout.align, record->align);
    info->size = align_up((layout.end + 7) / 8, info->align);
    if (!info->size && (record->flags & CLASS_FLAGS) && !has_member(fields, record->field_count))
        info->size = info->align;
    if (!info->size && target->model.microsoft_layout) {
        const bool is_required =
            greater(layout.required_align, record->align) >= MICROSOFT_EMPTY_SIZE;
        info->size = is_required ? info->align : MICROSOFT_EMPTY_SIZE;
    }
    return CCS_OK;
}
