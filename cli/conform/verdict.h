/* One case, and how it came out. */
#ifndef CLI_CONFORM_VERDICT_H
#define CLI_CONFORM_VERDICT_H

#include "harness/judge.h"

#include <glib.h>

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

void set_verdict(struct test *test, enum verdict verdict, const char *reason);
void test_release(struct test *test);

/* What tests that failed or crashed alike have in common. */
const char *failure_kind(const struct test *test);

#endif
