/* The directory of temporary files, and the programs that work in it. However the command ends,
 * short of SIGKILL, its programs are ended and the directory is removed. */
#ifndef CLI_CONFORM_TOOLS_SCRATCH_H
#define CLI_CONFORM_TOOLS_SCRATCH_H

#include <glib.h>
#include <stdbool.h>

/* Makes the directory, which is also each program's TMPDIR. Call it before any thread starts. These
 * functions end the command with EXIT_CANNOT_RUN if they fail. */
void scratch_open(void);

/* The path of a file that no other call has named. */
char *scratch_name(const char *suffix);

/* The path of a new file with these contents. */
char *scratch_write(const char *suffix, const char *contents, size_t size);

/* The contents, for g_free; empty if no program made the file. `size` may be NULL. */
char *scratch_read(const char *path, size_t *size);

/* Removes the file and frees the path. NULL is allowed. */
void scratch_discard(char *path);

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

#endif
