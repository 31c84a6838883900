/* Runs commands so that a signal stops them, and leaves time to remove their files. */
#ifndef CLI_OUTLINE_CHILD_H
#define CLI_OUTLINE_CHILD_H

#include <glib.h>

/* From here on a signal that would end this process ends the running child, and starts no other. */
void catch_signals(void);

/* Returns a wait status. With `errors`, it collects standard error and hides standard output. */
int run_child(const char *const *words, char **environment, GString *errors);

/* The exit status for a wait status. If a signal came or killed the child, it ends this process. */
int exit_as_child(int wait_status);

/* Returns an exit status only if the command cannot be started. */
int become(const char *const *words);

#endif
