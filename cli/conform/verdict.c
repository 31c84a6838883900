#include "verdict.h"

void set_verdict(struct test *test, enum verdict verdict, const char *reason)
{
    test->verdict = verdict;
    test->reason = g_strdup(reason);
}

void test_release(struct test *test)
{
    g_free(test->name);
    g_free(test->reason);
    g_free(test->findings);
}

const char *failure_kind(const struct test *test)
{
    return test->finding_count ? test->findings->kind : test->reason;
}
