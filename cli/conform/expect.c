#include "expect.h"

#include "lines.h"
#include "message.h"

#include <errno.h>
#include <fnmatch.h>

bool read_expectations(const char *path, GPtrArray *patterns)
{
    struct line_reader reader = {.stream = fopen(path, "r"), .name = path};
    if (!reader.stream) {
        complain("%s: %s", path, strerror(errno));
        return false;
    }
    for (const char *line; (line = next_line(&reader));)
        g_ptr_array_add(patterns, g_strdup(line));
    const bool failed = reader.failed;
    fclose(reader.stream);
    line_reader_release(&reader);
    return !failed;
}

static bool matches(const char *pattern, const char *text)
{
    /* The name of a --call may have brackets and stars of its own. */
    return strcmp(pattern, text) == 0 || fnmatch(pattern, text, 0) == 0;
}

void apply_expectations(const GPtrArray *patterns, struct test *tests, size_t count)
{
    for (struct test *test = tests; test != tests + count; test++) {
        for (size_t i = 0; i < patterns->len; i++) {
            const char *pattern = patterns->pdata[i];
            if ((test->verdict == VERDICT_FAILED || test->verdict == VERDICT_CRASHED) &&
                (matches(pattern, test->name) || matches(pattern, failure_kind(test)))) {
                g_free(test->reason);
                set_verdict(test, VERDICT_EXPECTED, pattern);
            }
        }
    }
}
