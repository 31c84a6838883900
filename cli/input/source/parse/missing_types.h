/* Standard types that the input uses and does not declare. */
#ifndef CLI_INPUT_SOURCE_PARSE_MISSING_TYPES_H
#define CLI_INPUT_SOURCE_PARSE_MISSING_TYPES_H

#include "unit.h"

/* The name of the type that the diagnostic misses, for g_free; or NULL. */
char *name_missing_type(const struct unit *unit, CXDiagnostic diagnostic);

/* The standard header that declares it, or NULL. */
const char *header_for(const char *type);

/* Adds to the prologue the headers that -e and --call lack, and stand-ins for the floating types
 * and the members that libclang lacks. Returns whether it added any. */
bool supply_missing_types(struct unit *unit);

/* A decimal type stands in as a struct, whose tag is this and the type's name. */
#define DECIMAL_TAG "ccstate"

#endif
