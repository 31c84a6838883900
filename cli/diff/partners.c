#include "partners.h"

/* Each gives a key that partners share, or NULL. */
typedef char *key_fn(const struct c_function *function);

static char *by_call(const struct c_function *function)
{
    return g_strdup(function->call);
}

/* A library may keep the old function under its old version, beside a new one. */
static char *by_version(const struct c_function *function)
{
    return function->symbol_version
               ? g_strconcat(function->link_name, "@", function->symbol_version, NULL)
               : NULL;
}

static char *by_both_names(const struct c_function *function)
{
    return function->call ? NULL : g_strconcat(function->name, " ", function->link_name, NULL);
}

/* A program that was linked earlier calls the symbol, whatever the source now calls it. */
static char *by_link_name(const struct c_function *function)
{
    return function->call ? NULL : g_strdup(function->link_name);
}

static char *by_name(const struct c_function *function)
{
    return function->call ? NULL : g_strdup(function->name);
}

/* An option that names no function leaves an entry, which says so. */
static bool is_declared(const struct c_function *function)
{
    return !function->error || !g_str_has_prefix(function->file, "--");
}

static void add_pair(GArray *pairs, const struct c_function *left, const struct c_function *right)
{
    const struct partners pair = {{left, right}};
    g_array_append_val(pairs, pair);
}

static void free_queue(void *queue)
{
    g_queue_free(queue);
}

static void match(GArray *pairs, const struct declarations *right, bool *taken, key_fn *key_of)
{
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_queue);
    for (size_t i = 0; i < right->count; i++) {
        g_autofree char *key = taken[i] ? NULL : key_of(&right->functions[i]);
        GQueue *queue = key ? g_hash_table_lookup(waiting, key) : NULL;
        if (key && !queue)
            g_hash_table_insert(waiting, g_steal_pointer(&key), queue = g_queue_new());
        if (queue)
            g_queue_push_tail(queue, (void *)&right->functions[i]);
    }
    for (guint i = 0; i < pairs->len; i++) {
        struct partners *pair = &g_array_index(pairs, struct partners, i);
        g_autofree char *key = pair->sides[1] ? NULL : key_of(pair->sides[0]);
        GQueue *queue = key ? g_hash_table_lookup(waiting, key) : NULL;
        if (!queue || g_queue_is_empty(queue))
            continue;
        pair->sides[1] = g_queue_pop_head(queue);
        taken[pair->sides[1] - right->functions] = true;
    }
}

GArray *find_partners(const struct declarations *left, const struct declarations *right)
{
    static key_fn *const keys[] = {by_call, by_version, by_both_names, by_link_name, by_name};
    GArray *pairs = g_array_new(false, false, sizeof(struct partners));
    g_autofree bool *taken = g_new0(bool, right->count);
    for (size_t i = 0; i < left->count; i++)
        add_pair(pairs, &left->functions[i], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        match(pairs, right, taken, keys[i]);
    for (guint i = 0; i < pairs->len; i++) {
        const struct c_function **sides = g_array_index(pairs, struct partners, i).sides;
        if (sides[1] && is_declared(sides[0]) != is_declared(sides[1]))
            sides[is_declared(sides[0])] = NULL;
    }
    for (size_t i = 0; i < right->count; i++)
        if (!taken[i] && is_declared(&right->functions[i]))
            add_pair(pairs, NULL, &right->functions[i]);
    return pairs;
}
