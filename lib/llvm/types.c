#include "llvm/types.h"

enum { INTEGER_ALIGN_LIMIT = 16 };

/* In halves, as a small libc prints no long long. No size reaches 2^60. */
static const char *decimal(struct builder *builder, uint64_t number)
{
    enum { BILLION = 1000000000 };
    return ccs__llvm_format(builder, "%.0lu%.*lu", (unsigned long)(number / BILLION),
                            number < BILLION ? 1 : 9, (unsigned long)(number % BILLION));
}

const ccs_llvm_type *ccs__llvm_void(void)
{
    static const struct laid_type nothing = {{.kind = CCS_LLVM_VOID, .text = "void"}, .align = 1};
    return &nothing.type;
}

static const ccs_llvm_type *keep(struct builder *builder, struct laid_type type)
{
    struct laid_type *kept =
        ccs__llvm_step(builder, 0) ? ccs__llvm_allocate(builder, 1, sizeof *kept) : NULL;
    if (!kept)
        return ccs__llvm_void();
    *kept = type;
    return &kept->type;
}

const ccs_llvm_type *ccs__llvm_integer(struct builder *builder, uint64_t bits)
{
    const ccs_llvm_type type = {.kind = CCS_LLVM_INTEGER,
                                .count = bits,
                                .size = (bits + 7) / 8,
                                .text = ccs__llvm_format(builder, "i%s", decimal(builder, bits))};
    uint32_t align = 1;
    while (align < type.size && align < INTEGER_ALIGN_LIMIT)
        align *= 2;
    return keep(builder, (struct laid_type){type, align_up(type.size, align), align, NULL});
}

const ccs_llvm_type *ccs__llvm_scalar(struct builder *builder, const ccs_type *type)
{
    static const ccs_llvm_type floats[] = {
        {.kind = CCS_LLVM_HALF, .size = 2, .text = "half"},
        {.kind = CCS_LLVM_FLOAT, .size = 4, .text = "float"},
        {.kind = CCS_LLVM_DOUBLE, .size = 8, .text = "double"},
        {.kind = CCS_LLVM_X86_FP80, .size = 10, .text = "x86_fp80"},
        {.kind = CCS_LLVM_FP128, .size = 16, .text = "fp128"}};
    const ccs_type_info *info = &type->info;
    ccs_llvm_type found = {.kind = CCS_LLVM_POINTER, .size = info->size, .text = "ptr"};
    if (info->kind == CCS_BF16) {
        found = (ccs_llvm_type){.kind = CCS_LLVM_BFLOAT, .size = 2, .text = "bfloat"};
    } else if (is_float(type)) {
        for (size_t i = 0; i == 0 || found.size < info->value_size; i++)
            found = floats[i];
    }
    return keep(builder, (struct laid_type){found, info->size, info->align, NULL});
}

static ccs_llvm_type sequence(struct builder *builder, ccs_llvm_kind kind,
                              const ccs_llvm_type *element, uint64_t count)
{
    const char *brackets = kind == CCS_LLVM_VECTOR ? "<>" : "[]";
    struct pointer_list members = {0};
    ccs__llvm_append(builder, &members, element);
    return (ccs_llvm_type){.kind = kind,
                           .count = count,
                           .size = count * laid(element)->stride,
                           .members = (const ccs_llvm_type *const *)members.items,
                           .text = ccs__llvm_format(builder, "%c%s x %s%c", brackets[0],
                                                    decimal(builder, count), element->text,
                                                    brackets[1])};
}

const ccs_llvm_type *ccs__llvm_vector(struct builder *builder, const ccs_llvm_type *lane,
                                      uint64_t count)
{
    const ccs_llvm_type type = sequence(builder, CCS_LLVM_VECTOR, lane, count);
    uint32_t stride = 1;
    while (stride < type.size)
        stride *= 2;
    const uint32_t align =
        builder->vector_align_limit ? lesser(stride, builder->vector_align_limit) : stride;
    return keep(builder, (struct laid_type){type, stride, align, NULL});
}

const ccs_llvm_type *ccs__llvm_array(struct builder *builder, const ccs_llvm_type *element,
                                     uint64_t count)
{
    const ccs_llvm_type type = sequence(builder, CCS_LLVM_ARRAY, element, count);
    return keep(builder, (struct laid_type){type, type.size, laid(element)->align, NULL});
}

const ccs_llvm_type *ccs__llvm_struct(struct builder *builder, const struct pointer_list *members,
                                      bool is_packed)
{
    uint64_t *offsets = ccs__llvm_allocate(builder, members->count, sizeof *offsets);
    struct pointer_list texts = {0};
    uint64_t end = 0;
    uint32_t align = 1;
    for (size_t i = 0; offsets && i < members->count; i++) {
        const struct laid_type *member = members->items[i];
        const uint32_t member_align = is_packed ? 1 : member->align;
        offsets[i] = align_up(end, member_align);
        end = offsets[i] + member->stride;
        align = greater(align, member_align);
        ccs__llvm_append(builder, &texts, member->type.text);
    }
    const char *space = members->count ? " " : "";
    const ccs_llvm_type type = {
        .kind = CCS_LLVM_STRUCT,
        .is_packed = is_packed,
        .count = members->count,
        .size = align_up(end, align),
        .members = (const ccs_llvm_type *const *)members->items,
        .text = ccs__llvm_format(builder, "%s{%s%s%s}%s", is_packed ? "<" : "", space,
                                 ccs__llvm_join(builder, &texts), space, is_packed ? ">" : "")};
    return keep(builder, (struct laid_type){type, type.size, align, offsets});
}

/* The linker unites named structs that have the same members, but never one with a literal struct,
 * and LLVM inlines a call only if its types are the callee's. The name is the members' FNV-1a. */
const ccs_llvm_type *ccs__llvm_named(struct builder *builder, const ccs_llvm_type *literal)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (const char *letter = literal->text; *letter; letter++)
        hash = (hash ^ (unsigned char)*letter) * 0x100000001b3;
    struct laid_type named = *laid(literal);
    named.type.definition = literal->text;
    named.type.text = ccs__llvm_format(builder, "%%ccs.%08lX%08lX", (unsigned long)(hash >> 32),
                                       (unsigned long)(uint32_t)hash);
    return keep(builder, named);
}
