#include "report.h"

#include "explain/grid.h"
#include "explain/json.h"
#include "explain/text.h"
#include "explain/words.h"

static const struct c_function *subject(const struct comparison *comparison)
{
    return (comparison->sides[0] ? comparison->sides[0] : comparison->sides[1])->function;
}

static void add_rows(struct grid *grid, const char *label, const char *type,
                     const struct difference *difference)
{
    for (guint i = 0; i < difference->lines[0]->len; i++) {
        add_cell(grid, g_strdup(i ? NULL : label));
        add_cell(grid, g_strdup(i ? NULL : type));
        add_cell(grid, g_strdup(difference->lines[0]->pdata[i]));
        add_cell(grid, g_strdup(difference->lines[1]->pdata[i]));
    }
}

void print_comparison(const struct comparison *comparison, const char *const titles[2])
{
    const struct column columns[] = {{"value", STYLE_PLAIN, false},
                                     {"type", STYLE_PLAIN, false},
                                     {titles[0], STYLE_PLACE, false},
                                     {titles[1], STYLE_PLACE, false}};
    struct grid grid = new_grid(columns, G_N_ELEMENTS(columns));
    add_rows(&grid, NULL, NULL, &comparison->whole);
    for (guint i = 0; i < comparison->values->len; i++) {
        const struct value_difference *value =
            &g_array_index(comparison->values, struct value_difference, i);
        g_autofree char *label = value_label(&value->values[0]);
        g_autofree char *path = g_strconcat(label, value->distant.path, NULL);
        add_rows(&grid, label, value->values[0].source->spelling, &value->own);
        if (value->distant.kind)
            add_rows(&grid, path, value->distant.spelling, value->distant.difference);
    }
    print_heading(subject(comparison));
    flush_grid(&grid);
    for (guint i = 0; i < comparison->values->len; i++) {
        const struct value_difference *value =
            &g_array_index(comparison->values, struct value_difference, i);
        for (size_t side = 0; side < 2 && value->own.kinds; side++) {
            if (value->values[side].reason)
                print_owned_reason(&value->values[side], titles[side]);
            print_warning(&value->values[side], titles[side]);
        }
    }
}

static const char *const side_keys[] = {"left", "right"};

static json_t *kinds_json(unsigned kinds)
{
    json_t *array = json_array();
    for (size_t i = 0; i < DIFFERENCE_KIND_COUNT; i++)
        if (kinds & 1U << i)
            append(array, text_json(difference_kind_names[i]));
    return array;
}

static void put_member(json_t *owner, const struct member_difference *member)
{
    if (!member->path)
        return;
    json_t *object = json_object();
    put(object, "path", text_json(member->path));
    for (size_t side = 0; side < 2; side++) {
        json_t *extent = json_object();
        put(extent, "bit_offset", number_json(member->bit_offset[side]));
        put(extent, "bit_size", number_json(member->bit_size[side]));
        put(object, side_keys[side], extent);
    }
    put(owner, "member", object);
}

static json_t *distant_json(const struct distant_difference *distant)
{
    json_t *object = json_object();
    put(object, "path", text_json(distant->path));
    put(object, "type", text_json(distant->spelling));
    put(object, "kinds", kinds_json(distant->difference->kinds));
    put_member(object, &distant->difference->member);
    for (size_t side = 0; side < 2; side++)
        put(object, side_keys[side], texts_json(distant->difference->lines[side]));
    return object;
}

static json_t *value_difference_json(const struct value_difference *value)
{
    json_t *object = json_object();
    put(object, "value", text_json(value->values[0].is_result ? "return" : "arg"));
    if (!value->values[0].is_result)
        put(object, "index", number_json(value->values[0].index));
    put(object, "kinds", kinds_json(value->own.kinds | value->distant.kind));
    put_member(object, &value->own.member);
    if (value->distant.kind)
        put(object, "behind", distant_json(&value->distant));
    for (size_t side = 0; side < 2; side++)
        put(object, side_keys[side], value_json(&value->values[side]));
    return object;
}

json_t *comparison_json(const struct comparison *comparison)
{
    json_t *object = identity_json(subject(comparison));
    if (comparison->whole.kinds)
        put(object, "kinds", kinds_json(comparison->whole.kinds));
    json_t *differences = json_array();
    for (guint i = 0; i < comparison->values->len; i++)
        append(differences, value_difference_json(
                                &g_array_index(comparison->values, struct value_difference, i)));
    put(object, "differences", differences);
    for (size_t side = 0; side < 2 && comparison->whole.lines[0]->len; side++)
        put(object, side_keys[side],
            comparison->sides[side] ? function_json(comparison->sides[side]) : json_null());
    return object;
}
