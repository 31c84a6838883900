/* The attributes of a function that change how it is called. */
#ifndef CLI_INPUT_SOURCE_CALL_ATTRIBUTES_H
#define CLI_INPUT_SOURCE_CALL_ATTRIBUTES_H

#include "prototype.h"

/* Returns why it is not modelled, or NULL. */
const char *read_convention(struct converter *converter, const struct prototype *prototype,
                            ccs_convention *convention);

/* Sets `stub_error` or `error` for the attributes of the function's type. */
void read_type_attributes(struct converter *converter, const struct prototype *prototype,
                          struct c_function *function);

/* The same for those of one declaration, once there is a signature. */
void read_declaration_attributes(struct converter *converter, CXCursor declaration,
                                 struct c_function *function);

/* The same for the operand of `target`, as an attribute or a pragma. */
void read_target_features(struct converter *converter, const char *features,
                          struct c_function *function);

#endif
