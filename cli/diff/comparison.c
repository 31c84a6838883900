#include "comparison.h"

#include "message.h"
#include "places.h"

#include <stdlib.h>

const char *const difference_kind_names[] = {"place", "extension", "layout", "alignment"};

static struct difference compare_value(const struct comparison *comparison,
                                       struct layout_memo *memo, size_t index)
{
    struct difference difference = {
        .values = {value_at(comparison->sides[0], index), value_at(comparison->sides[1], index)}};
    const struct placed_value *left = &difference.values[0], *right = &difference.values[1];
    if (places_differ(left, right))
        difference.kinds |= DIFFERS_IN_PLACE;
    else if (extensions_differ(left->value, right->value))
        difference.kinds |= DIFFERS_IN_EXTENSION;
    difference.member = find_member_difference(memo, left, right);
    if (difference.member.path || left->value->size != right->value->size)
        difference.kinds |= DIFFERS_IN_LAYOUT;
    if (left->value->align != right->value->align)
        difference.kinds |= DIFFERS_IN_ALIGNMENT;
    return difference;
}

bool compare_function(struct comparison *comparison, struct layout_memo *memo, unsigned ignored)
{
    const struct placement *left = comparison->sides[0], *right = comparison->sides[1];
    comparison->comparable =
        left && right && !left->error && !right->error && count_values(left) == count_values(right);
    if (!comparison->comparable)
        return true;
    for (size_t i = 0; i < count_values(left); i++) {
        struct difference difference = compare_value(comparison, memo, i);
        difference.kinds &= ~ignored;
        if (!difference.kinds) {
            free(difference.member.path);
            continue;
        }
        comparison->differences = must_grow(comparison->differences, &comparison->capacity,
                                            comparison->count, sizeof difference);
        comparison->differences[comparison->count++] = difference;
    }
    return comparison->count > 0;
}

void comparison_release(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++)
        free(comparison->differences[i].member.path);
    free(comparison->differences);
}
