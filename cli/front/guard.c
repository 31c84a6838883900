#include "guard.h"

#include "message.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGABRT};
enum { SIGNAL_COUNT = sizeof fatal_signals / sizeof *fatal_signals };

/* They keep libclang on this thread, which has the spare stack, and its own handlers away. */
static const char *const switches[] = {"LIBCLANG_NOTHREADS", "LIBCLANG_DISABLE_CRASH_RECOVERY"};
enum { SWITCH_COUNT = sizeof switches / sizeof *switches };

static char *last_words;
static char spare_stack[1 << 16];
static stack_t saved_stack;
static struct sigaction saved_actions[SIGNAL_COUNT];

static void give_up(int signal_number)
{
    (void)signal_number;
    const ssize_t written = write(STDERR_FILENO, last_words, strlen(last_words));
    (void)written;
    _exit(EXIT_REFUSED);
}

void guard_begin(const char *input_name)
{
    last_words =
        must_format("ccstate: %s: libclang ran out of stack or memory: the C is nested too "
                    "deeply or is too large\n",
                    input_name);
    for (size_t i = 0; i < SWITCH_COUNT; i++)
        setenv(switches[i], "1", 1);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &saved_stack);
    struct sigaction action = {.sa_handler = give_up, .sa_flags = SA_ONSTACK};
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
    free(last_words);
    last_words = NULL;
}
