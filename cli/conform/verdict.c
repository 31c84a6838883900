#include "verdict.h"

#include "message.h"

#include <stdlib.h>

void set_verdict(struct test *test, enum verdict verdict, const char *reason)
{
    test->verdict = verdict;
    test->reason = reason ? must_format("%s", reason) : NULL;
}

void test_release(struct test *test)
{
    free(test->name);
    free(test->reason);
    free(test->findings);
}

const char *failure_kind(const struct test *test)
{
    return test->finding_count ? test->findings->kind : test->reason;
}
