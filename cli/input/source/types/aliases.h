/* Chains of typedefs that only rename one another. libclang takes time in the length of the chain
 * to make the type of each, so they are passed over. */
#ifndef CLI_INPUT_SOURCE_TYPES_ALIASES_H
#define CLI_INPUT_SOURCE_TYPES_ALIASES_H

#include "converter.h"

/* The last of the typedefs that this one only renames, or itself. */
CXCursor resolve_alias(struct converter *converter, CXCursor declaration);

/* The type that a typedef stands for. */
CXType underlying_type(struct converter *converter, CXCursor declaration);

/* If a parameter or a function's result, whose type is `canonical`, is written as a typedef at the
 * start of a long chain: that typedef. Otherwise a null cursor. */
CXCursor find_distant_alias(struct converter *converter, CXCursor declaration, CXType canonical);

#endif
