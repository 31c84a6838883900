#include "shrink.h"

#include "simplify.h"

enum {
    SPARE_SHRINKS = 8, /* of failures whose kind has one already */
    WINDOW = 10,       /* candidates that one failure tries in one round */
    CRASH_WINDOW = 1   /* each that crashes costs a run of the compiler anyway */
};

/* How far one group has got through the steps that its prototype could take. */
struct search_state {
    struct test *minimal;
    GPtrArray *candidates;
    size_t next; /* goes round, so that a success does not retry what has just failed */
    size_t left; /* to try before the prototype counts as minimal */
    size_t trying;
};

static void start_search(struct arena *arena, struct search_state *search)
{
    const struct test *test = search->minimal;
    g_clear_pointer(&search->candidates, g_ptr_array_unref);
    search->candidates =
        simplify(arena, test->prototype, test->finding_count ? test->findings->value : SIZE_MAX);
    search->left = test->timed_out ? 0 : search->candidates->len; /* each step would take as long */
    search->next = search->next < search->left ? search->next : 0;
}

static bool fails_alike(const struct test *candidate, const struct test *test)
{
    if (candidate->verdict != test->verdict || candidate->timed_out)
        return false;
    if (test->verdict == VERDICT_CRASHED)
        return strcmp(candidate->reason, test->reason) == 0;
    return candidate->findings->check == test->findings->check ||
           test->findings->check == CHECK_FINISH;
}

static void take_best(struct arena *arena, struct search_state *search, struct test *tried)
{
    struct test *minimal = search->minimal, *best = NULL;
    for (struct test *test = tried; test < tried + search->trying; test++)
        if (fails_alike(test, minimal) &&
            (!best || prototype_weight(test->prototype) < prototype_weight(best->prototype)))
            best = test;
    if (!best) {
        search->next += search->trying;
        search->left -= search->trying;
        return;
    }
    if (best->prototype->arg_count < minimal->prototype->arg_count)
        search->next = 0;
    const struct test old = *minimal;
    *minimal = *best;
    *best = old;
    start_search(arena, search);
}

/* All groups advance together, so that each round is one batch. */
static void shrink_groups(const struct suite *suite, struct arena *arena, const GPtrArray *groups)
{
    g_autofree struct search_state *searches = g_new0(struct search_state, groups->len);
    struct search_state *const end = searches + groups->len;
    g_autofree struct test *tests = g_new(struct test, (size_t)groups->len * WINDOW);
    for (size_t i = 0; i < groups->len; i++) {
        searches[i].minimal = &((struct group *)groups->pdata[i])->minimal;
        start_search(arena, &searches[i]);
    }
    for (size_t count = 1; count;) {
        count = 0;
        for (struct search_state *search = searches; search < end; search++) {
            const size_t window =
                search->minimal->verdict == VERDICT_CRASHED ? CRASH_WINDOW : WINDOW;
            search->trying = MIN(search->left, window);
            for (size_t n = search->next; n < search->next + search->trying; n++)
                tests[count++] = (struct test){
                    .prototype = search->candidates->pdata[n % search->candidates->len]};
        }
        run_tests(suite, tests, count, "shrinking");
        struct test *tried = tests;
        for (struct search_state *search = searches; search < end; tried += search++->trying)
            take_best(arena, search, tried);
        for (size_t i = 0; i < count; i++)
            test_release(&tests[i]);
    }
    for (struct search_state *search = searches; search < end; search++)
        g_ptr_array_unref(search->candidates);
}

static struct group *new_group(const struct test *test)
{
    struct group *group = g_new(struct group, 1);
    *group = (struct group){.origin = test, .minimal = *test, .members = g_ptr_array_new()};
    group->minimal.name = NULL;
    group->minimal.reason = g_strdup(test->reason);
    group->minimal.findings =
        g_memdup2(test->findings, test->finding_count * sizeof *test->findings);
    return group;
}

static void free_group(gpointer data)
{
    struct group *group = data;
    test_release(&group->minimal);
    free(group->declaration);
    free(group->call);
    g_ptr_array_unref(group->members);
    g_free(group);
}

static gboolean shrank_alike(gconstpointer left, gconstpointer right)
{
    const struct group *l = left, *r = right;
    return g_strcmp0(l->declaration, r->declaration) == 0 && g_strcmp0(l->call, r->call) == 0 &&
           strcmp(failure_kind(&l->minimal), failure_kind(&r->minimal)) == 0;
}

static void merge_equal_groups(GPtrArray *groups)
{
    for (guint i = 0, first = 0; i < groups->len; i++) {
        struct group *group = groups->pdata[i];
        group->declaration = describe_prototype(group->minimal.prototype);
        group->call = describe_call(group->minimal.prototype);
        if (g_ptr_array_find_with_equal_func(groups, group, shrank_alike, &first) && first < i) {
            g_ptr_array_extend(((struct group *)groups->pdata[first])->members, group->members,
                               NULL, NULL);
            g_ptr_array_remove_index(groups, i--);
        }
    }
}

static int by_weight(gconstpointer left, gconstpointer right)
{
    const uint64_t l = prototype_weight((*(const struct test *const *)left)->prototype);
    const uint64_t r = prototype_weight((*(const struct test *const *)right)->prototype);
    return (l > r) - (l < r);
}

GPtrArray *group_failures(const struct suite *suite, struct arena *arena, const struct test *tests,
                          size_t count, bool shrink)
{
    g_autoptr(GPtrArray) failures = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (tests[i].verdict == VERDICT_FAILED || tests[i].verdict == VERDICT_CRASHED)
            g_ptr_array_add(failures, (gpointer)&tests[i]);
    g_ptr_array_sort(failures, by_weight);

    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) first_of_kind = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < failures->len; i++) {
        struct test *test = failures->pdata[i];
        struct group *alike = g_hash_table_lookup(first_of_kind, failure_kind(test)),
                     *group = alike;
        if (!alike || (shrink && groups->len < SPARE_SHRINKS && test->finding_count))
            g_ptr_array_add(groups, group = new_group(test));
        if (!alike)
            g_hash_table_insert(first_of_kind, (gpointer)failure_kind(test), group);
        g_ptr_array_add(group->members, test);
    }
    if (shrink && groups->len)
        shrink_groups(suite, arena, groups);
    merge_equal_groups(groups);
    return groups;
}
