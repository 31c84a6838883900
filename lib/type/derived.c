/* Sets of types, and the types that are built from one other. */
#include "base/compiler.h"
#include "base/memory.h"
#include "type/type.h"

enum { BITINT_LIMIT = 1 << 23, SCALABLE_GRANULE = 16, SCALABLE_BITS_LIMIT = 2048, TUPLE_LIMIT = 4 };

ccs_status ccs_types_new(const ccs_target *target, const ccs_allocator *allocator,
                         ccs_types **types)
{
    if (!types)
        return CCS_ERR_INVALID;
    *types = NULL;
    struct arena arena = {0};
    if (!target || ccs__allocator_init(&arena.allocator, allocator) != CCS_OK)
        return CCS_ERR_INVALID;
    *types = ccs__arena_take(&arena, 1, sizeof **types);
    if (!*types)
        return CCS_ERR_NO_MEMORY;
    **types = (ccs_types){.target = target, .arena = arena};
    return CCS_OK;
}

void ccs_types_free(ccs_types *types)
{
    if (types)
        ccs__arena_free(&types->arena);
}

const ccs_type_info *ccs_type_describe(const ccs_type *type)
{
    return type ? &type->info : NULL;
}

ccs_status ccs__type_finish(ccs_types *types, const ccs_type_info *info, uint32_t required_align,
                            const ccs_type **type)
{
    if (info->size >= TYPE_SIZE_LIMIT)
        return CCS_ERR_TOO_LARGE;
    ccs_type *made = take_bytes(&types->arena, sizeof *made);
    if (!made)
        return CCS_ERR_NO_MEMORY;
    made->target = types->target;
    made->bare = info->kind == CCS_ALIGNED ? info->element->bare : made;
    made->info = *info;
    made->info.value_size = info->size;
    if (made->bare->info.kind == CCS_LONG_DOUBLE)
        made->info.value_size -= types->target->model.long_double_padding;
    if (!info->natural_align)
        made->info.natural_align = info->align;
    made->traits = (struct traits){.required_align = required_align};
    made->shape = NULL;
    ccs__find_traits(made);
    const ccs_status status = types->target->classify(made, types);
    if (status == CCS_OK)
        *type = made;
    return status;
}

static ccs_status check_owner(const ccs_types *types, const ccs_type *type)
{
    if (!types || !type)
        return CCS_ERR_INVALID;
    return type->target == types->target ? CCS_OK : CCS_ERR_WRONG_TARGET;
}

ccs_status ccs__check_member(const ccs_types *types, const ccs_type *type)
{
    const ccs_status status = check_owner(types, type);
    if (status != CCS_OK)
        return status;
    return type->info.kind == CCS_VOID || type->info.scalable ? CCS_ERR_BAD_TYPE : CCS_OK;
}

static ccs_status begin(const ccs_types *types, const ccs_type *element, const ccs_type **type)
{
    if (!type)
        return CCS_ERR_INVALID;
    *type = NULL;
    return ccs__check_member(types, element);
}

static uint64_t next_power_of_two(uint64_t value)
{
    uint64_t power = 1;
    while (power < value)
        power *= 2;
    return power;
}

static uint32_t at_most(uint64_t value, uint32_t limit)
{
    return limit && value > limit ? limit : (uint32_t)value;
}

static bool is_arithmetic(const ccs_type *type)
{
    const ccs_kind kind = type->info.kind;
    return is_float(type) || (is_integer(type) && kind != CCS_BOOL && kind != CCS_BITINT);
}

ccs_status ccs_type_bitint(ccs_types *types, uint32_t bits, bool is_signed, const ccs_type **type)
{
    const ccs_status status = begin(types, types ? types->target->scalars[CCS_INT] : NULL, type);
    if (status != CCS_OK)
        return status;
    if (bits < (is_signed ? 2U : 1U))
        return CCS_ERR_BAD_TYPE;
    if (bits > BITINT_LIMIT)
        return CCS_ERR_TOO_LARGE;
    const uint32_t limit = types->target->model.bitint_align_limit;
    if (!limit)
        return CCS_ERR_UNSUPPORTED;
    const uint32_t bytes = (bits + 7) / 8;
    const uint32_t align = at_most(next_power_of_two(bytes), limit);
    if (bytes % align && types->target->info.big_endian &&
        has_quirk(types->target, QUIRK_BITINT_IN_FIRST_BYTES))
        return CCS_ERR_UNSUPPORTED;
    const ccs_type_info info = {.kind = CCS_BITINT,
                                .size = align_up(bytes, align),
                                .align = align,
                                .count = bits,
                                .is_signed = is_signed};
    return ccs__type_finish(types, &info, 0, type);
}

ccs_status ccs_type_complex(ccs_types *types, const ccs_type *element, const ccs_type **type)
{
    const ccs_status status = begin(types, element, type);
    if (status != CCS_OK)
        return status;
    element = element->bare;
    if (!is_arithmetic(element))
        return CCS_ERR_BAD_TYPE;
    const ccs_type_info info = {.kind = CCS_COMPLEX,
                                .size = 2 * element->info.size,
                                .align = element->info.align,
                                .element = element,
                                .count = 2};
    return ccs__type_finish(types, &info, 0, type);
}

ccs_status ccs_type_vector(ccs_types *types, const ccs_type *element, uint32_t lanes,
                           const ccs_type **type)
{
    const ccs_status status = begin(types, element, type);
    if (status != CCS_OK)
        return status;
    element = element->bare;
    if (!is_arithmetic(element) || !lanes ||
        (!is_power_of_two(lanes) && !has_quirk(types->target, QUIRK_PADS_ODD_LANES)))
        return CCS_ERR_BAD_TYPE;
    const uint64_t size = next_power_of_two(lanes) * element->info.size;
    if (size > VECTOR_SIZE_LIMIT)
        return CCS_ERR_TOO_LARGE;
    const ccs_type_info info = {.kind = CCS_VECTOR,
                                .size = size,
                                .align = at_most(size, types->target->model.vector_align_limit),
                                .element = element,
                                .count = lanes};
    return ccs__type_finish(types, &info, 0, type);
}

ccs_status ccs_type_scalable(ccs_types *types, const ccs_type *element, uint32_t count,
                             uint32_t vector_bits, const ccs_type **type)
{
    const ccs_status status = begin(types, element, type);
    if (status != CCS_OK)
        return status;
    if (!types->target->model.has_scalable_vectors)
        return CCS_ERR_UNSUPPORTED;
    element = element->bare;
    const bool is_predicate = element->info.kind == CCS_BOOL;
    const bool has_lanes = is_arithmetic(element) && element->info.size <= 8;
    if (!(is_predicate || has_lanes) || count < 1 || count > (vector_bits ? 1 : TUPLE_LIMIT))
        return CCS_ERR_BAD_TYPE;
    if (vector_bits && (!is_power_of_two(vector_bits) || vector_bits < 8 * SCALABLE_GRANULE ||
                        vector_bits > SCALABLE_BITS_LIMIT))
        return CCS_ERR_BAD_TYPE;
    const uint32_t vector_size = vector_bits ? vector_bits / 8 : SCALABLE_GRANULE;
    const uint32_t bytes_per_bit = is_predicate ? 8 : 1;
    const ccs_type_info info = {.kind = CCS_SCALABLE,
                                .size = count * vector_size / bytes_per_bit,
                                .align = SCALABLE_GRANULE / bytes_per_bit,
                                .element = element,
                                .count = count,
                                .scalable = !vector_bits};
    return ccs__type_finish(types, &info, 0, type);
}

ccs_status ccs_type_array(ccs_types *types, const ccs_type *element, uint64_t count,
                          const ccs_type **type)
{
    const ccs_status status = begin(types, element, type);
    if (status != CCS_OK)
        return status;
    if (is_flexible_array(element))
        return CCS_ERR_BAD_TYPE;
    const bool is_plain = element->bare->info.kind == CCS_ATOMIC &&
                          has_quirk(types->target, QUIRK_ATOMIC_AFTER_ARRAY);
    const ccs_type_info *each = is_plain ? &unqualified(element)->info : &element->info;
    if (each->kind == CCS_ALIGNED && each->size % each->align)
        return CCS_ERR_BAD_LAYOUT;
    const uint64_t present = count == CCS_FLEXIBLE ? 0 : count;
    if (each->size && present > TYPE_SIZE_LIMIT / each->size)
        return CCS_ERR_TOO_LARGE;
    /* Rounded because, on Windows, an empty record can be smaller than its alignment. */
    const ccs_type_info info = {.kind = CCS_ARRAY,
                                .size = align_up(present * each->size, each->align),
                                .align = each->align,
                                .element = element,
                                .count = count};
    return ccs__type_finish(types, &info, 0, type);
}

static void lay_out_atomic(const ccs_target *target, ccs_type_info *info)
{
    const struct data_model *model = &target->model;
    if (info->size > model->atomic_size_limit)
        return;
    if (!has_quirk(target, QUIRK_ATOMIC_IS_DISTINCT)) {
        const uint32_t align = at_most(info->size, model->atomic_align_limit);
        if (is_power_of_two(info->size) && align > info->align)
            info->align = align;
    } else if (info->size) {
        info->size = next_power_of_two(info->size);
        info->align = (uint32_t)info->size;
    } else {
        info->size = 1;
    }
}

ccs_status ccs_type_atomic(ccs_types *types, const ccs_type *element, const ccs_type **type)
{
    const ccs_status status = begin(types, element, type);
    if (status != CCS_OK)
        return status;
    const ccs_kind kind = element->bare->info.kind;
    if (kind == CCS_ARRAY || kind == CCS_ATOMIC || element->traits.is_nontrivial)
        return CCS_ERR_BAD_TYPE;
    ccs_type_info info = {.kind = CCS_ATOMIC,
                          .size = element->info.size,
                          .align = element->info.align,
                          .element = element,
                          .is_signed = element->info.is_signed};
    lay_out_atomic(types->target, &info);
    return ccs__type_finish(types, &info, 0, type);
}

ccs_status ccs_type_aligned(ccs_types *types, const ccs_type *element, uint32_t align,
                            const ccs_type **type)
{
    const ccs_status status = begin(types, element, type);
    if (status != CCS_OK)
        return status;
    if (!is_power_of_two(align) || align > TYPE_ALIGN_LIMIT)
        return CCS_ERR_BAD_LAYOUT;
    const ccs_type_info info = {.kind = CCS_ALIGNED,
                                .size = element->info.size,
                                .align = align,
                                .element = element,
                                .is_signed = element->info.is_signed};
    return ccs__type_finish(types, &info, 0, type);
}
