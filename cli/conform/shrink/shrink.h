/* Shrinks failures and compiler crashes to minimal prototypes, and groups them. */
#ifndef CLI_CONFORM_SHRINK_SHRINK_H
#define CLI_CONFORM_SHRINK_SHRINK_H

#include "conform/suite.h"

struct group {
    const struct test *origin; /* the case that was shrunk */
    struct test minimal;       /* has no name */
    char *declaration;         /* of `minimal` */
    char *call;                /* of it, or NULL */
    GPtrArray *members;        /* the tests */
};

/* Returns the groups, which the array owns. With `shrink` it shrinks one test of each kind, and
 * others while they are few. */
GPtrArray *group_failures(const struct suite *suite, struct arena *arena, const struct test *tests,
                          size_t count, bool shrink);

#endif
