/* Predefined macros: libclang's, corrected to those of the chosen compiler. */
#ifndef CLI_INPUT_SOURCE_INVOCATION_MACROS_H
#define CLI_INPUT_SOURCE_INVOCATION_MACROS_H

#include "invocation.h"

/* `predefined` names libclang's own. Call it before adding the user's flags, whose -D and -U still
 * have the last word. */
void add_macros(struct invocation *invocation, const struct word_list *predefined);

#endif
