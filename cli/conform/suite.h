/* Runs cases in batches and gives each a verdict. */
#ifndef CLI_CONFORM_SUITE_H
#define CLI_CONFORM_SUITE_H

#include "tools/toolchain.h"
#include "verdict.h"

struct suite {
    struct machine machine;
    struct toolchain tools;
    unsigned jobs;
    bool strict; /* count the built-in expected failures as failures */
};

/* Gives a verdict to each test that is pending. Before toolchain_open, to pass is to compile.
 * With an `activity`, a terminal shows the progress. */
void run_tests(const struct suite *suite, struct test *tests, size_t count, const char *activity);

#endif
