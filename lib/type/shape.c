/* What calling conventions ask about a type's members, from those members' own answers. */
#include "base/compiler.h"
#include "type/type.h"

#include <string.h>

static const struct homogeneous mixed = {.base = BASE_MIXED};

static struct homogeneous repeated(struct homogeneous each, uint64_t count)
{
    if (each.count && count > HOMOGENEOUS_LIMIT / each.count)
        return mixed;
    each.count = (uint8_t)(each.count * count);
    return each;
}

static struct homogeneous combined(struct homogeneous so_far, struct homogeneous next, bool overlay)
{
    if (so_far.base == BASE_NOTHING)
        return next;
    if (next.base == BASE_NOTHING)
        return so_far;
    if (so_far.base != next.base || so_far.member_size != next.member_size)
        return mixed;
    so_far.has_complex |= next.has_complex;
    so_far.has_half_lanes |= next.has_half_lanes;
    so_far.count = (uint8_t)(overlay ? greater(so_far.count, next.count)
                                     : (uint32_t)so_far.count + next.count);
    return so_far.count > HOMOGENEOUS_LIMIT ? mixed : so_far;
}

static struct homogeneous single(const ccs_type *type)
{
    const uint64_t size = type->info.size;
    /* To Clang 22 all floats of one size are alike; GCC 12 tells __bf16 from the others. */
    const bool is_bfloat = type->info.kind == CCS_BF16 && follows_gcc(type->target);
    const bool is_short_vector = type->info.kind == CCS_VECTOR && (size == 8 || size == 16);
    if (!is_float(type) && !is_short_vector)
        return mixed;
    const enum base base = is_short_vector ? BASE_VECTOR : is_bfloat ? BASE_BFLOAT : BASE_FLOAT;
    return (struct homogeneous){.base = (uint8_t)base,
                                .member_size = (uint8_t)size,
                                .count = 1,
                                .has_half_lanes =
                                    is_float_vector(type) && type->info.element->info.size == 2,
                                .first_member = type};
}

static bool has_no_elements(const ccs_type *type)
{
    return type->bare->info.kind == CCS_ARRAY && type->shape.is_empty &&
           type->shape.homogeneous.base == BASE_MIXED;
}

/* Both compilers pass over a zero-width bit-field in a struct. Clang 22 does so in a union too,
 * and passes over an empty record whatever it holds, where GCC 12 looks inside. */
static bool is_passed_over(const ccs_type *record, const ccs_field *field)
{
    if (is_zero_width(field))
        return record->info.kind == CCS_STRUCT || follows_clang(record->target);
    return follows_clang(record->target) && field->type->shape.is_empty &&
           !has_no_elements(field->type);
}

static struct homogeneous record_homogeneous(const ccs_type *record)
{
    const uint32_t unlike_c =
        CCS_RECORD_CONSTRUCTOR | CCS_RECORD_DESTRUCTOR | CCS_RECORD_EMPTY_BASE;
    if (record->target->model.microsoft_classes && (record->info.record_flags & unlike_c))
        return mixed;
    struct homogeneous all = {.base = BASE_NOTHING};
    for (uint64_t i = 0; i < record->info.count && all.base != BASE_MIXED; i++) {
        const ccs_field *field = &record->info.fields[i];
        if (!is_passed_over(record, field))
            all = combined(all, field->type->shape.homogeneous, record->info.kind == CCS_UNION);
    }
    return record->info.size == (uint64_t)all.count * all.member_size ? all : mixed;
}

/* Clang 22 drops hollow members, and keeps of a union the most aligned member, or else the first
 * that fills it. */
static enum lowering record_lowering(const ccs_type *record)
{
    uint32_t lowering = LOWERED_PLAINLY;
    bool is_filled = false;
    for (uint64_t i = 0; i < record->info.count; i++) {
        const ccs_type *member = record->info.fields[i].type;
        if (member->shape.is_hollow)
            continue;
        const uint32_t own = member->shape.is_empty ? LOWERED_APART : member->shape.lowering;
        const bool fills = member->info.size == record->info.size;
        if (record->info.kind == CCS_STRUCT || (fills && !is_filled))
            lowering = greater(lowering, own);
        else if (own && member->info.align > record->shape.homogeneous.member_size)
            return LOWERED_WITH_BYTES;
        is_filled |= fills;
    }
    return lowering;
}

struct member_list {
    struct scalable_member members[SCALABLE_MEMBER_LIMIT];
    uint32_t count;
};

static void append_members(struct member_list *list, const struct pure_scalable *more,
                           uint64_t offset)
{
    if (list->count + more->count > SCALABLE_MEMBER_LIMIT || offset > UINT32_MAX / 2) {
        list->count = SCALABLE_MEMBER_LIMIT + 1;
        return;
    }
    for (uint32_t i = 0; i < more->count; i++) {
        list->members[list->count] = more->members[i];
        list->members[list->count++].offset += (uint32_t)offset;
    }
}

static void list_struct_members(const ccs_type *type, struct member_list *list)
{
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        const struct pure_scalable *inner = &field->type->shape.pure_scalable;
        /* AAPCS64 5.10: members of no size disappear. */
        if (is_zero_width(field) || (!field->type->info.size && !field->type->shape.is_flexible))
            continue;
        if (!inner->count) {
            list->count = 0;
            return;
        }
        append_members(list, inner, field->bit_offset / 8);
    }
}

static ccs_status find_scalable_members(ccs_type *type, struct arena *arena)
{
    const ccs_type_info *info = &type->info;
    struct member_list list = {.count = 0};
    if (info->kind == CCS_SCALABLE) {
        const uint32_t size = (uint32_t)(info->size / info->count);
        for (; list.count < info->count; list.count++)
            list.members[list.count] = (struct scalable_member){
                list.count * size, size, info->element->info.kind == CCS_BOOL};
    } else if (info->kind == CCS_STRUCT) {
        list_struct_members(type, &list);
    } else if (info->kind == CCS_ARRAY && info->size && info->element->shape.pure_scalable.count) {
        for (uint64_t i = 0; i < info->count && list.count <= SCALABLE_MEMBER_LIMIT; i++)
            append_members(&list, &info->element->shape.pure_scalable,
                           i * info->element->info.size);
    }
    type->shape.pure_scalable.count = list.count;
    if (!list.count || list.count > SCALABLE_MEMBER_LIMIT)
        return CCS_OK;
    struct scalable_member *members = ccs__arena_take(arena, list.count, sizeof *members);
    if (!members)
        return CCS_ERR_NO_MEMORY;
    type->shape.pure_scalable.members = memcpy(members, list.members, list.count * sizeof *members);
    return CCS_OK;
}

static bool fits_an_integer(uint64_t size)
{
    return is_power_of_two(size) && size <= 16;
}

static void shape_record(ccs_type *type)
{
    struct shape *shape = &type->shape;
    shape->homogeneous = record_homogeneous(type);
    shape->is_empty = shape->is_hollow = true;
    if (follows_clang(type->target))
        shape->lowering = (uint8_t)record_lowering(type);
    shape->is_nontrivial = type->info.record_flags & CCS_RECORD_NONTRIVIAL;
    shape->has_destructor = type->info.record_flags & CCS_RECORD_DESTRUCTOR;
    shape->is_class = type->info.record_flags & CLASS_FLAGS;
    for (uint64_t i = 0; i < type->info.count; i++) {
        const ccs_field *field = &type->info.fields[i];
        const ccs_type *member = field->type;
        shape->is_hollow &= is_zero_width(field) || member->shape.is_hollow;
        if (field->flags & CCS_FIELD_BITS) {
            shape->bitfield_align = greater(shape->bitfield_align, member->info.align);
            shape->is_empty &= (field->flags & CCS_FIELD_UNNAMED) != 0;
            continue;
        }
        shape->is_empty &= member->shape.is_empty && !member->shape.is_class;
        shape->has_destructor |= member->shape.has_destructor;
        shape->is_flexible |= member->shape.is_flexible;
        shape->is_nontrivial |= member->shape.is_nontrivial;
        shape->is_blockish |=
            is_flexible_array(member) || (member->info.size && member->shape.is_blockish);
        shape->required_align =
            greater(shape->required_align, greater(field->align, member->shape.required_align));
        if (type->info.kind == CCS_STRUCT && member->info.size == type->info.size)
            shape->filler = member->shape.filler;
    }
    shape->is_nontrivial |=
        shape->has_destructor && type->info.size > type->target->model.destructible_size_limit;
    if (shape->is_blockish)
        shape->filler = NULL;
    shape->is_blockish |= !shape->filler && !fits_an_integer(type->info.size);
}

static void shape_array(ccs_type *type)
{
    const struct shape *each = &type->info.element->shape;
    const uint64_t count = type->info.count;
    const bool is_flexible = count == CCS_FLEXIBLE;
    struct homogeneous homogeneous = repeated(each->homogeneous, count);
    if (is_flexible || !count)
        homogeneous = mixed;
    else if (follows_clang(type->target) && each->is_empty && !has_no_elements(type->info.element))
        homogeneous = (struct homogeneous){.base = BASE_NOTHING};
    type->shape = (struct shape){
        .homogeneous = homogeneous,
        .filler = count == 1 ? each->filler : NULL,
        .is_blockish = each->is_blockish || (count != 1 && !fits_an_integer(type->info.size)),
        .is_empty = !is_flexible && (!count || each->is_empty),
        .lowering = each->lowering,
        .is_flexible = is_flexible,
        .is_class = count && each->is_class,
        .has_destructor = each->has_destructor,
        .is_nontrivial = each->is_nontrivial,
        .required_align = each->required_align,
    };
}

CCS_SMALL ccs_status ccs__shape(ccs_type *type, struct arena *arena)
{
    const ccs_type *element = type->info.element;
    switch (type->info.kind) {
    case CCS_ALIGNED:
        type->shape = element->shape;
        type->shape.required_align = greater(type->info.align, type->bare->shape.required_align);
        return CCS_OK;
    case CCS_ATOMIC:
        /* To GCC 12 _Atomic is a qualifier. To Clang 22 it makes a type with no members. */
        type->shape =
            follows_gcc(type->target) ? element->shape : (struct shape){.homogeneous = mixed};
        return CCS_OK;
    case CCS_STRUCT:
    case CCS_UNION:
        shape_record(type);
        break;
    case CCS_ARRAY:
        shape_array(type);
        break;
    default:
        type->shape.filler = type;
        type->shape.homogeneous =
            type->info.kind == CCS_COMPLEX ? repeated(element->shape.homogeneous, 2) : single(type);
        type->shape.homogeneous.has_complex = type->info.kind == CCS_COMPLEX;
        if (type->info.kind == CCS_VECTOR && !is_power_of_two(type->info.count))
            type->shape.lowering = LOWERED_APART;
        break;
    }
    return find_scalable_members(type, arena);
}
