#include "guard.h"

#include "message.h"

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGABRT};
enum { SIGNAL_COUNT = sizeof fatal_signals / sizeof *fatal_signals };

/* They keep libclang on this thread, which has the spare stack, and its own handlers away. */
static const char *const switches[] = {"LIBCLANG_NOTHREADS", "LIBCLANG_DISABLE_CRASH_RECOVERY"};
enum { SWITCH_COUNT = sizeof switches / sizeof *switches };

enum { FIRST_PAGE_SIZE = 4096 };

static const char *guarded_name;
static char spare_stack[1 << 16];
static stack_t saved_stack;
static struct sigaction saved_actions[SIGNAL_COUNT];

static void say(const char *text)
{
    const ssize_t written = write(STDERR_FILENO, text, strlen(text));
    (void)written;
}

/* libclang aborts when an allocation fails. A fault in the first page is a null pointer, for which
 * the input's size is not to blame. */
static void give_up(int signal_number, siginfo_t *info, void *context)
{
    (void)context;
    say("ccstate: ");
    say(guarded_name);
    if (signal_number == SIGABRT)
        say(": libclang ran out of memory, or aborted\n");
    else if ((uintptr_t)info->si_addr < FIRST_PAGE_SIZE)
        say(": internal error while reading the C\n");
    else
        say(": libclang ran out of stack: the C is nested too deeply\n");
    _exit(EXIT_REFUSED);
}

void guard_begin(const char *input_name)
{
    guarded_name = input_name;
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        setenv(switches[i], "1", 1);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &saved_stack);
    struct sigaction action = {.sa_sigaction = give_up, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        sigaction(fatal_signals[i], &action, &saved_actions[i]);
}

void guard_end(void)
{
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        sigaction(fatal_signals[i], &saved_actions[i], NULL);
    sigaltstack(&saved_stack, NULL);
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        unsetenv(switches[i]);
}
