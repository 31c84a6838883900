/* Other programs, the files that they work on, and threads to wait for them. */
#ifndef CLI_CONFORM_TOOLS_PROCESS_H
#define CLI_CONFORM_TOOLS_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

enum { MAX_JOBS = 256 };

/* Makes the scratch directory, which is also each program's TMPDIR. However the command ends, short
 * of SIGKILL, its programs are ended and the directory is removed. Call it before any thread
 * starts. False if it has complained. */
bool scratch_open(void);

/* The path of a file in it that no other call has named. */
char *scratch_name(const char *suffix);
void scratch_discard(char *path); /* removes the file and frees the path; NULL is allowed */

/* These end the command with EXIT_CANNOT_RUN if they fail. */
FILE *scratch_create(const char *path);
void scratch_close(FILE *file);

/* The start of a text file. The caller frees it. */
char *scratch_read(const char *path);

struct command {
    const char *line;        /* for the shell */
    const char *const *args; /* added as they are; NULL after the last */
    const char *input;       /* files; NULL for none */
    const char *output;      /* NULL to join `errors` */
    const char *errors;
    unsigned seconds;
    unsigned megabytes; /* of address space; 0 for no limit */
};

struct ending {
    int status;
    int signal; /* that killed it, or 0 */
    bool timed_out;
};

struct ending run_command(const struct command *command);

/* Calls `work` with each index below `count`, on up to `jobs` threads. */
void run_jobs(unsigned jobs, size_t count, void (*work)(void *context, size_t index),
              void *context);

#endif
