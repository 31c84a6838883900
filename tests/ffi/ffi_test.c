/* What libccstate-ffi promises of its memory. Check runs each test in a process of its own. */
#define _GNU_SOURCE
#include "shapes.h"

#include "support/suite.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t mappings_with(const char *text)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    ck_assert_ptr_nonnull(maps);
    size_t count = 0;
    for (char line[4400]; fgets(line, sizeof line, maps);)
        count += strstr(line, text) != NULL;
    fclose(maps);
    return count;
}

static void call_and_call_back(void)
{
    ccs_stub_caller *caller;
    unary *adder;
    ck_assert_ok(new_caller(1, &caller));
    ck_assert_ok(new_adder(5, &adder));
    ck_assert_int_eq(call_unary(caller, adder, 37), 42);
    ck_assert_uint_eq(mappings_with(" rwx"), 0);
    free_unary(adder);
    ccs_ffi_caller_free(caller);
}

START_TEST(equal_signatures_share_a_stub_and_small_stubs_a_page)
{
    ccs_stub_caller *first, *same, *other;
    ck_assert_ok(new_caller(2, &first));
    ck_assert_ok(new_caller(3, &other));
    ck_assert_ok(new_caller(2, &same));
    ck_assert(first == same && first != other);
    ck_assert_uint_eq((uintptr_t)first / 4096, (uintptr_t)other / 4096);
    ccs_ffi_caller_free(first);
    ccs_ffi_caller_free(other);
    ck_assert_int_eq(call_unary(same, negate, 7), -7);
    ccs_ffi_caller_free(same);
}

START_TEST(stubs_of_every_size_outlive_their_neighbours)
{
    static ccs_stub_caller *callers[MAX_INTS];
    for (size_t count = 1; count < MAX_INTS; count++)
        ck_assert_ok(new_caller(count, &callers[count]));
    for (size_t first = 1; first <= 3; first++)
        for (size_t count = first; count < MAX_INTS; count += 3) {
            ck_assert_int_eq(call_unary(callers[count], negate, (int)count), -(int)count);
            ccs_ffi_caller_free(callers[count]);
        }
}

START_TEST(each_callback_has_its_own_user_data)
{
    enum { COUNT = 5000 };
    static unary *adders[COUNT];
    for (int i = 0; i < COUNT; i++)
        ck_assert_ok(new_adder(i, &adders[i]));
    for (int i = 0; i < COUNT; i++) {
        (void)((const volatile char *)(uintptr_t)adders[i])[-8]; /* as -fsanitize=function does */
        ck_assert_int_eq(adders[i](1), i + 1);
        free_unary(adders[i]);
    }
}

static void free_self(void *result, void *const *args, void *user)
{
    free_unary(*(unary **)user);
    /* Whatever that freed is now used for something else. */
    for (size_t count = 1; count < 200; count++) {
        ccs_stub_caller *caller;
        ck_assert_ok(new_caller(count, &caller));
        ccs_ffi_caller_free(caller);
    }
    *(int *)result = -*(const int *)args[0];
}

START_TEST(a_handler_may_free_its_own_callback)
{
    unary *function;
    ck_assert_ok(new_unary(free_self, (void *)&function, &function));
    ck_assert_int_eq(function(9), -9);
}

static void replace(unary *adder, size_t count)
{
    ccs_stub_caller *caller;
    unary *other;
    free_unary(adder);
    ck_assert_ok(new_adder(1000, &other));
    ck_assert(other == adder);
    ck_assert_ok(new_caller(count, &caller));
}

static void fork_and_replace(void)
{
    unary *childs, *parents;
    ccs_stub_caller *caller;
    int ready[2], status;
    char byte;
    ck_assert_ok(new_adder(1, &childs));
    ck_assert_ok(new_adder(2, &parents));
    ck_assert_int_eq(pipe(ready), 0);
    if (fork() == 0) {
        replace(parents, 4);
        _exit(read(ready[0], &byte, 1) == 1 && childs(0) == 1 && parents(0) == 1000 ? 0 : 1);
    }
    ck_assert_ok(new_caller(9, &caller));
    replace(childs, 5);
    ck_assert_int_eq(write(ready[1], "", 1), 1);
    ck_assert(wait(&status) > 0 && status == 0);
    ck_assert_int_eq(call_unary(caller, parents, 0), 2);
}

START_TEST(neither_side_of_a_fork_changes_the_other)
{
    fork_and_replace();
}

/* Makes a system call fail for this process if its third argument has one of `bits`, or always. */
static void deny(unsigned number, unsigned bits)
{
    const unsigned low_word = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4 : 0;
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2]) + low_word),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, bits, 0, bits ? 1 : 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog program = {sizeof steps / sizeof *steps, steps};
    ck_assert_int_eq(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ck_assert_int_eq(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), 0);
}

START_TEST(a_file_serves_where_anonymous_code_is_denied)
{
    deny(SYS_mprotect, PROT_EXEC);
    call_and_call_back();
    ck_assert_uint_gt(mappings_with("memfd:ccstate-ffi"), 0);
    fork_and_replace();
}

START_TEST(a_temporary_file_serves_where_memfd_is_denied_too)
{
    deny(SYS_mprotect, PROT_EXEC);
    deny(SYS_memfd_create, 0);
    call_and_call_back();
}

START_TEST(the_error_says_when_all_are_denied)
{
    deny(SYS_mprotect, PROT_EXEC);
    deny(SYS_mmap, PROT_EXEC);
    ccs_stub_caller *caller;
    unary *adder;
    ck_assert_int_eq(new_caller(1, &caller), CCS_ERR_NOT_EXECUTABLE);
    ck_assert_int_eq(new_adder(1, &adder), CCS_ERR_NOT_EXECUTABLE);
    ck_assert(!caller && !adder);
}

START_TEST(bad_requests_are_refused)
{
    const ccs_type *room[1];
    ccs_signature signature = ints(1, room);
    ccs_stub_caller *caller;
    ccs_ffi_function *callback;
    ck_assert_int_eq(ccs_ffi_caller_new(NULL, NULL, &caller), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_ffi_caller_new(NULL, &signature, NULL), CCS_ERR_INVALID);
    ck_assert_int_eq(ccs_ffi_callback_new(NULL, &signature, NULL, NULL, &callback),
                     CCS_ERR_INVALID);
    ccs_ffi_caller_free(NULL);
    ccs_ffi_callback_free(NULL);

    ccs_target *foreign;
    ck_assert_ok(ccs_target_new("arm64-apple-darwin", NULL, &foreign));
    signature.result = room[0] = ccs_type_scalar(foreign, CCS_INT);
    ck_assert_int_eq(ccs_ffi_caller_new(NULL, &signature, &caller), CCS_ERR_WRONG_TARGET);
    ck_assert_int_eq(ccs_ffi_caller_new(foreign, &signature, &caller), CCS_ERR_WRONG_TARGET);
    ccs_target_free(foreign);
}

static ccs_status new_caller_with_flag(const char *flag)
{
    ccs_target *own;
    ccs_stub_caller *caller;
    const ccs_target_options options = {.compiler_flags = &flag, .compiler_flag_count = 1};
    ck_assert_ok(ccs_target_new_host(&options, &own));
    const ccs_type *type = ccs_type_scalar(own, CCS_INT);
    const ccs_signature signature = {.result = type, .args = &type, .arg_count = 1};
    const ccs_status status = ccs_ffi_caller_new(own, &signature, &caller);
    ccs_ffi_caller_free(caller);
    ccs_target_free(own);
    return status;
}

START_TEST(a_flag_is_obeyed_or_refused_though_a_like_stub_is_loaded)
{
    ck_assert_ok(new_caller_with_flag("-O2"));
    ck_assert_int_eq(new_caller_with_flag("-fsanitize=kcfi"), CCS_ERR_UNSUPPORTED);
#ifdef __x86_64__
    ck_assert_int_eq(new_caller_with_flag("-mabi=ms"), CCS_ERR_WRONG_TARGET);
#endif
}

START_TEST(a_stub_outlives_the_target_that_asked_for_it)
{
    ccs_target *own;
    ccs_stub_caller *caller;
    ck_assert_ok(ccs_target_new_host(&(ccs_target_options){.compiler = CCS_COMPILER_CLANG}, &own));
    const ccs_type *type = ccs_type_scalar(own, CCS_INT);
    const ccs_signature signature = {.result = type, .args = &type, .arg_count = 1};
    ck_assert_ok(ccs_ffi_caller_new(own, &signature, &caller));
    ccs_target_free(own);
    ck_assert_int_eq(call_unary(caller, negate, 3), -3);
    ccs_ffi_caller_free(caller);
}

RUN_TESTS("ffi", equal_signatures_share_a_stub_and_small_stubs_a_page,
          stubs_of_every_size_outlive_their_neighbours, each_callback_has_its_own_user_data,
          a_handler_may_free_its_own_callback, neither_side_of_a_fork_changes_the_other,
          a_file_serves_where_anonymous_code_is_denied,
          a_temporary_file_serves_where_memfd_is_denied_too, the_error_says_when_all_are_denied,
          bad_requests_are_refused, a_flag_is_obeyed_or_refused_though_a_like_stub_is_loaded,
          a_stub_outlives_the_target_that_asked_for_it)
