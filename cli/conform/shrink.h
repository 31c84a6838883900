/* Shrinks failures and compiler crashes to minimal prototypes, and groups them. */
#ifndef CLI_CONFORM_SHRINK_H
#define CLI_CONFORM_SHRINK_H

#include "suite.h"

struct group {
    const struct test *origin; /* the case that was shrunk */
    struct test minimal;       /* has no name */
    char *declaration;         /* of `minimal` */
    char *call;                /* of it, or NULL */
    const struct test **members;
    size_t member_count;
    size_t member_capacity;
};

struct groups {
    struct group *items;
    size_t count;
    size_t capacity;
};

/* Shrinks one test of each kind if `shrink` is set, and others while they are few. */
struct groups group_failures(const struct suite *suite, struct arena *arena,
                             const struct test *tests, size_t count, bool shrink);

void groups_release(struct groups *groups);

#endif
