#include "bytes.h"

#include "ctype.h"

#include <string.h>

/* A scalar, or a bit-field of the record at `bytes`. */
struct leaf {
    const ccs_type_info *info;
    const ccs_field *bit_field;
    uint8_t *bytes;
    size_t size;
    bool big_endian;
};

static void visit_leaves(const ccs_type *type, struct leaf leaf, void (*visit)(const struct leaf *))
{
    const ccs_type_info *info = leaf.info = ccs_type_describe(type);
    uint8_t *const start = leaf.bytes;
    if (!leaf.size)
        return;
    if (is_record_kind(info->kind)) {
        for (const ccs_field *field = info->fields; field != info->fields + info->count; field++) {
            leaf.bit_field = field->flags & CCS_FIELD_BITS ? field : NULL;
            leaf.bytes = start + (leaf.bit_field ? 0 : field->bit_offset / 8);
            leaf.size = (size_t)ccs_type_describe(field->type)->size;
            if (!leaf.bit_field)
                visit_leaves(field->type, leaf, visit);
            else if (!(field->flags & CCS_FIELD_UNNAMED))
                visit(&leaf);
        }
    } else if (info->element && info->kind != CCS_SCALABLE) {
        const bool repeats = info->kind == CCS_ARRAY || info->kind == CCS_VECTOR;
        const uint64_t count = repeats ? info->count : info->kind == CCS_COMPLEX ? 2 : 1;
        leaf.size = (size_t)ccs_type_describe(info->element)->size;
        for (uint64_t i = 0; i < count; i++, leaf.bytes += leaf.size)
            visit_leaves(info->element, leaf, visit);
    } else {
        if (is_float_kind(info->kind))
            leaf.size = (size_t)info->value_size;
        visit(&leaf);
    }
}

/* The byte of a scalar that holds bit number `bit`. */
static uint8_t *byte_with(const struct leaf *leaf, uint64_t bit)
{
    return &leaf->bytes[leaf->big_endian ? leaf->size - 1 - bit / 8 : bit / 8];
}

static void set_bit(const struct leaf *leaf, uint64_t bit, bool on)
{
    uint8_t *byte = byte_with(leaf, bit);
    *byte = (uint8_t)((*byte & ~(1u << bit % 8)) | (unsigned)on << bit % 8);
}

static void mark_bit_field(const ccs_field *field, bool big_endian, uint8_t *record)
{
    for (uint64_t bit = field->bit_offset; bit < field->bit_offset + field->bit_width; bit++)
        record[bit / 8] |= (uint8_t)(big_endian ? 0x80u >> bit % 8 : 1u << bit % 8);
}

static void mark_leaf(const struct leaf *leaf)
{
    if (leaf->bit_field)
        mark_bit_field(leaf->bit_field, leaf->big_endian, leaf->bytes);
    else if (leaf->info->kind == CCS_BITINT)
        for (uint64_t bit = 0; bit < leaf->info->count; bit++)
            set_bit(leaf, bit, true);
    else
        memset(leaf->bytes, 0xff, leaf->size);
}

static void repair_leaf(const struct leaf *leaf)
{
    const ccs_type_info *info = leaf->info;
    if (leaf->bit_field)
        return;
    if (info->kind == CCS_BOOL) {
        *leaf->bytes &= 1;
    } else if (is_float_kind(info->kind)) {
        set_bit(leaf, 8 * leaf->size - 2, false); /* the exponent's highest bit */
    } else if (info->kind == CCS_BITINT) {
        const uint64_t top = info->count - 1;
        const bool negative = info->is_signed && *byte_with(leaf, top) >> top % 8 & 1;
        for (uint64_t bit = info->count; bit < 8 * leaf->size; bit++)
            set_bit(leaf, bit, negative);
    }
}

void mark_value_bits(const ccs_type *type, bool big_endian, uint8_t *mask, size_t size)
{
    visit_leaves(type, (struct leaf){.bytes = mask, .size = size, .big_endian = big_endian},
                 mark_leaf);
}

void make_valid(const ccs_type *type, bool big_endian, uint8_t *bytes, size_t size)
{
    visit_leaves(type, (struct leaf){.bytes = bytes, .size = size, .big_endian = big_endian},
                 repair_leaf);
}
