/* Fuzzes the file of expected failures: it may excuse a failure, and nothing else. */
#include "conform/expect.h"

#include <stdlib.h>
#include <string.h>

/* No NUL, and nothing but white space between a CR and the end of its line. */
static bool is_text(const uint8_t *data, size_t size)
{
    bool after_cr = false;
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\r' || data[i] == '\n')
            after_cr = data[i] == '\r';
        else if (data[i] == '\0' || (after_cr && data[i] != ' ' && data[i] != '\t'))
            return false;
    }
    return true;
}

static void check(const GPtrArray *patterns)
{
    for (size_t i = 0; i < patterns->len; i++)
        if (!*(char *)patterns->pdata[i] || strpbrk(patterns->pdata[i], "#\n"))
            abort();
    struct finding finding = {.kind = "argument/struct/float-general"};
    struct test tests[] = {{.name = "1:2", .verdict = VERDICT_PASSED},
                           {.name = "f(int *[2])",
                            .verdict = VERDICT_FAILED,
                            .findings = &finding,
                            .finding_count = 1}};
    apply_expectations(patterns, tests, 2);
    if (tests[0].verdict != VERDICT_PASSED ||
        (tests[1].verdict == VERDICT_EXPECTED) != (tests[1].reason != NULL))
        abort();
    g_free(tests[1].reason);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = tmpfile();
    if (!file || fwrite(data, 1, size, file) != size || fflush(file) != 0)
        abort();
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func(g_free);
    const bool accepted = read_expectations(path, patterns);
    if (accepted != is_text(data, size))
        abort();
    if (accepted)
        check(patterns);
    fclose(file);
    return 0;
}
