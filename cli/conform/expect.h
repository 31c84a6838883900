/* The user's file of expected failures. */
#ifndef CLI_CONFORM_EXPECT_H
#define CLI_CONFORM_EXPECT_H

#include "verdict.h"

/* Appends each pattern of the file, for g_free. False if it has complained. */
bool read_expectations(const char *path, GPtrArray *patterns);

/* Turns each failure whose name or kind matches a pattern into an expected one. */
void apply_expectations(const GPtrArray *patterns, struct test *tests, size_t count);

#endif
