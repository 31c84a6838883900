#include "outline/launcher/child.h"

#include "message.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* As a shell reports a command that cannot be started. */
enum { NOT_STARTED = 127 };

static volatile sig_atomic_t caught, running;

static void forward_signal(int number)
{
    caught = number;
    if (running)
        kill(running, number);
}

void catch_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = forward_signal;
            sigaction(numbers[i], &action, NULL);
        }
    }
}

/* main ignores SIGPIPE, which a child would inherit. */
static void restore_signals(void *unused)
{
    (void)unused;
    signal(SIGPIPE, SIG_DFL);
}

static void collect(int descriptor, GString *text)
{
    char piece[BUFSIZ];
    for (ssize_t size; !caught && (size = read(descriptor, piece, sizeof piece)) > 0;)
        g_string_append_len(text, piece, size);
    close(descriptor);
}

int run_child(const char *const *words, char **environment, GString *errors)
{
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CHILD_INHERITS_STDIN |
                              (errors ? G_SPAWN_STDOUT_TO_DEV_NULL : 0);
    GPid child;
    int pipe_end, status = NOT_STARTED << 8;
    if (caught ||
        !g_spawn_async_with_pipes(NULL, (char **)words, environment, flags, restore_signals, NULL,
                                  &child, NULL, NULL, errors ? &pipe_end : NULL, NULL))
        return status;
    running = child;
    if (caught)
        kill(child, caught);
    if (errors)
        collect(pipe_end, errors);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    running = 0;
    return status;
}

int exit_as_child(int wait_status)
{
    const int number = caught ? caught : WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    if (!number)
        return WEXITSTATUS(wait_status);
    signal(number, SIG_DFL);
    raise(number);
    return EXIT_REFUSED;
}

int become(const char *const *words)
{
    restore_signals(NULL);
    execvp(words[0], (char *const *)words);
    complain("cannot run %s: %s", words[0], strerror(errno));
    return NOT_STARTED;
}
