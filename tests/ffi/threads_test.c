/* Threads make, call and free at once. scripts/test also runs this under ThreadSanitizer. */
#include "shapes.h"

#include "support/suite.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 1500 };

/* Returns NULL if all went right. */
static void *churn(void *seed)
{
    for (int round = 0; round < ROUNDS; round++) {
        ccs_stub_caller *caller;
        unary *adder;
        const size_t count = 1 + ((uintptr_t)seed + (size_t)round * 7) % 61;
        if (new_caller(count, &caller) != CCS_OK || new_adder(round, &adder) != CCS_OK)
            return seed;
        for (int i = 0; i < 20; i++)
            if (call_unary(caller, adder, i) != round + i)
                return seed;
        free_unary(adder);
        ccs_ffi_caller_free(caller);
    }
    return NULL;
}

START_TEST(threads_share_stubs_and_pages)
{
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, churn, (void *)(i + 1)), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *failed;
        ck_assert_int_eq(pthread_join(threads[i], &failed), 0);
        ck_assert_ptr_null(failed);
    }
}

RUN_TESTS("ffi threads", threads_share_stubs_and_pages)
