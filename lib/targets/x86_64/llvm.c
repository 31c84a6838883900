/* The IR types with which Clang passes x86-64's classes. */
#include "targets/x86_64/family.h"
#include "llvm/lowering.h"

enum { INTEGER_REGISTER_COUNT = 6, SSE_REGISTER_COUNT = 8 };

/* In `counts`: the registers that the arguments so far need, by Clang's count. The back end, and so
 * the analysis, may use others. */
enum { INTEGERS, VECTORS };

/* The scalar or vector that starts at `offset`, or NULL. Clang takes padding for more of the member
 * before it, which for an array means more elements. */
static const ccs_llvm_type *leaf_at(const ccs_llvm_type *type, uint64_t offset)
{
    while (type->kind == CCS_LLVM_STRUCT || type->kind == CCS_LLVM_ARRAY) {
        uint64_t index = 0;
        if (type->kind == CCS_LLVM_ARRAY) {
            if (!laid(*type->members)->stride)
                return NULL;
            offset %= laid(*type->members)->stride;
        } else {
            if (!type->count)
                return NULL;
            while (index + 1 < type->count && laid(type)->offsets[index + 1] <= offset)
                index++;
            offset -= laid(type)->offsets[index];
        }
        type = type->members[index];
    }
    return offset ? NULL : type;
}

/* Whether a member reaches into the bits from `first` to `end`. A bit-field counts as wide as its
 * declared type. NOLINTNEXTLINE(misc-no-recursion): ccs__llvm_step bounds the depth */
static bool has_data(struct builder *builder, const ccs_type *type, uint64_t first, uint64_t end,
                     unsigned depth)
{
    const ccs_type_info *info = &type->bare->info;
    if (8 * info->size <= first || !ccs__llvm_step(builder, depth))
        return false;
    const bool is_array = info->kind == CCS_ARRAY;
    if (!is_array && !is_record(type->bare))
        return true;
    for (uint64_t i = 0; i < info->count; i++) {
        const ccs_type *member = is_array ? info->element : info->fields[i].type;
        const uint64_t start = is_array ? 8 * i * member->info.size : info->fields[i].bit_offset;
        if (start < end &&
            has_data(builder, member, first > start ? first - start : 0, end - start, depth + 1))
            return true;
    }
    return false;
}

/* The eightbyte's only pointer or integer, or else an integer of all its bytes. */
static const ccs_llvm_type *integer_eightbyte(struct llvm_lowering *lowering,
                                              const ccs_llvm_type *leaf, const ccs_part *part)
{
    const bool is_word =
        leaf && (leaf->kind == CCS_LLVM_POINTER ||
                 (leaf->kind == CCS_LLVM_INTEGER && leaf->count == 8 * leaf->size &&
                  is_power_of_two(leaf->size) && leaf->size <= EIGHTBYTE));
    if (is_word && (leaf->size == EIGHTBYTE ||
                    !has_data(lowering->builder, lowering->type, 8 * (part->offset + leaf->size),
                              8 * (part->offset + (uint64_t)EIGHTBYTE), 0)))
        return leaf;
    return ccs__llvm_integer(lowering->builder, 8 * (uint64_t)part->size);
}

static const ccs_llvm_type *float_at(const ccs_llvm_type *stored, uint64_t offset)
{
    const ccs_llvm_type *leaf = offset < laid(stored)->stride ? leaf_at(stored, offset) : NULL;
    return leaf && leaf->kind >= CCS_LLVM_HALF && leaf->kind <= CCS_LLVM_FP128 ? leaf : NULL;
}

static const ccs_llvm_type *scalar(struct llvm_lowering *lowering, ccs_kind kind)
{
    return ccs__llvm_scalar(lowering->builder, lowering->target->scalars[kind]);
}

/* The eightbyte's only float, a vector of its floats, or else a double. */
static const ccs_llvm_type *sse_eightbyte(struct llvm_lowering *lowering,
                                          const ccs_llvm_type *stored, uint64_t offset)
{
    const ccs_llvm_type *first = float_at(stored, offset);
    if (!first || first->size == EIGHTBYTE)
        return scalar(lowering, CCS_DOUBLE);
    const ccs_llvm_type *upper = float_at(stored, offset + 4);
    const ccs_llvm_type *second = float_at(stored, offset + first->size);
    second = second || first->size != 2 ? second : upper;
    if (!second)
        return first;
    if (first->size == second->size && first->size < EIGHTBYTE)
        return ccs__llvm_vector(lowering->builder, first, first->size == 2 && upper ? 4 : 2);
    if (first->size == 2 || second->size == 2)
        return ccs__llvm_vector(lowering->builder, scalar(lowering, CCS_FLOAT16), 4);
    return scalar(lowering, CCS_DOUBLE);
}

static void lower_eightbytes(struct llvm_lowering *lowering)
{
    struct builder *builder = lowering->builder;
    const struct group *group = &lowering->plan->group;
    const ccs_llvm_type *stored = ccs__llvm_value_type(builder, lowering->type);
    const ccs_llvm_type *types[2] = {ccs__llvm_void(), ccs__llvm_void()};
    for (uint32_t i = 0; i < group->count; i++) {
        const ccs_part *part = &group->parts[i];
        const ccs_llvm_type *leaf = leaf_at(stored, part->offset);
        if (x86_64_shape(lowering->type)->at[0].of[part->offset / EIGHTBYTE] != INTEGER) {
            types[i] = sse_eightbyte(lowering, stored, part->offset);
        } else if (leaf && leaf->kind == CCS_LLVM_INTEGER && leaf->count == 128) {
            ccs__llvm_add_bytes(lowering, leaf, 0);
            return;
        } else {
            types[i] = integer_eightbyte(lowering, leaf, part);
        }
    }
    /* As members of one struct, the second must come to lie at 8. */
    if (group->count == 2 && align_up(laid(types[0])->stride, laid(types[1])->align) != EIGHTBYTE)
        types[0] = types[0]->kind == CCS_LLVM_INTEGER ? ccs__llvm_integer(builder, 64)
                                                      : scalar(lowering, CCS_DOUBLE);
    for (uint32_t i = 0; i < group->count; i++)
        ccs__llvm_add_bytes(lowering, types[i], group->parts[i].offset);
}

/* Through records and arrays that have one member that is not empty. NULL if one has more. */
static const ccs_type *only_member(const ccs_type *type)
{
    const uint64_t size = type->info.size;
    while (type && (is_record(type) || type->info.kind == CCS_ARRAY)) {
        const ccs_type *found = is_record(type) ? NULL : type->info.element->bare;
        for (uint64_t i = 0; is_record(type) && i < type->info.count; i++) {
            const ccs_field *field = &type->info.fields[i];
            if ((field->flags & CCS_FIELD_UNNAMED) || field->type->traits.is_empty)
                continue;
            if (found)
                return NULL;
            found = field->type->bare;
        }
        type = found && found->info.size == size ? found : NULL;
    }
    return type;
}

/* SSE and SSEUP. */
static void lower_vector_register(struct llvm_lowering *lowering)
{
    const ccs_type *member = only_member(lowering->type);
    ccs__llvm_add_bytes(lowering,
                        member ? ccs__llvm_memory_type(lowering->builder, member)
                               : ccs__llvm_vector(lowering->builder, scalar(lowering, CCS_DOUBLE),
                                                  lowering->type->info.size / EIGHTBYTE),
                        0);
}

/* Once the general registers are gone, the back end puts an integer where a copy would lie. */
static void lower_copy(struct llvm_lowering *lowering)
{
    const ccs_type_info *info = &lowering->written->bare->info;
    if (lowering->counts[INTEGERS] == INTEGER_REGISTER_COUNT && info->size &&
        info->size <= EIGHTBYTE && info->align <= EIGHTBYTE)
        add_integer(lowering, info->size);
    else
        ccs__llvm_add_address(lowering, CCS_LLVM_BYVAL, greater(info->align, EIGHTBYTE));
}

/* Whether the back end, and not Clang, decides where a value of class MEMORY goes. */
static bool is_left_to_back_end(const struct llvm_lowering *lowering)
{
    const ccs_type_info *info = &lowering->type->info;
    if (lowering->declared != lowering->written)
        return false;
    if (is_vector(lowering))
        return lowering->is_result || x86_64_shape(lowering->type)->at[0].of[1] == SSEUP;
    return !is_aggregate(lowering->type) && info->kind != CCS_BITINT;
}

/* Counts the registers that a value's classes need, if they are free. */
static bool count_registers(struct llvm_lowering *lowering)
{
    const struct plan *plan = lowering->plan;
    uint64_t integers = 0, vectors = 0;
    for (uint32_t i = 0; i < plan->part_count; i++) {
        const ccs_part *part = &plan->group.parts[i];
        const bool is_integer_class =
            part->machine_type == CCS_MT_INTEGER ||
            (part->machine_type == CCS_MT_BYTES && plan->rule != RULE_QUAD_UNION);
        ++*(is_integer_class ? &integers : &vectors);
    }
    integers += lowering->counts[INTEGERS];
    vectors += lowering->counts[VECTORS];
    if (integers > INTEGER_REGISTER_COUNT || vectors > SSE_REGISTER_COUNT)
        return false;
    lowering->counts[INTEGERS] = integers;
    lowering->counts[VECTORS] = vectors;
    return true;
}

static bool has_memory_class(const struct llvm_lowering *lowering)
{
    const struct eightbytes classes = x86_64_shape(lowering->written->bare)->at[0];
    return classes.of[0] == MEMORY || classes.of[0] == X87 ||
           (lowering->is_unnamed && lowering->type->info.size > TWO_EIGHTBYTES);
}

/* The IR says that a narrow result is widened, though the back end does so only for Apple. */
static void lower_sysv(struct llvm_lowering *lowering)
{
    const ccs_type *type = lowering->type;
    const ccs_rule rule = lowering->plan->rule;
    if ((rule == RULE_X87 || rule == RULE_X87_IN_MEMORY) && lowering->is_result) {
        ccs__llvm_add_bytes(lowering,
                            ccs__llvm_memory_type(lowering->builder,
                                                  type->info.kind == CCS_COMPLEX
                                                      ? type
                                                      : lowering->target->scalars[CCS_LONG_DOUBLE]),
                            0);
    } else if (lowering->placed->pass == CCS_PASS_INDIRECT && !is_left_to_back_end(lowering)) {
        add_indirect(lowering);
        lowering->counts[INTEGERS] += lowering->counts[INTEGERS] < INTEGER_REGISTER_COUNT;
    } else if (has_memory_class(lowering) || (!lowering->is_result && !count_registers(lowering))) {
        if (is_left_to_back_end(lowering))
            add_promoted(lowering);
        else
            lower_copy(lowering);
    } else if (rule == RULE_VECTOR) {
        lower_vector_register(lowering);
    } else if (rule == RULE_EIGHTBYTES || rule == RULE_QUAD_UNION ||
               (type->info.kind == CCS_BITINT && type->info.count >= 32)) {
        lower_eightbytes(lowering);
    } else if (lowering->placed->pass != CCS_PASS_IGNORE) {
        add_promoted(lowering);
    }
}

/* Clang's Windows rules do not know _Atomic, and so pass each member of its IR type. */
static void lower_win64_atomic(struct llvm_lowering *lowering)
{
    const ccs_llvm_type *type = ccs__llvm_memory_type(lowering->builder, lowering->written);
    if (lowering->is_result || type->kind != CCS_LLVM_STRUCT)
        ccs__llvm_add_bytes(lowering, type, 0);
    else
        for (uint64_t i = 0; i < type->count; i++)
            ccs__llvm_add_bytes(lowering, type->members[i], laid(type)->offsets[i]);
}

static void lower_win64(struct llvm_lowering *lowering)
{
    const ccs_type *type = lowering->declared->bare;
    const bool is_left_to_back_end =
        type->info.kind == CCS_VECTOR || (!is_aggregate(type) && type->info.size <= EIGHTBYTE) ||
        (is_x87(type) && lowering->target->info.platform != CCS_PLATFORM_WINDOWS);
    if (type->info.kind == CCS_ATOMIC)
        lower_win64_atomic(lowering);
    else if (is_left_to_back_end)
        ccs__llvm_add_itself(lowering)->attributes =
            type->info.kind == CCS_BOOL ? CCS_LLVM_ZEROEXT : 0;
    else if (lowering->placed->pass == CCS_PASS_INDIRECT)
        add_indirect(lowering);
    else if (type->info.size > EIGHTBYTE)
        ccs__llvm_add_bytes(
            lowering,
            ccs__llvm_vector(lowering->builder, ccs__llvm_integer(lowering->builder, 64), 2), 0);
    else
        add_integer(lowering, type->info.size);
}

static void lower(struct llvm_lowering *lowering)
{
    if (lowering->summary->convention == CCS_CONV_X86_64_MS)
        lower_win64(lowering);
    else if (lowering->plan->status &&
             (!has_memory_class(lowering) || is_left_to_back_end(lowering)))
        ccs__llvm_add_itself(lowering);
    else
        lower_sysv(lowering);
}

static const char *convention(const ccs_target *target, ccs_convention chosen, uint32_t *number)
{
    const bool is_microsoft = chosen == CCS_CONV_X86_64_MS;
    if (is_microsoft == (target->info.platform == CCS_PLATFORM_WINDOWS))
        return NULL;
    *number = is_microsoft ? 79 : 78;
    return is_microsoft ? "win64cc" : "x86_64_sysvcc";
}

const struct llvm_family ccs__x86_64_llvm = {lower, convention};
