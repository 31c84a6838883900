/* A comparison as text and as JSON. */
#include "comparison.h"

#include "explain/grid.h"
#include "explain/json.h"
#include "explain/text.h"
#include "explain/words.h"
#include "message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct c_function *subject(const struct comparison *comparison)
{
    return (comparison->sides[0] ? comparison->sides[0] : comparison->sides[1])->function;
}

static char *describe_side(const struct placement *side)
{
    if (!side)
        return must_format("not declared");
    if (side->error)
        return must_format("cannot be analysed");
    return must_format("%zu argument%s", side->call.arg_count,
                       side->call.arg_count == 1 ? "" : "s");
}

static char *describe_member(const struct member_difference *member, size_t side)
{
    const uint64_t offset = member->bit_offset[side], size = member->bit_size[side];
    if (size == 0)
        return must_format("%s takes no room", member->path);
    if (offset % 8 || size % 8)
        return must_format("%s is bits %" PRIu64 "..%" PRIu64, member->path, offset,
                           offset + size - 1);
    return must_format("%s is bytes %" PRIu64 "..%" PRIu64, member->path, offset / 8,
                       (offset + size) / 8 - 1);
}

/* NULL past the last. */
static char *describe_piece(const struct placed_value *value, size_t index)
{
    if (index >= value->value->piece_count)
        return index == 0 ? must_format("none") : NULL;
    const ccs_piece *piece = &value->value->pieces[index];
    char *place = join(bytes_label(value->value, piece), " in ",
                       place_label(value->placement->target, piece));
    return join(place, ", ", piece_note(value, piece));
}

/* The value is named in its first row only. */
static void add_row(struct grid *grid, const struct difference *difference, size_t first_cell,
                    char *left, char *right)
{
    const bool is_first = grid->cell_count == first_cell;
    add_cell(grid, is_first ? value_label(&difference->values[0]) : NULL);
    add_cell(grid, is_first ? must_format("%s", difference->values[0].source->spelling) : NULL);
    add_cell(grid, left);
    add_cell(grid, right);
}

static const char *byte_order(const struct placed_value *value)
{
    return ccs_target_describe(value->placement->target)->big_endian ? "big-endian"
                                                                     : "little-endian";
}

static void add_difference(struct grid *grid, const struct difference *difference)
{
    const size_t first = grid->cell_count;
    const struct placed_value *left = &difference->values[0], *right = &difference->values[1];
    if (difference->kinds & DIFFERS_IN_LAYOUT && left->value->size != right->value->size)
        add_row(grid, difference, first, must_format("size %" PRIu64, left->value->size),
                must_format("size %" PRIu64, right->value->size));
    if (difference->kinds & DIFFERS_IN_ALIGNMENT)
        add_row(grid, difference, first, must_format("alignment %" PRIu32, left->value->align),
                must_format("alignment %" PRIu32, right->value->align));
    if (difference->kinds & DIFFERS_IN_LAYOUT && difference->member.path)
        add_row(grid, difference, first, describe_member(&difference->member, 0),
                describe_member(&difference->member, 1));
    if (!(difference->kinds & (DIFFERS_IN_PLACE | DIFFERS_IN_EXTENSION)))
        return;
    /* Otherwise the two sides may read the same. */
    if (strcmp(byte_order(left), byte_order(right)) != 0)
        add_row(grid, difference, first, must_format("%s", byte_order(left)),
                must_format("%s", byte_order(right)));
    for (size_t i = 0; i == 0 || i < left->value->piece_count || i < right->value->piece_count; i++)
        add_row(grid, difference, first, describe_piece(left, i), describe_piece(right, i));
}

void print_comparison(const struct comparison *comparison, char *const titles[2])
{
    const struct column columns[] = {{"value", STYLE_PLAIN, false},
                                     {"type", STYLE_PLAIN, false},
                                     {titles[0], STYLE_PLACE, false},
                                     {titles[1], STYLE_PLACE, false}};
    struct grid grid = {.columns = columns, .column_count = sizeof columns / sizeof *columns};
    if (!comparison->comparable) {
        add_cell(&grid, NULL);
        add_cell(&grid, NULL);
        add_cell(&grid, describe_side(comparison->sides[0]));
        add_cell(&grid, describe_side(comparison->sides[1]));
    }
    for (size_t i = 0; i < comparison->count; i++)
        add_difference(&grid, &comparison->differences[i]);
    print_heading(subject(comparison));
    flush_grid(&grid);
    for (size_t i = 0; i < comparison->count; i++) {
        for (size_t side = 0; side < 2; side++) {
            const struct placed_value *value = &comparison->differences[i].values[side];
            if (value->reason)
                print_owned_reason(value, titles[side]);
            print_warning(value, titles[side]);
        }
    }
}

static json_t *member_json(const struct member_difference *member)
{
    json_t *object = json_object();
    put(object, "path", text_json(member->path));
    for (size_t side = 0; side < 2; side++) {
        json_t *extent = json_object();
        put(extent, "bit_offset", number_json(member->bit_offset[side]));
        put(extent, "bit_size", number_json(member->bit_size[side]));
        put(object, side ? "right" : "left", extent);
    }
    return object;
}

static json_t *difference_json(const struct difference *difference)
{
    json_t *object = json_object();
    put(object, "value", text_json(difference->values[0].is_result ? "return" : "arg"));
    if (!difference->values[0].is_result)
        put(object, "index", number_json(difference->values[0].index));
    json_t *kinds = json_array();
    for (size_t i = 0; i < DIFFERENCE_KIND_COUNT; i++)
        if (difference->kinds & 1U << i)
            append(kinds, text_json(difference_kind_names[i]));
    put(object, "kinds", kinds);
    if (difference->kinds & DIFFERS_IN_LAYOUT && difference->member.path)
        put(object, "member", member_json(&difference->member));
    put(object, "left", value_json(&difference->values[0]));
    put(object, "right", value_json(&difference->values[1]));
    return object;
}

json_t *comparison_json(const struct comparison *comparison)
{
    json_t *object = identity_json(subject(comparison));
    json_t *differences = json_array();
    for (size_t i = 0; i < comparison->count; i++)
        append(differences, difference_json(&comparison->differences[i]));
    put(object, "differences", differences);
    for (size_t side = 0; side < 2 && !comparison->comparable; side++)
        put(object, side ? "right" : "left",
            comparison->sides[side] ? function_json(comparison->sides[side]) : json_null());
    return object;
}
