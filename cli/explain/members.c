#include "members.h"

#include <inttypes.h>

/* Deeper members go by the name of the one that holds them. Unions multiply the visits. */
enum { DEPTH_LIMIT = 8, VISIT_LIMIT = 4096 };

struct lister {
    GPtrArray *paths;
    size_t limit;
    size_t visits;
};

/* Bits `from` up to `to` of an object that `path` reaches. */
struct stretch {
    const struct c_type *type;
    uint64_t from, to;
    const char *path;
    bool is_named;
    int depth;
};

static void list_stretch(struct lister *lister, const struct stretch *stretch);

static bool is_full(const struct lister *lister)
{
    return lister->paths->len > lister->limit;
}

static void add_path(struct lister *lister, char *path)
{
    if (lister->paths->len == lister->limit || lister->visits > VISIT_LIMIT) {
        g_free(path);
        path = g_strdup("...");
        lister->limit = lister->paths->len;
    }
    g_ptr_array_add(lister->paths, path);
}

/* Lists what `outer` covers of the member that lies `start` bits into it. */
static void list_within(struct lister *lister, const struct stretch *outer, struct stretch inner,
                        uint64_t start)
{
    inner.from = MAX(outer->from, start) - start;
    inner.to = MIN(outer->to - start, 8 * ccs_type_describe(inner.type->layout)->size);
    inner.depth = outer->depth + 1;
    if (inner.from < inner.to && !is_full(lister))
        list_stretch(lister, &inner);
}

static void list_fields(struct lister *lister, const struct stretch *stretch,
                        const ccs_type_info *record)
{
    for (size_t i = 0; i < stretch->type->member_count && !is_full(lister); i++) {
        const ccs_field *field = &record->fields[i];
        if (field->flags & CCS_FIELD_UNNAMED || field->bit_offset >= stretch->to ||
            field->bit_offset + field_bits(field) <= stretch->from)
            continue;
        const struct c_member *member = &stretch->type->members[i];
        g_autofree char *path =
            g_strconcat(stretch->path, *member->name ? "." : "", member->name, NULL);
        if (field->flags & CCS_FIELD_BITS)
            add_path(lister, g_steal_pointer(&path));
        else
            list_within(lister, stretch,
                        (struct stretch){member->type, .path = path, .is_named = *member->name},
                        field->bit_offset);
    }
}

static void list_elements(struct lister *lister, const struct stretch *stretch, uint64_t stride)
{
    for (uint64_t index = stretch->from / stride;
         index * stride < stretch->to && !is_full(lister);) {
        const uint64_t end = index * stride < stretch->from ? index : stretch->to / stride;
        if (end > index + 1) {
            add_path(lister, g_strdup_printf("%s[%" PRIu64 "..%" PRIu64 "]", stretch->path, index,
                                             end - 1));
            index = end;
        } else {
            g_autofree char *path = g_strdup_printf("%s[%" PRIu64 "]", stretch->path, index);
            list_within(lister, stretch,
                        (struct stretch){stretch->type->target, .path = path, .is_named = true},
                        index++ * stride);
        }
    }
}

static void list_stretch(struct lister *lister, const struct stretch *stretch)
{
    const ccs_type_info *info = ccs_type_describe(plain_type(stretch->type->layout));
    const uint64_t stride = info->element ? 8 * ccs_type_describe(info->element)->size : 0;
    const bool is_whole = stretch->from == 0 && stretch->to >= 8 * info->size;
    const bool opens = ++lister->visits <= VISIT_LIMIT && stretch->depth < DEPTH_LIMIT &&
                       !(is_whole && stretch->is_named);
    if (opens && (info->kind == CCS_STRUCT || info->kind == CCS_UNION))
        list_fields(lister, stretch, info);
    else if (opens && info->kind == CCS_ARRAY && stride)
        list_elements(lister, stretch, stride);
    else if (info->kind == CCS_COMPLEX && (stretch->to <= stride || stretch->from >= stride))
        add_path(lister, g_strconcat(stretch->path, *stretch->path ? " " : "",
                                     stretch->to <= stride ? "real" : "imaginary", NULL));
    else if (*stretch->path || lister->visits > VISIT_LIMIT)
        add_path(lister, g_strdup(stretch->path));
}

GPtrArray *list_members(const struct placed_value *value, const ccs_piece *piece, size_t limit)
{
    struct lister lister = {g_ptr_array_new_with_free_func(g_free), limit, 0};
    const struct stretch stretch = {.type = value->source->type,
                                    .from = 8 * (uint64_t)piece->offset,
                                    .to = 8 * ((uint64_t)piece->offset + piece->size),
                                    .path = ""};
    if (value->value->pass == CCS_PASS_DIRECT && stretch.type->layout)
        list_stretch(&lister, &stretch);
    return lister.paths;
}
