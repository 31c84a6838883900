#include "layouts.h"

#include <glib.h>

/* Gaps beyond this are not put down to unnamed bit-fields. */
enum { GAP_LIMIT_BITS = 8 * 4096 };

enum packing {
    UNPACKED,
    PACKED_RECORD,
    PACKED_MEMBERS, /* only those that must be */
    PRAGMA_PACK_1,
    PRAGMA_PACK_2,
    PRAGMA_PACK_4,
    PRAGMA_PACK_8,
    PACKING_COUNT
};

/* What stands in a gap that alignment does not explain. */
enum filler {
    NO_FILLER,
    LEAST_ALIGNMENT, /* an attribute */
    GREATEST_ALIGNMENT,
    NARROW_BITS,       /* unsigned char : 8 */
    WIDE_BITS,         /* unsigned long long : N */
    NARROW_ZERO_WIDTH, /* the narrowest TYPE : 0 that reaches the next member */
    WIDE_ZERO_WIDTH,   /* the widest */
    FILLER_COUNT
};

struct draft {
    const struct observed_record *observed;
    enum packing packing;
    enum filler filler;
    ccs_record record;
    GArray *fields;
};

static uint64_t round_up(uint64_t number, uint64_t unit)
{
    return (number + unit - 1) / unit * unit;
}

static uint64_t field_bits(const ccs_field *field)
{
    return field->flags & CCS_FIELD_BITS ? field->bit_width
                                         : 8 * ccs_type_describe(field->type)->size;
}

static bool straddles(const ccs_field *field, uint64_t offset)
{
    const ccs_type_info *type = ccs_type_describe(field->type);
    return offset % (8 * (uint64_t)type->align) + field->bit_width > 8 * type->size;
}

static bool must_be_packed(const struct draft *draft, const ccs_field *field)
{
    const uint64_t align = ccs_type_describe(field->type)->align;
    const ccs_record *observed = &draft->observed->record;
    return observed->size % align || (observed->align && observed->align < align) ||
           (field->flags & CCS_FIELD_BITS ? straddles(field, field->bit_offset)
                                          : field->bit_offset % (8 * align));
}

static bool is_packed(const struct draft *draft, const ccs_field *field)
{
    return draft->packing == PACKED_RECORD || field->flags & CCS_FIELD_PACKED;
}

static uint32_t field_align(const struct draft *draft, const ccs_field *field)
{
    const uint32_t own = is_packed(draft, field) ? 1 : ccs_type_describe(field->type)->align;
    const uint32_t align = MAX(own, field->align);
    return draft->record.pack ? MIN(align, draft->record.pack) : align;
}

static uint64_t expected_offset(const struct draft *draft, const ccs_field *field, uint64_t end)
{
    const bool follows_at_once =
        field->flags & CCS_FIELD_BITS && !field->align &&
        (is_packed(draft, field) || draft->record.pack || !straddles(field, end));
    return follows_at_once ? end : round_up(end, 8 * (uint64_t)field_align(draft, field));
}

static void add_unnamed(struct draft *draft, const ccs_type *type, uint64_t width)
{
    const ccs_field field = {
        .type = type, .flags = CCS_FIELD_BITS | CCS_FIELD_UNNAMED, .bit_width = (uint32_t)width};
    g_array_append_val(draft->fields, field);
}

static void add_zero_width(struct draft *draft, uint64_t from, uint64_t to)
{
    static const ccs_kind kinds[] = {CCS_UCHAR, CCS_USHORT, CCS_UINT, CCS_ULLONG};
    const ccs_type *chosen = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const ccs_type *type = ccs_type_scalar(draft->observed->target, kinds[i]);
        if (round_up(from, 8 * (uint64_t)ccs_type_describe(type)->align) == to &&
            (!chosen || draft->filler == WIDE_ZERO_WIDTH))
            chosen = type;
    }
    if (chosen)
        add_unnamed(draft, chosen, 0);
}

/* `align` is that of what follows the gap: a member, or the end of the record. */
static void fill_gap(struct draft *draft, uint64_t from, uint64_t to, uint32_t *align)
{
    const bool is_union = draft->record.flags & CCS_RECORD_UNION;
    if (draft->filler == NO_FILLER || to - from > GAP_LIMIT_BITS)
        return;
    if (draft->filler == GREATEST_ALIGNMENT) {
        *align = (uint32_t)((to & -to) / 8);
    } else if (draft->filler == LEAST_ALIGNMENT) {
        for (*align = 1; 8 * (uint64_t)*align <= to - from;)
            *align *= 2;
    } else if (draft->filler == NARROW_ZERO_WIDTH || draft->filler == WIDE_ZERO_WIDTH) {
        add_zero_width(draft, from, to);
    } else {
        const uint64_t narrow = is_union ? (to <= 16 ? 16 : 32) : 8;
        const uint64_t unit = draft->filler == WIDE_BITS ? 64 : narrow;
        const ccs_kind kind = unit == 64   ? CCS_ULLONG
                              : unit == 32 ? CCS_UINT
                              : unit == 16 ? CCS_USHORT
                                           : CCS_UCHAR;
        for (uint64_t at = is_union ? 0 : from, next = 0; at < to; at = next) {
            next = MIN(round_up(at + 1, unit), to);
            add_unnamed(draft, ccs_type_scalar(draft->observed->target, kind), next - at);
        }
    }
}

static void draft_fields(struct draft *draft)
{
    const ccs_record *observed = &draft->observed->record;
    uint64_t end = 0;
    uint32_t align = MAX(observed->align, 1);
    for (size_t i = 0; i < observed->field_count; i++) {
        ccs_field field = observed->fields[i];
        if (draft->packing == PACKED_MEMBERS && must_be_packed(draft, &field))
            field.flags |= CCS_FIELD_PACKED;
        if (field.bit_offset > expected_offset(draft, &field, end))
            fill_gap(draft, end, field.bit_offset, &field.align);
        g_array_append_val(draft->fields, field);
        end = MAX(end, field.bit_offset + field_bits(&field));
        align = MAX(align, field_align(draft, &field));
    }
    if (8 * observed->size > round_up(end, 8 * (uint64_t)align))
        fill_gap(draft, end, 8 * observed->size, &draft->record.align);
}

static bool has_layout(const ccs_type *type, const ccs_record *observed, bool is_gcc)
{
    const ccs_type_info *info = ccs_type_describe(type);
    const ccs_field *wanted = observed->fields;
    for (uint64_t i = 0; i < info->count; i++)
        if (!(info->fields[i].flags & CCS_FIELD_UNNAMED) &&
            info->fields[i].bit_offset != wanted++->bit_offset)
            return false;
    /* GCC states a record's whole alignment, and Clang what its attribute asked for. */
    return info->size == observed->size &&
           (!is_gcc || !observed->align || info->align == observed->align);
}

static bool try_reading(const struct observed_record *observed, enum packing packing,
                        enum filler filler, struct readings *readings)
{
    g_autoptr(GArray) fields = g_array_new(false, false, sizeof(ccs_field));
    struct draft draft = {observed, packing, filler, observed->record, fields};
    draft.record.size = 0;
    if (packing == PACKED_RECORD)
        draft.record.flags |= CCS_RECORD_PACKED;
    if (packing >= PRAGMA_PACK_1)
        draft.record.pack = 1U << (packing - PRAGMA_PACK_1);
    draft_fields(&draft);
    draft.record.fields = fields->len ? &g_array_index(fields, ccs_field, 0) : NULL;
    draft.record.field_count = fields->len;
    const ccs_type *type = NULL;
    if (ccs_type_record(observed->types, &draft.record, &type) != CCS_OK ||
        !has_layout(type, &observed->record,
                    ccs_target_describe(observed->target)->compiler == CCS_COMPILER_GCC))
        return false;
    if (readings->count < READING_LIMIT)
        readings->types[readings->count++] = type;
    return true;
}

void add_plain_reading(const struct observed_record *observed, struct readings *readings)
{
    try_reading(observed, UNPACKED, NO_FILLER, readings);
}

static bool try_packings(const struct observed_record *observed, enum filler filler,
                         struct readings *readings)
{
    bool found = false;
    for (enum packing packing = PACKED_RECORD; packing < PACKING_COUNT; packing++)
        found |= try_reading(observed, packing, filler, readings);
    return found;
}

void add_hidden_readings(const struct observed_record *observed, struct readings *readings)
{
    if (try_packings(observed, NO_FILLER, readings)) {
        readings->sign = "is packed";
        return;
    }
    const enum filler first = observed->may_hide_alignment ? LEAST_ALIGNMENT : NARROW_BITS;
    bool found = false;
    for (enum filler filler = first; filler < FILLER_COUNT; filler++)
        found |= try_reading(observed, UNPACKED, filler, readings);
    readings->sign =
        found ? "has a gap, as an unnamed bit-field leaves" : "is packed and has a gap";
    for (enum filler filler = first; filler < FILLER_COUNT && !found; filler++)
        try_packings(observed, filler, readings);
}
