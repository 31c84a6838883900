#include "layout.h"

enum { PATH_LIMIT = 8 /* members named in a path */, FLATTENED_LIMIT = 1 << 16 };

guint hash_type_pair(const void *pair)
{
    const struct c_type *const *types = pair;
    return g_direct_hash(types[0]) * 31 + g_direct_hash(types[1]);
}

gboolean equal_type_pairs(const void *first, const void *second)
{
    const struct c_type *const *left = first, *const *right = second;
    return left[0] == right[0] && left[1] == right[1];
}

static const ccs_type_info *describe(const ccs_type *layout)
{
    return ccs_type_describe(plain_type(layout));
}

static bool is_record(const ccs_type_info *info)
{
    return info->kind == CCS_STRUCT || info->kind == CCS_UNION;
}

/* The members of an anonymous struct or union count as those of the record that holds it. */
static void add_fields(GArray *members, const struct member *owner, int depth)
{
    const ccs_type_info *info = describe(owner->type->layout);
    for (size_t i = 0; i < owner->type->member_count; i++) {
        const ccs_field *field = &info->fields[i];
        const struct member member = {owner->type->members[i].name, owner->type->members[i].type,
                                      owner->bit_offset + field->bit_offset, field_bits(field),
                                      owner->is_alternative || info->kind == CCS_UNION};
        /* Only DWARF lists the pointer to a virtual table. */
        if (field->flags & CCS_FIELD_UNNAMED || g_str_has_prefix(member.name, "_vptr"))
            continue;
        if (!*member.name && member.type->member_count && depth < PATH_LIMIT &&
            members->len < FLATTENED_LIMIT)
            add_fields(members, &member, depth + 1);
        else
            g_array_append_val(members, member);
    }
}

static GArray *list_members(const struct c_type *type)
{
    GArray *members = g_array_new(false, false, sizeof(struct member));
    const ccs_type_info *info = describe(type->layout);
    if (info->kind == CCS_ARRAY) {
        const struct member first = {.type = type->target,
                                     .bit_size = 8 * ccs_type_describe(info->element)->size};
        g_array_append_val(members, first);
    }
    add_fields(members, &(struct member){.type = type}, 0);
    return members;
}

/* Leaves the member without a type, to show that it has a partner. */
static struct member take_member(struct member *member)
{
    const struct member taken = member ? *member : (struct member){0};
    if (member)
        member->type = NULL;
    return taken;
}

GArray *pair_members(const struct c_type *left, const struct c_type *right)
{
    g_autoptr(GArray) lefts = list_members(left);
    g_autoptr(GArray) rights = list_members(right);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = rights->len; i--;) {
        struct member *member = &g_array_index(rights, struct member, i);
        if (member->name && *member->name)
            g_hash_table_insert(by_name, (char *)member->name, member);
    }
    GArray *pairs = g_array_new(false, false, sizeof(struct member_pair));
    for (guint i = 0; i < lefts->len; i++) {
        const struct member own = g_array_index(lefts, struct member, i);
        const struct member_pair pair = {
            {own, take_member(own.name ? g_hash_table_lookup(by_name, own.name) : NULL)}};
        g_array_append_val(pairs, pair);
    }
    guint next = 0;
    for (guint i = 0; i < rights->len; i++) {
        const struct member_pair added = {{{0}, g_array_index(rights, struct member, i)}};
        if (!added.sides[1].type)
            continue;
        while (next < lefts->len && g_array_index(pairs, struct member_pair, next).sides[1].type)
            next++;
        if (next < lefts->len)
            g_array_index(pairs, struct member_pair, next).sides[1] = added.sides[1];
        else
            g_array_append_val(pairs, added);
    }
    return pairs;
}

char *member_step(const struct member_pair *pair)
{
    const char *name = pair->sides[pair->sides[0].type ? 0 : 1].name;
    return name ? g_strconcat(".", *name ? name : "(anonymous)", NULL) : g_strdup("[0]");
}

/* One kind for all those whose bits read alike, given that their sizes are equal. */
static ccs_kind meaning(const ccs_type_info *info)
{
    if ((info->kind > CCS_VOID && info->kind <= CCS_POINTER) || info->kind == CCS_BITINT)
        return CCS_INT;
    if (info->kind == CCS_FP16)
        return CCS_FLOAT16;
    if (info->kind == CCS_LONG_DOUBLE && info->size == sizeof(uint64_t))
        return CCS_DOUBLE;
    return info->kind == CCS_UNION || info->kind == CCS_ARRAY ? CCS_STRUCT : info->kind;
}

bool meanings_differ(const ccs_type *left, const ccs_type *right)
{
    const ccs_type_info *first = describe(left), *second = describe(right);
    if (meaning(first) != meaning(second))
        return true;
    return (first->kind == CCS_VECTOR || first->kind == CCS_COMPLEX) &&
           meaning(describe(first->element)) != meaning(describe(second->element));
}

/* The member that fills the record, and among several, one that is like `other`; or NULL. */
static const struct c_type *find_filler(const struct c_type *record, const ccs_type *other)
{
    const ccs_type_info *info = describe(record->layout);
    const struct c_type *found = NULL;
    for (size_t i = 0; i < record->member_count; i++) {
        const struct c_type *type = record->members[i].type;
        if (!(info->fields[i].flags & CCS_FIELD_BITS) && type->layout &&
            field_bits(&info->fields[i]) == 8 * info->size &&
            (!found || meanings_differ(found->layout, other)))
            found = type;
    }
    return found;
}

bool unwrap_types(const struct c_type *types[2])
{
    for (bool unwrapped = false;; unwrapped = true) {
        const size_t side = is_record(describe(types[1]->layout));
        const ccs_type *other = types[!side]->layout;
        const struct c_type *filler =
            is_record(describe(other)) ? NULL : find_filler(types[side], other);
        if (!filler)
            return unwrapped;
        types[side] = filler;
    }
}

/* The outcome for a pair of types. */
struct verdict {
    const struct c_type *types[2];
    bool differs;
    struct member_pair member;   /* the first that differs */
    const struct verdict *inner; /* if the difference lies within that member */
    bool only_in_meaning;

    /* While comparing. */
    GArray *pairs;
    guint next;
    struct verdict *outer; /* waits for this one */
};

struct layout_memo new_layout_memo(bool ignores_extents, bool ignores_meanings)
{
    return (struct layout_memo){
        g_hash_table_new_full(hash_type_pair, equal_type_pairs, g_free, NULL), ignores_extents,
        ignores_meanings};
}

void layout_memo_release(struct layout_memo *memo)
{
    g_hash_table_unref(memo->verdicts);
}

static const struct verdict *recall(const struct layout_memo *memo, const struct c_type *left,
                                    const struct c_type *right)
{
    return g_hash_table_lookup(memo->verdicts, (const struct c_type *[]){left, right});
}

static struct verdict *open_verdict(struct layout_memo *memo, const struct c_type *left,
                                    const struct c_type *right, struct verdict *outer)
{
    struct verdict *verdict = g_new(struct verdict, 1);
    *verdict = (struct verdict){
        .types = {left, right}, .pairs = pair_members(left, right), .outer = outer};
    g_hash_table_add(memo->verdicts, verdict);
    return verdict;
}

static bool extents_differ(const struct verdict *verdict)
{
    const struct member *left = &verdict->member.sides[0], *right = &verdict->member.sides[1];
    if (!left->type && right->is_alternative)
        return false; /* a new alternative moves nothing */
    return left->bit_size != right->bit_size ||
           (left->type && right->type && left->bit_offset != right->bit_offset &&
            (left->bit_size || left->type->target));
}

/* Compares one more member, and returns the pair to work on next. */
static struct verdict *advance(struct layout_memo *memo, struct verdict *verdict)
{
    if (verdict->differs || verdict->next == verdict->pairs->len) {
        g_array_unref(verdict->pairs);
        return verdict->outer;
    }
    verdict->member = g_array_index(verdict->pairs, struct member_pair, verdict->next);
    const struct member *left = &verdict->member.sides[0], *right = &verdict->member.sides[1];
    verdict->differs = !memo->ignores_extents && extents_differ(verdict);
    if (left->type && right->type && left->bit_offset == right->bit_offset) {
        const struct c_type *types[] = {left->type, right->type};
        unwrap_types(types);
        if (meanings_differ(types[0]->layout, types[1]->layout)) {
            verdict->only_in_meaning = !verdict->differs && !memo->ignores_meanings;
        } else {
            const struct verdict *inner = recall(memo, types[0], types[1]);
            if (!inner) {
                verdict->differs = false;
                return open_verdict(memo, types[0], types[1], verdict);
            }
            verdict->inner = inner->differs ? inner : NULL;
        }
    }
    verdict->differs |= verdict->inner || verdict->only_in_meaning;
    verdict->next++;
    return verdict;
}

struct member_difference find_member_difference(struct layout_memo *memo, const struct c_type *left,
                                                const struct c_type *right)
{
    struct member_difference difference = {0};
    if (!left->layout || !right->layout || meanings_differ(left->layout, right->layout))
        return difference;
    if (!recall(memo, left, right))
        for (struct verdict *next = open_verdict(memo, left, right, NULL); next;)
            next = advance(memo, next);
    const struct verdict *verdict = recall(memo, left, right);
    if (!verdict->differs)
        return difference;
    GString *path = g_string_new(NULL);
    for (size_t depth = 0; verdict && depth < PATH_LIMIT; verdict = verdict->inner, depth++) {
        g_autofree char *step = member_step(&verdict->member);
        g_string_append(path, step);
        for (size_t side = 0; side < 2; side++) {
            const struct member *member = &verdict->member.sides[side];
            difference.bit_offset[side] += member->bit_offset;
            difference.bit_size[side] = member->bit_size;
            difference.spellings[side] = verdict->only_in_meaning ? member->type->spelling : NULL;
        }
    }
    difference.path = g_string_free(path, false);
    return difference;
}
