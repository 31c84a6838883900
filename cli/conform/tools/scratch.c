#include "scratch.h"

#include "message.h"

#include <ftw.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/resource.h>

enum { SHELL_SIGNAL_BASE = 128 };

/* Global, as signals are. Whoever holds the lock knows that no file or process is being made. */
static struct {
    GMutex lock;
    char *directory;
    GHashTable *groups; /* the process group of each running program */
    gint names;
    sigset_t signals;
} scratch;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void kill_group(gpointer group, gpointer value, gpointer data)
{
    (void)value, (void)data;
    if (group)
        kill(-GPOINTER_TO_INT(group), SIGKILL);
}

/* Keeps the lock, so that other threads start nothing more. */
static void clean_up(void)
{
    g_mutex_lock(&scratch.lock);
    g_hash_table_foreach(scratch.groups, kill_group, NULL);
    /* A program that is dying may still add a file. */
    for (int tries = 0; tries < 100 && g_file_test(scratch.directory, G_FILE_TEST_EXISTS); tries++)
        nftw(scratch.directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static gpointer await_signal(gpointer unused)
{
    int number = 0;
    sigwait(&scratch.signals, &number);
    clean_up();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &scratch.signals, NULL);
    raise(number);
    return unused;
}

static void exit_on(const GError *error)
{
    if (error) {
        complain("%s", error->message);
        exit(EXIT_CANNOT_RUN);
    }
}

void scratch_open(void)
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

    GError *error = NULL;
    g_autofree char *made = g_dir_make_tmp("ccstate-XXXXXX", &error);
    exit_on(error);
    scratch.directory = g_canonicalize_filename(made, NULL);
    scratch.groups = g_hash_table_new(NULL, NULL);
    atexit(clean_up);
    g_thread_unref(g_thread_new("signals", await_signal, NULL));
}

char *scratch_name(const char *suffix)
{
    return g_strdup_printf("%s/%d%s", scratch.directory, g_atomic_int_add(&scratch.names, 1),
                           suffix);
}

char *scratch_write(const char *suffix, const char *contents, size_t size)
{
    char *path = scratch_name(suffix);
    GError *error = NULL;
    g_mutex_lock(&scratch.lock);
    g_file_set_contents_full(path, contents, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, &error);
    g_mutex_unlock(&scratch.lock);
    exit_on(error);
    return path;
}

char *scratch_read(const char *path, size_t *size)
{
    char *contents = NULL;
    return g_file_get_contents(path, &contents, size, NULL) ? contents : g_strdup("");
}

void scratch_discard(char *path)
{
    if (path)
        remove(path);
    g_free(path);
}

static void set_up_child(gpointer data)
{
    const struct command *command = data;
    setpgid(0, 0);
    const rlim_t memory = (rlim_t)command->megabytes << 20;
    if (memory)
        setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigprocmask(SIG_UNBLOCK, &scratch.signals, NULL);
}

static GSubprocess *start(struct command *command, gpointer *group)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_INHERIT_FDS | (command->output ? 0 : G_SUBPROCESS_FLAGS_STDERR_MERGE));
    g_subprocess_launcher_set_child_setup(launcher, set_up_child, command, NULL);
    g_subprocess_launcher_set_stdin_file_path(launcher, command->input);
    g_subprocess_launcher_set_stdout_file_path(launcher,
                                               command->output ? command->output : command->errors);
    if (command->output)
        g_subprocess_launcher_set_stderr_file_path(launcher, command->errors);
    g_subprocess_launcher_setenv(launcher, "TMPDIR", scratch.directory, true);
    /* Diagnostics are searched for words, and each crash of Clang would take seconds. */
    g_subprocess_launcher_setenv(launcher, "LC_ALL", "C", true);
    g_subprocess_launcher_setenv(launcher, "LLVM_DISABLE_SYMBOLIZATION", "1", false);

    g_autofree char *script = g_strdup_printf("%s \"$@\"", command->line);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "/bin/sh", "-c", script, "sh", NULL);
    g_strv_builder_addv(words, (const char **)command->args);
    g_auto(GStrv) argv = g_strv_builder_end(words);

    GError *error = NULL;
    g_mutex_lock(&scratch.lock);
    GSubprocess *child = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, &error);
    const char *pid =
        child ? g_subprocess_get_identifier(child) : NULL; /* NULL once it has ended */
    *group = GINT_TO_POINTER(pid ? (int)g_ascii_strtoll(pid, NULL, 10) : 0);
    g_hash_table_add(scratch.groups, *group);
    g_mutex_unlock(&scratch.lock);
    exit_on(error);
    return child;
}

static void note_end(GObject *child, GAsyncResult *result, gpointer ended)
{
    *(bool *)ended = g_subprocess_wait_finish(G_SUBPROCESS(child), result, NULL);
}

static gboolean note_timeout(gpointer timed_out)
{
    *(bool *)timed_out = true;
    return G_SOURCE_REMOVE;
}

struct ending run_command(const struct command *command)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_main_context_push_thread_default(context);
    struct command copy = *command;
    gpointer group;
    g_autoptr(GSubprocess) child = start(&copy, &group);
    struct ending ending = {.timed_out = false};
    bool ended = false;
    g_autoptr(GSource) timer = g_timeout_source_new(1000 * command->seconds);
    g_source_set_callback(timer, note_timeout, &ending.timed_out, NULL);
    g_source_attach(timer, context);
    g_subprocess_wait_async(child, NULL, note_end, &ended);
    while (!ended && !ending.timed_out)
        g_main_context_iteration(context, true);
    g_source_destroy(timer);

    g_mutex_lock(&scratch.lock);
    kill_group(group, NULL, NULL); /* with whatever the program left running */
    g_hash_table_remove(scratch.groups, group);
    g_mutex_unlock(&scratch.lock);
    while (!ended)
        g_main_context_iteration(context, true);
    g_main_context_pop_thread_default(context);

    ending.status = g_subprocess_get_if_signaled(child)
                        ? SHELL_SIGNAL_BASE + g_subprocess_get_term_sig(child)
                        : g_subprocess_get_exit_status(child);
    if (ending.status > SHELL_SIGNAL_BASE && ending.status < SHELL_SIGNAL_BASE + 32)
        ending.signal = ending.status - SHELL_SIGNAL_BASE;
    return ending;
}
