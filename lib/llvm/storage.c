#include "llvm/storage.h"

/* A member of a record's IR struct. */
struct member {
    const ccs_llvm_type *type;
    uint64_t offset;
};

static const ccs_llvm_type *bytes(struct builder *builder, uint64_t count)
{
    const ccs_llvm_type *byte = ccs__llvm_integer(builder, 8);
    return count == 1 ? byte : ccs__llvm_array(builder, byte, count);
}

/* It is packed only if it must be, and has padding members only where LLVM would leave no gap. */
static const ccs_llvm_type *lay_out(struct builder *builder, const struct member *members,
                                    size_t count, uint64_t size)
{
    bool is_packed = false;
    uint32_t align = 1;
    for (size_t i = 0; i < count; i++) {
        is_packed |= members[i].offset % laid(members[i].type)->align != 0;
        align = greater(align, laid(members[i].type)->align);
    }
    is_packed |= size % align != 0;
    struct pointer_list list = {0};
    uint64_t end = 0;
    for (size_t i = 0; i <= count; i++) {
        const uint64_t offset = i < count ? members[i].offset : size;
        const uint32_t next_align = i < count ? laid(members[i].type)->align : align;
        if (offset > align_up(end, is_packed ? 1 : next_align))
            ccs__llvm_append(builder, &list, bytes(builder, offset - end));
        if (i < count) {
            ccs__llvm_append(builder, &list, members[i].type);
            end = offset + laid(members[i].type)->stride;
        }
    }
    return ccs__llvm_named(builder, ccs__llvm_struct(builder, &list, is_packed));
}

/* NOLINTBEGIN(misc-no-recursion): ccs__llvm_step bounds the depth */

static const ccs_llvm_type *memory_type(struct builder *builder, const ccs_type *type,
                                        unsigned depth);

/* Whether Clang leaves the field out of its record's IR type. */
static bool is_dropped(struct builder *builder, const ccs_field *field, unsigned depth)
{
    if (field->flags & CCS_FIELD_BITS)
        return field->bit_width == 0;
    const ccs_type_info *info = &field->type->bare->info;
    bool is_empty = is_record(field->type->bare) && ccs__llvm_step(builder, depth);
    for (uint64_t i = 0; is_empty && i < info->count; i++)
        is_empty = is_dropped(builder, &info->fields[i], depth + 1);
    return is_empty;
}

/* One integer holds a run of bit-fields, and as many of those that follow in later bytes as fit a
 * register. It is bytes if the integer's padding would overlap what follows. Advances `*next`. */
static struct member store_bits(struct builder *builder, const ccs_type *record,
                                const ccs_field **next)
{
    const ccs_field *const last = record->info.fields + record->info.count;
    const uint64_t start = (*next)->bit_offset / 8;
    struct member best = {NULL, start};
    uint64_t end = 0;
    for (const ccs_field *field = *next;;) {
        do {
            end = field->bit_offset + field->bit_width;
            field++;
        } while (field != last && (field->flags & CCS_FIELD_BITS) && field->bit_offset % 8);
        const uint64_t size = (end + 7) / 8 - start;
        const ccs_field *stored = field;
        while (stored != last && is_dropped(builder, stored, 0))
            stored++;
        const uint64_t limit = stored == last ? record->info.size : stored->bit_offset / 8;
        const uint64_t stride = laid(ccs__llvm_integer(builder, 8 * size))->stride;
        if (best.type && stride > record->target->info.register_size)
            return best;
        const bool fits = start + stride <= limit;
        if (fits || !best.type || best.type->kind == CCS_LLVM_ARRAY) {
            best.type = fits ? ccs__llvm_integer(builder, 8 * stride) : bytes(builder, size);
            *next = field;
        }
        if (field == last || !(field->flags & CCS_FIELD_BITS) || !field->bit_width)
            return best;
    }
}

/* Microsoft's layout has a unit of the declared type for each run. */
static struct member store_microsoft_bits(struct builder *builder, const ccs_type *record,
                                          const ccs_field **next)
{
    const uint64_t start = (*next)->bit_offset, width = 8 * (*next)->type->info.size;
    while (*next != record->info.fields + record->info.count && (*next)->bit_width &&
           (*next)->bit_offset < start + width)
        ++*next;
    return (struct member){ccs__llvm_integer(builder, width), start / 8};
}

static size_t store_struct(struct builder *builder, const ccs_type *type, struct member *members,
                           unsigned depth)
{
    size_t count = 0;
    const ccs_field *field = type->info.fields;
    while (field != type->info.fields + type->info.count && !builder->status) {
        if (is_dropped(builder, field, depth)) {
            field++;
        } else if (field->flags & CCS_FIELD_BITS) {
            members[count++] = has_microsoft_bits(type)
                                   ? store_microsoft_bits(builder, type, &field)
                                   : store_bits(builder, type, &field);
        } else {
            members[count++] =
                (struct member){memory_type(builder, field->type, depth), field->bit_offset / 8};
            field++;
        }
    }
    return count;
}

/* One member stands for a union: the most aligned, and of those the first that is largest. */
static size_t store_union(struct builder *builder, const ccs_type *type, struct member *members,
                          unsigned depth)
{
    const struct laid_type *best = NULL;
    for (uint64_t i = 0; i < type->info.count && !builder->status; i++) {
        const ccs_field *field = &type->info.fields[i];
        if (is_zero_width(field))
            continue;
        const bool is_narrowed = field->bit_width && !has_microsoft_bits(type);
        const struct laid_type *each =
            laid(is_narrowed ? ccs__llvm_integer(builder, align_up(field->bit_width, 8))
                             : memory_type(builder, field->type, depth));
        if (!best || each->align > best->align ||
            (each->align == best->align && each->stride > best->stride))
            best = each;
    }
    if (best)
        members->type =
            best->stride > type->info.size ? bytes(builder, type->info.size) : &best->type;
    return best != NULL;
}

static const ccs_llvm_type *record_type(struct builder *builder, const ccs_type *type,
                                        unsigned depth)
{
    struct member *members = ccs__llvm_allocate(builder, type->info.count + 1, sizeof *members);
    if (!members)
        return ccs__llvm_void();
    const size_t count = type->info.kind == CCS_UNION ? store_union(builder, type, members, depth)
                                                      : store_struct(builder, type, members, depth);
    return lay_out(builder, members, count, type->info.size);
}

/* A complex value's two parts, or an atomic value and its padding. */
static const ccs_llvm_type *pair(struct builder *builder, const ccs_llvm_type *first,
                                 const ccs_llvm_type *second)
{
    struct pointer_list members = {0};
    ccs__llvm_append(builder, &members, first);
    ccs__llvm_append(builder, &members, second);
    return ccs__llvm_struct(builder, &members, false);
}

static const ccs_llvm_type *memory_type(struct builder *builder, const ccs_type *type,
                                        unsigned depth)
{
    type = type->bare;
    const ccs_type_info *info = &type->info;
    if (!ccs__llvm_step(builder, depth))
        return ccs__llvm_void();
    if (is_integer(type))
        return ccs__llvm_integer(builder, 8 * info->size);
    if (is_float(type) || info->kind == CCS_POINTER)
        return ccs__llvm_scalar(builder, type);
    if (is_record(type))
        return record_type(builder, type, depth + 1);

    const ccs_llvm_type *element = memory_type(builder, info->element, depth + 1);
    if (info->kind == CCS_VECTOR)
        return ccs__llvm_vector(builder, element, info->count);
    if (info->kind == CCS_ARRAY)
        return ccs__llvm_array(builder, element, is_flexible_array(type) ? 0 : info->count);
    if (info->kind == CCS_COMPLEX)
        return pair(builder, element, element);
    const uint64_t padding = info->size - info->element->info.size;
    return padding ? pair(builder, element,
                          ccs__llvm_array(builder, ccs__llvm_integer(builder, 8), padding))
                   : element;
}

/* NOLINTEND(misc-no-recursion) */

const ccs_llvm_type *ccs__llvm_memory_type(struct builder *builder, const ccs_type *type)
{
    return memory_type(builder, type, 0);
}

const ccs_llvm_type *ccs__llvm_value_type(struct builder *builder, const ccs_type *type)
{
    const ccs_type_info *info = &type->bare->info;
    if (info->kind == CCS_BOOL || info->kind == CCS_BITINT)
        return ccs__llvm_integer(builder, info->kind == CCS_BOOL ? 1 : info->count);
    return memory_type(builder, type, 0);
}
