/* Exit statuses, messages on standard error, and memory that never comes back NULL. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { EXIT_OK = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2, EXIT_CANNOT_RUN = 3 };

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

/* Prints "ccstate: MESSAGE" and a newline. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Complains, points at `ccstate COMMAND --help` and returns EXIT_USAGE. */
int usage_error(const char *command, const char *format, ...) PRINTF_LIKE(2, 3);

/* True on a terminal, unless NO_COLOR is set or TERM is dumb. */
bool wants_colour(FILE *stream);

/* Returns its argument, or ends the command with EXIT_REFUSED if that is NULL. */
void *must_have(void *allocated);

#endif
