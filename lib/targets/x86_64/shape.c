/* Classification, by the psABI's section 3.2.3. A type is classified once for each offset at which
 * it could lie in two eightbytes, so that what holds it never looks inside. */
#include "targets/x86_64/family.h"

static const struct eightbytes memory = {{MEMORY, MEMORY}};
static const struct eightbytes nothing = {{NO_CLASS, NO_CLASS}};

/* Rule 4. */
static uint8_t merge_class(uint8_t first, uint8_t second)
{
    if (first == second || second == NO_CLASS)
        return first;
    if (first == NO_CLASS)
        return second;
    if (first == MEMORY || second == MEMORY)
        return MEMORY;
    if (first == INTEGER || second == INTEGER)
        return INTEGER;
    return first == X87 || first == X87UP || second == X87 || second == X87UP ? MEMORY : SSE;
}

static struct eightbytes merge(struct eightbytes first, struct eightbytes second)
{
    return (struct eightbytes){
        {merge_class(first.of[0], second.of[0]), merge_class(first.of[1], second.of[1])}};
}

/* Rule 5. Apple follows an older psABI, in which a stray X87UP is SSE. */
static struct eightbytes clean_up(const ccs_type *type, struct eightbytes classes)
{
    const uint8_t low = classes.of[0], high = classes.of[1];
    if (low == MEMORY || high == MEMORY)
        return memory;
    if (high == X87UP && low != X87 && type->target->info.platform != CCS_PLATFORM_APPLE)
        return memory;
    if (type->info.size > TWO_EIGHTBYTES && (low != SSE || high != SSEUP))
        return memory;
    if (high == SSEUP && low != SSE)
        classes.of[1] = SSE;
    return classes;
}

/* The eightbytes that bits `first` to `end` touch have this class. */
static struct eightbytes span(uint8_t class, uint64_t first, uint64_t end)
{
    return (struct eightbytes){{first < 64 ? class : NO_CLASS, end > 64 ? class : NO_CLASS}};
}

/* The psABI has only __m64 to __m512; the rest is what the compilers do. */
static uint8_t vector_class_of(const ccs_type *type)
{
    const ccs_target *target = type->target;
    const uint64_t size = type->info.size, lane_size = type->info.element->info.size;
    const bool by_mode = has_quirk(target, QUIRK_CLASSIFIES_BY_MODE);
    const bool is_one_lane = type->info.count == 1;
    if (is_float_vector(type) && is_one_lane &&
        (by_mode || type->info.element->bare->info.kind == CCS_DOUBLE))
        return MEMORY;
    if (size < EIGHTBYTE)
        return by_mode && is_float_vector(type) ? SSE : INTEGER;
    if (size == EIGHTBYTE && is_one_lane && !is_float_vector(type) &&
        (target->info.platform == CCS_PLATFORM_APPLE ||
         (!by_mode && x86_64_config(target)->is_freebsd)))
        return INTEGER;
    const bool is_clang_on_linux = !by_mode && !is_float_vector(type) &&
                                   (target->info.platform == CCS_PLATFORM_LINUX ||
                                    target->info.platform == CCS_PLATFORM_ANDROID);
    if (size > TWO_EIGHTBYTES && lane_size == 16 && (by_mode || is_clang_on_linux))
        return MEMORY;
    return size > greater(TWO_EIGHTBYTES, target->info.vector_size) ? MEMORY : SSE;
}

static uint8_t basic_class(const ccs_type *type)
{
    if (type->info.kind == CCS_VECTOR)
        return vector_class_of(type);
    if (type->info.kind == CCS_COMPLEX)
        type = type->info.element;
    if (type->info.kind == CCS_ATOMIC || is_unclassified_float128(type))
        return MEMORY;
    return is_x87(type) ? X87 : is_float(type) ? SSE : INTEGER;
}

static bool is_complex_half(const ccs_type *type)
{
    return is_complex_float(type->bare) && type->info.size == 4;
}

/* Fills in the offsets at which a scalar, complex or vector is aligned. */
static void classify_basic(const ccs_type *type, struct x86_64_shape *shape)
{
    const uint64_t size = type->info.size;
    const uint8_t class = basic_class(type);
    if (class == MEMORY || !size || (size > TWO_EIGHTBYTES && type->info.kind != CCS_VECTOR))
        return;
    if (size >= TWO_EIGHTBYTES && class != INTEGER && type->info.kind != CCS_COMPLEX) {
        shape->at[0] = (struct eightbytes){{class, class == X87 ? X87UP : SSEUP}};
        return;
    }
    for (uint64_t offset = 0; offset + size <= TWO_EIGHTBYTES; offset += type->info.align)
        shape->at[offset] = span(class, 8 * offset, 8 * (offset + size));
}

static struct eightbytes classes_at(const ccs_type *type, uint64_t offset)
{
    if (offset < TWO_EIGHTBYTES)
        return x86_64_shape(type)->at[offset];
    return type->info.size ? memory : nothing;
}

/* The bytes of the integer that GCC takes a bit-field for; 0 if it stays a bit-field. */
static uint32_t integer_size(const ccs_type *record, const ccs_field *field)
{
    uint32_t size = 1;
    while (8 * size < field->bit_width)
        size *= 2;
    if (record->info.kind == CCS_UNION)
        return size;
    const bool is_packed =
        (field->flags & CCS_FIELD_PACKED) || (record->info.record_flags & CCS_RECORD_PACKED);
    return 8 * size == field->bit_width && !is_packed && field->bit_offset % field->bit_width == 0
               ? size
               : 0;
}

static struct eightbytes classify_bits(const ccs_type *record, const ccs_field *field,
                                       uint64_t first)
{
    const ccs_target *target = record->target;
    if ((field->flags & CCS_FIELD_UNNAMED) && has_quirk(target, QUIRK_IGNORES_PADDING))
        return nothing;
    const uint32_t size =
        has_quirk(target, QUIRK_CLASSIFIES_BY_MODE) ? integer_size(record, field) : 0;
    if (size)
        return first / 8 % size ? memory : span(INTEGER, first, first + 8 * size);
    if (!field->bit_width &&
        !(first % 64 && has_quirk(target, QUIRK_ZERO_WIDTH_IS_INTEGER) && !record->traits.is_class))
        return nothing;
    return span(INTEGER, first, first + field->bit_width);
}

/* A type's alignment, less that of any typedef, even on an array's element. */
static uint32_t canonical_align(const ccs_type *type)
{
    type = type->bare;
    return type->info.kind == CCS_ARRAY ? type->info.element->bare->info.align : type->info.align;
}

static bool is_ignored_array(const ccs_type *record, const ccs_type *member)
{
    return has_quirk(record->target, QUIRK_IGNORES_LONG_ARRAYS) &&
           member->bare->info.kind == CCS_ARRAY && member->info.size > TWO_EIGHTBYTES &&
           member->bare->info.count > 1 && record->info.size <= record->target->info.vector_size;
}

static struct eightbytes classify_field(const ccs_type *record, const ccs_field *field,
                                        uint64_t offset)
{
    const ccs_type *member = field->type;
    const bool is_checked = has_quirk(record->target, QUIRK_CHECKS_MEMBER_ALIGNMENT);
    const bool is_bits = field->flags & CCS_FIELD_BITS;
    if (is_checked && record->info.size > TWO_EIGHTBYTES && record->info.kind == CCS_STRUCT &&
        member->info.size != record->info.size && !(field->flags & CCS_FIELD_UNNAMED))
        return memory;
    if (is_bits)
        return classify_bits(record, field, 8 * offset + field->bit_offset);
    const uint64_t record_end = offset + record->info.size;
    offset += field->bit_offset / 8;
    if (is_complex_half(member) && offset % 2 == 0 && offset && offset < EIGHTBYTE &&
        record_end > EIGHTBYTE && has_quirk(record->target, QUIRK_COMPLEX_HALF_SPILLS))
        return (struct eightbytes){{SSE, SSE}};
    const bool heeds_typedef = has_quirk(record->target, QUIRK_CHECKS_TYPEDEF_ALIGNMENT);
    if (is_checked && offset % (heeds_typedef ? member->info.align : canonical_align(member)))
        return memory;
    return is_flexible_array(member) || is_ignored_array(record, member)
               ? nothing
               : classes_at(member, offset);
}

/* Whether an object of over two eightbytes has a member that reaches its end, as SSEUP must. */
static bool is_filled(const ccs_type *record)
{
    for (uint64_t i = 0; i < record->info.count; i++)
        if (record->info.fields[i].type->info.size == record->info.size)
            return true;
    return record->info.kind == CCS_UNION && !has_quirk(record->target, QUIRK_CLASSIFIES_BY_MODE) &&
           record->info.size <= record->target->info.vector_size;
}

static struct eightbytes classify_record(const ccs_type *record, uint64_t offset)
{
    if (record->traits.is_flexible && has_quirk(record->target, QUIRK_FLEXIBLE_IS_MEMORY))
        return memory;
    if (record->info.size > TWO_EIGHTBYTES && !is_filled(record))
        return memory;
    struct eightbytes classes = nothing;
    for (uint64_t i = 0; i < record->info.count && classes.of[0] != MEMORY; i++)
        classes = merge(classes, classify_field(record, &record->info.fields[i], offset));
    return classes;
}

/* GCC looks at the first element alone, even if there is none. */
static struct eightbytes classify_first_element(const ccs_type *array, uint64_t offset)
{
    const ccs_type *element = array->info.element;
    const uint64_t start = offset % EIGHTBYTE, end = offset + array->info.size;
    struct eightbytes classes = classes_at(element, start);
    if (classes.of[0] == MEMORY)
        return memory;
    if (start + element->info.size <= EIGHTBYTE)
        classes.of[1] = classes.of[0];
    if (offset >= EIGHTBYTE)
        return (struct eightbytes){{NO_CLASS, classes.of[0]}};
    classes.of[1] = end > EIGHTBYTE ? classes.of[1] : NO_CLASS;
    return classes;
}

static struct eightbytes classify_array(const ccs_type *array, uint64_t offset)
{
    const ccs_type *element = array->info.element;
    const uint64_t size = array->info.size;
    if (size > TWO_EIGHTBYTES && size != element->info.size)
        return memory;
    if (has_quirk(array->target, QUIRK_CLASSIFIES_BY_MODE))
        return classify_first_element(array, offset);
    struct eightbytes classes = array->info.count ? classes_at(element, offset) : nothing;
    for (uint64_t at = offset + element->info.size; at < offset + size; at += element->info.size)
        classes = merge(classes, classes_at(element, at));
    return classes;
}

static void classify_aggregate(const ccs_type *type, struct x86_64_shape *shape)
{
    const uint64_t size = type->info.size;
    const bool by_mode = has_quirk(type->target, QUIRK_CLASSIFIES_BY_MODE);
    for (uint64_t offset = 0;
         offset < TWO_EIGHTBYTES && (!offset || offset + size <= TWO_EIGHTBYTES); offset++) {
        if (!size && by_mode && offset % EIGHTBYTE == 0)
            shape->at[offset] = nothing;
        else
            shape->at[offset] = clean_up(type, is_record(type) ? classify_record(type, offset)
                                                               : classify_array(type, offset));
    }
}

static void add_member_facts(struct x86_64_shape *shape, const ccs_type *member)
{
    const struct x86_64_shape *inner = x86_64_shape(member);
    shape->has_x87_lanes |= inner->has_x87_lanes;
    shape->has_long_lanes |= inner->has_long_lanes;
    shape->has_loose_member |=
        inner->has_loose_member || member->info.align < canonical_align(member);
    shape->has_complex_halves |= inner->has_complex_halves;
    shape->has_wide_vector |= inner->has_wide_vector;
}

static void find_member_facts(const ccs_type *record, struct x86_64_shape *shape)
{
    shape->is_padding = true;
    for (uint64_t i = 0; i < record->info.count; i++) {
        const ccs_field *field = &record->info.fields[i];
        shape->is_padding &=
            (field->flags & CCS_FIELD_UNNAMED) || x86_64_shape(field->type)->is_padding;
        add_member_facts(shape, field->type);
    }
}

const void *ccs__x86_64_shape(const ccs_type *type, struct arena *arena)
{
    struct x86_64_shape *shape = ccs__arena_take(arena, 1, sizeof *shape);
    if (!shape)
        return NULL;
    /* Rule 1: what is too large or unaligned is MEMORY. */
    memset(shape->at, MEMORY, sizeof shape->at);
    if (is_record(type)) {
        classify_aggregate(type, shape);
        find_member_facts(type, shape);
    } else if (type->info.kind == CCS_ARRAY) {
        classify_aggregate(type, shape);
        shape->is_padding = !type->info.count || x86_64_shape(type->info.element)->is_padding;
        shape->has_complex_halves = type->info.size > 4 && is_complex_half(type->info.element);
        add_member_facts(shape, type->info.element);
    } else {
        classify_basic(type, shape);
    }
    if (type->info.kind == CCS_VECTOR) {
        shape->has_x87_lanes = is_x87(type->info.element);
        shape->has_long_lanes = type->info.count > 1 && type->info.element->info.size == 16;
        shape->has_wide_vector = type->info.size > TWO_EIGHTBYTES;
    }
    if (has_quirk(type->target, QUIRK_PASSES_STORED_FLOATS))
        shape->storage = ccs__x86_64_storage(type);
    return shape;
}
