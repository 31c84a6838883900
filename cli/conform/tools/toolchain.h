/* Builds and runs test programs with the user's commands. */
#ifndef CLI_CONFORM_TOOLS_TOOLCHAIN_H
#define CLI_CONFORM_TOOLS_TOOLCHAIN_H

#include "conform/harness/trial.h"

struct toolchain {
    const char *cc;
    const char *linker; /* NULL for `cc` */
    const char *runner; /* NULL to run natively */
    unsigned seconds;   /* for a program of one case */
    unsigned megabytes;
    char *prelude; /* owned; may be NULL */
    bool is_cxx;

    /* Set by toolchain_open. */
    char *link_line;
    char *harness[2];
};

/* Why there is no program. */
struct build_failure {
    enum { BUILD_REFUSED, BUILD_CRASHED, BUILD_TIMED_OUT } cause;
    char *log; /* the caller frees it */
};

/* These two return false once they have complained. The first checks the compiler alone. The
 * second builds the harness and runs it. */
bool check_compiler(const struct toolchain *tools, const struct machine *machine);
bool toolchain_open(struct toolchain *tools, const struct machine *machine);

void toolchain_release(struct toolchain *tools);

/* Returns a scratch file, or NULL and the failure. Before toolchain_open it only compiles. */
char *build_program(const struct toolchain *tools, const struct machine *machine,
                    const struct plan *const *plans, size_t count, struct build_failure *failure);

/* Fills in each trial's transcript. One that ends the program costs no other. */
void run_trials(const struct toolchain *tools, const char *program, struct trial *trials,
                size_t count);

#endif
