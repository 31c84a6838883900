/* Names that find no function: macros, such as zlib's deflateInit, and unqualified C++ names. */
#ifndef CLI_INPUT_SOURCE_MACRO_NAMES_H
#define CLI_INPUT_SOURCE_MACRO_NAMES_H

#include "catalogue.h"

/* Why nothing has this name. It takes another parse. */
const char *explain_missing_name(const struct catalogue *catalogue, const char *name);

#endif
