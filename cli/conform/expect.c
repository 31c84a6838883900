#include "expect.h"

#include "lines.h"
#include "message.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

bool read_expectations(const char *path, struct expectations *expectations)
{
    struct line_reader reader = {.stream = fopen(path, "r"), .name = path};
    if (!reader.stream) {
        complain("%s: %s", path, strerror(errno));
        return false;
    }
    for (const char *line; (line = next_line(&reader));) {
        expectations->patterns = must_grow(expectations->patterns, &expectations->capacity,
                                           expectations->count, sizeof *expectations->patterns);
        expectations->patterns[expectations->count++] = must_format("%s", line);
    }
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

void apply_expectations(const struct expectations *expectations, struct test *tests, size_t count)
{
    for (struct test *test = tests; test != tests + count; test++) {
        for (size_t i = 0; i < expectations->count; i++) {
            const char *pattern = expectations->patterns[i];
            if ((test->verdict == VERDICT_FAILED || test->verdict == VERDICT_CRASHED) &&
                (matches(pattern, test->name) || matches(pattern, failure_kind(test)))) {
                free(test->reason);
                set_verdict(test, VERDICT_EXPECTED, pattern);
            }
        }
    }
}

void expectations_release(struct expectations *expectations)
{
    for (size_t i = 0; i < expectations->count; i++)
        free(expectations->patterns[i]);
    free(expectations->patterns);
}
