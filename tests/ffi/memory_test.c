/* Memory stays flat, and running out of it leaks nothing. The linker sends the library's requests
 * through the wrappers here. */
#define _GNU_SOURCE
#include "shapes.h"

#include "support/suite.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

static long blocks, mapped_pages;
static long until_failure; /* 0 for none */

static bool fails(void)
{
    errno = ENOMEM;
    return until_failure ? --until_failure == 0 : false;
}

static long pages_in(size_t size)
{
    return (long)((size + 4095) / 4096);
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *memory);
void *__real_tsearch(const void *key, void **tree, int (*compare)(const void *, const void *));
void *__real_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset);
void *__real_mremap(void *start, size_t size, size_t new_size, int flags, void *to);
int __real_munmap(void *start, size_t size);

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : (blocks++, __real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : (blocks++, __real_calloc(count, size));
}

void __wrap_free(void *memory)
{
    blocks -= memory != NULL;
    __real_free(memory);
}

void *__wrap_tsearch(const void *key, void **tree, int (*compare)(const void *, const void *))
{
    return fails() ? NULL : __real_tsearch(key, tree, compare);
}

void *__wrap_mmap(void *start, size_t size, int protection, int flags, int file, off_t offset)
{
    if (fails())
        return MAP_FAILED;
    mapped_pages += pages_in(size);
    return __real_mmap(start, size, protection, flags, file, offset);
}

void *__wrap_mremap(void *start, size_t size, size_t new_size, int flags, void *to)
{
    if (fails())
        return MAP_FAILED;
    mapped_pages -= pages_in(size);
    return __real_mremap(start, size, new_size, flags, to);
}

int __wrap_munmap(void *start, size_t size)
{
    mapped_pages -= pages_in(size);
    return __real_munmap(start, size);
}

/* Check's own assertions allocate and write, so the loops below make none. */

static bool make_and_free_callbacks(int count)
{
    static unary *adders[10000];
    bool right = true;
    for (int i = 0; i < count; i++)
        right &= new_adder(i, &adders[i]) == CCS_OK;
    for (int i = 0; right && i < count; i++) {
        right = adders[i](1) == i + 1;
        free_unary(adders[i]);
    }
    return right;
}

START_TEST(a_million_callbacks_leave_memory_flat)
{
    bool right = make_and_free_callbacks(1);
    const long first_blocks = blocks, first_pages = mapped_pages;
    for (int round = 0; round < 100; round++)
        right &= make_and_free_callbacks(10000);
    const bool is_flat = blocks == first_blocks && mapped_pages == first_pages;
    ck_assert(right);
    ck_assert(is_flat);
}

START_TEST(freed_callers_give_their_pages_back)
{
    bool right = true;
    for (size_t count = 1; count < MAX_INTS; count++) {
        ccs_stub_caller *caller;
        right &= new_caller(count, &caller) == CCS_OK;
        ccs_ffi_caller_free(caller);
    }
    ck_assert(right);
    ck_assert_int_le(mapped_pages, pages_in((size_t)getpagesize()));
}

/* Fails each request of `make` in turn. What it keeps for later must not grow with the failures. */
static void fail_each_request(ccs_status (*make)(void), long kept_blocks, long kept_pages)
{
    ck_assert_ptr_nonnull(ccs_ffi_target());
    for (long failing = 1;; failing++) {
        const long blocks_before = blocks, pages_before = mapped_pages;
        until_failure = failing;
        const ccs_status status = make();
        const bool has_failed = until_failure == 0;
        until_failure = 0;
        kept_blocks -= blocks - blocks_before;
        kept_pages -= mapped_pages - pages_before;
        if (!has_failed) {
            ck_assert_ok(status);
            ck_assert_int_gt(failing, 3);
            return;
        }
        ck_assert_int_eq(status, CCS_ERR_NO_MEMORY);
        ck_assert(kept_blocks >= 0 && kept_pages >= 0);
    }
}

static ccs_status make_large_caller(void)
{
    ccs_stub_caller *caller;
    return new_caller(MAX_INTS, &caller);
}

static ccs_status make_callback(void)
{
    static unary *adder;
    return new_adder(1, &adder);
}

START_TEST(a_caller_that_fails_leaves_nothing)
{
    fail_each_request(make_large_caller, 0, 0);
}

START_TEST(a_callback_that_fails_leaves_at_most_its_shared_stub)
{
    /* The stub, its object for GDB and its page. */
    fail_each_request(make_callback, 3, pages_in((size_t)getpagesize()));
}

RUN_TESTS("ffi memory", a_million_callbacks_leave_memory_flat, freed_callers_give_their_pages_back,
          a_caller_that_fails_leaves_nothing, a_callback_that_fails_leaves_at_most_its_shared_stub)
