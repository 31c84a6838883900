#include "process.h"

#include "message.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGS = 24, MAX_TEXT = 1 << 20, SHELL_SIGNAL_BASE = 128, NOT_STARTED = 127 };

/* Global, as signals are. Whoever holds the lock knows that no file or process is being made. */
static struct {
    pthread_mutex_t lock;
    char *directory;
    pid_t groups[MAX_JOBS];
    atomic_ulong names;
    sigset_t signals;
} scratch = {.lock = PTHREAD_MUTEX_INITIALIZER};

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

/* Keeps the lock, so that other threads start nothing more. */
static void clean_up(void)
{
    pthread_mutex_lock(&scratch.lock);
    for (size_t i = 0; i < MAX_JOBS; i++)
        if (scratch.groups[i])
            kill(-scratch.groups[i], SIGKILL);
    /* A program that is dying may still add a file. */
    for (int tries = 0; tries < 100 && access(scratch.directory, F_OK) == 0; tries++)
        nftw(scratch.directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void *await_signal(void *unused)
{
    int number = 0;
    sigwait(&scratch.signals, &number);
    clean_up();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &scratch.signals, NULL);
    raise(number);
    return unused;
}

static _Noreturn void give_up(const char *action)
{
    complain("cannot %s: %s", action, strerror(errno));
    exit(EXIT_CANNOT_RUN);
}

bool scratch_open(void)
{
    sigemptyset(&scratch.signals);
    sigaddset(&scratch.signals, SIGINT);
    sigaddset(&scratch.signals, SIGQUIT);
    sigaddset(&scratch.signals, SIGTERM);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as it is under nohup */
        sigaddset(&scratch.signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &scratch.signals, NULL);
    if (sigismember(&scratch.signals, SIGHUP))
        signal(SIGHUP, SIG_DFL);

    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *pattern = must_format("%s/ccstate-XXXXXX", parent);
    scratch.directory = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    free(pattern);
    if (!scratch.directory) {
        complain("cannot make a directory in %s: %s", parent, strerror(errno));
        return false;
    }
    atexit(clean_up);
    setenv("TMPDIR", scratch.directory, 1);
    setenv("LC_ALL", "C", 1);                     /* diagnostics are searched for words */
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 0); /* or each crash of Clang takes seconds */
    pthread_t thread;
    errno = pthread_create(&thread, NULL, await_signal, NULL);
    if (errno)
        give_up("start a thread");
    pthread_detach(thread);
    return true;
}

char *scratch_name(const char *suffix)
{
    return must_format("%s/%lu%s", scratch.directory, atomic_fetch_add(&scratch.names, 1), suffix);
}

void scratch_discard(char *path)
{
    if (path)
        unlink(path);
    free(path);
}

FILE *scratch_create(const char *path)
{
    pthread_mutex_lock(&scratch.lock);
    FILE *file = fopen(path, "wb");
    pthread_mutex_unlock(&scratch.lock);
    if (!file)
        give_up("make a temporary file");
    return file;
}

void scratch_close(FILE *file)
{
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        give_up("write a temporary file");
}

char *scratch_read(const char *path)
{
    char *text = must_allocate(MAX_TEXT + 1, 1);
    FILE *file = fopen(path, "rb");
    if (file) {
        text[fread(text, 1, MAX_TEXT, file)] = '\0';
        fclose(file);
    }
    return text;
}

static void redirect(int descriptor, const char *path, int flags)
{
    const int opened = open(path, flags | O_CLOEXEC, 0600);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(NOT_STARTED);
}

static _Noreturn void become(const struct command *command, const char *const *argv)
{
    setpgid(0, 0);
    redirect(STDIN_FILENO, command->input ? command->input : "/dev/null", O_RDONLY);
    redirect(STDERR_FILENO, command->errors, O_WRONLY | O_CREAT | O_TRUNC);
    if (command->output)
        redirect(STDOUT_FILENO, command->output, O_WRONLY | O_CREAT | O_TRUNC);
    else
        dup2(STDERR_FILENO, STDOUT_FILENO);
    const rlim_t memory = (rlim_t)command->megabytes << 20;
    if (memory)
        setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &scratch.signals, NULL);
    execv("/bin/sh", (char *const *)argv);
    _exit(NOT_STARTED);
}

static pid_t *start(const struct command *command)
{
    char *script = must_format("%s \"$@\"", command->line);
    const char *argv[4 + MAX_ARGS + 1] = {"sh", "-c", script, "sh"};
    for (size_t i = 0; i < MAX_ARGS && command->args[i]; i++)
        argv[4 + i] = command->args[i];
    pthread_mutex_lock(&scratch.lock);
    pid_t *group = scratch.groups;
    while (*group)
        group++;
    const pid_t child = fork();
    if (child == 0)
        become(command, argv);
    if (child > 0) {
        setpgid(child, child);
        *group = child;
    }
    pthread_mutex_unlock(&scratch.lock);
    free(script);
    if (child < 0)
        give_up("start a process");
    return group;
}

/* Leaves the child to be reaped, so that its number is not reused meanwhile. */
static bool ends_within(pid_t child, unsigned seconds)
{
    const struct timespec pause = {.tv_nsec = 2000000};
    struct timespec begun, now;
    clock_gettime(CLOCK_MONOTONIC, &begun);
    do {
        siginfo_t info = {.si_pid = 0};
        if (waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid)
            return true;
        nanosleep(&pause, NULL);
        clock_gettime(CLOCK_MONOTONIC, &now);
    } while (now.tv_sec - begun.tv_sec - (now.tv_nsec < begun.tv_nsec) < (time_t)seconds);
    return false;
}

struct ending run_command(const struct command *command)
{
    pid_t *group = start(command);
    const pid_t child = *group;
    struct ending ending = {.timed_out = !ends_within(child, command->seconds)};
    pthread_mutex_lock(&scratch.lock);
    kill(-child, SIGKILL);
    *group = 0;
    pthread_mutex_unlock(&scratch.lock);
    int status = 0;
    waitpid(child, &status, 0);
    ending.status =
        WIFSIGNALED(status) ? SHELL_SIGNAL_BASE + WTERMSIG(status) : WEXITSTATUS(status);
    if (ending.status > SHELL_SIGNAL_BASE && ending.status < SHELL_SIGNAL_BASE + 32)
        ending.signal = ending.status - SHELL_SIGNAL_BASE;
    return ending;
}

struct queue {
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
};

static void *serve(void *argument)
{
    struct queue *queue = argument;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->context, index);
    return NULL;
}

void run_jobs(unsigned jobs, size_t count, void (*work)(void *context, size_t index), void *context)
{
    struct queue queue = {.count = count, .work = work, .context = context};
    pthread_t threads[MAX_JOBS];
    size_t started = 0;
    while (started + 1 < jobs && started + 1 < count &&
           pthread_create(&threads[started], NULL, serve, &queue) == 0)
        started++;
    serve(&queue);
    while (started)
        pthread_join(threads[--started], NULL);
}
