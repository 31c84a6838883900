/* Which function of the right side stands for which of the left. */
#ifndef CLI_DIFF_PARTNERS_H
#define CLI_DIFF_PARTNERS_H

#include "input/declarations.h"

struct partners {
    const struct c_function *sides[2]; /* NULL on a side that does not declare it */
};

/* An array of struct partners: the functions of the left side in order, then those of the right
 * alone. Conditionals and versions give each side functions of its own, so they go by name. */
GArray *find_partners(const struct declarations *left, const struct declarations *right);

#endif
