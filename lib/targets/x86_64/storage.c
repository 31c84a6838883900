#include "targets/x86_64/family.h"

static uint16_t bytes_between(uint64_t start, uint64_t end)
{
    return (uint16_t)((UINT32_C(1) << end) - (UINT32_C(1) << start));
}

static void add_stored(struct storage *storage, const struct storage *member, uint64_t offset)
{
    storage->halves |= (uint16_t)(member->halves << offset);
    storage->floats |= (uint16_t)(member->floats << offset);
    storage->starts_with_quad |= !offset && member->starts_with_quad;
    storage->starts_with_bfloat |= !offset && member->starts_with_bfloat;
}

/* An array, or a complex value. */
static struct storage store_elements(const ccs_type *type)
{
    const struct storage *element = &x86_64_shape(type->info.element)->storage;
    struct storage storage = {.align = element->align, .has_wide_bits = element->has_wide_bits};
    for (uint64_t offset = 0; offset < type->info.size; offset += type->info.element->info.size) {
        add_stored(&storage, element, offset);
        storage.values |= (uint16_t)(element->values << offset);
    }
    return storage;
}

/* Bit-fields are stored as the integer that holds their bytes. */
static struct storage store_field(const ccs_field *field, uint64_t *size)
{
    if (!(field->flags & CCS_FIELD_BITS)) {
        *size = field->type->info.size;
        return x86_64_shape(field->type)->storage;
    }
    const uint64_t bytes = (field->bit_offset % 8 + field->bit_width + 7) / 8;
    for (*size = bytes ? 1 : 0; *size < bytes;)
        *size *= 2;
    return (struct storage){.values =
                                field->flags & CCS_FIELD_UNNAMED ? 0 : bytes_between(0, bytes),
                            .align = (uint8_t)*size};
}

static bool is_wide_bit_field(const ccs_type *record, const ccs_field *field)
{
    if (has_microsoft_bits(record))
        return field->bit_width && field->type->info.size == TWO_EIGHTBYTES;
    return field->bit_offset < 64 && field->bit_offset + field->bit_width > 64;
}

/* A union is stored as its first most aligned member, or the largest of those. */
static struct storage store_record(const ccs_type *record)
{
    struct storage storage = {.align = 1}, chosen = {.align = 0};
    uint64_t chosen_size = 0;
    bool is_packed = false;
    for (uint64_t i = 0; i < record->info.count; i++) {
        const uint64_t offset = record->info.fields[i].bit_offset / 8;
        uint64_t size;
        const struct storage member = store_field(&record->info.fields[i], &size);
        if (!size)
            continue;
        storage.values |= (uint16_t)(member.values << offset);
        storage.has_wide_bits |=
            member.has_wide_bits || is_wide_bit_field(record, &record->info.fields[i]);
        storage.align = (uint8_t)greater(storage.align, member.align);
        is_packed |= offset % member.align != 0;
        if (record->info.kind == CCS_STRUCT) {
            add_stored(&storage, &member, offset);
        } else if (member.align > chosen.align ||
                   (member.align == chosen.align && size > chosen_size)) {
            chosen = member;
            chosen_size = size;
        }
    }
    add_stored(&storage, &chosen, 0);
    if (is_packed || record->info.size % storage.align)
        storage.align = 1;
    return storage;
}

struct storage ccs__x86_64_storage(const ccs_type *type)
{
    const uint64_t size = type->info.size;
    if (!size || size > TWO_EIGHTBYTES)
        return (struct storage){.align = 1};
    if (is_record(type))
        return store_record(type);
    if (type->info.kind == CCS_ARRAY || type->info.kind == CCS_COMPLEX)
        return store_elements(type);
    return (struct storage){.values = bytes_between(0, size),
                            .halves = is_float(type) && size == 2,
                            .floats = is_float(type) && size == 4,
                            .align = (uint8_t)size,
                            .starts_with_quad = is_float(type) && type->info.value_size == 16,
                            .starts_with_bfloat = type->info.kind == CCS_BF16};
}

/* It starts from the float at `offset`, and adds those that follow without a gap. */
uint32_t ccs__x86_64_bytes_moved(const struct storage *storage, uint32_t offset)
{
    const uint32_t starts = (uint32_t)(storage->halves | storage->floats) >> offset;
    if (!(starts & 1) || (starts & 1 << 4))
        return EIGHTBYTE;
    return (storage->floats >> offset & 1) || (starts & 1 << 2) ? 4 : 2;
}
