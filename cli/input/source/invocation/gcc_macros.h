/* Directives that make libclang look like GCC to a header. */
#ifndef CLI_INPUT_SOURCE_INVOCATION_GCC_MACROS_H
#define CLI_INPUT_SOURCE_INVOCATION_GCC_MACROS_H

#include "invocation.h"

/* What GCC prints for -dM. `predefined` names libclang's own macros. */
void define_gcc_macros(GString *text, const struct invocation *invocation,
                       const struct word_list *predefined);

/* What is built into GCC and is no macro there: types, attributes and the __has_ operators. */
void define_gcc_keywords(GString *text, const struct invocation *invocation);

/* __INT32_C and its kin, which Clang has too from version 20. */
void define_constant_macros(GString *text);

/* _Float32 and its kin, as the standard types of the same format. */
extern const char float_type_macros[];

#endif
