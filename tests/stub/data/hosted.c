/* What only a whole process shows of the assembly: that it links into position-independent code,
 * that exceptions pass through it, and that it grows a stack one page at a time. */
#include "hosted.h"

#include <assert.h>
#include <ccstate/stub.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

ccs_stub_caller ccs_call_leave, ccs_call_paged, ccs_call_huge, ccs_call_snprintf_1;
void ccs_entry_leave(void), ccs_entry_paged(void), ccs_entry_huge(void);

static void exit_thread(void *result, void *const *args, void *user)
{
    pthread_exit(user);
}

ccs_stub_binding ccs_binding_leave = {exit_thread, "left"};
extern ccs_stub_binding ccs_binding_paged, ccs_binding_huge;

static volatile long seeds[6] = {1, 20, 300, 4000, 50000, 600000};
static long cleaned;

static void clean(long *value)
{
    cleaned += *value;
}

/* The optimiser keeps the six in callee-saved registers, which the unwinder must recover. */
static void *unwind_through_stubs(void *unused)
{
#define KEPT(n) __attribute__((cleanup(clean))) long kept##n = seeds[n]
    KEPT(0);
    KEPT(1);
    KEPT(2);
    KEPT(3);
    KEPT(4);
    KEPT(5);
    double weight = 1;
    struct small value = {0};
    ccs_call_leave(ccs_entry_leave, &value, (void *[]){&weight, &value});
    return NULL;
}

static void check_unwinding(void)
{
    pthread_t thread;
    void *result;
    assert(pthread_create(&thread, NULL, unwind_through_stubs, NULL) == 0);
    assert(pthread_join(thread, &result) == 0);
    assert(result == ccs_binding_leave.user && cleaned == 654321);
}

enum { PAGE = 4096, STACK_SIZE = 40 << 20, COMMITTED = 2 * PAGE };
static char *stack_bottom;

/* As on Windows: touching the page below the stack commits it, and touching any other is fatal. */
static void grow_stack(int signal, siginfo_t *info, void *context)
{
    stack_bottom -= PAGE;
    if ((size_t)((char *)info->si_addr - stack_bottom) >= PAGE)
        _exit(3);
    mprotect(stack_bottom, PAGE, PROT_READ | PROT_WRITE);
}

static struct paged paged_value;
static struct huge huge_value;

/* `user` is the original of the value in the middle. */
static void compare(void *result, void *const *args, void *user)
{
    const size_t size = user == &huge_value ? sizeof huge_value : sizeof paged_value;
    const int is_copy = args[1] != user && memcmp(args[1], user, size) == 0;
    *(int *)result = is_copy ? *(int *)args[0] - *(int *)args[2] : 0;
}

static void call_with_large_frames(void)
{
    int first = 50, last = 8, result = 0;
    ccs_call_paged(ccs_entry_paged, &result, (void *[]){&first, &paged_value, &last});
    assert(result == 42);
    last = 7;
    ccs_call_huge(ccs_entry_huge, &result, (void *[]){&first, &huge_value, &last});
    assert(result == 43);
}

static void check_probing(void)
{
    static char signal_stack[1 << 16];
    assert(sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, 0) == 0);
    const struct sigaction action = {.sa_sigaction = grow_stack,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    assert(sigaction(SIGSEGV, &action, NULL) == 0);

    char *stack = mmap(NULL, STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    stack_bottom = stack + STACK_SIZE - COMMITTED;
    assert(mprotect(stack_bottom, COMMITTED, PROT_READ | PROT_WRITE) == 0);

    for (size_t i = 0; i < sizeof paged_value.bytes; i++)
        paged_value.bytes[i] = (char)(i % 251);
    for (size_t i = 0; i < sizeof huge_value / 8; i++)
        huge_value.words[i] = (long long)i << 32 | i;
    ccs_binding_paged = (ccs_stub_binding){compare, &paged_value};
    ccs_binding_huge = (ccs_stub_binding){compare, &huge_value};

    static ucontext_t here, there;
    getcontext(&there);
    there.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    there.uc_link = &here;
    makecontext(&there, call_with_large_frames, 0);
    assert(swapcontext(&here, &there) == 0);
    assert(stack + STACK_SIZE - stack_bottom > (long)sizeof huge_value);
}

static void check_variadic_call(void)
{
    char text[32], *buffer = text;
    size_t size = sizeof text;
    const char *format = "%d %.1f %lld";
    int promoted_char = -5, length = 0;
    double promoted_float = 2.5;
    long long wide = 1LL << 40;
    ccs_call_snprintf_1(
        (void (*)(void))snprintf, &length,
        (void *[]){&buffer, &size, &format, &promoted_char, &promoted_float, &wide});
    assert(length == 20 && strcmp(text, "-5 2.5 1099511627776") == 0);
}

int main(void)
{
    check_variadic_call();
    check_unwinding();
    check_probing();
    return 0;
}
