/* A backend's own types: offsets, a size and an alignment, made into C records once each. */
#include "type/type.h"

enum { KNOWN_LAYOUT_FLAGS = CCS_RECORD_UNION | CCS_RECORD_NONTRIVIAL };

/* Members are told apart by address, since equal ones have been shared in their turn. */
static uint64_t hash_of(const ccs_type_info *info)
{
    uint64_t hash = add_to_hash(add_to_hash(info->size, info->align), info->count);
    hash = add_to_hash(add_to_hash(hash, (uintptr_t)info->element), info->record_flags);
    for (size_t i = 0; info->fields && i < info->count; i++)
        hash = add_to_hash(add_to_hash(hash, (uintptr_t)info->fields[i].type),
                           info->fields[i].bit_offset);
    return hash;
}

static bool is_described_by(const void *item, const void *key)
{
    const ccs_type_info *have = &((const ccs_type *)item)->info, *wanted = key;
    if (have->element != wanted->element || have->count != wanted->count)
        return false;
    if (wanted->element)
        return true;
    for (size_t i = 0; i < wanted->count; i++)
        if (have->fields[i].type != wanted->fields[i].type ||
            have->fields[i].bit_offset != wanted->fields[i].bit_offset)
            return false;
    return have->size == wanted->size && have->align == wanted->align &&
           have->record_flags == wanted->record_flags;
}

/* The array or record that `wanted` describes. `fields` are its own, and the last thing taken from
 * the arena but for what its members needed. */
static ccs_status find_or_build(ccs_types *types, const ccs_type_info *wanted, ccs_field *fields,
                                const ccs_type **type)
{
    const uint64_t hash = hash_of(wanted);
    struct catalog **link = look_up(&types->layouts, hash, wanted, is_described_by);
    if (*link) {
        if (fields)
            give_back(&types->arena, fields, (size_t)wanted->count * sizeof *fields);
        *type = (*link)->item;
        return CCS_OK;
    }
    const ccs_record record = {.field_count = (size_t)wanted->count,
                               .flags = wanted->record_flags,
                               .align = wanted->align,
                               .natural_align = wanted->align,
                               .size = wanted->size};
    const ccs_status status = wanted->element
                                  ? ccs_type_array(types, wanted->element, wanted->count, type)
                                  : ccs__build_record(types, &record, fields, type);
    return status != CCS_OK || add_to_catalog(link, hash, *type, &types->arena) ? status
                                                                                : CCS_ERR_NO_MEMORY;
}

static ccs_status type_of_member(ccs_types *types, const ccs_member *member, const ccs_type **type)
{
    if (USES_RESERVED(member) || !member->type == !member->kind ||
        (unsigned)member->kind >= SCALAR_KIND_COUNT)
        return CCS_ERR_INVALID;
    *type = member->type ? member->type : types->target->scalars[member->kind];
    const ccs_status status = *type ? ccs__check_member(types, *type) : CCS_ERR_UNSUPPORTED;
    if (status != CCS_OK || !member->count)
        return status;
    return find_or_build(types, &(ccs_type_info){.element = *type, .count = member->count}, NULL,
                         type);
}

/* Members in a row, which end at `*end` and would align a struct to `*align`. */
static ccs_status make_fields(ccs_types *types, const ccs_member *members, size_t count,
                              ccs_field *fields, uint64_t *end, uint32_t *align)
{
    for (size_t i = 0; i < count; i++) {
        const ccs_status status = type_of_member(types, &members[i], &fields[i].type);
        if (status != CCS_OK)
            return status;
        if (members[i].offset < *end || members[i].offset >= TYPE_SIZE_LIMIT)
            return CCS_ERR_BAD_LAYOUT;
        fields[i].bit_offset = 8 * members[i].offset;
        *end = members[i].offset + fields[i].type->info.size;
        *align = greater(*align, fields[i].type->info.align);
    }
    return CCS_OK;
}

/* The struct of `layout`; or, for an alternative of that union, the least that holds its members.
 */
static ccs_status make_struct(ccs_types *types, const ccs_layout *layout, const ccs_member *members,
                              size_t count, const ccs_type **type)
{
    ccs_field *fields = ccs__arena_take(&types->arena, count, sizeof *fields);
    if (!fields)
        return CCS_ERR_NO_MEMORY;
    uint64_t end = 0;
    uint32_t align = 1;
    const ccs_status status = make_fields(types, members, count, fields, &end, &align);
    if (status != CCS_OK)
        return status;
    const bool is_alternative = layout->flags & CCS_RECORD_UNION;
    align = is_alternative ? lesser(align, layout->align) : layout->align;
    const ccs_type_info wanted = {.size = is_alternative ? align_up(end, align) : layout->size,
                                  .align = align,
                                  .count = count,
                                  .fields = fields,
                                  .record_flags =
                                      CCS_RECORD_LAID_OUT | (is_alternative ? 0 : layout->flags)};
    return find_or_build(types, &wanted, fields, type);
}

static ccs_status make_union(ccs_types *types, const ccs_layout *layout, const ccs_type **type)
{
    const ccs_member *first = layout->members, *const end = first + layout->member_count;
    size_t count = 0;
    for (const ccs_member *member = first; member != end; member++)
        count += !member->offset;
    if (first->offset)
        return CCS_ERR_BAD_LAYOUT;
    ccs_field *fields = ccs__arena_take(&types->arena, count, sizeof *fields);
    if (!fields)
        return CCS_ERR_NO_MEMORY;
    for (size_t i = 0, length; i < count; i++, first += length) {
        for (length = 1; first + length != end && first[length].offset;)
            length++;
        const ccs_status status = length == 1
                                      ? type_of_member(types, first, &fields[i].type)
                                      : make_struct(types, layout, first, length, &fields[i].type);
        if (status != CCS_OK)
            return status;
    }
    const ccs_type_info wanted = {.size = layout->size,
                                  .align = layout->align,
                                  .count = count,
                                  .fields = fields,
                                  .record_flags = CCS_RECORD_LAID_OUT | layout->flags};
    return find_or_build(types, &wanted, fields, type);
}

static ccs_status make_layout(ccs_types *types, ccs_layout layout, const ccs_type **type)
{
    if ((layout.member_count && !layout.members) ||
        (layout.flags & ~(uint32_t)KNOWN_LAYOUT_FLAGS) || USES_RESERVED(&layout))
        return CCS_ERR_INVALID;
    if (!is_power_of_two(layout.align) || layout.align > TYPE_ALIGN_LIMIT ||
        layout.size % layout.align)
        return CCS_ERR_BAD_LAYOUT;
    if (layout.size >= TYPE_SIZE_LIMIT)
        return CCS_ERR_TOO_LARGE;
    if (!layout.member_count) {
        const ccs_member bytes = {CCS_UCHAR, .count = layout.size};
        layout.flags &= ~(uint32_t)CCS_RECORD_UNION;
        return make_struct(types, &layout, &bytes, layout.size != 0, type);
    }
    return layout.flags & CCS_RECORD_UNION
               ? make_union(types, &layout, type)
               : make_struct(types, &layout, layout.members, layout.member_count, type);
}

ccs_status ccs_type_layout(ccs_types *types, const ccs_layout *layout, const ccs_type **type)
{
    if (!type)
        return CCS_ERR_INVALID;
    const ccs_type *made = NULL;
    const ccs_status status =
        types && layout ? make_layout(types, *layout, &made) : CCS_ERR_INVALID;
    *type = status == CCS_OK ? made : NULL;
    return status;
}
