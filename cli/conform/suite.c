#include "suite.h"

#include "harness/source.h"
#include "known.h"
#include "tools/scratch.h"

#include <stdatomic.h>
#include <unistd.h>

/* Enough cases to dwarf the cost of starting a compiler, and few enough to lose little with it. */
enum { MAX_BATCH = 125, MIN_BATCH = 16, MAX_REASON = 120 };

struct batch {
    struct test *tests[MAX_BATCH];
    const struct plan *plans[MAX_BATCH];
    size_t count;
};

static void add_case(struct batch *batch, struct test *test, const struct plan *plan)
{
    batch->tests[batch->count] = test;
    batch->plans[batch->count++] = plan;
}

static int by_plainness(const void *left, const void *right)
{
    const struct finding *l = left, *r = right;
    if (l->check != r->check)
        return l->check < r->check ? -1 : 1;
    if (l->value != r->value)
        return l->value < r->value ? -1 : 1;
    return (int)l->trial - (int)r->trial;
}

static size_t list_findings(const struct trial *trials, const struct excuses *excuses,
                            struct finding findings[TRIAL_COUNT])
{
    size_t count = 0;
    for (size_t i = 0; i < TRIAL_COUNT; i++) {
        findings[count] = judge(&trials[i], excuses->values);
        const enum check check = findings[count].check;
        if (check == CHECK_LAYOUT) /* after which no place means much */
            return 1;
        count += check != CHECK_NONE && !(excuses->may_crash && findings[count].value == SIZE_MAX);
    }
    qsort(findings, count, sizeof *findings, by_plainness);
    return count;
}

/* Returns how many findings no known fault explains, and names one that does explain some. */
static size_t drop_known_faults(const struct plan *plan, struct finding *findings, size_t count,
                                const char **name)
{
    const struct harness *harness = plan->machine->harness;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const char *fault = harness->find_fault ? harness->find_fault(plan, &findings[i]) : NULL;
        if (fault)
            *name = fault;
        else
            findings[kept++] = findings[i];
    }
    return kept;
}

static void give_verdict(const struct suite *suite, struct arena *arena, struct test *test,
                         const struct trial *trials)
{
    struct excuses excuses = {
        .values = arena_allocate(arena, test->prototype->arg_count + 1, sizeof *excuses.values)};
    struct finding findings[TRIAL_COUNT];
    size_t count = list_findings(trials, &excuses, findings);
    test->verdict = count ? VERDICT_FAILED : VERDICT_PASSED;
    if (count && !suite->strict) {
        if (find_excuses(trials->plan, &excuses))
            count = list_findings(trials, &excuses, findings);
        count = drop_known_faults(trials->plan, findings, count, &excuses.name);
        if (!count)
            set_verdict(test, VERDICT_EXPECTED, excuses.name);
    }
    test->findings = g_memdup2(findings, count * sizeof *findings);
    test->finding_count = count;
    for (size_t i = 0; i < TRIAL_COUNT; i++)
        test->timed_out |= trials[i].timed_out;
}

static void run_program(const struct suite *suite, const struct batch *batch, const char *program)
{
    struct arena arena = arena_open(suite->machine.target);
    struct trial *trials = arena_allocate(&arena, batch->count * TRIAL_COUNT, sizeof *trials);
    struct table_index index = {0, 0};
    for (size_t i = 0; i < batch->count; i++)
        make_trials(&arena, batch->plans[i], &index, &trials[i * TRIAL_COUNT]);
    run_trials(&suite->tools, program, trials, batch->count * TRIAL_COUNT);
    for (size_t i = 0; i < batch->count; i++)
        give_verdict(suite, &arena, batch->tests[i], &trials[i * TRIAL_COUNT]);
    for (size_t i = 0; i < batch->count * TRIAL_COUNT; i++)
        g_byte_array_unref(trials[i].script);
    arena_release(&arena);
}

/* The words of the log's first error, without those that differ from case to case. */
static char *summarize_log(const char *log)
{
    static const char *const leads[] = {
        "undefined ", "error: ", "Error: ", "unimplemented: ", "ERROR: ", "Running pass '"};
    const char *start = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(leads); i++) {
        const char *found = strstr(log, leads[i]);
        if (found && (!start || found < start))
            start = found;
    }
    /* Clang names its passes from the outermost in. */
    for (const char *inner;
         start && *start == 'R' && (inner = strstr(start + 1, "Running pass '"));)
        start = inner;
    char *text = g_strdup_printf("%.*s", MAX_REASON, start ? start : "no message");
    static const char *const ends[] = {"\n",    " on function", ": 0x",    ": t",
                                       " (aka", " {aka",        "offset ("};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        char *end = strstr(text + strcspn(text, " ") + (*text && strchr(text, ' ')), ends[i]);
        if (end)
            *end = '\0';
    }
    for (char *c = text; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    return text;
}

static void blame(struct test *test, const struct build_failure *failure)
{
    g_autofree char *summary = summarize_log(failure->log);
    test->timed_out = failure->cause == BUILD_TIMED_OUT;
    test->verdict = failure->cause == BUILD_REFUSED ? VERDICT_SKIPPED : VERDICT_CRASHED;
    test->reason =
        test->timed_out
            ? g_strdup("the compiler ran out of time")
            : g_strdup_printf("the compiler %s: %s",
                              failure->cause == BUILD_REFUSED ? "refused it" : "crashed", summary);
}

static void run_batch(const struct suite *suite, const struct batch *batch);

/* Tries alone each case that the log names, or if that would not help, each half. A crash hides any
 * later one, so the cases before it are not compiled again with those after it. */
static void split_batch(const struct suite *suite, const struct batch *batch,
                        const struct build_failure *failure)
{
    bool named[MAX_BATCH] = {false};
    find_named_cases(failure->log, named, batch->count);
    const bool any_named = memchr(named, true, batch->count) != NULL;
    g_autofree struct batch *part = g_new0(struct batch, 2);
    struct batch *alone = part + 1;
    for (size_t i = 0; i < batch->count; i++) {
        if (any_named ? named[i] && failure->cause == BUILD_CRASHED : i == batch->count / 2) {
            run_batch(suite, part);
            part->count = 0;
        }
        alone->count = 0;
        add_case(named[i] ? alone : part, batch->tests[i], batch->plans[i]);
        run_batch(suite, alone);
    }
    run_batch(suite, part);
}

static void run_batch(const struct suite *suite, const struct batch *batch)
{
    if (!batch->count)
        return;
    struct build_failure failure = {.log = NULL};
    char *program =
        build_program(&suite->tools, &suite->machine, batch->plans, batch->count, &failure);
    if (program && suite->tools.link_line)
        run_program(suite, batch, program);
    else if (program)
        for (size_t i = 0; i < batch->count; i++)
            batch->tests[i]->verdict = VERDICT_PASSED;
    else if (batch->count == 1)
        blame(batch->tests[0], &failure);
    else
        split_batch(suite, batch, &failure);
    scratch_discard(program);
    g_free(failure.log);
}

struct run {
    const struct suite *suite;
    struct test *tests;
    size_t count;
    size_t batch_count;
    const char *activity;
    atomic_size_t done;
};

static void show_progress(struct run *run, size_t finished)
{
    const size_t done = atomic_fetch_add(&run->done, finished) + finished;
    if (run->activity)
        fprintf(stderr, "\r%s: %zu of %zu\033[K", run->activity, done, run->count);
}

/* `number` counts the batches from 1. */
static void run_share(gpointer number, gpointer context)
{
    const size_t index = GPOINTER_TO_SIZE(number) - 1;
    struct run *run = context;
    const struct suite *suite = run->suite;
    const size_t first = run->count * index / run->batch_count;
    const size_t end = run->count * (index + 1) / run->batch_count;
    struct arena arena = arena_open(suite->machine.target);
    struct batch batch = {.count = 0};
    for (struct test *test = run->tests + first; test < run->tests + end; test++) {
        if (test->verdict != VERDICT_PENDING)
            continue;
        struct plan *plan = arena_allocate(&arena, 1, sizeof *plan);
        const char *obstacle = make_plan(&arena, &suite->machine, test->prototype, plan);
        if (obstacle)
            set_verdict(test, VERDICT_SKIPPED, obstacle);
        else
            add_case(&batch, test, plan);
    }
    run_batch(suite, &batch);
    arena_release(&arena);
    show_progress(run, end - first);
}

void run_tests(const struct suite *suite, struct test *tests, size_t count, const char *activity)
{
    struct run run = {.suite = suite,
                      .tests = tests,
                      .count = count,
                      .batch_count = (count + MAX_BATCH - 1) / MAX_BATCH,
                      .activity = isatty(STDERR_FILENO) ? activity : NULL};
    while (run.batch_count % suite->jobs && count / (run.batch_count + 1) >= MIN_BATCH)
        run.batch_count++;
    show_progress(&run, 0);
    GThreadPool *pool = g_thread_pool_new(run_share, &run, (int)suite->jobs, true, NULL);
    for (size_t number = 1; number <= run.batch_count; number++)
        g_thread_pool_push(pool, GSIZE_TO_POINTER(number), NULL);
    g_thread_pool_free(pool, false, true);
    if (run.activity)
        fputs("\r\033[K", stderr);
}
