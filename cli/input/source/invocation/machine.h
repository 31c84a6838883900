/* The flags that tell libclang of the target. */
#ifndef CLI_INPUT_SOURCE_INVOCATION_MACHINE_H
#define CLI_INPUT_SOURCE_INVOCATION_MACHINE_H

#include "invocation.h"

/* Adds them, and sets `macros` to the names that libclang then predefines for C. What it does not
 * know of the user's flags is left out, with a note if `remark` is set: the ABI does not depend on
 * it. False, having said so, if libclang lacks the target. */
bool add_machine_flags(struct invocation *invocation, bool remark, struct word_list *macros);

#endif
