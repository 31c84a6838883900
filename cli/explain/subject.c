#include "subject.h"

#include <inttypes.h>

enum { VISIT_LIMIT = 64, SORT_LIMIT = 3 };

/* How many scalars of each sort a struct holds, in order of appearance. */
struct census {
    const char *sorts[SORT_LIMIT];
    uint64_t counts[SORT_LIMIT];
    int visits;
};

static const char *sort_of(ccs_kind kind)
{
    switch (kind) {
    case CCS_POINTER:
        return "pointer";
    case CCS_FP16:
    case CCS_FLOAT16:
    case CCS_BF16:
        return "16-bit float";
    case CCS_FLOAT:
    case CCS_FLOAT32:
        return "float";
    case CCS_DOUBLE:
        return "double";
    case CCS_LONG_DOUBLE:
        return "long double";
    case CCS_FLOAT128:
        return "128-bit float";
    case CCS_VECTOR:
    case CCS_SCALABLE:
        return "vector";
    case CCS_UNION:
        return "union";
    default:
        return "integer";
    }
}

static bool add_sort(struct census *census, const char *sort, uint64_t count)
{
    for (size_t i = 0; i < SORT_LIMIT; i++) {
        if (!census->sorts[i] || g_str_equal(census->sorts[i], sort)) {
            census->sorts[i] = sort;
            census->counts[i] += count;
            return true;
        }
    }
    return false;
}

/* False if they are too many, or too varied, to be worth telling. */
static bool count_scalars(struct census *census, const ccs_type *type, uint64_t times)
{
    const ccs_type_info *info = ccs_type_describe(plain_type(type));
    if (++census->visits > VISIT_LIMIT)
        return false;
    if (!info->size)
        return true;
    if (info->kind == CCS_ARRAY || info->kind == CCS_COMPLEX)
        return count_scalars(census, info->element,
                             times * (info->kind == CCS_ARRAY ? info->count : 2));
    if (info->kind != CCS_STRUCT)
        return add_sort(census, sort_of(info->kind), times);
    bool is_told = true;
    for (uint64_t i = 0; is_told && i < info->count; i++) {
        const ccs_field *field = &info->fields[i];
        if (!(field->flags & CCS_FIELD_BITS))
            is_told = count_scalars(census, field->type, times);
        else if (field->bit_width)
            is_told = add_sort(census, "bit-field", times);
    }
    return is_told;
}

char *describe_subject(const ccs_type *type)
{
    const ccs_type_info *info = ccs_type_describe(plain_type(type));
    const char *noun = info->kind == CCS_STRUCT    ? "struct"
                       : info->kind == CCS_UNION   ? "union"
                       : info->kind == CCS_COMPLEX ? "complex"
                       : info->kind == CCS_VECTOR  ? "vector"
                                                   : NULL;
    if (!noun || !info->size)
        return g_strdup("It");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "This %" PRIu64 "-byte %s", ccs_type_describe(type)->size, noun);
    struct census census = {0};
    const bool is_counted =
        info->kind == CCS_STRUCT && info->count && count_scalars(&census, type, 1);
    for (size_t i = 0; is_counted && i < SORT_LIMIT && census.sorts[i]; i++) {
        const bool is_last = i + 1 == SORT_LIMIT || !census.sorts[i + 1];
        g_string_append_printf(text, "%s%" PRIu64 " %s%s",
                               !i        ? " of "
                               : is_last ? " and "
                                         : ", ",
                               census.counts[i], census.sorts[i], census.counts[i] == 1 ? "" : "s");
    }
    return g_string_free(text, false);
}
