/* outer() calls a callback through a caller, and its handler leaves in each way that unwinds.
 * This is C with -fexceptions, and C++. */
#include <ccstate/ffi.h>

#include <execinfo.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(test) ((test) ? (void)0 : (fprintf(stderr, "not so: %s\n", #test), exit(1)))

enum { RETURN, BACKTRACE, EXIT_THREAD, THROW };
enum { COUNT = 12 }; /* some arguments are on the stack */

static ccs_stub_caller *caller;
static ccs_ffi_function *callback;
static void *return_into_main;
static int cleanups;

static void handler(void *result, void *const *args, void *user)
{
    void *frames[32];
    int found = 0;
    switch (*(int *)args[COUNT - 1]) {
    case BACKTRACE:
        for (int i = backtrace(frames, 32); i-- > 0;)
            found |= ((uintptr_t)frames[i] | 1) == ((uintptr_t)return_into_main | 1);
        break;
    case EXIT_THREAD:
        pthread_exit(&cleanups);
#ifdef __cplusplus
    case THROW:
        throw 42;
#endif
    }
    *(int *)result = found;
    (void)user;
}

static void clean_up(void *counter)
{
    ++*(int *)counter;
}

__attribute__((noinline)) static int outer(int way)
{
    void *args[COUNT];
    int result;
    for (int i = 0; i < COUNT; i++)
        args[i] = &way;
    return_into_main = __builtin_return_address(0);
    pthread_cleanup_push(clean_up, &cleanups);
    caller(callback, &result, args);
    pthread_cleanup_pop(0);
    return result;
}

static void *exit_thread(void *unused)
{
    outer(EXIT_THREAD);
    return unused;
}

int main(int argc, char **argv)
{
    const ccs_type *types[COUNT];
    for (int i = 0; i < COUNT; i++)
        types[i] = ccs_ffi_scalar(CCS_INT);
    static ccs_signature signature;
    signature.result = types[0];
    signature.args = types;
    signature.arg_count = COUNT;
    REQUIRE(ccs_ffi_caller_new(NULL, &signature, &caller) == CCS_OK);
    REQUIRE(ccs_ffi_callback_new(NULL, &signature, handler, argv, &callback) == CCS_OK);

    REQUIRE(outer(RETURN) == 0);
    REQUIRE(outer(BACKTRACE) == 1);

    pthread_t thread;
    void *value;
    REQUIRE(pthread_create(&thread, NULL, exit_thread, NULL) == 0);
    REQUIRE(pthread_join(thread, &value) == 0 && value == &cleanups && cleanups == 1);

#ifdef __cplusplus
    /* These live in callee-saved registers, which unwinding must restore. */
    long a = argc * 3L, b = argc * 5L, c = argc * 7L;
    double d = argc * 1.5;
    __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c));
    try {
        outer(THROW);
        REQUIRE(!"the handler returned");
    } catch (int thrown) {
        REQUIRE(thrown == 42 && cleanups == 2 && a + b + c == argc * 15L && d == argc * 1.5);
    }
#endif
    return argc != 1;
}
