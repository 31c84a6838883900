/* The built-in expected failures. */
#ifndef CLI_CONFORM_KNOWN_H
#define CLI_CONFORM_KNOWN_H

#include "harness/judge.h"

struct excuses {
    const char *name; /* of the first that applies */
    bool *values;     /* for each argument, then the result: it may be anywhere */
    bool may_crash;   /* the code may also die, or spoil the stack or the registers */
};

/* Adds the excuses that the chosen compiler has for this case; false if it has none. */
bool find_excuses(const struct plan *plan, struct excuses *excuses);

#endif
