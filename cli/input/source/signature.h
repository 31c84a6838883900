/* From a prototype, and perhaps a --call, to a signature. */
#ifndef CLI_INPUT_SOURCE_SIGNATURE_H
#define CLI_INPUT_SOURCE_SIGNATURE_H

#include "prototype.h"

/* What --call gives. */
struct operands {
    struct prototype prototype; /* of the function that was declared for it */
    size_t index;               /* among the options */
};

/* Fills in `function` from `stub_error` on, but for the c_type of each value. `operands` may be
 * NULL. Unless there is an error, it appends to `sources` the struct parameter of the result and of
 * each argument; that of `this` has the class for its type. */
void read_signature(struct converter *converter, const struct prototype *prototype,
                    const struct operands *operands, struct c_function *function, GArray *sources);

#endif
