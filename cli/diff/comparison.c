#include "comparison.h"

static void clear_value(void *data)
{
    struct value_difference *value = data;
    difference_release(&value->own);
    g_free(value->distant.path);
}

struct comparison compare_placements(struct comparer *comparer, struct type_graph *graph,
                                     const struct placement *left, const struct placement *right)
{
    struct comparison comparison = {.sides = {left, right},
                                    .whole = new_difference(),
                                    .values =
                                        g_array_new(false, false, sizeof(struct value_difference))};
    g_array_set_clear_func(comparison.values, clear_value);
    comparison.comparable = compare_functions(comparer, left, right, &comparison.whole);
    for (size_t i = 0; comparison.comparable && i < count_values(left); i++) {
        struct value_difference value = {.values = {value_at(left, i), value_at(right, i)},
                                         .own = new_difference()};
        compare_values(comparer, &value.values[0], &value.values[1], &value.own);
        value.distant =
            follow_pointers(graph, value.values[0].source->type, value.values[1].source->type);
        if (value.own.kinds || value.distant.kind)
            g_array_append_val(comparison.values, value);
        else
            clear_value(&value);
    }
    return comparison;
}

bool has_differences(const struct comparison *comparison)
{
    return comparison->whole.lines[0]->len || comparison->values->len;
}

void comparison_release(struct comparison *comparison)
{
    difference_release(&comparison->whole);
    g_array_unref(comparison->values);
}
