#include "toolchain/run.h"

#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS = 10, OUTPUT_LIMIT = 16 << 20, POLL_MILLISECONDS = 10 };

/* A group of its own lets us end whatever the driver starts. */
static void lead_group(gpointer unused)
{
    (void)unused;
    setpgid(0, 0);
}

/* Reads both streams to their ends and waits for the child. Returns NULL, or why it gave up. */
static char *collect(GPid child, struct pollfd streams[2], GString *texts[2], int *status)
{
    const gint64 deadline = g_get_monotonic_time() + SECONDS * G_TIME_SPAN_SECOND;
    while (streams[0].fd >= 0 || streams[1].fd >= 0 || waitpid(child, status, WNOHANG) == 0) {
        if (g_get_monotonic_time() > deadline)
            return g_strdup_printf("it gave no answer in %d seconds", SECONDS);
        if (texts[0]->len + texts[1]->len > OUTPUT_LIMIT)
            return g_strdup_printf("it printed more than %d MiB", OUTPUT_LIMIT >> 20);
        const int ready = poll(streams, 2, POLL_MILLISECONDS);
        for (size_t i = 0; ready > 0 && i < 2; i++) {
            if (!streams[i].revents)
                continue;
            char buffer[1 << 14];
            const ssize_t length = read(streams[i].fd, buffer, sizeof buffer);
            if (length > 0) {
                g_string_append_len(texts[i], buffer, length);
            } else {
                close(streams[i].fd);
                streams[i].fd = -1;
            }
        }
    }
    return NULL;
}

/* The line that tells the cause, among all that -v prints. */
static char *describe_failure(int status, const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    const char *cause = "";
    for (char **line = lines; *line && !strstr(cause, "error:"); line++)
        if (*g_strstrip(*line))
            cause = *line;
    const bool exited = WIFEXITED(status);
    return g_strdup_printf("it %s %d%s%s", exited ? "failed with status" : "was ended by signal",
                           exited ? WEXITSTATUS(status) : WTERMSIG(status), *cause ? ": " : "",
                           cause);
}

char *run_captured(const char *const *words, struct captured *captured)
{
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    g_auto(GStrv) arguments = g_strdupv((char **)words);
    g_autoptr(GError) fault = NULL;
    struct pollfd streams[2] = {{.events = POLLIN}, {.events = POLLIN}};
    GPid child;
    if (!g_spawn_async_with_pipes(NULL, arguments, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, lead_group, NULL,
                                  &child, NULL, &streams[0].fd, &streams[1].fd, &fault))
        return g_strdup_printf("cannot run %s: %s", words[0],
                               fault->code == G_SPAWN_ERROR_NOENT ? "no such program"
                                                                  : fault->message);
    GString *texts[2] = {g_string_new(""), g_string_new("")};
    int status = 0;
    char *error = collect(child, streams, texts, &status);
    if (error) {
        kill(-child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    for (size_t i = 0; i < 2; i++)
        if (streams[i].fd >= 0)
            close(streams[i].fd);
    captured->output = g_string_free(texts[0], FALSE);
    captured->log = g_string_free(texts[1], FALSE);
    return error || !status ? error : describe_failure(status, captured->log);
}

void captured_release(struct captured *captured)
{
    g_clear_pointer(&captured->output, g_free);
    g_clear_pointer(&captured->log, g_free);
}
