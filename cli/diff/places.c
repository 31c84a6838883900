#include "places.h"

#include "targets/family.h"

/* Nested unions can hold exponentially many members. Past this many, bytes count as data. */
enum { SEARCH_LIMIT = 1 << 18 };

/* Bits `from` up to `to` of an object. */
struct region {
    const ccs_type *type;
    uint64_t from, to;
};

/* Adds what `outer` covers of an object of `type` that lies `start` bits into it. */
static void search_within(GArray *search, const struct region *outer, const ccs_type *type,
                          uint64_t start)
{
    const uint64_t end = MIN(outer->to, start + 8 * ccs_type_describe(type)->size);
    const uint64_t from = outer->from > start ? outer->from : start;
    if (from >= end)
        return;
    const struct region region = {type, from - start, end - start};
    g_array_append_val(search, region);
}

/* True if the region holds data of its own; otherwise adds the members that might. */
static bool search_region(GArray *search, const struct region *region)
{
    const ccs_type_info *info = ccs_type_describe(region->type);
    switch (info->kind) {
    case CCS_ALIGNED:
    case CCS_ATOMIC:
        search_within(search, region, info->element, 0);
        return false;
    case CCS_ARRAY: {
        /* The first element may be covered in part. The second stands for all the others. */
        const uint64_t stride = 8 * ccs_type_describe(info->element)->size;
        const uint64_t first = region->from / stride * stride;
        search_within(search, region, info->element, first);
        search_within(search, region, info->element, first + stride);
        return false;
    }
    case CCS_STRUCT:
    case CCS_UNION:
        for (const ccs_field *field = info->fields; field < info->fields + info->count; field++) {
            if (!(field->flags & CCS_FIELD_BITS))
                search_within(search, region, field->type, field->bit_offset);
            else if (!(field->flags & CCS_FIELD_UNNAMED) && field->bit_offset < region->to &&
                     field->bit_offset + field->bit_width > region->from)
                return true;
        }
        return false;
    case CCS_COMPLEX:
        search_within(search, region, info->element, 0);
        search_within(search, region, info->element, 4 * info->size);
        return false;
    default:
        return region->from < 8 * info->value_size;
    }
}

static bool holds_data(const struct placed_value *value, uint64_t from, uint64_t to)
{
    if (value->value->pass == CCS_PASS_INDIRECT)
        return true;
    g_autoptr(GArray) search = g_array_new(false, false, sizeof(struct region));
    search_within(search, &(struct region){NULL, 8 * from, 8 * to}, value->type, 0);
    bool found = false;
    for (size_t steps = 0; search->len && !found; steps++) {
        const struct region region = g_array_index(search, struct region, search->len - 1);
        g_array_set_size(search, search->len - 1);
        found = steps == SEARCH_LIMIT || search_region(search, &region);
    }
    return found;
}

/* One name for a byte that several registers reach. */
struct byte_place {
    bool travels;
    ccs_reg reg;
    uint64_t position; /* on the stack, or from the register's least significant byte */
    uint64_t run;      /* how many bytes, this one included, compare as this one does */
};

/* Walks one side's pieces, which are in order of offset. */
struct walker {
    const ccs_target *target;
    const ccs_piece *piece, *end;
};

static struct walker start_walk(const struct placed_value *value)
{
    const ccs_piece *pieces = value->value->pieces;
    return (struct walker){value->placement->target, pieces,
                           pieces ? pieces + value->value->piece_count : NULL};
}

static struct byte_place place_of(struct walker *walker, uint64_t byte)
{
    while (walker->piece != walker->end &&
           (uint64_t)walker->piece->offset + walker->piece->size <= byte)
        walker->piece++;
    const ccs_piece *piece = walker->piece;
    if (piece == walker->end)
        return (struct byte_place){.run = UINT64_MAX};
    if (byte < piece->offset)
        return (struct byte_place){.run = piece->offset - byte};

    const uint64_t before = byte - piece->offset, after = piece->size - 1 - before;
    if (piece->reg.reg_class == CCS_REG_NONE)
        return (struct byte_place){true, piece->reg, piece->stack_offset + before, after + 1};
    const uint64_t from_lowest = ccs_target_describe(walker->target)->big_endian ? after : before;
    const struct register_byte held = overlaid_byte(
        walker->target,
        (struct register_byte){piece->reg, piece->shift / 8U + (uint32_t)from_lowest});
    return (struct byte_place){true, held.reg, held.byte, 1};
}

/* A register may extend another, as ymm0 does xmm0. */
static bool same_place(const struct walker walkers[2], struct byte_place first,
                       struct byte_place second)
{
    if (!first.travels || !second.travels)
        return first.travels == second.travels;
    if (family_of(walkers[0].target) != family_of(walkers[1].target) ||
        first.position != second.position)
        return false;
    return (first.reg.reg_class == second.reg.reg_class && first.reg.number == second.reg.number) ||
           (first.reg.reg_class != second.reg.reg_class &&
            ccs_reg_overlaps(walkers[0].target, first.reg, second.reg));
}

/* A result of padding alone may come in a register or not at all, and no caller can tell. */
static ccs_pass effective_pass(const struct placed_value *value)
{
    return value->is_result && value->value->pass == CCS_PASS_IGNORE ? CCS_PASS_DIRECT
                                                                     : value->value->pass;
}

bool places_differ(const struct placed_value *left, const struct placed_value *right)
{
    if (effective_pass(left) != effective_pass(right))
        return true;
    struct walker walkers[] = {start_walk(left), start_walk(right)};
    for (uint64_t byte = 0;;) {
        const struct byte_place first = place_of(&walkers[0], byte);
        const struct byte_place second = place_of(&walkers[1], byte);
        const uint64_t run = MIN(first.run, second.run);
        if (run == UINT64_MAX)
            return false;
        if (!same_place(walkers, first, second) &&
            (holds_data(left, byte, byte + run) || holds_data(right, byte, byte + run)))
            return true;
        byte += run;
    }
}

static ccs_piece extended_piece(const ccs_value *value)
{
    for (uint32_t i = 0; i < value->piece_count; i++)
        if (value->pieces[i].extend != CCS_EXTEND_NONE)
            return value->pieces[i];
    return (ccs_piece){0};
}

bool extensions_differ(const ccs_value *left, const ccs_value *right)
{
    const ccs_piece first = extended_piece(left), second = extended_piece(right);
    return first.extend != second.extend || first.extend_to != second.extend_to;
}
