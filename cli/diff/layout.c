#include "layout.h"

#include "message.h"

#include <stdlib.h>
#include <string.h>

enum { PATH_LIMIT = 8 }; /* members named in a path */

/* The outcome for a pair of types. A member is a field, or the element of an array. */
struct verdict {
    const ccs_type *types[2];
    bool differs;
    size_t member;               /* the first that differs, or while comparing, the next */
    const struct verdict *inner; /* if the difference lies within that member */
    struct verdict *outer;       /* while comparing: the pair that waits for this one */
    struct verdict *other;       /* the same left type, against another on the right */
};

struct member {
    const ccs_type *type;
    uint64_t bit_offset, bit_size;
};

static size_t count_members(const ccs_type *type)
{
    const ccs_type_info *info = ccs_type_describe(type);
    if (info->kind == CCS_STRUCT || info->kind == CCS_UNION)
        return (size_t)info->count;
    return info->kind == CCS_ARRAY && info->size;
}

/* All zero past the last, since a header may give a record more members on one target. */
static struct member member_at(const ccs_type *type, size_t index)
{
    if (index >= count_members(type))
        return (struct member){0};
    const ccs_type_info *info = ccs_type_describe(type);
    const ccs_field field =
        info->kind == CCS_ARRAY ? (ccs_field){.type = info->element} : info->fields[index];
    if (field.flags & CCS_FIELD_UNNAMED)
        return (struct member){0}; /* padding */
    const uint64_t bits =
        field.flags & CCS_FIELD_BITS ? field.bit_width : 8 * ccs_type_describe(field.type)->size;
    return (struct member){plain_type(field.type), field.bit_offset, bits};
}

static struct verdict *recall(const struct layout_memo *memo, const ccs_type *left,
                              const ccs_type *right)
{
    struct verdict *verdict = g_hash_table_lookup(memo->verdicts, left);
    while (verdict && verdict->types[1] != right)
        verdict = verdict->other;
    return verdict;
}

static struct verdict *open_verdict(struct layout_memo *memo, const ccs_type *left,
                                    const ccs_type *right, struct verdict *outer)
{
    struct verdict *verdict = g_new(struct verdict, 1);
    g_ptr_array_add(memo->blocks, verdict);
    *verdict = (struct verdict){
        .types = {left, right}, .outer = outer, .other = g_hash_table_lookup(memo->verdicts, left)};
    g_hash_table_insert(memo->verdicts, (void *)left, verdict);
    return verdict;
}

/* Compares one more member, and returns the pair to work on next. */
static struct verdict *advance(struct layout_memo *memo, struct verdict *verdict)
{
    const size_t counts[] = {count_members(verdict->types[0]), count_members(verdict->types[1])};
    if (verdict->member >= counts[0] && verdict->member >= counts[1])
        return verdict->outer;
    const struct member left = member_at(verdict->types[0], verdict->member);
    const struct member right = member_at(verdict->types[1], verdict->member);
    if (left.type && right.type && left.bit_offset == right.bit_offset) {
        const struct verdict *inner = recall(memo, left.type, right.type);
        if (!inner)
            return open_verdict(memo, left.type, right.type, verdict);
        verdict->inner = inner->differs ? inner : NULL;
    }
    verdict->differs = verdict->inner || left.bit_size != right.bit_size ||
                       (left.bit_size && left.bit_offset != right.bit_offset);
    if (verdict->differs)
        return verdict->outer;
    verdict->member++;
    return verdict;
}

static char *extend_path(char *path, const struct verdict *verdict,
                         const struct placed_value *const sides[2])
{
    const size_t side = verdict->member >= count_members(verdict->types[0]);
    const ccs_type *type = verdict->types[side];
    char *longer = NULL;
    if (ccs_type_describe(type)->kind == CCS_ARRAY) {
        longer = must_format("%s[0]", path);
    } else {
        const char *name = field_name(sides[side]->placement->declarations, type, verdict->member);
        longer = must_format("%s.%s", path, *name ? name : "(anonymous)");
    }
    free(path);
    return longer;
}

struct member_difference find_member_difference(struct layout_memo *memo,
                                                const struct placed_value *left,
                                                const struct placed_value *right)
{
    const ccs_type *types[] = {plain_type(left->type), plain_type(right->type)};
    if (!memo->verdicts)
        *memo = (struct layout_memo){g_hash_table_new(NULL, NULL),
                                     g_ptr_array_new_with_free_func(g_free)};
    if (!recall(memo, types[0], types[1]))
        for (struct verdict *next = open_verdict(memo, types[0], types[1], NULL); next;)
            next = advance(memo, next);

    struct member_difference difference = {0};
    const struct verdict *verdict = recall(memo, types[0], types[1]);
    if (!verdict->differs)
        return difference;
    const struct placed_value *const sides[] = {left, right};
    difference.path = must_allocate(1, 1);
    for (size_t depth = 0; verdict && depth < PATH_LIMIT; verdict = verdict->inner, depth++) {
        difference.path = extend_path(difference.path, verdict, sides);
        for (size_t side = 0; side < 2; side++) {
            const struct member member = member_at(verdict->types[side], verdict->member);
            difference.bit_offset[side] += member.bit_offset;
            difference.bit_size[side] = member.bit_size;
        }
    }
    return difference;
}

void layout_memo_release(struct layout_memo *memo)
{
    g_clear_pointer(&memo->verdicts, g_hash_table_unref);
    g_clear_pointer(&memo->blocks, g_ptr_array_unref);
}
