/* Threads share targets and types. Build it with -fsanitize=thread to see a race that does no harm.
 */
#include "ways.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 200 };

struct worker {
    pthread_t thread;
    const struct fixture *shared;
    bool builds_in_shared_set;
    int disagreements;
    struct placed first, other;
    struct lowered_call lowered;
};

static bool ways_agree(struct worker *worker)
{
    const ccs_target *target = worker->shared->target;
    const ccs_signature *signature = &worker->shared->signature;
    const ccs_call *first = &worker->first.call, *other = &worker->other.call;
    ccs_reason result, args[MAX_ARGS];
    char text[512];
    size_t length;
    return place(target, signature, &worker->first) == CCS_OK &&
           place_stepwise(target, signature, &worker->other) == CCS_OK && same_call(first, other) &&
           lower(target, signature, false, &worker->lowered) == CCS_OK &&
           place_lowered(&worker->lowered, &worker->other) == CCS_OK && same_call(first, other) &&
           ccs_explain(target, signature, &result, args) == CCS_OK &&
           ccs_reason_text(target, &result, text, sizeof text, &length) == CCS_OK;
}

static void *work(void *context)
{
    struct worker *worker = context;
    const struct fixture *shared = worker->shared;
    ccs_target *own_target;
    ccs_types *own;
    worker->disagreements +=
        ccs_target_new(ccs_target_describe(shared->target)->triple, NULL, &own_target) != CCS_OK;
    ccs_types_new(shared->target, NULL, &own);
    ccs_types *types = worker->builds_in_shared_set ? shared->types : own;
    for (int round = 0; round < ROUNDS; round++) {
        const ccs_type *record;
        worker->disagreements +=
            !ways_agree(worker) ||
            ccs_type_struct(types, shared->args, shared->signature.arg_count, &record) != CCS_OK;
    }
    ccs_types_free(own);
    ccs_target_free(own_target);
    return NULL;
}

START_TEST(threads_get_the_answers_of_one)
{
    static struct worker workers[THREADS];
    for (size_t t = 0; ccs_known_triple(t); t++) {
        struct fixture shared;
        struct placed alone;
        set_up(&shared, ccs_known_triple(t));
        read_prototype(&shared,
                       "{ array 9 int } char ldouble 3* { float float float } vector 4 int"
                       " union{ llong double } complex double ... 4* double { short char }");
        /* Nothing is analysed beforehand, so a table that filled on first use would race. */
        for (size_t i = 0; i < THREADS; i++) {
            workers[i] = (struct worker){.shared = &shared, .builds_in_shared_set = i == 0};
            ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
        }
        for (size_t i = 0; i < THREADS; i++)
            ck_assert_int_eq(pthread_join(workers[i].thread, NULL), 0);
        ck_assert_ok(place(shared.target, &shared.signature, &alone));
        for (size_t i = 0; i < THREADS; i++) {
            ck_assert_int_eq(workers[i].disagreements, 0);
            ck_assert(same_call(&workers[i].first.call, &alone.call));
        }
        tear_down(&shared);
    }
}

RUN_TESTS("threads", threads_get_the_answers_of_one)
