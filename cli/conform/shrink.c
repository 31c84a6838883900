#include "shrink.h"

#include "cases/simplify.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPARE_SHRINKS = 8, /* of failures whose kind has one already */
    WINDOW = 10,       /* candidates that one failure tries in one round */
    CRASH_WINDOW = 1   /* each that crashes costs a run of the compiler anyway */
};

/* How far one group has got through the steps that its prototype could take. */
struct search_state {
    struct candidates candidates;
    size_t next; /* goes round, so that a success does not retry what has just failed */
    size_t left; /* to try before the prototype counts as minimal */
    size_t trying;
};

static void start_search(struct arena *arena, const struct test *test, struct search_state *search)
{
    free(search->candidates.items);
    search->candidates =
        simplify(arena, test->prototype, test->finding_count ? test->findings->value : SIZE_MAX);
    search->left = search->candidates.count;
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

static void take_best(struct arena *arena, struct test *minimal, struct search_state *search,
                      struct test *tried)
{
    struct test *best = NULL;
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
    start_search(arena, minimal, search);
}

/* All groups advance together, so that each round is one batch. */
static void shrink_groups(const struct suite *suite, struct arena *arena, struct groups *groups)
{
    struct search_state *searches = must_allocate(groups->count, sizeof *searches);
    struct test *tests = must_allocate(groups->count * WINDOW, sizeof *tests);
    for (size_t i = 0; i < groups->count; i++)
        if (!groups->items[i].minimal.timed_out) /* every step would take as long */
            start_search(arena, &groups->items[i].minimal, &searches[i]);
    for (size_t count = 1; count;) {
        count = 0;
        for (size_t i = 0; i < groups->count; i++) {
            struct search_state *search = &searches[i];
            const size_t window =
                groups->items[i].minimal.verdict == VERDICT_CRASHED ? CRASH_WINDOW : WINDOW;
            search->trying = search->left < window ? search->left : window;
            for (size_t n = 0; n < search->trying; n++)
                tests[count++] = (struct test){
                    .prototype =
                        search->candidates.items[(search->next + n) % search->candidates.count]};
        }
        run_tests(suite, tests, count, "shrinking");
        for (size_t i = 0, first = 0; i < groups->count; first += searches[i++].trying)
            take_best(arena, &groups->items[i].minimal, &searches[i], tests + first);
        for (size_t i = 0; i < count; i++)
            test_release(&tests[i]);
    }
    for (size_t i = 0; i < groups->count; i++)
        free(searches[i].candidates.items);
    free(searches);
    free(tests);
}

static void add_member(struct group *group, const struct test *test)
{
    group->members = must_grow(group->members, &group->member_capacity, group->member_count,
                               sizeof *group->members);
    group->members[group->member_count++] = test;
}

static struct group *add_group(struct groups *groups, const struct test *test)
{
    groups->items =
        must_grow(groups->items, &groups->capacity, groups->count, sizeof *groups->items);
    struct group *group = &groups->items[groups->count++];
    *group = (struct group){.origin = test, .minimal = *test};
    struct test *copy = &group->minimal;
    copy->name = NULL;
    set_verdict(copy, test->verdict, test->reason);
    copy->findings = must_allocate(test->finding_count, sizeof *test->findings);
    for (size_t i = 0; i < test->finding_count; i++)
        copy->findings[i] = test->findings[i];
    return group;
}

static void group_release(struct group *group)
{
    test_release(&group->minimal);
    free(group->declaration);
    free(group->call);
    free(group->members);
}

static bool is_same_text(const char *left, const char *right)
{
    return left && right ? strcmp(left, right) == 0 : left == right;
}

static void merge_equal_groups(struct groups *groups)
{
    size_t kept = 0;
    for (struct group *group = groups->items; group != groups->items + groups->count; group++) {
        group->declaration = describe_prototype(group->minimal.prototype);
        group->call = describe_call(group->minimal.prototype);
        struct group *equal = groups->items;
        while (equal < groups->items + kept &&
               !(is_same_text(equal->declaration, group->declaration) &&
                 is_same_text(equal->call, group->call) &&
                 is_same_text(failure_kind(&equal->minimal), failure_kind(&group->minimal))))
            equal++;
        if (equal == groups->items + kept) {
            groups->items[kept++] = *group;
            continue;
        }
        for (size_t i = 0; i < group->member_count; i++)
            add_member(equal, group->members[i]);
        group_release(group);
    }
    groups->count = kept;
}

static int by_weight(const void *left, const void *right)
{
    const struct test *l = *(const struct test *const *)left,
                      *r = *(const struct test *const *)right;
    const uint64_t l_weight = prototype_weight(l->prototype),
                   r_weight = prototype_weight(r->prototype);
    return l_weight != r_weight ? (l_weight < r_weight ? -1 : 1) : (l > r) - (l < r);
}

struct groups group_failures(const struct suite *suite, struct arena *arena,
                             const struct test *tests, size_t count, bool shrink)
{
    const struct test **failures = must_allocate(count, sizeof *failures);
    size_t failure_count = 0;
    for (size_t i = 0; i < count; i++)
        if (tests[i].verdict == VERDICT_FAILED || tests[i].verdict == VERDICT_CRASHED)
            failures[failure_count++] = &tests[i];
    qsort(failures, failure_count, sizeof *failures, by_weight);

    struct groups groups = {.count = 0};
    for (size_t i = 0; i < failure_count; i++) {
        const struct test *test = failures[i];
        size_t alike = 0;
        while (alike < groups.count &&
               strcmp(failure_kind(groups.items[alike].origin), failure_kind(test)) != 0)
            alike++;
        const bool spare = shrink && groups.count < SPARE_SHRINKS && test->finding_count;
        add_member(alike < groups.count && !spare ? &groups.items[alike] : add_group(&groups, test),
                   test);
    }
    free(failures);
    if (shrink)
        shrink_groups(suite, arena, &groups);
    if (groups.count)
        merge_equal_groups(&groups);
    return groups;
}

void groups_release(struct groups *groups)
{
    for (size_t i = 0; i < groups->count; i++)
        group_release(&groups->items[i]);
    free(groups->items);
}
