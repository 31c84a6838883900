/* Runs cases in batches and gives each a verdict. */
#ifndef CLI_CONFORM_SUITE_H
#define CLI_CONFORM_SUITE_H

#include "harness/judge.h"
#include "tools/toolchain.h"

enum verdict {
    VERDICT_PENDING,
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_EXPECTED, /* a failure that is known */
    VERDICT_SKIPPED,  /* the compiler or the library refused it */
    VERDICT_CRASHED,  /* the compiler crashed or hung */
    VERDICT_COUNT
};

struct test {
    const struct prototype *prototype;
    char *name;
    size_t number;

    enum verdict verdict;
    char *reason; /* for the verdicts other than a pass or a failure */
    bool timed_out;
    struct finding *findings; /* of a failure: one for each trial that failed, the plainest first */
    size_t finding_count;
};

struct suite {
    struct machine machine;
    struct toolchain tools;
    unsigned jobs;
    bool no_excuses; /* count the built-in expected failures as failures */
};

/* Gives a verdict to each test that is pending. Before toolchain_open, to pass is to compile.
 * With an `activity`, a terminal shows the progress. */
void run_tests(const struct suite *suite, struct test *tests, size_t count, const char *activity);

void set_verdict(struct test *test, enum verdict verdict, const char *reason);
void test_release(struct test *test);

#endif
