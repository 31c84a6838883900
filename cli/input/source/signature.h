/* From a function's declaration, and perhaps a --call, to its signature. */
#ifndef CLI_INPUT_SOURCE_SIGNATURE_H
#define CLI_INPUT_SOURCE_SIGNATURE_H

#include "types.h"

/* The declarations of one function that say most about it. */
struct prototype {
    CXCursor typed; /* the first with a prototype */
    CXCursor named; /* the first that names its parameters */
};

/* Fills in `function` from `error` on. `operands` is the function that was declared for
 * `function->call`, if that is set. */
void read_signature(struct converter *converter, const struct prototype *prototype,
                    CXCursor operands, struct c_function *function);

#endif
