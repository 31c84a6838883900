#include "calls.h"

#include "explain/words.h"
#include "places.h"

#include <inttypes.h>

const char *const difference_kind_names[] = {"place",      "extension", "layout",   "alignment",
                                             "type",       "pointee",   "callback", "link_name",
                                             "convention", NULL};

struct difference new_difference(void)
{
    return (struct difference){
        .lines = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)}};
}

void difference_release(struct difference *difference)
{
    g_free(difference->member.path);
    g_ptr_array_unref(difference->lines[0]);
    g_ptr_array_unref(difference->lines[1]);
}

void add_lines(struct difference *difference, char *left, char *right)
{
    g_ptr_array_add(difference->lines[0], left);
    g_ptr_array_add(difference->lines[1], right);
}

/* Returns whether the kind counts. */
static bool note(const struct comparer *comparer, unsigned kind, struct difference *difference)
{
    difference->kinds |= kind & ~comparer->ignored;
    return kind & ~comparer->ignored;
}

static char *describe_member(const struct member_difference *member, size_t side)
{
    const uint64_t offset = member->bit_offset[side], size = member->bit_size[side];
    if (member->spellings[side])
        return g_strdup_printf("%s is %s", member->path, member->spellings[side]);
    if (size == 0)
        return g_strdup_printf("%s takes no room", member->path);
    if (offset % 8 || size % 8)
        return g_strdup_printf("%s is bits %" PRIu64 "..%" PRIu64, member->path, offset,
                               offset + size - 1);
    return g_strdup_printf("%s is bytes %" PRIu64 "..%" PRIu64, member->path, offset / 8,
                           (offset + size) / 8 - 1);
}

/* The layouts are those of the types, or of typedefs that align them. */
static void compare_layouts(struct comparer *comparer, const struct c_type *const types[2],
                            const ccs_type *const layouts[2], struct difference *difference)
{
    const ccs_type_info *left = ccs_type_describe(layouts[0]);
    const ccs_type_info *right = ccs_type_describe(layouts[1]);
    const struct c_type *inner[] = {types[0], types[1]};
    const bool is_unwrapped = types[0]->layout && types[1]->layout && unwrap_types(inner);
    const bool differ = is_unwrapped ? meanings_differ(inner[0]->layout, inner[1]->layout)
                                     : meanings_differ(layouts[0], layouts[1]);
    if (left->size == right->size && differ && note(comparer, DIFFERS_IN_TYPE, difference))
        add_lines(difference, g_strdup(types[0]->spelling), g_strdup(types[1]->spelling));
    if (left->size != right->size && note(comparer, DIFFERS_IN_LAYOUT, difference))
        add_lines(difference, g_strdup_printf("size %" PRIu64, left->size),
                  g_strdup_printf("size %" PRIu64, right->size));
    if (left->align != right->align && note(comparer, DIFFERS_IN_ALIGNMENT, difference))
        add_lines(difference, g_strdup_printf("alignment %" PRIu32, left->align),
                  g_strdup_printf("alignment %" PRIu32, right->align));
    struct member_difference *member = &difference->member;
    *member = find_member_difference(&comparer->layouts, inner[0], inner[1]);
    if (member->path) {
        difference->kinds |= member->spellings[0] ? DIFFERS_IN_TYPE : DIFFERS_IN_LAYOUT;
        add_lines(difference, describe_member(member, 0), describe_member(member, 1));
    }
}

void compare_objects(struct comparer *comparer, const struct c_type *left,
                     const struct c_type *right, struct difference *difference)
{
    compare_layouts(comparer, (const struct c_type *[]){left, right},
                    (const ccs_type *[]){left->layout, right->layout}, difference);
}

static char *describe_piece(const struct placed_value *value, size_t index)
{
    if (index >= value->value->piece_count)
        return g_strdup(index == 0 ? "none" : "");
    const ccs_piece *piece = &value->value->pieces[index];
    char *place = join(bytes_label(value->value, piece), " in ",
                       place_label(value->placement->target, piece));
    return join(place, ", ", piece_note(value, piece));
}

static char *describe_order(const ccs_target *target)
{
    return g_strdup(ccs_target_describe(target)->big_endian ? "big-endian" : "little-endian");
}

void compare_values(struct comparer *comparer, const struct placed_value *left,
                    const struct placed_value *right, struct difference *difference)
{
    compare_layouts(comparer, (const struct c_type *[]){left->source->type, right->source->type},
                    (const ccs_type *[]){left->type, right->type}, difference);
    const unsigned kind = places_differ(left, right)                     ? DIFFERS_IN_PLACE
                          : extensions_differ(left->value, right->value) ? DIFFERS_IN_EXTENSION
                                                                         : 0;
    if (!note(comparer, kind, difference))
        return;
    /* Otherwise the two sides may read the same. */
    const ccs_target *first = left->placement->target, *second = right->placement->target;
    if (ccs_target_describe(first)->big_endian != ccs_target_describe(second)->big_endian)
        add_lines(difference, describe_order(first), describe_order(second));
    for (size_t i = 0; i == 0 || i < left->value->piece_count || i < right->value->piece_count; i++)
        add_lines(difference, describe_piece(left, i), describe_piece(right, i));
}

static char *describe_side(const struct placement *side)
{
    if (!side)
        return g_strdup("not declared");
    if (side->error)
        return g_strdup("cannot be analysed");
    return g_strdup_printf("%zu argument%s", side->call.arg_count,
                           side->call.arg_count == 1 ? "" : "s");
}

static char *describe_argument(const struct placement *side, size_t index)
{
    if (index >= side->call.arg_count)
        return g_strdup("");
    const struct placed_value value = value_at(side, index);
    return join(value_label(&value), ": ", places_label(&value));
}

static char *describe_link(const struct c_function *function)
{
    return function->is_static
               ? g_strdup("not exported")
               : g_strconcat("links as ", function->link_name,
                             function->symbol_version ? "@" : NULL, function->symbol_version, NULL);
}

static char *describe_convention(const struct placement *side)
{
    return g_strconcat(convention_name(side->function->signature.convention), " convention",
                       side->function->signature.flags & CCS_VARIADIC ? ", variadic" : "", NULL);
}

bool compare_functions(const struct comparer *comparer, const struct placement *left,
                       const struct placement *right, struct difference *difference)
{
    if (!left || !right || left->error || right->error) {
        add_lines(difference, describe_side(left), describe_side(right));
        return false;
    }
    const struct c_function *first = left->function, *second = right->function;
    if (first->link_name && second->link_name && !first->is_static &&
        (second->is_static || !g_str_equal(first->link_name, second->link_name) ||
         (first->symbol_version && second->symbol_version &&
          !g_str_equal(first->symbol_version, second->symbol_version))) &&
        note(comparer, DIFFERS_IN_LINK_NAME, difference))
        add_lines(difference, describe_link(first), describe_link(second));
    /* An attribute that names the default convention changes nothing. */
    if (((first->signature.flags ^ second->signature.flags) & CCS_VARIADIC ||
         (first->signature.convention != second->signature.convention &&
          left->call.summary.convention != right->call.summary.convention)) &&
        note(comparer, DIFFERS_IN_CONVENTION, difference))
        add_lines(difference, describe_convention(left), describe_convention(right));
    if (left->call.arg_count == right->call.arg_count)
        return true;
    add_lines(difference, describe_side(left), describe_side(right));
    for (size_t i = 0; i < MAX(left->call.arg_count, right->call.arg_count); i++)
        add_lines(difference, describe_argument(left, i), describe_argument(right, i));
    return false;
}
