/* The user's file of expected failures. */
#ifndef CLI_CONFORM_EXPECT_H
#define CLI_CONFORM_EXPECT_H

#include "verdict.h"

struct expectations {
    char **patterns;
    size_t count;
    size_t capacity;
};

/* False if it has complained. Release the expectations either way. */
bool read_expectations(const char *path, struct expectations *expectations);

/* Turns each failure whose name or kind matches a pattern into an expected one. */
void apply_expectations(const struct expectations *expectations, struct test *tests, size_t count);

void expectations_release(struct expectations *expectations);

#endif
