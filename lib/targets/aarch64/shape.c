#include "targets/aarch64/shape.h"

struct member_list {
    uint32_t count;
    struct scalable_member members[SCALABLE_MEMBER_LIMIT];
};

static void append_members(struct member_list *list, const ccs_type *type, uint64_t offset)
{
    const struct aarch64_shape *more = aarch64_shape(type);
    if (list->count + more->scalable_count > SCALABLE_MEMBER_LIMIT || offset > UINT32_MAX / 2) {
        list->count = SCALABLE_MEMBER_LIMIT + 1;
        return;
    }
    for (uint32_t i = 0; i < more->scalable_count; i++) {
        list->members[list->count] = more->scalable[i];
        list->members[list->count++].offset += (uint32_t)offset;
    }
}

static void list_struct_members(const ccs_type *type, struct member_list *list)
{
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        /* AAPCS64 5.10: members of no size disappear. */
        if (is_zero_width(field) || (!field->type->info.size && !field->type->traits.is_flexible))
            continue;
        if (!aarch64_shape(field->type)->scalable_count) {
            list->count = 0;
            return;
        }
        append_members(list, field->type, field->bit_offset / 8);
    }
}

static void list_scalable_members(const ccs_type *type, struct member_list *list)
{
    const ccs_type_info *info = &type->info;
    list->count = 0;
    if (info->kind == CCS_SCALABLE) {
        const uint32_t size = (uint32_t)(info->size / info->count);
        for (; list->count < info->count; list->count++)
            list->members[list->count] = (struct scalable_member){
                list->count * size, size, info->element->info.kind == CCS_BOOL};
    } else if (info->kind == CCS_STRUCT) {
        list_struct_members(type, list);
    } else if (info->kind == CCS_ARRAY && info->size &&
               aarch64_shape(info->element)->scalable_count) {
        for (uint64_t i = 0; i < info->count && list->count <= SCALABLE_MEMBER_LIMIT; i++)
            append_members(list, info->element, i * info->element->info.size);
    }
}

const void *ccs__aarch64_shape(const ccs_type *type, struct arena *arena)
{
    struct member_list list;
    list_scalable_members(type, &list);
    const uint32_t listed = list.count > SCALABLE_MEMBER_LIMIT ? 0 : list.count;
    struct aarch64_shape *shape =
        ccs__arena_take(arena, 1, sizeof *shape + listed * sizeof *list.members);
    if (!shape)
        return NULL;
    shape->homogeneous = ccs__find_homogeneous(type);
    shape->scalable_count = (uint8_t)list.count;
    for (uint32_t i = 0; i < listed; i++)
        shape->scalable[i] = list.members[i];
    return shape;
}
