#include "ctype.h"

#include <string.h>

const ccs_type_info *underlying(const ccs_type *type)
{
    const ccs_type_info *info = ccs_type_describe(type);
    while (info->kind == CCS_ALIGNED)
        info = ccs_type_describe(info->element);
    return info;
}

static bool is_flexible(const struct ctype *type)
{
    return type->kind == CCS_ARRAY && type->count == CCS_FLEXIBLE;
}

/* Whether C lets it be a member or an element. */
static bool can_nest(const struct ctype *type)
{
    return type && type->kind != CCS_VOID && !facts_of(type)->scalable &&
           !(type->kind == CCS_STRUCT && type->count &&
             is_flexible(type->members[type->count - 1].type));
}

static bool is_valid_member(const struct ctype *record, size_t index, bool follows_name)
{
    const struct member *member = &record->members[index];
    if (!can_nest(member->type))
        return false;
    if (is_flexible(member->type))
        return record->kind == CCS_STRUCT && index + 1 == record->count && follows_name;
    if (record->flags & CCS_RECORD_TRANSPARENT) {
        /* Compilers ignore the attribute on other unions, and not all on the same ones. */
        const ccs_kind first = record->members[0].type->kind;
        return (is_integer_kind(first) || first == CCS_POINTER) && !member->flags &&
               facts_of(member->type)->size == facts_of(record->members[0].type)->size;
    }
    return !(member->flags & CCS_FIELD_BITS) || is_integer_kind(member->type->kind);
}

/* To the library an enum is an integer, which Clang's ms_struct aligns by its size. A member that
 * is an under-aligned enum keeps its alignment, so it is described as a packed one that asks for
 * that. */
static void keep_enum_alignment(const struct ctype *record, const struct ctype *type,
                                ccs_field *field)
{
    const uint32_t align = ccs_type_describe(type->type)->align;
    while (type->kind == CCS_ALIGNED || type->kind == CCS_ARRAY)
        type = type->element;
    if (!type->is_enum || align >= ccs_type_describe(type->type)->align ||
        record->flags & CCS_RECORD_PACKED || field->flags & (CCS_FIELD_PACKED | CCS_FIELD_BITS))
        return;
    field->flags |= CCS_FIELD_PACKED;
    field->align = field->align > align ? field->align : align;
}

static void build_record(struct arena *arena, struct ctype *record)
{
    const size_t count = (size_t)record->count;
    if (count && !record->members)
        return;
    ccs_field *fields = arena_allocate(arena, count, sizeof *fields);
    const ccs_target_info *info = ccs_target_describe(arena->target);
    const bool is_mingw = strstr(info->triple, "-windows-gnu") || strstr(info->triple, "-mingw");
    bool follows_name = false;
    for (size_t i = 0; i < count; i++) {
        const struct member *member = &record->members[i];
        if (!is_valid_member(record, i, follows_name))
            return;
        follows_name |= !(member->flags & CCS_FIELD_UNNAMED);
        fields[i] = (ccs_field){.type = member->type->type,
                                .flags = member->flags,
                                .bit_width = member->bit_width,
                                .align = member->align};
        if (is_mingw)
            keep_enum_alignment(record, member->type, &fields[i]);
    }
    if (!count && record->flags & CCS_RECORD_TRANSPARENT)
        return;
    record->members = arena_copy(arena, record->members, count, sizeof *record->members);
    const ccs_record description = {.fields = fields,
                                    .field_count = count,
                                    .flags = record->flags |
                                             (record->kind == CCS_UNION ? CCS_RECORD_UNION : 0),
                                    .pack = record->pack,
                                    .align = record->align};
    ccs_type_record(arena->types, &description, &record->type);
}

static void build_from_element(ccs_types *types, struct ctype *type)
{
    if (!can_nest(type->element))
        return;
    const ccs_type *element = type->element->type;
    const ccs_type_info *info = ccs_type_describe(element);
    const bool is_number = (is_integer_kind(info->kind) || is_float_kind(info->kind)) &&
                           !type->element->is_enum && info->kind != CCS_BOOL;
    if (type->kind == CCS_COMPLEX && is_number)
        ccs_type_complex(types, element, &type->type);
    else if (type->kind == CCS_VECTOR && is_number)
        ccs_type_vector(types, element, (uint32_t)type->count, &type->type);
    else if (type->kind == CCS_SCALABLE)
        ccs_type_scalable(types, element, (uint32_t)type->count, type->vector_bits, &type->type);
    else if (type->kind == CCS_ARRAY && info->kind != CCS_ARRAY && info->size % info->align == 0)
        ccs_type_array(types, element, type->count, &type->type);
    else if (type->kind == CCS_ATOMIC && info->kind != CCS_ARRAY && info->kind != CCS_ATOMIC &&
             info->kind != CCS_BITINT /* which Clang refuses */)
        ccs_type_atomic(types, element, &type->type);
    else if (type->kind == CCS_ALIGNED && info->kind != CCS_ARRAY)
        ccs_type_aligned(types, element, type->align, &type->type);
}

const struct ctype *make_type(struct arena *arena, struct ctype description)
{
    struct ctype *type = &description;
    type->type = NULL;
    if (type->is_enum)
        type->type = ccs_type_enum(arena->target, type->least, type->greatest, type->flags != 0);
    else if (type->kind < CCS_BITINT)
        type->type = ccs_type_scalar(arena->target, type->kind);
    else if (type->kind == CCS_BITINT)
        ccs_type_bitint(arena->types, (uint32_t)type->count, type->is_signed, &type->type);
    else if (is_record_kind(type->kind))
        build_record(arena, type);
    else
        build_from_element(arena->types, type);
    return type->type ? arena_copy(arena, type, 1, sizeof *type) : NULL;
}

const struct ctype *make_scalar(struct arena *arena, ccs_kind kind)
{
    return make_type(arena, (struct ctype){.kind = kind});
}

const struct ctype *make_derived(struct arena *arena, ccs_kind kind, const struct ctype *element,
                                 uint64_t count)
{
    return make_type(arena, (struct ctype){.kind = kind, .element = element, .count = count});
}

/* Whether the default promotions leave it as it is. */
static bool is_promoted(const struct ctype *type)
{
    const ccs_type_info *info = underlying(type->type);
    return info->kind != CCS_ATOMIC && underlying(ccs_type_promoted(type->type)) == info;
}

const struct prototype *make_prototype(struct arena *arena, struct prototype description)
{
    struct prototype *made = &description;
    if (!made->variadic)
        made->named_count = made->arg_count;
    if (!made->result || made->result->kind == CCS_ARRAY ||
        (made->variadic && (!made->named_count || made->unprototyped)))
        return NULL;
    const ccs_type **types = arena_allocate(arena, made->arg_count, sizeof *types);
    for (size_t i = 0; i < made->arg_count; i++) {
        const struct ctype *arg = made->args[i];
        if (!arg || arg->kind == CCS_ARRAY || facts_of(arg)->kind == CCS_VOID ||
            ((made->unprototyped || i >= made->named_count) && !is_promoted(arg)) ||
            (made->unprototyped && arg->kind == CCS_SCALABLE))
            return NULL;
        types[i] = arg->type;
    }
    made->args = arena_copy(arena, made->args, made->arg_count, sizeof *made->args);
    made->signature = (ccs_signature){.result = made->result->type,
                                      .args = types,
                                      .arg_count = made->arg_count,
                                      .named_count = made->named_count,
                                      .flags = made->variadic ? CCS_VARIADIC : 0,
                                      .convention = made->convention};
    return arena_copy(arena, made, 1, sizeof *made);
}
